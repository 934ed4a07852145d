//! A route as its trains feel it, tabulated at even steps so that every look-up is quick.

use std::ops::Range;

use glam::{DQuat, DVec2, Vec3A};

use super::{GRAVITY, TrainConfig};
use crate::math::Pose;
use crate::track::{Frame, Layout, Section, Waypoint};

/// Every car of a train is a whole number of nodes from its middle, which makes sums over the
/// cars quick.
const NODES_A_CAR: usize = 4;

/// What an accelerometer on the heartline reads, in g.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forces {
    /// +1 at rest.
    pub vertical: f64,
    /// Positive in an unbanked right turn.
    pub lateral: f64,
    /// Positive when the seat back pushes the rider.
    pub longitudinal: f64,
}

impl From<Vec3A> for Forces {
    fn from(g: Vec3A) -> Self {
        Self { vertical: g.x.into(), lateral: g.y.into(), longitudinal: g.z.into() }
    }
}

/// Neighbouring pieces of one section, other than plain track.
#[derive(Clone, Debug)]
pub struct Zone {
    pub section: Section,
    pub distances: Range<f64>,
}

#[derive(Debug)]
pub struct Line {
    pub config: TrainConfig,
    pub extent: Range<f64>,
    /// The length of a circuit.
    pub lap: Option<f64>,
    /// Where a train's middle waits in the first station.
    pub stop_mark: Option<f64>,
    pub zones: Vec<Zone>,
    /// The nodes go on past both ends by more than a train's length, from this distance.
    start: f64,
    /// Metres between nodes, and its reciprocal.
    spacing: f64,
    nodes_a_metre: f64,
    nodes: Vec<Waypoint>,
    /// The mean height and rise of the cars of a train whose last car is at each node.
    means: Vec<DVec2>,
}

impl Line {
    pub fn new(layout: &Layout, config: TrainConfig) -> Self {
        let (extent, zones) = (layout.extent(), zones(layout));
        let lap = layout.is_closed().then_some(extent.end);
        let margin = (config.cars + 2) as f64 * config.row_spacing;
        let spacing = config.row_spacing / NODES_A_CAR as f64;
        let (start, nodes) = (extent.start - margin, waypoints(layout, margin, spacing));
        let stations = || zones.iter().filter(|zone| zone.section.is_station());
        let station = stations().find(|zone| zone.distances.end > 0.0).or(stations().next());
        let stop_mark = station.map(|zone| zone.distances.start.midpoint(zone.distances.end));
        Self {
            config,
            extent,
            lap,
            stop_mark,
            zones,
            start,
            spacing,
            nodes_a_metre: spacing.recip(),
            means: means(&nodes, config.cars),
            nodes,
        }
    }

    /// The node before the place that is `offset` from a train's middle, and the share of the way
    /// to the next.
    #[inline]
    fn locate(&self, middle: f64, offset: f64) -> (usize, f64) {
        let middle = match self.lap {
            _ if self.extent.contains(&middle) => middle,
            Some(lap) => middle.rem_euclid(lap),
            None => middle.clamp(
                self.extent.start - self.config.row_spacing,
                self.extent.end + self.config.row_spacing,
            ),
        };
        let steps = (middle + offset - self.start) * self.nodes_a_metre;
        (steps as i32 as usize, steps - f64::from(steps as i32))
    }

    /// The mean height of a train's cars, and their mean rise for each metre. The second is the
    /// exact derivative of the first, so that motion keeps its energy.
    #[inline]
    pub fn mean_height_and_rise(&self, middle: f64) -> DVec2 {
        let (index, share) = self.locate(middle, self.config.offset(self.config.cars - 1));
        hermite([self.means[index], self.means[index + 1]], share, self.spacing)
    }

    /// The heartline, `offset` ahead of a train's middle.
    #[inline]
    pub fn waypoint(&self, middle: f64, offset: f64) -> Waypoint {
        let (index, share) = self.locate(middle, offset);
        self.nodes[index].toward(&self.nodes[index + 1], share, self.spacing)
    }

    /// The forces on each row of a train, from the back, as [`Forces::from`] reads them.
    #[inline]
    pub fn rows(&self, middle: f64, speed: f64, acceleration: f64) -> impl Iterator<Item = Vec3A> {
        let (index, share) = self.locate(middle, self.config.offset(self.config.cars - 1));
        (0..self.config.cars).map(move |row| {
            let pair = &self.nodes[index + row * NODES_A_CAR..][..2];
            felt(&pair[0].toward(&pair[1], share, self.spacing), speed, acceleration)
        })
    }

    /// The next place past `middle` at which a train enters a zone or has left one.
    pub(super) fn next_edge(&self, middle: f64) -> f64 {
        let half = self.config.half_length();
        let edges = self
            .zones
            .iter()
            .flat_map(|zone| [zone.distances.start - half, zone.distances.end + half]);
        let ahead =
            edges.map(|edge| self.lap.map_or(edge, |lap| middle + (edge - middle).rem_euclid(lap)));
        ahead.filter(|&edge| edge >= middle).fold(f64::INFINITY, f64::min)
    }

