//! A small map of a park, by which a player knows it in a list.

use glam::{DVec2, Vec3Swizzles};

use crate::math::{Area, Colour};
use crate::park::land::{Cover, WATER_LEVEL};
use crate::park::{Coaster, Land, Park, Terrain};

const POINTS_A_TRACK: u32 = 120;
/// A plan is this much wider than the track in it.
const PLAN_MARGIN: f64 = 1.15;
/// Track that spans fewer metres says little of a park, so the plan shows all its land.
const SMALLEST_PLAN: f64 = 60.0;

const WATER: Colour = Colour::hex(0x3f8fc4);
/// The sun is at the top left, and a slope of one toward it is this much brighter.
const TOWARD_SUN: DVec2 = DVec2::new(-0.7, -0.7);
const RELIEF: f64 = 2.0;
const DARKEST_SLOPE: f64 = 0.3;
const BRIGHTEST_SLOPE: f64 = 2.0;

/// A park from above, in a square from 0 to 1 with Y down.
#[derive(Default)]
pub struct ParkPlan {
    pub tracks: Vec<TrackOutline>,
    /// Of each cell, in rows. A file that cannot be read has none.
    pub ground: Vec<Colour>,
}

pub struct TrackOutline {
    pub colour: Colour,
    pub points: Vec<DVec2>,
}

impl ParkPlan {
    /// Along each side of its ground.
    const CELLS: usize = 24;
    pub const CELL_SIDE: f64 = 1.0 / Self::CELLS as f64;

    pub(super) fn of(park: &Park) -> Self {
        let mut tracks: Vec<TrackOutline> = park.coasters.iter().map(outline).collect();
        let points = tracks.iter().flat_map(|track| &track.points);
        let Area { min, max } = points.map(|&point| Area::around(point, 0.0)).collect();
        let mut side = (max - min).max_element() * PLAN_MARGIN;
        let mut corner = min.midpoint(max) - side / 2.0;
        if side < SMALLEST_PLAN {
            side = 2.0 * Terrain::HALF_SIDE;
            corner = DVec2::splat(-Terrain::HALF_SIDE);
        }
        for point in tracks.iter_mut().flat_map(|track| &mut track.points) {
            *point = (*point - corner) / side;
        }

        let reach = side * Self::CELL_SIDE / 2.0;
        let colour_of = |cell: usize| {
            let middle = corner + Self::corner_of(cell) * side + reach;
            ground_colour(&park.land, middle, reach)
        };
        Self { tracks, ground: (0..Self::CELLS.pow(2)).map(colour_of).collect() }
    }

    /// The top left one.
    pub fn corner_of(cell: usize) -> DVec2 {
        DVec2::new((cell % Self::CELLS) as f64, (cell / Self::CELLS) as f64) * Self::CELL_SIDE
    }
}

fn outline(coaster: &Coaster) -> TrackOutline {
    let layout = coaster.layout();
    let route = layout.extent();
    let spacing = (route.end - route.start) / f64::from(POINTS_A_TRACK);
    let point =
        |index: u32| layout.frame(route.start + spacing * f64::from(index)).pose.position.xz();
    TrackOutline {
        colour: coaster.look.livery.spine,
        points: (0..=POINTS_A_TRACK).map(point).collect(),
    }
}

/// Hill-shaded by the slope over `reach` each way.
fn ground_colour(land: &Land, place: DVec2, reach: f64) -> Colour {
    if land.terrain.height(place) < WATER_LEVEL {
        return WATER;
    }
    let level = match land.cover.at(place) {
        Cover::Grass => Colour::hex(0x3f7534),
        Cover::Rock => Colour::hex(0x7d766b),
        Cover::Sand => Colour::hex(0xb9a878),
        Cover::Dirt => Colour::hex(0x8a6644),
        Cover::Snow => Colour::hex(0xd5dae2),
    };
    let facing = -land.terrain.gradient(place, reach).dot(TOWARD_SUN);
    let light = (1.0 + RELIEF * facing).clamp(DARKEST_SLOPE, BRIGHTEST_SLOPE);
    Colour::from_linear(level.linear() * light as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_station_is_shown_among_all_the_hills_and_lakes() {
        let mut park = Park::new("Ridge");
        // A ridge runs down the middle, and falls to water at each side.
        park.land.terrain = Terrain::from_fn(|place| 28.0 - 0.1 * place.x.abs());
        let plan = ParkPlan::of(&park);
        let row = &plan.ground[..ParkPlan::CELLS];
        assert!(row[0] == WATER && row[ParkPlan::CELLS - 1] == WATER);
        let sunward = row[ParkPlan::CELLS / 4].linear();
        let shaded = row[3 * ParkPlan::CELLS / 4].linear();
        assert!(sunward.y > shaded.y);
    }
}
