//! A route as its trains feel it, tabulated at even steps so that every look-up is quick.

use std::ops::{Add, Range};

use glam::{DQuat, Vec3A};

use super::TrainConfig;
use super::elevation::{Elevation, hermite};
use super::forces::force_at;
use super::holding_brake::RouteProfile;
use super::kinematics::{Kinematics, Progress};
use super::swivel::Hinge;
use super::zone::{Zone, block_joints, zones_of};
use crate::math::Pose;
use crate::track::{Layout, Section, TrackFrame, Waypoint};

/// Every car of a train is a whole number of waypoints from its middle, which makes sums over
/// the cars quick.
const WAYPOINTS_A_CAR: usize = 4;

/// A coaster's route, tabulated for its trains.
#[derive(Debug)]
pub struct RouteTable {
    pub config: TrainConfig,
    /// The distances at which the route begins and ends.
    pub extent: Range<f64>,
    /// The length of a circuit.
    pub lap: Option<f64>,
    /// Where a train's middle waits in the first station.
    pub stop_mark: Option<f64>,
    pub zones: Vec<Zone>,
    /// Where two pieces of block brake meet.
    pub(super) block_joints: Vec<f64>,
    /// From where each takes a train's middle to where it holds it.
    pub holding_brakes: Vec<Range<f64>>,
    /// How far the heartline lies above the rails.
    heartline: f64,
    /// The waypoints go on past both ends by more than a train's length, from this distance.
    start: f64,
    /// As [`TrainConfig::offset`] gives it.
    last_car_offset: f64,
    /// Metres between waypoints, and its reciprocal.
    spacing: f64,
    waypoints_a_metre: f64,
    waypoints: Vec<Waypoint>,
    /// That of a train whose last car is at each waypoint.
    elevations: Vec<Elevation>,
}

impl RouteTable {
    /// The table depends on the train, since it holds means over its cars.
    pub fn new(layout: &Layout, config: TrainConfig) -> Self {
        let extent = layout.extent();
        let zones = zones_of(layout);
        let margin = (config.cars + 2) as f64 * config.row_spacing;
        let spacing = config.row_spacing / WAYPOINTS_A_CAR as f64;
        let waypoints = waypoints(layout, margin, spacing);
        let mut line = Self {
            config,
            holding_brakes: Vec::new(),
            lap: layout.is_closed().then_some(extent.end),
            stop_mark: first_station(&zones).map(Zone::middle),
            zones,
            block_joints: block_joints(layout),
            heartline: layout.profile().heartline,
            start: extent.start - margin,
            last_car_offset: config.offset(config.cars - 1),
            extent,
            spacing,
            waypoints_a_metre: spacing.recip(),
            elevations: train_elevations(&waypoints, config.cars),
            waypoints,
        };
        if config.hold_seconds > 0.0 {
            let survey = RouteProfile {
                elevation: &|middle| line.elevation(middle),
                end: if line.lap.is_some() { f64::INFINITY } else { line.extent.end },
                half_length: config.half_length(),
            };
            line.holding_brakes = survey.holding_brakes(&line.zones);
        }
        line
    }

    /// The waypoint before the place that is `offset` from a train's middle, and the share of
    /// the way to the next.
    #[inline(always)]
    fn locate(&self, middle: f64, offset: f64) -> (usize, f64) {
        let middle = if self.extent.contains(&middle) { middle } else { self.onto_route(middle) };
        let steps = (middle + (offset - self.start)) * self.waypoints_a_metre;
        // Floats convert to and from `i32` faster than `usize`.
        let whole_steps = steps as i32;
        (whole_steps as usize, steps - f64::from(whole_steps))
    }

    /// For a distance that is on another lap, or past an end.
    #[inline]
    fn onto_route(&self, middle: f64) -> f64 {
        let Some(lap) = self.lap else {
            let overrun = self.config.row_spacing;
            return middle.clamp(self.extent.start - overrun, self.extent.end + overrun);
        };
        // A run ends early in its second lap, and a remainder is slow to find.
        if (lap..2.0 * lap).contains(&middle) { middle - lap } else { middle.rem_euclid(lap) }
    }

    #[inline(always)]
    fn locate_last_car(&self, middle: f64) -> (usize, f64) {
        self.locate(middle, self.last_car_offset)
    }

