//! Where a dive train hangs over its drop.

use std::ops::Range;

use super::elevation::Elevation;
use super::zone::Zone;

/// Metres between the places that are looked at.
const STRIDE: f64 = 0.25;
/// A drop begins where the train falls by this much a metre. It must do so within these metres of
/// the lift, and those below it.
const DROP_BEGINS: f64 = 0.35;
const MAX_RUN_OUT: f64 = 150.0;
const MAX_SAG: f64 = 6.0;
/// No train is held over a drop that never falls by this much a metre, which is 30°.
const MIN_STEEPNESS: f64 = 0.5;
/// It is held at this share of the drop's steepest fall, which is 45° on a vertical one.
const HELD_STEEPNESS: f64 = 0.707;
/// The brake takes the train these metres before that, once it rises by less than this a metre.
const RUN_IN: f64 = 18.0;
const OVER_THE_CREST: f64 = 0.05;

/// A route, by where a train's middle is on it.
pub(super) struct RouteProfile<'a> {
    pub elevation: &'a dyn Fn(f64) -> Elevation,
    pub end: f64,
    pub half_length: f64,
}

impl RouteProfile<'_> {
    /// For each lift that leads to a drop: from where the brake takes a train to where it holds it.
    pub fn holding_brakes(&self, zones: &[Zone]) -> Vec<Range<f64>> {
        let lifts = zones.iter().filter(|zone| zone.section.is_lift());
        let mut brakes: Vec<_> = lifts.filter_map(|lift| self.after(lift.distances.end)).collect();
        // Two lifts in a row lead to one drop.
        brakes.dedup_by(|later, earlier| later.start < earlier.end);
        brakes
    }

    fn onward(&self, start: f64, reach: f64) -> impl Iterator<Item = f64> {
        let places = (0..(reach / STRIDE) as u32).map(move |step| start + STRIDE * f64::from(step));
        places.take_while(|&place| place < self.end)
    }

    fn after(&self, lift_end: f64) -> Option<Range<f64>> {
        let fall = |place: f64| -(self.elevation)(place).rise;
        let height = |place: f64| (self.elevation)(place).height;
        let brink = self
            .onward(lift_end - self.half_length, MAX_RUN_OUT)
            .take_while(|&place| place < lift_end || height(place) > height(lift_end) - MAX_SAG)
            .find(|&place| fall(place) > DROP_BEGINS)?;
        let drop =
            || self.onward(brink, MAX_RUN_OUT).take_while(|&place| fall(place) > DROP_BEGINS);
        let steepest = drop().map(fall).reduce(f64::max).filter(|&most| most >= MIN_STEEPNESS)?;
        let hold = drop().find(|&place| fall(place) >= HELD_STEEPNESS * steepest)?;
        let climb =
            self.onward(hold - RUN_IN, RUN_IN).filter(|&place| fall(place) < -OVER_THE_CREST);
        Some(climb.last().unwrap_or(hold - RUN_IN)..hold)
    }
}
