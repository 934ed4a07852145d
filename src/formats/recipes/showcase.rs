//! The park that a first start opens: a gate, an avenue, a square, and a walk round the lake
//! with a spur to each coaster. Its numbers are metres, unless they are named otherwise.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::{outline, placed, room_beside};
use crate::catalog::Catalog;
use crate::park::land::natural::{Lake, countryside, grow};
use crate::park::land::{Land, Path, Prop};
use crate::park::{Attraction, Coaster, Park};

const LAKE: Lake = Lake { centre: dvec2(0.0, -8.0), radii: dvec2(60.0, 52.0) };
const SQUARE: DVec2 = dvec2(0.0, 96.0);
const GATE: DVec2 = dvec2(0.0, 172.0);
const FORECOURT: DVec2 = dvec2(0.0, 208.0);
const PROVING_GROUND: DVec2 = dvec2(72.0, 124.0);
const ROOST: DVec2 = dvec2(-52.0, 76.0);

const AVENUE_WIDTH: f64 = 9.0;
/// The two sides of anything that is symmetrical.
const SIDES: [f64; 2] = [-1.0, 1.0];

struct Station {
    place: DVec2,
    /// Toward the lake.
    front: DVec2,
    /// Where its spur leaves the walk, as a share of the way round.
    junction: f64,
}

const STATIONS: [Station; 3] = [
    Station { place: dvec2(112.0, 30.0), front: DVec2::NEG_X, junction: 0.06 },
    Station { place: dvec2(-112.0, 20.0), front: DVec2::X, junction: 0.46 },
    Station { place: dvec2(-130.0, -128.0), front: DVec2::Y, junction: 0.63 },
];

pub fn park(coasters: [Coaster; 3]) -> Park {
    let at_station = |(coaster, station): (Coaster, &Station)| {
        placed(coaster, station.place, facing(station.front))
    };
    let mut coasters: Vec<Coaster> = coasters.into_iter().zip(&STATIONS).map(at_station).collect();
    // The looping coaster is the one in hand at the start.
    coasters.swap(0, 1);

    let mut land = ground_for(&coasters);
    furnish_entrance(&mut land);
    furnish_square(&mut land);
    for station in &STATIONS {
        put(&mut land, "steps", station.place + station.front * 5.75, station.front);
    }
    let room = room_beside(outline(&coasters), 5.0);
    line_paths(&mut land, &room);
    grow(&mut land, 6000, |place| {
        let from_square = place.distance(SQUARE) - 34.0;
        let from_entrance = place.distance(GATE + DVec2::Y * 15.0) - 42.0;
        (room(place) - 9.0).min(from_square).min(from_entrance)
    });
    let attractions = attractions(&land);
    land.clear(PROVING_GROUND, 37.0);
    land.clear(ROOST, 7.0);
    Park { name: "Lakeside Park".into(), coasters, land, attractions }
}

/// With its paths, and level under them, the track and the tank's course.
fn ground_for(coasters: &[Coaster]) -> Land {
    let paths = paths();
    let mut level = outline(coasters);
    level.extend((0..12).map(|step| PROVING_GROUND + bearing(f64::from(step) / 12.0) * 22.0));
    level.extend(paths.iter().flat_map(|path| path.points.iter()));
    Land { paths: paths.into(), ..countryside(&LAKE, room_beside(level, 10.0)) }
}

