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

/// Turned to the left about its station, which is then put at `place`.
fn placed(coaster: Coaster, place: DVec2, degrees: f64) -> Coaster {
    let (turn, to) =
        (DQuat::from_rotation_y(degrees.to_radians()), DVec3::new(place.x, 0.0, place.y));
    let joints = coaster.track.joints().iter().map(|joint| joint.swung(turn, DVec3::Z * 20.0, to));
    Coaster { track: Track::new(joints.collect()).unwrap(), ..coaster }
}

/// How far a place is from some points, up to 70 m, less a margin.
fn room_beside(points: Vec<DVec2>, margin: f64) -> impl Fn(DVec2) -> f64 {
    let level = |place: DVec2| DVec3::new(place.x, 0.0, place.y);
    let cloud: PointIndex<DVec2> = points.into_iter().map(|point| (level(point), point)).collect();
    move |place| {
        cloud.near(level(place), 70.0).map(|point| point.distance(place)).fold(70.0, f64::min)
            - margin
    }
}

fn outline(coasters: &[Coaster]) -> Vec<DVec2> {
    let points = |coaster: &Coaster| {
        coaster.layout().walk(3.0).map(|(.., frame)| frame.pose.position.xz()).collect::<Vec<_>>()
    };
    coasters.iter().flat_map(points).collect()
}

fn in_the_country(name: &str, coaster: Coaster) -> Park {
    let coasters = vec![coaster];
    let room = room_beside(outline(&coasters), 9.0);
    let mut land = countryside(&Lake(DVec2::new(-70.0, 130.0), DVec2::new(80.0, 50.0)), &room);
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
    assert!(parks[0].1.land.props.len() >= 1500);
    let [_, family, looping, tall] = parks.map(|(file, park)| {
        if std::env::var_os("AIRTIME_WRITE_EXAMPLES").is_some() {
            park_file::write(
                &park,
                &Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("saves/{file}.ron")),
            )
            .unwrap();
        }
        park.reports(&park.geometries())[0].statistics
    });
    assert_eq!(family.inversions, 0);
    assert!(family.max_vertical_g < 3.2, "{family:?}");
    assert!(looping.inversions >= 3, "{looping:?}");
    assert!(tall.height > 50.0, "{tall:?}");
    assert!(tall.airtime > 5.0, "{tall:?}");
}
