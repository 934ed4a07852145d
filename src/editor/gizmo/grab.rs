//! A handle in the pointer's grasp, and how far it has been turned and carried.

use glam::{DQuat, DVec3};

use super::{Axis, AxisChange, Gizmo, GizmoHandle};
use crate::input::{LEAST_FORESHORTENING, Pointer, PointingHand};
use crate::math::Pose;

/// Nearer than this many metres of room, a hand holds a thing itself and not on its pointer.
const TOUCHING: f64 = 0.12;
/// A hand that only means to turn also moves, by up to this many metres of room.
const HAND_SLACK: f64 = 0.06;
/// A bone is pulled by what a hand moves beyond these metres of room.
const PULLING_SLACK: f64 = 0.015;
/// From the fingertips to the wrist, in metres of room.
const HAND_LENGTH: f64 = 0.18;
/// A mouse that misses where it went down by less than this has not moved.
const MOUSE_SLACK: f64 = 0.3;
/// Radians of bend, for dragging a bone as far as it is from the root.
const BEND_BY_DRAGGING: f64 = 1.5;
/// A ring is edge on when the cosine between its axis and the pointer is under this.
const EDGE_ON: f64 = 0.25;

pub struct Grab {
    pub handle: GizmoHandle,
    /// The handles as they were when grabbed.
    pub gizmo: Gizmo,
    /// The pointer as it was then, and the point of its ray that was nearest to the handle.
    start: Pointer,
    grabbed: DVec3,
    /// The wrist's last attitude, and all its rotation so far, which may pass half a turn.
    wrist: Option<DQuat>,
    rotation: DVec3,
    /// The other wrist's last attitude, while that hand holds the piece too.
    helper: Option<DQuat>,
    /// How far the hand had gone when it last had that help, which is no pull.
    carried: DVec3,
    /// Where on its ring the pointer last was, from the centre, and how far round it has gone.
    pub(super) spoke: DVec3,
    angle: f64,
    pushed: f64,
}

/// How a wrist has turned, as an axis times an angle, since the attitude that this then replaces.
fn turn_since(last: &mut Option<DQuat>, pose: &Pose) -> DVec3 {
    let now = pose.rotation();
    let step = now * last.replace(now).unwrap_or(now).inverse();
    let short_way = if step.w < 0.0 { -step } else { step };
    short_way.to_scaled_axis()
}

impl Grab {
    pub fn new(gizmo: Gizmo, handle: GizmoHandle, point: DVec3, pointer: &Pointer) -> Self {
        Self {
            handle,
            start: *pointer,
            grabbed: pointer.ray.at(pointer.ray.nearest_along(point)),
            wrist: pointer.hand.map(|hand| hand.pose.rotation()),
            rotation: DVec3::ZERO,
            helper: None,
            carried: DVec3::ZERO,
            spoke: point - gizmo.centre,
            angle: 0.0,
            pushed: 0.0,
            gizmo,
        }
    }

    /// Follows the pointer through one frame, and gives all the change so far.
    pub fn follow(&mut self, pointer: &Pointer) -> AxisChange {
        let mut change = AxisChange::default();
        match (self.handle, pointer.hand) {
            (GizmoHandle::Centre, None) => {}
            (GizmoHandle::Centre, Some(hand)) if self.is_touching(&hand) => {
                change = self.by_wrist(&hand);
                change[Axis::Length] = 0.0;
            }
            // On the end of a pointer, turning the hand is how a thing is carried.
            (GizmoHandle::Centre, Some(hand)) => {
                change[Axis::Bank] = self.by_wrist(&hand)[Axis::Bank]
            }
            (GizmoHandle::Bone(bone), Some(hand)) => change = self.by_hands(bone, &hand),
            (GizmoHandle::Bone(bone), None) => change = self.by_pulling(bone, self.moved(pointer)),
            (GizmoHandle::Axis(Axis::Length), _) => {
                change[Axis::Length] = self.travel(self.gizmo.axes[Axis::Length], pointer);
            }
            (GizmoHandle::Axis(axis), _) => change[axis] = self.round_ring(axis, pointer),
        }
        self.pushed += pointer.push;
        change[Axis::Length] += self.pushed;
        change
    }

    /// How far the ball at the centre has been carried: anywhere by a hand, and level by the mouse.
    pub fn shift(&self, pointer: &Pointer) -> DVec3 {
        match pointer.hand {
            _ if self.handle != GizmoHandle::Centre => DVec3::ZERO,
            Some(hand) if self.is_touching(&hand) => pointer.ray.origin - self.start.ray.origin,
            Some(_) => self.moved(pointer),
            None if pointer.miss(self.grabbed, 0.0) < MOUSE_SLACK => DVec3::ZERO,
            None => match pointer.ray.on_plane(self.grabbed, DVec3::Y) {
                Some(point) => point - self.grabbed,
                None => self.moved(pointer).with_y(0.0),
            },
        }
    }

    fn is_touching(&self, hand: &PointingHand) -> bool {
        self.start.ray.origin.distance(self.grabbed) < TOUCHING * hand.scale
    }

