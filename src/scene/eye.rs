//! A point of view.

use glam::{Affine3A, Vec3};

/// The tangent of half the vertical field of view on a flat screen, which is about 58 degrees.
const FLAT_HALF_HEIGHT: f32 = 0.55;

/// One view of the scene.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub stage_from_eye: Affine3A,
    pub fov: FieldOfView,
}

/// The tangents of the angles to a view's edges. Left and bottom are usually negative.
#[derive(Clone, Copy, Debug)]
pub struct FieldOfView {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
}

impl FieldOfView {
    pub fn symmetrical(right: f32, top: f32) -> Self {
        Self { left: -right, right, top, bottom: -top }
    }

    /// Whether a point, given from the eye, is in view.
    pub fn holds(self, point: Vec3) -> bool {
        let depth = -point.z;
        let across = self.left * depth..self.right * depth;
        let up = self.bottom * depth..self.top * depth;
        across.contains(&point.x) && up.contains(&point.y)
    }
}

impl Eye {
    /// A symmetrical view, with the game's field of view for flat screens.
    pub fn flat(aspect: f32) -> Self {
        let fov = FieldOfView::symmetrical(FLAT_HALF_HEIGHT * aspect, FLAT_HALF_HEIGHT);
        Self { stage_from_eye: Affine3A::IDENTITY, fov }
    }
}
