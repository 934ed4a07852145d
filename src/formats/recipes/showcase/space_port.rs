//! A launch site on bare rock, with an inverted coaster round its rocket.

use glam::{DVec2, dvec2};

use super::grounds::{Dressing, Grounds, Kit, Mound, Patch, SIDES, bearing, curve, plaza, prop};
use super::lakeside::round_lake;
use super::{Quarter, Ride};
use crate::math::Colour;
use crate::park::{Coaster, Livery};

use crate::park::land::{Cover, Paving};
use crate::park::paints::{CREAM, ORANGE, TEAL};

const STATION: DVec2 = dvec2(-92.0, -142.0);
const PLAZA: DVec2 = dvec2(-92.0, -116.0);
const LAUNCH_PAD: DVec2 = dvec2(-72.0, -180.0);
const BASE: DVec2 = dvec2(-170.0, -168.0);
const MOONSCAPE: Patch = Patch { centre: dvec2(-118.0, -186.0), radii: dvec2(158.0, 100.0) };
const RIDGE: Patch = Patch { centre: dvec2(-254.0, -166.0), radii: dvec2(34.0, 44.0) };

const MOUNDS: [Mound; 1] = [Mound { patch: RIDGE, height: 21.0, flank: 0.55 }];

pub fn quarter(mut coaster: Coaster) -> Quarter {
    coaster.look.livery = Livery { rails: CREAM, spine: TEAL, supports: CREAM, train: ORANGE };
    let paths = vec![
        curve([round_lake(0.64), dvec2(-62.0, -82.0), PLAZA], 5.0, Paving::Slabs),
        plaza(PLAZA, 14.0, Paving::Slabs),
        curve([PLAZA, PLAZA - DVec2::Y * 9.0, STATION + DVec2::Y * 9.0], 4.5, Paving::Slabs),
    ];
    let ride = Ride { coaster, theme: "space", station: STATION, front: DVec2::Y };
    Quarter { coaster: Some(ride), paths, mounds: &MOUNDS, furnish }
}

fn furnish(grounds: &mut Grounds) {
    grounds.paint(Cover::Rock, MOONSCAPE);
    grounds.paint(Cover::Rock, RIDGE);
    build_plaza(grounds);
    build_launch_pad(grounds);
    build_base(grounds);
    dress_track(grounds);
    grounds.scatter(
        &["space-crater", "space-moon-rock", "space-moon-rock", "space-crystals"],
        MOONSCAPE,
        300,
    );
}

fn build_plaza(grounds: &mut Grounds) {
    let toward_lake = dvec2(0.6, 0.8);
    grounds.put("steps", STATION + DVec2::Y * 5.75, DVec2::Y);
    grounds.put("space-planet", PLAZA + dvec2(-8.0, 5.0), toward_lake);
    grounds.add(prop("space-display", dvec2(-52.0, -79.0), toward_lake).saying("Port Kestrel"));
    for place in [dvec2(-64.0, -83.0), dvec2(-70.5, -91.0), dvec2(-77.0, -98.5)] {
        grounds.put("space-light-ring", place, toward_lake);
    }
    grounds.put("space-control-tower", PLAZA + dvec2(22.0, -8.0), DVec2::Y);
    grounds.put("space-habitat", PLAZA + dvec2(-4.0, 22.0), DVec2::NEG_Y);
    let kit = Kit {
        wall: "space-hull-wall",
        roof: "space-dome",
        parapet: None,
        paint: Colour::hex(0xe9edf2),
    };
    let terminal = ["space-port-wall", "space-hatch-wall", "space-port-wall"];
    grounds.terrace(PLAZA - DVec2::X * 17.0, DVec2::X, &terminal, kit);
    for share in [0.0, 0.25, 0.42, 0.6, 0.69, 0.81, 0.9] {
        grounds.put("space-light-mast", PLAZA + bearing(share) * 14.6, -bearing(share));
    }
}

fn build_launch_pad(grounds: &mut Grounds) {
    grounds.add(prop("space-rocket", LAUNCH_PAD, DVec2::Y).scaled(1.7));
    for storey in 0..8 {
        grounds.add(
            prop("space-gantry", LAUNCH_PAD - DVec2::X * 11.0, DVec2::Y)
                .lifted_to(4.0 * f64::from(storey)),
        );
    }
    grounds.put("space-fuel-tanks", LAUNCH_PAD + dvec2(20.0, 16.0), DVec2::Y);
    grounds.put("space-fuel-tanks", LAUNCH_PAD + dvec2(-22.0, 12.0), DVec2::Y);
    for share in [0.1, 0.35, 0.65, 0.85] {
        grounds.put("space-light-mast", LAUNCH_PAD + bearing(share) * 12.0, -bearing(share));
    }
}

fn build_base(grounds: &mut Grounds) {
    for side in SIDES {
        grounds.put("space-habitat", BASE + DVec2::X * side * 16.0, DVec2::NEG_X * side);
    }
    grounds.put("space-rover", BASE + dvec2(0.0, 9.0), DVec2::Y);
    grounds.put("space-lander", BASE + dvec2(44.0, -6.0), DVec2::Y);
    grounds.put("space-lander", dvec2(-8.0, -200.0), DVec2::NEG_X);
    grounds.add(prop("space-radar-dish", RIDGE.centre, DVec2::X).scaled(2.0));
    for z in [-222.0, -228.0] {
        grounds.row("space-solar-panel", &[dvec2(-200.0, z), dvec2(-150.0, z)]);
    }
}

fn dress_track(grounds: &mut Grounds) {
    for at in grounds.along_track(dvec2(-190.0, -142.0), 7, 11) {
        grounds.arch("space-light-ring", at);
    }
    for start in [dvec2(-6.0, -170.0), dvec2(-140.0, -190.0)] {
        for at in grounds.along_track(start, 2, 9) {
            grounds.flank("space-thruster", at, 6.0);
        }
    }
    for at in grounds.along_track(dvec2(-212.0, -200.0), 3, 8) {
        grounds.flank("plain-lights", at, 4.5);
    }
}
