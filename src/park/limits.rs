//! How much a park may hold. Edits and files keep to the same limits, so that whatever play can
//! make can be saved and opened.

use std::ops::RangeInclusive;

use super::Park;
use super::land::Path;
use crate::track::Track;

pub const MOST_COASTERS: usize = 100;
pub const MOST_ATTRACTIONS: usize = 24;
pub const MOST_JOINTS: usize = 200_000;
pub const MOST_PROPS: usize = 100_000;
pub const MOST_MODELS: usize = 64;
/// Of all the player's own models' files.
pub const MOST_MODEL_MEGABYTES: usize = 96;
/// Of all the track, and of all the paths.
pub const MOST_METRES: f64 = 100_000.0;
/// Metres a second, for a lift, a launch or any other driven section.
pub const MOST_SECTION_SPEED: f64 = 100.0;
/// In g, for a lift, a launch or a brake.
pub const SECTION_ACCELERATIONS: RangeInclusive<f64> = 0.05..=4.0;

/// Something that a park has too much of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OverLimit {
    pub what: &'static str,
    pub amount: f64,
    pub limit: f64,
}

impl std::fmt::Display for OverLimit {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { what, amount, limit } = self;
        write!(out, "the park has {} {what}, and the limit is {limit}", amount.ceil())
    }
}

impl std::error::Error for OverLimit {}

impl Park {
    pub fn check_limits(&self) -> Result<(), OverLimit> {
        let tracks = self.coasters.iter().map(|coaster| &coaster.track);
        let joints = tracks.clone().flat_map(Track::joints);
        let speeds = joints.clone().filter_map(|joint| joint.piece?.speed());
        at_most("coasters", self.coasters.len() as f64, MOST_COASTERS as f64)?;
        at_most("attractions", self.attractions.len() as f64, MOST_ATTRACTIONS as f64)?;
        at_most("metres of track", tracks.map(chord_length).sum(), MOST_METRES)?;
        at_most("joints", joints.count() as f64, MOST_JOINTS as f64)?;
        at_most("m/s on a driven section", speeds.fold(0.0, f64::max), MOST_SECTION_SPEED)?;
        at_most("metres of path", self.land.paths.iter().map(path_length).sum(), MOST_METRES)?;
        let models = &self.land.models;
        let base64_bytes: usize = models.iter().map(|model| model.data.len()).sum();
        let megabytes = base64_bytes as f64 * 0.75 / f64::from(1 << 20);
        at_most("models of its own", models.len() as f64, MOST_MODELS as f64)?;
        at_most("MB of models", megabytes, MOST_MODEL_MEGABYTES as f64)?;
        at_most("pieces of scenery", self.land.scenery.len() as f64, MOST_PROPS as f64)
    }
}

fn at_most(what: &'static str, amount: f64, limit: f64) -> Result<(), OverLimit> {
    if amount <= limit { Ok(()) } else { Err(OverLimit { what, amount, limit }) }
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
