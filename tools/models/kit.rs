//! Puts a model together from simple solids. Points are `[x, y, z]`.

use glam::{Quat, Vec2, Vec3};

use crate::materials::Material;
use crate::model::{Part, part};
use crate::shape::{LEFT, RIGHT, Shape, merge, step_angle};

type Point = [f32; 3];

/// The parts so far, one for each material.
#[derive(Default)]
pub struct Kit {
    pub parts: Vec<Part>,
}

/// A hole in a wall, about its middle.
#[derive(Clone, Copy)]
pub struct Opening {
    pub half_width: f32,
    pub sill: f32,
    pub head: f32,
}

impl Kit {
    pub fn of(build: impl FnOnce(&mut Self)) -> Self {
        let mut kit = Self::default();
        build(&mut kit);
        kit
    }

    pub fn add(&mut self, material: Material, shape: Shape) {
        match self.parts.iter_mut().find(|part| part.material == material) {
            Some(part) => part.shape = merge([std::mem::take(&mut part.shape), shape]),
            None => self.parts.push(part(material, shape)),
        }
    }

    /// Between two opposite corners.
    pub fn block(&mut self, material: Material, from: Point, to: Point) {
        let [from, to] = [from, to].map(Vec3::from);
        self.add(material, Shape::cuboid(from.midpoint(to), (to - from).abs() / 2.0));
    }

    /// A square bar with closed ends.
    pub fn beam(&mut self, material: Material, from: Point, to: Point, half: f32) {
        let [from, to] = [from, to].map(Vec3::from);
        let half_length = from.distance(to) / 2.0;
        let bar = Shape::cuboid(Vec3::Y * half_length, Vec3::new(half, half_length, half));
        self.add(material, bar.along(from, to));
    }

    /// A thin tube with open ends.
    pub fn rod(&mut self, material: Material, from: Point, to: Point, radius: f32) {
        self.add(material, Shape::tube(from.into(), to.into(), radius, 6));
    }

    pub fn drum(&mut self, material: Material, from: Point, to: Point, radius: f32) {
        self.add(material, Shape::cylinder(from.into(), to.into(), radius, sides_for(radius)));
    }

    pub fn ball(&mut self, material: Material, centre: Point, radius: f32) {
        self.add(material, Shape::sphere(centre.into(), radius, sides_for(radius)));
    }

    /// An outline of radii and heights, from the bottom up, spun about Y.
    pub fn turned(&mut self, material: Material, outline: &[[f32; 2]]) {
        let outline: Vec<Vec2> = outline.iter().copied().map(Vec2::from).collect();
        let widest = outline.iter().map(|point| point.x).fold(0.0, f32::max);
        self.add(material, Shape::creased_lathe(&outline, sides_for(widest)));
    }

    /// A convex outline in XY, which reaches from one Z to another.
    pub fn slab(&mut self, material: Material, outline: &[[f32; 2]], [back, front]: [f32; 2]) {
        let mut outline: Vec<Vec2> = outline.iter().copied().map(Vec2::from).collect();
        if (outline[1] - outline[0]).perp_dot(outline[2] - outline[1]) < 0.0 {
            outline.reverse();
        }
        self.add(material, Shape::prism(&outline, -front, -back, 1));
    }

    /// A rough, faceted lump.
    pub fn crag(&mut self, material: Material, centre: Point, radii: Point) {
        let least = Vec3::from(radii).min_element();
        let lump =
            Shape::ellipsoid(centre.into(), radii.into(), 10).lumpy(least * 0.17, least * 0.8);
        self.add(material, lump.faceted());
    }

    /// Built about the origin, turned, and then moved.
    pub fn placed(&mut self, rotation: Quat, offset: Point, build: impl FnOnce(&mut Self)) {
        for Part { material, shape } in Self::of(build).parts {
            self.add(material, shape.rotated(rotation).translated(offset.into()));
        }
    }

    pub fn at(&mut self, offset: Point, build: impl FnOnce(&mut Self)) {
        self.placed(Quat::IDENTITY, offset, build);
    }

    /// Turned some degrees about Y first.
    pub fn facing(&mut self, degrees: f32, offset: Point, build: impl FnOnce(&mut Self)) {
        self.placed(Quat::from_rotation_y(degrees.to_radians()), offset, build);
    }

    /// `count` times, turned evenly about Y.
    pub fn around(&mut self, count: usize, build: impl Fn(&mut Self)) {
        for step in 0..count {
            self.placed(Quat::from_rotation_y(step_angle(step, count)), [0.0; 3], &build);
        }
    }

    /// For each sign of a coordinate.
    pub fn both_sides(&mut self, build: impl Fn(&mut Self, f32)) {
        build(self, LEFT);
        build(self, RIGHT);
    }

