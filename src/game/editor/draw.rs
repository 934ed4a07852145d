//! Draws the coasters as they are being edited, and the handles.

use glam::{DAffine3, DVec3, Vec3Swizzles};

use super::gizmo::Handle;
use super::picking::joints;
use super::{Axis, Editor, EndHandle, Gesture, Gizmo, Hit, PieceId, Target, Tool};
use crate::assets::stock;
use crate::game::colouring::Scale;
use crate::game::document::Document;
use crate::math::{Colour, Pose};
use crate::scene::{Instance, Scene, TrainLook};
use crate::train::Warning;

const GHOST: Colour = Colour::hex(0xd8f4ff).amount(0.8);
const BONE: Colour = Colour::hex(0xfff3cf);
const REFUSED: Colour = Colour::ALERT.amount(0.9);
const ARROW: Colour = Colour::hex(0x2fe0ff);

/// A glowing handle, scaled across and along its pose's forward direction.
fn handle(
    mesh: &crate::assets::Mesh,
    pose: &Pose,
    across: f64,
    along: f64,
    colour: Colour,
) -> Instance {
    let transform = pose.affine() * DAffine3::from_scale(DVec3::new(across, across, along));
    Instance::new(mesh, transform.as_affine3a(), colour).glowing()
}

fn add_track(
    model: &crate::document::TrackModel,
    scene: &mut Scene,
    tints: Option<impl Iterator<Item = Colour>>,
) {
    scene.assemblies.push((model.assembly.clone(), tints.is_some().then_some(scene.tints.len())));
    scene.tints.extend(tints.into_iter().flatten());
}

fn ball(point: DVec3, radius: f64, colour: Colour) -> Instance {
    handle(&stock::BALL, &Pose::new(point, DVec3::X, DVec3::Y), radius, radius, colour)
}

impl Editor {
    pub fn add_coasters(&self, scene: &mut Scene, document: &Document, scale: Option<&Scale>) {
        let carrying = match &self.gesture {
            Some(Gesture::Carrying(carrying)) => Some(carrying),
            _ => None,
        };

        for coaster in 0..document.coasters().len() {
            let built = self.shown(document, coaster);
            let previewed = self.is_previewing(coaster);
            let rest =
                carrying.and_then(|carrying| carrying.rest_of(coaster)).filter(|_| !previewed);
            let model = rest.map_or(&built.model, |rest| &rest.1.model);
            let readings = scale.filter(|_| rest.is_none()).map(|scale| built.readings(scale));
            let is_pointed_at = matches!(self.hover, Some(Hit { target: Target::Piece(id, _), .. }) if id.coaster == coaster);
            let tints = model.modules.iter().enumerate().map(|(index, module)| {
                let glow = self.glow(PieceId { coaster, piece: module.piece });
                // A reading is covered only by a refusal or an erasure.
                readings
                    .as_ref()
                    .filter(|_| glow != REFUSED)
                    .map_or(glow, |readings| readings[index])
            });
            let is_tinted =
                readings.is_some() || previewed || is_pointed_at || coaster == self.coaster;
            add_track(model, scene, is_tinted.then_some(tints));
            scene.assemblies.push((
                rest.map_or(&built.supports, |rest| &rest.1.supports).assembly.clone(),
                None,
            ));
        }
        if let Some(loose) = carrying.and_then(|carrying| carrying.loose.as_ref()) {
            add_track(
                loose,
                scene,
                Some(loose.modules.iter().map(|_| Colour::PREVIEW.amount(0.35))),
            );
        }
    }

    /// A pale train that goes over the test run again and again, wherever real ones cannot show it.
    pub fn add_ghosts(&self, scene: &mut Scene, document: &Document, seconds: f64) {
        for coaster in 0..document.coasters().len() {
            let built = self.shown(document, coaster);
            if built.report.completes && !self.is_previewing(coaster) {
                continue;
            }
            let (distance, config) = (built.report.looping(seconds), built.geometry.config);
            let rails =
                |row, ahead: f64| built.layout().rails(distance + config.offset(row) + ahead);
            let first = scene.solids.len();
            TrainLook { model: &built.kind.car, cars: config.cars, paint: GHOST, restraints: 1.0 }
                .add_parts(&scene.assets, rails, &mut scene.solids);
            for part in &mut scene.solids[first..] {
                part.glow = GHOST;
                part.casts_shadow = false;
            }
        }
    }

