//! A train's parts. The origins of the car, its nose and a bogie are midway between the rails,
//! and that of a lap bar is on its hinge.

use glam::{Quat, Vec3, vec3};

use crate::glb::{Mesh, Model};
use crate::materials::*;
use crate::rig::{HALF_GAUGE, RAIL_RADIUS};
use crate::shape::{Shape, block, both_sides};

const SEAT_SIDE: f32 = 0.29;

pub fn model() -> Model {
    let meshes =
        [Mesh::levels("car", car), Mesh::levels("nose", nose), Mesh::levels("bogie", bogie)];
    Model { meshes: meshes.into_iter().flatten().chain([lap_bars()]).collect(), ..Model::default() }
}

fn car(level: usize) -> Vec<(Material, Shape)> {
    let block = |centre, half, radius| block(level, centre, half, radius);
    let body = [
        block(vec3(0.0, 0.38, 0.0), vec3(0.68, 0.11, 0.66), 0.1),
        block(vec3(0.0, 0.58, -0.59), vec3(0.68, 0.2, 0.07), 0.065),
        both_sides(|side| block(vec3(side * 0.63, 0.62, 0.26), vec3(0.06, 0.26, 0.38), 0.055)),
        block(vec3(0.0, 0.78, 0.58), vec3(0.68, 0.42, 0.08), 0.075),
    ];
    let stripes =
        both_sides(|side| block(vec3(side * 0.68, 0.4, 0.0), vec3(0.015, 0.035, 0.56), 0.014));
    let seats = both_sides(|side| {
        let back = [
            block(vec3(0.0, 0.32, 0.0), vec3(0.26, 0.35, 0.07), 0.065),
            block(vec3(0.0, 0.76, 0.0), vec3(0.15, 0.11, 0.06), 0.055),
        ];
        let back = back
            .into_iter()
            .collect::<Shape>()
            .placed(Quat::from_rotation_x(0.14), vec3(side * SEAT_SIDE, 0.62, 0.36));
        [back, block(vec3(side * SEAT_SIDE, 0.6, 0.12), vec3(0.26, 0.08, 0.26), 0.07)]
            .into_iter()
            .collect()
    });
    let underside = [
        Shape::cuboid(vec3(0.0, 0.27, 0.1), vec3(0.09, 0.04, 0.95)),
        Shape::cuboid(vec3(0.0, 0.49, -0.1), vec3(0.56, 0.012, 0.45)),
    ];
    vec![
        (PAINT, body.into_iter().collect()),
        (CREAM, stripes),
        (SEAT, seats),
        (CHARCOAL, underside.into_iter().collect()),
    ]
}

fn nose(level: usize) -> Vec<(Material, Shape)> {
    let wedge = |half: Vec3, radius| {
        block(level, Vec3::ZERO, half, radius)
            .placed(Quat::from_rotation_x(-0.24), vec3(0.0, 0.55, -1.02))
    };
    let lamps = both_sides(|side| {
        Shape::ball(vec3(side * 0.38, 0.49, -1.48), vec3(0.11, 0.09, 0.06), 12 - 4 * level)
    });
    vec![
        (PAINT, wedge(vec3(0.68, 0.22, 0.5), 0.21)),
        (CREAM, wedge(vec3(0.16, 0.228, 0.508), 0.15)),
        (BULB, lamps),
    ]
}

/// Closed. They open by tipping forward.
fn lap_bars() -> Mesh {
    let top = |x: f32| vec3(x, 0.46, 0.27);
    let stems = both_sides(|side| {
        Shape::pipe(
            &[
                vec3(side * SEAT_SIDE, 0.0, 0.0),
                vec3(side * SEAT_SIDE, 0.33, 0.08),
                top(side * SEAT_SIDE),
            ],
            0.022,
        )
    });
    let pads = both_sides(|side| {
        Shape::drum(top(side * SEAT_SIDE - 0.21), top(side * SEAT_SIDE + 0.21), 0.05, 14)
    });
    Mesh::new("lap_bars", [(STEEL, stems), (YELLOW, pads)])
}

fn bogie(level: usize) -> Vec<(Material, Shape)> {
    // Running wheels ride on top of the rail, and upstop wheels hold it from below.
    let wheels = both_sides(|side| {
        let wheel = |(z, radius, above): (f32, f32, f32)| {
            let centre = vec3(side * HALF_GAUGE, above * (RAIL_RADIUS + radius), z);
            Shape::drum(centre - Vec3::X * 0.04, centre + Vec3::X * 0.04, radius, 12 - 6 * level)
        };
        [(-0.12, 0.09, 1.0), (0.12, 0.09, 1.0), (0.0, 0.06, -1.0)]
            .into_iter()
            .filter(|_| level < 2)
            .map(wheel)
            .collect()
    });
    let frame = [
        Shape::cuboid(vec3(0.0, 0.24, 0.0), vec3(HALF_GAUGE + 0.13, 0.035, 0.05)),
        both_sides(|side| {
            Shape::cuboid(vec3(side * (HALF_GAUGE + 0.12), 0.04, 0.0), vec3(0.025, 0.22, 0.08))
        }),
        both_sides(|side| {
            Shape::cuboid(vec3(side * (HALF_GAUGE + 0.08), 0.165, 0.0), vec3(0.03, 0.035, 0.18))
        }),
    ];
    vec![(CHARCOAL, wheels), (STEEL, frame.into_iter().collect())]
}
