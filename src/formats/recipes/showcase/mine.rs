//! A mine town's street, and a wooden coaster that runs through the buttes behind it.

use glam::{DVec2, dvec2};

use super::grounds::{Dressing, Grounds, Kit, Mound, Patch, SIDES, curve, prop};
use super::lakeside::round_lake;
use super::{Quarter, Ride};
use crate::math::Colour;
use crate::park::Coaster;
use crate::park::land::{Cover, Paving};
use crate::park::paints::TIMBER;

const STATION: DVec2 = dvec2(136.0, 24.0);
const STREET_Z: f64 = STATION.y;
const DESERT: Patch = Patch { centre: dvec2(208.0, 48.0), radii: dvec2(118.0, 100.0) };
const NORTH_BUTTE: Patch = Patch { centre: dvec2(240.0, -14.0), radii: dvec2(40.0, 34.0) };
const SOUTH_BUTTE: Patch = Patch { centre: dvec2(250.0, 108.0), radii: dvec2(36.0, 32.0) };
const DIGGINGS: Patch = Patch { centre: dvec2(246.0, 48.0), radii: dvec2(24.0, 22.0) };

const MOUNDS: [Mound; 3] = [
    Mound { patch: NORTH_BUTTE, height: 24.0, flank: 0.4 },
    Mound { patch: SOUTH_BUTTE, height: 20.0, flank: 0.4 },
    Mound { patch: DIGGINGS, height: 7.0, flank: 0.55 },
];

pub fn quarter(mut coaster: Coaster) -> Quarter {
    coaster.look.livery.supports = TIMBER;
    let street = [round_lake(0.075), dvec2(90.0, STREET_Z), STATION - DVec2::X * 9.0];
    let ride = Ride { coaster, theme: "mine", station: STATION, front: DVec2::NEG_X };
    Quarter {
        coaster: Some(ride),
        paths: vec![curve(street, 7.0, Paving::Boards)],
        mounds: &MOUNDS,
        furnish,
    }
}

fn furnish(grounds: &mut Grounds) {
    grounds.paint(Cover::Sand, DESERT);
    grounds.paint(Cover::Dirt, Patch { centre: dvec2(112.0, STREET_Z), radii: dvec2(34.0, 24.0) });
    grounds.paint(Cover::Dirt, DIGGINGS);
    build_street(grounds);
    build_mine(grounds);
    dress_track(grounds);
    grounds.scatter(&["mine-rock-spire", "mine-crag", "mine-crag"], DESERT, 150);
    grounds.scatter(&["mine-cactus", "mine-cactus", "bush"], DESERT, 260);
}

fn build_street(grounds: &mut Grounds) {
    let north = |x: f64, back: f64| dvec2(x, STREET_Z - back);
    let south = |x: f64, back: f64| dvec2(x, STREET_Z + back);
    grounds.put("steps", STATION - DVec2::X * 5.75, DVec2::NEG_X);
    grounds.add(prop("mine-timber-arch", north(87.0, 0.0), DVec2::NEG_X).scaled(1.45));
    grounds.add(prop("mine-signpost", south(83.0, 9.0), DVec2::NEG_X).saying("Copper Gulch"));
    grounds.add(prop("mine-saloon", north(101.0, 12.0), DVec2::Y).saying("Saloon"));
    let assay_office = prop("mine-saloon", north(118.0, 12.0), DVec2::Y).saying("Assay Office");
    grounds.add(assay_office.painted(Colour::hex(0x5f8496)));
    for (x, paint) in [(96.0, 0x8fa88a), (107.0, 0xd9b36a), (118.0, 0xb08a5e)] {
        let kit = Kit {
            wall: "mine-plank-wall",
            roof: "mine-shake-roof",
            parapet: Some("mine-false-front"),
            paint: Colour::hex(paint),
        };
        grounds.terrace(south(x, 8.0), DVec2::NEG_Y, &["mine-door-wall", "mine-sash-wall"], kit);
        grounds.put("mine-barrels", south(x + 5.5, 6.0), DVec2::NEG_Y);
    }
    for side in SIDES {
        grounds.row("mine-lantern", &[south(86.0, side * 3.0), south(128.0, side * 3.0)]);
    }
    grounds.put("mine-wind-pump", south(108.0, 22.0), DVec2::NEG_X);
    grounds.row("mine-rail-fence", &[south(86.0, 14.0), south(90.0, 30.0), south(124.0, 32.0)]);
}

fn build_mine(grounds: &mut Grounds) {
    grounds.add(prop("mine-headframe", DIGGINGS.centre, DVec2::NEG_X).scaled(1.3));
    grounds.put("mine-headframe", NORTH_BUTTE.centre, DVec2::Y);
    grounds.put("mine-water-tower", SOUTH_BUTTE.centre, DVec2::NEG_X);
    // In the bend of the first drop, where every rider looks down on it.
    let camp = dvec2(153.0, 58.0);
    grounds.put("mine-shack", camp, DVec2::Y);
    grounds.put("mine-boiler", camp + dvec2(7.0, -6.0), DVec2::Y);
    grounds.put("mine-ore-cart", camp + dvec2(-1.0, 8.0), DVec2::Y);
    grounds.put("mine-barrels", camp + dvec2(4.0, 4.0), DVec2::Y);
    grounds.put("mine-lantern", camp + dvec2(-4.0, 4.0), DVec2::Y);
    for place in [dvec2(274.0, 30.0), dvec2(215.0, 48.0), dvec2(168.0, 8.0)] {
        grounds.put("mine-shack", place, DVec2::NEG_X);
        grounds.put("mine-lantern", place + dvec2(-4.0, 3.0), DVec2::NEG_X);
        grounds.put("mine-ore-cart", place + dvec2(0.0, 7.0), DVec2::NEG_X);
    }
}

fn dress_track(grounds: &mut Grounds) {
    let first_valley = dvec2(178.0, 62.0);
    for at in grounds.along_track(first_valley, 3, 7) {
        grounds.arch("mine-timber-arch", at);
    }
    for at in grounds.along_track(dvec2(290.0, 58.0), 2, 14) {
        grounds.arch("mine-rock-arch", at);
    }
    for start in [dvec2(207.0, 11.0), dvec2(218.0, 90.0)] {
        for at in grounds.along_track(start, 2, 9) {
            grounds.flank("mine-dynamite", at, 5.5);
        }
    }
    for at in grounds.along_track(dvec2(160.0, -12.0), 3, 7) {
        grounds.arch("mine-timber-arch", at);
    }
}
