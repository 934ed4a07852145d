//! Traces a line from another tool with as few ordinary pieces as will follow it.

mod bank;
mod denoise;
mod ends;
mod equip;
mod line;
mod point;
mod polyline;
mod run_up;
mod straying;

use anyhow::{Context, Result, bail};

pub use self::bank::banked;
pub use self::ends::ends_meet;
use self::ends::{gap, is_unbroken_circuit};
pub use self::equip::{equip, help_round};
use self::line::{MIN_PIECE_STEPS, TracedLine};
pub use self::point::{LinePoint, distances};
pub use self::run_up::with_run_up;
pub use self::straying::Straying;
use super::close;
use crate::track::{Joint, Layout, Profile, Section, Track};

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

/// A line, and what is to be made of it.
pub struct Tracing<'a> {
    /// Two or more different points.
    pub points: &'a [LinePoint],
    pub reference: Reference,
    pub profile: Profile,
    /// Whether any gap that is left is bridged.
    pub closed: bool,
    /// Each with the metres along the line at which it starts. The rest is plain.
    pub sections: &'a [(f64, Section)],
}

impl Tracing<'_> {
    /// `progress` is told the share that is done.
    pub fn trace(&self, mut progress: impl FnMut(f64)) -> Result<Track> {
        let loops = self.closed && is_unbroken_circuit(self.points);
        let line = TracedLine::new(self.points, self.depth(), loops)?;
        let last = if loops { line.frames.len() } else { line.frames.len() - 1 };
        let starts = self.section_starts(last);

        let mut joints = Vec::new();
        let mut from = 0;
        for (index, &(_, section)) in starts.iter().enumerate() {
            let end = starts.get(index + 1).map_or(last, |&(next, _)| next);
            while from < end {
                joints.push(Joint::pinned(line.frame(from), Some(section)));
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

    /// The metres by which the line is below the heartline.
    fn depth(&self) -> f64 {
        self.reference.below_heartline(self.profile)
    }

    /// In steps of a heartline that has `steps` of them. None is too short to be a piece.
    fn section_starts(&self, steps: usize) -> Vec<(usize, Section)> {
        let along_line = distances(self.points);
        let heartline = Vec::from_iter(self.points.iter().map(|point| point.raised(self.depth())));
        let along_heartline = distances(&heartline);
        let last = heartline.len() - 1;
        let share_at = |metres: f64| {
            let next = along_line[..last].partition_point(|&distance| distance < metres);
            (along_heartline[next] - (along_line[next] - metres)) / along_heartline[last]
        };
        let mut starts = vec![(0, Section::Plain)];
        for &(metres, section) in self.sections {
            let step = (share_at(metres) * steps as f64).round() as usize;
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
        (self.closed && !is_unbroken_circuit(self.points)).then(|| gap(self.points).length())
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
