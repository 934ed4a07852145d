//! A park with several times the coasters, trains and scenery.

use glam::{DQuat, DVec2, DVec3};

use crate::math::{Area, spiral};
use crate::park::land::{Prop, WATER_LEVEL};
use crate::park::{Coaster, CoasterId, Park, Terrain};
use crate::track::{Layout, Track};

/// Places are tried along a spiral of this pitch in metres.
const SPIRAL_PITCH: f64 = 8.0;
/// In metres: above the ground for a heartline, and above the water for scenery.
const HEADROOM: f64 = 2.0;
const DRY_HEIGHT: f64 = 0.7;
const TRIES_A_PROP: usize = 10;

pub fn multiplied(mut park: Park, times: usize) -> Park {
    copy_coasters(&mut park, times);
    copy_scenery(&mut park, times);
    park
}

/// The copies stand as near to the centre as they can.
fn copy_coasters(park: &mut Park, times: usize) {
    let geometries = park.geometries();
    let mut taken: Vec<Area> = geometries.iter().map(|geometry| geometry.area).collect();
    for copy in 2..=times {
        for (index, geometry) in geometries.iter().enumerate() {
            let shift = shift_to_free_ground(geometry.area, &taken);
            taken.push(shifted(geometry.area, shift));
            let Some(track) = moved(&geometry.layout, shift, &park.land.terrain) else { continue };
            let original = park.coasters[index].clone();
            let name = format!("{} {copy}", original.name);
            park.coasters.push(Coaster { id: CoasterId::fresh(), name, track, ..original });
        }
    }
}

fn shifted(area: Area, by: DVec2) -> Area {
    Area { min: area.min + by, max: area.max + by }
}

fn shift_to_free_ground(area: Area, taken: &[Area]) -> DVec2 {
    let mut shifts = spiral().map(|place| place * SPIRAL_PITCH - area.min.midpoint(area.max));
    let is_free = |&by: &DVec2| !taken.iter().any(|other| other.meets(shifted(area, by)));
    shifts.find(is_free).unwrap_or_default()
}

/// Also raised, to clear the ground where it now is.
fn moved(layout: &Layout, by: DVec2, terrain: &Terrain) -> Option<Track> {
    let shift = DVec3::new(by.x, 0.0, by.y);
    let shortfalls =
        layout.walk(2.0).map(|step| HEADROOM - terrain.headroom(step.frame.pose.position + shift));
    let shift = shift.with_y(shortfalls.fold(0.0, f64::max));
    let joints = layout.track().joints().iter();
    Track::new(joints.map(|joint| joint.swung(DQuat::IDENTITY, DVec3::ZERO, shift)).collect()).ok()
}

/// The copies are scattered over the dry ground.
fn copy_scenery(park: &mut Park, times: usize) {
    let originals = park.land.scenery.clone();
    let terrain = park.land.terrain.clone();
    let mut random = fastrand::Rng::with_seed(10);
    let anywhere = || (DVec2::new(random.f64(), random.f64()) * 2.0 - 1.0) * Terrain::HALF_SIDE;
    let places = std::iter::repeat_with(anywhere).take(TRIES_A_PROP * times * originals.len());
    let dry_places = places.filter(|&place| terrain.height(place) > WATER_LEVEL + DRY_HEIGHT);
    for (prop, place) in (1..times).flat_map(|_| originals.iter()).zip(dry_places) {
        park.land.scenery.add(Prop::new(prop.kind.clone(), place, prop.turn, prop.scale));
    }
}
