//! Makes the example parks with the game's own tools.
//! `AIRTIME_WRITE_EXAMPLES=1 cargo test recipes` writes them to `saves/`.

mod coasters;
mod showcase;

use std::path::Path;

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::park_file;
use crate::math::PointIndex;
use crate::park::land::natural::{Lake, countryside, grow};
use crate::park::{Coaster, Park};
use crate::track::Track;

/// Where a new park's station is.
const FIRST_STATION: DVec3 = DVec3::new(0.0, 0.0, 20.0);
/// Ground that is farther than this from a ride, in metres, is all equally free.
const WIDEST_ROOM: f64 = 70.0;
const COUNTRY_LAKE: Lake = Lake { centre: DVec2::new(-70.0, 130.0), radii: DVec2::new(80.0, 50.0) };

/// Turned to the left about its station, which is then put at `place`.
fn placed(coaster: Coaster, place: DVec2, degrees: f64) -> Coaster {
    let turn = DQuat::from_rotation_y(degrees.to_radians());
    let to = DVec3::new(place.x, 0.0, place.y);
    let joints = coaster.track.joints().iter().map(|joint| joint.swung(turn, FIRST_STATION, to));
    Coaster { track: Track::new(joints.collect()).unwrap(), ..coaster }
}

/// How far a place is from some points, less a margin.
fn room_beside(points: Vec<DVec2>, margin: f64) -> impl Fn(DVec2) -> f64 {
    let level = |place: DVec2| DVec3::new(place.x, 0.0, place.y);
    let index: PointIndex<DVec2> = points.into_iter().map(|point| (level(point), point)).collect();
    move |place| {
        let distances = index.near(level(place), WIDEST_ROOM).map(|point| point.distance(place));
        distances.fold(WIDEST_ROOM, f64::min) - margin
    }
}

fn outline(coasters: &[Coaster]) -> Vec<DVec2> {
    let mut points = Vec::new();
    for coaster in coasters {
        points.extend(coaster.layout().walk(3.0).map(|step| step.frame.pose.position.xz()));
    }
    points
}

fn in_the_country(name: &str, coaster: Coaster) -> Park {
    let coasters = vec![coaster];
    let room = room_beside(outline(&coasters), 9.0);
    let mut land = countryside(&COUNTRY_LAKE, &room);
    grow(&mut land, 2200, |place| room(place) - 8.0);
    Park { name: name.into(), coasters, land, attractions: Vec::new() }
}

#[test]
fn the_tools_make_three_different_coasters_and_a_showcase() {
    let [family, looping, tall] = coasters::coasters();
    let parks = [
        ("showcase", showcase::park([family.clone(), looping.clone(), tall.clone()])),
        ("meadow-run", in_the_country("Meadow Run", family)),
        ("loop-garden", in_the_country("Loop Garden", looping)),
        ("high-ridge", in_the_country("High Ridge", placed(tall, DVec2::new(-140.0, 20.0), 0.0))),
    ];
    assert!(parks[0].1.land.scenery.len() >= 1500);
    let [_, family, looping, tall] = parks.map(|(file, park)| {
        if std::env::var_os("AIRTIME_WRITE_EXAMPLES").is_some() {
            let saves = Path::new(env!("CARGO_MANIFEST_DIR")).join("saves");
            park_file::write(&park, &saves.join(format!("{file}.ron"))).unwrap();
        }
        park.reports(&park.geometries())[0].statistics
    });
    assert_eq!(family.inversions, 0);
    assert!(family.max_vertical_g < 3.2, "{family:?}");
    assert!(looping.inversions >= 3, "{looping:?}");
    assert!(tall.height > 50.0, "{tall:?}");
    assert!(tall.airtime > 5.0, "{tall:?}");
}
