//! A gizmo as something to draw. Sizes are shares of its own.

use glam::DVec3;

use super::grab::Grab;
use super::{Axis, Gizmo, GizmoHandle};
use crate::assets::stock;
use crate::input::PointingHand;
use crate::math::{Colour, Pose, ease};
use crate::scene::{Scene, glowing_ball, glowing_handle};

pub const BONE_COLOUR: Colour = Colour::hex(0xfff3cf);
const CENTRE_RADIUS: f64 = 0.15;
const KNOB_RADIUS: f64 = 0.1;
const ARROW_GIRTH: f64 = 0.42;
const ARROW_LENGTH: f64 = 0.38;
/// A bone is no thicker than the second figure times its own length.
const BONE_GIRTH: f64 = 0.11;
const STOUTEST_BONE: f64 = 0.42;
/// Bones light up for a hand within this many metres of room.
const GLOW_REACH: f64 = 0.15;

impl Gizmo {
    pub fn draw(
        &self,
        hovered: Option<GizmoHandle>,
        held: Option<&Grab>,
        hand: Option<PointingHand>,
        scene: &mut Scene,
    ) {
        let lit = held.map(|held| held.handle).or(hovered);
        let colour = |handle: GizmoHandle| match handle {
            GizmoHandle::Axis(_) if lit == Some(handle) => Colour::WHITE,
            _ if lit == Some(handle) => Colour::HIGHLIGHT,
            GizmoHandle::Axis(axis) => axis.colour(),
            GizmoHandle::Bone(bone) => {
                let nearness = hand.map_or(0.0, |hand| self.nearness(bone, hand));
                BONE_COLOUR.mix(Colour::HIGHLIGHT, nearness as f32)
            }
            GizmoHandle::Centre => Colour::WHITE,
        };
        if self.bone_count() == 0 {
            scene.handles.push(glowing_ball(
                self.centre,
                self.size * CENTRE_RADIUS,
                colour(GizmoHandle::Centre),
            ));
        }
        for bone in 0..self.bone_count() {
            self.draw_bone(bone, colour(GizmoHandle::Bone(bone)), scene);
        }
        match held.map(|held| (held, held.handle)) {
            None => {
                for axis in Axis::ALL {
                    self.draw_axis(axis, colour(GizmoHandle::Axis(axis)), scene);
                }
            }
            Some((_, GizmoHandle::Axis(Axis::Length))) => {
                self.draw_axis(Axis::Length, Colour::WHITE, scene)
            }
            // A held ring stays where it was grabbed, with a knob to show how far it has gone.
            Some((Grab { gizmo, spoke, .. }, GizmoHandle::Axis(axis))) => {
                gizmo.draw_axis(axis, axis.colour(), scene);
                let knob = gizmo.centre + spoke.normalize_or_zero() * gizmo.ring_radius(axis);
                scene.handles.push(glowing_ball(knob, gizmo.size * KNOB_RADIUS, Colour::WHITE));
            }
            Some(_) => {}
        }
    }

    /// From 0 for a hand that is far from a bone, to 1 for one that is on it.
    fn nearness(&self, bone: usize, hand: PointingHand) -> f64 {
        let in_room = hand.pose.position.distance(self.bone_middle(bone)) / hand.scale;
        ease(1.0 - in_room / GLOW_REACH)
    }

    fn draw_bone(&self, bone: usize, colour: Colour, scene: &mut Scene) {
        let head = self.bone_ends[bone];
        let pose =
            Pose::new(head.position, self.bone_ends[bone + 1].position - head.position, head.up);
        let length = self.bone_length(bone);
        let girth = (self.size * BONE_GIRTH).min(length * STOUTEST_BONE);
        scene.handles.push(glowing_handle(&stock::BONE, &pose, girth, length, colour));
    }

    fn draw_axis(&self, axis: Axis, colour: Colour, scene: &mut Scene) {
        let direction = self.axes[axis];
        if axis == Axis::Length {
            for direction in [-direction, direction] {
                let pose = Pose::new(self.arrow(), direction, DVec3::Y);
                let arrow = glowing_handle(
                    &stock::ARROW,
                    &pose,
                    self.size * ARROW_GIRTH,
                    self.size * ARROW_LENGTH,
                    colour,
                );
                scene.handles.push(arrow);
            }
        } else {
            let radius = self.ring_radius(axis);
            let pose = Pose::new(self.centre, direction, DVec3::Y);
            scene.handles.push(glowing_handle(&stock::RING, &pose, radius, radius, colour));
        }
    }
}
