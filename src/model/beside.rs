use serde::{Deserialize, Serialize};

/// What is shown beside the answer without being part of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Beside {}
