use glam::{DQuat, dvec3};

use super::*;
use crate::sim::craft::flock::{CRUISE, Mood, WildGull};
use crate::track::testing::seeded;

fn hills() -> Bench {
    Bench::new("seagull", |place| 12.0 + 12.0 * (place.x / 30.0).sin() * (place.y / 40.0).cos())
}

fn gate(bench: &Bench, index: usize) -> DVec3 {
    bench.attraction.gate(index, &bench.environment.ground).position
}

/// The way that a gull flies from `start` through every waypoint.
fn tour(bench: &Bench, start: Pose) -> Vec<DVec3> {
    let mut wild = WildGull::new(Gull::new(start, CRUISE, 1.0), 0);
    let mut way = Vec::new();
    while wild.waypoint < bench.attraction.gates.len() {
        assert!(way.len() < 20_000, "from {start:?} it got only to waypoint {}", wild.waypoint);
        wild.step(DVec3::ZERO, &bench.attraction, &bench.environment);
        way.push(wild.gull.position());
    }
    way
}

fn assert_tours_above_ground(bench: &Bench, start: Pose) {
    let ground = &bench.environment.ground;
    assert!(tour(bench, start).into_iter().all(|point| ground.headroom(point) > 0.0));
}

#[test]
fn from_anywhere_a_gull_reaches_every_waypoint_and_stays_above_ground() {
    let bench = hills();
    seeded(25, (-200.0..200.0, 26.0..90.0, -200.0..200.0, -3.2..3.2), |(x, y, z, yaw)| {
        let start = Pose::from_rotation(dvec3(x, y, z), DQuat::from_rotation_y(yaw));
        assert_tours_above_ground(&bench, start);
    });
}

#[test]
fn it_reaches_a_waypoint_that_is_exactly_behind_or_close_beside_or_straight_overhead() {
    let bench = hills();
    for offset in [DVec3::X * 30.0, DVec3::Z * 8.0, DVec3::NEG_Y * 15.0] {
        assert_tours_above_ground(&bench, Pose::new(gate(&bench, 0) + offset, DVec3::X, DVec3::Y));
    }
}

#[test]
fn it_keeps_clear_of_track_that_lies_across_its_way() {
    let mut bench = hills();
    let from = gate(&bench, 0);
    let to = gate(&bench, 1);
    let across = (to - from).cross(DVec3::Y).normalize();
    let rails = (-40..40).map(|metre| from.midpoint(to) + across * f64::from(metre));
    bench.environment.track = rails.map(|rail| (rail, rail)).collect();
    for point in tour(&bench, Pose::new(from, to - from, DVec3::Y)) {
        assert_eq!(bench.environment.track.near(point, 2.0).count(), 0);
    }
}

/// A roost, with a player standing under its first gate.
struct Roost {
    bench: Bench,
    giant: GiantGull,
    player: DVec3,
}

impl Roost {
    fn new() -> Self {
        let mut bench = hills();
        let mut giant = GiantGull::new(&bench.attraction, &bench.environment, &mut bench.physics);
        let berth = bench.attraction.berth(&bench.environment.ground);
        bench.set_down(&mut giant, berth);
        let player = bench.environment.ground.on_ground(DVec2::new(10.0, -75.0));
        bench.environment.quarry = Some(player);
        Self { bench, giant, player }
    }

    /// The first of the flock, some seconds later.
    fn after(&mut self, seconds: f64) -> WildGull {
        self.bench.run(&mut self.giant, controls(0.0, 0.0), seconds);
        self.giant.flock.members[0]
    }
}

#[test]
fn a_gull_chases_a_player_who_is_near() {
    let mut roost = Roost::new();
    let wild = roost.after(10.0);
    assert_eq!(wild.mood, Mood::Chasing);
    assert!(wild.gull.position().distance(roost.player) < 22.0);
}

#[test]
fn it_gives_up_when_the_player_has_gone() {
    let mut roost = Roost::new();
    roost.after(10.0);
    roost.bench.environment.quarry = None;
    assert_eq!(roost.after(0.1).mood, Mood::Touring);
}

#[test]
fn it_flees_from_a_scare_and_then_goes_back_to_its_route() {
    let mut roost = Roost::new();
    roost.after(10.0);
    roost.bench.environment.scares.push(roost.player);
    roost.after(0.1);
    roost.bench.environment.scares.clear();

    let wild = roost.after(3.5);
    assert_eq!(wild.mood, Mood::Fleeing { from: roost.player });
    assert!(wild.gull.position().distance(roost.player) >= 30.0);
    assert_eq!(roost.after(2.0).mood, Mood::Touring);
}

#[test]
fn the_giant_climbs_by_flapping_and_gains_speed_in_a_dive() {
    let Roost { mut bench, mut giant, .. } = Roost::new();
    bench.run(&mut giant, VehicleInput { boost: true, ..controls(0.0, 0.0) }, 12.0);
    assert!(giant.motion().now.position.y > 85.0);
    bench.run(&mut giant, controls(1.0, 0.0), 4.0);
    assert!(giant.velocity().length() > giant_gull::CRUISE * 1.4);
}

#[test]
fn two_giants_collide() {
    let nearest = hills().nearest_head_on(DVec3::Y * 90.0, controls(0.0, 0.0));
    let touching = 2.0 * f64::from(giant_gull::BODY_RADIUS);
    assert!((nearest - touching).abs() < 0.4, "{nearest}");
}
