//! The selection's handles: three rings and an arrow, on a piece's bone or round a joint.

mod draw;
mod grab;

use std::f64::consts::TAU;
use std::ops::Range;

use enum_map::{Enum, EnumMap, enum_map};
use glam::{DQuat, DVec3};

pub use self::draw::BONE_COLOUR;
pub use self::grab::Grab;
use crate::input::PointingHand;
use crate::math::{Colour, Pose};
use crate::track::{BendAxes, Layout};

const MAX_BONES: usize = 10;
/// In a headset no bone is shorter than this many metres of room, unless its whole piece is.
const MIN_BONE_LENGTH: f64 = 0.02;
/// The largest ring's radius, as a fraction of its distance from the eye.
const PIECE_GIZMO_SIZE: f64 = 0.11;
const JOINT_GIZMO_SIZE: f64 = 0.088;
const RING_POINTS: usize = 64;

/// One of the four ways in which a piece bends.
#[derive(Clone, Copy, Debug, PartialEq, Enum)]
pub enum Axis {
    Turn,
    Incline,
    Bank,
    Length,
}

/// How far each ring has turned, in radians, and the arrow has moved, in metres.
pub type AxisChange = EnumMap<Axis, f64>;

impl Axis {
    pub const RINGS: [Self; 3] = [Self::Turn, Self::Incline, Self::Bank];
    pub const ALL: [Self; 4] = [Self::Turn, Self::Incline, Self::Bank, Self::Length];

    pub fn name(self) -> &'static str {
        match self {
            Self::Turn => "Turn",
            Self::Incline => "Incline",
            Self::Bank => "Bank",
            Self::Length => "Length",
        }
    }

    pub fn colour(self) -> Colour {
        match self {
            Self::Turn => Colour::TURN,
            Self::Incline => Colour::INCLINE,
            Self::Bank => Colour::BANK,
            Self::Length => Colour::LENGTH,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GizmoHandle {
    Bone(usize),
    /// The ball that a joint or a stretch is carried by.
    Centre,
    Axis(Axis),
}

/// A ball by which a handle can be grabbed.
pub struct HotSpot {
    pub handle: GizmoHandle,
    pub point: DVec3,
    pub radius: f64,
}

#[derive(Clone, Debug)]
pub struct Gizmo {
    /// The ends of a piece's bones, from its root to its tip. A joint or a stretch has none.
    bone_ends: Vec<Pose>,
    centre: DVec3,
    /// What a positive turn, incline and bank each rotate about, and where the arrow points.
    pub axes: EnumMap<Axis, DVec3>,
    size: f64,
}

impl Gizmo {
    /// How many bones a piece of some metres shows to a hand, or to the mouse.
    pub fn bones_for(length: f64, hand: Option<PointingHand>) -> usize {
        let fitting =
            hand.map_or(MAX_BONES, |hand| (length / hand.scale / MIN_BONE_LENGTH) as usize);
        fitting.clamp(1, MAX_BONES)
    }

    /// For consecutive pieces that bend as one, with the rings on `bone`.
    pub fn of_piece(
        layout: &Layout,
        pieces: Range<usize>,
        bones: usize,
        bone: usize,
        eye: DVec3,
    ) -> Option<Self> {
        let spans: Vec<_> =
            pieces.clone().map(|piece| layout.span(piece)).collect::<Option<_>>()?;
        let is_backward = layout.track().grip(pieces.start).backward;
        let bone_end = |from_root: usize| {
            let from_start = if is_backward { bones - from_root } else { from_root };
            let in_spans = (from_start * spans.len()) as f64 / bones as f64;
            let index = (in_spans as usize).min(spans.len() - 1);
            let along = (in_spans - index as f64) * spans[index].length();
            let rails = spans[index].frame(along).rails(layout.profile());
            if is_backward { rails.reversed() } else { rails }
        };
        let bone_ends: Vec<Pose> = (0..=bones).map(bone_end).collect();

        let grip = layout.track().grip(if is_backward { pieces.end - 1 } else { pieces.start });
        let root = BendAxes::at(&grip.root);
        let turned = grip.shape().turn * (spans.len() * (bone + 1)) as f64 / bones as f64;
        let tip = bone_ends[bone + 1];
        let axes = enum_map! {
            Axis::Turn => -root.up,
            Axis::Incline => root.rotation(turned, 0.0) * root.right,
            Axis::Bank | Axis::Length => tip.forward,
        };
        let size = tip.position.distance(eye) * PIECE_GIZMO_SIZE;
        Some(Self { bone_ends, centre: tip.position, axes, size })
    }

    /// For moving track about a joint. Its arrow raises and lowers.
    pub fn of_joint(joint: &Pose, eye: DVec3) -> Self {
        let BendAxes { up, right } = BendAxes::at(joint);
        let axes = enum_map! {
            Axis::Turn => -up,
            Axis::Incline => right,
            Axis::Bank => joint.forward,
            Axis::Length => DVec3::Y,
        };
        let size = joint.position.distance(eye) * JOINT_GIZMO_SIZE;
        Self { bone_ends: Vec::new(), centre: joint.position, axes, size }
    }

    pub fn bone_count(&self) -> usize {
        self.bone_ends.len().saturating_sub(1)
    }

    pub fn bone_middle(&self, bone: usize) -> DVec3 {
        self.bone_ends[bone].position.midpoint(self.bone_ends[bone + 1].position)
    }

    fn bone_length(&self, bone: usize) -> f64 {
        self.bone_ends[bone].position.distance(self.bone_ends[bone + 1].position)
    }

    fn ring_radius(&self, axis: Axis) -> f64 {
        let share = match axis {
            Axis::Turn | Axis::Length => 1.0,
            Axis::Incline => 0.83,
            Axis::Bank => 0.66,
        };
        self.size * share
    }

    /// Points round a ring, in the direction of a positive angle.
    pub fn ring(&self, axis: Axis) -> impl Iterator<Item = DVec3> {
        let normal = self.axes[axis];
        let spoke = normal.any_orthonormal_vector() * self.ring_radius(axis);
        let angles = (0..RING_POINTS).map(|index| TAU * index as f64 / RING_POINTS as f64);
        angles.map(move |angle| self.centre + DQuat::from_axis_angle(normal, angle) * spoke)
    }

    /// The middle of the arrow, which floats clear of the rings.
    pub fn arrow(&self) -> DVec3 {
        let offset = match self.bone_count() {
            0 => DVec3::Y * 1.45,
            _ => self.axes[Axis::Incline].cross(self.axes[Axis::Bank]) * 1.2,
        };
        self.centre + offset * self.size
    }

    pub fn hot_spots(&self) -> Vec<HotSpot> {
        let mut spots = Vec::with_capacity(4 * RING_POINTS);
        for bone in 0..self.bone_count() {
            let radius = self.bone_length(bone) * 0.6;
            spots.push(HotSpot {
                handle: GizmoHandle::Bone(bone),
                point: self.bone_middle(bone),
                radius,
            });
        }
        if self.bone_count() == 0 {
            spots.push(HotSpot {
                handle: GizmoHandle::Centre,
                point: self.centre,
                radius: self.size * 0.3,
            });
        }
        let thin = |axis, point| HotSpot { handle: GizmoHandle::Axis(axis), point, radius: 0.0 };
        for axis in Axis::RINGS {
            spots.extend(self.ring(axis).map(|point| thin(axis, point)));
        }
        let tenth = self.axes[Axis::Length] * self.size * 0.1;
        spots.extend(
            (-3..=3).map(|tenths| thin(Axis::Length, self.arrow() + tenth * f64::from(tenths))),
        );
        spots
    }
}
