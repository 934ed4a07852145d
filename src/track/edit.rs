//! Changes to a track. Each gives a new track and leaves the old one as it was.

use std::ops::Range;

use super::stretch::yield_to;
use super::{Bend, Fault, Joint, Section, Track};
use crate::math::Pose;

/// In a closed circuit, the joints within this many metres of a bent piece share its movement.
const YIELDING_REACH: f64 = 36.0;

/// A changed track, and which of its pieces the change made.
#[derive(Clone, Debug)]
pub struct Edit {
    pub track: Track,
    pub pieces: Range<usize>,
}

/// One side of a gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpenEnd {
    /// The joint before the gap.
    gap: usize,
    /// Whether this is the far side, where building runs against the direction of travel.
    pub backward: bool,
}

impl OpenEnd {
    /// The other side of the same gap.
    pub fn opposite(self) -> Self {
        Self { backward: !self.backward, ..self }
    }
}

/// A piece as it is held for bending: its root stays, and its tip moves.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    /// Both poses face from the root to the tip.
    pub root: Pose,
    pub tip: Pose,
    /// Whether that is against the direction of travel.
    pub backward: bool,
}

impl Grip {
    pub fn shape(&self) -> Bend {
        Bend::between(&self.root, &self.tip)
    }
}

fn facing(pose: Pose, backward: bool) -> Pose {
    if backward { pose.reversed() } else { pose }
}

impl Track {
    pub fn open_ends(&self) -> impl Iterator<Item = OpenEnd> {
        let gaps = (0..self.joints().len()).filter(|&gap| self.section(gap).is_none());
        gaps.flat_map(|gap| [false, true].map(|backward| OpenEnd { gap, backward }))
    }

    /// The pose at an open end, facing out into the gap.
    pub fn outward(&self, end: OpenEnd) -> Pose {
        facing(self.joints()[self.end_joint(end)].pose, end.backward)
    }

    pub fn end_joint(&self, end: OpenEnd) -> usize {
        if end.backward { self.after(end.gap) } else { end.gap }
    }

    /// The piece that stops at an open end.
    pub fn end_piece(&self, end: OpenEnd) -> usize {
        if end.backward { self.after(end.gap) } else { self.before(end.gap) }
    }

    /// Adds a piece up to each of `poses`, which face outward from `end`. With `close`, one
    /// more piece bridges the rest of the gap.
    pub fn extended(
        &self,
        end: OpenEnd,
        poses: &[Pose],
        section: Section,
        close: bool,
    ) -> Result<Edit, Fault> {
        let start = Joint {
            pose: self.outward(end),
            piece: Some(section),
            ..self.joints()[self.end_joint(end)]
        };
        let rest = poses.iter().map(|pose| Joint::new(*pose, Some(section)));
        self.attached(end, &[start].into_iter().chain(rest).collect::<Vec<_>>(), close)
    }

    /// Adds a run of joints that faces outward from `end`, its first standing for the end's own.
    /// With `close`, the piece of its last joint bridges the rest of the gap.
    pub fn attached(&self, end: OpenEnd, run: &[Joint], close: bool) -> Result<Edit, Fault> {
        let mut joints = self.joints().to_vec();
        joints[self.end_joint(end)].rates = run[0].rates;
        let mut added: Vec<Joint> = run[1..].to_vec();
        joints[end.gap].piece = run[0].piece;
        if end.backward {
            // Each piece now belongs to the joint at its other end.
            let turned = |pair: &[Joint]| Joint {
                pose: pair[1].pose.reversed(),
                piece: pair[0].piece,
                ..pair[1]
            };
            added = run.windows(2).rev().map(turned).collect();
            joints[end.gap].piece = run[run.len() - 1].piece;
        }
        joints.splice(end.gap + 1..end.gap + 1, added);

        let mut pieces = end.gap..end.gap + run.len();
        if !close {
            let gap = if end.backward { pieces.next() } else { pieces.next_back() };
            joints[gap.expect("the range holds the old gap")].piece = None;
        }
        Ok(Edit { track: Self::new(joints)?, pieces })
    }

    /// Changes what a piece does; `None` deletes it.
    pub fn with_section(&self, piece: usize, section: Option<Section>) -> Result<Self, Fault> {
        self.with_sections(&(piece..piece + 1), section)
    }

    /// Holds a piece by the end that lies toward the station.
    pub fn grip(&self, piece: usize) -> Grip {
        let joints = self.joints();
        let open = |joints: &[Joint]| joints.iter().any(|joint| joint.piece.is_none());
        let backward = !open(&joints[piece..])
            && (open(&joints[..piece])
                || self.is_anchor(self.after(piece)) && !self.is_anchor(piece));
        let [start, end] = [piece, self.after(piece)].map(|i| facing(joints[i].pose, backward));
        let (root, tip) = if backward { (end, start) } else { (start, end) };
        Grip { root, tip, backward }
    }

    /// Gives a piece a new shape, as measured from its [`Grip`]. Unfinished track beyond it
    /// swings along like the rest of a chain; a circuit stays closed, and gives way nearby.
    pub fn bent(&self, piece: usize, shape: Bend) -> Result<Edit, Fault> {
        let grip = self.grip(piece);
        let old = grip.shape();
        // Bank is left out here, so that it moves no heartline.
        let [from, to] =
            [old, Bend { bank: old.bank, ..shape }].map(|b| b.pose_at(&grip.root, 1.0));
        let tip = if grip.backward { piece } else { self.after(piece) };
        let mut joints = self.joints().to_vec();
        if !to.affine().abs_diff_eq(from.affine(), 1e-9) {
            self.pull_along(&mut joints, tip, grip.backward, [&from, &to]);
            [piece, self.after(piece)].into_iter().for_each(|joint| joints[joint].rates = None);
        }
        let banked = facing(joints[tip].pose, grip.backward).rolled(shape.bank - old.bank);
        joints[tip].pose = facing(banked, grip.backward);

        let mut inner = shape.lay(&grip.root);
        inner.pop();
        if grip.backward {
            inner.reverse();
        }
        let section = joints[piece].piece;
        let joint = |pose: &Pose| Joint::new(facing(*pose, grip.backward), section);
        joints.splice(piece + 1..piece + 1, inner.iter().map(joint));
        Ok(Edit { track: Self::new(joints)?, pieces: piece..piece + 1 + inner.len() })
    }

