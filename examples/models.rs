//! Rebuilds the built-in model files in `models/`.

use std::error::Error;
use std::path::Path;

use stonegauge::model::ModelFile;
use stonegauge::recipe;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("models");
    for model in recipe::all()? {
        let file = ModelFile::new(&model)?;
        std::fs::write(folder.join(format!("{}.json", model.id)), file.to_json())?;
        println!("{:<10} {}", model.id, file.hash());
    }
    Ok(())
}
