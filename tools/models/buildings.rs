//! Stalls, the fountain and the gate. Each stands on its origin, with its front toward +Z.

use glam::{Quat, Vec3, vec2, vec3};

use crate::canopy::Canopy;
use crate::gate::gate;
use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, Part, part};
use crate::shape::{Shape, around, both_sides, merge};

const BULB_SIDES: usize = 6;
const AWNING_STRIPES: usize = 10;

pub fn model() -> Model {
    let meshes = [
        Mesh::levels("snacks", snack_bar),
        Mesh::levels("drinks", drinks_stall),
        Mesh::levels("toilets", toilets),
        Mesh::levels("ices", ice_cream_kiosk),
        Mesh::levels("fountain", fountain),
        Mesh::levels("gate", gate),
    ];
    Model::rigid(meshes.into_iter().flatten())
}

/// With a counter and a striped awning.
fn hut(level: Level) -> Vec<Part> {
    let slab = |centre, half| Shape::box_at_level(level, centre, half, 0.04);
    let base = slab(vec3(0.0, 0.35, 0.0), vec3(2.0, 0.65, 1.3));
    let kitchen = slab(vec3(0.0, 1.8, -0.7), vec3(2.0, 0.85, 0.6));
    let posts = both_sides(|side| slab(vec3(side * 1.9, 1.8, 1.2), vec3(0.1, 0.85, 0.1)));
    let roof = slab(Vec3::Y * 2.78, vec3(2.2, 0.14, 1.5));
    let counter = slab(vec3(0.0, 1.04, 1.15), vec3(2.1, 0.05, 0.4));
    let menus =
        both_sides(|side| Shape::cuboid(vec3(side * 0.9, 1.85, -0.09), vec3(0.6, 0.38, 0.02)));
    let every_other_stripe = |first| merge((first..AWNING_STRIPES).step_by(2).map(awning_stripe));
    let bulb =
        |index: usize| Shape::sphere(vec3(index as f32 * 0.5 - 2.0, 2.0, 2.36), 0.06, BULB_SIDES);

    let bottle = Shape::turned(
        level.max(Level::Middle),
        &[vec2(0.07, 1.08), vec2(0.07, 1.3), vec2(0.0, 1.42)],
    );
    let bottles = merge([-1.3, -1.05, 1.2].map(|x| bottle.clone().translated(vec3(x, 0.0, 1.25))));

    vec![
        part(PAINT, merge([base, kitchen, posts, every_other_stripe(0)])),
        part(CREAM, merge([every_other_stripe(1), roof])),
        part(WAFER, counter),
        part(YELLOW, bottles),
        part(CHARCOAL, menus),
        part(BULB, merge((0..9).map(bulb))),
    ]
}

/// A hut with a burger on its roof.
fn snack_bar(level: Level) -> Vec<Part> {
    let layer = |height: f32, radius, half_thickness| {
        Shape::ellipsoid(
            Vec3::Y * height,
            vec3(radius, half_thickness, radius),
            level.pick(20, 12, 8),
        )
    };
    let bun = merge([layer(3.15, 1.0, 0.26), layer(3.9, 1.05, 0.55)]);
    let patty = layer(3.42, 1.1, 0.18);
    let cheese = Shape::cuboid(Vec3::Y * 3.54, vec3(0.85, 0.02, 0.85));
    let lettuce = layer(3.62, 1.16, 0.09).lumpy(0.04, 0.2);
    let mut parts = hut(level);
    parts.extend([part(WAFER, bun), part(SOIL, patty), part(LEAF, lettuce), part(YELLOW, cheese)]);
    parts
}

/// A hut with a beaker and a straw on its roof.
fn drinks_stall(level: Level) -> Vec<Part> {
    let band = |from: f32, to: f32| {
        let point = |height: f32| vec2(0.5 + 0.14 * (height - 2.9), height);
        Shape::lathe(&[point(from), point(to)], level.pick(20, 10, 6))
    };
    let lid = Shape::turned(level, &[vec2(0.78, 4.5), vec2(0.78, 4.62), vec2(0.0, 4.7)]);
    let straw = Shape::tube(vec3(0.1, 4.6, 0.0), vec3(0.4, 5.4, 0.0), 0.07, 6);
    let mut parts = hut(level);
    parts.extend([
        part(BLUE, merge([band(2.9, 3.45), band(3.95, 4.5)])),
        part(CREAM, merge([band(3.45, 3.95), lid])),
        part(RED, straw),
    ]);
    parts
}

