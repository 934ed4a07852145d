//! The bogie that every car runs on, and its three sets of wheels. Its origin is midway between
//! the rails.

use glam::{Vec3, vec3};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, Part, part};
use crate::shape::{Shape, around, both_sides, merge};
use crate::track_rig::{HALF_GAUGE, RAIL_RADIUS};

/// The game places turning wheels by the same figures.
const RUNNING_RADIUS: f32 = 0.11;
const RUNNING_SPREAD: f32 = 0.14;
const SMALL_RADIUS: f32 = 0.07;
const GUIDE_SPREAD: f32 = 0.17;
/// Half a wheel's width, as a share of its radius.
const HALF_WIDTH: f32 = 0.38;

pub fn model() -> Model {
    let mut meshes = vec![wheel()];
    meshes.extend(Mesh::levels("bogie", frame));
    meshes.extend(Mesh::levels("bogie_wheels", still_wheels));
    Model::rigid(meshes)
}

fn frame(level: Level) -> Vec<Part> {
    let axle = Shape::cuboid(vec3(0.0, 0.3, 0.0), vec3(HALF_GAUGE + 0.13, 0.03, 0.035));
    let carrier = |side: f32| {
        let plate = |x: f32, y, half| Shape::cuboid(vec3(side * (HALF_GAUGE + x), y, 0.0), half);
        let hanger = plate(0.11, 0.07, vec3(0.022, 0.25, 0.05));
        if level > Level::Middle {
            return hanger;
        }
        let running =
            plate(0.065, RAIL_RADIUS + RUNNING_RADIUS, vec3(0.018, 0.025, RUNNING_SPREAD + 0.02));
        let guiding = plate(0.14, 0.045, vec3(0.025, 0.014, GUIDE_SPREAD + 0.02));
        let upstop = plate(0.06, -RAIL_RADIUS - SMALL_RADIUS, vec3(0.05, 0.018, 0.018));
        merge([hanger, running, guiding, upstop])
    };
    vec![part(STEEL, merge([axle, both_sides(carrier)]))]
}

/// For a bogie that is too far off for their turning to show.
fn still_wheels(level: Level) -> Vec<Part> {
    let sides = level.pick(10, 6, 4);
    let wheels = |side: f32| {
        let wheel = |offset: Vec3, axis: Vec3, radius: f32| {
            let centre = vec3(side * (HALF_GAUGE + offset.x), offset.y, offset.z);
            let half = axis * HALF_WIDTH * radius;
            Shape::cylinder(centre - half, centre + half, radius, sides)
        };
        if level > Level::Middle {
            return Shape::cuboid(vec3(side * HALF_GAUGE, 0.18, 0.0), vec3(0.04, 0.1, 0.24));
        }
        let running = |end: f32| {
            wheel(
                vec3(0.0, RAIL_RADIUS + RUNNING_RADIUS, end * RUNNING_SPREAD),
                Vec3::X,
                RUNNING_RADIUS,
            )
        };
        let guide = |end: f32| {
            wheel(vec3(RAIL_RADIUS + SMALL_RADIUS, 0.0, end * GUIDE_SPREAD), Vec3::Y, SMALL_RADIUS)
        };
        let upstop = wheel(Vec3::NEG_Y * (RAIL_RADIUS + SMALL_RADIUS), Vec3::X, SMALL_RADIUS);
        merge([both_sides(running), both_sides(guide), upstop])
    };
    vec![part(TYRE, both_sides(wheels))]
}

/// Of radius 1, on the X axis, with spokes that show its turning.
fn wheel() -> Mesh {
    let disc = |radius, half: f32| Shape::cylinder(Vec3::NEG_Y * half, Vec3::Y * half, radius, 14);
    let spoke = Shape::cuboid(Vec3::X * 0.36, vec3(0.36, HALF_WIDTH + 0.06, 0.12));
    let on_x = |shape: Shape| shape.along(Vec3::ZERO, Vec3::X);
    let parts = [
        part(TYRE, on_x(disc(1.0, HALF_WIDTH))),
        part(CHARCOAL, on_x(disc(0.74, HALF_WIDTH + 0.03))),
        part(CREAM, on_x(around(3, spoke))),
    ];
    Mesh::new("wheel", parts)
}
