//! Where a new coaster's station goes.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::land::Prop;
use super::{Park, Terrain};
use crate::math::{Area, Pose, spiral};
use crate::track::Track;

const STATION_LENGTH: f64 = 16.0;
/// The height of a new station's heartline above the ground.
pub const STATION_HEIGHT: f64 = 3.5;
/// The search starts here, and tries places about this many metres apart.
const SEARCH_CENTRE: DVec2 = DVec2::new(0.0, 55.0);
const SEARCH_SPACING: f64 = 5.0;
const PLACES_TRIED: usize = 4000;
/// Metres that a new station keeps from other track, and from paths and scenery.
const FROM_TRACK: f64 = 30.0;
const FROM_SCENERY: f64 = 5.0;
/// The ground there is within this many metres of the park's own level.
const LEVEL_TOLERANCE: f64 = 0.9;
/// With no room inside the park it goes beyond all other track, but no farther than this.
const FARTHEST: f64 = 9000.0;

/// A station along X, clear of the ground under it.
pub fn station_at(middle: DVec2, terrain: &Terrain) -> Track {
    let half = DVec2::X * STATION_LENGTH / 2.0;
    let heights = [middle - half, middle, middle + half].map(|place| terrain.height(place));
    let height = heights.into_iter().fold(0.0, f64::max) + STATION_HEIGHT;
    let start = DVec3::new(middle.x - half.x, height, middle.y);
    Track::station(Pose::new(start, DVec3::X, DVec3::Y), STATION_LENGTH)
}

/// The middle of the nearest level, empty ground that a station fits on.
pub fn free_ground(park: &Park) -> DVec2 {
    let places = spiral().map(|offset| (SEARCH_CENTRE + offset.perp() * SEARCH_SPACING).round());
    places.take(PLACES_TRIED).find(|&place| is_free(place, park)).unwrap_or_else(|| {
        let southmost = joints(park).map(|joint| joint.y).fold(0.0, f64::max);
        DVec2::Y * (southmost + FROM_TRACK + FROM_SCENERY).min(FARTHEST)
    })
}

fn is_free(middle: DVec2, park: &Park) -> bool {
    let land = &park.land;
    let is_clear = |place: DVec2| {
        let is_in_the_way =
            |prop: &Prop| prop.place.distance(place) <= prop.radius() + FROM_SCENERY;
        land.distance_to_path(place) > FROM_SCENERY
            && !land.scenery.near(Area::around(place, FROM_SCENERY)).any(is_in_the_way)
    };
    let reach = DVec2::X * STATION_LENGTH * 0.75;
    joints(park).all(|joint| joint.distance(middle) > FROM_TRACK)
        && land.terrain.height(middle).abs() < LEVEL_TOLERANCE
        && [middle - reach, middle, middle + reach].into_iter().all(is_clear)
}

fn joints(park: &Park) -> impl Iterator<Item = DVec2> {
    let joints = park.coasters.iter().flat_map(|coaster| coaster.track.joints());
    joints.map(|joint| joint.pose.position.xz())
}
