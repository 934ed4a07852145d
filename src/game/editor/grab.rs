//! A handle in the pointer's grasp, and how far it has been turned and carried.

use glam::{DQuat, DVec3};

use super::gizmo::{Axis, Gizmo, Handle};
use crate::game::pointer::{Hand, Pointer};

/// Nearer than this many metres of room, a hand holds a thing itself and not on its pointer.
const TOUCHING: f64 = 0.12;
/// A hand that only means to turn also moves, by up to this many metres of room.
const HAND_SLACK: f64 = 0.06;

/// How far each ring has turned and the arrow has moved, in the order of [`Axis`].
pub type Change = [f64; 4];

pub struct Grab {
    pub handle: Handle,
    /// The handles as they were when grabbed.
    pub gizmo: Gizmo,
    /// Where the pointer was then, and the plane facing it there.
    start: Pointer,
    grabbed: DVec3,
    /// The wrist's last attitude, and all its rotation so far, which may pass half a turn.
    wrist: Option<DQuat>,
    rotation: DVec3,
    /// Where on its ring the pointer last was, from the centre.
    pub spoke: DVec3,
    angle: f64,
    pushed: f64,
}

impl Grab {
    pub fn new(gizmo: Gizmo, handle: Handle, point: DVec3, pointer: &Pointer) -> Self {
        let grabbed = pointer.ray.at(pointer.ray.distance_to(point));
        let spoke = point - gizmo.centre;
        let wrist = pointer.hand.map(|hand| hand.pose.rotation());
        Self {
            handle,
            gizmo,
            start: *pointer,
            grabbed,
            wrist,
            rotation: DVec3::ZERO,
            spoke,
            angle: 0.0,
            pushed: 0.0,
        }
    }

    pub fn change(&mut self, pointer: &Pointer) -> Change {
        self.pushed += pointer.push;
        let mut change = [0.0; 4];
        match (self.handle, pointer.hand) {
            (Handle::Centre, None) => {}
            (Handle::Centre, Some(hand)) => {
                let [turn, incline, bank, _] = self.by_wrist(&hand);
                // On the end of a pointer, turning the hand is how a thing is carried.
                change = if self.is_touching(&hand) {
                    [turn, incline, bank, 0.0]
                } else {
                    [0.0, 0.0, bank, 0.0]
                };
            }
            (Handle::Bone(_), Some(hand)) => change = self.by_wrist(&hand),
            (Handle::Bone(bone), None) => change = self.by_dragging(bone, pointer),
            (Handle::Axis(Axis::Length), _) => {
                change[3] = self.travel(self.gizmo.axis(Axis::Length), pointer)
            }
            (Handle::Axis(axis), _) => change[axis as usize] = self.round_ring(axis, pointer),
        }
        change[3] += self.pushed;
        change
    }

    /// How far the ball at the centre has been carried: anywhere by a hand, and level by the mouse.
    pub fn shift(&self, pointer: &Pointer) -> DVec3 {
        let level = |pointer: &Pointer| pointer.ray.on_plane(self.grabbed, DVec3::Y);
        match pointer.hand {
            _ if self.handle != Handle::Centre
                || pointer.miss(self.grabbed, 0.0) < 0.3 && pointer.hand.is_none() =>
            {
                DVec3::ZERO
            }
            Some(hand) if self.is_touching(&hand) => pointer.ray.origin - self.start.ray.origin,
            Some(_) => self.moved(pointer),
            None => level(pointer)
                .map_or_else(|| self.moved(pointer).with_y(0.0), |point| point - self.grabbed),
        }
    }

    fn is_touching(&self, hand: &Hand) -> bool {
        self.start.ray.origin.distance(self.grabbed) < TOUCHING * hand.scale
    }

    fn by_wrist(&mut self, hand: &Hand) -> Change {
        let now = hand.pose.rotation();
        let step = now * self.wrist.replace(now).unwrap_or(now).inverse();
        self.rotation += if step.w < 0.0 { -step } else { step }.to_scaled_axis();

        let [turn, incline, bank] = Axis::RINGS.map(|axis| self.gizmo.axis(axis));
        let banked = self.rotation.reject_from_normalized(turn).dot(bank);
        let moved = (hand.pose.position - self.start.ray.origin).dot(bank);
        let stretched = moved - moved.clamp(-HAND_SLACK * hand.scale, HAND_SLACK * hand.scale);
        [self.rotation.dot(turn), self.rotation.dot(incline), banked, stretched]
    }

    /// The mouse drags a bone across the screen, and the piece bends to follow.
    fn by_dragging(&self, bone: usize, pointer: &Pointer) -> Change {
        let lever = self
            .gizmo
            .bone_middle(bone)
            .distance(self.gizmo.bones[0].position)
            .max(self.gizmo.size);
        let swing = self.gizmo.axis(Axis::Length).cross(self.moved(pointer)) * 1.5 / lever;
        [
            swing.dot(self.gizmo.axis(Axis::Turn)),
            swing.dot(self.gizmo.axis(Axis::Incline)),
            0.0,
            0.0,
        ]
    }

    fn round_ring(&mut self, axis: Axis, pointer: &Pointer) -> f64 {
        let (normal, centre) = (self.gizmo.axis(axis), self.gizmo.centre);
        let spoke_to = |point: DVec3| (point - centre).reject_from_normalized(normal);
        let touching = pointer.hand.is_some_and(|hand| self.is_touching(&hand));
        let spoke = if touching {
            Some(spoke_to(pointer.ray.origin + self.grabbed - self.start.ray.origin))
        } else if self.start.ray.direction.dot(normal).abs() > 0.25 {
            pointer.ray.on_plane(centre, normal).map(spoke_to)
        } else {
            // Seen edge on, a ring is a slider.
            let first = spoke_to(self.grabbed);
            let angle = self.travel(normal.cross(first).normalize_or_zero(), pointer)
                / self.gizmo.ring_radius(axis);
            Some(DQuat::from_axis_angle(normal, angle) * first)
        };
        if let Some(spoke) = spoke {
            self.angle += self.spoke.cross(spoke).dot(normal).atan2(self.spoke.dot(spoke));
            self.spoke = spoke;
        }
        self.angle
    }

    /// How far the grabbed point has been carried.
    fn moved(&self, pointer: &Pointer) -> DVec3 {
        let point = match pointer.hand {
            Some(_) => Some(pointer.ray.at(self.start.ray.distance_to(self.grabbed))),
            None => pointer.ray.on_plane(self.grabbed, self.start.ray.direction),
        };
        point.map_or(DVec3::ZERO, |point| point - self.grabbed)
    }

    /// How far it has been carried along `direction`, allowing for foreshortening.
    fn travel(&self, direction: DVec3, pointer: &Pointer) -> f64 {
        let seen = direction.reject_from_normalized(self.start.ray.direction).length_squared();
        self.moved(pointer).dot(direction)
            / if pointer.hand.is_some() { 1.0 } else { seen.max(0.15) }
    }
}
