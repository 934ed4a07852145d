use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DVec3, Vec3Swizzles, dvec2};

use super::testing::*;
use super::*;
use crate::catalog::Record;
use crate::formats::exchange::line::polyline_length;
use crate::math::{Colour, Pose};
use crate::track::Section;
use crate::track::testing::{assert_near, seeded};

fn imported(bytes: &[u8]) -> Result<Imported> {
    import(bytes, "Test", &ImportOptions::default(), |_| {})
}

fn only_coaster(style: usize, is_on_heartline: bool, track: Body) -> Coaster {
    imported(&park([("COAS", coaster("A", style, is_on_heartline, track))]))
        .unwrap()
        .park
        .coasters
        .remove(0)
}

/// Each half metre.
fn rails_of(track: Body) -> Vec<Pose> {
    let layout = only_coaster(0, false, track).layout();
    layout.walk(0.5).map(|step| step.frame.rails(layout.profile())).collect()
}

fn sections_of(coaster: &Coaster) -> Vec<Section> {
    let mut sections =
        Vec::from_iter(coaster.track.joints().iter().filter_map(|joint| joint.piece));
    sections.dedup();
    sections
}

fn straight() -> Body {
    track(false, &[vertex(0.0, 5.0, 0.0), vertex(100.0, 5.0, 0.0)])
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let error = format!("{:#}", imported(bytes).err().expect("it is refused"));
    assert!(error.contains(cause), "{error}");
}

#[test]
fn weighted_runs_round_a_closed_track_make_a_circle_from_its_first_vertex() {
    let corner = |x, z| TestVertex { weight: FRAC_1_SQRT_2, ..vertex(x, 5.0, z) };
    let side = |x, z| strict(x, 5.0, z);
    let vertices = [
        corner(20.0, 20.0),
        side(0.0, 20.0),
        corner(-20.0, 20.0),
        side(-20.0, 0.0),
        corner(-20.0, -20.0),
        side(0.0, -20.0),
        corner(20.0, -20.0),
        side(20.0, 0.0),
    ];
    let rails = rails_of(track(true, &vertices));
    assert_near(rails[0].position.xz().to_angle().to_degrees(), 45.0, 0.5);
    assert_near(polyline_length(rails.iter().map(|pose| pose.position)), 125.7, 0.6);
    for pose in rails {
        assert_near(pose.position.xz().length(), 20.0, 0.02);
    }
}

#[test]
fn a_closed_track_with_no_strict_vertex_is_a_periodic_cubic() {
    let rails = rails_of(track(
        true,
        &[
            vertex(30.0, 5.0, 0.0),
            vertex(0.0, 5.0, 30.0),
            vertex(-30.0, 5.0, 0.0),
            vertex(0.0, 5.0, -30.0),
        ],
    ));
    // Two thirds of the vertex, and a sixth of each neighbour.
    assert_near(rails[0].position, DVec3::new(20.0, 5.0, 0.0), 0.02);
    assert!(rails.iter().all(|pose| (19.4..20.02).contains(&pose.position.xz().length())));
}

#[test]
fn a_roll_leans_left_and_eases_in_from_each_end() {
    let rails = rails_of(straight().roll(0.5, 40.0, false));
    let left_lean = |x: f64| {
        let pose = rails
            .iter()
            .min_by(|a, b| (a.position.x - x).abs().total_cmp(&(b.position.x - x).abs()))
            .unwrap();
        f64::atan2(pose.right().y, pose.up.y).to_degrees()
    };
    for (x, degrees) in [(0.0, 0.0), (12.5, 6.25), (25.0, 20.0), (50.0, 40.0), (75.0, 20.0)] {
        assert_near(left_lean(x), degrees, 1.0);
    }
}

#[test]
fn rolls_go_the_shorter_way_and_may_add_up_to_a_whole_turn() {
    let rails = rails_of(straight().roll(0.66, -120.0, false).roll(0.33, 120.0, false));
    let twist: f64 = rails.array_windows().map(|[from, to]| from.twist_to(to)).sum();
    assert_near(twist.abs().to_degrees(), 360.0, 3.0);
}

#[test]
fn a_vertical_roll_is_measured_from_z() {
    let tower = [
        vertex(0.0, 5.0, 0.0),
        vertex(30.0, 5.0, 0.0),
        strict(30.0, 35.0, 0.0),
        strict(30.0, 95.0, 0.0),
        vertex(30.0, 125.0, 0.0),
        vertex(60.0, 125.0, 0.0),
    ];
    let rails = rails_of(track(false, &tower).roll(2.5, 0.0, true));
    let middle = rails.iter().find(|pose| pose.position.y > 64.8).unwrap();
    assert_near(middle.up, DVec3::Z, 0.04);
}

#[test]
fn a_style_gives_its_type_and_its_own_heartline() {
    for (style, kind, heartline) in
        [(7, "sit-down", 1.6), (2, "inverted", -0.9), (71, "wooden", 1.0), (999, "sit-down", 1.1)]
    {
        let coaster = only_coaster(style, true, straight());
        assert_eq!((coaster.kind.id(), coaster.profile().heartline), (kind, heartline));
        assert_near(coaster.track.joints()[0].pose.position.y, 5.0, 1e-3);
    }
}

