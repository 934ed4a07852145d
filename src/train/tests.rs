//! Motion and forces against closed forms.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

use super::*;
use crate::math::Pose;
use crate::track::testing::{START, any_track, bend, circle, ring, seeded, track_of};
use crate::track::{Bend, Joint, Layout, Section, Track};

pub const LOSSLESS: Losses = Losses { friction: 0.0, drag: 0.0 };

/// The line for one car, kept for as long as the test runs.
fn car(layout: &Layout) -> &'static Line {
    Box::leak(Box::new(Line::new(layout, TrainConfig::of(1))))
}

pub fn with_sections(track: Track, sections: &[(usize, Section)]) -> Layout {
    let set = |track: Track, &(piece, section)| track.with_section(piece, Some(section)).unwrap();
    Layout::standard(sections.iter().fold(track, set))
}

fn hill() -> Track {
    let (up, down) = (bend(0.0, 30.0, 0.0, 8.0), bend(0.0, -30.0, 0.0, 8.0));
    track_of(&[Bend::straight(16.0), up, Bend::straight(30.0), down, Bend::straight(30.0)])
}

#[test]
fn a_level_coast_follows_the_closed_form() {
    let layout = Layout::standard(track_of(&[Bend::straight(100.0); 8]));
    let Losses { friction, drag } = Losses::DEFAULT;
    let a = friction * GRAVITY / drag;
    let samples: Vec<_> = Run::coasting(car(&layout), 40.0, Losses::DEFAULT).collect();
    for sample in &samples {
        let expected = ((1600.0 + a) * (-2.0 * drag * sample.distance).exp() - a).sqrt();
        assert!((sample.speed - expected).abs() < 1e-6);
        let slowing = friction + drag * expected * expected / GRAVITY;
        assert!((sample.forces.longitudinal + slowing).abs() < 1e-6);
    }
    assert!((samples.last().unwrap().speed - 31.4076).abs() < 0.01);
}

#[test]
fn a_circular_loop_has_the_textbook_forces_and_none_sideways() {
    let (radius, entry) = (10.0, 25.0);
    let layout = Layout::standard(ring(START, bend(0.0, 360.0, 0.0, TAU * radius)));
    let mut run = Run::coasting(car(&layout), entry, LOSSLESS);
    for sample in run.by_ref() {
        let y = sample.position.y - START.position.y;
        let speed_squared = entry * entry - 2.0 * GRAVITY * y;
        let vertical = speed_squared / (radius * GRAVITY) + 1.0 - y / radius;
        assert!((sample.speed - speed_squared.sqrt()).abs() < 0.001);
        assert!((sample.forces.vertical - vertical).abs() < 0.005, "{sample:?}");
        assert!(sample.forces.lateral.abs() < 1e-6 && sample.forces.longitudinal.abs() < 1e-3);
    }
    assert_eq!(run.ending(), Some(Ending::Lap));
}

#[test]
fn the_right_bank_takes_away_a_turns_lateral_force() {
    let (radius, speed) = (25.0, 20.0);
    let sideways = speed * speed / (radius * GRAVITY);
    for (bank, expected) in [(0.0, sideways), (sideways.atan(), 0.0)] {
        let layout = Layout::standard(circle(radius, bank));
        for sample in Run::coasting(car(&layout), speed, LOSSLESS) {
            assert!((sample.forces.lateral - expected).abs() < 0.005, "{sample:?}");
        }
    }
}

#[test]
fn energy_is_kept_without_losses_and_never_rises_with_them() {
    seeded(40, any_track(), |track| {
        let layout = Layout::standard(track);
        let energies = |losses| -> Vec<f64> {
            let run = Run::coasting(car(&layout), 30.0, losses);
            run.map(|s| s.speed * s.speed / 2.0 + GRAVITY * s.position.y).collect()
        };
        let kept = energies(LOSSLESS);
        assert!(kept.iter().all(|energy| (energy - kept[0]).abs() < 0.05));
        assert!(energies(Losses::DEFAULT).windows(2).all(|pair| pair[1] <= pair[0] + 1e-3));
    });
}

