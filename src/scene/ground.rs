//! The terrain as triangles, with the country beyond the park's edge, and the water's surface.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3};

use crate::park::Terrain;
use crate::park::land::WATER_LEVEL;
use crate::park::land::natural::noise;
use crate::track::ease;

/// Rings of ever larger cells carry the ground from the park's edge to the horizon.
const RINGS: usize = 20;
const RING_GROWTH: f64 = 1.3;
const SIDE: usize = Terrain::POINTS + 2 * RINGS;

/// Each wave's direction times its wavenumber, and its amplitude.
pub const WAVES: [(DVec2, f64); 3] = [
    (DVec2::new(0.2, 0.13), 0.07),
    (DVec2::new(-0.14, 0.33), 0.045),
    (DVec2::new(0.44, -0.2), 0.025),
];

/// How far a wave has come after some seconds, in radians. Long waves on deep water run faster.
pub fn wave_phase(wavenumber: DVec2, seconds: f64) -> f64 {
    ((crate::train::GRAVITY * wavenumber.length()).sqrt() * seconds)
        .rem_euclid(std::f64::consts::TAU)
}

/// The surface that `water.wgsl` draws.
pub fn water_height(place: DVec2, seconds: f64) -> f64 {
    let wave = |(wavenumber, amplitude): (DVec2, f64)| {
        amplitude * (wavenumber.dot(place) - wave_phase(wavenumber, seconds)).sin()
    };
    WATER_LEVEL + WAVES.into_iter().map(wave).sum::<f64>()
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GroundVertex {
    pub position: Vec3,
    pub normal: Vec3,
}

#[derive(Default)]
pub struct Ground {
    pub vertices: Vec<GroundVertex>,
    pub indices: Vec<u32>,
    /// The park with the first ring, which on a table is folded down as its sides; the other
    /// rings; and the cells that have water over them.
    pub park: Range<u32>,
    pub beyond: Range<u32>,
    pub water: Range<u32>,
}

/// The height anywhere. Hills begin `level` metres from the centre, so that they bury no track.
pub fn country_height(terrain: &Terrain, level: f64, place: DVec2) -> f64 {
    let outside = place.abs().max_element() - Terrain::HALF_SIDE;
    if outside <= 0.0 {
        return terrain.height(place);
    }
    let beyond = place.abs().max_element() - level;
    let hills = 24.0 + 22.0 * noise(place / 210.0) + 7.0 * noise(place / 70.0);
    let mountains = (130.0 + 130.0 * noise(place / 620.0 + 5.0) + 45.0 * noise(place / 260.0))
        * ease((beyond - 450.0) / 1500.0);
    terrain.height(place) * (1.0 - ease(outside / 130.0)) + hills * ease(beyond / 150.0) + mountains
}

fn coordinate(index: usize) -> f64 {
    let from_middle = index as f64 - (SIDE - 1) as f64 / 2.0;
    let rings = (from_middle.abs() - (Terrain::POINTS - 1) as f64 / 2.0).max(0.0);
    let cells = from_middle.abs() - rings
        + RING_GROWTH * (RING_GROWTH.powf(rings) - 1.0) / (RING_GROWTH - 1.0);
    cells * Terrain::CELL * from_middle.signum()
}

impl Ground {
    pub fn new(terrain: &Terrain, level: f64) -> Self {
        let lines: Vec<f64> = (0..SIDE).map(coordinate).collect();
        let point = |index: usize| {
            let place = DVec2::new(lines[index % SIDE], lines[index / SIDE]);
            Vec3::new(place.x as f32, country_height(terrain, level, place) as f32, place.y as f32)
        };
        let points: Vec<Vec3> = (0..SIDE * SIDE).map(point).collect();
        let vertex = |(index, &position): (usize, &Vec3)| {
            let across = |stride: usize| {
                let at = index / stride % SIDE;
                points[index + stride * usize::from(at + 1 < SIDE)]
                    - points[index - stride * usize::from(at > 0)]
            };
            GroundVertex { position, normal: across(SIDE).cross(across(1)).normalize() }
        };
        let mut ground =
            Self { vertices: points.iter().enumerate().map(vertex).collect(), ..Self::default() };
        let is_inner = |at: usize| (RINGS - 1..SIDE - RINGS).contains(&at);
        let in_park = |corner: usize| is_inner(corner % SIDE) && is_inner(corner / SIDE);
        let is_wet = |corner: usize| {
            [0, 1, SIDE, SIDE + 1]
                .iter()
                .any(|step| f64::from(points[corner + step].y) < WATER_LEVEL + 0.2)
        };
        ground.park = ground.add_cells(in_park);
        ground.beyond = ground.add_cells(|corner| !in_park(corner));
        ground.water = ground.add_cells(is_wet);
        ground
    }

    /// Adds the cells whose first corner is wanted, split as [`Terrain::height`] has them.
    fn add_cells(&mut self, wanted: impl Fn(usize) -> bool) -> Range<u32> {
        let first = self.indices.len() as u32;
        let corners =
            (0..SIDE * (SIDE - 1)).filter(|&corner| corner % SIDE + 1 < SIDE && wanted(corner));
        self.indices.extend(
            corners.flat_map(|corner| {
                [0, SIDE, 1, 1, SIDE, SIDE + 1].map(|step| (corner + step) as u32)
            }),
        );
        first..self.indices.len() as u32
    }
}
