//! Building on from an open end.

use super::{Edit, facing};
use crate::math::Pose;
use crate::track::{Fault, Joint, Section, Track};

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

impl Track {
    /// Both sides of every gap. The first is the end that a train runs off.
    pub fn open_ends(&self) -> impl Iterator<Item = OpenEnd> {
        let gaps = (0..self.joints().len()).filter(|&gap| self.section(gap).is_none());
        gaps.flat_map(|gap| [OpenEnd { gap, backward: false }, OpenEnd { gap, backward: true }])
    }

    /// The pose at an open end, facing out into the gap.
    pub fn outward(&self, end: OpenEnd) -> Pose {
        facing(self.joints()[self.end_joint(end)].pose, end.backward)
    }

    /// The joint at an open end.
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
        let rates = self.joints()[self.end_joint(end)].rates;
        let mut chain = vec![Joint { rates, ..Joint::new(self.outward(end), Some(section)) }];
        chain.extend(poses.iter().map(|pose| Joint::new(*pose, Some(section))));
        self.attached(end, &chain, close)
    }

    /// Adds a chain of joints that faces outward from `end`, its first standing for the end's
    /// own. With `close`, the piece of its last joint bridges the rest of the gap. The pieces
    /// are new, even if the joints were copied from others.
    pub fn attached(&self, end: OpenEnd, chain: &[Joint], close: bool) -> Result<Edit, Fault> {
        let mut joints = self.joints().to_vec();
        joints[self.end_joint(end)].rates = chain[0].rates;
        let added = if end.backward {
            joints[end.gap].piece = chain[chain.len() - 1].piece;
            reversed_after_first(chain)
        } else {
            joints[end.gap].piece = chain[0].piece;
            chain[1..].to_vec()
        };
        let added = added.into_iter().map(|joint| Joint { piece_id: None, ..joint });
        joints.splice(end.gap + 1..end.gap + 1, added);

        let mut pieces = end.gap..end.gap + chain.len();
        if !close && end.backward {
            joints[pieces.start].piece = None;
            pieces.start += 1;
        } else if !close {
            pieces.end -= 1;
            joints[pieces.end].piece = None;
        }
        Ok(Edit { track: self.with_joints(joints)?, pieces })
    }
}

/// All but the first joint of a chain, as it runs the other way. Each piece then belongs to the
/// joint at its other end.
fn reversed_after_first(chain: &[Joint]) -> Vec<Joint> {
    let reversed = |[before, joint]: &[Joint; 2]| Joint {
        pose: joint.pose.reversed(),
        piece: before.piece,
        ..*joint
    };
    chain.array_windows().rev().map(reversed).collect()
}
