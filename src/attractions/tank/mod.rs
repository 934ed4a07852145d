//! The tank: a convex hull on twelve sprung wheels, steered by the speeds of its two belts.

mod running_gear;
#[cfg(test)]
mod tests;

use glam::{DQuat, DVec3, Vec3, dvec3, vec3};
use rapier3d::prelude::{
    ColliderBuilder, MassProperties, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};

use self::running_gear::{DROOP, Side, WHEEL_RADIUS, WHEELS};
use super::proving_ground::ProvingGround;
use super::vehicle::{Drive, Surroundings, Vehicle, approach, pose_of, set_down};
use crate::allocations::uncounted;
use crate::assets::stock;
use crate::math::{Colour, Pose};
use crate::park::Tuning;
use crate::scene::{Instance, Levels, Noise, Scene};
use crate::train::{GRAVITY, STEP};

const MASS: f64 = 8000.0;
const WHEEL_MASS: f64 = MASS / (2 * WHEELS) as f64;
const TOP_SPEED: f64 = 8.0;
/// Of each belt, in a turn on the spot.
const SPIN_SPEED: f64 = 1.7;
/// How fast a belt's speed is raised and lowered, in metres a second squared.
const DRIVING: f64 = 3.0;
const BRAKING: f64 = 7.0;
/// Coefficients of friction: along the belt, across it, and across it at full steering.
const TRACTION: f64 = 1.0;
const SIDE_GRIP: [f64; 2] = [0.9, 0.42];
/// Slip is taken up at this rate a second, while the grip lasts.
const BITE: f64 = 12.0;
const PAINT: Colour = Colour::hex(0x6f9a4a);

pub struct Tank {
    world: Box<PhysicsWorld>,
    body: RigidBodyHandle,
    before: Pose,
    sides: [Side; 2],
    /// How far the sideways grip has been given up for steering, from 0 to 1.
    skid: f64,
    ground: ProvingGround,
}

impl Tank {
    pub fn new(mut world: Box<PhysicsWorld>, around: &Surroundings) -> Self {
        let quarter = [vec3(0.95, 0.6, 1.9), vec3(1.5, 1.0, 2.65), vec3(1.2, 1.6, 2.0)];
        let corners: Vec<Vec3> = quarter
            .iter()
            .flat_map(|c| {
                [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
                    .map(|(x, z)| *c * vec3(x, 1.0, z))
            })
            .collect();
        let hull = ColliderBuilder::convex_hull(&corners)
            .expect("the hull has volume")
            .density(0.0)
            .friction(0.2);
        let mass =
            MassProperties::new(Vec3::Y * 0.7, MASS as f32, vec3(16_000.0, 18_000.0, 7000.0));
        let (body, _) = world.insert(
            RigidBodyBuilder::dynamic().can_sleep(false).additional_mass_properties(mass),
            hull,
        );
        let (before, ground) =
            (pose_of(&world.bodies[body]), ProvingGround::new(&mut world, around));
        Self { world, body, before, sides: [-1.0, 1.0].map(Side::new), skid: 0.0, ground }
    }

    /// Sets the speed that each belt is held to.
    fn govern(&mut self, drive: Drive, speed: f64, [power, steering, ..]: Tuning) {
        let is_braking = drive.throttle * speed < 0.0 && speed.abs() > 0.3;
        let wanted =
            if is_braking { 0.0 } else { drive.throttle.max(-0.5) * TOP_SPEED * power.sqrt() };
        let at_rest = 1.0 - (wanted.abs().max(speed.abs()) / 2.5).min(1.0);
        for (side, sign) in self.sides.iter_mut().zip([-1.0, 1.0]) {
            let inward = sign * drive.steer * steering;
            // The faster it goes the less the inner belt is braked, or it would spin out.
            let braked = (0.7 * wanted.abs()).min(10.0 / speed.abs()).copysign(wanted);
            let goal = wanted - braked * inward.max(0.0) - inward * SPIN_SPEED * at_rest;
            let is_slowing = (goal - side.demand) * side.demand < 0.0;
            approach(
                &mut side.demand,
                goal,
                STEP * if is_slowing { BRAKING } else { DRIVING * power },
            );
        }
        approach(&mut self.skid, drive.steer.abs(), STEP * 3.0);
    }

    /// Springs carry the hull, and each grounded wheel grips in proportion to its load.
    fn bear_on_ground(&mut self, hull: &Pose, [.., grip, springs]: Tuning) {
        let body = &mut self.world.bodies[self.body];
        let grounded = self
            .sides
            .iter()
            .flat_map(|side| side.wheels)
            .filter(|wheel| wheel.grounded)
            .count()
            .max(1);
        // The brakes hold against the slope before anything has slipped.
        let holding = DVec3::Y * GRAVITY * MASS / grounded as f64;
        let side_grip = (SIDE_GRIP[0] + (SIDE_GRIP[1] - SIDE_GRIP[0]) * self.skid) * grip;
        for side in &mut self.sides {
            for index in 0..WHEELS {
                let contact = hull.point(side.hub(index, side.wheels[index].lift - WHEEL_RADIUS));
                let (wheel, velocity) =
                    (&mut side.wheels[index], body.velocity_at_point(contact.as_vec3()).as_dvec3());
                wheel.speed = if wheel.grounded { velocity.dot(hull.forward) } else { side.demand };
                if !wheel.grounded {
                    continue;
                }
                let spring = GRAVITY * (1.0 + wheel.lift / DROOP * springs);
                let load =
                    (WHEEL_MASS * (spring - 7.0 * springs.sqrt() * velocity.dot(hull.up))).max(0.0);
                let friction = |way: DVec3, slip: f64, most: f64| {
                    way * (holding.dot(way) - slip * BITE * WHEEL_MASS)
                        .clamp(-most * load, most * load)
                };
                let force = hull.up * load
                    + friction(hull.forward, wheel.speed - side.demand, TRACTION)
                    + friction(hull.right(), velocity.dot(hull.right()), side_grip);
                body.add_force_at_point(force.as_vec3(), contact.as_vec3(), true);
            }
            side.angle += side.speed() / WHEEL_RADIUS * STEP;
        }
    }
}

impl Vehicle for Tank {
    fn step(&mut self, drive: Drive, around: &Surroundings) {
        let hull = pose_of(&self.world.bodies[self.body]);
        self.govern(
            drive.resolved(&hull),
            self.velocity().dot(hull.forward),
            around.attraction.tuning,
        );
        self.sides.iter_mut().for_each(|side| side.find_ground(&self.world, &hull));
        uncounted(|| &mut self.world.bodies[self.body]).reset_forces(true);
        self.world.bodies[self.body].reset_torques(true);
        self.bear_on_ground(&hull, around.attraction.tuning);
        self.before = hull;
        self.ground.remember(&self.world);
        uncounted(|| self.world.step());
    }

