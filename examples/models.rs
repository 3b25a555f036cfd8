//! Rebuilds the built-in model files in `models/`, and the simulated tables in `examples/` that the manual uses.

use std::error::Error;
use std::fs;
use std::path::Path;

use stonegauge::model::ModelFile;
use stonegauge::recipe;
use stonegauge::recipe::examples::{ExampleTable, Property, Purpose};

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for model in recipe::all()? {
        let file = ModelFile::new(&model)?;
        fs::write(root.join(format!("models/{}.json", model.id)), file.to_json())?;
        println!("{:<10} {}", model.id, file.hash());
    }
    for (name, property, purpose) in [
        ("analyses", Property::Psv, Purpose::Train),
        ("quarry", Property::Psv, Purpose::Calibrate),
        ("stones", Property::Bohme, Purpose::Train),
    ] {
        fs::write(
            root.join(format!("examples/simulated-{name}.csv")),
            ExampleTable::new(property, purpose).to_csv(),
        )?;
    }
    Ok(())
}
