//! Turns what the player asks for into track: pieces, strokes, elements, forces and circuits.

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
mod random_edits;
mod ribbon;
#[cfg(test)]
mod tests;
pub mod tracing;

use std::ops::Range;

pub use banking::auto_bank;
pub use by_force::ForceRequest;
pub use complete::complete;
pub use elements::{Element, Side};
pub use freehand::{Stroke, draw, smoothen};
pub use lay::{Addition, close, pull, snap};
pub use limits::{Proposal, Refusal};
pub use palette::PieceKind;

use crate::track::Layout;

/// Replaces a stretch with track through `points`, keeping its two end joints.
fn refit(
    layout: &Layout,
    pieces: &Range<usize>,
    points: &[ribbon::Point],
) -> Result<Proposal, Refusal> {
    let (mut run, old) = (ribbon::fit(points), layout.pinned_run(pieces, |_| 1));
    let last = run.len() - 1;
    (run[0], run[last]) = (old[0], old[old.len() - 1]);
    Ok(Proposal::judge(layout, layout.track().spliced(pieces, &run)?))
}
