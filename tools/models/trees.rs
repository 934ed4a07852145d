//! Trees and bushes. Foliage takes the first paint, and its shaded parts the second.

use glam::{Quat, Vec3, vec2, vec3};

use crate::level::Level;
use crate::materials::*;
use crate::model::{Mesh, Part, part};
use crate::shape::{GOLDEN_ANGLE, Shape, around, merge};

/// A rounded mass of leaves.
#[derive(Clone, Copy)]
pub struct Crown {
    /// Of its middle.
    height: f32,
    radii: Vec3,
    /// An angle that makes its clumps lie unlike those of other crowns.
    twist: f32,
}

pub const OAK: Crown = Crown { height: 5.3, radii: vec3(3.0, 2.5, 3.0), twist: 0.0 };
pub const MAPLE: Crown = Crown { height: 4.8, radii: vec3(2.6, 2.7, 2.6), twist: 1.0 };
pub const CHERRY: Crown = Crown { height: 3.9, radii: vec3(2.7, 1.6, 2.7), twist: 2.0 };
pub const POPLAR: Crown = Crown { height: 6.4, radii: vec3(1.45, 4.6, 1.45), twist: 3.0 };
const BUSH: Crown = Crown { height: 0.45, radii: vec3(1.15, 0.9, 1.15), twist: 4.0 };

impl Crown {
    fn middle(self) -> Vec3 {
        Vec3::Y * self.height
    }

    /// Clumps of leaves round a core. The lowest third of them is shaded.
    fn foliage(self, level: Level) -> Vec<Part> {
        let radii = self.radii;
        let core = |size: f32, sides| Shape::ellipsoid(self.middle(), radii * size, sides);
        let clumping = match level {
            Level::Near => Clumping { count: 15, size: 0.43, sides: 10 },
            Level::Middle => Clumping { count: 7, size: 0.53, sides: 6 },
            _ => return vec![part(MATT_PAINT, core(0.97, 7).lumpy(radii.x * 0.09, radii.x * 0.5))],
        };
        let mut lit: Vec<Shape> =
            (0..clumping.count).map(|index| self.clump(index, clumping)).collect();
        let mut shaded = lit.split_off(clumping.count - clumping.count / 3);
        shaded.push(core(0.72, level.pick(8, 6, 6)));
        vec![part(MATT_PAINT, merge(lit)), part(SECOND_MATT, merge(shaded))]
    }

    fn clump(self, index: usize, Clumping { count, size, sides }: Clumping) -> Shape {
        let variation = 1.0 + 0.16 * (index as f32 * 1.7 + self.twist).sin();
        // A clump is rounder than its crown.
        let radii = self.radii.lerp(Vec3::splat(self.radii.x), 0.45) * (size * variation);
        let centre = self.middle() + self.direction(index, count) * (self.radii - radii * 0.92);
        self.softened(Shape::ellipsoid(centre, radii, sides).lumpy(radii.x * 0.07, radii.x * 0.6))
    }

    /// One of `count` evenly spread directions, from straight up to well below level.
    fn direction(self, index: usize, count: usize) -> Vec3 {
        let up = 1.0 - 1.55 * index as f32 / (count - 1) as f32;
        let spin = Quat::from_rotation_y(index as f32 * GOLDEN_ANGLE + self.twist);
        spin * vec3((1.0 - up * up).sqrt(), up, 0.0)
    }

    /// Bends a clump's normals toward the crown's own, so that all are lit partly as one mass.
    fn softened(self, mut clump: Shape) -> Shape {
        for vertex in &mut clump.vertices {
            let outward = ((vertex.position - self.middle()) / self.radii).normalize();
            vertex.normal = (vertex.normal + outward * 0.9).normalize_or(Vec3::Y);
        }
        clump
    }
}

/// How a crown is broken into clumps.
#[derive(Clone, Copy)]
struct Clumping {
    count: usize,
    /// As a share of the crown's.
    size: f32,
    sides: usize,
}

