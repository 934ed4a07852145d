//! The terrain, the water and the paving.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles};

use super::material::Coating;
use super::surface::{Surface, SurfaceVertex, Triangles};
use crate::assets::Assets;
use crate::document::Landscape;
use crate::math::Colour;
use crate::park::land::{Cover, PathSegment, Paving, WATER_LEVEL};
use crate::park::{Land, Terrain};

// Linear colours.
const GRASS: Vec3 = Vec3::new(0.12, 0.25, 0.04);
const SAND: Vec3 = Vec3::new(0.6, 0.5, 0.3);
const ROCK: Vec3 = Vec3::new(0.36, 0.28, 0.21);
const DIRT: Vec3 = Vec3::new(0.34, 0.19, 0.095);
const SNOW: Vec3 = Vec3::new(0.8, 0.83, 0.88);
/// Grass gives way to sand below this height, and to rock where its normal is less upright than this.
const SHORE_HEIGHT: f32 = -0.45;
const CLIFF_UPRIGHTNESS: f32 = 0.82;
/// A cell of the terrain with a hole in it is cut into this many each way.
const CUTS: i32 = 8;
/// Metres for each repeat of a texture.
const PATTERN_METRES: f32 = 2.0;
/// Paving lies this far above the ground. Each piece is a step higher than the last, through so many
/// steps, since a ray tracer draws faces in one plane black.
const PAVING_HEIGHT: f64 = 0.05;
const PAVING_STEP: f64 = 0.0004;
const PAVING_STEPS: usize = 127;
const CAP_CORNERS: usize = 8;

pub fn terrain(landscape: &Landscape) -> Surface {
    let mut surface = Surface::default();
    let triangles = surface.coated(Coating::GROUND);
    let land = &landscape.land;
    let side = Terrain::POINTS as i32;
    let place_of = |point: DVec2| point * Terrain::CELL - Terrain::HALF_SIDE;
    for point in grid(side) {
        triangles.vertices.push(on_ground(&land.terrain, place_of(point.as_dvec2())));
    }
    for cell in grid(side - 1) {
        let cut_place = |cut: DVec2| place_of(cell.as_dvec2() + cut / f64::from(CUTS));
        let is_hole = |cut: &IVec2| landscape.map.is_hole(cut_place(cut.as_dvec2() + 0.5));
        if grid(CUTS).any(|cut| is_hole(&cut)) {
            for cut in grid(CUTS).filter(|cut| !is_hole(cut)) {
                let corner =
                    |offset: IVec2| on_ground(&land.terrain, cut_place((cut + offset).as_dvec2()));
                triangles.add_polygon(CORNERS.map(corner));
            }
        } else {
            let [a, b, c, d] =
                CORNERS.map(|offset| (cell + offset).dot(IVec2::new(1, side)) as u32);
            triangles.indices.extend([a, b, d, b, c, d]);
        }
    }
    triangles.colours = triangles.vertices.iter().map(|vertex| colour_at(land, vertex)).collect();
    surface
}

/// Anticlockwise from above.
const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X];

/// In rows.
fn grid(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| IVec2::new(index % side, index / side))
}

fn on_ground(terrain: &Terrain, place: DVec2) -> SurfaceVertex {
    let slope = terrain.gradient(place, Terrain::CELL / 2.0);
    let normal = DVec3::new(-slope.x, 1.0, -slope.y).normalize().as_vec3();
    SurfaceVertex { normal, ..facing_up(terrain.on_ground(place)) }
}

fn facing_up(position: DVec3) -> SurfaceVertex {
    let position = position.as_vec3();
    SurfaceVertex { position, normal: Vec3::Y, uv: position.xz() / PATTERN_METRES }
}

fn colour_at(land: &Land, vertex: &SurfaceVertex) -> Vec3 {
    match land.cover.at(vertex.position.xz().as_dvec2()) {
        Cover::Grass if vertex.normal.y < CLIFF_UPRIGHTNESS => ROCK,
        Cover::Grass if vertex.position.y >= SHORE_HEIGHT => GRASS,
        Cover::Grass | Cover::Sand => SAND,
        Cover::Rock => ROCK,
        Cover::Dirt => DIRT,
        Cover::Snow => SNOW,
    }
}

/// Over each cell of the terrain that has a corner under water.
pub fn water(terrain: &Terrain) -> Surface {
    let mut surface = Surface::default();
    for cell in grid(Terrain::POINTS as i32 - 1) {
        let corners =
            CORNERS.map(|offset| (cell + offset).as_dvec2() * Terrain::CELL - Terrain::HALF_SIDE);
        if corners.iter().any(|&corner| terrain.height(corner) < WATER_LEVEL) {
            let at_level = |corner: DVec2| facing_up(DVec3::new(corner.x, WATER_LEVEL, corner.y));
            surface.coated(Coating::WATER).add_polygon(corners.map(at_level));
        }
    }
    surface
}

pub fn paving(assets: &Assets, landscape: &Landscape) -> Surface {
    let mut surface = Surface::default();
    let paved = landscape.paths.segments().filter(|segment| !segment.is_raised());
    for (number, segment) in paved.enumerate() {
        let lift = PAVING_HEIGHT + PAVING_STEP * (number % PAVING_STEPS) as f64;
        let triangles = surface.coated(coating(assets, segment.paving));
        add_segment(triangles, &segment, |place| {
            landscape.land.terrain.on_ground(place) + DVec3::Y * lift
        });
    }
    surface
}

/// With round ends, which fill the outside of a bend.
fn add_segment(triangles: &mut Triangles, segment: &PathSegment, draped: impl Fn(DVec2) -> DVec3) {
    let [from, to] = segment.plan();
    let aside = (to - from).normalize_or(DVec2::X).perp() * segment.width / 2.0;
    let cap = |end: DVec2, aside: DVec2| {
        (0..=CAP_CORNERS).map(move |corner| {
            end + DVec2::from_angle(-TAU / 2.0 * corner as f64 / CAP_CORNERS as f64).rotate(aside)
        })
    };
    let outline = cap(to, aside).chain(cap(from, -aside)).chain([to + aside]);
    triangles.add_polygon(
        [from.midpoint(to)].into_iter().chain(outline).map(|place| facing_up(draped(place))),
    );
}

/// As in `ground.wgsl`.
fn coating(assets: &Assets, paving: Paving) -> Coating {
    let (name, pattern, colour) = match paving {
        Paving::Setts => ("Setts", "setts", Vec3::new(0.46, 0.37, 0.27)),
        Paving::Bricks => ("Bricks", "bricks", Vec3::new(0.42, 0.18, 0.11)),
        Paving::Slabs => ("Slabs", "masonry", Vec3::new(0.4, 0.41, 0.42)),
        Paving::Gravel => ("Gravel", "gravel", Vec3::new(0.48, 0.37, 0.2)),
        Paving::Queue => ("Queue", "bricks", Vec3::new(0.17, 0.27, 0.42)),
        Paving::Boards => ("Boards", "planks", Vec3::new(0.33, 0.2, 0.1)),
    };
    let texture = assets.patterns().find(|&(name, _)| name == pattern).map(|(_, id)| id);
    let mean = texture
        .and_then(|id| assets.textures().get(id))
        .map_or(Vec3::ONE, |texture| texture.mean_colour());
    Coating::matt(name, Colour::from_linear(colour / mean).with_alpha(u8::MAX).0, texture)
}
