//! A walled bailey, and a looping coaster that circles the keep.

use glam::{DVec2, dvec2};

use super::grounds::{Dressing, Grounds, Kit, Mound, Patch, SIDES, curve, plaza, prop};
use super::lakeside::round_lake;
use super::{Quarter, Ride};
use crate::math::Colour;
use crate::park::Coaster;
use crate::park::land::Paving;
use crate::park::paints::{BLUE, GREEN, NAVY, RED};

const STATION: DVec2 = dvec2(-136.0, 20.0);
const GATEHOUSE: DVec2 = dvec2(-96.0, 20.0);
const BAILEY: DVec2 = dvec2(-114.0, 20.0);
const MOTTE: Patch = Patch { centre: dvec2(-174.0, -32.0), radii: dvec2(30.0, 28.0) };
const LISTS: DVec2 = dvec2(-166.0, 58.0);
/// Straight ahead of the riders as they come out of their roll.
const LAIR: DVec2 = dvec2(-165.0, 13.0);
const MOOR: Patch = Patch { centre: dvec2(-200.0, 30.0), radii: dvec2(85.0, 125.0) };

const MOUNDS: [Mound; 1] = [Mound { patch: MOTTE, height: 9.0, flank: 0.45 }];

pub fn quarter(coaster: Coaster) -> Quarter {
    let keep_door = MOTTE.centre + DVec2::X * 13.0;
    let paths = vec![
        curve([round_lake(0.44), GATEHOUSE, STATION + DVec2::X * 9.0], 4.5, Paving::Slabs),
        plaza(BAILEY, 9.0, Paving::Slabs),
        curve([BAILEY, dvec2(-114.0, keep_door.y), dvec2(-140.0, keep_door.y)], 3.0, Paving::Slabs),
        curve(
            [dvec2(-140.0, keep_door.y), dvec2(-150.0, keep_door.y), keep_door],
            3.0,
            Paving::Slabs,
        ),
    ];
    let ride = Ride { coaster, theme: "castle", station: STATION, front: DVec2::X };
    Quarter { coaster: Some(ride), paths, mounds: &MOUNDS, furnish }
}

/// How far a place is from where trees would hide the castle.
pub fn room_for_woods(place: DVec2) -> f64 {
    let open_ground = [(BAILEY, 40.0), (MOTTE.centre, 38.0), (LISTS, 26.0), (LAIR, 46.0)];
    open_ground
        .iter()
        .map(|&(centre, radius)| place.distance(centre) - radius)
        .fold(f64::INFINITY, f64::min)
}

fn furnish(grounds: &mut Grounds) {
    build_walls(grounds);
    furnish_bailey(grounds);
    build_keep(grounds);
    pitch_camp(grounds);
    dress_track(grounds);
    grounds.scatter(
        &["castle-tor", "castle-menhirs", "bush", "bush", "flowers", "flowers"],
        MOOR,
        170,
    );
}

fn build_walls(grounds: &mut Grounds) {
    grounds.put("castle-gatehouse", GATEHOUSE, DVec2::X);
    grounds
        .add(prop("castle-herald", GATEHOUSE + dvec2(10.0, 8.0), DVec2::X).saying("Dragon's Keep"));
    for side in SIDES {
        let along = DVec2::Y * side;
        for bay in 0..4 {
            grounds.put(
                "castle-rampart",
                GATEHOUSE + along * (10.0 + 4.0 * f64::from(bay)),
                DVec2::X,
            );
        }
        let corner = GATEHOUSE + along * 26.0;
        grounds.put("castle-turret", corner, DVec2::X);
        for bay in 0..3 {
            grounds.put("castle-rampart", corner - DVec2::X * (4.0 + 4.0 * f64::from(bay)), along);
        }
        grounds.put("castle-tower", corner - DVec2::X * 15.0, along);
        grounds.add(prop("castle-spire", corner - DVec2::X * 15.0, along).lifted_to(4.0));
        grounds.put("castle-brazier", GATEHOUSE + dvec2(5.5, side * 4.5), DVec2::X);
    }
}

fn furnish_bailey(grounds: &mut Grounds) {
    grounds.put("steps", STATION + DVec2::X * 5.75, DVec2::X);
    grounds.put("castle-well", BAILEY + dvec2(9.0, -11.0), DVec2::Y);
    let kit = Kit {
        wall: "castle-stone-wall",
        roof: "castle-slate-roof",
        parapet: None,
        paint: Colour::hex(0xcfc8ba),
    };
    let hall = ["castle-lancet-wall", "castle-gate-wall", "castle-lancet-wall"];
    grounds.terrace(BAILEY + dvec2(0.0, 14.0), DVec2::NEG_Y, &hall, kit);
    for side in SIDES {
        for x in [-9.5, 9.5] {
            grounds.put("castle-torch", BAILEY + dvec2(x, side * 4.0), DVec2::X);
            grounds.put("castle-banner", BAILEY + dvec2(x * 0.8, side * 7.5), DVec2::X);
        }
    }
    grounds.row(
        "castle-torch",
        &[dvec2(-118.0, 2.0), dvec2(-120.0, -18.0), dvec2(-132.0, -29.0), dvec2(-162.0, -30.0)],
    );
}

fn build_keep(grounds: &mut Grounds) {
    grounds.add(prop("castle-keep", MOTTE.centre, DVec2::X).scaled(1.25));
    grounds.put("castle-catapult", MOTTE.centre + dvec2(2.0, -16.0), DVec2::Y);
}

/// A tournament, beside the way home.
fn pitch_camp(grounds: &mut Grounds) {
    for (tent, paint) in (0..).zip([RED, BLUE, GREEN, NAVY]) {
        let place = LISTS + dvec2(-2.5, 8.0) * f64::from(tent);
        grounds.add(prop("castle-pavilion", place, DVec2::X).painted(paint));
        grounds.add(prop("castle-banner", place + dvec2(4.0, 4.0), DVec2::X).painted(paint));
        grounds.put("castle-torch", place + dvec2(5.0, -1.0), DVec2::X);
    }
}

fn dress_track(grounds: &mut Grounds) {
    let first_valley = grounds.along_track(dvec2(-198.0, -70.0), 1, 1)[0];
    grounds.arch("castle-gatehouse", first_valley);
    grounds.add(prop("castle-dragon", LAIR, dvec2(-0.9, -0.45)).scaled(2.0));
    for at in grounds.along_track(dvec2(-200.0, -12.0), 3, 9) {
        grounds.flank("castle-brazier", at, 5.0);
    }
    for at in grounds.along_track(dvec2(-164.0, 118.0), 3, 24) {
        grounds.arch("castle-ruin", at);
    }
}
