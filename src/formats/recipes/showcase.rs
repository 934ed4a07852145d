//! The park that a first start opens: a gate, an avenue, a square, and a walk round the lake
//! with a spur to each coaster.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::{outline, placed, room_beside};
use crate::catalog::Catalog;
use crate::park::land::natural::{Lake, countryside, grow};
use crate::park::land::{Land, Path, Prop};
use crate::park::{Attraction, Coaster, Park};

const LAKE: Lake = Lake(dvec2(0.0, -8.0), dvec2(60.0, 52.0));
const SQUARE: DVec2 = dvec2(0.0, 96.0);
const GATE: DVec2 = dvec2(0.0, 172.0);

const PROVING_GROUND: DVec2 = dvec2(72.0, 124.0);
const ROOST: DVec2 = dvec2(-52.0, 76.0);
/// Each station's place, and the direction from it to the lake.
const STATIONS: [(DVec2, DVec2); 3] = [
    (dvec2(112.0, 30.0), DVec2::NEG_X),
    (dvec2(-112.0, 20.0), DVec2::X),
    (dvec2(-130.0, -128.0), DVec2::Y),
];

pub fn park(coasters: [Coaster; 3]) -> Park {
    let mut coasters: Vec<Coaster> = (coasters.into_iter().zip(STATIONS))
        .map(|(coaster, (place, front))| placed(coaster, place, facing(front)))
        .collect();
    coasters.swap(0, 1);
    let paths = paths();
    let yard = (0..12)
        .map(|step| PROVING_GROUND + DVec2::from_angle(f64::from(step) * TAU / 12.0) * 22.0)
        .collect();
    let level =
        [yard, outline(&coasters), paths.iter().flat_map(|path| path.points.clone()).collect()]
            .concat();
    let mut land = Land { paths: paths.into(), ..countryside(&LAKE, room_beside(level, 10.0)) };
    furnish_square(&mut land);
    for (place, front) in STATIONS {
        put(&mut land, "steps", place + front * 5.75, front);
    }
    let room = room_beside(outline(&coasters), 5.0);
    line_paths(&mut land, &room);
    grow(&mut land, 6000, |place| {
        (room(place) - 9.0)
            .min(place.distance(SQUARE) - 34.0)
            .min(place.distance(GATE + DVec2::Y * 15.0) - 42.0)
    });
    let shore = (0..60)
        .map(|metre| dvec2(0.0, 60.0 - f64::from(metre)))
        .find(|&place| land.terrain.height(place) < -0.8)
        .unwrap();
    let attraction = |id, place| {
        Attraction::new(Catalog::builtin().craft.stock(id), place, &land.terrain).unwrap()
    };
    let attractions = vec![
        attraction("boat", shore),
        attraction("tank", PROVING_GROUND),
        attraction("seagull", ROOST),
    ];
    land.clear(PROVING_GROUND, 37.0);
    land.clear(ROOST, 7.0);
    Park { name: "Lakeside Park".into(), coasters, land, attractions }
}

/// The turn that makes a prop's front face this way.
fn facing(way: DVec2) -> f64 {
    way.x.atan2(way.y).to_degrees()
}

fn put(land: &mut Land, kind: &str, place: DVec2, front: DVec2) {
    land.props_mut().push(Prop::new(
        Catalog::builtin().scenery.stock(kind),
        place,
        facing(front),
        1.0,
    ));
}

fn round_lake(turn: f64) -> DVec2 {
    LAKE.0 + DVec2::from_angle(turn * TAU) * (LAKE.1 + 19.0 + 3.0 * (turn * 3.0 * TAU).sin())
}

/// A smooth path from one place to another, drawn toward a third.
fn curve([from, toward, to]: [DVec2; 3], width: f64) -> Path {
    let count = ((from.distance(toward) + toward.distance(to)) / 4.0).ceil();
    let point = |step: u32| {
        from.lerp(toward, f64::from(step) / count)
            .lerp(toward.lerp(to, f64::from(step) / count), f64::from(step) / count)
    };
    Path::along(&(0..=count as u32).map(point).collect::<Vec<_>>(), width)
}

