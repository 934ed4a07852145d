//! The shapes that cars are clad in.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3, vec3};

use crate::level::Level;
use crate::materials::{BULB, CREAM, PAINT};
use crate::model::{Part, part};

use crate::shape::{Shape, both_sides, merge, on_circle};

/// A cross-section of a fairing.
#[derive(Clone, Copy)]
pub struct Rib {
    z: f32,
    y: f32,
    half_width: f32,
    half_height: f32,
}

pub const fn rib(z: f32, y: f32, half_width: f32, half_height: f32) -> Rib {
    Rib { z, y, half_width, half_height }
}

/// A smooth shell over ribs that are between round and square, closed at both ends.
pub fn fairing(level: Level, ribs: &[Rib]) -> Shape {
    const SQUARENESS: f32 = 0.6;

    let sides = level.pick(24, 8, 4);

    let ring = |rib: Rib| {
        let point = |side| {
            let round = on_circle(side, sides);
            let square = round.abs().powf(SQUARENESS).copysign(round);
            vec3(square.x * rib.half_width, rib.y + square.y * rib.half_height, rib.z)
        };
        (0..sides).map(point).collect::<Vec<_>>()
    };
    let end = |rib: Rib, outward: f32| Shape::polygon(&ring(rib), Vec3::Z * outward);
    let rings: Vec<_> = ribs.iter().copied().map(ring).collect();
    let [first, last] = [ribs[0], ribs[ribs.len() - 1]];
    let backward = (first.z - last.z).signum();

    merge([Shape::loft(&rings), end(first, backward), end(last, -backward)])
}

/// A painted fairing with a raised stripe along its middle.
pub fn striped_fairing(level: Level, ribs: &[Rib]) -> [Part; 2] {
    const RELIEF: f32 = 0.018;
    let narrowed = |rib: &Rib| Rib {
        z: rib.z + RELIEF * (rib.z - ribs[0].z).signum(),
        half_width: 0.2 * rib.half_width,
        half_height: rib.half_height + RELIEF,
        ..*rib
    };
    let stripe: Vec<Rib> = ribs.iter().map(narrowed).collect();
    [part(PAINT, fairing(level, ribs)), part(CREAM, fairing(level, &stripe))]
}

/// A pair, `place` being the right one's.
pub fn lamps(level: Level, place: Vec3) -> Part {
    let lamp = |side| {
        Shape::ellipsoid(place * vec3(side, 1.0, 1.0), vec3(0.1, 0.06, 0.1), level.pick(12, 6, 4))
    };
    part(BULB, both_sides(lamp))
}

/// An upright panel along the car at `x`, with a rolled rim. Its outline is convex, and runs
/// counter-clockwise in how far ahead and how high.
pub fn flank(level: Level, outline: &[Vec2], x: f32) -> Shape {
    const HALF_THICKNESS: f32 = 0.03;
    let panel = Shape::prism(outline, -HALF_THICKNESS, HALF_THICKNESS, 1);
    let corners: Vec<Vec3> =
        outline.iter().chain(&outline[..1]).map(|point| point.extend(0.0)).collect();
    let rim = if level == Level::Near {
        bar(level, &corners, 1.4 * HALF_THICKNESS)
    } else {
        Shape::default()
    };
    merge([panel, rim]).rotated(Quat::from_rotation_y(FRAC_PI_2)).translated(Vec3::X * x)
}

/// A tube through several points, which is rounded at each only from near by.
pub fn bar(level: Level, points: &[Vec3], radius: f32) -> Shape {
    let sides = level.pick(10, 4, 3);
    let tubes = points.windows(2).map(|ends| Shape::tube(ends[0], ends[1], radius, sides));
    let elbows = points.iter().filter(|_| level == Level::Near);
    merge(tubes.chain(elbows.map(|&point| Shape::sphere(point, radius, sides))))
}

/// A box with well rounded edges.
pub fn pad(level: Level, centre: Vec3, half: Vec3) -> Shape {
    Shape::box_at_level(level, centre, half, 0.9 * half.min_element().min(0.1))
}
