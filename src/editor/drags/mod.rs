//! The drags that several tools share. A drag that one tool has to itself is in that tool's file.

mod handle;
mod prop;
mod slide;
mod stroke;

pub use self::handle::{HandleDrag, handle_prompt, selection_gizmo};
pub use self::prop::{PropDrag, add_prop_ring};
pub use self::slide::Slide;
pub use self::stroke::{LandBrush, LandStroke};
