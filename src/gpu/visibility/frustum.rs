//! What a view can see.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};

use crate::math::Sphere;

/// The four side planes of a view, which face inward. Nothing is too near or too far.
#[repr(transparent)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Frustum {
    /// A plane to each row, so that one product tests a point against them all.
    planes: Mat4,
}

impl Frustum {
    /// Nothing is in it.
    pub const EMPTY: Self =
        Self { planes: Mat4::from_cols(Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::MIN) };
    /// By Gribb and Hartmann's method.
    pub fn new(clip_from_world: &Mat4) -> Self {
        let x = clip_from_world.row(0);
        let y = clip_from_world.row(1);
        let w = clip_from_world.row(3);
        let planes = [w + x, w - x, w + y, w - y];
        let [left, right, bottom, top] = planes.map(|plane| plane / plane.truncate().length());
        Self { planes: Mat4::from_cols(left, right, bottom, top).transpose() }
    }

    #[inline]
    pub fn intersects(&self, sphere: &Sphere) -> bool {
        (self.planes * sphere.centre.extend(1.0)).cmpgt(Vec4::splat(-sphere.radius)).all()
    }
}
