//! Swinging, spinning, winged and prone seats against closed forms.

use std::f64::consts::{PI, TAU};

use super::kinematics::Progress;
use super::swivel::{Guide, Swivel};
use super::tests::LOSSLESS;
use super::*;
use crate::catalog::SeatPlace;
use crate::track::testing::{
    START, assert_near, bend, circle, coaster_of, steady, track_of, with_sections,
};
use crate::track::{Bend, Section, Track};

/// As the catalog has them.
const ARM: f64 = 1.7;
const DAMPING_RATIO: f64 = 0.25;
const SPIN_DAMPING: f64 = 0.2;

fn one_car(kind: &str, track: Track) -> RouteTable {
    let coaster = coaster_of(kind, track);
    RouteTable::new(&coaster.layout(), TrainConfig { cars: 1, ..coaster.train_config() })
}

fn level_straight() -> Track {
    track_of(&[Bend::straight(100.0); 4])
}

/// A car's swivel and the force in the middle of its row, at each step of a steady speed, which
/// may be backward.
fn at_a_steady_speed(
    line: &RouteTable,
    mut swivel: Swivel,
    speed: f64,
    seconds: f64,
) -> Vec<(Swivel, Forces)> {
    let hinge = line.hinge(0);
    let step = |step: u32| {
        let distance = 200.0 + speed * STEP * f64::from(step);
        let bogie = line.kinematics(0, Progress { distance, speed, acceleration: 0.0 });
        hinge.step(&mut swivel, &bogie, Guide::Free, STEP);
        (swivel, hinge.felt(&swivel, &bogie, SeatPlace::default()).into())
    };
    (0..(seconds / STEP) as u32).map(step).collect()
}

fn swivel(angle: f64, rate: f64) -> Swivel {
    let mut swivel = Swivel::default();
    swivel.angle = angle;
    swivel.rate = rate;
    swivel
}

#[test]
fn a_small_swing_has_the_period_and_the_decay_of_a_damped_pendulum_either_way() {
    let line = one_car("swinging", level_straight());
    let undamped = (1.0 - DAMPING_RATIO * DAMPING_RATIO).sqrt();
    for speed in [10.0, -10.0] {
        let steps = at_a_steady_speed(&line, swivel(0.05, 0.0), speed, 4.0);
        let angles: Vec<f64> = steps.iter().map(|(swivel, _)| swivel.angle).collect();
        let peak = 1 + angles.windows(3).position(|at| at[1] > at[0] && at[1] >= at[2]).unwrap();
        assert_near((peak + 1) as f64 * STEP, TAU * (ARM / GRAVITY).sqrt() / undamped, 0.025);
        assert_near(angles[peak] / 0.05, (-TAU * DAMPING_RATIO / undamped).exp(), 0.005);
    }
}

#[test]
fn in_a_steady_turn_a_car_swings_out_until_nothing_is_felt_sideways_either_way() {
    let radius = 15.0;
    for (speed, bank) in [(15.0, 0.0), (-15.0, 0.0), (8.0, 0.0), (15.0, 0.5)] {
        let line = one_car("swinging", circle(radius, bank));
        let (swivel, forces) =
            at_a_steady_speed(&line, Swivel::default(), speed, 15.0).pop().unwrap();
        // A conical pendulum, whose pivot the bank has moved inward.
        let lean = swivel.angle + bank;
        let riders_radius = radius - ARM * bank.sin() + ARM * lean.sin();
        let outward = (speed / radius).powi(2) * riders_radius / GRAVITY;
        assert_near(lean, outward.atan(), 0.005);
        assert_near(forces.lateral, 0.0, 0.005);
        assert_near(forces.vertical, outward.hypot(1.0), 0.01);
    }
}

#[test]
fn a_swing_ends_at_its_stop() {
    let line = one_car("swinging", level_straight());
    let steps = at_a_steady_speed(&line, swivel(0.0, 12.0), 5.0, 2.0);
    let widest = steps.iter().map(|(swivel, _)| swivel.angle).fold(0.0, f64::max);
    assert_near(widest.to_degrees(), 100.0, 1e-6);
}

#[test]
fn a_free_spin_dies_away_exponentially_either_way() {
    let line = one_car("spinning", level_straight());
    for speed in [10.0, -10.0] {
        let (end, _) = at_a_steady_speed(&line, swivel(0.0, 3.0), speed, 5.0).pop().unwrap();
        let left = (-SPIN_DAMPING * 5.0).exp();
        assert_near(end.rate, 3.0 * left, 0.005);
        assert_near(end.angle, 3.0 * (1.0 - left) / SPIN_DAMPING, 0.03);
    }
}

