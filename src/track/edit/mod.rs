//! Changes to a track. Each gives a new track and leaves the old one as it was.
//!
//! A piece that survives an edit keeps its id. Where one piece becomes several, or a stretch is
//! replaced, the first of the new pieces keeps the id of the first of the old.

mod bending;
mod extending;
mod stretch;
#[cfg(test)]
mod tests;
mod whole;
mod yielding;

use std::ops::Range;

pub use self::bending::Grip;
pub use self::extending::OpenEnd;
use super::Track;
use crate::math::Pose;

/// A changed track, and which of its pieces the change made.
#[derive(Clone, Debug)]
pub struct Edit {
    pub track: Track,
    pub pieces: Range<usize>,
}

/// A pose, or its reverse when working against the direction of travel.
fn facing(pose: Pose, backward: bool) -> Pose {
    if backward { pose.reversed() } else { pose }
}
