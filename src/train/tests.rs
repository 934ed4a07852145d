//! Motion and forces against closed forms.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use proptest::prelude::*;

use super::row_forces::RowForces;
use super::*;
use crate::math::Pose;
use crate::track::testing::{
    START, any_track, assert_near, bend, circle, hand_shaped_examples, ring, seeded, track_of,
    with_sections,
};
use crate::track::{Bend, Joint, Layout, Section, Track};

/// No friction and no drag.
pub const LOSSLESS: Losses = Losses { friction: 0.0, drag: 0.0 };

/// The line for a train of one car.
fn one_car(track: Track) -> RouteTable {
    RouteTable::new(&Layout::standard(track), TrainConfig::of(1))
}

fn hill() -> Track {
    let up = bend(0.0, 30.0, 0.0, 8.0);
    let down = bend(0.0, -30.0, 0.0, 8.0);
    track_of(&[Bend::straight(16.0), up, Bend::straight(30.0), down, Bend::straight(30.0)])
}

fn circular_loop(radius: f64) -> Track {
    ring(START, bend(0.0, 360.0, 0.0, TAU * radius))
}

/// A level circuit that is driven at `speed` all the way round to its station.
fn driven_circle(speed: f64) -> Layout {
    let track = circle(20.0, 0.0).with_sections(&(1..8), Some(Section::lift(speed))).unwrap();
    Layout::standard(with_sections(track, &[(0, Section::STATION)]))
}

/// The energy of each kilogram at every step of a coast from 30 m/s.
fn energies(track: Track, losses: Losses) -> Vec<f64> {
    let energy = |sample: Sample| sample.speed.powi(2) / 2.0 + GRAVITY * sample.position.y;
    TestRun::coasting(&one_car(track), 30.0, losses).map(energy).collect()
}

#[test]
fn a_level_coast_follows_the_closed_form() {
    let line = one_car(track_of(&[Bend::straight(100.0); 8]));
    let Losses { friction, drag } = Losses::DEFAULT;
    let a = friction * GRAVITY / drag;
    let samples: Vec<Sample> = TestRun::coasting(&line, 40.0, Losses::DEFAULT).collect();
    for sample in &samples {
        let speed = ((1600.0 + a) * (-2.0 * drag * sample.distance).exp() - a).sqrt();
        assert_near(sample.speed, speed, 1e-6);
        let slowing = friction + drag * speed * speed / GRAVITY;
        assert_near(sample.forces.longitudinal, -slowing, 1e-6);
    }
    assert_near(samples.last().unwrap().speed, 31.4076, 0.01);
}

#[test]
fn a_circular_loop_has_the_textbook_forces_and_none_sideways() {
    let radius = 10.0;
    let entry_speed = 25.0;
    let line = one_car(circular_loop(radius));
    let mut run = TestRun::coasting(&line, entry_speed, LOSSLESS);
    for sample in run.by_ref() {
        let height = sample.position.y - START.position.y;
        let speed_squared = entry_speed * entry_speed - 2.0 * GRAVITY * height;
        let vertical = speed_squared / (radius * GRAVITY) + 1.0 - height / radius;
        assert_near(sample.speed, speed_squared.sqrt(), 0.001);
        assert_near(sample.forces.vertical, vertical, 0.005);
        assert_near(sample.forces.lateral, 0.0, 1e-6);
        assert_near(sample.forces.longitudinal, 0.0, 1e-3);
    }
    assert_eq!(run.ending(), Some(Ending::Lap));
}

#[test]
fn the_right_bank_takes_away_a_turns_lateral_force() {
    let radius = 25.0;
    let speed = 20.0;
    let sideways = speed * speed / (radius * GRAVITY);
    for (bank, expected) in [(0.0, sideways), (sideways.atan(), 0.0)] {
        for sample in TestRun::coasting(&one_car(circle(radius, bank)), speed, LOSSLESS) {
            assert_near(sample.forces.lateral, expected, 0.005);
        }
    }
}

