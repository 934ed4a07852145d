use std::f64::consts::PI;

use glam::{DQuat, Vec3Swizzles, dvec3};

use super::*;
use crate::park::land::WATER_LEVEL;
use crate::scene::water_height;

const AFLOAT: Pose = Pose { position: dvec3(0.0, WATER_LEVEL, 200.0), ..Pose::ORIGIN };

/// Deep water, with a beach along one side of the park.
fn sea() -> Bench {
    Bench::new("boat", |place| if place.y > 280.0 { 0.0 } else { -8.0 })
}

fn boat_at(pose: Pose, bench: &mut Bench) -> Boat {
    let mut boat = Boat::new(&mut bench.physics);
    bench.set_down(&mut boat, pose);
    boat
}

/// How it lies after each of some spells of driving from rest.
fn after(spells: &[(VehicleInput, f64)], start: Pose) -> Boat {
    let mut bench = sea();
    let mut boat = boat_at(start, &mut bench);
    for &(input, seconds) in spells {
        bench.run(&mut boat, input, seconds);
    }
    boat
}

#[test]
fn from_any_heel_it_settles_upright_at_its_waterline() {
    for heel in [0.0, 1.5, 2.5, PI] {
        let dropped = Pose { position: AFLOAT.position + DVec3::Y, ..AFLOAT.rolled(heel) };
        let pose = after(&[(controls(0.0, 0.0), 12.0)], dropped).motion().now;
        assert!(
            (pose.position.y - water_height(pose.position.xz(), 12.0)).abs() < 0.08,
            "{pose:?}"
        );
        assert!(pose.up.y > 0.99, "{pose:?}");
    }
}

#[test]
fn the_couple_has_the_wanted_torque_and_no_net_force() {
    let pose = AFLOAT.rotated(DQuat::from_scaled_axis(dvec3(0.3, 1.0, -0.2)));
    let [left, right] = boat_at(pose, &mut sea()).couple(1000.0);
    assert_eq!(left.force + right.force, DVec3::ZERO);
    let torque = left.point.cross(left.force) + right.point.cross(right.force);
    assert!(torque.distance(pose.up * -1000.0) < 1e-6);
}

#[test]
fn under_the_couple_alone_it_turns_about_the_pivot() {
    for pivot in [-0.8, 0.2, 1.2] {
        let mut bench = sea();
        bench.attraction.tuning[3] = pivot;
        let mut boat = boat_at(AFLOAT, &mut bench);
        bench.run(&mut boat, controls(0.0, 1.0), 1.5);

        let pose = boat.motion().now;
        let moved =
            |aft: &f64| pose.point(DVec3::Z * aft).xz().distance(AFLOAT.point(DVec3::Z * aft).xz());
        let along_keel = (-25..=21).map(|tenth| f64::from(tenth) / 10.0);
        let stillest = along_keel.min_by(|a, b| moved(a).total_cmp(&moved(b))).unwrap();
        assert!(pose.heading() > 0.5, "it has turned");
        assert!((stillest - pivot).abs() < 0.2, "{stillest}");
    }
}

#[test]
fn under_power_it_planes_with_its_bow_up() {
    let boat = after(&[(controls(1.0, 0.0), 6.0)], AFLOAT);
    assert!(boat.velocity().length() > 10.0);
    assert!(boat.motion().now.slope() > 0.04);
}

#[test]
fn it_leans_into_a_turn() {
    let boat = after(&[(controls(1.0, 0.0), 6.0), (controls(1.0, 1.0), 3.0)], AFLOAT);
    let bank = boat.motion().now.bank();
    assert!((0.1..0.6).contains(&bank), "{bank}");
}

#[test]
fn on_land_it_has_no_thrust() {
    let beached = Pose { position: dvec3(0.0, 0.35, 300.0), ..AFLOAT };
    let boat = after(&[(VehicleInput { boost: true, ..controls(1.0, 0.0) }, 4.0)], beached);
    assert!((boat.motion().now.position.z - 300.0).abs() < 0.2);
}

#[test]
fn two_boats_collide() {
    let nearest = sea().nearest_head_on(AFLOAT.position, controls(1.0, 0.0));
    assert!((0.8..5.5).contains(&nearest), "{nearest}");
}