    /// A storey of wall along X, four metres each way. Its footing is thinner, to be hidden in a wall below.
    pub fn wall(&mut self, material: Material, half_thickness: f32, opening: Option<Opening>) {
        let depth = half_thickness;
        let footing = depth - 0.02;
        self.block(material, [-1.98, -1.0, -footing], [1.98, 0.0, footing]);
        let Some(Opening { half_width, sill, head }) = opening else {
            return self.block(material, [-2.0, 0.0, -depth], [2.0, 4.0, depth]);
        };
        self.both_sides(|kit, side| {
            kit.block(material, [side * half_width, 0.0, -depth], [side * 2.0, 4.0, depth])
        });
        self.block(material, [-half_width, head, -depth], [half_width, 4.0, depth]);
        self.block(material, [-half_width, 0.0, -depth], [half_width, sill, depth]);
    }

    /// Boards round an opening, which stand `depth` out from the wall's middle.
    pub fn surround(&mut self, material: Material, opening: Opening, depth: f32) {
        let Opening { half_width, sill, head } = opening;
        let outer = half_width + 0.14;
        self.both_sides(|kit, side| {
            kit.block(
                material,
                [side * (half_width - 0.02), sill, -depth],
                [side * outer, head, depth],
            )
        });
        self.block(
            material,
            [-outer, head - 0.02, -depth - 0.02],
            [outer, head + 0.16, depth + 0.02],
        );
        if sill > 0.0 {
            self.block(
                material,
                [-outer, sill - 0.12, -depth - 0.05],
                [outer, sill + 0.02, depth + 0.05],
            );
        }
    }

    /// Fills an opening with a thin sheet.
    pub fn pane(&mut self, material: Material, Opening { half_width, sill, head }: Opening) {
        self.block(material, [-half_width, sill, -0.03], [half_width, head, 0.03]);
    }

    /// Two slopes whose ridge runs along Z, from eaves at the origin's height.
    pub fn pitched_roof(
        &mut self,
        material: Material,
        half_span: f32,
        rise: f32,
        half_length: f32,
    ) {
        const OVERHANG: f32 = 0.4;
        const THICKNESS: f32 = 0.18;
        let eaves = half_span + OVERHANG;
        let drop = -OVERHANG * rise / half_span;
        self.both_sides(|kit, side| {
            let outline = [
                [side * eaves, drop],
                [side * eaves, drop + THICKNESS],
                [0.0, rise + THICKNESS],
                [0.0, rise],
            ];
            kit.slab(material, &outline, [-half_length, half_length]);
        });
    }

    /// The upper half of a ring about Z, of some stones, between two radii.
    pub fn arch(&mut self, material: Material, [inner, outer]: [f32; 2], depths: [f32; 2]) {
        const STONES: usize = 9;
        let point = |step: usize, radius: f32| {
            (Vec2::from_angle(step_angle(step, 2 * STONES)) * radius).to_array()
        };
        for step in 0..STONES {
            let outline = [
                point(step, inner),
                point(step, outer),
                point(step + 1, outer),
                point(step + 1, inner),
            ];
            self.slab(material, &outline, depths);
        }
    }

    /// A tower of four braced legs, in some storeys, which narrows from one half-width to another.
    pub fn lattice(&mut self, material: Material, [foot, top]: [f32; 2], height: f32, storeys: u8) {
        let girth = 0.05 + height / 110.0;
        let corner = |share: f32, side: f32| {
            let half = foot + (top - foot) * share;
            [side * half, height * share, half]
        };
        self.around(4, |kit| {
            kit.beam(material, corner(-0.5 / height, RIGHT), corner(1.0, RIGHT), girth);
            for storey in 0..storeys {
                let [low, high] =
                    [storey, storey + 1].map(|floor| f32::from(floor) / f32::from(storeys));
                kit.beam(material, corner(high, LEFT), corner(high, RIGHT), girth * 0.7);
                kit.beam(material, corner(low, LEFT), corner(high, RIGHT), girth * 0.5);
                kit.beam(material, corner(low, RIGHT), corner(high, LEFT), girth * 0.45);
            }
        });
    }

    /// A ring that stands upright about Z.
    pub fn hoop(&mut self, material: Material, centre: Point, radius: f32, thickness: f32) {
        let ring = Shape::torus(radius, thickness, 2 * sides_for(radius).min(14));
        self.add(material, ring.along(centre.into(), Vec3::from(centre) + Vec3::Z));
    }

    /// The corners of the box round it all.
    pub fn bounds(&self) -> [Vec3; 2] {
        let points = || self.points();
        [points().fold(Vec3::MAX, Vec3::min), points().fold(Vec3::MIN, Vec3::max)]
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.parts.iter().flat_map(|part| &part.shape.vertices).map(|vertex| vertex.position)
    }
}

fn sides_for(radius: f32) -> usize {
    match radius {
        ..0.2 => 8,
        ..1.2 => 12,
        _ => 20,
    }
}
