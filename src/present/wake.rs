//! The foam and the spray behind a boat.

use crate::math::Colour;
use crate::park::land::WATER_LEVEL;
use crate::scene::{Particle, Scene, WAVE_REACH, water_height};
use crate::sim::Splash;
use crate::train::GRAVITY;
use glam::{DVec3, FloatExt, Vec3Swizzles};

const FOAM: Colour = Colour::hex(0xe4f4fa);
const FOAM_OPACITY: f64 = 0.75;
/// Metres: of a patch as it rises and as it fades, and from the water up to it.
const FOAM_RADII: [f64; 2] = [0.35, 1.3];
const FOAM_HEIGHT: f64 = 0.06;
/// Per second.
const DRIFT_DAMPING: f64 = 0.8;
/// Metres a second, upward, of the strongest splash.
const SPRAY_SPEED: f64 = 3.6;
/// The drops of a splash fly these shares as far, and the farther are the smaller.
const DROP_REACHES: [f64; 3] = [0.5, 0.8, 1.2];
const DROP_RADIUS: f64 = 0.13;
/// Beyond these metres from the viewer, foam is too small to show the swell under it.
const SWELL_REACH: f64 = 80.0;

pub fn add_wake(scene: &mut Scene, splashes: &[Splash], time: f64) {
    let viewer = scene.world_from_stage.translation.as_dvec3();
    for splash in splashes {
        let age = (time - splash.made).clamp(0.0, Splash::SECONDS * 0.999);
        let drifted =
            splash.place + splash.drift * (1.0 - (-age * DRIFT_DAMPING).exp()) / DRIFT_DAMPING;
        let is_near = drifted.distance_squared(viewer) < SWELL_REACH * SWELL_REACH;
        let water =
            if is_near { water_height(drifted.xz(), time) } else { WATER_LEVEL + WAVE_REACH };
        let afloat = drifted.with_y(water + FOAM_HEIGHT);
        let share = age / Splash::SECONDS;
        let seed = splash.drift.x as f32 * 10.0;
        let colour =
            FOAM.amount((FOAM_OPACITY * splash.strength.sqrt() * (1.0 - share).powi(2)) as f32);
        let puff = |place: DVec3, radius: f64| {
            Particle::puff(place.as_vec3(), radius as f32, colour, seed)
        };
        let radius = FOAM_RADII[0].lerp(FOAM_RADII[1], share.sqrt());
        scene.add_particle(Particle { flatness: 1.0, ..puff(afloat, radius) });

        let height = SPRAY_SPEED * splash.strength * age - GRAVITY / 2.0 * age * age;
        if height > 0.0 {
            let flight = DVec3::Y * height + splash.drift * age;
            for reach in DROP_REACHES {
                scene.add_particle(puff(afloat + flight * reach, DROP_RADIUS / reach));
            }
        }
    }
}