/// A lodge with two doors, and a figure on each.
fn toilets(level: Level) -> Vec<Part> {
    let walls = Shape::box_at_level(level, Vec3::Y * 1.15, vec3(2.0, 1.45, 1.4), 0.04);
    let roof = Shape::prism(&[vec2(-2.35, 2.6), vec2(2.35, 2.6), vec2(0.0, 3.9)], -1.75, 1.75, 1);
    let on_door = |side: f32, y: f32, z: f32| vec3(side * 0.95, y, 1.4 + z);
    let doors = both_sides(|side| Shape::cuboid(on_door(side, 1.05, 0.0), vec3(0.5, 1.05, 0.04)));
    let heads =
        both_sides(|side| Shape::ellipsoid(on_door(side, 1.72, 0.04), vec3(0.1, 0.1, 0.02), 8));
    let figure = |side: f32, hem: f32| {
        let outline = [vec2(-hem, 1.05), vec2(hem, 1.05), vec2(0.11, 1.58), vec2(-0.11, 1.58)];
        Shape::prism(&outline, -0.06, 0.0, 1).translated(on_door(side, 0.0, 0.0))
    };
    vec![
        part(STONE, walls),
        part(SLATES, roof),
        part(PAINT, doors),
        part(CREAM, merge([heads, figure(-1.0, 0.09), figure(1.0, 0.24)])),
        part(BULB, both_sides(|side| Shape::sphere(on_door(side, 2.35, 0.1), 0.09, BULB_SIDES))),
    ]
}

fn awning_stripe(index: usize) -> Shape {
    let slope = Shape::cuboid(Vec3::ZERO, vec3(0.22, 0.02, 0.62))
        .rotated(Quat::from_rotation_x(0.38))
        .translated(vec3(0.0, 2.5, 1.82));
    let valance = Shape::cuboid(vec3(0.0, 2.18, 2.39), vec3(0.22, 0.1, 0.015));
    merge([slope, valance]).translated(Vec3::X * (index as f32 * 0.44 - 1.98))
}

/// A round kiosk under a cornet.
fn ice_cream_kiosk(level: Level) -> Vec<Part> {
    let wall = Shape::turned(level, &[vec2(1.4, -0.3), vec2(1.4, 1.0)]);
    let counter = Shape::turned(
        level,
        &[vec2(1.4, 0.98), vec2(1.62, 1.0), vec2(1.62, 1.08), vec2(0.0, 1.08)],
    );
    let core = Shape::turned(level, &[vec2(0.55, 1.0), vec2(0.55, 2.9)]);
    let posts = around(6, Shape::tube(vec3(1.3, 1.0, 0.0), vec3(1.3, 2.6, 0.0), 0.05, 6));
    let bulbs = around(12, Shape::sphere(vec3(1.9, 2.25, 0.0), 0.06, BULB_SIDES));

    let cornet = Shape::turned(level, &[vec2(0.06, 3.1), vec2(0.42, 4.3), vec2(0.0, 4.3)]);
    let scoop =
        |centre, radius| Shape::sphere(centre, radius, level.pick(14, 8, 6)).lumpy(0.02, 0.2);
    let strawberry = scoop(Vec3::Y * 4.45, 0.47);
    let vanilla = scoop(vec3(0.05, 4.95, 0.0), 0.36);

    let mut parts = Canopy { radius: 2.0, eaves: 2.5, peak: 3.35 }.striped(PAINT, CREAM);
    parts.extend([
        part(PAINT, wall),
        part(CREAM, merge([counter, core, posts, vanilla])),
        part(WAFER, cornet),
        part(PINK, strawberry),
        part(BULB, bulbs),
    ]);
    parts
}

fn fountain(level: Level) -> Vec<Part> {
    let basin = [
        vec2(4.0, -0.3),
        vec2(4.0, 0.45),
        vec2(4.15, 0.5),
        vec2(4.15, 0.65),
        vec2(3.65, 0.65),
        vec2(3.65, 0.3),
    ];
    let stem_and_bowls = [
        vec2(0.8, 0.3),
        vec2(0.4, 0.8),
        vec2(0.35, 1.4),
        vec2(1.6, 1.8),
        vec2(1.7, 1.98),
        vec2(1.5, 1.98),
        vec2(0.25, 1.9),
        vec2(0.18, 2.6),
        vec2(0.75, 2.85),
        vec2(0.78, 2.97),
        vec2(0.0, 2.92),
    ];
    let stonework = merge([Shape::turned(level, &basin), Shape::turned(level, &stem_and_bowls)]);
    let pool = |radius, height| Shape::turned(level, &[vec2(radius, height), vec2(0.0, height)]);
    let lower_jets = around(12, water_jet(vec3(1.65, 1.95, 0.0), 1.1, 1.5));
    let upper_jets = around(8, water_jet(vec3(0.72, 2.95, 0.0), 0.55, 1.0));
    let spout = Shape::turned(level, &[vec2(0.1, 2.9), vec2(0.06, 3.5), vec2(0.0, 3.65)]);
    vec![
        part(STONE, stonework),
        part(WATER, merge([pool(3.65, 0.48), pool(1.52, 1.96)])),
        part(SPRAY, merge([lower_jets, upper_jets, spout])),
        part(BULB, around(12, Shape::sphere(vec3(3.4, 0.5, 0.0), 0.09, BULB_SIDES))),
    ]
}

/// A parabola that rises a little, and ends `reach` along X and `fall` below its start.
fn water_jet(start: Vec3, reach: f32, fall: f32) -> Shape {
    const SEGMENTS: usize = 5;
    let point = |step: usize| {
        let share = step as f32 / SEGMENTS as f32;
        start + vec3(reach * share, fall * share * (0.5 - 1.5 * share), 0.0)
    };
    merge((0..SEGMENTS).map(|step| Shape::tube(point(step), point(step + 1), 0.035, 4)))
}
