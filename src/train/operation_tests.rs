//! Long trains, shuttles and the block system.

use std::f64::consts::TAU;

use super::motion::JERK;
use super::tests::{LOSSLESS, with_sections};
use super::*;
use crate::formats::Shelved;
use crate::track::testing::{START, bend, circle, ring, track_of};
use crate::track::{Bend, Layout, Section};

#[test]
fn a_long_train_without_losses_keeps_its_energy_over_a_lap() {
    let looping = Shelved::example("Loop Garden").coasters.remove(0).track;
    for track in [looping, ring(START, bend(0.0, 360.0, 0.0, TAU * 10.0))] {
        let (layout, config) = (Layout::standard(track), TrainConfig::of(10));
        let line = Line::new(&layout, config);
        let energy = |sample: &Sample| {
            let fall = |offset: f64| {
                layout.frame(sample.distance + offset).pose.position.y
                    - layout.frame(offset).pose.position.y
            };
            sample.speed.powi(2) / 2.0 + GRAVITY * config.offsets().map(fall).sum::<f64>() / 10.0
        };
        let mut run = Run::coasting(&line, 30.0, LOSSLESS);
        assert!(run.by_ref().all(|sample| (energy(&sample) / 450.0 - 1.0).abs() < 1e-4));
        assert_eq!(run.ending(), Some(Ending::Lap));
    }
}

#[test]
fn over_a_crest_the_middle_is_slowest_and_on_a_drop_the_back_is_whipped() {
    let (config, over) = (TrainConfig::of(9), bend(0.0, -45.0, 0.0, 10.0));
    let lightest = |bends: &[Bend], speed| {
        let line = Line::new(&Layout::standard(track_of(bends)), config);
        [0, 4, 8].map(|row| {
            let run = Run::coasting(&line, speed, LOSSLESS).in_row(row);
            run.map(|sample| sample.forces.vertical).fold(1.0, f64::min)
        })
    };
    let [front, _, back] = lightest(&[Bend::straight(20.0), over, Bend::straight(30.0)], 5.0);
    assert!(front > 0.0 && back < front - 0.5, "{front} {back}");
    let up = bend(0.0, 45.0, 0.0, 20.0);
    let [front, middle, back] = lightest(&[up, over, over, up, Bend::straight(10.0)], 19.0);
    assert!((front - back).abs() < 0.02 && front < middle - 0.1, "{front} {middle} {back}");
}

#[test]
fn a_lift_holds_a_train_while_any_car_is_on_it() {
    let track = track_of(&[
        Bend::straight(20.0),
        bend(0.0, 35.0, 0.0, 10.0),
        Bend::straight(20.0),
        Bend::straight(40.0),
    ]);
    let layout =
        with_sections(track, &[(0, Section::STATION), (1, Section::LIFT), (2, Section::LIFT)]);
    let report = Report::new(&layout, TrainConfig::of(10));
    let speed = |middle| report.passing(middle).map_or(0.0, |sample| sample.speed);
    assert!((speed(57.0) - 5.0).abs() < 0.01 && speed(59.5) < 4.0);
    let lowest = Run::from_station(&report.line, Losses::DEFAULT)
        .skip(2000)
        .map(|s| s.distance)
        .fold(99.0, f64::min);
    assert!(lowest > 44.0, "it slid back to {lowest}");
}

#[test]
fn every_section_reaches_its_speed_and_ramps_its_force() {
    let sections = [
        Section::STATION,
        Section::LAUNCH,
        Section::Brake { speed: 12.0 },
        Section::BLOCK,
        Section::Tyres { speed: 9.0 },
    ];
    let layout = with_sections(
        track_of(&[Bend::straight(40.0); 5]),
        &(0..).zip(sections).collect::<Vec<_>>(),
    );
    let report = Report::of(&layout);
    for (end, section) in (1..).map(|piece| f64::from(piece) * 40.0).zip(sections) {
        let speed = report.passing(end - 8.0).unwrap().speed;
        assert!(
            (speed - section.speed().unwrap()).abs() < 0.3
                || section == Section::BLOCK && (4.0..6.0).contains(&speed)
                || speed > 11.4 && speed < 12.0,
            "{section:?}: {speed}"
        );
    }
    for pair in Run::from_station(&report.line, Losses::DEFAULT).collect::<Vec<_>>().windows(2) {
        assert!(
            (pair[1].acceleration - pair[0].acceleration).abs() < 1.1 * JERK * STEP,
            "{pair:?}"
        );
    }
}

