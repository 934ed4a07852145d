//! Whenever finished track does not complete, a warning says why; and a launch that tries again.

use super::*;
use crate::math::Pose;
use crate::track::testing::{
    START, assert_near, bend, circle, coaster_of, track_of, with_sections,
};
use crate::track::{Bend, Joint, Layout, Section, Track};

const SHUTTLE: fn() -> TrainConfig = || TrainConfig { shuttle: true, ..TrainConfig::default() };

fn warnings(track: Track, config: TrainConfig) -> Vec<WarningKind> {
    let report = Report::new(&Layout::standard(track), config);
    report.warnings.iter().map(|warning| warning.kind).collect()
}

fn spike(drive: Section, climb: Section) -> Track {
    let straight = Bend::straight(40.0);
    let track = track_of(&[straight, straight, bend(0.0, 50.0, 0.0, 30.0), Bend::straight(10.0)]);
    with_sections(track, &[(0, Section::STATION), (1, drive), (2, climb), (3, climb)])
}

/// A station, and then one section all the way round.
fn ring_of(section: Section) -> Track {
    with_sections(
        circle(20.0, 0.0).with_sections(&(1..8), Some(section)).unwrap(),
        &[(0, Section::STATION)],
    )
}

#[test]
fn a_shuttle_that_is_thrown_or_hauled_off_its_end_is_warned_of() {
    assert_eq!(
        warnings(spike(Section::launch(25.0), Section::Plain), SHUTTLE()),
        [WarningKind::OffTheEnd]
    );
    assert_eq!(warnings(spike(Section::LIFT, Section::LIFT), SHUTTLE()), [WarningKind::OffTheEnd]);
}

#[test]
fn a_circuit_that_does_not_complete_has_a_warning_however_slow_its_drives() {
    for speed in [1e-4, 0.005, 0.01, 0.02, 0.1] {
        for section in [Section::lift(speed), Section::brake(speed), Section::Tyres { speed }] {
            let report = Report::of(&Layout::standard(ring_of(section)));
            assert!(!report.completes && !report.warnings.is_empty(), "{section:?}");
        }
    }
}

#[test]
fn a_train_that_is_longer_than_its_station_is_warned_of() {
    // The station is 15.7 m long.
    assert_eq!(warnings(ring_of(Section::TYRES), TrainConfig::of(9)), []);
    assert!(
        warnings(ring_of(Section::TYRES), TrainConfig::of(10)).contains(&WarningKind::ShortStation)
    );
}

#[test]
fn touching_block_brakes_are_a_block_each_if_each_holds_a_train() {
    let blocks = |cars| {
        let track =
            with_sections(ring_of(Section::TYRES), &[(3, Section::BLOCK), (4, Section::BLOCK)]);
        let track = with_sections(track, &[(7, Section::STATION)]);
        let report = Report::new(&Layout::standard(track), TrainConfig::of(cars));
        assert!(report.warnings.is_empty(), "{:?}", report.warnings);
        report.blocks.count()
    };
    assert_eq!(blocks(5), 3);
    assert_eq!(blocks(10), 2);
}

#[test]
fn launches_and_brakes_work_at_their_own_acceleration() {
    let launch = Section::launch(30.0).with_acceleration(1.6);
    let brake = Section::brake(5.0).with_acceleration(0.4);
    let track = with_sections(
        track_of(&[Bend::straight(60.0); 3]),
        &[(0, Section::STATION), (1, launch), (2, brake)],
    );
    let report = Report::of(&Layout::standard(track));
    assert_near(report.passing(70.0).unwrap().forces.longitudinal, 1.6, 1e-3);
    let braked = report.passing(160.0).unwrap();
    let Losses { friction, drag } = Losses::DEFAULT;
    assert_near(
        braked.forces.longitudinal,
        -0.4 - friction - drag * braked.speed.powi(2) / GRAVITY,
        0.01,
    );
}

/// A spike, a station, a short launch, and a hill of about 28 m.
fn swing_launch(speed: f64, both_ways: bool) -> Track {
    let pitch = |degrees| bend(0.0, degrees, 0.0, 28.0);
    let launch = Section::Launch { speed, acceleration: 0.7, both_ways };
    let onward = track_of(&[
        Bend::straight(12.0),
        Bend::straight(10.0),
        pitch(60.0),
        pitch(-60.0),
        Bend::straight(20.0),
    ]);
    let mut joints = with_sections(onward, &[(0, Section::STATION), (1, launch)]).joints().to_vec();
    let mut backward: Vec<Pose> = pitch(80.0).lay(&START.reversed());
    backward.push(backward[backward.len() - 1].advanced(30.0));
    joints.extend(
        backward.iter().rev().map(|pose| Joint::new(pose.reversed(), Some(Section::Plain))),
    );
    Track::new(joints).unwrap()
}

#[test]
fn a_launch_that_fires_both_ways_swings_a_train_over_a_hill_that_one_way_does_not() {
    assert_eq!(warnings(swing_launch(27.0, false), TrainConfig::default()), [WarningKind::Stall]);
    let layout = Layout::standard(swing_launch(27.0, true));
    let report = Report::of(&layout);
    assert!(report.warnings.is_empty(), "{:?}", report.warnings);
    assert!(report.passing(layout.extent().end).is_some());
    assert!(report.outbound().is_sorted_by_key(|sample| sample.distance));
    let mut run = TestRun::from_station(&report.line, Losses::DEFAULT);
    assert!(run.any(|sample| sample.speed < -15.0 && sample.acceleration < -6.0));
}

#[test]
fn machinery_on_a_swings_hill_does_not_stop_it_and_works_once_the_train_is_up() {
    let track = swing_launch(27.0, true);
    let top = track.joints().iter().position(|joint| joint.piece.is_none()).unwrap() - 1;
    let track = with_sections(track, &[(2, Section::brake(40.0)), (top, Section::brake(4.0))]);
    let layout = Layout::standard(track);
    let report = Report::of(&layout);
    assert!(report.warnings.is_empty(), "{:?}", report.warnings);
    assert!(report.passing(layout.extent().end).unwrap().speed < 4.1);
}

#[test]
fn a_launch_that_can_never_clear_its_hill_gives_up() {
    let report = Report::of(&Layout::standard(swing_launch(18.0, true)));
    assert!(report.statistics.duration < 90.0);
    assert!(report.warnings.iter().any(|warning| warning.kind == WarningKind::Stall));
}

#[test]
fn what_a_type_cannot_do_is_warned_of() {
    let roll = bend(0.0, 0.0, 85.0, 20.0);
    let track = track_of(&[Bend::straight(20.0), Bend::straight(30.0), roll, roll, roll]);
    let track = with_sections(track, &[(0, Section::STATION), (1, Section::LAUNCH)]);
    let has = |kind: &str, warning| {
        warnings(track.clone(), coaster_of(kind, track.clone()).train_config()).contains(&warning)
    };
    assert!(
        has("wooden", WarningKind::UnsuitedLaunch)
            && !has("wooden", WarningKind::UnsuitedInversion)
    );
    assert!(
        has("swinging", WarningKind::UnsuitedInversion)
            && !has("swinging", WarningKind::UnsuitedLaunch)
    );
}