#[test]
fn in_a_steady_turn_a_tub_comes_to_rest_with_its_heavy_back_outward_either_way() {
    let line = one_car("spinning", circle(20.0, 0.0));
    for speed in [10.0, -10.0] {
        let (end, forces) = at_a_steady_speed(&line, Swivel::default(), speed, 70.0).pop().unwrap();
        assert_near(crate::math::wrap(end.angle), -PI / 2.0, 0.01);
        assert_near(forces.longitudinal, 100.0 / (20.0 * GRAVITY), 0.005);
        assert_near(forces.lateral, 0.0, 0.01);
    }
}

#[test]
fn a_kink_gives_a_tub_the_spin_of_a_blow_to_its_axis() {
    let kink = track_of(&[Bend::straight(201.0), bend(2.0, 0.0, 0.0, 4.0), Bend::straight(50.0)]);
    let (end, _) =
        at_a_steady_speed(&one_car("spinning", kink), Swivel::default(), 20.0, 0.32).pop().unwrap();
    let blow = 20.0 * 2_f64.to_radians();
    // The first tub's centre of mass is 9 cm behind its axis, and its radius of gyration 70 cm.
    assert_near(end.rate, -blow * 0.09 / 0.49, 0.012);
}

/// Of one seat, at each step of a coast.
fn coast(line: &RouteTable, speed: f64, seat: SeatPlace) -> Vec<(Sample, Forces)> {
    let mut car = FollowedCar::new(line, 0.0, 0);
    let run = TestRun::coasting(line, speed, LOSSLESS);
    run.map(|sample| (sample, car.follow(&sample).felt(seat).into())).collect()
}

#[test]
fn a_wing_seat_gains_the_rolls_acceleration_vertically_and_its_rate_squared_sideways() {
    let straight = Bend::straight(20.0);
    let track = track_of(&[straight, bend(0.0, 0.0, 80.0, 20.0), straight]);
    let layout = coaster_of("wing", track.clone()).layout();
    let roll_rate = |distance: f64| 20.0 * layout.frame(distance).roll_rate;
    let right = 2.1;
    let mut most_gained = 0.0_f64;
    let samples = coast(&one_car("wing", track), 20.0, SeatPlace { right, ..SeatPlace::default() });
    for (sample, felt) in
        samples.iter().filter(|(sample, _)| (21.0..39.0).contains(&sample.distance))
    {
        let roll_acceleration =
            20.0 * (roll_rate(sample.distance + 0.2) - roll_rate(sample.distance - 0.2)) / 0.4;
        let gained = felt.vertical - sample.forces.vertical;
        assert_near(gained, -roll_acceleration * right / GRAVITY, 0.15);
        assert_near(
            felt.lateral - sample.forces.lateral,
            -roll_rate(sample.distance).powi(2) * right / GRAVITY,
            0.02,
        );
        most_gained = most_gained.max(gained.abs());
    }
    assert!(most_gained > 1.0, "{most_gained}");
}

#[test]
fn a_prone_rider_feels_a_valley_in_the_chest() {
    let valley = steady(START, bend(0.0, 40.0, 0.0, 30.0), 3);
    for (sample, felt) in coast(&one_car("flying", valley), 25.0, SeatPlace::default()) {
        assert_near(felt.longitudinal, -sample.forces.vertical, 1e-4);
        assert_near(felt.vertical, sample.forces.longitudinal, 1e-4);
    }
}

/// Pieces of 40 m.
fn launched_into(bends: &[Bend], speed: f64) -> Track {
    let track = track_of(&[&[Bend::straight(40.0); 3], bends].concat());
    with_sections(
        track,
        &[(0, Section::STATION), (1, Section::launch(speed)), (2, Section::launch(speed))],
    )
}

#[test]
fn a_turn_that_a_seated_rider_bears_is_too_much_for_a_prone_one() {
    // Banked for 2.8 g, which lasts five seconds.
    let lead_in = bend(30.0, 0.0, 69.0, 25.0);
    let mut joints = launched_into(&[lead_in], 24.0).joints().to_vec();
    let start = joints.pop().unwrap().pose.levelled().rolled(69_f64.to_radians());
    joints.extend(steady(start, bend(300.0, 0.0, 0.0, 105.0), 6).joints());
    let warnings_of = |kind| {
        let coaster = coaster_of(kind, Track::new(joints.clone()).unwrap());
        let report = Report::new(&coaster.layout(), coaster.train_config());
        report.warnings.iter().map(|warning| warning.kind).collect::<Vec<_>>()
    };
    assert_eq!(warnings_of("inverted"), []);
    assert!(warnings_of("flying").contains(&WarningKind::ProneForce));
}

