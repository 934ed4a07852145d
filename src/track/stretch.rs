//! Edits to joints and stretches in the middle of a track.

use std::ops::{Range, RangeInclusive};

use glam::{DQuat, DVec3};

use super::{Bend, Edit, Fault, Joint, Layout, Rates, Section, Track};
use crate::math::{Pose, ease};

/// The joints within this many metres of a moved one give way to it.
const YIELDING_REACH: f64 = 16.0;
const INSERTED_LENGTH: f64 = 8.0;

/// Lets a chain of joints give way to its first, which has moved from `old`. Its last stays.
pub(super) fn yield_to(joints: &mut [Joint], old: &Pose, chain: &[usize], backward: bool) {
    let new = joints[chain[0]].pose;
    let (shift, turn) = (new.position - old.position, new.rotation() * old.rotation().inverse());
    let places: Vec<DVec3> = [old.position]
        .into_iter()
        .chain(chain[1..].iter().map(|&i| joints[i].pose.position))
        .collect();
    let whole: f64 = places.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let mut along = 0.0;
    for (pair, &index) in places.windows(2).zip(&chain[1..chain.len() - 1]) {
        along += pair[0].distance(pair[1]);
        let pose = joints[index].pose;
        let moved = shift + turn * (pair[1] - old.position) - (pair[1] - old.position);
        // Follow the slope of the movement too, or the joints would make a staircase.
        let share = |along: f64| 1.0 - ease(along / whole);
        let fading =
            (share(along + 0.01) - share(along - 0.01)) / if backward { -0.02 } else { 0.02 };
        let forward = pose.forward.lerp(turn * pose.forward, share(along)) + moved * fading;
        let turned = pose.rotated(DQuat::IDENTITY.slerp(turn, share(along)));
        let pose = turned
            .carried(pose.position + moved * share(along), forward.normalize_or(pose.forward));
        joints[index] = Joint::new(pose, joints[index].piece);
    }
}

impl Track {
    /// Whether these are all pieces, with no gap among them.
    pub fn is_stretch(&self, pieces: &Range<usize>) -> bool {
        !pieces.is_empty() && pieces.clone().all(|piece| self.section(piece).is_some())
    }

    /// The joints of a stretch, with the one at its far end.
    pub fn run(&self, pieces: &Range<usize>) -> Vec<Joint> {
        (pieces.start..=pieces.end)
            .map(|index| self.joints()[index % self.joints().len()])
            .collect()
    }

    /// Puts a run of joints in place of those of a stretch, its two ends included.
    pub fn spliced(&self, pieces: &Range<usize>, run: &[Joint]) -> Result<Edit, Fault> {
        Self::splice(self.joints().to_vec(), pieces, run)
    }

    fn splice(mut joints: Vec<Joint>, pieces: &Range<usize>, run: &[Joint]) -> Result<Edit, Fault> {
        let (last, end) = (run.len() - 1, pieces.end % joints.len());
        joints[end] = Joint { piece: joints[end].piece, ..run[last] };
        joints.splice(pieces.clone(), run[..last].iter().copied());
        Ok(Edit { track: Self::new(joints)?, pieces: pieces.start..pieces.start + last })
    }

    /// Turns some joints about `pivot`, and puts that at `place`. Only pieces nearby change.
    pub fn moved(
        &self,
        moving: RangeInclusive<usize>,
        rotation: DQuat,
        pivot: DVec3,
        place: DVec3,
    ) -> Result<Edit, Fault> {
        let (count, (first, last)) = (self.joints().len(), moving.into_inner());
        let mut joints = self.joints().to_vec();
        for index in (first..=last).map(|index| index % count) {
            joints[index] = self.joints()[index].swung(rotation, pivot, place);
        }
        // The two sides must not reach each other round a small circuit.
        let spare = count.saturating_sub(last + 1 - first);
        for (edge, backward) in [(first, true), (last % count, false)] {
            let chain = self.yielding_chain(edge, backward, spare.div_ceil(2));
            let old = self.joints()[edge].pose;
            let only_rolls = joints[edge].pose.position.abs_diff_eq(old.position, 1e-9)
                && joints[edge].pose.forward.abs_diff_eq(old.forward, 1e-9);
            if only_rolls {
                let roll = old.roll_to(joints[edge].pose.up);
                for (rank, &index) in
                    chain.iter().enumerate().skip(1).take(chain.len().saturating_sub(2))
                {
                    joints[index].pose = joints[index]
                        .pose
                        .rolled(roll * (1.0 - ease(rank as f64 / (chain.len() - 1) as f64)));
                }
            } else if chain.len() > 1 {
                joints[edge].rates = None;
                yield_to(&mut joints, &old, &chain, backward);
            }
        }
        Ok(Edit { track: Self::new(joints)?, pieces: first..last })
    }

