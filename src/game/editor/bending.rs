//! Bending the selected piece by a bone, a ring or the length arrow.

use std::f64::consts::PI;

use glam::{DQuat, DVec3};

use super::gizmo::{Axis, Gizmo, Handle};
use super::{Context, Editor};
use crate::formats::Settings;
use crate::game::pointer::{Hand, Pointer};
use crate::shaping::{Proposal, Refusal};
use crate::track::{Bend, Grip, Layout};

const LENGTHS: [f64; 2] = [2.0, 60.0];
/// The step in metres that length moves in while angles snap.
const LENGTH_STEP: f64 = 0.5;
/// A hand that only means to turn also moves, by up to this many metres of room.
const HAND_SLACK: f64 = 0.06;

/// A change to a piece's turn, incline, bank and nominal length, in the order of [`Axis`].
pub type Change = [f64; 4];

pub struct Bending {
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
    /// The shape last asked for.
    pub shape: Option<Bend>,
}

impl Bending {
    pub fn new(gizmo: Gizmo, handle: Handle, point: DVec3, pointer: &Pointer) -> Self {
        let grabbed = pointer.ray.at(pointer.ray.distance_to(point));
        let spoke = point - gizmo.centre();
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
            shape: None,
        }
    }

    fn change(&mut self, pointer: &Pointer) -> Change {
        self.pushed += pointer.push;
        let mut change = [0.0; 4];
        match (self.handle, pointer.hand) {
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
            .distance(self.gizmo.joints[0].position)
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
        let (normal, centre) = (self.gizmo.axis(axis), self.gizmo.centre());
        let spoke_to = |point: DVec3| (point - centre).reject_from_normalized(normal);
        let touching = pointer.hand.is_some()
            && self.start.ray.origin.distance(self.grabbed) < self.gizmo.size;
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

/// The factor by which a piece is longer than its nominal length.
pub fn stretch(grip: &Grip, shape: &Bend, settings: &Settings) -> f64 {
    if settings.keep_reach { shape.reach_stretch(&grip.root) } else { 1.0 }
}

/// A piece's shape after a change, with snapping and the length correction.
pub fn changed(grip: &Grip, change: Change, settings: &Settings) -> Bend {
    let old = grip.shape();
    let step = settings.angle_snap.degrees().map(f64::to_radians);
    let moved = |value: f64, by: f64, step: Option<f64>| match step {
        Some(step) if by.abs() < step / 2.0 => value,
        Some(step) => ((value + by) / step).round() * step,
        None => value + by,
    };
    let [turn, incline, bank] = [(old.turn, 0), (old.incline, 1), (old.bank, 2)]
        .map(|(angle, axis)| moved(angle, change[axis], step).clamp(-PI, PI));
    let nominal = old.length / stretch(grip, &old, settings);
    let length = moved(nominal, change[3], step.map(|_| LENGTH_STEP))
        .clamp(LENGTHS[0].min(nominal), LENGTHS[1].max(nominal));
    let shape = Bend { turn, incline, bank, length };
    Bend { length: length * stretch(grip, &shape, settings), ..shape }
}

pub fn propose(layout: &Layout, piece: usize, shape: Bend) -> Result<Proposal, Refusal> {
    Ok(Proposal::judge(layout, layout.track().bent(piece, shape)?))
}

impl Editor {
    pub(super) fn bend(&mut self, bending: &mut Bending, pointer: &Pointer, context: &Context) {
        let Some(piece) = self.selected else { return };
        let layout = context.document.layout(self.coaster);
        let grip = layout.track().grip(piece);
        let shape = changed(&grip, bending.change(pointer), context.settings);
        let unbent = changed(&grip, [0.0; 4], context.settings);
        if shape == bending.shape.unwrap_or(unbent) {
            self.refusal = None;
            return;
        }
        match propose(layout, piece, shape) {
            _ if shape == unbent => {
                (self.preview, self.refusal, bending.shape) = (None, None, None)
            }
            // Past a limit, the piece holds the last shape that could be built.
            Ok(Proposal { refusal: Some(refusal), .. }) | Err(refusal) => {
                self.refusal = Some(refusal)
            }
            proposal => {
                self.propose(self.coaster, proposal);
                bending.shape = Some(shape);
                self.feedback.tick |= context.settings.angle_snap.degrees().is_some();
            }
        }
    }
}
