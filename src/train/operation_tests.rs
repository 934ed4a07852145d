//! Long trains, shuttles and the block system.

use std::f64::consts::TAU;

use super::motion::JERK;
use super::tests::LOSSLESS;
use super::*;
use crate::track::testing::{
    START, assert_near, bend, circle, example_coaster, ring, track_of, with_sections,
};
use crate::track::{Bend, Layout, Section, Track};

/// A track whose pieces have these sections, from the first on.
fn equipped(track: Track, sections: &[Section]) -> Layout {
    let sections: Vec<(usize, Section)> = sections.iter().copied().enumerate().collect();
    Layout::standard(with_sections(track, &sections))
}

#[test]
fn a_long_train_without_losses_keeps_its_energy_over_a_lap() {
    let config = TrainConfig::of(10);
    let circular_loop = ring(START, bend(0.0, 360.0, 0.0, TAU * 10.0));
    for track in [example_coaster("Loop Garden").track, circular_loop] {
        let layout = Layout::standard(track);
        let height_at = |distance: f64| layout.frame(distance).pose.position.y;
        let mean_height = |middle: f64| {
            config.offsets().map(|offset| height_at(middle + offset)).sum::<f64>() / 10.0
        };
        let line = RouteTable::new(&layout, config);
        let mut run = TestRun::coasting(&line, 30.0, LOSSLESS);
        for sample in run.by_ref() {
            let climb = mean_height(sample.distance) - mean_height(0.0);
            let energy = sample.speed.powi(2) / 2.0 + GRAVITY * climb;
            assert_near(energy / 450.0, 1.0, 1e-4);
        }
        assert_eq!(run.ending(), Some(Ending::Lap));
    }
}

/// The least vertical g in three rows of a long train.
#[derive(Debug)]
struct Lightest {
    front: f64,
    middle: f64,
    back: f64,
}

fn lightest_rows(bends: &[Bend], speed: f64) -> Lightest {
    let line = RouteTable::new(&Layout::standard(track_of(bends)), TrainConfig::of(9));
    let lightest = |row| {
        let run = TestRun::coasting(&line, speed, LOSSLESS).in_row(row);
        run.map(|sample| sample.forces.vertical).fold(1.0, f64::min)
    };
    Lightest { front: lightest(0), middle: lightest(4), back: lightest(8) }
}

#[test]
fn on_a_drop_the_back_is_whipped() {
    let over = bend(0.0, -45.0, 0.0, 10.0);
    let rows = lightest_rows(&[Bend::straight(20.0), over, Bend::straight(30.0)], 5.0);
    assert!(rows.front > 0.0, "{rows:?}");
    assert!(rows.back < rows.front - 0.5, "{rows:?}");
}

#[test]
fn over_a_crest_the_middle_is_slowest() {
    let up = bend(0.0, 45.0, 0.0, 20.0);
    let over = bend(0.0, -45.0, 0.0, 10.0);
    let rows = lightest_rows(&[up, over, over, up, Bend::straight(10.0)], 19.0);
    assert_near(rows.front, rows.back, 0.02);
    assert!(rows.front < rows.middle - 0.1, "{rows:?}");
}

/// Ten cars on a lift that ends at 50 m, half way up its hill.
fn short_lift() -> Report {
    let track = track_of(&[
        Bend::straight(20.0),
        bend(0.0, 35.0, 0.0, 10.0),
        Bend::straight(20.0),
        Bend::straight(40.0),
    ]);
    let layout = equipped(track, &[Section::STATION, Section::LIFT, Section::LIFT]);
    Report::new(&layout, TrainConfig::of(10))
}

#[test]
fn a_lift_pulls_a_train_until_its_last_car_leaves() {
    let report = short_lift();
    let speed_at = |middle| report.passing(middle).map_or(0.0, |sample| sample.speed);
    assert_near(speed_at(57.0), 5.0, 0.01);
    assert!(speed_at(59.5) < 4.0);
}

#[test]
fn a_lift_catches_a_train_that_slides_back_onto_it() {
    let report = short_lift();
    let after_the_climb = TestRun::from_station(&report.line, Losses::DEFAULT).skip(2000);
    let lowest = after_the_climb.map(|sample| sample.distance).fold(f64::INFINITY, f64::min);
    assert!(lowest > 44.0, "it slid back to {lowest}");
}

/// Five level pieces of 40 m, each of another section.
fn one_of_each_section() -> Report {
    let sections = [
        Section::STATION,
        Section::LAUNCH,
        Section::brake(12.0),
        Section::BLOCK,
        Section::Tyres { speed: 9.0 },
    ];
    Report::of(&equipped(track_of(&[Bend::straight(40.0); 5]), &sections))
}

