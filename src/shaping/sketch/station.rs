//! Chooses where on a drawn circuit its station goes.

use glam::DVec3;

use super::thrill::Thrill;
use crate::math::{PointIndex, Pose};
use crate::shaping::fairing::{
    Brief, Knot, Origin, SPACING, Traction, frames, orient, plan_drives,
};
use crate::track::Section;
use crate::train::TrainConfig;

/// A station is these metres longer than its train, and at least those.
const SPARE_LENGTH: f64 = 6.0;
const MIN_LENGTH: f64 = 14.0;
/// The metres beyond each end of a station that it straightens.
const APPROACH: f64 = 12.0;
/// Places are tried this many knots apart, and the best few are looked at closely, each at least
/// some metres from the others.
const SEARCH_STEP: usize = 3;
const SHORTLIST: usize = 6;
const SHORTLIST_GAP: f64 = 25.0;
/// A station keeps these metres from other track, and from its own line beyond those along it.
const ELBOW_ROOM: f64 = 8.0;
const OWN_TRACK_REACH: f64 = 16.0;

/// What counts against a place, on the scale of a metre by which the line has to move.
const HEIGHT_COST: f64 = 0.12;
const CROWDING_COST: f64 = 6.0;
const INVERSION_COST: f64 = 20.0;
const TAMENESS_COST: f64 = 10.0;
const LAUNCH_COST: f64 = 0.7;
/// The share of that cost which a filler has, since nobody drew it.
const FILLER_SHARE: f64 = 0.3;

pub fn station_length(config: TrainConfig) -> f64 {
    MIN_LENGTH.max(2.0 * config.half_length() + SPARE_LENGTH)
}

/// A place for the station, and the ride that follows from it.
pub struct StationPlan {
    pub start: Pose,
    /// From its end round to its start.
    pub knots: Vec<Knot>,
    pub traction: Traction,
    cost: f64,
}

/// The best few, best first. `floors` are the least heights at the circuit's knots.
pub fn station_plans(ring: &[Knot], floors: &[f64], brief: Brief) -> Vec<StationPlan> {
    let mut ring = ring.to_vec();
    let ring_frames = frames(&ring);
    orient(&mut ring, &ring_frames);
    let survey = SiteSearch {
        index: ring.iter().enumerate().map(|(index, knot)| (knot.position, index)).collect(),
        lowest: ring.iter().map(|knot| knot.position.y).fold(f64::INFINITY, f64::min),
        length: station_length(brief.config),
        ring: &ring,
        floors,
        brief,
    };

    let mut places: Vec<StationSite> =
        (0..ring.len()).step_by(SEARCH_STEP).map(|middle| survey.place(middle)).collect();
    places.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut shortlist: Vec<StationSite> = Vec::new();
    for place in places {
        let is_apart =
            |other: &StationSite| survey.apart(other.middle, place.middle) > SHORTLIST_GAP;
        if shortlist.len() < SHORTLIST && shortlist.iter().all(is_apart) {
            shortlist.push(place);
        }
    }

    let mut plans = Vec::new();
    for place in &shortlist {
        plans.push(survey.plan(place, Traction::LiftsWherePossible));
        plans.push(survey.plan(place, Traction::LaunchesOnly));
    }
    plans.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    plans
}

struct StationSite {
    /// The knot that the station's middle replaces.
    middle: usize,
    start: Pose,
    cost: f64,
}

struct SiteSearch<'a> {
    ring: &'a [Knot],
    floors: &'a [f64],
    index: PointIndex<usize>,
    lowest: f64,
    /// The station's.
    length: f64,
    brief: Brief<'a>,
}

impl SiteSearch<'_> {
    /// The knot that is some metres round the ring from another.
    fn round(&self, knot: usize, metres: f64) -> usize {
        let steps = (metres / SPACING).round() as isize;
        (knot as isize + steps).rem_euclid(self.ring.len() as isize) as usize
    }

    /// Metres, by the shorter way round.
    fn apart(&self, one: usize, other: usize) -> f64 {
        let steps = one.abs_diff(other);
        steps.min(self.ring.len() - steps) as f64 * SPACING
    }

    /// The knots within some metres of one, each with its metres from that.
    fn within(&self, middle: usize, reach: f64) -> impl Iterator<Item = (usize, f64)> {
        let steps = (reach / SPACING) as isize;
        (-steps..=steps)
            .map(|step| step as f64 * SPACING)
            .map(move |along| (self.round(middle, along), along))
    }

    fn place(&self, middle: usize) -> StationSite {
        let half = self.length / 2.0;
        let position_at = |metres: f64| self.ring[self.round(middle, metres)].position;
        let forward = (position_at(half) - position_at(-half)).with_y(0.0).normalize_or(DVec3::X);
        let floor =
            self.within(middle, half).map(|(knot, _)| self.floors[knot]).fold(f64::MIN, f64::max);
        let mut centre = (position_at(-half) + position_at(0.0) + position_at(half)) / 3.0;
        centre.y = centre.y.max(floor);

        let mut squared_misses = Vec::new();
        let mut cost = HEIGHT_COST * (centre.y - self.lowest);
        for (index, along) in self.within(middle, half + APPROACH) {
            let knot = &self.ring[index];
            let share = if knot.origin == Origin::Filler { FILLER_SHARE } else { 1.0 };
            squared_misses.push((knot.position.distance(centre + forward * along) * share).powi(2));
        }
        cost += (squared_misses.iter().sum::<f64>() / squared_misses.len() as f64).sqrt();
        let is_inverted = |(knot, _): (usize, f64)| {
            self.ring[knot].unbanked.y < 0.0 || self.ring[knot].twist.abs() > 1e-3
        };
        if self.within(middle, half + 3.0 * APPROACH).any(is_inverted) {
            cost += INVERSION_COST;
        }
        if self.within(middle, half).any(|(knot, _)| self.is_crowded(knot)) {
            cost += CROWDING_COST;
        }
        StationSite { middle, start: Pose::new(centre - forward * half, forward, DVec3::Y), cost }
    }

    fn is_crowded(&self, knot: usize) -> bool {
        let position = self.ring[knot].position;
        self.index.any_near(position, ELBOW_ROOM, |other| self.apart(knot, other) > OWN_TRACK_REACH)
            || self.brief.grounds.has_track_near(position, ELBOW_ROOM)
    }

    /// Judges a place by the drives that the unfaired circuit would need.
    fn plan(&self, place: &StationSite, traction: Traction) -> StationPlan {
        let mut lap = self.ring.to_vec();
        lap.rotate_left(place.middle);
        let half = ((self.length / 2.0 / SPACING).ceil() as usize + 1).min(lap.len() / 3);
        let outside = half..lap.len() - half;
        let knots = lap[outside.clone()].to_vec();

        for (index, knot) in lap.iter_mut().enumerate() {
            if !outside.contains(&index) {
                knot.given = Section::STATION;
            }
        }
        let frames = frames(&lap);
        plan_drives(&mut lap, &frames, self.brief.config, traction);
        let launches = lap
            .chunk_by(|a, b| a.section == b.section)
            .filter(|alike| matches!(alike[0].section, Section::Launch { .. }));
        let cost = place.cost
            + TAMENESS_COST * Thrill::of_knots(&lap).shortfall()
            + LAUNCH_COST * launches.count() as f64;
        StationPlan { start: place.start, knots, traction, cost }
    }
}
