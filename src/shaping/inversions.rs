//! Where track turns its riders over.

use std::ops::Range;

use glam::DVec3;

/// Riders are inverted where their up points up by less than this, and upright where it does by
/// more than that.
const INVERTED_BELOW: f64 = -0.5;
const UPRIGHT_ABOVE: f64 = 0.5;

/// The indices from where each inversion leaves upright to where it comes back, given the riders'
/// up at points along a track.
pub fn inversions(ups: &[DVec3]) -> Vec<Range<usize>> {
    let mut inversions = Vec::new();
    let mut start = 0;
    for alike in ups.chunk_by(|a, b| (a.y > UPRIGHT_ABOVE) == (b.y > UPRIGHT_ABOVE)) {
        if alike.iter().any(|up| up.y < INVERTED_BELOW) {
            inversions.push(start..start + alike.len());
        }
        start += alike.len();
    }
    inversions
}
