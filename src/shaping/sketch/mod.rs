//! From a stroke to a finished ride: closed, given a station, and faired.

mod closing;
mod hills;
mod station;
pub mod strokes;
#[cfg(test)]
mod tests;
mod thrill;
mod tidying;

use glam::DVec3;

pub use self::hills::{hills_along, with_hills};
use self::station::{station_length, station_plans};
use self::thrill::Thrill;
use super::fairing::{
    Brief, Faired, Grounds, Knot, Line, Origin, SPACING, Traction, fair, fair_until_clear,
};
use super::{Refusal, Stroke};
use crate::math::Pose;
use crate::track::{Layout, OpenEnd, Profile, Section, Track};
use crate::train::TrainConfig;

/// So many places for the station are faired, at most, in search of a ride with no fault.
const MAX_STATIONS_TRIED: usize = 4;
/// Another is tried if riders feel more than this sideways. A g more counts as this much tameness.
const MAX_LATERAL_G: f64 = 1.15;
const ROUGHNESS_COST: f64 = 10.0;
/// A circuit has room for its station and for turning round only from these metres. A smaller one
/// is enlarged.
const MIN_CIRCUIT_LENGTH: f64 = 110.0;
/// A stroke that is drawn over track joins it these metres before and after where it touches.
const REDRAW_LEAD: f64 = 8.0;

/// Makes rides of strokes, for one type of coaster in one park.
pub struct Sketcher<'a> {
    pub grounds: Grounds<'a>,
    pub profile: Profile,
    pub config: TrainConfig,
}

