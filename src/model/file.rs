//! The model file: JSON that holds a format version, a content hash and the model.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh64::Xxh64;

use super::Model;
use super::stored::Stored;

const FORMAT: &str = "stonegauge-model";
pub const FORMAT_VERSION: u64 = 1;
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// A way in which a model's parts do not fit together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Damage(pub &'static str);

pub fn require(holds: bool, otherwise: &'static str) -> Result<(), Damage> {
    if holds { Ok(()) } else { Err(Damage(otherwise)) }
}

#[derive(Debug, thiserror::Error)]
pub enum ModelFileError {
    #[error("the model file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the model file is cut short or is not JSON: {0}")]
    NotJson(serde_json::Error),
    #[error("this is not a Stonegauge model file")]
    NotAModel,
    #[error(
        "the model file has format version {0}, and this Stonegauge reads up to {FORMAT_VERSION}: update Stonegauge"
    )]
    Newer(u64),
    #[error("the model file was changed or damaged after it was saved: its content does not match its hash")]
    Altered,
    #[error(
        "the model file is damaged, or needs a newer Stonegauge: a part is missing or of an unknown kind"
    )]
    Unreadable,
    #[error("the model file is damaged: {0}")]
    Damaged(#[from] Damage),
}

/// A checked model with the hash that identifies it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ModelFile {
    format: &'static str,
    version: u64,
    hash: String,
    model: Model,
}

impl ModelFile {
    /// Passes `model` through its stored form, so that it answers the same before and after saving.
    pub fn new(model: &Model) -> Result<Self, ModelFileError> {
        let content = serde_json::to_value(model).map_err(|_| ModelFileError::Unreadable)?;
        Self::from_content(&content, content_hash(&content))
    }

    pub fn parse(text: &str) -> Result<Self, ModelFileError> {
        if text.len() > MAX_FILE_BYTES {
            return Err(ModelFileError::TooLarge);
        }
        let file: Value =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(ModelFileError::NotJson)?;
        match (file["format"].as_str(), file["version"].as_u64()) {
            (Some(FORMAT), Some(FORMAT_VERSION)) => {}
            (Some(FORMAT), Some(version)) if version > FORMAT_VERSION => {
                return Err(ModelFileError::Newer(version));
            }
            _ => return Err(ModelFileError::NotAModel),
        }
        let hash = content_hash(&file["model"]);
        if file["hash"].as_str() != Some(&hash) {
            return Err(ModelFileError::Altered);
        }
        Self::from_content(&file["model"], hash)
    }

    fn from_content(content: &Value, hash: String) -> Result<Self, ModelFileError> {
        let model = Model::deserialize(Stored(content)).map_err(|_| ModelFileError::Unreadable)?;
        model.check()?;
        Ok(Self { format: FORMAT, version: FORMAT_VERSION, hash, model })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a model that was read from JSON can be written as JSON") + "\n"
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Sixteen hexadecimal digits that change whenever the model does.
    pub fn hash(&self) -> &str {
        &self.hash
    }
}

/// Hashes values and not text, so that indenting the file or passing it through JavaScript keeps the hash.
fn content_hash(content: &Value) -> String {
    let mut hasher = Xxh64::new(0);
    feed(&mut hasher, content);
    format!("{:016x}", hasher.digest())
}

fn feed(hasher: &mut Xxh64, value: &Value) {
    match value {
        Value::Null => feed_tagged(hasher, b'z', 0),
        Value::Bool(flag) => feed_tagged(hasher, b'b', u64::from(*flag)),
        // Adding zero turns −0 into 0, as JavaScript does when it writes JSON.
        Value::Number(number) => feed_tagged(hasher, b'n', (number.as_f64().unwrap_or(0.0) + 0.0).to_bits()),
        Value::String(text) => feed_text(hasher, text),
        Value::Array(items) => {
            feed_tagged(hasher, b'a', items.len() as u64);
            items.iter().for_each(|item| feed(hasher, item));
        }
        Value::Object(members) => {
            feed_tagged(hasher, b'o', members.len() as u64);
            // Another crate in the build may switch serde_json to insertion order.
            let mut sorted: Vec<(&String, &Value)> = Vec::with_capacity(members.len());
            for member in members {
                sorted.insert(sorted.partition_point(|earlier| earlier.0 < member.0), member);
            }
            for (key, member) in sorted {
                feed_text(hasher, key);
                feed(hasher, member);
            }
        }
    }
}

fn feed_text(hasher: &mut Xxh64, text: &str) {
    feed_tagged(hasher, b's', text.len() as u64);
    hasher.update(text.as_bytes());
}

fn feed_tagged(hasher: &mut Xxh64, tag: u8, word: u64) {
    hasher.update(&[tag]);
    hasher.update(&word.to_le_bytes());
}
