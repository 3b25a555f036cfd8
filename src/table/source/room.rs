//! The cap on memory. A small workbook can describe a huge one, so what it unpacks to is counted first.

use crate::table::{MAX_UNPACKED_BYTES, TableError};

/// The bytes that are left under the cap.
pub(super) struct Room(usize);

impl Room {
    pub fn new() -> Self {
        Self(MAX_UNPACKED_BYTES)
    }

    pub fn left(&self) -> usize {
        self.0
    }

    pub fn take(&mut self, bytes: usize) -> Result<(), TableError> {
        self.0 = self.0.checked_sub(bytes).ok_or(TableError::UnpacksTooLarge)?;
        Ok(())
    }
}