fn operation(kind: &str, track: Track) -> Operation {
    let coaster = coaster_of(kind, track);
    Operation::new(&Report::new(&coaster.layout(), coaster.train_config()), 1, 0.5)
}

#[test]
fn flying_seats_tilt_once_the_restraints_are_shut_and_before_the_train_moves() {
    let mut operation = operation("flying", launched_into(&[], 10.0));
    while operation.trains[0].train.speed == 0.0 {
        operation.step(|_| 0.0);
        let state = &operation.trains[0];
        assert!(state.bars == 1.0 || state.angle(0, 1.0) == 0.0);
    }
    assert_near(operation.trains[0].angle(0, 1.0), PI / 2.0, 1e-9);
}

#[test]
fn a_locked_tub_faces_forward_through_a_turn_that_spins_a_free_one() {
    let widest_angle = |is_spin_locked| {
        let mut operation = operation(
            "spinning",
            launched_into(&[bend(80.0, 0.0, 0.0, 15.0), Bend::straight(60.0)], 10.0),
        );
        operation.trains[0].is_spin_locked = is_spin_locked;
        let mut widest = 0.0_f64;
        while !operation.step(|_| 0.0) {
            widest = widest.max(operation.trains[0].angle(0, 1.0).abs());
        }
        widest
    };
    assert_eq!(widest_angle(true), 0.0);
    assert!(widest_angle(false) > 1.0);
}

#[test]
fn a_station_centres_a_swinging_car_and_a_lift_stops_a_tub() {
    let settled = |kind, section| {
        let line = one_car(kind, level_straight());
        let hinge = line.hinge(0);
        let bogie = line.kinematics(0, Progress { distance: 9.0, speed: 4.0, acceleration: 0.0 });
        let mut swivel = swivel(1.0, 1.0);
        for _ in 0..400 {
            hinge.step(&mut swivel, &bogie, hinge.guide_on(section), STEP);
        }
        swivel
    };
    assert_near(settled("swinging", Section::STATION).angle, 0.0, 0.005);
    assert_near(settled("spinning", Section::LIFT).rate, 0.0, 1e-6);
    assert!(settled("spinning", Section::LIFT).angle > 1.0);
}

#[test]
fn a_dive_train_hangs_over_its_drop_for_three_seconds_and_goes_on() {
    let pitch = |degrees, length| bend(0.0, degrees, 0.0, length);
    let straight = Bend::straight(20.0);
    let track = track_of(&[
        straight,
        pitch(30.0, 10.0),
        straight,
        pitch(-30.0, 10.0),
        pitch(-85.0, 18.0),
        straight,
    ]);
    let track = with_sections(
        track.with_sections(&(1..4), Some(Section::LIFT)).unwrap(),
        &[(0, Section::STATION)],
    );
    let coaster = coaster_of("dive", track);
    let report = Report::new(&coaster.layout(), coaster.train_config());
    assert!(report.warnings.is_empty(), "{:?}", report.warnings);
    assert!(report.passing(coaster.layout().length()).is_some());
    let run = TestRun::from_station(&report.line, Losses::DEFAULT);
    let held: Vec<Sample> =
        run.filter(|sample| sample.distance > 1.0 && sample.speed == 0.0).collect();
    assert_near(held.len() as f64 * STEP, 3.0, 0.05);
    assert_near(held[100].forces.longitudinal, -45_f64.to_radians().sin(), 0.05);
}

#[test]
fn a_dive_train_waits_at_a_signal_short_of_its_drop() {
    let straight = Bend::straight(20.0);
    let track = track_of(&[straight, straight, straight, bend(0.0, -85.0, 0.0, 18.0), straight]);
    let track =
        with_sections(track, &[(0, Section::STATION), (1, Section::LIFT), (2, Section::BLOCK)]);
    let coaster = coaster_of("dive", track);
    let line = RouteTable::new(&coaster.layout(), coaster.train_config());
    let signal = 56.0;
    assert!(line.holding_brakes[0].contains(&signal));
    let mut train = Train::at_station(&line, Losses::DEFAULT);
    for _ in 0..3000 {
        train.step(&line, Some(signal));
    }
    assert_eq!(train.distance, signal);
}
