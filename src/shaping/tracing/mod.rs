//! Traces a line from another tool with as few ordinary pieces as will follow it.

mod equip;
mod polyline;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;

pub use self::equip::equip;
use self::polyline::{SPACING, TracePoint};
use super::close;
use crate::track::{Joint, Layout, Profile, Section, Span, Track, TrackFrame};

/// A little inside the 2 cm and 1 degree that are promised.
const POSITION_TOLERANCE: f64 = 0.013;
const ROLL_TOLERANCE: f64 = 0.7_f64.to_radians();
/// In steps of the line: the station's length, and the longest and shortest that a piece is.
const STATION_STEPS: usize = (16.0 / SPACING) as usize;
const MAX_PIECE_STEPS: usize = (60.0 / SPACING) as usize;
const MIN_PIECE_STEPS: usize = 2;
/// Metres.
const MIN_LINE_LENGTH: f64 = 4.0;
const MIN_CIRCUIT_POINTS: usize = 9;
/// A circuit that is sampled in whole steps can leave a gap of nearly two of them.
const MAX_GAP_STEPS: f64 = 1.99;

/// A place on a line, and the riders' up there.
pub type Mark = [DVec3; 2];

/// Which line of a track some points are on.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Reference {
    /// Midway between the rails
    Rails,
    /// The heartline, through the riders' chests
    Heart,
}

impl Reference {
    /// In metres.
    pub fn below_heartline(self, profile: Profile) -> f64 {
        match self {
            Self::Rails => profile.heartline,
            Self::Heart => 0.0,
        }
    }
}

/// Whether a line ends about where it began, and heading the same way.
pub fn is_circuit(marks: &[Mark]) -> bool {
    if marks.len() < MIN_CIRCUIT_POINTS {
        return false;
    }
    let places: Vec<DVec3> = marks.iter().map(|&[place, _]| place).collect();
    let steps: Vec<DVec3> = places.array_windows().map(|[from, to]| to - from).collect();
    let longest_step = steps.iter().map(|step| step.length()).fold(0.0, f64::max);
    let gap = places[places.len() - 1].distance(places[0]);
    gap < MAX_GAP_STEPS * longest_step && steps[0].dot(steps[steps.len() - 1]) > 0.0
}

/// `marks` are two or more different points. With `closed`, any gap that is left is bridged.
/// `progress` is told the share that is done.
pub fn trace(
    marks: &[Mark],
    reference: Reference,
    profile: Profile,
    closed: bool,
    mut progress: impl FnMut(f64),
) -> Result<Track> {
    let loops = closed && is_circuit(marks);
    let line = TracedLine::new(marks, reference.below_heartline(profile), loops)?;
    let last = if loops { line.frames.len() } else { line.frames.len() - 1 };

    let mut joints = Vec::new();
    let mut from = 0;
    while from < last {
        let is_in_station = from < STATION_STEPS && last > 2 * STATION_STEPS;
        let end = if is_in_station { STATION_STEPS } else { last };
        let is_station = end == STATION_STEPS || from == 0;
        let section = if is_station { Section::STATION } else { Section::Plain };
        joints.push(Joint::pinned(line.frame(from), Some(section)));
        from += line.longest_piece(from, end);
        progress(from as f64 / last as f64);
    }
    if !loops {
        joints.push(Joint::pinned(line.frame(last), None));
    }

    let track = track_through(joints)?;
    if closed { joined(track, profile) } else { Ok(track) }
}

/// The line that is being traced, at even steps. Round a circuit, its indices wrap.
struct TracedLine {
    /// On the line that the file gives, which is `depth` metres below the heartline.
    points: Vec<TracePoint>,
    depth: f64,
    /// On the heartline.
    frames: Vec<TrackFrame>,
}

impl TracedLine {
    fn new(marks: &[Mark], depth: f64, loops: bool) -> Result<Self> {
        let given: Vec<TracePoint> =
            marks.iter().map(|&[position, up]| TracePoint { position, up }).collect();
        let points = polyline::resampled(&given, loops);
        ensure!(
            points.len() as f64 * SPACING > MIN_LINE_LENGTH,
            "the track is shorter than {MIN_LINE_LENGTH} m"
        );
        let raised = |&TracePoint { position, up }| TracePoint {
            position: position + up.normalize_or_zero() * depth,
            up,
        };
        let heartline: Vec<TracePoint> = points.iter().map(raised).collect();
        Ok(Self { frames: polyline::frames(&heartline, loops), points, depth })
    }

    fn frame(&self, index: usize) -> &TrackFrame {
        &self.frames[index % self.frames.len()]
    }

    /// The steps of the longest piece from `from` that follows the line, and stops by `end`
    /// without leaving a single step over.
    fn longest_piece(&self, from: usize, end: usize) -> usize {
        let left = end - from;
        let mut steps = left.min(MAX_PIECE_STEPS);
        while steps > MIN_PIECE_STEPS {
            if left - steps != 1 && self.one_piece_follows(from, from + steps) {
                return steps;
            }
            steps = steps * 9 / 10;
        }
        if left <= MIN_PIECE_STEPS + 1 { left } else { MIN_PIECE_STEPS }
    }

    fn one_piece_follows(&self, from: usize, to: usize) -> bool {
        let start = self.frame(from);
        let end = self.frame(to);
        let joint = |frame| Joint::pinned(frame, Some(Section::Plain));
        let is_valid = start.pose.forward.dot(end.pose.forward) > 0.0
            && joint(start).check_before(&joint(end)).is_ok();
        if !is_valid {
            return false;
        }
        let span = Span::between(start, end);
        let step_to =
            |index| self.frame(index - 1).pose.position.distance(self.frame(index).pose.position);
        let scale = span.length() / (from + 1..=to).map(step_to).sum::<f64>();
        let mut along = 0.0;
        (from + 1..to).all(|index| {
            along += step_to(index) * scale;
            self.is_followed_by(&span.frame(along), index)
        })
    }

    /// Whether a frame of traced track is within the tolerances of the point at `index`.
    fn is_followed_by(&self, traced: &TrackFrame, index: usize) -> bool {
        let point = self.points[index % self.points.len()];
        let offset = traced.pose.up * -self.depth;
        let direction = traced.travel_at(offset).normalize();
        let miss =
            (traced.pose.position + offset - point.position).reject_from_normalized(direction);
        miss.length() < POSITION_TOLERANCE && traced.pose.roll_to(point.up).abs() < ROLL_TOLERANCE
    }
}

fn track_through(joints: Vec<Joint>) -> Result<Track> {
    for [joint, next] in joints.array_windows() {
        if let Err(fault) = joint.check_before(next) {
            let place = joint.pose.position;
            bail!("the points near {place:.1} do not make a smooth line: {fault}");
        }
    }
    Ok(Track::new(joints)?)
}

/// With its gap bridged, if it has one.
fn joined(track: Track, profile: Profile) -> Result<Track> {
    let Some(end) = track.open_ends().next() else { return Ok(track) };
    let closed = close(&Layout::new(track, profile), end)
        .context("the ends cannot be joined; import it open, and use `airtime complete`")?;
    Ok(closed.layout.track().clone())
}
