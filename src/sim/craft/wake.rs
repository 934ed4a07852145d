//! The splashes that a boat leaves.

use std::collections::VecDeque;

use glam::{DVec3, dvec3};

use crate::math::Pose;

const SECONDS_BETWEEN_SPLASHES: f64 = 0.03;
/// A wake begins at the first speed, in metres a second, and is at its strongest at the second.
const FAINTEST_SPEED: f64 = 1.0;
const STRONGEST_SPEED: f64 = 12.0;
/// Where they rise: at each side of the bow, and at the stern.
const SOURCES: [DVec3; 3] = [dvec3(-0.85, 0.0, -0.6), dvec3(0.85, 0.0, -0.6), dvec3(0.0, 0.0, 2.4)];
/// They are scattered over this many metres aft of there.
const SCATTER: f64 = 0.6;
/// Metres a second outward, for each metre from the keel.
const SPREAD: f64 = 2.2 / 0.85;
/// The share of the boat's velocity that they keep.
const DRAGGED_ALONG: f64 = 0.1;

#[derive(Clone, Copy)]
pub struct Splash {
    pub place: DVec3,
    /// Its velocity at first.
    pub drift: DVec3,
    /// From 0 to 1.
    pub strength: f64,
    /// The world's time when it rose.
    pub made: f64,
}

impl Splash {
    /// How long its foam lasts.
    pub const SECONDS: f64 = 2.4;
}

pub struct Wake {
    /// The oldest first.
    splashes: VecDeque<Splash>,
    random: fastrand::Rng,
}

impl Default for Wake {
    fn default() -> Self {
        Self { splashes: VecDeque::new(), random: fastrand::Rng::with_seed(0) }
    }
}

impl Wake {
    pub fn follow(&mut self, boat: &Pose, velocity: DVec3, time: f64) {
        self.splashes.retain(|splash| time - splash.made < Splash::SECONDS);
        let strength = (velocity.length() - FAINTEST_SPEED) / (STRONGEST_SPEED - FAINTEST_SPEED);
        let is_due =
            self.splashes.back().is_none_or(|last| time - last.made >= SECONDS_BETWEEN_SPLASHES);
        if strength <= 0.0 || !is_due {
            return;
        }
        let strength = strength.min(1.0);
        for source in SOURCES {
            let outward = source.x * SPREAD + self.random.f64() - 0.5;
            self.splashes.push_back(Splash {
                drift: boat.right() * outward * strength + velocity * DRAGGED_ALONG,
                place: boat.point(source + DVec3::Z * self.random.f64() * SCATTER),
                strength: strength * (0.6 + 0.4 * self.random.f64()),
                made: time,
            });
        }
    }

    pub fn splashes(&self) -> Vec<Splash> {
        self.splashes.iter().copied().collect()
    }
}
