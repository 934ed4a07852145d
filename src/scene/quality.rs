//! The presets for how finely things are drawn.

use serde::{Deserialize, Serialize};

/// These names are in settings files.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Quality {
    /// For drawing without a GPU: no multisampling, one small shadow map and plain shading
    Low,
    /// Smaller shadow maps, and simpler models sooner
    Medium,
    High,
}
