//! The fireworks that greet a challenge's star.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use crate::math::{Colour, Sphere};
use crate::park::Terrain;
use crate::scene::{Particle, Scene};

const SHELLS_A_STAR: u32 = 5;
const RAYS_A_SHELL: u32 = 40;
/// Each spark of a ray is this share as far out as the one before it, and as large.
const TRAIL_STEP: f32 = 0.92;
const SPARKS_A_RAY: i32 = 7;
const COLOURS: [Colour; 4] =
    [Colour::hex(0xffc93c), Colour::hex(0xff4f6d), Colour::hex(0x4fd2ff), Colour::hex(0xc879ff)];

const SECONDS_BETWEEN_SHELLS: f32 = 0.45;
const CLIMB_SECONDS: f32 = 0.7;
const BURST_SECONDS: f32 = 1.9;

// These are shares of the radius of what is in view, so that the show fits it at any scale.
const SETBACK: f32 = 0.35;
const SPREAD: f32 = 0.3;
const HEIGHT: f32 = 0.21;
const BURST_RADIUS: f32 = 0.15;
const SPARK_RADIUS: f32 = 0.009;
const SPARK_FALL: f32 = 0.05;

#[derive(Clone, Copy)]
pub struct Fireworks {
    site: Sphere,
    shells: u32,
    elapsed: f32,
}

impl Fireworks {
    /// For a player who is in the park, a show is as large as if this many metres were in view.
    pub const LIFE_SIZE_RADIUS: f32 = 120.0;

    /// The show is set back from the middle of what is in view, since that lies below a headset's gaze.
    pub fn over(in_view: Sphere, gaze: Vec3, ground: &Terrain, stars: u8) -> Self {
        let setback = gaze.with_y(0.0).normalize_or_zero() * SETBACK * in_view.radius;
        let centre = ground.lifted((in_view.centre + setback).as_dvec3(), 0.0).as_vec3();
        let site = Sphere { centre, ..in_view };
        Self { site, shells: SHELLS_A_STAR * u32::from(stars), elapsed: 0.0 }
    }

    /// The show some seconds later, unless it is over by then.
    pub fn after(self, seconds: f64) -> Option<Self> {
        let elapsed = self.elapsed + seconds as f32;
        let duration = self.shells as f32 * SECONDS_BETWEEN_SHELLS + CLIMB_SECONDS + BURST_SECONDS;
        (elapsed < duration).then_some(Self { elapsed, ..self })
    }

    pub(super) fn add_to(&self, scene: &mut Scene) {
        for shell in 0..self.shells {
            self.add_shell(scene, shell);
        }
    }

    fn add_shell(&self, scene: &mut Scene, shell: u32) {
        let mut random = fastrand::Rng::with_seed(shell.into());
        let colour = COLOURS[shell as usize % COLOURS.len()];
        let mut add_spark = |offset: Vec3, size: f32, colour: Colour| {
            let centre = self.site.centre + offset * self.site.radius;
            let radius = SPARK_RADIUS * size * self.site.radius;
            let spark = Particle::puff(centre, radius, colour, shell as f32);
            scene.add_particle(Particle { glow: 1.0, ..spark });
        };
        let mortar = random_direction(&mut random).with_y(0.0) * SPREAD;
        let age = self.elapsed - shell as f32 * SECONDS_BETWEEN_SHELLS;
        let climbed = age / CLIMB_SECONDS;
        let burnt = (age - CLIMB_SECONDS) / BURST_SECONDS;
        if (0.0..1.0).contains(&climbed) {
            add_spark(mortar + Vec3::Y * HEIGHT * slowing(climbed), 1.0, Colour::WHITE);
        } else if (0.0..1.0).contains(&burnt) {
            let middle = mortar + Vec3::Y * (HEIGHT - SPARK_FALL * burnt * burnt);
            let opacity = slowing(1.0 - burnt);
            for _ in 0..RAYS_A_SHELL {
                let ray = random_direction(&mut random) * BURST_RADIUS * slowing(burnt);
                for spark in (0..SPARKS_A_RAY).rev() {
                    let share = TRAIL_STEP.powi(spark);
                    let ink = if spark == 0 { Colour::WHITE } else { colour };
                    add_spark(middle + ray * share, share, ink.amount(opacity));
                }
            }
        }
    }
}

/// From 0 to 1, fast at first.
fn slowing(share: f32) -> f32 {
    1.0 - (1.0 - share).powi(3)
}

fn random_direction(random: &mut fastrand::Rng) -> Vec3 {
    let rise = random.f32() * 2.0 - 1.0;
    let level = (1.0 - rise * rise).sqrt();
    let (sine, cosine) = (random.f32() * TAU).sin_cos();
    vec3(level * cosine, rise, level * sine)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_show_stays_over_what_is_in_view_and_ends_only_once_its_last_spark_is_out() {
        const HILL: f32 = 15.0;
        let site = Sphere { centre: vec3(100.0, 5.0, -40.0), radius: 80.0 };
        let start = Fireworks::over(site, Vec3::X, &Terrain::from_fn(|_| HILL.into()), 3);
        let mut counts = Vec::new();
        for show in std::iter::successors(Some(start), |show| show.after(0.1)) {
            let mut scene = Scene::default();
            show.add_to(&mut scene);
            for spark in &scene.particles {
                assert!(spark.centre.distance(site.centre) < site.radius);
                assert!(spark.centre.y > HILL - 1e-3);
            }
            counts.push(scene.particles.len());
        }
        assert!(counts.iter().any(|&count| count > 1000));
        assert_eq!(counts.last(), Some(&0));
    }
}