    /// `edge`, the joints beside it that give way, and the first that does not.
    fn yielding_chain(&self, edge: usize, backward: bool, most: usize) -> Vec<usize> {
        let mut chain = vec![edge];
        while chain.len() <= most {
            let joint = chain[chain.len() - 1];
            let next = if backward { self.before(joint) } else { self.after(joint) };
            if self.section(if backward { next } else { joint }).is_none() {
                break;
            }
            chain.push(next);
            let reach =
                self.joints()[next].pose.position.distance(self.joints()[edge].pose.position);
            if reach > YIELDING_REACH || self.is_anchor(next) {
                break;
            }
        }
        chain
    }

    /// Takes a stretch out, and leaves a gap.
    pub fn without(&self, pieces: &Range<usize>) -> Result<Self, Fault> {
        self.with_sections(pieces, None)
    }

    /// Changes what every piece of a stretch does.
    pub fn with_sections(
        &self,
        pieces: &Range<usize>,
        section: Option<Section>,
    ) -> Result<Self, Fault> {
        let mut joints = self.joints().to_vec();
        joints[pieces.clone()].iter_mut().for_each(|joint| joint.piece = section);
        Self::new(joints)
    }

    /// Makes one piece of the two at a joint.
    pub fn merged(&self, joint: usize) -> Result<Edit, Fault> {
        let mut joints = self.joints().to_vec();
        if joints.remove(joint).piece.is_none() {
            joints[joint - 1].piece = None;
        }
        Ok(Edit { track: Self::new(joints)?, pieces: 0..0 })
    }

    /// Adds a straight piece after `piece`; the track beyond makes room as it does for a bend.
    pub fn inserted(&self, piece: usize) -> Result<Edit, Fault> {
        const SLIVER: f64 = 0.2;
        let mut joints = self.joints().to_vec();
        let joint = self.joints()[self.after(piece)];
        // The sliver is cut from the end of `piece`, so that no joint changes its number.
        joints.insert(piece + 1, Joint::new(joint.pose.advanced(-SLIVER), Some(Section::Plain)));
        Self::new(joints)?.bent(piece + 1, Bend::straight(INSERTED_LENGTH))
    }

    /// Swaps a stretch's left and right. Unfinished track beyond it swings along; where it
    /// cannot, as in a circuit, the stretch comes away from it and leaves a gap.
    pub fn mirrored(&self, pieces: &Range<usize>) -> Result<Edit, Fault> {
        let old = self.run(pieces);
        let start = old[0].pose;
        let normal = start.forward.cross(DVec3::Y).try_normalize().unwrap_or(start.right());
        let mirror = |joint: &Joint| {
            let Pose { position, forward, up } = joint.pose;
            let pose = Pose::new(
                start.position + (position - start.position).reflect(normal),
                forward.reflect(normal),
                up.reflect(normal),
            );
            let rates = joint.rates.map(|rates| Rates {
                curvature: rates.curvature.reflect(normal),
                roll: -rates.roll,
            });
            Joint { pose, rates, ..*joint }
        };
        let mut run: Vec<Joint> = old.iter().map(mirror).collect();
        let (last, mut joints) = (run.len() - 1, self.joints().to_vec());
        let (from, to) = (old[last].pose, run[last].pose);
        if joints[pieces.end..].iter().any(|joint| joint.piece.is_none()) {
            // Leave bank out, so that level track stays level.
            let to = Pose::new(to.position, to.forward, DVec3::Y).rolled(from.bank());
            self.pull_along(&mut joints, pieces.end, false, [&from, &to]);
        } else if from.position.distance(to.position) > 1e-6
            || from.forward.distance(to.forward) > 1e-6
        {
            run[last].piece = None;
            run.push(old[last]);
            return Self::splice(joints, pieces, &run)
                .map(|edit| Edit { pieces: pieces.clone(), ..edit });
        }
        Self::splice(joints, pieces, &run)
    }
}

