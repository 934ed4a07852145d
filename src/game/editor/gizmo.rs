//! The selection's handles: three rings and an arrow, on a piece's bone or round a joint.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DQuat, DVec3};

use super::{Editor, Selection};
use crate::game::document::Document;
use crate::math::{Colour, Pose};
use crate::track::{BendAxes, Layout};

const BONES: usize = 10;
/// The largest ring's radius, as a fraction of its distance from the eye.
const RING_SIZE: f64 = 0.11;
const RING_POINTS: usize = 64;

/// One of the four ways in which a piece bends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Turn,
    Incline,
    Bank,
    Length,
}

impl Axis {
    pub const RINGS: [Self; 3] = [Self::Turn, Self::Incline, Self::Bank];
    pub const ALL: [Self; 4] = [Self::Turn, Self::Incline, Self::Bank, Self::Length];

    pub fn name(self) -> &'static str {
        ["Turn", "Incline", "Bank", "Length"][self as usize]
    }

    pub fn colour(self) -> Colour {
        [Colour::TURN, Colour::INCLINE, Colour::BANK, Colour::LENGTH][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Bone(usize),
    /// The ball that a joint or a stretch is carried by.
    Centre,
    Axis(Axis),
}

#[derive(Clone, Debug)]
pub struct Gizmo {
    /// The ends of a piece's bones, from its root to its tip. A joint or a stretch has none.
    pub bones: Vec<Pose>,
    pub centre: DVec3,
    /// What a positive turn, incline and bank each rotate about, and where the arrow points.
    axes: [DVec3; 4],
    pub size: f64,
}

impl Gizmo {
    /// For consecutive pieces that bend as one, with the rings on `bone`.
    fn of_piece(layout: &Layout, pieces: Range<usize>, bone: usize, eye: DVec3) -> Option<Self> {
        let spans: Vec<_> =
            pieces.clone().map(|piece| layout.span(piece)).collect::<Option<_>>()?;
        let backward = layout.track().grip(pieces.start).backward;
        let bone_end = |index| {
            let along =
                (if backward { BONES - index } else { index } * spans.len()) as f64 / BONES as f64;
            let which = (along as usize).min(spans.len() - 1);
            let rails = spans[which]
                .frame((along - which as f64) * spans[which].length())
                .rails(layout.profile());
            if backward { rails.reversed() } else { rails }
        };
        let bones: Vec<Pose> = (0..=BONES).map(bone_end).collect();
        let grip = layout.track().grip(if backward { pieces.end - 1 } else { pieces.start });
        let root = BendAxes::at(&grip.root);
        let turned = grip.shape().turn * (spans.len() * (bone + 1)) as f64 / BONES as f64;
        let at = bones[bone + 1];
        let axes = [-root.up, root.rotation(turned, 0.0) * root.right, at.forward, at.forward];
        Some(Self { bones, centre: at.position, axes, size: at.position.distance(eye) * RING_SIZE })
    }

    /// For moving track about a joint. Its arrow raises and lowers.
    fn of_joint(joint: &Pose, eye: DVec3) -> Self {
        let BendAxes { up, right } = BendAxes::at(joint);
        let size = joint.position.distance(eye) * RING_SIZE * 0.8;
        Self {
            bones: Vec::new(),
            centre: joint.position,
            axes: [-up, right, joint.forward, DVec3::Y],
            size,
        }
    }

    /// The direction that a ring turns about, or that the arrow points in.
    pub fn axis(&self, axis: Axis) -> DVec3 {
        self.axes[axis as usize]
    }

    pub fn ring_radius(&self, axis: Axis) -> f64 {
        self.size * (1.0 - 0.17 * axis as usize as f64)
    }

    /// Points round a ring, in the direction of a positive angle.
    pub fn ring(&self, axis: Axis) -> impl Iterator<Item = DVec3> {
        let spoke = self.axis(axis).any_orthonormal_vector() * self.ring_radius(axis);
        let turn = move |index| {
            DQuat::from_axis_angle(self.axis(axis), TAU * index as f64 / RING_POINTS as f64)
        };
        (0..RING_POINTS).map(move |index| self.centre + turn(index) * spoke)
    }

    /// The middle of the arrow, which floats clear of the rings.
    pub fn arrow(&self) -> DVec3 {
        let above = self.axis(Axis::Incline).cross(self.axis(Axis::Bank)) * 1.2;
        self.centre + if self.bones.is_empty() { DVec3::Y * 1.45 } else { above } * self.size
    }

    pub fn bone_middle(&self, bone: usize) -> DVec3 {
        self.bones[bone].position.midpoint(self.bones[bone + 1].position)
    }

    /// Every point at which a handle can be grabbed, with the handle's radius there.
    pub fn points(&self) -> impl Iterator<Item = (Handle, DVec3, f64)> {
        let bones = (self.bones.windows(2).enumerate()).map(|(bone, ends)| {
            (
                Handle::Bone(bone),
                self.bone_middle(bone),
                ends[0].position.distance(ends[1].position) * 0.6,
            )
        });
        let ball = self.bones.is_empty().then_some((Handle::Centre, self.centre, self.size * 0.3));
        let rings = Axis::RINGS
            .into_iter()
            .flat_map(|axis| self.ring(axis).map(move |point| (axis, point)));
        let arrow = (-3..=3).map(|i| {
            (Axis::Length, self.arrow() + self.axis(Axis::Length) * self.size * 0.1 * f64::from(i))
        });
        bones
            .chain(ball)
            .chain(rings.chain(arrow).map(|(axis, point)| (Handle::Axis(axis), point, 0.0)))
    }
}

impl Editor {
    /// The handles of the selection, as it is shown.
    pub fn gizmo(&self, document: &Document, eye: DVec3) -> Option<Gizmo> {
        let layout = self.shown(document, self.coaster).layout();
        match self.selection.as_ref().filter(|_| self.stretch_from.is_none())? {
            &Selection::Piece(piece) => {
                let pieces = self
                    .preview
                    .as_ref()
                    .map_or(piece..piece + 1, |preview| preview.pieces.clone());
                Gizmo::of_piece(layout, pieces, self.bone.unwrap_or(BONES / 2 - 1), eye)
            }
            other => Some(Gizmo::of_joint(&layout.track().joints().get(other.pivot())?.pose, eye)),
        }
    }
}
