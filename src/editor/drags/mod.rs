//! The drags that several tools share, or that are too large for their tool's own file.

mod arrow;
mod handle;
mod nib;
mod prop;
mod sketch;
mod slide;
mod stroke;

pub use self::arrow::{ARROW_PROMPT, ArrowDrag, arrow_readout};
pub use self::handle::{HandleDrag, handle_prompt, selection_gizmo};
pub use self::prop::{PropDrag, add_prop_ring, add_selection_rings, settled};
pub use self::sketch::{Sketch, SketchStart, anchor};
pub use self::slide::Slide;
pub use self::stroke::{LandBrush, LandStroke};
