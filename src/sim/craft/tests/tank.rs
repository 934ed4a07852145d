use std::f64::consts::TAU;

use glam::{Vec3Swizzles, dvec3, vec3};
use rapier3d::prelude::ColliderBuilder;

use super::*;
use crate::math::wrap;
use crate::sim::physics::{in_layer, layer};

/// Well away from the ramps.
const START: DVec2 = DVec2::new(100.0, 0.0);

/// A tank that has settled on its springs.
fn tank_on(height: impl Fn(DVec2) -> f64, blocks: Vec<ColliderBuilder>) -> (Bench, Tank) {
    let mut bench = Bench::new("tank", height);
    for block in blocks {
        bench.physics.insert_collider(block.collision_groups(in_layer(layer::LAND)), None);
    }
    let mut tank = Tank::new(&bench.attraction, &bench.environment, &mut bench.physics);
    let position = bench.environment.ground.on_ground(START);
    bench.set_down(&mut tank, Pose { position, ..Pose::ORIGIN });
    bench.run(&mut tank, controls(0.0, 0.0), 4.0);
    (bench, tank)
}

fn on_level_ground() -> (Bench, Tank) {
    tank_on(|_| 0.0, Vec::new())
}

#[test]
fn it_turns_on_the_spot_with_its_belts_running_opposite_ways() {
    let (mut bench, mut tank) = on_level_ground();
    let mut turned = 0.0;
    while turned < TAU {
        bench.run(&mut tank, controls(0.0, 1.0), STEP);
        let Motion { before, now } = tank.motion();
        turned += wrap(now.heading() - before.heading());
        assert!(now.position.xz().distance(START) < 0.5);
        assert!(tank.belts[0].demand > 0.0);
    }
    assert!(tank.belts[0].speed() > 1.0);
    assert!(tank.belts[1].speed() < -1.0);
}

#[test]
fn it_holds_still_on_twenty_five_degrees_whichever_way_it_faces() {
    for uphill in [DVec2::Y, DVec2::NEG_Y, DVec2::X] {
        let slope = |place: DVec2| 60.0 + place.dot(uphill) * 25_f64.to_radians().tan();
        let (mut bench, mut tank) = tank_on(slope, Vec::new());
        let held = tank.motion().now;
        assert!(held.up.y < 0.92, "it stands on the slope");
        bench.run(&mut tank, controls(0.0, 0.0), 10.0);
        assert!(tank.motion().now.position.distance(held.position) < 0.02);
    }
}

#[test]
fn it_climbs_a_step_with_each_wheel_rising_in_turn() {
    let step = ColliderBuilder::cuboid(5.0, 0.4, 10.0).translation(vec3(100.0, 0.0, -15.0));
    let (mut bench, mut tank) = tank_on(|_| 0.0, vec![step]);
    let mut risen = Vec::new();
    for _ in 0..700 {
        bench.run(&mut tank, controls(0.25, 0.0), STEP);
        let belt = tank.belts[0];
        for (index, wheel) in belt.wheels.iter().enumerate() {
            let tread =
                tank.motion().now.point(belt.hub(index, wheel.belt_lift() - Belt::WHEEL_RADIUS));
            if tread.y > 0.4 && wheel.is_grounded && !risen.contains(&index) {
                risen.push(index);
            }
        }
    }
    assert_eq!(risen, [0, 1, 2, 3, 4, 5]);
    assert!((tank.motion().now.position.y - 0.4).abs() < 0.03);
}

#[test]
fn with_half_its_wheels_in_the_air_the_belt_still_matches_the_ground() {
    // Sleepers at twice the wheels' spacing, so that every other wheel hangs.
    let sleeper = |index: i16| {
        let place = vec3(100.0, 0.0, 2.45 - 1.4 * f32::from(index));
        ColliderBuilder::cuboid(3.0, 1.5, 0.02).translation(place)
    };
    let (mut bench, mut tank) = tank_on(|_| 0.0, (0..40).map(sleeper).collect());
    bench.set_down(&mut tank, Pose { position: dvec3(100.0, 1.5, 0.0), ..Pose::ORIGIN });
    bench.run(&mut tank, controls(0.3, 0.0), 4.0);

    let mut belt_metres = 0.0;
    let mut ground_metres = 0.0;
    for _ in 0..600 {
        let travel = tank.belts[0].travel;
        bench.run(&mut tank, controls(0.3, 0.0), STEP);
        if tank.belts[0].grounded_wheels() <= Belt::WHEELS / 2 {
            belt_metres += tank.belts[0].travel - travel;
            ground_metres += tank.motion().before.position.z - tank.motion().now.position.z;
        }
    }
    assert!(ground_metres > 1.0, "half of its wheels hung for a while");
    assert!((belt_metres / ground_metres - 1.0).abs() < 0.02, "{belt_metres} {ground_metres}");
}

#[test]
fn on_the_move_it_steers_by_braking_the_inner_belt_and_skidding() {
    let (mut bench, mut tank) = on_level_ground();
    bench.run(&mut tank, controls(1.0, 1.0), 5.0);
    let [outer, inner] = tank.belts.map(|belt| belt.speed());
    assert!(outer > inner + 0.5);
    assert!(inner > 0.0);
    assert_eq!(tank.skid, 1.0);

    bench.run(&mut tank, controls(1.0, 0.0), 2.0);
    assert_eq!(tank.skid, 0.0);
}

#[test]
fn reverse_brakes_first() {
    let (mut bench, mut tank) = on_level_ground();
    bench.run(&mut tank, controls(1.0, 0.0), 5.0);
    bench.run(&mut tank, controls(-1.0, 0.0), 0.8);
    assert!((0.0..3.0).contains(&tank.belts[0].demand));
    bench.run(&mut tank, controls(-1.0, 0.0), 3.0);
    assert!(tank.belts[0].speed() < -3.0);
}

#[test]
fn two_tanks_collide() {
    let nearest =
        Bench::new("tank", |_| 0.0).nearest_head_on(dvec3(100.0, 0.0, 0.0), controls(1.0, 0.0));
    assert!((4.0..5.5).contains(&nearest), "{nearest}");
}
