//! A launch that fires both ways throws a train to and fro until it clears its hill.

use super::{Swing, Train};
use crate::train::zone::Zone;
use crate::train::{GRAVITY, RouteTable};

/// The launch gives up once a swing gets no more than these metres farther than the last.
const MIN_GAIN: f64 = 0.5;
/// The hill that turns the train round is looked for within these metres behind the launch.
const MAX_BACKSWING: f64 = 250.0;
/// Metres that the train is kept below the top of that hill.
const HEADROOM: f64 = 0.5;
/// A train is not swung if the hill allows it fewer metres a second than this.
const MIN_BACKWARD_SPEED: f64 = 5.0;

impl Train {
    /// It has just begun to roll back: for another swing if it can have one.
    pub(super) fn turn_back(&mut self, line: &RouteTable) {
        let has_gained = self.swing.is_none_or(|last| self.distance > last.turned_at + MIN_GAIN);
        let may_swing = self.driven && has_gained && !self.rolled_back;
        self.swing = if may_swing { swing_from(self.distance, line) } else { None };
        match self.swing {
            Some(_) => self.swings += 1,
            None => self.rolled_back = true,
        }
    }

    /// It is clear once it is farther than before, and over the crest or in other machinery.
    #[inline]
    pub(super) fn end_swing_when_clear(&mut self, line: &RouteTable) {
        let is_farther = self.swing.is_some_and(|swing| self.distance > swing.turned_at + MIN_GAIN);
        let meets_machinery =
            || line.zones_under(self.distance).any(|zone| !zone.section.fires_both_ways());
        if is_farther && (self.elevation(line).rise <= 0.0 || meets_machinery()) {
            self.swing = None;
            self.next_edge = f64::MIN;
        }
    }
}

/// For a train that rolls back from a distance, unless no launch is there to throw it again.
fn swing_from(turned_at: f64, line: &RouteTable) -> Option<Swing> {
    let behind_by = |zone: &Zone| {
        let metres = turned_at - zone.distances.start;
        line.lap.map_or(metres, |lap| metres.rem_euclid(lap))
    };
    let behind =
        line.zones.iter().filter(|zone| zone.section.fires_both_ways() && behind_by(zone) >= 0.0);
    let launch = behind.min_by(|a, b| behind_by(a).total_cmp(&behind_by(b)))?;
    let start = turned_at - behind_by(launch);
    let height = |middle: f64| line.elevation(middle).height;
    let highest = |from: f64, to: f64| {
        let places = (0..=(to - from) as u32).map(|metres| from + f64::from(metres));
        places.map(height).fold(f64::MIN, f64::max)
    };
    let is_in_the_way =
        |zone: &Zone| zone.section.is_lift() && (0.0..behind_by(launch)).contains(&behind_by(zone));
    if line.zones.iter().any(is_in_the_way)
        || highest(start, turned_at) > height(turned_at) + HEADROOM
    {
        return None;
    }
    let mut farthest_back = start - MAX_BACKSWING;
    if line.lap.is_none() {
        farthest_back = farthest_back.max(line.extent.start + line.config.half_length());
    }
    let head = highest(farthest_back, start) - height(start) - HEADROOM;
    let backward_speed = (2.0 * GRAVITY * head.max(0.0)).sqrt().min(launch.section.speed()?);
    (backward_speed >= MIN_BACKWARD_SPEED).then_some(Swing { turned_at, backward_speed })
}
