//! The file that a park came from, or was last saved in.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::formats::Checksum;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// Absolute.
    pub path: PathBuf,
    /// Of what it held then.
    pub checksum: Option<Checksum>,
}

impl Origin {
    /// Whether saving would replace something that this game has not seen.
    pub fn has_changed(&self) -> bool {
        self.path.is_file() && Checksum::of_file(&self.path) != self.checksum
    }
}
