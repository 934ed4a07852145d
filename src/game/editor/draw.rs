//! Draws the coasters as they are being edited, and the handles.

use glam::{DAffine3, DVec3};

use super::gizmo::{BONES, Handle};
use super::{Axis, Editor, EndHandle, Gesture, Gizmo, PieceId, Target, Tool};
use crate::game::document::Document;
use crate::scene::{Colour, Instance, Mesh, Scene};
use crate::track::Pose;

const BONE: Colour = Colour::hex(0xfff3cf);
const ARROW: Colour = Colour::hex(0x2fe0ff);

/// A glowing handle, scaled across and along its pose's forward direction.
fn handle(mesh: Mesh, pose: &Pose, across: f64, along: f64, colour: Colour) -> Instance {
    let transform = pose.affine() * DAffine3::from_scale(DVec3::new(across, across, along));
    Instance::new(mesh, transform.as_affine3a(), colour).glowing()
}

fn ball(point: DVec3, radius: f64, colour: Colour) -> Instance {
    handle(Mesh::Ball, &Pose::new(point, DVec3::X, DVec3::Y), radius, radius, colour)
}

impl Editor {
    pub fn add_coasters(&self, scene: &mut Scene, document: &Document, eye: DVec3) {
        let carrying = match &self.gesture {
            Some(Gesture::Carrying(carrying)) => Some(carrying),
            _ => None,
        };
        for (coaster, built) in document.coasters().iter().enumerate() {
            let preview = self.preview.as_ref().filter(|preview| preview.coaster == coaster);
            let rest = || carrying?.rest_of(coaster).map(|rest| &rest.1);
            let model = preview.map(|preview| &preview.model).or_else(rest).unwrap_or(&built.model);
            model.add_to(scene, coaster, eye.as_vec3(), |piece| {
                self.glow(PieceId { coaster, piece })
            });
        }
        if let Some(loose) = carrying.and_then(|carrying| carrying.loose.as_ref()) {
            loose.add_to(scene, self.coaster, eye.as_vec3(), |_| Colour::PREVIEW.amount(0.35));
        }
    }

    fn glow(&self, id: PieceId) -> Colour {
        if let Some(preview) = &self.preview {
            return match preview.proposal.refusal {
                _ if preview.coaster != id.coaster
                    || !preview.proposal.pieces.contains(&id.piece) =>
                {
                    Colour::NONE
                }
                Some(_) => Colour::ALERT.amount(0.9),
                None if self.is_bending() => Colour::HIGHLIGHT.amount(0.3),
                None => Colour::PREVIEW.amount(0.75),
            };
        }
        match self.hover.map(|hit| hit.target) {
            _ if id.coaster == self.coaster && Some(id.piece) == self.selected => {
                Colour::HIGHLIGHT.amount(0.3)
            }
            Some(Target::Piece(hovered)) if hovered == id && self.tool == Tool::Erase => {
                Colour::ALERT.amount(0.9)
            }
            Some(Target::Piece(hovered)) if hovered == id => Colour::HIGHLIGHT.amount(0.7),
            _ => Colour::NONE,
        }
    }

    pub fn add_handles(&self, scene: &mut Scene, document: &Document, eye: DVec3) {
        match &self.gesture {
            Some(Gesture::Carrying(carrying)) if self.preview.is_none() => {
                self.add_arrows(scene, carrying.ends(document, eye))
            }
            Some(Gesture::Pulling(pulling)) => {
                let far_side = |end: &EndHandle| {
                    end.coaster == self.coaster && end.end == pulling.handle.end.opposite()
                };
                self.add_arrows(scene, EndHandle::all(document, eye).filter(far_side));
                let (target, size) = (pulling.target(), pulling.target().distance(eye));
                scene.handles.push(ball(target, size * 0.007, ARROW));
                scene.solids.push(
                    Instance::rod(
                        target.with_y(0.0).as_vec3(),
                        target.as_vec3(),
                        size as f32 * 0.0012,
                        ARROW,
                    )
                    .glowing(),
                );
            }
            None | Some(Gesture::Sliding { .. }) => {
                self.add_arrows(
                    scene,
                    EndHandle::all(document, eye).filter(|_| self.tool == Tool::Shape),
                );
                add_warnings(scene, document, eye);
            }
            _ => {}
        }
        if let Some(gizmo) = self.gizmo(document, eye) {
            self.add_gizmo(scene, &gizmo);
        }
    }

