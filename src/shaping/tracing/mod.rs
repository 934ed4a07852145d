//! Traces a line from another tool with as few ordinary pieces as will follow it.

mod equip;
mod line;

use anyhow::{Context, Result, ensure};

pub use self::equip::equip;
pub use self::line::Mark;
use crate::track::{Joint, Layout, Profile, Section, Span, Track};

/// A little inside the 2 cm and 1 degree that are promised.
const TOLERANCE: f64 = 0.013;
const ROLL_TOLERANCE: f64 = 0.7_f64.to_radians();
/// In steps of the line: the station's length, and the longest and shortest that a piece is.
const STATION: usize = (16.0 / line::SPACING) as usize;
const LONGEST: usize = (60.0 / line::SPACING) as usize;
const SHORTEST: usize = 2;
const SHORTEST_LINE: f64 = 4.0;

/// Which line of a track some points are on.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Reference {
    /// Midway between the rails
    Rails,
    /// The heartline, 1.1 m above them
    Heart,
}

impl Reference {
    pub fn below_heartline(self, profile: Profile) -> f64 {
        if self == Self::Rails { profile.heartline } else { 0.0 }
    }
}

/// Whether a line's last point is within two steps of its first, and heading the same way. A
/// circuit sampled in whole steps can leave a gap of up to that.
pub fn is_circuit(marks: &[Mark]) -> bool {
    let places = |from: usize| marks[from..].iter().map(|mark| mark[0]);
    let longest_step = places(0).zip(places(1)).map(|(a, b)| a.distance(b)).fold(0.0, f64::max);
    let [first, second, before, last] =
        [0, 1, marks.len() - 2, marks.len() - 1].map(|index| marks[index][0]);
    marks.len() > 8
        && last.distance(first) < 1.99 * longest_step
        && (second - first).dot(last - before) > 0.0
}

/// `marks` are two or more different points. `progress` is told the share that is done.
pub fn trace(
    marks: &[Mark],
    reference: Reference,
    profile: Profile,
    closed: bool,
    mut progress: impl FnMut(f64),
) -> Result<Track> {
    let (drop, loops) = (reference.below_heartline(profile), closed && is_circuit(marks));
    let source = line::resampled(marks, loops);
    ensure!(
        source.len() as f64 * line::SPACING > SHORTEST_LINE,
        "the track is shorter than {SHORTEST_LINE} m"
    );
    let heartline: Vec<Mark> =
        source.iter().map(|&[place, up]| [place + up.normalize_or_zero() * drop, up]).collect();
    let frames = line::frames(&heartline, loops);
    let (last, frame) =
        (frames.len() - usize::from(!loops), |index: usize| &frames[index % frames.len()]);

    let follows = |from: usize, to: usize| {
        let (span, step) = (Span::between(frame(from), frame(to)), |index: usize| {
            frame(index - 1).pose.position.distance(frame(index).pose.position)
        });
        let (scale, mut along) = (span.length() / (from + 1..=to).map(step).sum::<f64>(), 0.0);
        let is_true = |index: usize| {
            along += step(index) * scale;
            let (got, [place, up]) = (span.frame(along), source[index % source.len()]);
            let way = got.travel_at(got.pose.up * -drop).normalize();
            (got.pose.position - got.pose.up * drop - place).reject_from_normalized(way).length()
                < TOLERANCE
                && got.pose.roll_to(up).abs() < ROLL_TOLERANCE
        };
        let joint = |index| Joint::pinned(frame(index), Some(Section::Plain));
        frame(from).pose.forward.dot(frame(to).pose.forward) > 0.0
            && joint(from).check_before(&joint(to)).is_ok()
            && (from + 1..to).all(is_true)
    };
    let (mut joints, mut from) = (Vec::new(), 0);
    while from < last {
        let limit = if from < STATION && last > 2 * STATION { STATION } else { last };
        let most = (limit - from).min(LONGEST);
        let lengths = std::iter::successors(Some(most), |length| Some(length * 9 / 10))
            .take_while(|&length| length > SHORTEST);
        let length = lengths
            .filter(|length| limit - from - length != 1)
            .find(|&length| follows(from, from + length));
        joints.push(Joint::pinned(
            frame(from),
            Some(if limit == STATION || from == 0 { Section::STATION } else { Section::Plain }),
        ));
        from += length.unwrap_or(if most == SHORTEST + 1 { most } else { most.min(SHORTEST) });
        progress(from as f64 / last as f64);
    }
    joints.extend((!loops).then(|| Joint::pinned(frame(last), None)));
    track_through(joints, profile, closed)
}

/// With `closed`, any gap that is left is bridged.
fn track_through(joints: Vec<Joint>, profile: Profile, closed: bool) -> Result<Track> {
    let kink = joints
        .windows(2)
        .find_map(|pair| Some((pair[0].pose.position, pair[0].check_before(&pair[1]).err()?)));
    if let Some((place, fault)) = kink {
        anyhow::bail!("the points near {place:.1} do not make a smooth line: {fault}");
    }
    let track = Track::new(joints)?;
    let end_to_join = track.open_ends().next().filter(|_| closed);
    match end_to_join {
        Some(end) => Ok(super::close(&Layout::new(track.clone(), profile), end)
            .context("the ends cannot be joined; import it open, and use `airtime complete`")?
            .layout
            .track()
            .clone()),
        None => Ok(track),
    }
}