#[test]
fn a_ride_keeps_its_name_colours_trains_and_machinery_and_gets_round_its_gap() {
    let Imported { park, notes } = imported(&sample_nl2park()).unwrap();
    let coaster = &park.coasters[0];
    assert_eq!((coaster.name.as_str(), coaster.trains.count, coaster.trains.cars), ("Viper", 2, 4));
    let livery = coaster.look.livery;
    assert_eq!(
        [livery.rails, livery.spine, livery.train, livery.supports],
        [0xff0000, 0x00ff00, 0x0000ff, 0xffffff].map(Colour::hex)
    );

    let speeds = Vec::from_iter(sections_of(coaster).iter().map(|section| section.speed()));
    assert_eq!(speeds[..5], [Some(2.0), Some(3.5), None, Some(5.0), Some(3.0)]);
    assert!(matches!(sections_of(coaster)[4], Section::Block { .. }));
    let foot_of_lift =
        coaster.track.joints().iter().find(|joint| joint.piece.is_some_and(Section::is_lift));
    assert_near(foot_of_lift.unwrap().pose.position.x, 20.0, 0.3);
    assert!(park.reports(&park.geometries())[0].completes);
    let notes = notes.join("\n");
    assert!(notes.contains("Closed a gap of 8.0 m") && notes.contains("own scenery"), "{notes}");
}

#[test]
fn a_transport_is_tyres_or_a_launch_or_nothing() {
    let track = straight()
        .child("SECT", station(2.0, None))
        .section(0.2, transport(3.0, 2.0))
        .section(0.4, transport(25.0, 9.80665))
        .section(0.8, transport(2.0, 0.0));
    assert_eq!(
        sections_of(&only_coaster(0, false, track))[1..],
        [Section::Tyres { speed: 3.0 }, Section::launch(25.0), Section::Plain]
    );
}

#[test]
fn a_station_that_launches_has_a_launch_after_it() {
    let track = straight().child("SECT", station(2.0, Some(20.0))).section(0.2, plain());
    assert_eq!(
        sections_of(&only_coaster(0, false, track))[1..],
        [Section::launch(20.0), Section::Plain]
    );
}

#[test]
fn a_station_that_is_shorter_than_its_train_grows_backward() {
    let track = straight()
        .child("SECT", brake(true, 3.0))
        .section(0.3, station(2.0, None))
        .section(0.31, plain());
    let coaster = only_coaster(0, false, track);
    assert_eq!(coaster.trains.cars, 4);
    assert_near(coaster.track.joints()[2].pose.position.x, 31.0, 0.3);
}

#[test]
fn the_terrain_keeps_its_place_and_track_goes_through_it() {
    let hill = |place: DVec2| 1.0 + (24.0 - place.distance(dvec2(8.0, 72.0)) * 0.75).max(0.0);
    let park = imported(&park([("COAS", coaster("A", 0, false, oval())), ("TERC", terrain(hill))]))
        .unwrap()
        .park;
    for place in [dvec2(8.0, 72.0), dvec2(8.0, -72.0), dvec2(24.0, 72.0)] {
        assert_near(park.land.terrain.height(place), hill(place), 0.03);
    }
    let warnings = &park.reports(&park.geometries())[0].warnings;
    assert!(warnings.iter().all(|warning| warning.kind != crate::train::WarningKind::Underground));
}

#[test]
fn track_that_would_be_in_our_water_is_lifted_with_its_ground() {
    let sunken = track(false, &[vertex(0.0, -6.0, 0.0), vertex(100.0, -6.0, 0.0)]);
    let park =
        imported(&park([("COAS", coaster("A", 0, false, sunken)), ("TERC", terrain(|_| -10.0))]))
            .unwrap()
            .park;
    let start = park.coasters[0].track.joints()[0].pose.position;
    assert_near(start.y - park.land.terrain.height(dvec2(0.0, 100.0)), 5.1, 0.01);
    assert!(park.land.terrain.headroom(start) > 1.5);
}

#[test]
fn a_coaster_that_cannot_be_read_does_not_stop_the_others() {
    let broken = coaster("Broken", 0, false, Body::default().zeros(20));
    let trackless = coaster("Scenery", 0, false, track(false, &[vertex(0.0, 0.0, 0.0)]));
    let coasters = [
        broken,
        trackless,
        coaster("Short", 0, false, straight()),
        coaster("Long", 0, false, oval()),
    ];
    let Imported { park, notes } = imported(&park(coasters.map(|each| ("COAS", each)))).unwrap();
    assert_eq!(
        Vec::from_iter(park.coasters.iter().map(|each| each.name.as_str())),
        ["Long", "Short"]
    );
    assert!(
        notes[0].starts_with("Left out “Broken”: byte ") && notes[0].contains("CUTK"),
        "{notes:?}"
    );
    assert_eq!(notes[1], "Left out “Scenery”, which has no track.");
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    let whole = sample_nl2park();
    for length in 8..whole.len() {
        assert_refused(&whole[..length], "are left");
    }
    assert_refused(b"PK\x03\x04", "not a NoLimits 2 park");
}

#[test]
fn terrain_that_swells_is_refused() {
    let with = |terrain| park([("COAS", coaster("A", 0, false, oval())), ("TERC", terrain)]);
    assert_refused(
        &with(packed_terrain(&vec![0; 1 << 20], 100)),
        "does not unpack to the 100 bytes",
    );
    assert_refused(&with(packed_terrain(&[0; 100], 1 << 31)), "limit of 128 MB");
    assert_refused(&with(packed_terrain(&[255; 100], 100)), "lacks some of its heights");
}

#[test]
fn any_changed_byte_gives_a_park_that_runs_or_an_error() {
    let whole = park([("COAS", coaster("A", 0, false, oval()))]);
    seeded(150, (0..whole.len(), 0..=255_u8), |(index, byte)| {
        let mut changed = whole.clone();
        changed[index] = byte;
        if let Ok(Imported { park, .. }) = imported(&changed) {
            assert!(park.reports(&park.geometries())[0].statistics.top_speed.is_finite());
        }
    });
}
