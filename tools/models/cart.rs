//! The cart and its wheel bogie. Their origins are midway between the rails, and the rider
//! sits above the cart's.

use glam::{Quat, Vec3, vec3};

use crate::glb::{Mesh, Model};
use crate::materials::*;
use crate::shape::{Shape, both_sides};
use crate::track::{HALF_GAUGE, RAIL_RADIUS};

/// How far behind the origin each seat's middle is.
const ROWS: [f32; 2] = [0.0, 0.95];

pub fn model() -> Model {
    Model { meshes: vec![cart(), bogie()], bones: Vec::new() }
}

fn each_row(make: impl Fn(f32) -> Shape) -> Shape {
    ROWS.into_iter().map(make).collect()
}

fn cart() -> Mesh {
    let nose = |half: Vec3, radius| {
        Shape::block(Vec3::ZERO, half, radius)
            .placed(Quat::from_rotation_x(-0.2), vec3(0.0, 0.6, -1.02))
    };
    let body = [
        Shape::block(vec3(0.0, 0.4, 0.2), vec3(0.66, 0.13, 1.3), 0.12),
        nose(vec3(0.66, 0.25, 0.5), 0.24),
        both_sides(|side| Shape::block(vec3(side * 0.6, 0.6, 0.3), vec3(0.08, 0.22, 1.2), 0.075)),
        Shape::block(vec3(0.0, 0.75, 1.42), vec3(0.66, 0.42, 0.12), 0.11),
    ];
    let trim = [
        nose(vec3(0.16, 0.258, 0.508), 0.15),
        both_sides(|side| {
            Shape::block(vec3(side * 0.66, 0.6, 0.25), vec3(0.03, 0.05, 1.05), 0.025)
        }),
        both_sides(|side| Shape::ball(vec3(side * 0.38, 0.55, -1.47), vec3(0.11, 0.09, 0.06), 12)),
    ];
    let seats = each_row(|z| {
        both_sides(|side| {
            let back = [
                Shape::block(vec3(0.0, 0.3, 0.0), vec3(0.25, 0.33, 0.07), 0.065),
                Shape::block(vec3(0.0, 0.72, 0.0), vec3(0.15, 0.11, 0.06), 0.055),
            ];
            let back = back
                .into_iter()
                .collect::<Shape>()
                .placed(Quat::from_rotation_x(0.14), vec3(side * 0.26, 0.6, z + 0.27));
            [back, Shape::block(vec3(side * 0.26, 0.6, z), vec3(0.25, 0.08, 0.26), 0.07)]
                .into_iter()
                .collect()
        })
    });
    let bars = each_row(|z| {
        let [foot, top] = [vec3(0.46, 0.5, z - 0.52), vec3(0.44, 0.95, z - 0.36)];
        let mirror = |point: Vec3| point.with_x(-point.x);
        Shape::pipe(&[foot, top, mirror(top), mirror(foot)], 0.022)
    });
    let pads = each_row(|z| {
        Shape::drum(vec3(-0.36, 0.95, z - 0.36), vec3(0.36, 0.95, z - 0.36), 0.045, 16)
    });
    let underside = [
        Shape::block(vec3(0.0, 0.26, 0.0), vec3(0.3, 0.06, 1.15), 0.04),
        Shape::block(vec3(0.0, 0.52, 0.35), vec3(0.53, 0.02, 1.0), 0.015),
        pads,
    ];
    let parts = vec![
        (PAINT, body.into_iter().collect()),
        (CREAM, trim.into_iter().collect()),
        (SEAT, seats),
        (STEEL, bars),
        (CHARCOAL, underside.into_iter().collect()),
    ];
    Mesh { name: "cart", parts }
}

fn bogie() -> Mesh {
    // Running wheels ride on top of the rail, and upstop wheels hold it from below.
    let wheels = both_sides(|side| {
        let wheel = |z: f32, radius: f32, above: f32| {
            let centre = vec3(side * HALF_GAUGE, above * (RAIL_RADIUS + radius), z);
            Shape::drum(centre - Vec3::X * 0.04, centre + Vec3::X * 0.04, radius, 14)
        };
        [wheel(-0.14, 0.1, 1.0), wheel(0.14, 0.1, 1.0), wheel(0.0, 0.06, -1.0)]
            .into_iter()
            .collect()
    });
    let frame = [
        Shape::block(vec3(0.0, 0.24, 0.0), vec3(HALF_GAUGE + 0.13, 0.035, 0.05), 0.02),
        both_sides(|side| {
            Shape::block(vec3(side * (HALF_GAUGE + 0.12), 0.04, 0.0), vec3(0.025, 0.22, 0.09), 0.02)
        }),
        both_sides(|side| {
            Shape::block(vec3(side * (HALF_GAUGE + 0.08), 0.175, 0.0), vec3(0.03, 0.04, 0.2), 0.02)
        }),
    ];
    Mesh { name: "bogie", parts: vec![(CHARCOAL, wheels), (STEEL, frame.into_iter().collect())] }
}
