//! The speedboat: a rigid body that floats on eight points of its hull, and is steered by a couple.

use glam::{DVec3, Vec3, Vec3Swizzles, dvec3, vec3};
use rapier3d::prelude::{
    ColliderBuilder, MassProperties, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};

use super::vehicle::{Drive, Surroundings, Vehicle, approach, pose_of, set_down};
use super::wake::Wake;
use crate::allocations::uncounted;
use crate::assets::stock;
use crate::math::{Colour, Pose};
use crate::park::land::WATER_LEVEL;
use crate::scene::{Instance, Levels, Noise, Scene, water_height};
use crate::train::{GRAVITY, STEP};

// The hull's origin is amidships, on the waterline.
const MASS: f64 = 600.0;
const INERTIA: Vec3 = vec3(850.0, 950.0, 260.0);
const DRAUGHT: f64 = 0.3;
const HALF_BEAM: f64 = 0.75;
/// How far aft each pair of floating points is. Their mean is zero.
const FRAMES: [f64; 4] = [-1.8, -0.6, 0.6, 1.8];
const MASS_HEIGHT: f64 = -0.2;
const PROPELLER: DVec3 = dvec3(0.0, -0.55, 2.1);
const THRUST: f64 = 4.6 * MASS;
const STEERING_TORQUE: f64 = 2400.0;
/// Drag for each metre a second, as a share of the mass: sideways, and ahead.
const KEEL_DRAG: f64 = 3.0;
const HULL_DRAG: f64 = 0.15;
/// The keel acts at two points, this far ahead of the pivot and behind it.
const KEEL_REACH: f64 = 1.2;
/// A V-shaped hull is pushed square to its bottom, along a line that passes this far above its
/// centre of mass, and so it leans into a turn.
const LEAN_LEVER: f64 = 0.45;
/// A full boost lifts the bow clear, and the boat pivots this much farther aft.
const BOOST_SHIFT: f64 = 0.4;

/// A force, and the point that it acts at.
type Push = (DVec3, DVec3);

pub struct Boat {
    world: Box<PhysicsWorld>,
    body: RigidBodyHandle,
    before: Pose,
    throttle: f64,
    boost: f64,
    /// Metres aft of amidships.
    pivot: f64,
    wake: Wake,
}

impl Boat {
    pub fn new(mut world: Box<PhysicsWorld>) -> Self {
        let side = [
            vec3(0.0, 0.55, -2.5),
            vec3(0.0, -0.3, -1.5),
            vec3(0.9, 0.5, -0.9),
            vec3(0.9, 0.45, 2.1),
            vec3(0.7, -0.3, 2.1),
        ];
        let corners: Vec<Vec3> =
            side.iter().flat_map(|corner| [*corner, corner.with_x(-corner.x)]).collect();
        let hull = ColliderBuilder::convex_hull(&corners)
            .expect("the hull has volume")
            .density(0.0)
            .friction(0.3)
            .restitution(0.3);
        let (body, _) = world.insert(RigidBodyBuilder::dynamic().can_sleep(false), hull);
        let before = pose_of(&world.bodies[body]);
        Self {
            world,
            body,
            before,
            throttle: 0.0,
            boost: 0.0,
            pivot: f64::NAN,
            wake: Wake::default(),
        }
    }

    /// A couple turns a body about its centre of mass wherever it acts, so that is what moves.
    fn move_pivot(&mut self, pivot: f64) {
        if std::mem::replace(&mut self.pivot, pivot) != pivot {
            let body = &mut self.world.bodies[self.body];
            body.set_additional_mass_properties(
                MassProperties::new(dvec3(0.0, MASS_HEIGHT, pivot).as_vec3(), MASS as f32, INERTIA),
                true,
            );
            body.recompute_mass_properties_from_colliders(&self.world.colliders);
        }
    }

    fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.world.bodies[self.body].velocity_at_point(point.as_vec3()).as_dvec3()
    }

    /// Two equal and opposite forces, one on each side of the pivot.
    fn couple(&self, pose: &Pose, torque: f64) -> [Push; 2] {
        [-1.0, 1.0].map(|side| {
            (
                pose.forward * -side * torque / (2.0 * HALF_BEAM),
                pose.point(dvec3(side * HALF_BEAM, MASS_HEIGHT, self.pivot)),
            )
        })
    }

    /// The lift at each floating point. The hull is fuller where the weight is, so it floats level.
    fn buoyancy(&self, pose: &Pose, around: &Surroundings) -> [Push; 8] {
        let spread = FRAMES.iter().map(|aft| aft * aft).sum::<f64>() / 4.0;
        std::array::from_fn(|index| {
            let aft = FRAMES[index / 2];
            let point = pose.point(dvec3([-HALF_BEAM, HALF_BEAM][index % 2], -DRAUGHT, aft));
            let (share, sunk) =
                ((1.0 + aft * self.pivot / spread).max(0.1) / 8.0, depth(point, around) / DRAUGHT);
            let lift = GRAVITY * sunk.min(3.0) - 5.0 * self.velocity_at(point).y * sunk.min(1.0);
            (DVec3::Y * MASS * share * lift.max(0.0), point)
        })
    }

    /// What the water does to a hull that is `wet` from 0 to 1.
    fn drag(&self, pose: &Pose, wet: f64, keel: f64) -> [Push; 3] {
        let sideways = |aft: f64| {
            let point = pose.point(dvec3(0.0, MASS_HEIGHT, self.pivot + aft));
            (
                -pose.right()
                    * self.velocity_at(point).dot(pose.right())
                    * MASS
                    * KEEL_DRAG
                    * keel
                    * wet
                    / 2.0,
                point + pose.up * LEAN_LEVER,
            )
        };
        let speed = self.velocity().dot(pose.forward);
        let ahead = -pose.forward * speed * (HULL_DRAG + 0.016 * speed.abs()) * MASS * wet;
        [
            sideways(-KEEL_REACH),
            sideways(KEEL_REACH),
            (ahead, pose.point(dvec3(0.0, MASS_HEIGHT, self.pivot))),
        ]
    }
}

/// How far a point is under the waves; zero over land.
fn depth(point: DVec3, around: &Surroundings) -> f64 {
    let afloat = around.terrain.height(point.xz()) < WATER_LEVEL - 0.1;
    if afloat { (water_height(point.xz(), around.clock) - point.y).max(0.0) } else { 0.0 }
}

impl Vehicle for Boat {
    fn step(&mut self, drive: Drive, around: &Surroundings) {
        let (pose, [power, steering, keel, pivot]) =
            (pose_of(&self.world.bodies[self.body]), around.attraction.tuning);
        let drive = drive.resolved(&pose);
        approach(&mut self.throttle, drive.throttle.max(-0.5), 2.0 * STEP);
        approach(&mut self.boost, f64::from(drive.boost), STEP);
        self.move_pivot((pivot + BOOST_SHIFT * self.boost).min(1.3));

        let lifts = self.buoyancy(&pose, around);
        let wet = (lifts.iter().map(|lift| lift.0.y).sum::<f64>() / (MASS * GRAVITY)).min(1.0);
        let biting = (depth(pose.point(PROPELLER), around) / 0.1).min(1.0);
        let thrust = THRUST * power * (self.throttle + 0.7 * self.boost) * biting;
        // Thrust from low down, and the water that piles up under the bow, both raise it.
        let driving = (pose.forward * thrust, pose.point(PROPELLER) - pose.up * 0.55);
        let pushes = [
            &lifts[..],
            &self.drag(&pose, wet, keel),
            &self.couple(&pose, STEERING_TORQUE * steering * drive.steer * wet),
            &[driving],
        ];

        let body = uncounted(|| &mut self.world.bodies[self.body]);
        body.reset_forces(true);
        body.reset_torques(true);
        pushes.into_iter().flatten().for_each(|(force, point)| {
            body.add_force_at_point(force.as_vec3(), point.as_vec3(), true)
        });
        // Past a steep heel, the air under its deck rolls it back.
        let heel = pose.up.cross(DVec3::Y).normalize_or(pose.forward) * (0.6 - pose.up.y).max(0.0);
        let in_water = f64::from(depth(pose.position - DVec3::Y, around) > 0.0);
        body.add_torque((heel * in_water * MASS * GRAVITY).as_vec3(), true);
        self.before = pose;
        uncounted(|| self.world.step());
        self.wake.follow(&pose, self.velocity() * wet, around.clock);
    }

    fn pose(&self, blend: f64) -> Pose {
        self.before.toward(&pose_of(&self.world.bodies[self.body]), blend)
    }

    fn velocity(&self) -> DVec3 {
        self.world.bodies[self.body].linvel().as_dvec3()
    }

    fn eyes(&self) -> DVec3 {
        dvec3(0.36, 1.22, 0.55)
    }

    fn reset(&mut self, place: Option<Pose>, around: &Surroundings) {
        let dock = around.attraction.home(around.terrain);
        let berth = dock.point(dvec3(2.4, 0.0, -10.0));
        self.before = place.unwrap_or(Pose {
            position: berth - DVec3::Y * around.terrain.headroom(berth),
            ..dock
        });
        self.move_pivot(around.attraction.tuning[3]);
        set_down(&mut self.world.bodies[self.body], &self.before);
        (self.throttle, self.boost) = (0.0, 0.0);
    }