#[test]
fn energy_is_kept_without_losses() {
    seeded(40, any_track(), |track| {
        let energies = energies(track, LOSSLESS);
        for &energy in &energies {
            assert_near(energy, energies[0], 0.05);
        }
    });
}

#[test]
fn energy_never_rises_with_losses() {
    seeded(40, any_track(), |track| {
        for [before, after] in energies(track, Losses::DEFAULT).array_windows() {
            assert!(*after <= before + 1e-3);
        }
    });
}

#[test]
fn a_mirrored_and_moved_layout_has_the_same_figures() {
    let turned = |vector: DVec3| DQuat::from_rotation_y(1.0) * vector.with_x(-vector.x);
    let mirrored_joint = |joint: &Joint| {
        let Pose { position, forward, up } = joint.pose;
        Joint { pose: Pose::new(turned(position) + 70.0, turned(forward), turned(up)), ..*joint }
    };
    seeded(20, any_track(), |track| {
        let joints = track.joints().iter().map(mirrored_joint).collect();
        let mirrored = one_car(Track::new(joints).unwrap());
        let original = one_car(track);
        let coast = |line| TestRun::coasting(line, 30.0, Losses::DEFAULT);
        for (sample, image) in coast(&original).zip(coast(&mirrored)) {
            assert_near(image.speed, sample.speed, 1e-6);
            assert_near(image.forces.vertical, sample.forces.vertical, 1e-4);
            assert_near(image.forces.lateral, -sample.forces.lateral, 1e-4);
        }
    });
}

#[test]
fn friction_holds_a_stopped_train_only_on_a_gentle_slope() {
    let moves_on = |sine: f64| {
        let downhill = DVec3::new(0.0, -sine, -(1.0 - sine * sine).sqrt());
        let line = one_car(Track::station(Pose::new(START.position, downhill, DVec3::Y), 20.0));
        let mut train = Train::coasting(0.0, Losses::DEFAULT);
        train.step(&line, None);
        train.speed > 0.0
    };
    assert!(!moves_on(0.025));
    assert!(moves_on(0.027));
}

#[test]
fn a_slow_train_rolls_back_and_is_caught_by_the_station() {
    let line = one_car(with_sections(hill(), &[(0, Section::STATION)]));
    let mut run = TestRun::from_station(&line, Losses::DEFAULT);
    let samples: Vec<Sample> = run.by_ref().collect();
    assert!(samples.iter().any(|sample| sample.speed < -1.0));
    assert_eq!(run.ending(), Some(Ending::Stalled));
    assert!(samples.last().unwrap().distance < 8.0);
}

#[test]
fn a_stall_is_warned_of() {
    let layout = Layout::standard(with_sections(hill(), &[(0, Section::STATION)]));
    assert_eq!(Report::of(&layout).warnings[0].kind, WarningKind::Stall);
}

#[test]
fn a_lift_carries_the_train_up_at_chain_speed() {
    let lift = Section::lift(3.0);
    let sections = [(0, Section::STATION), (1, lift), (2, lift), (3, lift)];
    let line = one_car(with_sections(hill(), &sections));
    let mut run = TestRun::from_station(&line, Losses::DEFAULT);
    let midway = run.find(|sample| sample.distance > 35.0).unwrap();
    assert_near(midway.speed, 3.0, 0.01);
    assert_near(midway.forces.longitudinal, 30_f64.to_radians().sin(), 0.01);
}

#[test]
fn a_brake_slows_a_fast_train_to_its_speed() {
    let down = bend(0.0, -40.0, 0.0, 8.0);
    let up = bend(0.0, 40.0, 0.0, 15.0);
    let track = track_of(&[down, Bend::straight(20.0), up, Bend::straight(40.0)]);
    let line = one_car(with_sections(track, &[(3, Section::brake(5.0))]));
    let samples: Vec<Sample> = TestRun::from_station(&line, LOSSLESS).collect();
    assert!(samples.iter().any(|sample| sample.speed > 18.0));
    assert_near(samples.last().unwrap().speed, 5.0, 0.01);
}

