//! What the rides and the guests sound like from where the player is.
//!
//! Each noise has a loudness and a pitch, set by ear against speeds in metres a second.

use glam::DVec3;

use crate::catalog::WheelSound;
use crate::formats::Volumes;
use crate::math::{Pose, Sphere};
use crate::scene::{SoundLevels, SoundLoop, Soundscape, Voice};
use crate::sim::{CircuitState, CraftParts, CraftState, WorldView};
use crate::track::Section;
use crate::train::{GRAVITY, Train};

/// A ride is at its loudest within this many metres, and half as loud at twice as many.
const NEAR: f64 = 9.0;

/// `world` is `None` while it is paused, and `clicks` counts the interface's. `enclosure` is as in
/// [`Soundscape`].
pub fn soundscape(
    world: Option<WorldView>,
    head: &Pose,
    enclosure: f32,
    volumes: Volumes,
    clicks: u32,
) -> Soundscape {
    let mut listener =
        Listener { head: *head, volume: gain(volumes.rides), nearest: [None; Soundscape::VOICES] };
    if let Some(world) = world {
        for circuit in world.snapshot.circuits.iter().filter(|circuit| circuit.wreck.is_none()) {
            if listener.may_hear(circuit.coaster.track_model.assembly.bounds) {
                hear_trains(circuit, world.blend, &mut listener);
            }
        }
        for craft in &world.snapshot.craft {
            hear_craft(craft, &mut listener);
        }
        for (place, levels) in super::guests::voices(world, head.position) {
            listener.hear(place, levels);
        }
    }
    let voices = listener.nearest.map(Option::unwrap_or_default);
    Soundscape { voices, enclosure, clicks, click_loudness: gain(volumes.interface) }
}

/// A volume seems to rise evenly when the square root of its gain does.
fn gain(percent: u8) -> f32 {
    (f32::from(percent.min(100)) / 100.0).powi(2)
}

struct Listener {
    head: Pose,
    volume: f32,
    /// The nearest first.
    nearest: [Option<Voice>; Soundscape::VOICES],
}

impl Listener {
    /// False if all its voices are taken by what is nearer than anything in a sphere.
    fn may_hear(&self, bounds: Sphere) -> bool {
        let least = bounds.centre.distance(self.head.position.as_vec3()) - bounds.radius;
        self.nearest[Soundscape::VOICES - 1].is_none_or(|voice| voice.position.length() > least)
    }
    fn hear(&mut self, place: DVec3, mut levels: SoundLevels) {
        let distance = place.distance(self.head.position) as f32;
        let is_farther =
            |voice: &Option<Voice>| voice.is_none_or(|voice| voice.position.length() >= distance);
        let Some(rank) = self.nearest.iter().position(is_farther) else { return };

        let falloff = (NEAR as f32 / distance).min(1.0);
        for level in levels.0.values_mut() {
            level.loudness *= falloff * self.volume;
        }
        // Wind is in the rider's own ears, and does not carry.
        levels.0[SoundLoop::Wind].loudness *= falloff;
        let position = self.head.affine().inverse().transform_point3(place).as_vec3();
        self.nearest[rank..].rotate_right(1);
        self.nearest[rank] = Some(Voice { position, levels });
    }
}

fn hear_trains(circuit: &CircuitState, blend: f64, listener: &mut Listener) {
    let line = &circuit.coaster.report.line;
    // A train that is poised at a mark has its speed, but stands still.
    let silent = usize::from(circuit.is_waiting);
    for (index, state) in circuit.trains.iter().enumerate().skip(silent) {
        let forces = state.train.forces(line);
        let middle = circuit.rough_rails(index, line.config.middle_row(), 0.0, blend).position;
        let load = forces.vertical.hypot(forces.lateral);
        listener.hear(middle, train_levels(&state.train, load, circuit.coaster.kind.sound));
    }
}

/// For a train whose wheels carry `load` times its weight.
fn train_levels(train: &Train, load: f64, wheels: WheelSound) -> SoundLevels {
    let speed = train.speed.abs();
    // In g, and negative under braking.
    let effort = train.drive * train.speed.signum() / GRAVITY;
    let moving = (speed / 2.0).min(1.0);
    let loudness = speed / 30.0 * (0.55 + 0.2 * load);
    let pitch = wheels.pitch * (0.6 + speed / 32.0);
    let rolling = SoundLevels::default()
        .with(SoundLoop::Wheels, wheels.tube * loudness, pitch)
        .with(SoundLoop::Roar, wheels.box_spine * loudness, pitch)
        .with(SoundLoop::Clatter, wheels.timber * loudness, pitch)
        .with(SoundLoop::Wind, (speed / 34.0).powi(2), 0.7 + speed / 40.0)
        .with(SoundLoop::Brake, -0.6 * effort * moving, 0.8 + speed / 60.0);
    match train.section {
        Section::Lift { .. } if effort > 0.0 => {
            rolling.with(SoundLoop::Chain, 0.5 * moving, speed / 5.0)
        }
        Section::Launch { .. } => {
            rolling.with(SoundLoop::Launch, 0.6 * effort * moving, 0.5 + speed / 14.0)
        }
        _ => rolling,
    }
}

fn hear_craft(craft: &CraftState, listener: &mut Listener) {
    let speed = craft.velocity.length();
    let levels = match &craft.parts {
        CraftParts::Boat { effort, .. } => SoundLevels::default()
            .with(SoundLoop::Engine, 0.2 + 0.35 * effort, 0.9 + 0.9 * effort + speed / 25.0)
            .with(SoundLoop::Water, 0.06 + speed / 26.0, 0.8 + speed / 40.0),
        CraftParts::Tank(tank) => {
            let pace = tank.belts.iter().map(|belt| belt.speed().abs()).fold(0.0, f64::max);
            let engine = SoundLevels::default().with(
                SoundLoop::Engine,
                0.3 + pace / 22.0,
                0.5 + pace / 16.0,
            );
            engine.with(SoundLoop::Chain, (pace / 9.0).min(0.4), 0.6 + pace / 5.0)
        }
        CraftParts::Gulls { caller, .. } => {
            listener.hear(*caller, SoundLevels::default().with(SoundLoop::Cry, 0.45, 1.0));
            SoundLevels::default()
                .with(SoundLoop::Wind, (speed / 30.0).powi(2), 0.6 + speed / 40.0)
                .with(SoundLoop::Cry, 0.2, 0.6)
        }
    };
    listener.hear(craft.motion.now.position, levels);
}