#[test]
fn every_section_reaches_its_speed() {
    let report = one_of_each_section();
    let speed_late_on = |piece: f64| report.passing(piece * 40.0 + 32.0).unwrap().speed;
    assert_near(speed_late_on(0.0), 4.0, 0.3);
    assert_near(speed_late_on(1.0), 20.0, 0.3);
    // Friction goes on slowing a train once a brake has let go.
    assert_near(speed_late_on(2.0), 11.7, 0.3);
    assert_near(speed_late_on(3.0), 5.0, 1.0);
    assert_near(speed_late_on(4.0), 9.0, 0.3);
}

#[test]
fn every_section_ramps_its_force() {
    let report = one_of_each_section();
    let samples: Vec<Sample> = TestRun::from_station(&report.line, Losses::DEFAULT).collect();
    for [before, after] in samples.array_windows() {
        assert_near(after.acceleration, before.acceleration, 1.1 * JERK * STEP);
    }
}

/// A launch into a steep climb that ends in the air.
fn spike() -> Layout {
    let track = track_of(&[
        Bend::straight(16.0),
        Bend::straight(40.0),
        bend(0.0, 80.0, 0.0, 30.0),
        Bend::straight(25.0),
    ]);
    equipped(track, &[Section::STATION, Section::LAUNCH])
}

#[test]
fn a_shuttle_runs_out_and_back_and_parks() {
    let report = Report::new(&spike(), TrainConfig { shuttle: true, ..TrainConfig::default() });
    assert!(report.completes);
    assert!(report.warnings.is_empty(), "{:?}", report.warnings);
    let samples: Vec<Sample> = TestRun::from_station(&report.line, Losses::DEFAULT).collect();
    assert!(samples.iter().any(|sample| sample.speed < -15.0));
    assert_eq!(samples.last().unwrap().distance, 0.0);
}

#[test]
fn a_train_that_is_no_shuttle_has_stalled_if_it_comes_back() {
    assert_eq!(Report::of(&spike()).warnings[0].kind, WarningKind::Stall);
}

/// A level circle of eight pieces, driven all the way, with a station and three block brakes.
fn blocked_circle() -> Layout {
    let tyres = Section::Tyres { speed: 9.0 };
    let block = Section::BLOCK;
    equipped(
        circle(20.0, 0.0),
        &[Section::STATION, tyres, block, tyres, block, tyres, tyres, block],
    )
}

fn four_cars(trains: usize) -> TrainConfig {
    TrainConfig { trains, ..TrainConfig::of(4) }
}

/// Runs some laps in all, with waits of random length in the station.
fn assert_trains_keep_apart_and_keep_moving(layout: &Layout, config: TrainConfig, laps: u32) {
    let report = Report::new(layout, config);
    let mut operation = Operation::new(&report, config.trains, 0.0);
    assert!(config.trains > 1);
    assert_eq!(operation.trains.len(), config.trains);

    let laps_each = laps / config.trains as u32 + 1;
    let mut random = fastrand::Rng::with_seed(4);
    let mut steps = 0;
    while operation.trains.iter().any(|state| state.laps < laps_each) {
        operation.step(|_| random.f64().powi(4) * 30.0);
        steps += 1;
        assert!(steps < laps * 10_000, "deadlock");
        for block in 0..report.blocks.count() {
            let occupants = (0..config.trains).filter(|&train| operation.occupies(train, block));
            assert!(occupants.count() <= 1, "two trains are in block {block}");
        }
    }
}

#[test]
fn in_a_thousand_laps_no_two_trains_share_a_block_and_none_is_stuck() {
    assert_trains_keep_apart_and_keep_moving(&blocked_circle(), four_cars(3), 1000);
}

#[test]
fn the_trains_of_a_real_ride_never_share_a_block() {
    let coaster = example_coaster("High Ridge");
    assert_trains_keep_apart_and_keep_moving(&coaster.layout(), coaster.train_config(), 40);
}

fn warning_kinds(report: &Report) -> Vec<WarningKind> {
    report.warnings.iter().map(|warning| warning.kind).collect()
}

#[test]
fn four_blocks_run_three_trains() {
    let report = Report::new(&blocked_circle(), four_cars(3));
    assert_eq!(report.blocks.most_trains(), 3);
    assert_eq!(warning_kinds(&report), []);
}

#[test]
fn too_many_trains_are_warned_of() {
    let report = Report::new(&blocked_circle(), four_cars(4));
    assert_eq!(report.blocks.most_trains(), 3);
    assert_eq!(warning_kinds(&report), [WarningKind::TooManyTrains]);
}

#[test]
fn a_block_brake_that_a_train_cannot_get_on_from_is_warned_of() {
    // From rest, a train would not coast across these three pieces.
    let track = blocked_circle().track().with_sections(&(5..8), Some(Section::Plain)).unwrap();
    let track = with_sections(track, &[(4, Section::block(12.0))]);
    let report = Report::new(&Layout::standard(track), four_cars(1));
    assert_eq!(report.blocks.most_trains(), 1);
    assert_eq!(warning_kinds(&report), [WarningKind::BadBlock]);
}
