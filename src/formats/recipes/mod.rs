//! Makes the example parks with the game's own tools. The hand-shaped coasters are taken from their
//! own parks.
//! `AIRTIME_WRITE_EXAMPLES=1 cargo test recipes` writes them to `saves/`.

mod challenges;
mod coasters;
mod showcase;
mod types;

use std::collections::HashSet;
use std::path::Path;

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::examples::example;
use super::park_file;
use crate::catalog::Record;
use crate::math::{Area, PointIndex};
use crate::park::land::natural::{Lake, countryside, grow};
use crate::park::{Coaster, Park};
use crate::track::Track;

/// Ground that is farther than this from a ride, in metres, is all equally free.
const WIDEST_ROOM: f64 = 70.0;
/// No track goes farther south than this.
const LAKE_SHORE: f64 = 65.0;
const COUNTRY_LAKE: Lake = Lake { centre: DVec2::new(-70.0, 130.0), radii: DVec2::new(80.0, 50.0) };

/// Turned to the left about its station, which is then put at `place`.
fn placed(coaster: Coaster, place: DVec2, degrees: f64) -> Coaster {
    let turn = DQuat::from_rotation_y(degrees.to_radians());
    let [start, end] = [0, 1].map(|joint| coaster.track.joints()[joint].pose.position);
    let from = start.midpoint(end).with_y(0.0);
    let to = DVec3::new(place.x, 0.0, place.y);
    let joints = coaster.track.joints().iter().map(|joint| joint.swung(turn, from, to));
    let track =
        Track::new(joints.collect()).unwrap().with_elements(coaster.track.elements().to_vec());
    Coaster { track, ..coaster }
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
    Park::of(name, coasters, land)
}

/// With the middle of its track in the middle of the park, where the lake leaves room.
fn centred(coaster: Coaster) -> Coaster {
    let Area { min, max } = outline(std::slice::from_ref(&coaster))
        .into_iter()
        .map(|point| Area::around(point, 0.0))
        .collect();
    let shift = DVec2::new(-min.midpoint(max).x, LAKE_SHORE - max.y).round();
    let place = coaster.track.anchor().position + DVec3::new(shift.x, 0.0, shift.y);
    Coaster { track: coaster.track.placed(0.0, place).unwrap(), ..coaster }
}

fn write_if_asked(file: &str, park: &Park) {
    if std::env::var_os("AIRTIME_WRITE_EXAMPLES").is_some() {
        let saves = Path::new(env!("CARGO_MANIFEST_DIR")).join("saves");
        park_file::write(park, &saves.join(format!("{file}.ron"))).unwrap();
    }
}

#[test]
fn the_showcase_has_four_types_of_coaster_and_every_theme_and_no_warning() {
    let park = showcase::park();
    write_if_asked("showcase", &park);
    let types: HashSet<_> = park.coasters.iter().map(|coaster| coaster.kind.id()).collect();
    let themes: HashSet<_> = park.coasters.iter().map(|coaster| coaster.look.theme.id()).collect();
    assert_eq!((types.len(), themes.len()), (4, 4));
    for report in park.reports(&park.geometries()) {
        assert!(report.completes && report.warnings.is_empty(), "{:?}", report.warnings);
    }
}

#[test]
fn the_rides_of_elements_run_with_no_warning() {
    let rides = [
        ("night-heron", coasters::night_heron()),
        ("albatross", coasters::albatross()),
        ("peregrine", coasters::peregrine()),
    ];
    for (file, coaster) in rides {
        let park = in_the_country(&coaster.name.clone(), centred(coaster));
        write_if_asked(file, &park);
        let report = &park.reports(&park.geometries())[0];
        assert!(report.completes, "{file}");
        assert!(report.warnings.is_empty(), "{file}: {:?}", report.warnings);
    }
}

/// Its park is called by its type, and then by its own name.
fn assert_is_a_good_example(coaster: Coaster) {
    let file = coaster.kind.id().to_owned();
    let park = in_the_country(&format!("{} {}", coaster.kind.name, coaster.name), centred(coaster));
    write_if_asked(&file, &park);
    let report = &park.reports(&park.geometries())[0];
    assert!(report.completes && report.warnings.is_empty(), "{file}: {:?}", report.warnings);
}

macro_rules! examples_of_types {
    ($($kind:ident)*) => {
        mod the_example_runs_with_no_warning {$(
            #[test]
            fn $kind() {
                super::assert_is_a_good_example(super::types::$kind());
            }
        )*}
    };
}

examples_of_types!(wooden inverted flying wing dive spinning swinging);

#[test]
fn the_hand_shaped_examples_are_three_different_rides() {
    let [family, looping, tall] = ["Meadow Run", "Loop Garden", "High Ridge"].map(|name| {
        let park = example(name);
        park.reports(&park.geometries())[0].statistics
    });
    assert_eq!(family.inversions, 0);
    assert!(family.max_vertical_g < 3.2, "{family:?}");
    assert!(looping.inversions >= 3, "{looping:?}");
    assert!(tall.height > 50.0, "{tall:?}");
    assert!(tall.airtime > 5.0, "{tall:?}");
}
