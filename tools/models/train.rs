//! A train's parts. The origins of the car, its nose and a bogie are midway between the rails,
//! and that of a lap bar is on its hinge.

use glam::{Quat, Vec3, vec3};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, Part, part};
use crate::shape::{Shape, both_sides, merge};
use crate::track_rig::{HALF_GAUGE, RAIL_RADIUS};

/// From the middle of the car to the middle of a seat.
const SEAT_OFFSET: f32 = 0.29;
const HALF_WIDTH: f32 = 0.68;

pub fn model() -> Model {
    let mut meshes = Vec::new();
    meshes.extend(Mesh::levels("car", car));
    meshes.extend(Mesh::levels("nose", nose));
    meshes.extend(Mesh::levels("bogie", bogie));
    meshes.push(lap_bars());
    Model::rigid(meshes)
}

fn car(level: Level) -> Vec<Part> {
    let panel = |centre, half, radius| Shape::box_at_level(level, centre, half, radius);
    let floor = panel(vec3(0.0, 0.38, 0.0), vec3(HALF_WIDTH, 0.11, 0.66), 0.1);
    let front = panel(vec3(0.0, 0.58, -0.59), vec3(HALF_WIDTH, 0.2, 0.07), 0.065);
    let flanks =
        both_sides(|side| panel(vec3(side * 0.63, 0.62, 0.26), vec3(0.06, 0.26, 0.38), 0.055));
    let back = panel(vec3(0.0, 0.78, 0.58), vec3(HALF_WIDTH, 0.42, 0.08), 0.075);
    let stripes = both_sides(|side| {
        panel(vec3(side * HALF_WIDTH, 0.4, 0.0), vec3(0.015, 0.035, 0.56), 0.014)
    });
    let drawbar = Shape::cuboid(vec3(0.0, 0.27, 0.1), vec3(0.09, 0.04, 0.95));
    let mat = Shape::cuboid(vec3(0.0, 0.49, -0.1), vec3(0.56, 0.012, 0.45));
    vec![
        part(PAINT, merge([floor, front, flanks, back])),
        part(CREAM, stripes),
        part(SEAT, both_sides(|side| seat(level, side * SEAT_OFFSET))),
        part(CHARCOAL, merge([drawbar, mat])),
    ]
}

fn seat(level: Level, x: f32) -> Shape {
    let backrest = Shape::box_at_level(level, vec3(0.0, 0.32, 0.0), vec3(0.26, 0.35, 0.07), 0.065);
    let headrest = Shape::box_at_level(level, vec3(0.0, 0.76, 0.0), vec3(0.15, 0.11, 0.06), 0.055);
    let back = merge([backrest, headrest])
        .rotated(Quat::from_rotation_x(0.14))
        .translated(vec3(x, 0.62, 0.36));
    let cushion = Shape::box_at_level(level, vec3(x, 0.6, 0.12), vec3(0.26, 0.08, 0.26), 0.07);
    merge([back, cushion])
}

fn nose(level: Level) -> Vec<Part> {
    let sloping_box = |half, radius| {
        Shape::box_at_level(level, Vec3::ZERO, half, radius)
            .rotated(Quat::from_rotation_x(-0.24))
            .translated(vec3(0.0, 0.55, -1.02))
    };
    let bonnet = sloping_box(vec3(HALF_WIDTH, 0.22, 0.5), 0.21);
    let stripe = sloping_box(vec3(0.16, 0.228, 0.508), 0.15);
    let lamps = both_sides(|side| {
        Shape::ellipsoid(
            vec3(side * 0.38, 0.49, -1.48),
            vec3(0.11, 0.09, 0.06),
            level.pick(12, 8, 4),
        )
    });
    vec![part(PAINT, bonnet), part(CREAM, stripe), part(BULB, lamps)]
}

/// Closed. They open by tipping forward.
fn lap_bars() -> Mesh {
    let top = |x| vec3(x, 0.46, 0.27);
    let stems = both_sides(|side| {
        let x = side * SEAT_OFFSET;
        Shape::pipe(&[vec3(x, 0.0, 0.0), vec3(x, 0.33, 0.08), top(x)], 0.022)
    });
    let pads = both_sides(|side| {
        let x = side * SEAT_OFFSET;
        Shape::cylinder(top(x - 0.21), top(x + 0.21), 0.05, 14)
    });
    Mesh::new("lap_bars", [part(STEEL, stems), part(YELLOW, pads)])
}

fn bogie(level: Level) -> Vec<Part> {
    let wheels = match level {
        Level::Near => both_sides(|side| wheel_set(side, 12)),
        Level::Middle => both_sides(|side| wheel_set(side, 6)),
        _ => Shape::default(),
    };
    let axle = Shape::cuboid(vec3(0.0, 0.24, 0.0), vec3(HALF_GAUGE + 0.13, 0.035, 0.05));
    let hangers = both_sides(|side| {
        Shape::cuboid(vec3(side * (HALF_GAUGE + 0.12), 0.04, 0.0), vec3(0.025, 0.22, 0.08))
    });
    let carriers = both_sides(|side| {
        Shape::cuboid(vec3(side * (HALF_GAUGE + 0.08), 0.165, 0.0), vec3(0.03, 0.035, 0.18))
    });
    vec![part(CHARCOAL, wheels), part(STEEL, merge([axle, hangers, carriers]))]
}

/// Two running wheels ride on top of a rail, and an upstop wheel holds it from below.
fn wheel_set(side: f32, sides: usize) -> Shape {
    const RUNNING_RADIUS: f32 = 0.09;
    const UPSTOP_RADIUS: f32 = 0.06;
    let wheel = |y, z, radius| {
        let centre = vec3(side * HALF_GAUGE, y, z);
        let half_width = Vec3::X * 0.04;
        Shape::cylinder(centre - half_width, centre + half_width, radius, sides)
    };
    merge([
        wheel(RAIL_RADIUS + RUNNING_RADIUS, -0.12, RUNNING_RADIUS),
        wheel(RAIL_RADIUS + RUNNING_RADIUS, 0.12, RUNNING_RADIUS),
        wheel(-(RAIL_RADIUS + UPSTOP_RADIUS), 0.0, UPSTOP_RADIUS),
    ])
}
