//! How a track rolls: its twist from a frame that does not, on a cubic spline through its roll points.

use glam::DVec3;

use super::curve::CurveSample;
use super::records::{Roll, TrackRecord};
use crate::math::{Pose, running_distances, wrap};

/// NoLimits 2 drops a roll point that is within these metres of the last.
const MIN_APART: f64 = 0.14;

/// A curve, with the metres to each of its samples.
pub struct MeasuredCurve {
    samples: Vec<CurveSample>,
    distances: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Key {
    distance: f64,
    /// To the left, in radians.
    twist: f64,
    is_strict: bool,
}

impl MeasuredCurve {
    /// Of two or more samples.
    pub fn new(samples: Vec<CurveSample>) -> Self {
        let distances = running_distances(samples.iter().map(|sample| sample.position));
        Self { samples, distances }
    }

    /// The sample before a place, and the share of the way to the next.
    pub fn locate(&self, place: f64) -> (usize, f64) {
        let next = self
            .samples
            .partition_point(|sample| sample.place <= place)
            .clamp(1, self.samples.len() - 1);
        let [from, to] = [next - 1, next].map(|index| self.samples[index].place);
        (next - 1, ((place - from) / (to - from).max(f64::EPSILON)).clamp(0.0, 1.0))
    }

    /// One for each sample.
    pub fn poses(&self, track: &TrackRecord) -> Vec<Pose> {
        let frames = self.untwisted_frames();
        let keys = self.keys(track, &frames);
        let slopes = slopes(&keys);
        let rolled = |(frame, &distance): (&Pose, &f64)| {
            let (sine, cosine) = twist_at(&keys, &slopes, distance).sin_cos();
            Pose { up: frame.up * cosine - frame.right() * sine, ..*frame }
        };
        frames.iter().zip(&self.distances).map(rolled).collect()
    }

    fn untwisted_frames(&self) -> Vec<Pose> {
        let last = self.samples.len() - 1;
        let position = |index: usize| self.samples[index].position;
        let forward = |index: usize| {
            (position(last.min(index + 1)) - position(index.saturating_sub(1)))
                .normalize_or(DVec3::X)
        };
        let mut frame = Pose::new(position(0), forward(0), DVec3::Y);
        let carried = |index: usize| {
            frame = frame.carried(position(index), forward(index));
            frame
        };
        (0..=last).map(carried).collect()
    }

    fn keys(&self, track: &TrackRecord, frames: &[Pose]) -> Vec<Key> {
        let key = |&(place, roll): &(f64, Roll)| {
            let (index, share) = self.locate(place);
            let frame = frames[index].toward(&frames[index + 1], share);
            let sky = if roll.is_vertical { DVec3::Z } else { DVec3::Y };
            Key {
                distance: self.distances[index] * (1.0 - share) + self.distances[index + 1] * share,
                twist: roll.angle + f64::atan2(-frame.right().dot(sky), frame.up.dot(sky)),
                is_strict: roll.is_strict,
            }
        };
        let last =
            key(&(f64::MAX, if track.is_closed { track.first_roll } else { track.last_roll }));
        let mut keys = vec![key(&(0.0, track.first_roll))];
        keys.extend(
            track.rolls.iter().map(key).filter(|key| key.distance < last.distance - MIN_APART),
        );
        keys.dedup_by(|next, kept| next.distance - kept.distance < MIN_APART);
        keys.push(last);
        for index in 1..keys.len() {
            let before = keys[index - 1].twist;
            keys[index].twist = before + wrap(keys[index].twist - before);
        }
        keys
    }
}

/// Those of the spline whose second derivative has no jump, but which is level at strict keys and at its ends.
fn slopes(keys: &[Key]) -> Vec<f64> {
    // The Thomas algorithm: each slope is a constant, less a share of the next.
    let mut constants = vec![0.0; keys.len()];
    let mut shares = vec![0.0; keys.len()];
    for (index, [before, key, after]) in (1..).zip(keys.array_windows()) {
        if !key.is_strict {
            let behind = (key.distance - before.distance).recip();
            let ahead = (after.distance - key.distance).recip();
            let pull = 3.0
                * ((key.twist - before.twist) * behind * behind
                    + (after.twist - key.twist) * ahead * ahead);
            let pivot = 2.0 * (behind + ahead) - behind * shares[index - 1];
            constants[index] = (pull - behind * constants[index - 1]) / pivot;
            shares[index] = ahead / pivot;
        }
    }
    let mut slopes = constants;
    for index in (0..keys.len() - 1).rev() {
        slopes[index] -= shares[index] * slopes[index + 1];
    }
    slopes
}

fn twist_at(keys: &[Key], slopes: &[f64], distance: f64) -> f64 {
    let next = keys.partition_point(|key| key.distance <= distance).clamp(1, keys.len() - 1);
    let [from, to] = [keys[next - 1], keys[next]];
    let length = to.distance - from.distance;
    let share = (distance - from.distance) / length;
    let lean = slopes[next - 1] * (1.0 - share) - slopes[next] * share;
    let eased = share * share * (3.0 - 2.0 * share);
    from.twist + (to.twist - from.twist) * eased + lean * length * share * (1.0 - share)
}
