//! The size of a line that another tool gives.

use anyhow::{Result, ensure};
use glam::DVec3;

use crate::park::limits::MOST_METRES;

/// Along each axis.
const MAX_METRES_FROM_CENTRE: f64 = 9900.0;
/// Less than a park may hold, since the heartline can be longer than the file's line.
pub const MAX_LENGTH_METRES: f64 = 0.9 * MOST_METRES;
/// Ends a message about a size that is hard to believe.
pub const UNITS_ADVICE: &str = "if the units are not metres, name them with --units";

/// The sum of the distances from each point to the next.
pub fn polyline_length(points: impl Iterator<Item = DVec3> + Clone) -> f64 {
    let following = points.clone().skip(1);
    points.zip(following).map(|(from, to)| from.distance(to)).sum()
}

pub fn check_extent(mut points: impl Iterator<Item = DVec3>) -> Result<()> {
    ensure!(
        points.all(|point| point.abs().max_element() < MAX_METRES_FROM_CENTRE),
        "the track goes more than {MAX_METRES_FROM_CENTRE} m from the centre; {UNITS_ADVICE}"
    );
    Ok(())
}