fn paths() -> Vec<Path> {
    let ring = |count: u32, width, point: &dyn Fn(f64) -> DVec2| {
        Path::along(
            &(0..=count).map(|step| point(f64::from(step) / f64::from(count))).collect::<Vec<_>>(),
            width,
        )
    };
    let spur = |((place, front), turn): ((DVec2, DVec2), f64)| {
        curve([round_lake(turn), place + front * 32.0, place + front * 9.0], 4.5)
    };
    let mut paths = vec![
        curve([GATE + DVec2::Y * 24.0, SQUARE, round_lake(0.25)], 9.0),
        ring(120, 5.5, &round_lake),
        ring(24, 14.0, &|turn| GATE + DVec2::Y * 36.0 + DVec2::from_angle(turn * TAU) * 9.0),
        ring(24, 20.0, &|turn| SQUARE + DVec2::from_angle(turn * TAU) * 10.0),
    ];
    paths.extend(STATIONS.into_iter().zip([0.06, 0.46, 0.63]).map(spur));
    paths
}

fn furnish_square(land: &mut Land) {
    put(land, "gate", GATE, DVec2::Y);
    let forecourt = GATE + DVec2::Y * 36.0;
    put(land, "fountain", forecourt, DVec2::Y);
    for step in -4..=4 {
        let outward = DVec2::from_angle(f64::from(step) * 0.55).perp();
        put(
            land,
            if step % 2 == 0 { "lamp" } else { "cherry" },
            forecourt + outward * 17.5,
            -outward,
        );
    }
    put(land, "fountain", SQUARE, DVec2::Y);
    for side in [-1.0, 1.0] {
        for step in 0..22 {
            put(land, "fence", GATE + DVec2::X * side * (9.2 + 3.0 * f64::from(step)), DVec2::Y);
        }
        let round = |degrees: f64, radius: f64| {
            SQUARE + DVec2::from_angle(degrees.to_radians()) * dvec2(side, 1.0) * radius
        };
        let stalls = ["snacks", "ices", "snacks", "ices"];
        for (index, degrees) in [-48.0, -16.0, 16.0, 48.0].into_iter().enumerate() {
            let inward = SQUARE - round(degrees, 1.0);
            put(land, stalls[(index + usize::from(side > 0.0)) % 4], round(degrees, 21.0), inward);
            put(
                land,
                if index % 3 == 0 { "planter" } else { "table" },
                round(degrees * 1.1, 13.0),
                inward,
            );
            put(land, "lamp", round(degrees + 16.0, 18.5), inward);
            put(land, "cherry", round(degrees - 16.0, 26.0), inward);
            put(land, "bench", round(degrees * 1.3, 7.5), -inward);
        }
    }
}

/// Lamps, benches, flowers and blossom along both edges of the paths.
fn line_paths(land: &mut Land, room: &impl Fn(DVec2) -> f64) {
    let pattern = [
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
    for path in land.paths.clone().iter().filter(|path| path.width < 10.0) {
        for (index, pair) in path.points.windows(2).enumerate() {
            for (side, shift) in [(-1.0, 0), (1.0, if path.width > 8.0 { 0 } else { 6 })] {
                let (kind, gap) = pattern[(index + shift) % pattern.len()];
                let outward = (pair[1] - pair[0]).normalize().perp() * side;
                let prop = Prop::new(
                    Catalog::builtin().scenery.stock(kind),
                    pair[0] + outward * (path.width / 2.0 + gap),
                    facing(-outward),
                    1.0,
                );
                // The shore is kept open, for the view across the water.
                let on_shore = ((prop.place - LAKE.0) / (LAKE.1 + 18.0)).length() < 1.0;
                if room(prop.place) > prop.radius()
                    && !(on_shore && ["cherry", "poplar"].contains(&kind))
                {
                    land.plant(prop);
                }
            }
        }
    }
}
