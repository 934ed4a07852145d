//! What the trains sound like from where the player is.

use super::traffic::{Circuit, Traffic};
use crate::scene::{Level, Noise, Soundscape, Voice};
use crate::track::{Pose, Section};
use crate::train::{GRAVITY, Train};

/// A train is at its loudest within this many metres, and half as loud at twice as many.
const NEAR: f64 = 9.0;

/// The voices of the nearest trains. `aboard` is the coaster whose first train the head is in.
pub fn voices(
    traffic: &Traffic,
    head: &Pose,
    aboard: Option<usize>,
    volume: f32,
) -> [Voice; Soundscape::VOICES] {
    let mut nearest = [(f32::INFINITY, Voice::default()); Soundscape::VOICES];
    for (coaster, circuit) in
        traffic.circuits.iter().enumerate().filter(|(_, circuit)| !circuit.is_airborne())
    {
        // A train that is poised at a mark has its speed, but stands still.
        for index in
            (0..circuit.services().len()).filter(|&index| index > 0 || !circuit.is_waiting())
        {
            let voice = voice(circuit, index, head, aboard == Some(coaster) && index == 0, volume);
            let rank = nearest.partition_point(|(distance, _)| *distance < voice.position.length());
            if rank < nearest.len() {
                nearest[rank..].rotate_right(1);
                nearest[rank] = (voice.position.length(), voice);
            }
        }
    }
    nearest.map(|(_, voice)| voice)
}

fn voice(circuit: &Circuit, index: usize, head: &Pose, aboard: bool, volume: f32) -> Voice {
    let (line, train) = (&circuit.built.report.line, &circuit.services()[index].train);
    let place = circuit.rails(index, line.fleet.middle_row(), 0.0).position;
    let position = head.affine().inverse().transform_point3(place);
    let (forces, gain) =
        (train.forces(line, 0.0), (NEAR / position.length()).min(1.0) as f32 * volume);
    let level = |noise| {
        let (loudness, pitch) = level(noise, train, forces.vertical.hypot(forces.lateral));
        let share = if noise == Noise::Wind && !aboard { 0.2 } else { 1.0 };
        Level { loudness: loudness.clamp(0.0, 1.0) as f32 * share * gain, pitch: pitch as f32 }
    };
    Voice { position: position.as_vec3(), levels: Noise::ALL.map(level) }
}

/// The loudness and the pitch, for a train whose wheels carry `load` times its weight.
fn level(noise: Noise, train: &Train, load: f64) -> (f64, f64) {
    let (speed, effort) = (train.speed.abs(), train.drive * train.speed.signum() / GRAVITY);
    let moving = (speed / 2.0).min(1.0);
    match (noise, train.section) {
        (Noise::Wheels, _) => (speed / 30.0 * (0.55 + 0.2 * load), 0.6 + speed / 32.0),
        (Noise::Wind, _) => ((speed / 34.0).powi(2), 0.7 + speed / 40.0),
        (Noise::Chain, Section::Lift { .. }) if effort > 0.0 => (0.5 * moving, speed / 5.0),
        (Noise::Launch, Section::Launch { .. }) => (0.6 * effort * moving, 0.5 + speed / 14.0),
        (Noise::Brake, _) => (-0.6 * effort * moving, 0.8 + speed / 60.0),
        (Noise::Chain | Noise::Launch, _) => (0.0, 1.0),
    }
}
