//! Turns what the player asks for into track: pieces, strokes, elements, forces and circuits.

mod addition;
mod banking;
mod bridge;
mod by_force;
mod complete;
mod dubins;
mod elements;
mod fairing;
mod freehand;
mod interpolation;
mod inversions;
mod lay;
mod limits;
mod palette;
mod pen;
#[cfg(test)]
mod random_edit_tests;
mod refit;
mod repair;
mod ribbon;
mod sketch;
mod smoothing;
mod soft_grab;
mod stroke;
#[cfg(test)]
mod tests;
pub mod tracing;

pub use addition::Addition;
pub use banking::auto_bank;
pub use by_force::ForceRequest;
pub use complete::complete;
pub use elements::{Element, Side};
pub use fairing::{Departure, Faired, Grounds};
pub use freehand::draw;
pub use lay::{close, pull, snap};
pub use limits::{Proposal, Refusal};
pub use palette::PieceKind;
pub use repair::repair;
pub use sketch::{Sketcher, hills_along, strokes, with_hills};
pub use smoothing::smoothen;
pub use soft_grab::SoftGrab;
pub use stroke::Stroke;
