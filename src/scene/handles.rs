//! Shapes that are lit from within, for the player to point at.

use glam::{DAffine3, DVec3};

use super::instance::Instance;
use crate::assets::{Mesh, stock};
use crate::math::{Colour, Pose};

/// Scaled across and along its pose's forward direction.
pub fn glowing_handle(
    mesh: &Mesh,
    pose: &Pose,
    across: f64,
    along: f64,
    colour: Colour,
) -> Instance {
    let transform = pose.affine() * DAffine3::from_scale(DVec3::new(across, across, along));
    Instance::new(mesh, transform.as_affine3a(), colour).glowing()
}

pub fn glowing_ball(centre: DVec3, radius: f64, colour: Colour) -> Instance {
    glowing_handle(&stock::BALL, &Pose::new(centre, DVec3::X, DVec3::Y), radius, radius, colour)
}