    /// That of a train. Its rise is the exact derivative of its height, so that motion keeps
    /// its energy.
    #[inline(always)]
    pub(super) fn elevation(&self, middle: f64) -> Elevation {
        let (index, share) = self.locate_last_car(middle);
        hermite(self.elevations[index], self.elevations[index + 1], share, self.spacing)
    }

    /// The heartline, `offset` ahead of a train's middle.
    #[inline]
    pub fn waypoint(&self, middle: f64, offset: f64) -> Waypoint {
        let (index, share) = self.locate(middle, offset);
        self.waypoints[index].toward(&self.waypoints[index + 1], share, self.spacing)
    }

    /// About the pose between the rails there. It is much quicker to find than the layout's, but
    /// there is none where track is too near to vertical for its bank to be told.
    pub fn rough_rails(&self, middle: f64, offset: f64) -> Option<Pose> {
        const STEEPEST: f32 = 0.99;
        let Waypoint { position, forward, up_in_seat, .. } = self.waypoint(middle, offset);
        if forward.y.abs() > STEEPEST {
            return None;
        }
        let level_up = Vec3A::Y - forward * forward.y;
        let up = level_up * up_in_seat.x - forward.cross(level_up) * up_in_seat.y;
        Some(Pose::new(position, forward.as_dvec3(), up.as_dvec3()).lowered(self.heartline))
    }

    pub(super) fn hinge(&self, row: usize) -> Hinge {
        Hinge::new(self.config.seating.articulation, self.heartline, row)
    }

    /// The motion of the bogie under a row.
    pub(super) fn kinematics(&self, row: usize, progress: Progress) -> Kinematics {
        let (index, share) = self.locate(progress.distance, self.config.offset(row));
        Kinematics::between(&self.waypoints[index - 1..][..4], share, self.spacing, progress)
    }

    /// The section that one row of a train is on.
    pub(super) fn section_under(&self, middle: f64, row: usize) -> Section {
        let car = middle + self.config.offset(row);
        let zone = self.zones_under(middle).find(|zone| zone.distances.contains(&car));
        zone.map_or(Section::Plain, |zone| zone.section)
    }

    /// The station that trains wait in.
    pub fn station(&self) -> Option<&Zone> {
        first_station(&self.zones)
    }

    /// The force on the heartline at each row of a train, from the back.
    #[inline]
    pub(super) fn row_forces(
        &self,
        middle: f64,
        speed: f64,
        acceleration: f64,
    ) -> impl Iterator<Item = Vec3A> {
        let (index, share) = self.locate_last_car(middle);
        let under_train = &self.waypoints[index..][..self.config.cars * WAYPOINTS_A_CAR];
        let (under_cars, _) = under_train.as_chunks::<WAYPOINTS_A_CAR>();
        under_cars.iter().map(move |[before, after, ..]| {
            force_at(&before.toward(after, share, self.spacing), speed, acceleration)
        })
    }

    /// The first holding brake whose hold is past a distance, at its distances on that lap.
    #[inline]
    pub(super) fn holding_brake_after(&self, distance: f64) -> Option<Range<f64>> {
        let on_its_lap = |brake: &Range<f64>| {
            let laps_on = |lap: f64| (((distance - brake.end) / lap).floor() + 1.0) * lap;
            let shift = self.lap.map_or(0.0, laps_on);
            brake.start + shift..brake.end + shift
        };
        let ahead = self.holding_brakes.iter().map(on_its_lap).filter(|brake| brake.end > distance);
        ahead.min_by(|a, b| a.end.total_cmp(&b.end))
    }

    /// The next place past `middle` at which a train enters a zone or has left one.
    pub(super) fn next_edge(&self, middle: f64) -> f64 {
        let half_length = self.config.half_length();
        let mut nearest = f64::INFINITY;
        for zone in &self.zones {
            for edge in [zone.distances.start - half_length, zone.distances.end + half_length] {
                let edge = match self.lap {
                    Some(lap) => middle + (edge - middle).rem_euclid(lap),
                    None => edge,
                };
                if edge >= middle {
                    nearest = nearest.min(edge);
                }
            }
        }
        nearest
    }

