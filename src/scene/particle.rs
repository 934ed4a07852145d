//! A soft, see-through disc: a puff of mist, a lick of flame, a patch of foam.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::math::Colour;

/// As `Particle` in `particles.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Particle {
    pub centre: Vec3,
    pub radius: f32,
    /// Its amount is how opaque the middle is.
    pub colour: Colour,
    /// From 0 for one that takes the light, to 1 for one that gives it.
    pub glow: f32,
    /// From 0 for one that faces the eyes, to 1 for one that lies level.
    pub flatness: f32,
    /// Makes its ragged edge unlike the others'.
    pub seed: f32,
}

impl Particle {
    pub fn puff(centre: Vec3, radius: f32, colour: Colour, seed: f32) -> Self {
        Self { centre, radius, colour, glow: 0.0, flatness: 0.0, seed }
    }
}
