//! Track, supports and trains.

use std::sync::Arc;

use glam::Vec3;

use super::machinery::{self, add_moving_parts};
use crate::document::CompiledCoaster;
use crate::editor::{EditView, Editor, REFUSED};
use crate::math::Colour;
use crate::player::Mode;
use crate::scene::{Instance, Scene, TrainLook};
use crate::sim::{CircuitState, WorldView};

/// Beyond these metres from its coaster, a car is under three pixels wide in a headset.
const TRAIN_REACH: f32 = 650.0;
/// Beyond these a rider is hidden by their own seat, and a car need not be just where that is.
pub(super) const RIDER_REACH: f32 = 130.0;
const GHOST: Colour = Colour::hex(0xd8f4ff).amount(0.8);
/// For track that is refused or about to be erased. No paint looks like it, as red would.
const HAZARD_STRIPES: [Colour; 2] =
    [Colour::hex(0xffe21a).amount(0.95), Colour::hex(0x121216).amount(0.95)];

pub fn add_coasters(scene: &mut Scene, editor: &Editor, view: &EditView, mode: &Mode) {
    for coaster in view.park.coasters.iter().map(Arc::as_ref).chain(view.newcomer()) {
        let scale = view.colour_scale(coaster.id).filter(|_| mode.is_building());
        let draft = view.draft_model(coaster.id);
        let stand_in = editor.stand_in(coaster.id).filter(|_| draft.is_none());
        let shown = stand_in.unwrap_or(view.shown(coaster));
        let track = draft.unwrap_or(&shown.track_model);
        scene.add_untinted(&shown.supports_model.assembly);
        if let Some(station) = &shown.station {
            scene.add_untinted(&station.assembly);
        }

        let readings = scale.map(|scale| shown.readings(scale));
        let tints = track.modules.iter().enumerate().map(|(index, module)| {
            let glow = editor.glow(coaster.id, module.piece, view);
            // The readings of track in the hand may be a frame behind, and so a module short.
            let reading = readings.as_ref().and_then(|all| all.get(index).or(all.last()));
            // A reading is covered only by a refusal or an erasure.
            if glow == REFUSED {
                return HAZARD_STRIPES[index % HAZARD_STRIPES.len()];
            }
            reading.copied().unwrap_or(glow)
        });
        let is_tinted = readings.is_some() || (mode.is_building() && view.may_glow(coaster.id));
        if matches!(mode, Mode::Ride(ride) if ride.coaster.id == coaster.id) {
            scene.ridden_track = Some(scene.assemblies.len());
        }
        scene.add_assembly(&track.assembly, is_tinted.then_some(tints));
    }
}

/// Track that is under the ground shows through it as a dashed line.
pub fn add_buried_track(scene: &mut Scene, view: &EditView) {
    /// A dash is this share of the way to the next module, and this much as thick as it is far.
    const DASH: f32 = 0.62;
    const THICKNESS: f32 = 0.0028;
    let landscape = view.landscape();
    for (coaster, in_tunnels) in view.park.coasters.iter().zip(&view.park.buried_track) {
        let colour = coaster.track_model.look.livery.spine.mix(Colour::WHITE, 0.4);
        let add_dash = |[from, to]: [Vec3; 2]| {
            let radius = from.distance(view.eye.as_vec3()) * THICKNESS;
            scene.buried.push(Instance::rod(from, from.lerp(to, DASH), radius, colour).glowing());
        };
        match view.draft_model(coaster.id) {
            Some(draft) => landscape.buried_parts(draft).for_each(add_dash),
            None => in_tunnels.iter().copied().for_each(add_dash),
        }
    }
}

/// Those of a coaster with a preview are left out, since they know nothing of its new track.
pub fn shows_trains(circuit: &CircuitState, view: &EditView) -> bool {
    let coaster = &circuit.coaster;
    view.draft_model(coaster.id).is_none()
        && view.park.coaster(coaster.id).is_some_and(|built| built.track() == coaster.track())
}

pub fn add_trains(scene: &mut Scene, view: &EditView, world: WorldView, mode: &Mode) {
    for circuit in world.snapshot.circuits.iter().filter(|circuit| shows_trains(circuit, view)) {
        let viewer = scene.world_from_stage.translation.into();
        let bounds = circuit.coaster.track_model.assembly.bounds;
        let distance = bounds.centre.distance(viewer) - bounds.radius;
        if distance > TRAIN_REACH {
            continue;
        }
        if distance < machinery::REACH {
            add_moving_parts(scene, circuit, viewer);
        }
        for (index, train) in circuit.trains.iter().enumerate() {
            let look = TrainLook {
                restraints: train.bars,
                angles: std::array::from_fn(|row| train.angle(row, world.blend)),
                rolled: circuit.distance(index, world.blend),
                viewer: Some(viewer),
                ..train_look(&circuit.coaster)
            };
            let rails_of = if distance < RIDER_REACH {
                CircuitState::rails
            } else {
                CircuitState::rough_rails
            };
            let rails = |row, ahead| rails_of(circuit, index, row, ahead, world.blend);
            if let Mode::Ride(ride) = mode
                && let Some(cockpit) = ride.cockpit(circuit.coaster.id, index)
            {
                let own_car = |_, ahead| cockpit.carry(&rails(ride.seat.row, ahead));
                let angles = [look.angles[ride.seat.row]; _];
                TrainLook { cars: 1, angles, ..look }.add_parts(
                    &scene.assets,
                    own_car,
                    &mut scene.solids,
                );
                continue;
            }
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
        let is_selected = |piece| {
            view.coaster().id == coaster.id
                && view.selection().is_some_and(|selection| selection.pieces().contains(&piece))
        };
        let reach = shown.config().half_length();
        let mut under_it = shown.layout().route().iter().filter(|leg| {
            leg.distances.start < middle + reach && middle - reach < leg.distances.end
        });
        if under_it.any(|leg| is_selected(leg.piece)) {
            continue;
        }
        let rails =
            |row, ahead: f64| shown.layout().rails(middle + shown.config().offset(row) + ahead);
        let mut look = TrainLook { paint: GHOST, ..train_look(shown) };
        for row in 0..look.cars {
            look.angles[row] = shown.report.looping_angle(row, time);
        }
        look.add_parts(&scene.assets, rails, &mut scene.solids);
    }
    for part in &mut scene.solids[first_part..] {
        part.glow = GHOST;
        part.casts_shadow = false;
    }
}

fn train_look(coaster: &CompiledCoaster) -> TrainLook<'_> {
    let paint = coaster.track_model.look.livery.train;
    TrainLook::parked(&coaster.kind, coaster.config().cars, paint)
}
