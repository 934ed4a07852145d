//! Giving one piece a new shape.

use super::{Edit, facing};
use crate::math::Pose;
use crate::track::{Bend, Fault, Joint, Section, Track};

/// In metres: the length of an inserted piece, and of the sliver that it grows from.
pub(super) const INSERTED_LENGTH: f64 = 8.0;
const SLIVER_LENGTH: f64 = 0.2;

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
    /// The piece's bend, from its root.
    pub fn shape(&self) -> Bend {
        Bend::between(&self.root, &self.tip)
    }
}

impl Track {
    /// Holds a piece by the end that lies toward the station.
    pub fn grip(&self, piece: usize) -> Grip {
        let start = self.joints()[piece].pose;
        let end = self.joints()[self.after(piece)].pose;
        if self.is_held_by_its_end(piece) {
            Grip { root: end.reversed(), tip: start.reversed(), backward: true }
        } else {
            Grip { root: start, tip: end, backward: false }
        }
    }

    fn is_held_by_its_end(&self, piece: usize) -> bool {
        let has_gap = |joints: &[Joint]| joints.iter().any(|joint| joint.piece.is_none());
        let (behind, ahead) = self.joints().split_at(piece);
        if has_gap(ahead) {
            return false;
        }
        let leads_into_anchor = self.is_anchor(self.after(piece)) && !self.is_anchor(piece);
        has_gap(behind) || leads_into_anchor
    }

    /// Gives a piece a new shape, as measured from its [`Grip`]. Unfinished track beyond it
    /// swings along like the rest of a chain; a circuit stays closed, and gives way nearby.
    pub fn bent(&self, piece: usize, shape: Bend) -> Result<Edit, Fault> {
        let grip = self.grip(piece);
        let old_shape = grip.shape();
        let tip = if grip.backward { piece } else { self.after(piece) };
        let mut joints = self.joints().to_vec();

        // Bank is left out here, so that it moves no heartline.
        let from = old_shape.pose_at(&grip.root, 1.0);
        let to = Bend { bank: old_shape.bank, ..shape }.pose_at(&grip.root, 1.0);
        if !to.affine().abs_diff_eq(from.affine(), 1e-9) {
            self.pull_along(&mut joints, tip, grip.backward, &from, &to);
            joints[piece].rates = None;
            joints[self.after(piece)].rates = None;
        }
        let banked = facing(joints[tip].pose, grip.backward).rolled(shape.bank - old_shape.bank);
        joints[tip].pose = facing(banked, grip.backward);

        let inner = inner_joints(&grip, shape, joints[piece].piece);
        let pieces = piece..piece + 1 + inner.len();
        joints.splice(piece + 1..piece + 1, inner);
        Ok(Edit { track: self.with_joints(joints)?, pieces })
    }

    /// Adds a straight piece after `piece`; the track beyond makes room as it does for a bend.
    pub fn inserted(&self, piece: usize) -> Result<Edit, Fault> {
        // The sliver is cut from the end of `piece`, so that no joint changes its number.
        let sliver_start = self.joints()[self.after(piece)].pose.advanced(-SLIVER_LENGTH);
        let mut joints = self.joints().to_vec();
        joints.insert(piece + 1, Joint::new(sliver_start, Some(Section::Plain)));
        self.with_joints(joints)?.bent(piece + 1, Bend::straight(INSERTED_LENGTH))
    }
}

/// The joints that a bend too great for one piece needs between its ends, in order of travel.
fn inner_joints(grip: &Grip, shape: Bend, section: Option<Section>) -> Vec<Joint> {
    let mut poses = shape.lay(&grip.root);
    poses.pop();
    if grip.backward {
        poses.reverse();
    }
    poses.into_iter().map(|pose| Joint::new(facing(pose, grip.backward), section)).collect()
}
