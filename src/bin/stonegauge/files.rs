//! Reading inputs within their limits, and writing outputs whole or not at all.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufWriter, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use stonegauge::calculator::{Calculator, builtin};
use stonegauge::model::{MAX_FILE_BYTES, ModelFile};
use stonegauge::quantity::format::list;

/// Reads a file, or standard input for `-`. It stops one byte past `limit`, which is enough to refuse it.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = || -> std::io::Result<Vec<u8>> {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(std::io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A built-in model by its name, or a model file by its path.
pub fn calculator(model: &str) -> Result<Cow<'static, Calculator>> {
    if let Some(calculator) = builtin::find(model) {
        return Ok(Cow::Borrowed(calculator));
    }
    if !Path::new(model).exists() {
        let names: Vec<&str> = builtin::ids().collect();
        bail!("{model} is neither a model file nor a built-in model ({})", list(&names, "or"));
    }
    let bytes = read(Path::new(model), MAX_FILE_BYTES)?;
    let file =
        ModelFile::parse(&String::from_utf8_lossy(&bytes)).with_context(|| format!("cannot use {model}"))?;
    Ok(Cow::Owned(Calculator::new(file)))
}

/// Whether `output` is a file that is also among the inputs, under whatever name.
fn is_input(output: Option<Handle>, inputs: &[&Path]) -> bool {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|about| about.is_file());
    let open = |&input: &&Path| if input == Path::new("-") { Handle::stdin().ok() } else { open_file(input) };
    output.filter(is_file).is_some_and(|output| inputs.iter().filter_map(open).any(|own| own == output))
}

/// To open a named pipe would wait for its other end.
fn open_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

pub fn check_standard_output(inputs: &[&Path]) -> Result<()> {
    ensure!(!is_input(Handle::stdout().ok(), inputs), "the output is redirected into an input");
    Ok(())
}

/// Call this before any long work, so that a slip in the arguments costs nothing.
pub fn check_output(output: &Path, inputs: &[&Path]) -> Result<()> {
    ensure!(
        !is_input(open_file(output), inputs),
        "{} is an input, and would be overwritten",
        output.display()
    );
    let is_locked = output.metadata().is_ok_and(|about| about.permissions().readonly());
    ensure!(!is_locked, "cannot write {}: it is read-only", output.display());
    ensure!(folder_of(output).is_dir(), "cannot write {}: its folder does not exist", output.display());
    ensure!(!output.is_dir(), "cannot write {}: it is a folder", output.display());
    Ok(())
}

/// Writes to standard output or, through a temporary file beside it, to `output`.
pub fn write(output: Option<&Path>, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let buffered = |sink: &mut dyn Write| -> Result<()> {
        let mut sink = BufWriter::new(sink);
        fill(&mut sink)?;
        Ok(sink.flush()?)
    };
    let Some(output) = output else { return buffered(&mut std::io::stdout().lock()) };
    let save = || -> Result<()> {
        // Renaming over a link, a pipe or a device would replace it and not write to it.
        let target = output.canonicalize().unwrap_or_else(|_| output.into());
        if target.exists() && !target.is_file() {
            return buffered(&mut File::create(target)?);
        }
        // The long work goes into a file with no name, so that an interruption leaves nothing behind.
        let mut content = tempfile::tempfile_in(folder_of(&target))?;
        buffered(&mut content)?;
        content.rewind()?;
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(&target), |path| File::create_new(path))?;
        if let Ok(existing) = target.metadata() {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        std::io::copy(&mut content, draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        draft.persist(target)?;
        Ok(())
    };
    save().with_context(|| format!("cannot write {}", output.display()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