impl Layout {
    /// The joints of a stretch, pinned so that it keeps its shape whatever is beside it, with each
    /// piece cut into `parts(piece)`.
    pub fn pinned_run(&self, pieces: &Range<usize>, parts: impl Fn(usize) -> usize) -> Vec<Joint> {
        let track = self.track();
        let mut run = Vec::new();
        for (piece, section, span) in self.pieces().filter(|(piece, ..)| pieces.contains(piece)) {
            let count = parts(piece);
            let inner =
                (1..count).map(|part| span.frame(span.length() * part as f64 / count as f64));
            run.extend(
                [self.joint_frame(piece)]
                    .into_iter()
                    .chain(inner)
                    .map(|frame| Joint::pinned(&frame, Some(section))),
            );
        }
        run.push(Joint::pinned(&self.joint_frame(pieces.end % track.joints().len()), None));
        run
    }

    /// Cuts a piece in two, and keeps its shape.
    pub fn split(&self, piece: usize) -> Result<Edit, Fault> {
        let pieces = piece..piece + 1;
        self.track().spliced(&pieces, &self.pinned_run(&pieces, |_| 2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::testing::{bend, circle, track_of};

    fn winding() -> Track {
        track_of(&[
            Bend::straight(10.0),
            bend(40.0, 10.0, 30.0, 15.0),
            bend(-50.0, -10.0, -30.0, 15.0),
            Bend::straight(10.0),
        ])
    }

    #[test]
    fn moving_a_joint_keeps_a_circuit_closed_and_far_pieces_as_they_were() {
        let before = circle(60.0, 0.0);
        let pivot = before.joints()[3].pose.position;
        let after = before
            .moved(3..=3, DQuat::from_rotation_y(0.2), pivot, pivot + DVec3::Y * 6.0)
            .unwrap()
            .track;
        assert!(after.is_closed() && after.joints()[3].pose.position == pivot + DVec3::Y * 6.0);
        let [before, after] = [before, after].map(Layout::standard);
        for piece in [0, 5, 6, 7] {
            let [a, b] = [&before, &after]
                .map(|layout| layout.span(piece).unwrap().frame(20.0).pose.position);
            assert!(a.distance(b) < 1e-9);
        }
    }

    #[test]
    fn splitting_keeps_the_shape_and_merging_takes_the_joint_out_again() {
        let before = Layout::standard(winding());
        let after = Layout::standard(before.split(1).unwrap().track);
        assert_eq!(after.track().piece_count(), 5);
        for metre in 0..50 {
            let [a, b] = [&before, &after].map(|layout| layout.frame(metre as f64).pose);
            assert!(a.position.distance(b.position) < 0.005 && a.up.distance(b.up) < 0.02);
        }
        assert!(
            (Layout::standard(after.track().merged(2).unwrap().track).length() - before.length())
                .abs()
                < 1e-6
        );
    }

    #[test]
    fn inserting_lengthens_open_track_and_keeps_a_circuit_closed() {
        let longer = Layout::standard(winding().inserted(1).unwrap().track).length()
            - Layout::standard(winding()).length();
        assert!((longer - INSERTED_LENGTH).abs() < 0.4);
        assert!((0..8).all(|piece| circle(30.0, 0.0).inserted(piece).unwrap().track.is_closed()));
    }

    #[test]
    fn mirroring_twice_gives_the_track_back() {
        let once = winding().mirrored(&(1..3)).unwrap().track;
        assert!((once.grip(1).shape().turn.to_degrees() + 40.0).abs() < 1e-6);
        for (a, b) in once.mirrored(&(1..3)).unwrap().track.joints().iter().zip(winding().joints())
        {
            assert!(a.pose.affine().abs_diff_eq(b.pose.affine(), 1e-9));
        }
        assert!(circle(30.0, 0.3).mirrored(&(0..8)).unwrap().track.is_closed());
        assert_eq!(circle(30.0, 0.3).mirrored(&(2..4)).unwrap().track.open_ends().count(), 2);
    }
}
