//! A read-only description of the game, in the manner of an accessibility tree. Tests read it
//! to find things to point at, and to wait for an effect instead of for a time.

use std::collections::BTreeMap;

use glam::{DVec3, Vec2};
use serde_json::{Value, json};

use super::Game;
use super::controls::Controls;
use super::editor::{Axis, EndHandle};
use super::files::Dialog;
use super::interface::Panel;
use crate::math::Ray;

impl Game {
    /// Places are pixels on the desktop, and points of the room in a headset.
    pub fn probe(&self) -> Value {
        let built = &self.document.coasters()[self.editor.coaster()];
        let layout = built.layout();
        let shape =
            self.editor.selected_shape(&self.document, &self.files.settings).map(|(shape, _)| {
                let [turn, incline, bank] =
                    [shape.turn, shape.incline, shape.bank].map(f64::to_degrees);
                json!({ "turn": turn, "incline": incline, "bank": bank, "length": shape.length })
            });
        let ride = self.ride.as_ref().map(
            |ride| json!({ "moving": !ride.waiting, "speed": ride.service.train.speed, "laps": ride.service.laps, "distance": ride.service.train.distance }),
        );
        let error = match &self.files.dialog {
            Some(Dialog::Error(message)) => Some(message),
            _ => None,
        };
        let ray = |ray: Ray| json!({ "origin": ray.origin, "direction": ray.direction });
        let pointers =
            self.controls.headset().map(|headset| headset.rays().map(|hand| hand.map(ray)));
        json!({
            "frame": self.frames,
            "fading": self.fade.is_active(),
            "park": self.document.park().name,
            "unsaved": self.files.has_unsaved(&self.document),
            "coasters": self.document.coasters().len(),
            "pieces": layout.track().piece_count(),
            "closed": layout.is_closed(),
            "length": layout.length(),
            "completes": built.report.completes,
            "inversions": built.report.statistics.inversions,
            "warnings": built.report.warnings.iter().map(|warning| warning.kind.code()).collect::<Vec<_>>(),
            "solving": self.editor.is_solving() || self.files.is_busy(),
            "tool": format!("{:?}", self.editor.tool()),
            "holding": self.editor.is_busy(),
            "shape": shape,
            "ride": ride,
            "outing": self.outing.as_ref().map(|outing| json!({ "craft": outing.craft.name(), "speed": outing.speed(), "heading": outing.view.heading(), "touring": outing.touring })),
            "walk": self.walk.as_ref().map(|walk| walk.visitor.feet),
            "props": self.document.land().props.len(),
            "scale": self.controls.viewpoint().stage().scale,
            "pointers": pointers,
            "hint": self.hint().text,
            "notice": self.notice.as_ref().map(|(text, _)| text),
            "error": error,
            "tutorial": self.tutorial_step().map(|step| format!("{step:?}")),
            "places": self.places(),
        })
    }

    pub(super) fn places(&self) -> BTreeMap<String, DVec3> {
        let buttons = self
            .interface
            .buttons()
            .filter_map(|(name, panel, point)| Some((name.into(), self.on_panel(panel, point)?)));
        let in_park = self.park_places().into_iter().map(|(name, point)| {
            (
                name,
                match &self.controls {
                    Controls::Desktop(desktop) => desktop.pixel(point).extend(0.0).as_dvec3(),
                    Controls::Headset(_) => self.controls.stage(None).to_room(point),
                },
            )
        });
        buttons.chain(in_park).collect()
    }

    fn on_panel(&self, panel: Panel, point: Vec2) -> Option<DVec3> {
        let point = point.extend(0.0).as_dvec3();
        match &self.controls {
            Controls::Desktop(desktop) => Some(point * f64::from(desktop.pixels_a_point)),
            Controls::Headset(_) => {
                Some(self.interface.room.stage_from_canvas(panel)?.transform_point3(point))
            }
        }
    }

    fn park_places(&self) -> Vec<(String, DVec3)> {
        let (coaster, eye) = (self.editor.coaster(), self.eye());
        let layout = self.document.layout(coaster);
        let mut places = vec![("park centre".to_owned(), DVec3::ZERO)];
        places.extend(layout.pieces().map(|(piece, _, span)| {
            (
                format!("piece {piece}"),
                span.frame(span.length() / 2.0).rails(layout.profile()).position,
            )
        }));
        places.extend(
            layout
                .track()
                .joints()
                .iter()
                .enumerate()
                .map(|(index, joint)| (format!("joint {index}"), joint.pose.position)),
        );
        places.extend(
            EndHandle::of(layout, coaster, eye)
                .map(|end| (if end.end.backward { "start" } else { "end" }.into(), end.middle())),
        );
        if let Some(course) = self.editor.course(&self.document) {
            places.extend((0..course.gates.len()).map(|gate| {
                (format!("gate {gate}"), course.gate(gate, &self.document.land().terrain).position)
            }));
        }
        if let Some(gizmo) = self.editor.gizmo(&self.document, eye) {
            places.extend(
                (0..gizmo.bones.len().saturating_sub(1))
                    .map(|bone| (format!("bone {bone}"), gizmo.bone_middle(bone))),
            );
            for axis in Axis::RINGS {
                let eighths = gizmo.ring(axis).step_by(8).enumerate();
                places.extend(
                    eighths
                        .map(|(eighth, point)| (format!("{} ring {eighth}", axis.name()), point)),
                );
            }
            places.push(("Length arrow".into(), gizmo.arrow()));
        }
        places
    }
}
