//! How much a park may hold.

use anyhow::{Result, ensure};

use crate::park::Park;
use crate::park::land::Path;
use crate::track::Track;

/// Of all the track, and of all the paths.
pub const MOST_METRES: f64 = 100_000.0;
const MOST_PROPS: usize = 100_000;

pub fn check(park: &Park) -> Result<()> {
    let track = park.coasters.iter().map(|coaster| chord_length(&coaster.track)).sum();
    let paths = park.land.paths.iter().map(path_length).sum();
    at_most("coasters", park.coasters.len() as f64, Park::MOST_COASTERS as f64)?;
    at_most("attractions", park.attractions.len() as f64, Park::MOST_ATTRACTIONS as f64)?;
    at_most("metres of track", track, MOST_METRES)?;
    at_most("metres of path", paths, MOST_METRES)?;
    at_most("pieces of scenery", park.land.props.len() as f64, MOST_PROPS as f64)
}

fn at_most(what: &str, amount: f64, limit: f64) -> Result<()> {
    ensure!(amount <= limit, "the park has {amount:.0} {what}, and the limit is {limit}");
    Ok(())
}

/// From joint to joint in straight lines, which needs no curves worked out.
fn chord_length(track: &Track) -> f64 {
    let position = |joint: usize| track.joints()[joint].pose.position;
    let pieces = (0..track.joints().len()).filter(|&piece| track.section(piece).is_some());
    pieces.map(|piece| position(piece).distance(position(track.after(piece)))).sum()
}

/// Each stretch counts as a metre at least, which also limits the number of points.
fn path_length(path: &Path) -> f64 {
    path.points.windows(2).map(|ends| ends[0].distance(ends[1]).max(1.0)).sum()
}
