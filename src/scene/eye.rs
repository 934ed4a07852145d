//! A point of view.

use glam::Affine3A;

/// The tangent of half the vertical field of view on a flat screen, which is about 58 degrees.
const FLAT_HALF_HEIGHT: f32 = 0.55;

/// One view of the scene.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub stage_from_eye: Affine3A,
    /// The tangents of the angles to the left, right, top and bottom edges; left and bottom
    /// are usually negative.
    pub tangents: [f32; 4],
}

impl Eye {
    /// A symmetrical view, with the game's field of view for flat screens.
    pub fn flat(aspect: f32) -> Self {
        let top = FLAT_HALF_HEIGHT;
        let right = top * aspect;
        Self { stage_from_eye: Affine3A::IDENTITY, tangents: [-right, right, top, -top] }
    }
}
