//! The options that say which column is which.

use anyhow::{Context, Result, anyhow, ensure};
use stonegauge::calculator::{Calculator, builtin};
use stonegauge::model::Model;
use stonegauge::quantity::format::list;
use stonegauge::table::{Feed, Mapping, Overrides, Table, suggest};

use super::pairs;
use super::reading::tell;

#[derive(clap::Args)]
pub struct Choices {
    /// Take an input from this column, given by header or letter. With no column, leave the input out
    #[arg(long, value_name = "INPUT=COLUMN", requires = "input")]
    map: Vec<String>,
    /// The unit of a column's values
    #[arg(long, value_name = "COLUMN=UNIT", requires = "input")]
    unit: Vec<String>,
}

fn find_input(model: &Model, name: &str) -> Result<usize> {
    let names: Vec<&str> = model.inputs.iter().map(|input| input.name.as_str()).collect();
    let exact = names.iter().position(|&own| own == name);
    let found = exact.or_else(|| names.iter().position(|own| own.eq_ignore_ascii_case(name.trim())));
    found
        .with_context(|| format!("{name} is not an input of this model, which takes {}", list(&names, "and")))
}

impl Choices {
    pub fn column_names(&self) -> Vec<String> {
        self.map.iter().filter_map(|pair| pair.split_once('=')).map(|(_, column)| column.into()).collect()
    }

    /// Settles the mapping, and says on standard error what it is.
    pub fn apply(
        &self,
        table: &mut Table,
        calculator: &Calculator,
        values: &[(&str, &str)],
        measured: Option<&str>,
    ) -> Result<Mapping> {
        let model = calculator.model();
        let feed = |column: &str| {
            if column.is_empty() { Ok(Feed::Nothing) } else { table.find(column).map(Feed::Column) }
        };
        let mut overrides = Overrides { measured: measured.map(feed).transpose()?, ..Overrides::default() };
        let mapped = pairs(&self.map, "INPUT=COLUMN")?.into_iter().map(|(name, column)| (name, feed(column)));
        for (name, feed) in
            mapped.chain(values.iter().map(|&(name, value)| (name, Ok(Feed::Value(value.into())))))
        {
            let input = find_input(model, name)?;
            ensure!(overrides.inputs.iter().all(|&(own, _)| own != input), "{name} is given twice");
            overrides.inputs.push((input, feed?));
        }
        let found = Mapping::new(table, model, &overrides);
        for (name, unit) in pairs(&self.unit, "COLUMN=UNIT")? {
            let of_input = find_input(model, name).ok().and_then(|input| found.feeds[input].column());
            table.set_unit(of_input.map_or_else(|| table.find(name), Ok)?, unit);
        }

        let mapping = Mapping::new(table, model, &overrides);
        tell(&mapping.report(table, model));
        let models: Vec<&Model> = builtin::all().map(Calculator::model).collect();
        if let Some(better) = suggest(table, model, &models) {
            eprintln!("These columns fit the model {} better.", better.id);
        }
        if mapping.problems.is_empty() {
            return Ok(mapping);
        }
        let sheet = if table.source().sheets.len() > 1 { "--sheet NAME, " } else { "" };
        Err(anyhow!(
            "{} Use {sheet}--map INPUT=COLUMN or --unit COLUMN=UNIT to settle this.",
            mapping.problems.join(" ")
        ))
    }
}
