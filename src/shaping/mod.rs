//! Turns what the player asks for into track: pieces, strokes, elements, forces and circuits.

mod addition;
mod banking;
mod bridge;
mod by_force;
mod complete;
mod elements;
mod freehand;
mod lay;
mod limits;
mod palette;
mod pen;
#[cfg(test)]
mod random_edit_tests;
mod refit;
mod ribbon;
mod smoothing;
#[cfg(test)]
mod tests;
pub mod tracing;

pub use addition::Addition;
pub use banking::auto_bank;
pub use by_force::ForceRequest;
pub use complete::complete;
pub use elements::{Element, Side};
pub use freehand::{Stroke, draw};
pub use lay::{close, pull, snap};
pub use limits::{Proposal, Refusal};
pub use palette::PieceKind;
pub use smoothing::smoothen;