    fn sounds(&self) -> Levels {
        let (effort, speed) = (self.throttle.abs() + 0.6 * self.boost, self.velocity().length());
        Levels::default()
            .with(Noise::Engine, 0.2 + 0.35 * effort, 0.9 + 0.9 * effort + speed / 25.0)
            .with(Noise::Water, 0.06 + speed / 26.0, 0.8 + speed / 40.0)
    }

    fn add_to(&self, scene: &mut Scene, blend: f64, around: &Surroundings) {
        let dock = around.attraction.home(around.terrain);
        let dock = Pose { position: dock.position.with_y(WATER_LEVEL), ..dock };
        scene.solids.extend(
            [(&*stock::BOAT, self.pose(blend)), (&*stock::DOCK, dock)]
                .map(|(mesh, pose)| Instance::at(mesh, &pose, Colour::hex(0xe8452f))),
        );
        self.wake.add_to(scene, around.clock);
    }
}

#[cfg(test)]
mod tests {
    use glam::DQuat;

    use super::*;
    use crate::attractions::vehicle::testing::Bench;
    use crate::park::Craft;

    const AFLOAT: Pose =
        Pose { position: dvec3(0.0, WATER_LEVEL, 200.0), forward: DVec3::NEG_Z, up: DVec3::Y };

    fn at_sea(pose: Pose, pivot: f64) -> (Bench, Boat) {
        let mut bench = Bench::new(Craft::Boat, |place| if place.y > 280.0 { 0.0 } else { -8.0 });
        bench.attraction.tuning[3] = pivot;
        let mut boat = Boat::new(bench.world());
        boat.reset(Some(pose), &bench.at(0.0));
        (bench, boat)
    }

    #[test]
    fn it_settles_at_its_waterline_and_rights_itself() {
        for heel in [0.0, 1.5, 2.5, std::f64::consts::PI] {
            let (bench, mut boat) =
                at_sea(Pose { position: AFLOAT.position + DVec3::Y, ..AFLOAT.rolled(heel) }, 0.6);
            bench.run(&mut boat, Drive::default(), 12.0);
            let pose = boat.pose(1.0);
            assert!(
                (pose.position.y - water_height(pose.position.xz(), 12.0)).abs() < 0.08
                    && pose.up.y > 0.99,
                "{pose:?}"
            );
        }
    }

    #[test]
    fn the_couple_has_the_wanted_torque_and_no_net_force() {
        let pose = AFLOAT.rotated(DQuat::from_scaled_axis(dvec3(0.3, 1.0, -0.2)));
        let [a, b] = at_sea(pose, 0.6).1.couple(&pose, 1000.0);
        assert_eq!(a.0 + b.0, DVec3::ZERO);
        assert!((a.1.cross(a.0) + b.1.cross(b.0)).distance(pose.up * -1000.0) < 1e-6);
    }

    #[test]
    fn under_the_couple_alone_it_turns_about_the_pivot() {
        for pivot in [-0.8, 0.2, 1.2] {
            let (bench, mut boat) = at_sea(AFLOAT, pivot);
            bench.run(&mut boat, Drive { steer: 1.0, ..Drive::default() }, 1.5);
            let moved = |aft: &f64| {
                boat.pose(1.0)
                    .point(DVec3::Z * aft)
                    .xz()
                    .distance(AFLOAT.point(DVec3::Z * aft).xz())
            };
            let stillest = (-25..=21)
                .map(|tenth| f64::from(tenth) / 10.0)
                .min_by(|a, b| moved(a).total_cmp(&moved(b)));
            assert!(
                (stillest.unwrap() - pivot).abs() < 0.2 && boat.pose(1.0).heading() > 0.5,
                "{stillest:?}"
            );
        }
    }

    #[test]
    fn the_bow_rises_under_power_and_it_leans_into_a_turn_but_on_land_it_has_no_thrust() {
        let (bench, mut boat) = at_sea(AFLOAT, 0.6);
        let ahead = Drive { throttle: 1.0, ..Drive::default() };
        bench.run(&mut boat, ahead, 6.0);
        assert!(
            boat.pose(1.0).slope() > 0.04 && boat.velocity().length() > 10.0,
            "{:?} {}",
            boat.pose(1.0),
            boat.velocity()
        );
        bench.run(&mut boat, Drive { steer: 1.0, ..ahead }, 3.0);
        assert!((0.1..0.6).contains(&boat.pose(1.0).bank()), "{}", boat.pose(1.0).bank());

        boat.reset(Some(Pose { position: dvec3(0.0, 0.35, 300.0), ..AFLOAT }), &bench.at(0.0));
        bench.run(&mut boat, Drive { boost: true, ..ahead }, 4.0);
        assert!((boat.pose(1.0).position.z - 300.0).abs() < 0.2);
    }
}
