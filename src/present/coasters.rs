//! Track, supports and trains.

use crate::document::{ColourScale, CompiledCoaster};
use crate::editor::{EditView, Editor, REFUSED};
use crate::math::Colour;
use crate::scene::{Scene, TrainLook};
use crate::sim::WorldView;

const GHOST: Colour = Colour::hex(0xd8f4ff).amount(0.8);

/// `scale` is what the track's colour shows, if not its paint.
pub fn add_coasters(
    scene: &mut Scene,
    editor: &Editor,
    view: &EditView,
    scale: Option<ColourScale>,
) {
    for coaster in &view.park.coasters {
        let draft = view.draft_model(coaster.id);
        let stand_in = editor.stand_in(coaster.id).filter(|_| draft.is_none());
        let shown = stand_in.unwrap_or(view.shown(coaster));
        let track = draft.unwrap_or(&shown.track_model);
        scene.add_untinted(&shown.supports_model.assembly);

        let readings = scale.map(|scale| shown.readings(scale));
        let tints = track.modules.iter().enumerate().map(|(index, module)| {
            let glow = editor.glow(coaster.id, module.piece, view);
            // The readings of track in the hand may be a frame behind, and so a module short.
            let reading = readings.as_ref().and_then(|all| all.get(index).or(all.last()));
            // A reading is covered only by a refusal or an erasure.
            reading.copied().filter(|_| glow != REFUSED).unwrap_or(glow)
        });
        let is_tinted = readings.is_some() || view.may_glow(coaster.id);
        scene.add_assembly(&track.assembly, is_tinted.then_some(tints));
    }
}

/// Those of a coaster with a preview are left out, since they know nothing of its new track.
pub fn add_trains(scene: &mut Scene, view: &EditView, world: WorldView) {
    for coaster in view.park.coasters.iter().filter(|each| view.draft_model(each.id).is_none()) {
        let Some(circuit) = world.circuit(coaster.id) else { continue };
        if circuit.coaster.track() != coaster.track() {
            continue;
        }
        for (index, train) in circuit.trains.iter().enumerate() {
            let look = TrainLook { restraints: train.bars, ..train_look(&circuit.coaster) };
            let rails = |row, ahead| circuit.rails(index, row, ahead, world.blend);
            look.add_parts(&scene.assets, rails, &mut scene.solids);
        }
    }
}

/// A pale train that goes over the test run again and again, wherever real ones cannot show it.
pub fn add_ghost_trains(scene: &mut Scene, view: &EditView, time: f64) {
    let first_part = scene.solids.len();
    for coaster in &view.park.coasters {
        let shown = view.shown(coaster);
        if shown.report.completes && view.draft_model(coaster.id).is_none() {
            continue;
        }
        let middle = shown.report.looping(time);
        let rails =
            |row, ahead: f64| shown.layout().rails(middle + shown.config().offset(row) + ahead);
        TrainLook { paint: GHOST, ..train_look(shown) }.add_parts(
            &scene.assets,
            rails,
            &mut scene.solids,
        );
    }
    for part in &mut scene.solids[first_part..] {
        part.glow = GHOST;
        part.casts_shadow = false;
    }
}

fn train_look(coaster: &CompiledCoaster) -> TrainLook<'_> {
    TrainLook {
        model: &coaster.kind.car,
        cars: coaster.config().cars,
        paint: coaster.track_model.look.livery.train,
        restraints: 1.0,
    }
}
