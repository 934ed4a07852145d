//! The speedboat, whose origin is amidships on the waterline; its dock; and a course's marker.

use glam::{Quat, Vec3, vec2, vec3};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Model, part};
use crate::shape::{LEFT, RIGHT, Shape, around, both_sides, merge};

/// A cross-section of the hull.
struct Frame {
    aft: f32,
    half_beam: f32,
    keel_height: f32,
    gunwale_height: f32,
}

/// From the bow to the stern.
const FRAMES: [Frame; 7] = [
    Frame { aft: -2.55, half_beam: 0.02, keel_height: 0.5, gunwale_height: 0.62 },
    Frame { aft: -2.2, half_beam: 0.3, keel_height: 0.1, gunwale_height: 0.6 },
    Frame { aft: -1.6, half_beam: 0.62, keel_height: -0.2, gunwale_height: 0.57 },
    Frame { aft: -0.8, half_beam: 0.86, keel_height: -0.32, gunwale_height: 0.53 },
    Frame { aft: 0.0, half_beam: 0.93, keel_height: -0.34, gunwale_height: 0.5 },
    Frame { aft: 1.3, half_beam: 0.92, keel_height: -0.32, gunwale_height: 0.47 },
    Frame { aft: 2.1, half_beam: 0.84, keel_height: -0.28, gunwale_height: 0.45 },
];
/// How many frames, from the bow, the foredeck covers.
const FOREDECK_FRAMES: usize = 5;
/// From the middle of the boat to the middle of a seat.
const SEAT_OFFSET: f32 = 0.36;
/// The middles of the gauges' faces, and how far they lean. As in `src/present/boat.rs`.
const DIALS: [Vec3; 2] = [vec3(-0.12, 0.76, -0.03), vec3(0.08, 0.76, -0.03)];
const DIAL_TILT: f32 = 0.9;
/// The life ring hangs on a pile, all but upright.
const LIFE_RING_TILT: f32 = 1.57;

impl Frame {
    /// `across` is from -1 at the left gunwale to 1 at the right.
    fn point(&self, across: f32, height: f32) -> Vec3 {
        vec3(across * self.half_beam, height, self.aft)
    }

    /// From the keel up the right side, and down the left.
    fn hull_ring(&self) -> Vec<Vec3> {
        let keel = self.keel_height;
        let gunwale = self.gunwale_height;
        let flank = [
            vec2(0.45, keel + 0.1),
            vec2(0.85, keel + (gunwale - keel) * 0.4),
            vec2(1.0, gunwale - 0.03),
            vec2(0.97, gunwale),
            vec2(0.6, gunwale + 0.02),
        ];
        let mut ring = vec![self.point(0.0, keel)];
        ring.extend(flank.iter().map(|point| self.point(RIGHT * point.x, point.y)));
        ring.extend(flank.iter().rev().map(|point| self.point(LEFT * point.x, point.y)));
        ring
    }

    fn deck_ring(&self) -> Vec<Vec3> {
        let camber = [
            vec2(-0.72, 0.055),
            vec2(-0.4, 0.095),
            vec2(0.0, 0.11),
            vec2(0.4, 0.095),
            vec2(0.72, 0.055),
            vec2(0.72, 0.0),
            vec2(-0.72, 0.0),
        ];
        camber.map(|point| self.point(point.x, self.gunwale_height + point.y)).to_vec()
    }
}

pub fn model() -> Model {
    Model::rigid([boat(), helm(), needle(), dock(), buoy()])
}

fn boat() -> Mesh {
    let engine = Shape::rounded_box(vec3(0.0, 0.72, 2.25), vec3(0.2, 0.22, 0.3), 0.12);
    let engine_leg = Shape::rounded_box(vec3(0.0, 0.0, 2.28), vec3(0.05, 0.6, 0.12), 0.045);
    let floor = Shape::cuboid(vec3(0.0, 0.5, 0.55), vec3(0.7, 0.02, 0.6));
    let dials = |shape: Shape| {
        let tilted = shape.rotated(Quat::from_rotation_x(DIAL_TILT));
        merge(DIALS.map(|middle| tilted.clone().translated(middle)))
    };
    let bezel = Shape::cylinder(Vec3::Y * -0.07, Vec3::Y * -0.002, 0.085, 20);
    let face = Shape::cylinder(Vec3::Y * -0.01, Vec3::ZERO, 0.068, 20);
    let parts = [
        part(PAINT, hull()),
        part(DECK, deck()),
        part(CREAM, merge([both_sides(rubbing_strake), both_sides(seat)])),
        part(STEEL, merge([both_sides(windscreen_frame), dials(bezel)])),
        part(CHARCOAL, merge([engine, engine_leg, dials(dial_marks()), floor])),
        part(BULB, dials(face)),
    ];
    Mesh::new("boat", parts)
}

fn hull() -> Shape {
    let planking = Shape::loft(&FRAMES.each_ref().map(Frame::hull_ring));
    let transom = Shape::rounded_box(vec3(0.0, 0.14, 2.06), vec3(0.76, 0.33, 0.07), 0.06);
    merge([planking, transom])
}

