//! Putting a reshaped stretch back into its track.

use std::ops::Range;

use super::ribbon::{RibbonPoint, fit};
use super::{Proposal, Refusal};
use crate::track::Layout;

/// Replaces a stretch with track through `points`, keeping its two end joints.
pub fn refit(
    layout: &Layout,
    pieces: &Range<usize>,
    points: &[RibbonPoint],
) -> Result<Proposal, Refusal> {
    let old = layout.pinned_joints(pieces, |_| 1);
    let mut chain = fit(points);
    let last = chain.len() - 1;
    chain[0] = old[0];
    chain[last] = old[old.len() - 1];
    Ok(Proposal::judge(layout, layout.track().spliced(pieces, &chain)?))
}