/// A tree with this crown, in all five levels of detail.
pub fn broadleaf(name: &'static str, crown: Crown) -> Vec<Mesh> {
    let mut meshes = Vec::from(Mesh::levels(name, |level| {
        let mut parts = crown.foliage(level);
        parts.push(part(BARK, trunk_and_boughs(level, crown)));
        parts
    }));
    let ball = |size: f32, sides| {
        part(MATT_PAINT, Shape::ellipsoid(crown.middle(), crown.radii * size, sides))
    };
    let stem = Shape::lathe(&[vec2(0.5, -0.5), vec2(0.0, crown.height * 1.2)], 3);
    meshes.push(Mesh::at_level(name, Level::Distant, [ball(1.0, 6), part(BARK, stem)]));
    // With so few corners, a crown must be a little larger to cover as much.
    meshes.push(Mesh::at_level(name, Level::Speck, [ball(1.2, 5)]));
    meshes
}

fn trunk_and_boughs(level: Level, Crown { height, radii, .. }: Crown) -> Shape {
    let fork = Vec3::Y * (height - radii.y) * 0.75;
    let bough = Shape::tube(fork, vec3(radii.x * 0.5, height - radii.y * 0.4, 0.0), 0.1, 5);
    merge([trunk(level, height), around(level.pick(3, 0, 0), bough)])
}

fn trunk(level: Level, height: f32) -> Shape {
    Shape::lathe(&[vec2(0.5, -0.5), vec2(0.26, 0.5), vec2(0.19, height)], level.pick(8, 5, 3))
}

/// It is too small to need the finest level.
pub fn bush(level: Level) -> Vec<Part> {
    BUSH.foliage(level.max(Level::Middle))
}

/// Tiers of boughs, each a skirt with a shaded underside.
pub fn fir(level: Level) -> Vec<Part> {
    let tiers = level.pick(6, 4, 2);
    let sides = level.pick(14, 8, 6);
    let mut skirts = Vec::new();
    let mut undersides = Vec::new();
    for tier in 0..tiers {
        let share = tier as f32 / tiers as f32;
        let hem = vec2(2.5 * (1.0 - 0.88 * share), 1.3 + 7.0 * share);
        let top = (hem.y + 1.6 + 7.0 / tiers as f32).min(9.6);
        let waist = vec2(hem.x * 0.42, (hem.y + top) / 2.0);
        let mut skirt = Shape::lathe(&[hem, waist, vec2(0.0, top)], sides);
        let mut underside = Shape::lathe(&[vec2(0.0, hem.y + 0.5), hem], sides);
        if level < Level::Far {
            droop_hem(&mut skirt, hem.y, sides);
            droop_hem(&mut underside, hem.y, sides);
        }
        // So that the tiers' points do not line up.
        let twist = Quat::from_rotation_y(tier as f32);
        skirts.push(skirt.rotated(twist));
        undersides.push(underside.rotated(twist));
    }
    vec![
        part(MATT_PAINT, merge(skirts)),
        part(SECOND_MATT, merge(undersides)),
        part(BARK, trunk(level, 2.2)),
    ]
}

/// Lowers every other point of a lathed shape's hem, as boughs hang.
fn droop_hem(shape: &mut Shape, hem_height: f32, sides: usize) {
    for ring in shape.vertices.chunks_mut(sides + 1) {
        for vertex in ring.iter_mut().skip(1).step_by(2) {
            if vertex.position.y == hem_height {
                vertex.position.y -= 0.3;
            }
        }
    }
}

/// Its last two levels of detail, which are plain cones.
pub fn far_firs() -> [Mesh; 2] {
    let cone = |sides| part(MATT_PAINT, Shape::lathe(&[vec2(2.5, 0.9), vec2(0.0, 9.4)], sides));
    [
        Mesh::at_level("fir", Level::Distant, [cone(6)]),
        Mesh::at_level("fir", Level::Speck, [cone(4)]),
    ]
}
