//! The arc that a hand throws to show where a teleport would land.

use glam::DVec3;

use crate::math::Ray;
use crate::park::Terrain;
use crate::train::GRAVITY;

/// Metres a second, which carries about 50 m at best.
const THROWING_SPEED: f64 = 22.0;
const STEP_SECONDS: f64 = 0.05;
const MAX_STEPS: u32 = 140;

#[derive(Clone, Copy)]
pub struct TeleportArc {
    throw: Ray,
    seconds: f64,
    /// Where it comes down, if it does.
    pub landing: Option<DVec3>,
}

impl TeleportArc {
    pub fn thrown(throw: Ray, ground: &Terrain) -> Self {
        let mut arc = Self { throw, seconds: 0.0, landing: None };
        for _ in 0..MAX_STEPS {
            let from = arc.at(1.0);
            arc.seconds += STEP_SECONDS;
            let (direction, length) = (arc.at(1.0) - from).normalize_and_length();
            if ground.headroom(arc.at(1.0)) > 0.0 {
                continue;
            }
            arc.landing = ground.raycast(from, direction, 2.0 * length);
            let beyond = arc.landing.map_or(0.0, |landing| 1.0 - landing.distance(from) / length);
            arc.seconds -= STEP_SECONDS * beyond;
            break;
        }
        arc
    }

    /// A share of the way through its flight.
    pub fn at(&self, share: f64) -> DVec3 {
        let seconds = self.seconds * share;
        self.throw.at(THROWING_SPEED * seconds) - DVec3::Y * GRAVITY * seconds * seconds / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_throw_lands_where_a_stone_would() {
        let throw = Ray { origin: DVec3::Y * 1.3, direction: DVec3::X };
        let landing = TeleportArc::thrown(throw, &Terrain::default()).landing.unwrap();
        let range = THROWING_SPEED * (2.0 * 1.3 / GRAVITY).sqrt();
        assert!(landing.distance(DVec3::X * range) < 0.2, "{landing}");
    }
}
