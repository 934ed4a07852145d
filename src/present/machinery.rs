//! The parts of a coaster that move for its trains: the station's gates and the brakes' fins.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec3};

use crate::assets::stock;
use crate::math::ease;
use crate::scene::{Instance, Scene};
use crate::sim::CircuitState;

/// They are too small to see from beyond these metres.
pub const REACH: f32 = 70.0;
/// Metres that fins sink to let a train by.
const FIN_TRAVEL: f64 = 0.17;
/// Metres ahead of a train at which they begin to.
const FIN_LEAD: f64 = 4.0;
/// They are right up once they slow a train by this much, in metres a second squared.
const FULL_BRAKING: f64 = 2.0;

pub fn add_moving_parts(scene: &mut Scene, circuit: &CircuitState, viewer: Vec3) {
    let coaster = &circuit.coaster;
    let paint = coaster.track_model.look.livery.train;
    let is_near = |part: &Affine3A| viewer.distance(part.translation.into()) < REACH;
    // The gates open and shut with the restraints of the train that is in the station.
    let shut = circuit.trains.iter().map(|state| state.bars).fold(1.0, f64::min);
    let opening = Affine3A::from_rotation_y((1.0 - ease(shut) as f32) * FRAC_PI_2);
    let gates = coaster.station.iter().flat_map(|station| &station.gates);
    for gate in gates.filter(|gate| is_near(gate)) {
        scene.solids.push(Instance::new(&stock::AIR_GATE, *gate * opening, paint));
    }
    for fins in coaster.brake_fins.iter().filter(|fins| is_near(&fins.world_from_fins)) {
        let sinking = Vec3::NEG_Y * (FIN_TRAVEL * sunk(circuit, fins.distance)) as f32;
        let transform = fins.world_from_fins * Affine3A::from_translation(sinking);
        scene.solids.push(Instance::new(&stock::BRAKE_FINS, transform, paint));
    }
}

/// From 0 to 1, for the fins at a distance on the route. They stay up, unless they are letting a
/// train by.
fn sunk(circuit: &CircuitState, distance: f64) -> f64 {
    let line = &circuit.coaster.report.line;
    let for_each_train = circuit.trains.iter().map(|state| {
        let train = &state.train;
        let apart = (train.distance - distance).abs();
        let apart = line.lap.map_or(apart, |lap| (apart % lap).min(lap - apart % lap));
        let nearness = ease(1.0 - (apart - line.config.half_length()) / FIN_LEAD);
        let braking = ease(-train.drive * train.speed.signum() / FULL_BRAKING);
        let is_passing = train.speed.abs().min(1.0);
        nearness * is_passing * (1.0 - braking)
    });
    for_each_train.fold(0.0, f64::max)
}
