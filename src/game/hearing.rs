//! What the rides sound like from where the player is.

use glam::DVec3;

use super::fairground::Fairground;
use super::traffic::Traffic;
use crate::math::Pose;
use crate::scene::{Levels, Noise, Soundscape, Voice};
use crate::track::Section;
use crate::train::{GRAVITY, Train};

/// A ride is at its loudest within this many metres, and half as loud at twice as many.
const NEAR: f64 = 9.0;

/// The voices of the nearest rides.
pub fn voices(
    traffic: &Traffic,
    fairground: &Fairground,
    head: &Pose,
    volume: f32,
) -> [Voice; Soundscape::VOICES] {
    let mut nearest = [(f64::INFINITY, Voice::default()); Soundscape::VOICES];
    for (place, mut levels) in trains(traffic).chain(crafts(fairground)) {
        let position = head.affine().inverse().transform_point3(place);
        let gain = (NEAR / position.length()).min(1.0) as f32;
        levels.0.values_mut().for_each(|level| level.loudness *= gain * volume);
        // Wind is in the rider's own ears, and does not carry.
        levels.0[Noise::Wind].loudness *= gain;
        let rank = nearest.partition_point(|(distance, _)| *distance < position.length());
        if rank < nearest.len() {
            nearest[rank..].rotate_right(1);
            nearest[rank] = (position.length(), Voice { position: position.as_vec3(), levels });
        }
    }
    nearest.map(|(_, voice)| voice)
}

fn crafts(fairground: &Fairground) -> impl Iterator<Item = (DVec3, Levels)> {
    fairground.courses.iter().flat_map(|course| {
        let cries = course
            .vehicle
            .callers()
            .map(|place| (place, Levels::default().with(Noise::Cry, 0.45, 1.0)));
        [(course.vehicle.pose(1.0).position, course.vehicle.sounds())].into_iter().chain(cries)
    })
}

fn trains(traffic: &Traffic) -> impl Iterator<Item = (DVec3, Levels)> {
    traffic.circuits.iter().filter(|circuit| !circuit.is_airborne()).flat_map(|circuit| {
        // A train that is poised at a mark has its speed, but stands still.
        (usize::from(circuit.is_waiting())..circuit.trains().len()).map(|index| {
            let (line, train) = (&circuit.built.report.line, &circuit.trains()[index].train);
            let forces = train.forces(line, 0.0);
            (
                circuit.rails(index, line.config.middle_row(), 0.0).position,
                levels(train, forces.vertical.hypot(forces.lateral)),
            )
        })
    })
}

/// For a train whose wheels carry `load` times its weight.
fn levels(train: &Train, load: f64) -> Levels {
    let (speed, effort) = (train.speed.abs(), train.drive * train.speed.signum() / GRAVITY);
    let moving = (speed / 2.0).min(1.0);
    let rolling = Levels::default()
        .with(Noise::Wheels, speed / 30.0 * (0.55 + 0.2 * load), 0.6 + speed / 32.0)
        .with(Noise::Wind, (speed / 34.0).powi(2), 0.7 + speed / 40.0)
        .with(Noise::Brake, -0.6 * effort * moving, 0.8 + speed / 60.0);
    match train.section {
        Section::Lift { .. } if effort > 0.0 => {
            rolling.with(Noise::Chain, 0.5 * moving, speed / 5.0)
        }
        Section::Launch { .. } => {
            rolling.with(Noise::Launch, 0.6 * effort * moving, 0.5 + speed / 14.0)
        }
        _ => rolling,
    }
}