#[test]
fn a_lap_ends_at_rest_where_it_began_with_no_warning() {
    let layout = driven_circle(10.0);
    let report = Report::new(&layout, TrainConfig::of(1));
    let last = TestRun::from_station(&report.line, Losses::DEFAULT).last().unwrap();
    assert_eq!(last.speed, 0.0);
    assert_near(last.distance, layout.length(), 0.01);
    assert!(report.completes);
    assert!(report.warnings.is_empty(), "{:?}", report.warnings);
}

#[test]
fn a_train_too_fast_to_stop_is_warned_of() {
    let report = Report::of(&driven_circle(25.0));
    assert_eq!(report.warnings.last().unwrap().kind, WarningKind::Overshoot);
}

#[test]
fn a_loops_statistics_follow_from_its_shape() {
    let line = one_car(circular_loop(10.0));
    let samples: Vec<Sample> = TestRun::coasting(&line, 23.0, LOSSLESS).collect();
    let figures = Statistics::of(&RowForces::through(&samples, &line, 0.0));
    assert_near(figures.height, 80.0, 0.01);
    assert_near(figures.drop, 20.0, 0.02);
    assert_eq!(figures.inversions, 1);
    assert_eq!(figures.airtime, 0.0);
    assert_near(
        figures.rated.intensity().score(),
        0.06 * 23.0 + 23.0 * 23.0 / (10.0 * GRAVITY) + 0.2,
        0.01,
    );
}

#[test]
fn a_report_that_leaps_agrees_with_a_run_of_every_step() {
    for coaster in hand_shaped_examples() {
        let report = Report::new(&coaster.layout(), coaster.train_config());
        let steps: Vec<Sample> = TestRun::from_station(&report.line, Losses::DEFAULT).collect();
        assert!(report.outbound().len() * 3 < steps.len());
        assert_near(report.statistics.duration, steps.last().unwrap().time, 0.1);
        for stepped in steps.iter().filter(|sample| sample.speed > 3.0) {
            let leapt = report.passing(report.route_distance(stepped.distance)).unwrap();
            // A brake may bite up to a step sooner or later.
            let slack = 0.05 + 2.0 * STEP * stepped.acceleration.abs();
            assert_near(leapt.speed, stepped.speed, slack);
            assert_near(leapt.forces.vertical, stepped.forces.vertical, 0.1);
        }
    }
}

/// Any but a station, at any speed.
fn any_section() -> impl Strategy<Value = Section> {
    (0..6_usize, 0.5..25.0).prop_map(|(kind, speed)| match kind {
        0 => Section::Plain,
        1 => Section::lift(speed),
        2 => Section::launch(speed),
        3 => Section::brake(speed),
        4 => Section::block(speed),
        _ => Section::Tyres { speed },
    })
}

#[test]
fn a_run_that_leaps_ends_as_one_that_steps_whatever_drives_and_brakes_it_meets() {
    let farthest = |run: TestRun| run.max_by(|a, b| a.distance.total_cmp(&b.distance)).unwrap();
    seeded(200, (prop::collection::vec(any_section(), 4), -12.0..6.0), |(later, slope)| {
        let mut bends = [Bend::straight(20.0); 7];
        bends[2] = bend(0.0, slope, 0.0, 20.0);
        let mut sections = vec![(0, Section::STATION), (1, Section::launch(15.0))];
        sections.extend((3..).zip(later));
        let layout = Layout::standard(with_sections(track_of(&bends), &sections));
        let line = RouteTable::new(&layout, TrainConfig::default());

        let stepped = farthest(TestRun::from_station(&line, Losses::DEFAULT));
        let leapt = farthest(TestRun::from_station(&line, Losses::DEFAULT).quick());
        assert_near(leapt.distance, stepped.distance, 0.5);
        assert_near(leapt.speed, stepped.speed, 0.15);
    });
}
