//! The selected piece's handles: its bones, and the rings and arrow on one of them.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

use super::Editor;
use crate::game::document::Document;
use crate::scene::Colour;
use crate::track::{BendAxes, Layout, Pose};

pub const BONES: usize = 10;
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
    Axis(Axis),
}

impl Handle {
    pub fn bone(self) -> Option<usize> {
        match self {
            Self::Bone(bone) => Some(bone),
            Self::Axis(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Gizmo {
    /// The ends of the bones, from the piece's root to its tip.
    pub joints: [Pose; BONES + 1],
    /// The bone that has the rings.
    pub bone: usize,
    /// What a positive turn, incline and bank each rotate about.
    axes: [DVec3; 3],
    pub size: f64,
}

impl Gizmo {
    /// For consecutive pieces that bend as one.
    fn new(
        layout: &Layout,
        pieces: std::ops::Range<usize>,
        bone: usize,
        eye: DVec3,
    ) -> Option<Self> {
        let spans: Vec<_> =
            pieces.clone().map(|piece| layout.span(piece)).collect::<Option<_>>()?;
        let backward = layout.track().grip(pieces.start).backward;
        let joints: [Pose; BONES + 1] = std::array::from_fn(|index| {
            let along =
                (if backward { BONES - index } else { index } * spans.len()) as f64 / BONES as f64;
            let which = (along as usize).min(spans.len() - 1);
            let rails = spans[which].frame((along - which as f64) * spans[which].length()).rails();
            if backward { rails.reversed() } else { rails }
        });
        let grip = layout.track().grip(if backward { pieces.end - 1 } else { pieces.start });
        let root = BendAxes::at(&grip.root);
        let turned = grip.shape().turn * (spans.len() * (bone + 1)) as f64 / BONES as f64;
        let at = joints[bone + 1];
        let axes = [-root.up, root.rotation(turned, 0.0) * root.right, at.forward];
        Some(Self { joints, bone, axes, size: at.position.distance(eye) * RING_SIZE })
    }

    pub fn centre(&self) -> DVec3 {
        self.joints[self.bone + 1].position
    }

    /// The direction that a ring turns about, or that the length arrow points in.
    pub fn axis(&self, axis: Axis) -> DVec3 {
        self.axes[(axis as usize).min(2)]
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
        (0..RING_POINTS).map(move |index| self.centre() + turn(index) * spoke)
    }

    /// The middle of the length arrow, which floats clear of the rings.
    pub fn arrow(&self) -> DVec3 {
        self.centre() + self.axis(Axis::Incline).cross(self.axis(Axis::Length)) * self.size * 1.2
    }

    pub fn bone_middle(&self, bone: usize) -> DVec3 {
        self.joints[bone].position.midpoint(self.joints[bone + 1].position)
    }

    /// Every point at which a handle can be grabbed.
    pub fn points(&self) -> impl Iterator<Item = (Handle, DVec3)> {
        let bones = (0..BONES).map(|bone| (Handle::Bone(bone), self.bone_middle(bone)));
        let rings = Axis::RINGS
            .into_iter()
            .flat_map(|axis| self.ring(axis).map(move |point| (Handle::Axis(axis), point)));
        let arrow = (-3..=3)
            .map(|i| self.arrow() + self.axis(Axis::Length) * self.size * 0.1 * f64::from(i));
        bones.chain(rings).chain(arrow.map(|point| (Handle::Axis(Axis::Length), point)))
    }
}

impl Editor {
    /// The handles of the selected piece, as it is shown.
    pub fn gizmo(&self, document: &Document, eye: DVec3) -> Option<Gizmo> {
        let piece = self.selected?;
        let pieces = self
            .preview
            .as_ref()
            .map_or(piece..piece + 1, |preview| preview.proposal.pieces.clone());
        Gizmo::new(
            self.shown(document, self.coaster),
            pieces,
            self.bone.unwrap_or(BONES / 2 - 1),
            eye,
        )
    }
}