    /// One hand turns a bone and pulls it. Two bend and twist the piece between them, like a wire.
    fn by_hands(&mut self, bone: usize, hand: &PointingHand) -> AxisChange {
        let Some(other) = hand.helper else {
            self.helper = None;
            let moved = self.hand_travel(hand) - self.carried;
            let pull = moved - moved.clamp_length_max(PULLING_SLACK * hand.scale);
            let pulled = self.by_pulling(bone, pull);
            let turned = self.by_wrist(hand);
            return AxisChange::from_fn(|axis| turned[axis] + pulled[axis]);
        };

        // The hand that is nearer the root holds the wire's other end.
        let root = self.gizmo.bone_ends[0].position;
        let holds_the_tip = hand.pose.position.distance(root) > other.position.distance(root);
        let between =
            turn_since(&mut self.wrist, &hand.pose) - turn_since(&mut self.helper, &other);
        self.rotation += if holds_the_tip { between } else { -between };
        self.carried = self.hand_travel(hand);
        self.by_wrist(hand)
    }

    /// How far a hand has moved as a whole. One that only turns, about its fingertips or about
    /// its wrist, leaves some point between the two where it was.
    fn hand_travel(&self, hand: &PointingHand) -> DVec3 {
        let start = self.start.hand.map_or(hand.pose, |start| start.pose);
        let at_fingertips = hand.pose.position - start.position;
        let toward_wrist = (start.forward - hand.pose.forward) * HAND_LENGTH * hand.scale;
        let share = -at_fingertips.dot(toward_wrist) / toward_wrist.length_squared().max(1e-12);
        at_fingertips + toward_wrist * share.clamp(0.0, 1.0)
    }

    fn by_wrist(&mut self, hand: &PointingHand) -> AxisChange {
        self.rotation += turn_since(&mut self.wrist, &hand.pose);

        let axes = &self.gizmo.axes;
        let along =
            (hand.pose.position - self.start.ray.origin - self.carried).dot(axes[Axis::Bank]);
        let slack = HAND_SLACK * hand.scale;
        AxisChange::from_fn(|axis| match axis {
            Axis::Turn | Axis::Incline => self.rotation.dot(axes[axis]),
            Axis::Bank => self.rotation.reject_from_normalized(axes[Axis::Turn]).dot(axes[axis]),
            Axis::Length => along - along.clamp(-slack, slack),
        })
    }

    /// The piece bends to follow a bone that has been pulled aside.
    fn by_pulling(&self, bone: usize, pull: DVec3) -> AxisChange {
        let gizmo = &self.gizmo;
        let lever = gizmo.bone_middle(bone).distance(gizmo.bone_ends[0].position).max(gizmo.size);
        let swing = gizmo.axes[Axis::Length].cross(pull) * BEND_BY_DRAGGING / lever;
        AxisChange::from_fn(|axis| match axis {
            Axis::Turn | Axis::Incline => swing.dot(gizmo.axes[axis]),
            Axis::Bank | Axis::Length => 0.0,
        })
    }

    fn round_ring(&mut self, axis: Axis, pointer: &Pointer) -> f64 {
        if let Some(spoke) = self.spoke_under(axis, pointer) {
            let sine = self.spoke.cross(spoke).dot(self.gizmo.axes[axis]);
            self.angle += sine.atan2(self.spoke.dot(spoke));
            self.spoke = spoke;
        }
        self.angle
    }

    fn spoke_under(&self, axis: Axis, pointer: &Pointer) -> Option<DVec3> {
        let normal = self.gizmo.axes[axis];
        let spoke_to = |point: DVec3| (point - self.gizmo.centre).reject_from_normalized(normal);
        if pointer.hand.is_some_and(|hand| self.is_touching(&hand)) {
            return Some(spoke_to(pointer.ray.origin + self.grabbed - self.start.ray.origin));
        }
        if self.start.ray.direction.dot(normal).abs() > EDGE_ON {
            return pointer.ray.on_plane(self.gizmo.centre, normal).map(spoke_to);
        }
        // Seen edge on, a ring is a slider.
        let first = spoke_to(self.grabbed);
        let slid = self.travel(normal.cross(first).normalize_or_zero(), pointer);
        Some(DQuat::from_axis_angle(normal, slid / self.gizmo.ring_radius(axis)) * first)
    }

    /// How far the grabbed point has been carried.
    fn moved(&self, pointer: &Pointer) -> DVec3 {
        let point = match pointer.hand {
            Some(_) => Some(pointer.ray.at(self.start.ray.nearest_along(self.grabbed))),
            None => pointer.ray.on_plane(self.grabbed, self.start.ray.direction),
        };
        point.map_or(DVec3::ZERO, |point| point - self.grabbed)
    }

    /// How far it has been carried along `direction`, allowing for foreshortening.
    fn travel(&self, direction: DVec3, pointer: &Pointer) -> f64 {
        let along = self.moved(pointer).dot(direction);
        if pointer.hand.is_some() {
            return along;
        }
        let seen = direction.reject_from_normalized(self.start.ray.direction).length_squared();
        along / seen.max(LEAST_FORESHORTENING)
    }
}
