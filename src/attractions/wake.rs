//! The foam and the spray that a boat leaves.

use std::collections::VecDeque;

use glam::{DVec3, Vec3, Vec3Swizzles, dvec3};

use crate::assets::stock;
use crate::math::{Colour, Pose};
use crate::scene::{Instance, Scene, water_height};
use crate::train::GRAVITY;

const SPLASH_SECONDS: f64 = 0.03;
const FOAM_SECONDS: f64 = 2.4;
const FOAM: Colour = Colour::hex(0xe4f4fa);

struct Splash {
    place: DVec3,
    drift: DVec3,
    /// From 0 to 1.
    strength: f64,
    made: f64,
}

pub struct Wake {
    splashes: VecDeque<Splash>,
    seed: u64,
}

impl Default for Wake {
    fn default() -> Self {
        Self { splashes: VecDeque::with_capacity(1024), seed: 0 }
    }
}

impl Wake {
    pub fn follow(&mut self, boat: &Pose, velocity: DVec3, clock: f64) {
        while self
            .splashes
            .pop_front_if(|splash| !(0.0..FOAM_SECONDS).contains(&(clock - splash.made)))
            .is_some()
        {}
        let strength = ((velocity.length() - 1.0) / 11.0).min(1.0);
        if strength <= 0.0
            || self.splashes.back().is_some_and(|last| clock - last.made < SPLASH_SECONDS)
        {
            return;
        }
        self.seed += 1;
        let mut random = fastrand::Rng::with_seed(self.seed);
        for (side, aft) in [(-1.0, -0.6), (1.0, -0.6), (0.0, 2.4)] {
            let drift =
                boat.right() * (side * 2.2 + random.f64() - 0.5) * strength + velocity * 0.1;
            let place = boat.point(dvec3(side * 0.85, 0.0, aft + random.f64() * 0.6));
            self.splashes.push_back(Splash {
                place,
                drift,
                strength: strength * (0.6 + 0.4 * random.f64()),
                made: clock,
            });
        }
    }

    pub fn add_to(&self, scene: &mut Scene, clock: f64) {
        // Foam scatters light all ways, so by day it has no shaded side.
        let glow = FOAM.amount(0.6 * (1.0 - scene.daylight.night));
        let blob = |place: DVec3, size: Vec3| Instance {
            casts_shadow: false,
            size: 1.0,
            glow,
            ..Instance::upright(&stock::BALL, place.as_vec3(), size, FOAM)
        };
        for Splash { place, drift, strength, made } in &self.splashes {
            let age = (clock - made).clamp(0.0, FOAM_SECONDS * 0.999);
            let spread = *place + *drift * (1.0 - (-age * 0.8).exp()) / 0.8;
            let afloat = spread.with_y(water_height(spread.xz(), clock) + 0.02);
            let width =
                (strength * 0.55 * (0.3 + age * 3.0).min(1.0) * (1.0 - age / FOAM_SECONDS)) as f32;
            scene.solids.push(blob(afloat, Vec3::new(width, 0.02, width)));
            let thrown = 3.6 * strength * age - GRAVITY / 2.0 * age * age;
            if thrown > 0.0 {
                scene.solids.extend([0.5, 0.8, 1.2].map(|share| {
                    blob(
                        afloat + (DVec3::Y * thrown + *drift * age) * share,
                        Vec3::splat(0.05 / share as f32),
                    )
                }));
            }
        }
    }
}
