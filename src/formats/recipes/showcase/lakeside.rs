//! The lake, the walk round it, the craft, and the dive coaster that drops to its water.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::grounds::{Dressing, Grounds, Mound, Patch, bearing, curve, path_of, prop};
use super::{Quarter, Ride};
use crate::catalog::Catalog;
use crate::park::land::natural::Lake;
use crate::park::land::{Cover, Land, Paving};
use crate::park::paints::{CREAM, NAVY, YELLOW};
use crate::park::{Attraction, Coaster, Livery};

pub const LAKE: Lake = Lake { centre: dvec2(0.0, -8.0), radii: dvec2(60.0, 52.0) };
const PROVING_GROUND: DVec2 = dvec2(72.0, 124.0);
const ROOST: DVec2 = dvec2(-52.0, 76.0);
const STATION: DVec2 = dvec2(75.5, -126.5);
const FRONT: DVec2 = dvec2(-0.848, -0.530);
/// Where the train, at the foot of its drop, comes out over the water.
const SPLASHDOWN: DVec2 = dvec2(17.0, -33.0);
const PEAK: Patch = Patch { centre: dvec2(222.0, -222.0), radii: dvec2(66.0, 58.0) };

/// Under the way home, after the tunnel.
const TARN: Patch = Patch { centre: dvec2(140.0, -214.0), radii: dvec2(36.0, 30.0) };

const MOUNDS: [Mound; 2] = [
    Mound { patch: PEAK, height: 44.0, flank: 1.0 },
    Mound { patch: TARN, height: -6.0, flank: 0.7 },
];

pub fn quarter(mut coaster: Coaster) -> Quarter {
    coaster.look.livery = Livery { rails: NAVY, spine: YELLOW, supports: CREAM, train: NAVY };
    let paths = vec![
        path_of(120, 5.5, Paving::Setts, round_lake),
        curve([round_lake(0.76), dvec2(22.0, -150.0), STATION + FRONT * 9.0], 4.5, Paving::Bricks),
    ];
    let ride = Ride { coaster, theme: "plain", station: STATION, front: FRONT };
    Quarter { coaster: Some(ride), paths, mounds: &MOUNDS, furnish }
}

/// The middle of the walk, a share of the way round.
pub fn round_lake(share: f64) -> DVec2 {
    let meander = 3.0 * (share * 3.0 * TAU).sin();
    LAKE.centre + bearing(share) * (LAKE.radii + 19.0 + meander)
}

pub fn tank_course() -> impl Iterator<Item = DVec2> {
    (0..12).map(|step| PROVING_GROUND + bearing(f64::from(step) / 12.0) * 22.0)
}

fn furnish(grounds: &mut Grounds) {
    grounds.put("steps", STATION + FRONT * 5.75, FRONT);
    grounds.add(prop("plain-sign", round_lake(0.745) - DVec2::Y * 7.0, DVec2::Y).saying("Gannet"));
    let spur =
        grounds.land.paths.iter().find(|path| path.paving == Paving::Bricks).unwrap().clone();
    grounds.row("lamp", &spur.points.iter().map(|&point| point + FRONT).collect::<Vec<_>>());
    for at in grounds.along_track(SPLASHDOWN, 4, 7) {
        grounds.flank("plain-splash", at, 4.5);
    }
    for at in grounds.along_track(dvec2(152.0, -64.0), 3, 12) {
        grounds.flank("plain-mist", at, 6.0);
    }
    grounds.paint(Cover::Snow, Patch { radii: PEAK.radii * 0.36, ..PEAK });
    grounds.paint(Cover::Dirt, Patch { centre: PROVING_GROUND, radii: DVec2::splat(31.0) });
    let firs = Patch { centre: dvec2(175.0, -150.0), radii: dvec2(115.0, 85.0) };
    grounds.scatter(&["fir", "fir", "fir", "fir", "boulders"], firs, 420);
}

/// The ground round them is cleared.
pub fn attractions(land: &mut Land) -> Vec<Attraction> {
    land.clear(PROVING_GROUND, 37.0);
    land.clear(ROOST, 7.0);
    let mut from_the_square = (0..60).map(|metre| dvec2(0.0, 60.0 - f64::from(metre)));
    let shore = from_the_square.find(|&place| land.terrain.height(place) < -0.8).unwrap();
    let attraction = |id, place| {
        Attraction::new(Catalog::builtin().craft.stock(id), place, &land.terrain).unwrap()
    };
    vec![
        attraction("boat", shore),
        attraction("tank", PROVING_GROUND),
        attraction("seagull", ROOST),
    ]
}
