//! The gate, the avenue and the square, and a garden walk with a bridge.

use glam::{DVec2, dvec2};

use super::Quarter;
use super::grounds::{Grounds, Mound, Patch, SIDES, curve, plaza, prop};
use super::lakeside::round_lake;
use crate::park::land::Paving;

const SQUARE: DVec2 = dvec2(0.0, 96.0);
const GATE: DVec2 = dvec2(0.0, 172.0);
const FORECOURT: DVec2 = dvec2(0.0, 208.0);
const POND: DVec2 = dvec2(-64.0, 115.0);
const WEST_STALLS: [&str; 4] = ["snacks", "drinks", "ices", "toilets"];
const EAST_STALLS: [&str; 4] = ["drinks", "snacks", "toilets", "ices"];
const AVENUE_WIDTH: f64 = 9.0;
/// The fence runs into a crag on each side.
const FENCE_REACH: f64 = 84.0;

const MOUNDS: [Mound; 3] = [
    Mound {
        patch: Patch { centre: dvec2(-108.0, 186.0), radii: dvec2(34.0, 40.0) },
        height: 13.0,
        flank: 0.4,
    },
    Mound {
        patch: Patch { centre: dvec2(108.0, 190.0), radii: dvec2(36.0, 36.0) },
        height: 15.0,
        flank: 0.4,
    },
    Mound { patch: Patch { centre: POND, radii: dvec2(17.0, 25.0) }, height: -3.2, flank: 0.8 },
];

pub fn quarter() -> Quarter {
    let paths = vec![
        curve([GATE + DVec2::Y * 24.0, SQUARE, round_lake(0.25)], AVENUE_WIDTH, Paving::Setts),
        plaza(FORECOURT, 16.0, Paving::Setts),
        plaza(SQUARE, 20.0, Paving::Setts),
        curve([dvec2(0.0, 140.0), dvec2(-30.0, 122.0), POND], 3.5, Paving::Gravel),
        curve([POND, dvec2(-125.0, 104.0), round_lake(0.42)], 3.5, Paving::Gravel),
    ];
    Quarter { coaster: None, paths, mounds: &MOUNDS, furnish }
}

/// How far a place is from the lawns round the gate and the square.
pub fn room_for_woods(place: DVec2) -> f64 {
    (place.distance(SQUARE) - 34.0).min(place.distance(GATE + DVec2::Y * 15.0) - 42.0)
}

fn furnish(grounds: &mut Grounds) {
    furnish_gate(grounds);
    furnish_square(grounds);
    line_paths(grounds);
    grounds.scatter(
        &["flowers", "bush", "cherry", "rock"],
        Patch { centre: POND, radii: DVec2::splat(32.0) },
        70,
    );
}

fn furnish_gate(grounds: &mut Grounds) {
    grounds.put("gate", GATE, DVec2::Y);
    grounds.put("fountain", FORECOURT, DVec2::Y);
    for step in -4..=4 {
        let outward = DVec2::from_angle(f64::from(step) * 0.55).perp();
        let kind = if step % 2 == 0 { "lamp" } else { "cherry" };
        grounds.put(kind, FORECOURT + outward * 17.5, -outward);
    }
    for side in SIDES {
        let from_gate = |metres: f64| GATE + DVec2::X * side * metres;
        for panel in 0..24 {
            grounds.put("fence", from_gate(9.2 + 3.0 * f64::from(panel)), DVec2::Y);
        }
        grounds.put("boulders", from_gate(FENCE_REACH - 4.0), DVec2::Y);
    }
}

/// A fountain, and round it four stalls on each side.
fn furnish_square(grounds: &mut Grounds) {
    grounds.put("fountain", SQUARE, DVec2::Y);
    for side in SIDES {
        let outward = |degrees: f64| DVec2::from_angle(degrees.to_radians()) * dvec2(side, 1.0);
        let at = |degrees: f64, radius: f64| SQUARE + outward(degrees) * radius;
        for (index, degrees) in [-48.0, -16.0, 16.0, 48.0].into_iter().enumerate() {
            let inward = -outward(degrees);
            let stall = if side < 0.0 { WEST_STALLS[index] } else { EAST_STALLS[index] };
            let before_it = if index % 3 == 0 { "planter" } else { "table" };
            grounds.put(stall, at(degrees, 21.0), inward);
            grounds.put(before_it, at(degrees * 1.1, 13.0), inward);
            grounds.put("lamp", at(degrees + 16.0, 18.5), inward);
            grounds.put("cherry", at(degrees - 16.0, 26.0), inward);
            grounds.put("bench", at(degrees * 1.3, 7.5), -inward);
        }
    }
}

/// What lines a path, in order, and how far from its edge each stands.
const VERGE: [(&str, f64); 12] = [
    ("lamp", 0.7),
    ("flowers", 1.6),
    ("bench", 1.1),
    ("cherry", 4.0),
    ("lamp", 0.7),
    ("flowers", 1.6),
    ("bush", 1.9),
    ("flowers", 1.6),
    ("lamp", 0.7),
    ("poplar", 3.5),
    ("bench", 1.1),
    ("bin", 0.6),
];

/// The avenue and the walk round the lake. The lands line their own.
fn line_paths(grounds: &mut Grounds) {
    let paths = grounds.land.paths.clone();
    for path in
        paths.iter().filter(|path| path.paving == Paving::Setts && path.width <= AVENUE_WIDTH)
    {
        for (index, ends) in path.points.windows(2).enumerate() {
            for side in SIDES {
                // Only the avenue's two sides match.
                let is_staggered = side > 0.0 && path.width < AVENUE_WIDTH;
                let stagger = if is_staggered { VERGE.len() / 2 } else { 0 };
                let (kind, gap) = VERGE[(index + stagger) % VERGE.len()];
                let outward = (ends[1] - ends[0]).normalize().perp() * side;
                let prop = prop(kind, ends[0] + outward * (path.width / 2.0 + gap), -outward);
                let hides_the_lake = is_staggered && prop.height() > 5.0;
                if grounds.distance_to_track(prop.place) > prop.radius() + 5.0 && !hides_the_lake {
                    grounds.land.plant(prop);
                }
            }
        }
    }
}
