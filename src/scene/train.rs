//! A train as something to draw.

use glam::{Affine3A, Quat, Vec3};

use super::{Colour, Instance, Mesh};
use crate::track::Pose;

/// How far ahead of a car's middle, and behind it, its two bogies are.
const BOGIE_REACH: f64 = 0.42;
const BAR_HINGE: Vec3 = Vec3::new(0.0, 0.5, -0.42);
const BAR_SWING: f32 = 0.8;

/// A train's parts. `rails` gives the pose between the rails for a row, some metres ahead of
/// its car's middle, and `bars` is how far the lap bars are closed.
pub fn train(
    cars: usize,
    paint: Colour,
    bars: f64,
    rails: impl Fn(usize, f64) -> Pose,
) -> impl Iterator<Item = Instance> {
    let swing = Quat::from_rotation_x((crate::track::ease(bars) as f32 - 1.0) * BAR_SWING);
    (0..cars).flat_map(move |row| {
        let [front, car, back] =
            [BOGIE_REACH, 0.0, -BOGIE_REACH].map(|ahead| rails(row, ahead).affine().as_affine3a());
        let lap_bars = car * Affine3A::from_rotation_translation(swing, BAR_HINGE);
        let parts = [
            (Mesh::Car, car),
            (Mesh::LapBars, lap_bars),
            (Mesh::Bogie, front),
            (Mesh::Bogie, back),
        ];
        let parts = parts.into_iter().chain((row == 0).then_some((Mesh::Nose, car)));
        parts.map(move |(mesh, transform)| Instance {
            size: 2.5,
            ..Instance::new(mesh, transform, paint)
        })
    })
}