    fn pose(&self, blend: f64) -> Pose {
        self.before.toward(&pose_of(&self.world.bodies[self.body]), blend)
    }

    fn velocity(&self) -> DVec3 {
        self.world.bodies[self.body].linvel().as_dvec3()
    }

    fn eyes(&self) -> DVec3 {
        dvec3(0.0, 2.95, 0.45)
    }

    fn reset(&mut self, place: Option<Pose>, around: &Surroundings) {
        let pose = place.unwrap_or(around.attraction.home(around.terrain));
        let corners = [(1.5, 2.5), (1.5, -2.5), (-1.5, 2.5), (-1.5, -2.5)]
            .map(|(x, z)| around.terrain.headroom(pose.point(dvec3(x, 0.0, z))));
        self.before = Pose {
            position: pose.position - DVec3::Y * corners.into_iter().fold(0.0, f64::min),
            ..pose
        };
        set_down(&mut self.world.bodies[self.body], &self.before);
        self.sides = [-1.0, 1.0].map(Side::new);
        self.ground.restack(&mut self.world);
    }

    fn sounds(&self) -> Levels {
        let pace = self.sides.iter().map(|side| side.speed().abs()).fold(0.0, f64::max);
        Levels::default().with(Noise::Engine, 0.3 + pace / 22.0, 0.5 + pace / 16.0).with(
            Noise::Chain,
            (pace / 9.0).min(0.4),
            0.6 + pace / 5.0,
        )
    }

    fn add_to(&self, scene: &mut Scene, blend: f64, _: &Surroundings) {
        let hull = self.pose(blend);
        scene.solids.push(Instance::at(&stock::TANK, &hull, PAINT));
        for (side, x) in self.sides.iter().zip([-0.27, 0.27]) {
            side.add_to(
                scene,
                &hull,
                side.angle - side.speed() / WHEEL_RADIUS * STEP * (1.0 - blend),
                PAINT,
            );
            let lever =
                hull.rotated(DQuat::from_axis_angle(hull.right(), -side.demand / TOP_SPEED * 0.6));
            scene.solids.push(Instance {
                size: 1.5,
                ..Instance::at(
                    &stock::LEVER,
                    &Pose { position: hull.point(dvec3(x, 2.2, -0.1)), ..lever },
                    PAINT,
                )
            });
        }
        self.ground.add_to(scene, &self.world, blend);
    }
}
