use super::report::about_model;
use super::{ExportError, ExportFormat, Sheet};
use crate::calculator::Calculator;
use crate::model::{Input, Role};
use crate::quantity::DecimalMark;

fn header(label: &str, unit: &str) -> String {
    if unit.is_empty() { label.into() } else { format!("{label} ({unit})") }
}

/// The headers of a calculator's main inputs, and no rows: an example left in by mistake would be answered.
pub fn template(calculator: &Calculator, format: ExportFormat) -> Result<Vec<u8>, ExportError> {
    let model = calculator.describe();
    let is_main = |input: &Input| input.group.is_empty() || input.role != Role::Aside;
    let inputs = || model.inputs.iter().zip(&model.metric).filter(|(input, _)| is_main(input));
    let name = |input: &Input| if model.oxides { input.name.clone() } else { input.label.clone() };

    let mut headers = vec!["Sample".to_string()];
    headers.extend(inputs().map(|(input, _)| header(&name(input), &input.unit)));
    headers.push(header(&format!("Measured {}", model.target.label), &model.target.unit));
    let mut sheet = Sheet::new(format, b',', DecimalMark::Point, &headers)?;
    if let Sheet::Xlsx(writer) = &mut sheet {
        writer.keep_as_text(0)?;
    }

    let mut about = about_model(calculator);
    let advice = "One sample in each row. Leave blank what was not measured, the last column too.";
    about.extend([vec!["To fill in".into(), advice.into()], Vec::new()]);
    about.push(["Input", "Valid range", "Test"].map(String::from).into());
    about.extend(
        inputs().map(|(input, field)| vec![name(input), field.valid_range.clone(), input.test.clone()]),
    );
    sheet.finish(&about)
}