impl Sketcher<'_> {
    /// A circuit that follows a stroke.
    pub fn circuit(&self, stroke: &Stroke) -> Result<Faired, Refusal> {
        let mut ring = closing::closed(&self.knots(stroke)?);
        ring = tidying::enlarged_to(ring, MIN_CIRCUIT_LENGTH);
        let floors = self.floors(&ring);
        tidying::raise_to(&mut ring, &floors);

        let plans = station_plans(&ring, &floors, self.brief(Traction::LiftsWherePossible));
        best_of(plans.into_iter().take(MAX_STATIONS_TRIED).map(|plan| {
            let mut line =
                Line::bridged(&self.station(plan.start), &plan.knots).ok_or(Refusal::NoStation)?;
            line.ease_junctions();
            fair_until_clear(line, self.brief(plan.traction), |_| true)
        }))
    }

    /// Open track along a stroke, with a station that leads into it.
    pub fn open(&self, stroke: &Stroke) -> Result<Faired, Refusal> {
        let knots = self.knots(stroke)?;
        let heading = closing::start_of(&knots).forward.with_y(0.0).normalize_or(DVec3::X);
        let length = station_length(self.config);
        let mut start = Pose::new(knots[0].position, heading, DVec3::Y).advanced(-length);
        let under_it = Knot::new(start.position, Origin::Filler);
        start.position.y = start.position.y.max(self.floors(&[under_it])[0]);
        self.onward(&self.station(start), stroke)
    }

    /// An open coaster, going on from the end that its train runs off along a stroke.
    pub fn onward(&self, layout: &Layout, stroke: &Stroke) -> Result<Faired, Refusal> {
        let end = layout.track().open_ends().next().ok_or(Refusal::Closed)?;
        let knots = closing::between(&layout.track().outward(end), &self.knots(stroke)?, None);
        let mut line = Line::extended(layout, &knots).ok_or(Refusal::NoStation)?;
        line.ease_junctions();
        fair(line, self.brief(Traction::LiftsWherePossible))
    }

    /// Closes a coaster's one gap along a stroke that was drawn from one side of it.
    pub fn across_gap(
        &self,
        layout: &Layout,
        from: OpenEnd,
        stroke: &Stroke,
    ) -> Result<Faired, Refusal> {
        let track = layout.track();
        if track.open_ends().count() > 2 {
            return Err(Refusal::SeveralGaps);
        }
        let near_side = if from.backward { from.opposite() } else { from };
        let stroke = if from.backward { stroke.reversed() } else { stroke.clone() };
        let far_side = track.outward(near_side.opposite()).reversed();
        let knots =
            closing::between(&track.outward(near_side), &self.knots(&stroke)?, Some(&far_side));
        let mut line = Line::bridged(layout, &knots).ok_or(Refusal::NoStation)?;
        line.ease_junctions();
        self.fair_either_way(&line)
    }

    /// Replaces the part of a coaster between where a stroke begins and where it ends.
    pub fn over(&self, layout: &Layout, stroke: &Stroke) -> Result<Faired, Refusal> {
        let mut line = Line::of(layout).ok_or(Refusal::NoStation)?;
        let mut knots = self.knots(stroke)?;
        let mut first = line.knot_at(knots[0].position).ok_or(Refusal::BeyondGap)?;
        let mut last = line.knot_at(knots[knots.len() - 1].position).ok_or(Refusal::BeyondGap)?;
        if first > last {
            std::mem::swap(&mut first, &mut last);
            knots.reverse();
        }
        let between = (last - first) as f64 * SPACING;
        let by_the_station = layout.length() - between;
        let is_meant_the_other_way =
            (by_the_station - stroke.length()).abs() < (between - stroke.length()).abs();
        if line.is_closed && is_meant_the_other_way && by_the_station < between {
            return Err(Refusal::OverStation);
        }
        let replaced =
            line.widened_to_stations(first..last + 1, REDRAW_LEAD).ok_or(Refusal::OverStation)?;
        let frames = line.frames();
        let from = frames[replaced.start - 1].pose;
        let to = frames.get(replaced.end).map(|frame| frame.pose);
        line.knots[replaced.start - 1].given = Section::Plain;
        line.knots.splice(replaced, closing::between(&from, &knots, to.as_ref()));
        line.ease_junctions();
        self.fair_either_way(&line)
    }

    fn fair_either_way(&self, line: &Line) -> Result<Faired, Refusal> {
        let tractions = [Traction::LiftsWherePossible, Traction::LaunchesOnly];
        best_of(
            tractions
                .into_iter()
                .map(|traction| fair_until_clear(line.clone(), self.brief(traction), |_| true)),
        )
    }

    fn brief(&self, traction: Traction) -> Brief<'_> {
        Brief { grounds: &self.grounds, config: self.config, traction }
    }

    fn station(&self, start: Pose) -> Layout {
        Layout::new(Track::station(start, station_length(self.config)), self.profile)
    }

    fn knots(&self, stroke: &Stroke) -> Result<Vec<Knot>, Refusal> {
        if stroke.is_a_click() {
            return Err(Refusal::TooShort);
        }
        let mut knots = tidying::knots_of(stroke, self.config.may_invert);
        let floors = self.floors(&knots);
        tidying::raise_to(&mut knots, &floors);
        Ok(knots)
    }

    fn floors(&self, knots: &[Knot]) -> Vec<f64> {
        let positions: Vec<DVec3> = knots.iter().map(|knot| knot.position).collect();
        self.grounds.floors(&positions)
    }
}

/// The first ride that has no fault and is a thrill, or else the one that comes nearest.
fn best_of(attempts: impl Iterator<Item = Result<Faired, Refusal>>) -> Result<Faired, Refusal> {
    let mut best = Err(Refusal::NoRoute);
    let mut least_cost = f64::INFINITY;
    for attempt in attempts {
        let Ok(faired) = attempt else {
            best = best.or(attempt);
            continue;
        };
        let tameness = Thrill::of(&faired.proposal.layout, &faired.report).shortfall();
        let roughness = (faired.report.statistics.max_lateral_g - MAX_LATERAL_G).max(0.0);
        let blemish = tameness + roughness * ROUGHNESS_COST;
        // No blemish counts for as much as a warning.
        let cost = faired.fault_count() as f64 + blemish / (1.0 + blemish);
        if cost < least_cost {
            least_cost = cost;
            best = Ok(faired);
        }
        if cost == 0.0 {
            break;
        }
    }
    best
}
