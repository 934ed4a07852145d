//! The foam and the spray behind a boat.

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::assets::stock;
use crate::math::Colour;
use crate::scene::{Instance, Scene, water_height};
use crate::sim::Splash;
use crate::train::GRAVITY;

const FOAM: Colour = Colour::hex(0xe4f4fa);
/// Foam scatters light all ways, so by day it has no shaded side.
const DAYLIGHT_GLOW: f32 = 0.6;
/// Metres: of the widest patch, and of any patch's thickness.
const FOAM_RADIUS: f64 = 0.55;
const FOAM_THICKNESS: f32 = 0.02;
/// Per second.
const DRIFT_DAMPING: f64 = 0.8;
/// Metres a second, upward, of the strongest splash.
const SPRAY_SPEED: f64 = 3.6;
/// The drops of a splash fly these shares as far, and the farther are the smaller.
const DROP_REACHES: [f64; 3] = [0.5, 0.8, 1.2];
const DROP_RADIUS: f64 = 0.05;

pub fn add_wake(scene: &mut Scene, splashes: &[Splash], time: f64) {
    let glow = FOAM.amount(DAYLIGHT_GLOW * (1.0 - scene.daylight.night));
    let mut add_blob = |place: DVec3, size: Vec3| {
        let blob = Instance::upright(&stock::BALL, place.as_vec3(), size, FOAM);
        scene.solids.push(Instance { casts_shadow: false, size: 1.0, glow, ..blob });
    };
    for splash in splashes {
        let age = (time - splash.made).clamp(0.0, Splash::SECONDS * 0.999);
        let drifted =
            splash.place + splash.drift * (1.0 - (-age * DRIFT_DAMPING).exp()) / DRIFT_DAMPING;
        let afloat = drifted.with_y(water_height(drifted.xz(), time) + f64::from(FOAM_THICKNESS));
        let grown = (0.3 + age * 3.0).min(1.0);
        let left = 1.0 - age / Splash::SECONDS;
        let radius = (splash.strength * FOAM_RADIUS * grown * left) as f32;
        add_blob(afloat, Vec3::new(radius, FOAM_THICKNESS, radius));

        let height = SPRAY_SPEED * splash.strength * age - GRAVITY / 2.0 * age * age;
        if height > 0.0 {
            let flight = DVec3::Y * height + splash.drift * age;
            for reach in DROP_REACHES {
                add_blob(afloat + flight * reach, Vec3::splat((DROP_RADIUS / reach) as f32));
            }
        }
    }
}