#[test]
fn a_mirrored_and_moved_layout_has_the_same_figures() {
    seeded(20, any_track(), |track| {
        let place = |v: DVec3| DQuat::from_rotation_y(1.0) * (v * DVec3::new(-1.0, 1.0, 1.0));
        let mirror = |joint: &Joint| {
            let Pose { position, forward, up } = joint.pose;
            Joint { pose: Pose::new(place(position) + 70.0, place(forward), place(up)), ..*joint }
        };
        let mirrored =
            Layout::standard(Track::new(track.joints().iter().map(mirror).collect()).unwrap());
        let layout = Layout::standard(track);
        let [original, mirrored] =
            [&layout, &mirrored].map(|l| Run::coasting(car(l), 30.0, Losses::DEFAULT));
        for (a, b) in original.zip(mirrored) {
            assert!((a.speed - b.speed).abs() < 1e-6);
            assert!((a.forces.vertical - b.forces.vertical).abs() < 1e-4);
            assert!((a.forces.lateral + b.forces.lateral).abs() < 1e-4);
        }
    });
}

#[test]
fn friction_holds_a_stopped_train_only_on_a_gentle_slope() {
    for (sine, moves) in [(0.025_f64, false), (0.027, true)] {
        let start = Pose::new(
            START.position,
            DVec3::new(0.0, -sine, -(1.0 - sine * sine).sqrt()),
            DVec3::Y,
        );
        let layout = Layout::standard(Track::station(start, 20.0));
        let mut train = Train::coasting(0.0, Losses::DEFAULT);
        train.step(car(&layout), None);
        assert_eq!(train.speed > 0.0, moves);
    }
}

#[test]
fn a_slow_train_stalls_rolls_back_and_is_caught_by_the_station() {
    let layout = with_sections(hill(), &[(0, Section::STATION)]);
    let mut run = Run::from_station(car(&layout), Losses::DEFAULT);
    let samples: Vec<_> = run.by_ref().collect();
    assert!(samples.iter().any(|sample| sample.speed < -1.0));
    assert_eq!(run.ending(), Some(Ending::Stalled));
    assert!(samples.last().unwrap().distance < 8.0);
    assert_eq!(Report::of(&layout).warnings[0].kind, WarningKind::Stall);
}

#[test]
fn a_lift_carries_the_train_up_at_chain_speed() {
    let lift = Section::Lift { speed: 3.0 };
    let layout = with_sections(hill(), &[(0, Section::STATION), (1, lift), (2, lift), (3, lift)]);
    let midway =
        Run::from_station(car(&layout), Losses::DEFAULT).find(|s| s.distance > 35.0).unwrap();
    assert!((midway.speed - 3.0).abs() < 0.01);
    assert!((midway.forces.longitudinal - 0.5).abs() < 0.01, "the sine of 30 degrees");
}

#[test]
fn a_brake_slows_a_fast_train_to_its_speed() {
    let (down, up) = (bend(0.0, -40.0, 0.0, 8.0), bend(0.0, 40.0, 0.0, 15.0));
    let track = track_of(&[down, Bend::straight(20.0), up, Bend::straight(40.0)]);
    let layout = with_sections(track, &[(3, Section::Brake { speed: 5.0 })]);
    let samples: Vec<_> = Run::from_station(car(&layout), LOSSLESS).collect();
    assert!(samples.iter().any(|sample| sample.speed > 18.0));
    assert!((samples.last().unwrap().speed - 5.0).abs() < 0.01);
}

#[test]
fn a_lap_ends_at_rest_where_it_began_unless_the_train_is_too_fast() {
    let lap = |speed| {
        let lifts: Vec<_> = (1..8).map(|piece| (piece, Section::Lift { speed })).collect();
        with_sections(circle(20.0, 0.0).with_section(0, Some(Section::STATION)).unwrap(), &lifts)
    };
    let gentle = lap(10.0);
    let last = Run::from_station(car(&gentle), Losses::DEFAULT).last().unwrap();
    assert!(last.speed == 0.0 && (last.distance - gentle.length()).abs() < 0.01, "{last:?}");
    let report = Report::new(&gentle, TrainConfig::of(1));
    assert!(report.completes && report.warnings.is_empty(), "{report:?}");
    assert_eq!(Report::of(&lap(25.0)).warnings.last().unwrap().kind, WarningKind::Overshoot);
}

