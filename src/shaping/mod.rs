//! Turns what the player does into track: ready-made pieces, pulled track and closed circuits.

mod bridge;
mod lay;
mod limits;
mod palette;

pub use lay::{close, pull, snap};
pub use limits::{Proposal, Refusal};
pub use palette::PieceKind;
