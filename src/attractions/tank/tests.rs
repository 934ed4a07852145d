use std::f64::consts::TAU;

use glam::{DVec2, Vec3Swizzles};

use super::*;
use crate::attractions::vehicle::testing::Bench;
use crate::math::wrap;
use crate::park::Craft;

/// Well away from the ramps.
const START: DVec2 = DVec2::new(100.0, 0.0);

fn tank_on(height: impl Fn(DVec2) -> f64, blocks: Vec<ColliderBuilder>) -> (Bench, Tank) {
    let bench = Bench::new(Craft::Tank, height);
    let mut world = bench.world();
    for block in blocks {
        world.insert_collider(block, None);
    }
    let mut tank = Tank::new(world, &bench.at(0.0));
    tank.reset(
        Some(Pose::new(bench.land.terrain.on_ground(START), DVec3::NEG_Z, DVec3::Y)),
        &bench.at(0.0),
    );
    bench.run(&mut tank, Drive::default(), 4.0);
    (bench, tank)
}

fn drive(throttle: f64, steer: f64) -> Drive {
    Drive { throttle, steer, ..Drive::default() }
}

#[test]
fn it_turns_on_the_spot_with_its_belts_running_opposite_ways() {
    let (bench, mut tank) = tank_on(|_| 0.0, Vec::new());
    let mut turned = 0.0;
    while turned < TAU {
        bench.run(&mut tank, drive(0.0, 1.0), 0.01);
        turned += wrap(tank.pose(1.0).heading() - tank.pose(0.0).heading());
        assert!(tank.pose(1.0).position.xz().distance(START) < 0.5 && tank.sides[0].demand > 0.0);
    }
    assert!(tank.sides[0].speed() > 1.0 && tank.sides[1].speed() < -1.0);
}

#[test]
fn it_holds_still_on_twenty_five_degrees_whichever_way_it_faces() {
    for uphill in [DVec2::Y, DVec2::NEG_Y, DVec2::X] {
        let (bench, mut tank) =
            tank_on(|place| 60.0 + place.dot(uphill) * 25_f64.to_radians().tan(), Vec::new());
        let held = tank.pose(1.0);
        bench.run(&mut tank, Drive::default(), 10.0);
        assert!(
            tank.pose(1.0).position.distance(held.position) < 0.02 && held.up.y < 0.92,
            "{held:?} {:?}",
            tank.pose(1.0)
        );
    }
}

#[test]
fn it_climbs_a_step_with_each_wheel_and_its_bone_rising_in_turn() {
    let step = ColliderBuilder::cuboid(5.0, 0.4, 10.0).translation(vec3(100.0, 0.0, -15.0));
    let (bench, mut tank) = tank_on(|_| 0.0, vec![step]);
    let mut risen = Vec::new();
    for _ in 0..700 {
        bench.run(&mut tank, drive(0.25, 0.0), 0.01);
        for (wheel, lift) in tank.sides[0].bones().skip(1).enumerate() {
            let tread = tank.pose(1.0).point(tank.sides[0].hub(wheel, lift - WHEEL_RADIUS));
            if tread.y > 0.4 && tank.sides[0].wheels[wheel].grounded && !risen.contains(&wheel) {
                risen.push(wheel);
            }
        }
    }
    assert_eq!(risen, [0, 1, 2, 3, 4, 5]);
    assert!((tank.pose(1.0).position.y - 0.4).abs() < 0.03);
}

#[test]
fn with_half_its_wheels_in_the_air_the_belt_still_matches_the_ground() {
    // Sleepers at twice the wheels' spacing, so that every other wheel hangs.
    let sleeper = |index: i16| {
        ColliderBuilder::cuboid(3.0, 1.5, 0.02).translation(vec3(
            100.0,
            0.0,
            2.45 - 1.4 * f32::from(index),
        ))
    };
    let (bench, mut tank) = tank_on(|_| 0.0, (0..40).map(sleeper).collect());
    tank.reset(Some(Pose::new(dvec3(100.0, 1.5, 0.0), DVec3::NEG_Z, DVec3::Y)), &bench.at(0.0));
    bench.run(&mut tank, drive(0.3, 0.0), 4.0);
    let (mut belt, mut ground) = (0.0, 0.0);
    for _ in 0..600 {
        let angle = tank.sides[0].angle;
        bench.run(&mut tank, drive(0.3, 0.0), 0.01);
        if tank.sides[0].wheels.iter().filter(|wheel| !wheel.grounded).count() >= WHEELS / 2 {
            belt += (tank.sides[0].angle - angle) * WHEEL_RADIUS;
            ground += tank.pose(0.0).position.z - tank.pose(1.0).position.z;
        }
    }
    assert!(ground > 1.0 && (belt / ground - 1.0).abs() < 0.02, "{belt} {ground}");
}

#[test]
fn on_the_move_the_inner_belt_is_braked_and_reverse_brakes_first() {
    let (bench, mut tank) = tank_on(|_| 0.0, Vec::new());
    bench.run(&mut tank, drive(1.0, 1.0), 5.0);
    assert!(
        tank.sides[0].speed() > tank.sides[1].speed() + 0.5
            && tank.sides[1].speed() > 0.0
            && tank.skid == 1.0
    );
    bench.run(&mut tank, drive(1.0, 0.0), 2.0);
    bench.run(&mut tank, drive(-1.0, 0.0), 0.8);
    assert!(tank.skid == 0.0 && (0.0..3.0).contains(&tank.sides[0].demand));
    bench.run(&mut tank, drive(-1.0, 0.0), 3.0);
    assert!(tank.sides[0].speed() < -3.0);
}