    fn glow(&self, id: PieceId) -> Colour {
        if let Some(preview) = &self.preview {
            return match self.gesture {
                _ if preview.coaster != id.coaster || !preview.pieces.contains(&id.piece) => {
                    Colour::NONE
                }
                _ if preview.refused => REFUSED,
                Some(Gesture::Handling(_)) => Colour::HIGHLIGHT.amount(0.3),
                _ => Colour::PREVIEW.amount(0.75),
            };
        }
        let selected =
            self.selection.as_ref().is_some_and(|selection| selection.pieces().contains(&id.piece));
        match self.hover.map(|hit| hit.target) {
            _ if id.coaster == self.coaster && selected => {
                Colour::HIGHLIGHT.amount(if self.tool == Tool::Stretch { 0.7 } else { 0.3 })
            }
            Some(Target::Piece(hovered, _)) if hovered == id && self.tool == Tool::Erase => REFUSED,
            Some(Target::Piece(hovered, _)) if hovered == id => Colour::HIGHLIGHT.amount(0.7),
            _ => Colour::NONE,
        }
    }

    /// Beads along a selected stretch, on every joint for the joint tool, and on the mark.
    fn add_beads(&self, scene: &mut Scene, document: &Document, eye: DVec3) {
        let bead =
            |point: DVec3, size: f64, colour| ball(point, point.distance(eye) * size, colour);
        let layout = self.shown(document, self.coaster).layout();
        if let Some(selection) = self.selection.as_ref().filter(|_| self.tool == Tool::Stretch) {
            let joints = layout.track().joints();
            scene.handles.extend(selection.joints().map(|index| {
                bead(joints[index % joints.len()].pose.position, 0.004, Colour::HIGHLIGHT)
            }));
        }
        if self.tool == Tool::Joints && self.preview.is_none() {
            let colour = |target| {
                if self.hover.is_some_and(|hit| hit.target == target) {
                    Colour::HIGHLIGHT
                } else {
                    BONE
                }
            };
            scene
                .handles
                .extend(joints(document).map(|(target, point)| bead(point, 0.006, colour(target))));
        }
        if let Some(distance) = self.on_graph.or(self.mark.filter(|_| self.selection.is_none())) {
            let point = layout.frame(distance).pose.position;
            let size = point.distance(eye) * 0.04;
            scene.handles.push(handle(
                &stock::ARROW,
                &Pose::new(point + DVec3::Y * size, DVec3::NEG_Y, DVec3::X),
                size,
                size,
                Colour::HIGHLIGHT,
            ));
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
                        document.land().terrain.on_ground(target.xz()).as_vec3(),
                        target.as_vec3(),
                        size as f32 * 0.0012,
                        ARROW,
                    )
                    .glowing(),
                );
            }
            None | Some(Gesture::Sliding { .. }) if self.offer.is_none() => {
                self.add_arrows(
                    scene,
                    EndHandle::all(document, eye)
                        .filter(|_| matches!(self.tool, Tool::Shape | Tool::Draw)),
                );
            }
            _ => {}
        }
        self.add_beads(scene, document, eye);
        self.add_land_cursor(scene, document, eye);
        for coaster in 0..document.coasters().len() {
            add_warnings(scene, &self.shown(document, coaster).report.warnings, eye);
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
                &stock::ARROW,
                &end.pose.advanced(end.length * 0.15),
                end.length,
                end.length,
                colour,
            )
        }));
    }

    fn add_gizmo(&self, scene: &mut Scene, gizmo: &Gizmo) {
        let held = match &self.gesture {
            Some(Gesture::Handling(handling)) => Some(&handling.grab),
            _ => None,
        };
        let colour = |part: Handle, own: Colour| {
            let hovered = self.hover.is_some_and(|hit| hit.target == Target::Handle(part));
            if hovered || held.is_some_and(|held| held.handle == part) {
                if matches!(part, Handle::Axis(_)) { Colour::WHITE } else { Colour::HIGHLIGHT }
            } else {
                own
            }
        };
        if gizmo.bones.is_empty() {
            scene.handles.push(ball(
                gizmo.centre,
                gizmo.size * 0.15,
                colour(Handle::Centre, Colour::WHITE),
            ));
        }
        for (bone, &[from, to]) in gizmo.bones.array_windows().enumerate() {
            let length = from.position.distance(to.position);
            let girth = (gizmo.size * 0.06).min(length * 0.42);
            let pose = Pose::new(from.position, to.position - from.position, from.up);
            scene.handles.push(handle(
                &stock::BONE,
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
                    let knob = held.gizmo.centre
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
                &stock::ARROW,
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
            &stock::RING,
            &facing(gizmo.centre, 1.0),
            radius,
            radius,
            colour,
        ));
    }
}

/// An exclamation mark over each place that the test run warned of.
fn add_warnings(scene: &mut Scene, warnings: &[Warning], eye: DVec3) {
    for warning in warnings {
        let size = warning.position.distance(eye) * 0.007;
        let above =
            |height: f64| warning.position.with_y(warning.position.y.max(0.0) + size * height);
        let stroke = Pose::new(above(8.5), DVec3::NEG_Y, DVec3::X);
        scene.handles.extend([
            ball(above(2.0), size, Colour::ALERT),
            handle(&stock::BONE, &stroke, size * 1.2, size * 5.4, Colour::ALERT),
        ]);
    }
}