    /// The zones that any car of a train is on, at their distances on that train's lap.
    pub(super) fn zones_under(&self, middle: f64) -> impl Iterator<Item = Zone> {
        let tail = middle - self.config.half_length();
        let nose = middle + self.config.half_length();
        // Where the next lap, this one and the last begin.
        let lap_starts = match self.lap {
            Some(lap) => {
                // Most of a run is on its first lap, and a floor is slow to find.
                let is_first = (0.0..lap).contains(&nose);
                let this_lap = if is_first { 0.0 } else { (nose / lap).floor() * lap };
                [this_lap + lap, this_lap, this_lap - lap]
            }
            None => [0.0; 3],
        };
        self.zones.iter().filter_map(move |zone| {
            let Range { start, end } = zone.distances;
            let shift = lap_starts.into_iter().find(|shift| start + shift <= nose)?;
            let distances = start + shift..end + shift;
            (tail < distances.end).then_some(Zone { section: zone.section, distances })
        })
    }
}

/// The first station at or after the first joint, or else any station.
fn first_station(zones: &[Zone]) -> Option<&Zone> {
    let stations = || zones.iter().filter(|zone| zone.section.is_station());
    stations().find(|zone| zone.distances.end > 0.0).or(stations().next())
}

/// Along the route, and for `margin` past each end.
fn waypoints(layout: &Layout, margin: f64, spacing: f64) -> Vec<Waypoint> {
    let Range { start, end } = layout.extent();
    let distance_of = |index: usize| start - margin + spacing * index as f64;
    let count_before = |distance: f64| ((distance - start + margin) / spacing).ceil() as usize;
    let past_an_end = |index| Waypoint::from(&continued(layout, distance_of(index)));

    let total = count_before(end + margin);
    let mut waypoints = Vec::with_capacity(total);
    waypoints.extend((0..count_before(start)).map(past_an_end));
    for leg in layout.route() {
        let span = layout.span(leg.piece).expect("the route holds only pieces");
        let along = distance_of(waypoints.len()) - leg.distances.start;
        let count = count_before(leg.distances.end) - waypoints.len();
        span.table().resample(along, spacing, count, &mut waypoints);
    }
    waypoints.extend((waypoints.len()..total).map(past_an_end));
    waypoints
}

/// The mean over the cars of a train whose last car is at each waypoint.
fn train_elevations(waypoints: &[Waypoint], cars: usize) -> Vec<Elevation> {
    let weight = (cars as f64).recip();
    let weighted = |waypoint: &Waypoint| Elevation {
        height: waypoint.position.y * weight,
        rise: f64::from(waypoint.forward.y) * weight,
    };
    let span = (cars - 1) * WAYPOINTS_A_CAR;
    let mut train = Vec::<Elevation>::with_capacity(waypoints.len() - span);
    for last_car in 0..waypoints.len() - span {
        // A train that is one car farther on has gained a car in front, and lost one behind.
        train.push(match last_car.checked_sub(WAYPOINTS_A_CAR) {
            Some(behind) => {
                train[behind] + weighted(&waypoints[last_car + span]) - weighted(&waypoints[behind])
            }
            None => {
                let cars = waypoints[last_car..=last_car + span].iter().step_by(WAYPOINTS_A_CAR);
                cars.map(weighted).fold(Elevation::default(), Add::add)
            }
        });
    }
    train
}

/// Past an open end, track is taken to go on bending as it was, as what is built next will.
fn continued(layout: &Layout, distance: f64) -> TrackFrame {
    let on_track = distance.clamp(layout.extent().start, layout.extent().end);
    let beyond = distance - on_track;
    if beyond == 0.0 || layout.is_closed() {
        return layout.frame(distance);
    }
    let end = layout.frame(on_track);
    let forward = end.pose.forward;
    let turn_after = |metres| DQuat::from_scaled_axis(forward.cross(end.curvature) * metres);
    let turn = turn_after(beyond);
    // By Simpson's rule.
    let mean_forward = (forward + turn_after(beyond / 2.0) * forward * 4.0 + turn * forward) / 6.0;
    let position = end.pose.position + mean_forward * beyond;
    let pose = Pose { position, ..end.pose.rotated(turn) };
    TrackFrame { pose, curvature: turn * end.curvature, ..end }
}
