//! A route as its trains feel it, tabulated at even steps so that every look-up is quick.

use std::ops::Range;

use glam::{DQuat, DVec2, DVec3};

use super::{Fleet, GRAVITY};
use crate::track::{Frame, Layout, Pose, Section};

const SPACING: f64 = 0.4;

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

#[derive(Clone, Copy, Debug)]
struct Node {
    position: DVec3,
    forward: DVec3,
    /// World up and the curvature, each along the riders' right and up.
    lean: DVec2,
    bend: DVec2,
}

/// Neighbouring pieces of one section, other than plain track.
#[derive(Clone, Debug)]
pub struct Zone {
    pub section: Section,
    pub distances: Range<f64>,
}

#[derive(Debug)]
pub struct Line {
    pub fleet: Fleet,
    pub extent: Range<f64>,
    /// The length of a circuit.
    pub lap: Option<f64>,
    /// Where a train's middle waits in the first station.
    pub stop_mark: Option<f64>,
    pub zones: Vec<Zone>,
    start: f64,
    spacing: f64,
    nodes: Vec<Node>,
    /// The mean height and rise of the cars of a train whose middle is at each node.
    means: Vec<DVec2>,
}

impl Line {
    pub fn new(layout: &Layout, fleet: Fleet) -> Self {
        let extent = layout.extent();
        let lap = layout.is_closed().then_some(extent.end);
        let inner = ((extent.end - extent.start) / SPACING).ceil();
        let spacing = (extent.end - extent.start) / inner;
        // Cars hang over an open end until the train's middle gets there.
        let overhang = lap.map_or(((fleet.half_length() + 1.0) / spacing).ceil(), |_| 0.0);
        let (start, count) = (extent.start - overhang * spacing, inner + 2.0 * overhang);
        let place = |index: usize| start + spacing * index as f64;
        let node = |index| {
            let frame = continued(layout, place(index));
            let in_seat = |v: DVec3| DVec2::new(v.dot(frame.pose.right()), v.dot(frame.pose.up));
            Node {
                position: frame.pose.position,
                forward: frame.pose.forward,
                lean: in_seat(DVec3::Y),
                bend: in_seat(frame.curvature),
            }
        };
        let (nodes, zones) = ((0..=count as usize).map(node).collect(), zones(layout));
        let stations = || zones.iter().filter(|zone| zone.section.is_station());
        let station = stations().find(|zone| zone.distances.end > 0.0).or(stations().next());
        let stop_mark = station.map(|zone| zone.distances.start.midpoint(zone.distances.end));
        let mut line =
            Self { fleet, extent, lap, stop_mark, zones, start, spacing, nodes, means: Vec::new() };
        let mean = |index| {
            fleet.offsets().map(|offset| line.height_and_rise(place(index) + offset)).sum::<DVec2>()
                / fleet.cars as f64
        };
        line.means = (0..line.nodes.len()).map(mean).collect();
        line
    }

    /// The node before a distance, and the share of the way to the next.
    fn locate(&self, distance: f64) -> (usize, f64) {
        let (steps, last) = ((distance - self.start) / self.spacing, (self.nodes.len() - 1) as f64);
        let steps = match self.lap {
            Some(_) if !(0.0..last).contains(&steps) => steps.rem_euclid(last),
            _ => steps.clamp(0.0, last),
        };
        let index = (steps as usize).min(self.nodes.len() - 2);
        (index, steps - index as f64)
    }

    fn height_and_rise(&self, distance: f64) -> DVec2 {
        let (index, share) = self.locate(distance);
        let ends = [index, index + 1]
            .map(|i| DVec2::new(self.nodes[i].position.y, self.nodes[i].forward.y));
        hermite(ends, share, self.spacing)
    }

    /// The mean height of a train's cars, and their mean rise for each metre. The second is the
    /// exact derivative of the first, so that motion keeps its energy.
    pub fn mean_height_and_rise(&self, middle: f64) -> DVec2 {
        let (index, share) = self.locate(middle);
        hermite([self.means[index], self.means[index + 1]], share, self.spacing)
    }

    /// The heartline's position, and how far the riders' up points up there.
    pub fn place(&self, distance: f64) -> (DVec3, f64) {
        let (index, share) = self.locate(distance);
        let [a, b] = [&self.nodes[index], &self.nodes[index + 1]];
        let bow = (a.forward - b.forward) * self.spacing * share * (1.0 - share) / 2.0;
        (a.position.lerp(b.position, share) + bow, a.lean.lerp(b.lean, share).y)
    }

    /// On a seat at `distance`, in a train with this speed and acceleration.
    pub fn forces(&self, distance: f64, speed: f64, acceleration: f64) -> Forces {
        let (index, share) = self.locate(distance);
        let [a, b] = [&self.nodes[index], &self.nodes[index + 1]];
        let across =
            a.lean.lerp(b.lean, share) + a.bend.lerp(b.bend, share) * (speed * speed / GRAVITY);
        let rise = a.forward.y + (b.forward.y - a.forward.y) * share;
        Forces {
            vertical: across.y,
            lateral: across.x,
            longitudinal: acceleration / GRAVITY + rise,
        }
    }

    /// The zones that any car of a train is on, at their distances on that train's lap.
    pub fn zones_under(&self, middle: f64) -> impl Iterator<Item = Zone> {
        let half = self.fleet.half_length();
        self.zones.iter().filter_map(move |zone| {
            let Range { start, end } = zone.distances;
            let shift = self.lap.map_or(0.0, |lap| ((middle + half - start) / lap).floor() * lap);
            (start + shift <= middle + half && middle - half < end + shift)
                .then_some(Zone { section: zone.section, distances: start + shift..end + shift })
        })
    }
}

/// Past an open end, track is taken to go on bending as it was, as what is built next will.
fn continued(layout: &Layout, distance: f64) -> Frame {
    let on_track = distance.clamp(layout.extent().start, layout.extent().end);
    let (frame, beyond) = (layout.frame(on_track), distance - on_track);
    if beyond == 0.0 {
        return frame;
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
fn hermite([a, b]: [DVec2; 2], u: f64, step: f64) -> DVec2 {
    let chord = (b.x - a.x) / step;
    let (square, cube) = (3.0 * chord - 2.0 * a.y - b.y, a.y + b.y - 2.0 * chord);
    DVec2::new(
        a.x + step * u * (a.y + u * (square + u * cube)),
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