    fn add_arrows(&self, scene: &mut Scene, ends: impl Iterator<Item = EndHandle>) {
        scene.handles.extend(ends.map(|end| {
            let hovered = self.hover.is_some_and(|hit| hit.target == Target::End(end));
            let colour = if hovered {
                Colour::HIGHLIGHT
            } else if end.end.backward {
                Colour::WHITE
            } else {
                ARROW
            };
            handle(
                Mesh::Arrow,
                &end.pose.advanced(end.length * 0.15),
                end.length,
                end.length,
                colour,
            )
        }));
    }

    fn add_gizmo(&self, scene: &mut Scene, gizmo: &Gizmo) {
        let held = match &self.gesture {
            Some(Gesture::Bending(bending)) => Some(bending),
            _ => None,
        };
        let colour = |part: Handle, own: Colour| {
            let hovered = self.hover.is_some_and(|hit| hit.target == Target::Handle(part));
            if hovered || held.is_some_and(|held| held.handle == part) {
                if part.bone().is_some() { Colour::HIGHLIGHT } else { Colour::WHITE }
            } else {
                own
            }
        };
        for bone in 0..BONES {
            let [from, to] = [gizmo.joints[bone], gizmo.joints[bone + 1]];
            let length = from.position.distance(to.position);
            let girth = (gizmo.size * 0.06).min(length * 0.42);
            let pose = Pose::new(from.position, to.position - from.position, from.up);
            scene.handles.push(handle(
                Mesh::Bone,
                &pose,
                girth,
                length,
                colour(Handle::Bone(bone), BONE),
            ));
        }
        for axis in Axis::ALL {
            let colour = colour(Handle::Axis(axis), axis.colour());
            match held {
                None => add_axis(scene, gizmo, axis, colour),
                Some(held) if held.handle != Handle::Axis(axis) => {}
                Some(_) if axis == Axis::Length => add_axis(scene, gizmo, axis, colour),
                // A held ring stays where it was grabbed, with a knob to show how far it has gone.
                Some(held) => {
                    add_axis(scene, &held.gizmo, axis, axis.colour());
                    let knob = held.gizmo.centre()
                        + held.spoke.normalize_or_zero() * held.gizmo.ring_radius(axis);
                    scene.handles.push(ball(knob, held.gizmo.size * 0.1, colour));
                }
            }
        }
    }
}

fn add_axis(scene: &mut Scene, gizmo: &Gizmo, axis: Axis, colour: Colour) {
    let facing = |point, sign: f64| Pose::new(point, gizmo.axis(axis) * sign, DVec3::Y);
    if axis == Axis::Length {
        let arrow = |sign| {
            handle(
                Mesh::Arrow,
                &facing(gizmo.arrow(), sign),
                gizmo.size * 0.42,
                gizmo.size * 0.38,
                colour,
            )
        };
        scene.handles.extend([-1.0, 1.0].map(arrow));
    } else {
        let radius = gizmo.ring_radius(axis);
        scene.handles.push(handle(
            Mesh::Ring,
            &facing(gizmo.centre(), 1.0),
            radius,
            radius,
            colour,
        ));
    }
}

/// An exclamation mark over each place that the test run warned of.
fn add_warnings(scene: &mut Scene, document: &Document, eye: DVec3) {
    for warning in document.coasters().iter().flat_map(|built| &built.report.warnings) {
        let size = warning.position.distance(eye) * 0.007;
        let above =
            |height: f64| warning.position.with_y(warning.position.y.max(0.0) + size * height);
        let stroke = Pose::new(above(8.5), DVec3::NEG_Y, DVec3::X);
        scene.handles.extend([
            ball(above(2.0), size, Colour::ALERT),
            handle(Mesh::Bone, &stroke, size * 1.2, size * 5.4, Colour::ALERT),
        ]);
    }
}