#[test]
fn a_loops_statistics_follow_from_its_shape() {
    let layout = Layout::standard(ring(START, bend(0.0, 360.0, 0.0, TAU * 10.0)));
    let samples: Vec<_> = Run::coasting(car(&layout), 23.0, LOSSLESS).collect();
    let figures = Statistics::of(&Seats::through(&samples, car(&layout), 0.0));
    assert!(
        (figures.height - 80.0).abs() < 0.01 && (figures.drop - 20.0).abs() < 0.02,
        "{figures:?}"
    );
    assert_eq!((figures.inversions, figures.airtime), (1, 0.0));
    let intensity = 0.06 * 23.0 + 23.0 * 23.0 / (10.0 * GRAVITY) + 0.2;
    assert!((figures.intensity - intensity).abs() < 0.01, "{figures:?}");
}

#[test]
fn a_train_off_the_end_falls_in_a_parabola_and_comes_to_rest_on_the_ground() {
    let frame = Layout::standard(track_of(&[Bend::straight(10.0)])).frame(10.0);
    let mut flight = Flight::launch(
        &[frame],
        crate::track::Profile::standard(),
        20.0,
        crate::attractions::solid_ground(&Default::default()),
    );
    (0..200).for_each(|_| flight.step());
    let moved = flight.poses().next().unwrap().position
        - frame.rails(crate::track::Profile::standard()).position;
    assert!(moved.distance(DVec3::new(0.0, -2.0 * GRAVITY, -40.0)) < 0.15, "{moved}");
    (0..2000).for_each(|_| flight.step());
    assert!((0.0..1.5).contains(&flight.poses().next().unwrap().position.y));
}

#[test]
fn a_report_that_leaps_agrees_with_a_run_of_every_step() {
    for coaster in crate::formats::Shelved::example("Lakeside Park").coasters {
        let report = Report::new(&coaster.layout(), coaster.train_config());
        let steps: Vec<Sample> = Run::from_station(&report.line, Losses::DEFAULT).collect();
        assert!(report.outbound().len() * 3 < steps.len());
        assert!((report.statistics.duration - steps[steps.len() - 1].time).abs() < 0.1);
        for step in steps.iter().filter(|step| step.speed > 3.0) {
            let leapt = report.passing(report.route_distance(step.distance)).unwrap();
            // A brake may bite up to a step sooner or later.
            let slack = 0.05 + 2.0 * STEP * step.acceleration.abs();
            assert!((leapt.speed - step.speed).abs() < slack, "{leapt:?} {step:?}");
            assert!(
                (leapt.forces.vertical - step.forces.vertical).abs() < 0.1,
                "{leapt:?} {step:?}"
            );
        }
    }
}

#[test]
fn a_run_that_leaps_ends_as_one_that_steps_whatever_drives_and_brakes_it_meets() {
    let sections = proptest::collection::vec((0..6_usize, 0.5..25.0), 4);
    seeded(200, (sections, -12.0..6.0), |(sections, slope): (Vec<(usize, f64)>, f64)| {
        let section = |(index, &(kind, speed)): (usize, &(usize, f64))| {
            use Section::*;
            (
                index + 3,
                [
                    Plain,
                    Lift { speed },
                    Launch { speed },
                    Brake { speed },
                    Block { speed },
                    Tyres { speed },
                ][kind],
            )
        };
        let start = [(0, Section::STATION), (1, Section::Launch { speed: 15.0 })];
        let sections: Vec<_> =
            start.into_iter().chain(sections.iter().enumerate().map(section)).collect();
        let mut bends = [Bend::straight(20.0); 7];
        bends[2] = bend(0.0, slope, 0.0, 20.0);
        let line = Line::new(&with_sections(track_of(&bends), &sections), TrainConfig::default());
        let run = || Run::from_station(&line, Losses::DEFAULT);
        let reach = |run: Run| run.max_by(|a, b| a.distance.total_cmp(&b.distance)).unwrap();
        let [stepped, leapt] = [run(), run().quick()].map(reach);
        assert!((stepped.distance - leapt.distance).abs() < 0.5, "{stepped:?} {leapt:?}");
        assert!((stepped.speed - leapt.speed).abs() < 0.15, "{stepped:?} {leapt:?}");
    });
}
