//! Traces a line from another tool with as few ordinary pieces as will follow it.

mod ends;
mod equip;
mod polyline;
mod straying;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;

pub use self::ends::ends_meet;
use self::ends::{gap, is_unbroken_circuit};
pub use self::equip::{equip, help_round};
use self::polyline::{SPACING, TracePoint};
pub use self::straying::Straying;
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

/// The metres along a line to each of its marks.
pub fn distances(marks: &[Mark]) -> Vec<f64> {
    let mut distances = vec![0.0];
    for [[from, _], [to, _]] in marks.array_windows() {
        distances.push(distances[distances.len() - 1] + from.distance(*to));
    }
    distances
}

/// A line, and what is to be made of it.
pub struct Tracing<'a> {
    /// Two or more different points.
    pub marks: &'a [Mark],
    pub reference: Reference,
    pub profile: Profile,
    /// Whether any gap that is left is bridged.
    pub closed: bool,
    /// Each with the metres along the line at which it starts. With none, it starts with a station.
    pub sections: Option<&'a [(f64, Section)]>,
}

impl Tracing<'_> {
    /// `progress` is told the share that is done.
    pub fn trace(&self, mut progress: impl FnMut(f64)) -> Result<Track> {
        let loops = self.closed && is_unbroken_circuit(self.marks);
        let line =
            TracedLine::new(self.marks, self.reference.below_heartline(self.profile), loops)?;
        let last = if loops { line.frames.len() } else { line.frames.len() - 1 };
        let starts = self.section_starts(last);

        let mut joints = Vec::new();
        let mut from = 0;
        for (index, &(_, section)) in starts.iter().enumerate() {
            let end = starts.get(index + 1).map_or(last, |&(next, _)| next);
            while from < end {
                let is_station = self.sections.is_none() && from == 0;
                joints.push(Joint::pinned(
                    line.frame(from),
                    Some(if is_station { Section::STATION } else { section }),
                ));
                from += line.longest_piece(from, end);
                progress(from as f64 / last as f64);
            }
        }
        if !loops {
            joints.push(Joint::pinned(line.frame(last), None));
        }
        let track = track_through(joints)?;
        if self.closed { joined(track, self.profile) } else { Ok(track) }
    }

    /// In steps of a line that has `steps` of them. None is too short to be a piece.
    fn section_starts(&self, steps: usize) -> Vec<(usize, Section)> {
        let Some(sections) = self.sections else {
            let has_room = steps > 2 * STATION_STEPS;
            return if has_room {
                vec![(0, Section::STATION), (STATION_STEPS, Section::Plain)]
            } else {
                vec![(0, Section::Plain)]
            };
        };
        let length = distances(self.marks)[self.marks.len() - 1];
        let mut starts = vec![(0, Section::Plain)];
        for &(metres, section) in sections {
            let step = (metres / length * steps as f64).round() as usize;
            let last = starts.len() - 1;
            if step < starts[last].0 + MIN_PIECE_STEPS {
                starts[last].1 = section;
            } else if step + MIN_PIECE_STEPS <= steps {
                starts.push((step, section));
            }
        }
        starts
    }

    /// The metres between its ends, if they were joined by more than a step of the line.
    pub fn bridged_gap(&self) -> Option<f64> {
        (self.closed && !is_unbroken_circuit(self.marks)).then(|| gap(self.marks).length())
    }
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
