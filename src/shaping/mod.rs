//! Turns what the player asks for into track: pieces, strokes, elements, forces and circuits.

mod banking;
mod bridge;

mod complete;
mod dubins;
mod elements;
mod fairing;
mod force_pen;
mod freehand;
mod interpolation;
mod inversions;
mod lay;
mod least_squares;
mod limits;
mod palette;
mod pen;
#[cfg(test)]
mod random_edit_tests;
mod refit;
mod repair;
mod ribbon;
mod sequence;
mod sketch;
mod smoothing;
mod soft_grab;
mod stroke;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod tracing;
#[cfg(test)]
mod type_tests;

pub use banking::auto_bank;

pub use complete::complete;
pub use elements::{entry_values, first_curves, specimen};
pub use fairing::{Departure, Faired, Grounds};
pub use freehand::draw;
pub use lay::{close, pull, snap};
pub use limits::{Proposal, Refusal, lack_of_height};
pub use palette::PieceKind;
pub use repair::repair;
pub use sequence::{ElementEdit, Place, follow_hand_edit};
pub use sketch::{Sketcher, hills_along, strokes, with_hills};
pub use smoothing::smoothen;
pub use soft_grab::SoftGrab;
pub use stroke::Stroke;
