//! A read-only description of the game, in the manner of an accessibility tree. Tests read it
//! to find things to point at, and to wait for an effect instead of for a time.

use std::collections::BTreeMap;

use glam::DVec3;
use serde_json::{Value, json};

use super::Game;
use crate::catalog::Record;
use crate::editor::{Axis, EndHandle, Gizmo, ToolKind};
use crate::input::{Grasp, Hand, Reader};
use crate::player::Mode;
use crate::track::Bend;
use crate::ui::{Dialog, GameView};

/// Of the points round a ring, one in this many is listed, which makes eight.
const RING_STRIDE: usize = 8;

impl Game {
    /// Places are pixels on the desktop, and points of the room in a headset.
    pub fn probe(&self) -> Value {
        let game = self.view();
        let coaster = game.view.coaster();
        let warnings: Vec<_> =
            coaster.report.warnings.iter().map(|warning| warning.kind.code()).collect();
        let error = match self.ui.dialogs.open() {
            Some(Dialog::Error(message)) => Some(message),
            _ => None,
        };
        let mut probe = json!({
            "frame": self.frames,
            "fading": game.player.is_fading(),
            "park": game.view.park.design.name,
            "unsaved": game.has_unsaved,
            "coasters": game.view.park.coasters.len(),
            "attractions": game.view.park.design.attractions.len(),
            "pieces": coaster.track().piece_count(),
            "closed": coaster.layout().is_closed(),
            "length": coaster.layout().length(),
            "completes": coaster.report.completes,
            "inversions": coaster.report.statistics.inversions,
            "warnings": warnings,
            "elements": coaster.track().outline().iter().map(|laid| laid.kind().code()).collect::<Vec<_>>(),
            "element": game.view.element().map(|element| element.kind.code()),
            "solving": self.is_working(),
            "tool": format!("{:?}", game.view.tool()),
            "holding": game.editor.grasp() != Grasp::Nothing,
            "shape": game.view.selected_bend().map(describe_bend),
            "props": game.view.park.land().scenery.len(),
            "scale": game.table_scale(),
            "pointers": game.input.hands().map(|hands| hands.hands.each_ref().map(describe_pointer)),
            "panels": self.ui.shows_panels(&game),
            "hint": self.ui.hint(&game),
            "notice": self.ui.notice(),
            "tool_tip": self.ui.tool_tip(&game).map(|tip| format!("{} {}", tip.title, tip.text)),
            "error": error,
            "dialog": self.ui.dialogs.open().map(Dialog::title),
            "highlighted": self.ui.dialogs.highlighted().map(|choice| choice.label),
            "autosave_failure": game.autosave_failure,
            "tutorial": self.ui.tutorial.step().map(|step| format!("{step:?}")),
            "places": self.places(),
        });
        describe_mode(game.player.mode(), &mut probe);
        describe_guests(&game, &mut probe);
        probe
    }

    /// Where a point of the park appears.
    pub(super) fn place_of(&self, point: DVec3) -> DVec3 {
        let in_room = self.systems.player.rig.viewpoint().stage().to_room(point);
        match &self.systems.input.reader {
            Reader::Desktop(mouse) => mouse.pixel_of(in_room).extend(0.0).as_dvec3(),
            Reader::Headset(_) => in_room,
        }
    }

    pub(super) fn places(&self) -> BTreeMap<String, DVec3> {
        let mut places = park_places(&self.view());
        for place in places.values_mut() {
            *place = self.place_of(*place);
        }
        places.extend(self.ui.button_places().map(|(name, place)| (name.into(), place)));
        places
    }
}

fn describe_bend(bend: Bend) -> Value {
    json!({
        "turn": bend.turn.to_degrees(),
        "incline": bend.incline.to_degrees(),
        "bank": bend.bank.to_degrees(),
        "length": bend.length,
    })
}

fn describe_pointer(hand: &Hand) -> Option<Value> {
    hand.ray().map(
        |ray| json!({ "origin": ray.origin, "direction": ray.direction, "bare": hand.is_bare() }),
    )
}

fn describe_mode(mode: &Mode, probe: &mut Value) {
    match mode {
        Mode::Build => {}
        Mode::Walk(walk) => probe["walk"] = json!(walk.pose.position),
        Mode::Ride(ride) => {
            probe["ride"] = json!({
                "moving": !ride.is_waiting,
                "speed": ride.speed(),
                "laps": ride.train.laps,
                "distance": ride.train.train.distance,
            });
        }
        Mode::Drive(drive) => {
            probe["drive"] = json!({
                "craft": drive.attraction.craft.id(),
                "speed": drive.speed(),
                "heading": drive.view.heading(),
                "touring": drive.is_touring,
                "waiting": drive.is_waiting,
            });
        }
    }
}

fn describe_guests(game: &GameView, probe: &mut Value) {
    probe["cash"] = json!(game.cash());
    probe["stars"] =
        json!(game.history.park().attempt.as_ref().map(|attempt| attempt.accounts.star_count()));
    probe["guests"] = json!(game.view.world.crowd().map(|crowd| crowd.digest.guests));
    probe["guest"] = json!(game.view.selected_guest().map(|guest| &guest.doing));
}

fn park_places(game: &GameView) -> BTreeMap<String, DVec3> {
    let view = &game.view;
    let layout = view.coaster().layout();
    let mut places = BTreeMap::from([("park centre".into(), DVec3::ZERO)]);
    for piece in layout.pieces() {
        places.insert(
            format!("piece {}", piece.index),
            piece.rails(piece.span.length() / 2.0).position,
        );
    }
    for (index, joint) in layout.track().joints().iter().enumerate() {
        places.insert(format!("joint {index}"), joint.pose.position);
    }
    for handle in EndHandle::of(layout, view.coaster().id, view.eye) {
        let name = if handle.end.backward { "start" } else { "end" };
        places.insert(name.into(), handle.middle());
    }
    if let Some(attraction) = view.attraction() {
        for gate in 0..attraction.gates.len() {
            places
                .insert(format!("gate {gate}"), attraction.gate(gate, view.park.ground()).position);
        }
    }
    for (number, laid) in layout.track().outline().iter().enumerate() {
        let middle = &layout.stretch(&laid.pieces)[laid.pieces.len() / 2];
        places
            .insert(format!("element {number}"), middle.rails(middle.span.length() / 2.0).position);
    }
    if *view.tool() == ToolKind::Guests {
        places.extend(view.world.guests().next().map(|(_, middle)| ("a guest".into(), middle)));
    }
    for arrow in game.editor.arrows(view) {
        places.insert(format!("{} handle", arrow.quantity.name()), arrow.middle);
    }
    if let Some(gizmo) = game.editor.gizmo(view) {
        add_handles(&gizmo, &mut places);
    }
    places
}

fn add_handles(gizmo: &Gizmo, places: &mut BTreeMap<String, DVec3>) {
    for bone in 0..gizmo.bone_count() {
        places.insert(format!("bone {bone}"), gizmo.bone_middle(bone));
        places.insert("last bone".into(), gizmo.bone_middle(bone));
    }
    for axis in Axis::RINGS {
        for (eighth, point) in gizmo.ring(axis).step_by(RING_STRIDE).enumerate() {
            places.insert(format!("{} ring {eighth}", axis.name()), point);
        }
    }
    places.insert("Length arrow".into(), gizmo.arrow());
}
