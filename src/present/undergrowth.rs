//! Grass and wild flowers, which stand only near the eyes.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine3, DQuat, DVec3, IVec2, Vec2Swizzles, Vec3Swizzles};

use crate::assets::stock;
use crate::document::Landscape;
use crate::math::{Colour, ease};
use crate::park::Terrain;
use crate::park::land::Cover;
use crate::park::land::natural::noise;
use crate::scene::{Instance, Scene, Stance};

/// The side of a patch as modelled, in metres.
const PATCH: f64 = 2.0;
/// It is at its full height within the first of these metres of the eyes, and has gone by the second.
const FULL_REACH: f64 = 9.0;
const REACH: f64 = 19.0;
/// As in `ground.wgsl`: grass grows above the beach, and where the ground rises by less than this a metre.
const BEACH_TOP: f64 = -0.3;
const STEEPEST: f64 = 0.55;
/// From a patch's middle to a path or a hole. Its corners may overhang a kerb.
const VERGE: f64 = 1.1;
const BLADES: [Colour; 2] = [Colour::hex(0x74a23f), Colour::hex(0x5c8f38)];
const BLOOMS: [Colour; 3] = [Colour::hex(0xfff8e8), Colour::hex(0xffd83a), Colour::hex(0xb98cf0)];
/// Flowers of one kind grow in drifts about this wide.
const DRIFT_WIDTH: f64 = 11.0;
const DETAIL_RADIUS: f32 = 10.0;

pub fn add_undergrowth(scene: &mut Scene, landscape: &Landscape) {
    let eyes = scene.world_from_stage.translation.as_dvec3();
    if scene.on_table || landscape.land.terrain.headroom(eyes).abs() > REACH {
        return;
    }
    let [first, last] =
        [-REACH, REACH].map(|offset| ((eyes.xz() + offset) / PATCH).floor().as_ivec2());
    for z in first.y..=last.y {
        for x in first.x..=last.x {
            add_patch(IVec2::new(x, z), eyes, landscape, scene);
        }
    }
}

fn add_patch(cell: IVec2, eyes: DVec3, landscape: &Landscape, scene: &mut Scene) {
    let land = &landscape.land;
    let place = (cell.as_dvec2() + 0.5) * PATCH;
    let middle = land.terrain.on_ground(place);
    let growth = ease((REACH - middle.distance(eyes)) / (REACH - FULL_REACH));
    if growth == 0.0 || middle.y < BEACH_TOP || !Terrain::contains(place) {
        return;
    }
    let gradient = land.terrain.gradient(place, PATCH / 2.0);
    let is_lawn = land.cover.at(place) == Cover::Grass && gradient.length() < STEEPEST;
    if !is_lawn || !landscape.map.is_unbroken(place, VERGE) {
        return;
    }

    let mut random = fastrand::Rng::with_seed(bytemuck::cast(cell));
    let turn = DQuat::from_rotation_y(f64::from(random.u8(..4)) * FRAC_PI_2);
    let on_slope = |axis: DVec3| axis + DVec3::Y * gradient.dot(axis.xz());
    let height = DVec3::Y * growth * (0.8 + 0.5 * random.f64());
    let transform =
        DAffine3::from_cols(on_slope(turn * DVec3::X), height, on_slope(turn * DVec3::Z), middle);
    let patch = |mesh, paints| Instance {
        paints,
        size: DETAIL_RADIUS,
        casts_shadow: false,
        stance: Stance::Swaying,
        ..Instance::new(mesh, transform.as_affine3a(), Colour::WHITE)
    };
    scene.undergrowth.push(patch(&stock::GRASS, BLADES));
    if noise(place / DRIFT_WIDTH) > 1.2 * random.f64() {
        let kind = (noise(place.yx() / DRIFT_WIDTH) + 1.0) / 2.0 * BLOOMS.len() as f64;
        scene
            .undergrowth
            .push(patch(&stock::WILD_FLOWERS, [BLOOMS[kind as usize % BLOOMS.len()]; 2]));
    }
}