fn deck() -> Shape {
    let foredeck = Shape::loft(&FRAMES.each_ref().map(Frame::deck_ring)[..FOREDECK_FRAMES]);
    let dashboard = Shape::rounded_box(vec3(0.0, 0.62, -0.13), vec3(0.66, 0.12, 0.1), 0.07);
    let afterdeck = Shape::rounded_box(vec3(0.0, 0.5, 1.6), vec3(0.68, 0.04, 0.45), 0.03);
    merge([foredeck, dashboard, afterdeck])
}

fn rubbing_strake(side: f32) -> Shape {
    Shape::pipe(&FRAMES.map(|frame| frame.point(side, frame.gunwale_height - 0.02)), 0.035)
}

fn seat(side: f32) -> Shape {
    let x = side * SEAT_OFFSET;
    let back = Shape::rounded_box(Vec3::ZERO, vec3(0.28, 0.26, 0.07), 0.06)
        .rotated(Quat::from_rotation_x(0.2))
        .translated(vec3(x, 0.74, 0.92));
    let cushion = Shape::rounded_box(vec3(x, 0.53, 0.6), vec3(0.28, 0.05, 0.28), 0.045);
    merge([back, cushion])
}

fn windscreen_frame(side: f32) -> Shape {
    let points = [
        vec3(side * 0.8, 0.52, 0.25),
        vec3(side * 0.66, 0.84, -0.12),
        vec3(side * 0.3, 0.87, -0.3),
        vec3(0.0, 0.87, -0.33),
        vec3(0.0, 0.6, -0.62),
    ];
    Shape::pipe(&points, 0.016)
}

/// The wheel turns about Y, at its hub.
fn helm() -> Mesh {
    let spokes = around(3, Shape::tube(Vec3::ZERO, Vec3::Z * 0.15, 0.012, 6));
    let column = Shape::cylinder(Vec3::Y * -0.2, Vec3::Y * 0.015, 0.028, 10);
    let parts =
        [part(LEATHER, Shape::torus(0.15, 0.018, 20)), part(STEEL, merge([spokes, column]))];
    Mesh::new("helm", parts)
}

/// Three quarters of a circle of them, on a face that looks along Y.
fn dial_marks() -> Shape {
    merge((-5..=5).map(|mark: i8| {
        let length = if mark % 2 == 0 { 0.006 } else { 0.011 };
        Shape::cuboid(vec3(0.0, 0.0, length - 0.063), vec3(0.002, 0.001, length))
            .rotated(Quat::from_rotation_y(f32::from(mark) * 27_f32.to_radians()))
    }))
}

/// It points along -Z, and turns about Y.
fn needle() -> Mesh {
    let pointer = Shape::cuboid(vec3(0.0, 0.003, -0.022), vec3(0.003, 0.001, 0.034));
    let hub = Shape::cylinder(Vec3::ZERO, Vec3::Y * 0.007, 0.009, 8);
    Mesh::new("needle", [part(RED, pointer), part(CHARCOAL, hub)])
}

/// Its origin is on the water, at the shore.
fn dock() -> Mesh {
    const HALF_WIDTH: f32 = 1.1;
    let plank = |index: usize| {
        Shape::cuboid(vec3(0.0, 0.72, 4.0 - 0.4 * index as f32), vec3(HALF_WIDTH, 0.035, 0.18))
    };
    let pile = |x, z| Shape::cylinder(vec3(x, -5.0, z), vec3(x, 1.25, z), 0.11, 8);
    let piles = [0.5, -3.5, -7.5, -11.5].map(|z| both_sides(|side| pile(side * HALF_WIDTH, z)));
    let life_ring = Shape::torus(0.28, 0.07, 16)
        .rotated(Quat::from_rotation_z(LIFE_RING_TILT))
        .translated(vec3(1.28, 0.95, -3.5));
    let lanterns = both_sides(|side| Shape::sphere(vec3(side * HALF_WIDTH, 1.36, -11.5), 0.13, 8));
    let parts = [
        part(DECK, merge((0..40).map(plank))),
        part(BARK, merge(piles)),
        part(PAINT, life_ring),
        part(BULB, lanterns),
    ];
    Mesh::new("dock", parts)
}

fn buoy() -> Mesh {
    let band_bottom = vec2(0.28, 0.8);
    let band_top = vec2(0.19, 1.2);
    let float = Shape::turned(
        Level::Near,
        &[vec2(0.4, -0.3), vec2(0.5, 0.15), vec2(0.4, 0.3), band_bottom],
    );
    let band = Shape::turned(Level::Near, &[band_bottom, band_top]);
    let tip = Shape::turned(Level::Near, &[band_top, vec2(0.08, 1.7)]);
    let lamp = Shape::sphere(Vec3::Y * 1.78, 0.14, 8);
    Mesh::new("buoy", [part(PAINT, merge([float, tip])), part(CREAM, band), part(BULB, lamp)])
}
