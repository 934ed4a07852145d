//! Edits to joints and stretches in the middle of a track.

use std::ops::{Range, RangeInclusive};

use glam::{DQuat, DVec3};

use super::Edit;
use crate::math::Pose;
use crate::track::{Fault, Joint, Layout, Section, Track};

impl Track {
    /// Whether these are all pieces, with no gap among them.
    pub fn is_stretch(&self, pieces: &Range<usize>) -> bool {
        !pieces.is_empty() && pieces.clone().all(|piece| self.section(piece).is_some())
    }

    /// Puts a chain of joints in place of those of a stretch, its two ends included.
    pub fn spliced(&self, pieces: &Range<usize>, chain: &[Joint]) -> Result<Edit, Fault> {
        self.splice(self.joints().to_vec(), pieces, chain)
    }

    /// Turns some joints about `pivot`, and puts that at `place`. Only pieces nearby change.
    pub fn moved(
        &self,
        moving: RangeInclusive<usize>,
        rotation: DQuat,
        pivot: DVec3,
        place: DVec3,
    ) -> Result<Edit, Fault> {
        let count = self.joints().len();
        let (first, last) = moving.into_inner();
        let mut joints = self.joints().to_vec();
        for index in (first..=last).map(|index| index % count) {
            joints[index] = self.joints()[index].swung(rotation, pivot, place);
        }
        // The two sides must not reach each other round a small circuit.
        let each_side = count.saturating_sub(last + 1 - first).div_ceil(2);
        self.give_way(&mut joints, first, true, each_side);
        self.give_way(&mut joints, last % count, false, each_side);
        Ok(Edit { track: self.with_joints(joints)?, pieces: first..last })
    }

    /// Takes a stretch out, and leaves a gap.
    pub fn without(&self, pieces: &Range<usize>) -> Result<Self, Fault> {
        self.with_sections(pieces, None)
    }

    /// Changes what a piece does; `None` deletes it.
    pub fn with_section(&self, piece: usize, section: Option<Section>) -> Result<Self, Fault> {
        self.with_sections(&(piece..piece + 1), section)
    }

    /// Changes what every piece of a stretch does.
    pub fn with_sections(
        &self,
        pieces: &Range<usize>,
        section: Option<Section>,
    ) -> Result<Self, Fault> {
        let mut joints = self.joints().to_vec();
        for joint in &mut joints[pieces.clone()] {
            joint.piece = section;
        }
        self.with_joints(joints)
    }

    /// Makes one piece of the two at a joint. At an open end, the one piece there goes.
    pub fn merged(&self, joint: usize) -> Result<Edit, Fault> {
        let mut joints = self.joints().to_vec();
        let removed = joints.remove(joint);
        if removed.piece.is_none() {
            joints[joint - 1].piece = None;
        }
        Ok(Edit { track: self.with_joints(joints)?, pieces: 0..0 })
    }

    /// Swaps a stretch's left and right. Unfinished track beyond it swings along; where it
    /// cannot, as in a circuit, the stretch comes away from it and leaves a gap.
    pub fn mirrored(&self, pieces: &Range<usize>) -> Result<Edit, Fault> {
        let mut joints = self.joints().to_vec();
        let start = joints[pieces.start].pose;
        let normal = start.forward.cross(DVec3::Y).normalize_or(start.right());
        let mut chain: Vec<Joint> = (pieces.start..=pieces.end)
            .map(|index| joints[index % joints.len()].reflected(start.position, normal))
            .collect();

        let old_end = joints[pieces.end % joints.len()];
        let from = old_end.pose;
        let to = chain[pieces.len()].pose;
        let is_unfinished = joints[pieces.end..].iter().any(|joint| joint.piece.is_none());
        let end_moves =
            from.position.distance(to.position) > 1e-6 || from.forward.distance(to.forward) > 1e-6;
        if is_unfinished {
            // Leave bank out, so that level track stays level.
            let to = Pose::new(to.position, to.forward, DVec3::Y).rolled(from.bank());
            self.pull_along(&mut joints, pieces.end, false, &from, &to);
        } else if end_moves {
            chain[pieces.len()].piece = None;
            chain.push(old_end);
        }
        let track = self.splice(joints, pieces, &chain)?.track;
        Ok(Edit { track, pieces: pieces.clone() })
    }

    /// The chain's first piece takes over the id of the stretch's first. Its last joint starts
    /// whatever the stretch's last did.
    fn splice(
        &self,
        mut joints: Vec<Joint>,
        pieces: &Range<usize>,
        chain: &[Joint],
    ) -> Result<Edit, Fault> {
        let last = chain.len() - 1;
        let first_id = joints[pieces.start].piece_id;
        let end = pieces.end % joints.len();
        joints[end].pose = chain[last].pose;
        joints[end].rates = chain[last].rates;
        joints.splice(pieces.clone(), chain[..last].iter().copied());
        joints[pieces.start].piece_id = first_id;
        Ok(Edit { track: self.with_joints(joints)?, pieces: pieces.start..pieces.start + last })
    }
}

impl Layout {
    /// The joints of a stretch, pinned so that it keeps its shape whatever is beside it, with each
    /// piece cut into `parts(piece)`. They have no ids.
    pub fn pinned_joints(
        &self,
        pieces: &Range<usize>,
        parts: impl Fn(usize) -> usize,
    ) -> Vec<Joint> {
        let mut chain = Vec::new();
        for piece in self.stretch(pieces) {
            let section = Some(piece.section);
            chain.push(Joint::pinned(&self.joint_frame(piece.index), section));
            let count = parts(piece.index);
            for part in 1..count {
                let along = piece.span.length() * part as f64 / count as f64;
                chain.push(Joint::pinned(&piece.span.frame(along), section));
            }
        }
        let end = pieces.end % self.track().joints().len();
        chain.push(Joint::pinned(&self.joint_frame(end), None));
        chain
    }

    /// Cuts a piece in two, and keeps its shape.
    pub fn split(&self, piece: usize) -> Result<Edit, Fault> {
        let pieces = piece..piece + 1;
        self.track().spliced(&pieces, &self.pinned_joints(&pieces, |_| 2))
    }
}