    /// The zones that any car of a train is on, at their distances on that train's lap.
    pub fn zones_under(&self, middle: f64) -> impl Iterator<Item = Zone> {
        let [tail, nose] = [-1.0, 1.0].map(|end| middle + end * self.config.half_length());
        let (lap, laps) = self.lap.map_or((0.0, 0.0), |lap| (lap, (nose / lap).floor() * lap));
        self.zones.iter().filter_map(move |zone| {
            let Range { start, end } = zone.distances;
            let shift =
                [laps + lap, laps, laps - lap].into_iter().find(|shift| start + shift <= nose)?;
            (tail < end + shift)
                .then_some(Zone { section: zone.section, distances: start + shift..end + shift })
        })
    }
}

/// What a rider feels at a waypoint, in a train with this speed and acceleration.
#[inline]
pub(super) fn felt(at: &Waypoint, speed: f64, acceleration: f64) -> Vec3A {
    let [turning, surging] =
        [speed * speed, acceleration].map(|rate| (rate * GRAVITY.recip()) as f32);
    at.lean + at.bend * turning + Vec3A::Z * surging
}

/// Along the route, and for `margin` past each end.
fn waypoints(layout: &Layout, margin: f64, spacing: f64) -> Vec<Waypoint> {
    let Range { start, end } = layout.extent();
    let (place, before) = (
        |index: usize| start - margin + spacing * index as f64,
        |distance: f64| ((distance - start + margin) / spacing).ceil() as usize,
    );
    let beyond = |index| Waypoint::from(&continued(layout, place(index)));
    let mut nodes = Vec::with_capacity(before(end + margin));
    nodes.extend((0..before(start)).map(beyond));
    for (leg, span) in
        layout.route().iter().filter_map(|leg| Some((&leg.distances, layout.span(leg.piece)?)))
    {
        span.table().resample(
            place(nodes.len()) - leg.start,
            spacing,
            before(leg.end) - nodes.len(),
            &mut nodes,
        );
    }
    nodes.extend((nodes.len()..before(end + margin)).map(beyond));
    nodes
}

fn means(nodes: &[Waypoint], cars: usize) -> Vec<DVec2> {
    let heights: Vec<DVec2> = nodes
        .iter()
        .map(|node| DVec2::new(node.position.y, node.forward.y.into()) * (cars as f64).recip())
        .collect();
    let mut means = heights[(cars - 1) * NODES_A_CAR..].to_vec();
    for car in 0..cars - 1 {
        means
            .iter_mut()
            .zip(&heights[car * NODES_A_CAR..])
            .for_each(|(mean, height)| *mean += height);
    }
    means
}

/// Past an open end, track is taken to go on bending as it was, as what is built next will.
fn continued(layout: &Layout, distance: f64) -> Frame {
    let on_track = distance.clamp(layout.extent().start, layout.extent().end);
    let (frame, beyond) = (layout.frame(on_track), distance - on_track);
    if beyond == 0.0 || layout.is_closed() {
        return layout.frame(distance);
    }
    let turn = |metres| DQuat::from_scaled_axis(frame.pose.forward.cross(frame.curvature) * metres);
    let mean_way = (frame.pose.forward
        + turn(beyond / 2.0) * frame.pose.forward * 4.0
        + turn(beyond) * frame.pose.forward)
        / 6.0;
    let pose = Pose {
        position: frame.pose.position + mean_way * beyond,
        ..frame.pose.rotated(turn(beyond))
    };
    Frame { pose, curvature: turn(beyond) * frame.curvature, ..frame }
}

/// The value and slope of the cubic that has these values and slopes at the ends of a step.
#[inline]
fn hermite([a, b]: [DVec2; 2], u: f64, spacing: f64) -> DVec2 {
    let chord = (b.x - a.x) * spacing.recip();
    let (square, cube) = (3.0 * chord - 2.0 * a.y - b.y, a.y + b.y - 2.0 * chord);
    DVec2::new(
        a.x + spacing * u * (a.y + u * (square + u * cube)),
        a.y + u * (2.0 * square + 3.0 * u * cube),
    )
}

fn zones(layout: &Layout) -> Vec<Zone> {
    let section = |piece| layout.track().section(piece).unwrap_or(Section::Plain);
    let runs = layout.route().chunk_by(|a, b| section(a.piece) == section(b.piece));
    let mut zones: Vec<Zone> = runs
        .map(|run| Zone {
            section: section(run[0].piece),
            distances: run[0].distances.start..run[run.len() - 1].distances.end,
        })
        .collect();
    if let [first, .., last] = &mut zones[..]
        && layout.is_closed()
        && first.section == last.section
    {
        first.distances.start = last.distances.start - last.distances.end;
        zones.pop();
    }
    zones.retain(|zone| zone.section != Section::Plain);
    zones
}