fn attractions(land: &Land) -> Vec<Attraction> {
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

/// The direction that is a share of the way round from +X.
fn bearing(share: f64) -> DVec2 {
    DVec2::from_angle(share * TAU)
}

/// The turn that makes a prop's front face this way.
fn facing(way: DVec2) -> f64 {
    way.x.atan2(way.y).to_degrees()
}

fn prop(kind: &str, place: DVec2, front: DVec2) -> Prop {
    Prop::new(Catalog::builtin().scenery.stock(kind), place, facing(front), 1.0)
}

fn put(land: &mut Land, kind: &str, place: DVec2, front: DVec2) {
    land.scenery.add(prop(kind, place, front));
}

fn round_lake(share: f64) -> DVec2 {
    let meander = 3.0 * (share * 3.0 * TAU).sin();
    LAKE.centre + bearing(share) * (LAKE.radii + 19.0 + meander)
}

/// Through the places that `place` gives for even shares from 0 to 1.
fn path_of(segments: u32, width: f64, place: impl Fn(f64) -> DVec2) -> Path {
    let shares = (0..=segments).map(|step| f64::from(step) / f64::from(segments));
    Path::along(&Vec::from_iter(shares.map(place)), width)
}

/// A quadratic Bézier curve.
fn curve([from, toward, to]: [DVec2; 3], width: f64) -> Path {
    let segments = ((from.distance(toward) + toward.distance(to)) / 4.0).ceil() as u32;
    path_of(segments, width, |share| from.lerp(toward, share).lerp(toward.lerp(to, share), share))
}

fn paths() -> Vec<Path> {
    let mut paths = vec![
        curve([GATE + DVec2::Y * 24.0, SQUARE, round_lake(0.25)], AVENUE_WIDTH),
        path_of(120, 5.5, round_lake),
        path_of(24, 14.0, |share| FORECOURT + bearing(share) * 9.0),
        path_of(24, 20.0, |share| SQUARE + bearing(share) * 10.0),
    ];
    for &Station { place, front, junction } in &STATIONS {
        paths.push(curve([round_lake(junction), place + front * 32.0, place + front * 9.0], 4.5));
    }
    paths
}

fn furnish_entrance(land: &mut Land) {
    put(land, "gate", GATE, DVec2::Y);
    put(land, "fountain", FORECOURT, DVec2::Y);
    for step in -4..=4 {
        let outward = DVec2::from_angle(f64::from(step) * 0.55).perp();
        let kind = if step % 2 == 0 { "lamp" } else { "cherry" };
        put(land, kind, FORECOURT + outward * 17.5, -outward);
    }
    for side in SIDES {
        for panel in 0..22 {
            let from_gate = 9.2 + 3.0 * f64::from(panel);
            put(land, "fence", GATE + DVec2::X * side * from_gate, DVec2::Y);
        }
    }
}

/// A fountain, and round it four stalls on each side.
fn furnish_square(land: &mut Land) {
    put(land, "fountain", SQUARE, DVec2::Y);
    for side in SIDES {
        let outward = |degrees: f64| DVec2::from_angle(degrees.to_radians()) * dvec2(side, 1.0);
        let at = |degrees: f64, radius: f64| SQUARE + outward(degrees) * radius;
        for (index, degrees) in [-48.0, -16.0, 16.0, 48.0].into_iter().enumerate() {
            let inward = -outward(degrees);
            let stall = if (index % 2 == 0) == (side < 0.0) { "snacks" } else { "ices" };
            let before_it = if index % 3 == 0 { "planter" } else { "table" };
            put(land, stall, at(degrees, 21.0), inward);
            put(land, before_it, at(degrees * 1.1, 13.0), inward);
            put(land, "lamp", at(degrees + 16.0, 18.5), inward);
            put(land, "cherry", at(degrees - 16.0, 26.0), inward);
            put(land, "bench", at(degrees * 1.3, 7.5), -inward);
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

fn line_paths(land: &mut Land, room: &impl Fn(DVec2) -> f64) {
    let paths = land.paths.clone();
    for path in paths.iter().filter(|path| path.width <= AVENUE_WIDTH) {
        for (index, ends) in path.points.windows(2).enumerate() {
            for side in SIDES {
                // Only the avenue's two sides match.
                let is_staggered = side > 0.0 && path.width < AVENUE_WIDTH;
                let stagger = if is_staggered { VERGE.len() / 2 } else { 0 };
                let (kind, gap) = VERGE[(index + stagger) % VERGE.len()];
                let outward = (ends[1] - ends[0]).normalize().perp() * side;
                let prop = prop(kind, ends[0] + outward * (path.width / 2.0 + gap), -outward);
                if room(prop.place) > prop.radius() && !hides_the_lake(kind, prop.place) {
                    land.plant(prop);
                }
            }
        }
    }
}

fn hides_the_lake(kind: &str, place: DVec2) -> bool {
    let is_on_shore = ((place - LAKE.centre) / (LAKE.radii + 18.0)).length() < 1.0;
    is_on_shore && ["cherry", "poplar"].contains(&kind)
}