#[test]
fn a_shuttle_runs_out_and_back_and_parks() {
    let track = track_of(&[
        Bend::straight(16.0),
        Bend::straight(40.0),
        bend(0.0, 80.0, 0.0, 30.0),
        Bend::straight(25.0),
    ]);
    let layout = with_sections(track, &[(0, Section::STATION), (1, Section::LAUNCH)]);
    let report = Report::new(&layout, TrainConfig { shuttle: true, ..TrainConfig::default() });
    assert!(report.completes && report.warnings.is_empty(), "{:?}", report.warnings);
    let samples: Vec<_> = Run::from_station(&report.line, Losses::DEFAULT).collect();
    assert!(
        samples.iter().any(|sample| sample.speed < -15.0)
            && samples.last().unwrap().distance == 0.0
    );
    assert_eq!(Report::of(&layout).warnings[0].kind, WarningKind::Stall);
}

/// A level circle of eight pieces, driven all the way, with a station and three block brakes.
fn blocked_circle() -> Layout {
    let tyres = Section::Tyres { speed: 9.0 };
    let sections = [
        Section::STATION,
        tyres,
        Section::BLOCK,
        tyres,
        Section::BLOCK,
        tyres,
        tyres,
        Section::BLOCK,
    ];
    with_sections(circle(20.0, 0.0), &(0..).zip(sections).collect::<Vec<_>>())
}

#[test]
fn in_a_thousand_laps_no_two_trains_share_a_block_and_none_is_stuck() {
    let tall = Shelved::example("High Ridge").coasters.remove(0);
    for (layout, config, laps) in [
        (blocked_circle(), TrainConfig { trains: 3, ..TrainConfig::of(4) }, 1000),
        (tall.layout(), tall.train_config(), 40),
    ] {
        let mut operation = Operation::new(&Report::new(&layout, config), config.trains, 0.0);
        assert!(operation.trains.len() == config.trains && config.trains > 1);
        let (mut random, mut steps) = (fastrand::Rng::with_seed(4), 0);
        while operation.trains.iter().any(|service| service.laps < laps / config.trains as u32 + 1)
        {
            operation.step(|_| random.f64().powi(4) * 30.0);
            steps += 1;
            assert!(steps < laps * 10_000, "deadlock");
            for (a, b) in (0..config.trains).flat_map(|a| (0..a).map(move |b| (a, b))) {
                assert!(
                    operation
                        .blocks_of(a)
                        .iter()
                        .all(|block| !operation.blocks_of(b).contains(block))
                );
            }
        }
    }
}

#[test]
fn too_many_trains_and_a_block_that_cannot_hold_one_are_warned_of() {
    let kinds = |layout: &Layout, trains| {
        let report = Report::new(layout, TrainConfig { trains, ..TrainConfig::of(4) });
        (
            report.blocks.most_trains(),
            report.warnings.iter().map(|warning| warning.kind).collect::<Vec<_>>(),
        )
    };
    assert_eq!(kinds(&blocked_circle(), 3), (3, vec![]));
    assert_eq!(kinds(&blocked_circle(), 4), (3, vec![WarningKind::TooManyTrains]));
    // From rest, a train would not coast across these three pieces.
    let coasting = [
        (4, Section::Block { speed: 12.0 }),
        (5, Section::Plain),
        (6, Section::Plain),
        (7, Section::Plain),
    ];
    assert_eq!(
        kinds(&with_sections(blocked_circle().track().clone(), &coasting), 1),
        (1, vec![WarningKind::BadBlock])
    );
}
