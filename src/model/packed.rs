use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

/// Many weights, stored as base64 of little-endian `f32`: about a quarter of their size as JSON numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Packed(pub Vec<f32>);

impl std::ops::Deref for Packed {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.0
    }
}

impl TryFrom<String> for Packed {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes = STANDARD.decode(text).map_err(|_| "packed weights are not base64")?;
        let (words, rest) = bytes.as_chunks::<4>();
        let weights: Vec<f32> = words.iter().map(|&word| f32::from_le_bytes(word)).collect();
        if !rest.is_empty() || !weights.iter().all(|weight| weight.is_finite()) {
            return Err("packed weights are cut short or not finite");
        }
        Ok(Self(weights))
    }
}

impl From<Packed> for String {
    fn from(packed: Packed) -> Self {
        STANDARD.encode(packed.iter().flat_map(|weight| weight.to_le_bytes()).collect::<Vec<u8>>())
    }
}