    /// Moves the joint `tip` as `from` moves to `to`, and with it those beyond that follow it.
    pub(super) fn pull_along(
        &self,
        joints: &mut [Joint],
        tip: usize,
        backward: bool,
        [from, to]: [&Pose; 2],
    ) {
        let closed = self.is_closed();
        let next = |&joint: &usize| {
            let next = if backward { self.before(joint) } else { self.after(joint) };
            self.section(if backward { next } else { joint })?;
            let near = self.joints()[next].pose.position.distance(self.joints()[tip].pose.position)
                < YIELDING_REACH;
            (!closed || near && next != tip && !self.is_anchor(next)).then_some(next)
        };
        let followers: Vec<usize> = std::iter::successors(Some(tip), next).collect();
        if !closed {
            return followers
                .into_iter()
                .for_each(|index| joints[index] = joints[index].carried(from, to));
        }
        let old = joints[tip].pose;
        joints[tip] = joints[tip].carried(from, to);
        let held = followers
            .last()
            .map(|&last| if backward { self.before(last) } else { self.after(last) });
        yield_to(joints, &old, &[&followers[..], held.as_slice()].concat(), backward);
    }

    /// Whether a joint belongs to the start or a station, which bending nearby leaves alone.
    pub(super) fn is_anchor(&self, joint: usize) -> bool {
        joint == 0 || self.is_station(joint) || self.is_station(self.before(joint))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::Layout;
    use crate::track::testing::{bend, circle, track_of};

    fn three_pieces() -> Track {
        track_of(&[Bend::straight(10.0), bend(30.0, 10.0, 0.0, 12.0), bend(-40.0, 0.0, 20.0, 12.0)])
    }

    #[test]
    fn bending_swings_the_rest_of_open_track_rigidly() {
        let before = three_pieces();
        let after = before.bent(1, bend(-60.0, 25.0, 0.0, 15.0)).unwrap().track;
        assert_eq!(after.joints()[..2], before.joints()[..2]);
        assert!((after.grip(1).shape().turn.to_degrees() + 60.0).abs() < 1e-6);
        let relative =
            |t: &Track| t.joints()[2].pose.affine().inverse() * t.joints()[3].pose.affine();
        assert!(relative(&after).abs_diff_eq(relative(&before), 1e-9));
    }

    #[test]
    fn banking_leaves_the_heartline_where_it_is() {
        let before = three_pieces();
        let after = before.bent(1, bend(30.0, 10.0, 70.0, 12.0)).unwrap().track;
        assert!((after.joints()[2].pose.bank().to_degrees() - 70.0).abs() < 1e-6);
        let [before, after] = [before, after].map(Layout::standard);
        for metre in 0..34 {
            let [a, b] = [&before, &after].map(|layout| layout.frame(metre as f64).pose.position);
            assert!(a.distance(b) < 1e-5);
        }
    }

    #[test]
    fn a_bend_past_a_right_angle_becomes_two_pieces() {
        let edit = three_pieces().bent(1, bend(150.0, 0.0, 0.0, 30.0)).unwrap();
        assert_eq!((edit.pieces, edit.track.piece_count()), (1..3, 4));
    }

    #[test]
    fn a_circuit_stays_closed_and_keeps_its_start_whichever_piece_is_bent() {
        let before = circle(30.0, 0.0);
        for piece in 0..before.piece_count() {
            let shape = Bend { incline: 0.2, ..before.grip(piece).shape() };
            let after = before.bent(piece, shape).unwrap().track;
            assert!(after.is_closed());
            assert_eq!(after.joints()[0], before.joints()[0]);
            assert!((after.grip(piece).shape().incline - 0.2).abs() < 1e-6);
        }
    }

    #[test]
    fn track_built_backward_leads_into_the_start_and_bends_away_from_it() {
        let track = three_pieces();
        let end = track.open_ends().find(|end| end.backward).unwrap();
        let poses = bend(45.0, 0.0, 0.0, 10.0).lay(&track.outward(end));
        let edit = track.extended(end, &poses, Section::Plain, false).unwrap();
        assert!((Layout::standard(edit.track.clone()).extent().start + 10.0).abs() < 0.2);
        let bent = edit.track.bent(edit.pieces.start, bend(-20.0, 0.0, 0.0, 10.0)).unwrap().track;
        assert_eq!(bent.joints()[..4], track.joints()[..4]);
        assert!((bent.grip(edit.pieces.start).shape().turn.to_degrees() + 20.0).abs() < 1e-6);
    }

    #[test]
    fn deleting_opens_a_gap_that_can_be_closed_again() {
        let whole = circle(30.0, 0.0);
        let broken = whole.with_section(3, None).unwrap();
        let end = broken.open_ends().next().unwrap();
        assert_eq!(broken.extended(end, &[], Section::Plain, true).unwrap().track, whole);
    }

    #[test]
    fn the_last_piece_cannot_be_deleted() {
        assert_eq!(track_of(&[Bend::straight(5.0)]).with_section(0, None), Err(Fault::Empty));
    }
}
