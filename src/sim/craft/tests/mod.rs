//! Each kind of craft, on land that is made for the test.

mod boat;
mod gulls;
mod tank;

use glam::DVec2;

use super::*;
use crate::catalog::Catalog;
use crate::park::Land;
use crate::sim::physics::empty_world;
use crate::sim::static_colliders::StaticColliders;
use crate::train::STEP;

/// One attraction at the centre of some land, with no track.
struct Bench {
    attraction: Attraction,
    environment: Environment,
    physics: Box<PhysicsWorld>,
}

impl Bench {
    fn new(craft: &str, height: impl Fn(DVec2) -> f64) -> Self {
        let land = Land { terrain: Terrain::from_fn(height), ..Land::default() };
        let craft = Catalog::builtin().craft.stock(craft);
        let attraction = Attraction::new(craft, DVec2::ZERO, &land.terrain).unwrap();
        let mut physics = empty_world();
        StaticColliders::new(&land, &mut physics);
        physics.step();
        Self { attraction, environment: Environment::new(land.terrain), physics }
    }

    fn set_down(&mut self, vehicle: &mut dyn Vehicle, pose: Pose) {
        vehicle.set_down(pose, &self.attraction, &self.environment, &mut self.physics);
    }

    fn run(&mut self, vehicle: &mut dyn Vehicle, input: VehicleInput, seconds: f64) {
        for _ in 0..(seconds / STEP).round() as u32 {
            self.step(&mut [&mut *vehicle], input);
        }
    }

    fn step(&mut self, vehicles: &mut [&mut dyn Vehicle], input: VehicleInput) {
        for vehicle in vehicles.iter_mut() {
            vehicle.step(input, &self.attraction, &self.environment, &mut self.physics);
        }
        self.physics.step();
        self.environment.time += STEP;
        for vehicle in vehicles {
            vehicle.follow_physics(&self.physics);
        }
    }

    /// Sends two craft at each other from either side of a point, and gives how near they came.
    fn nearest_head_on(&mut self, middle: DVec3, input: VehicleInput) -> f64 {
        let [mut one, mut other] = [DVec3::Z, DVec3::NEG_Z].map(|side| {
            let mut vehicle = launch(&self.attraction, &self.environment, &mut self.physics);
            self.set_down(&mut *vehicle, Pose::new(middle + side * 12.0, -side, DVec3::Y));
            vehicle
        });
        let mut nearest = f64::INFINITY;
        for _ in 0..500 {
            self.step(&mut [&mut *one, &mut *other], input);
            nearest = nearest.min(one.motion().now.position.distance(other.motion().now.position));
        }
        nearest
    }
}

fn controls(throttle: f64, steer: f64) -> VehicleInput {
    VehicleInput { throttle, steer, ..VehicleInput::default() }
}
