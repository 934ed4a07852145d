//! A person on foot, moved by rapier's character controller.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, PhysicsWorld, Pose, QueryFilter};

use crate::math::{ease, wrap};
use crate::park::Terrain;
use crate::park::land::WATER_LEVEL;

const HALF_HEIGHT: f64 = 0.85;
const RADIUS: f64 = 0.3;
const WADING_DEPTH: f64 = 0.4;
/// Turning closes on its goal over about this many seconds, at up to this many radians a second.
const TURN_LAG: f64 = 0.12;
const FASTEST_TURN: f64 = 7.0;

pub struct Visitor {
    world: Box<PhysicsWorld>,
    terrain: Terrain,
    pub feet: DVec3,
    /// To the left, from facing -Z.
    pub yaw: f64,
    /// Over the ground, in the last move, and the metres of all moves so far.
    pub speed: f64,
    pub walked: f64,
}

impl Visitor {
    pub const TOP_SPEED: f64 = 3.6;

    /// Stands at the nearest place to `wanted` where a person can.
    pub fn new(world: Box<PhysicsWorld>, terrain: Terrain, wanted: DVec2, yaw: f64) -> Self {
        let mut visitor =
            Self { feet: terrain.on_ground(wanted), world, terrain, yaw, speed: 0.0, walked: 0.0 };
        let wanted =
            wanted.clamp(DVec2::splat(-Terrain::HALF_SIDE), DVec2::splat(Terrain::HALF_SIDE));
        let mut spiral = (0..40_000)
            .map(|step| wanted + DVec2::from_angle(f64::from(step) * 2.4) * f64::from(step).sqrt());
        spiral.any(|place| visitor.jump_to(place));
        visitor
    }

    pub fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw)
    }

    fn is_dry(&self, place: DVec2) -> bool {
        Terrain::contains(place * 1.005) && self.terrain.height(place) > WATER_LEVEL - WADING_DEPTH
    }

    /// Whether a place is in the park, out of deep water, and not taken by anything.
    pub fn can_stand(&self, place: DVec2) -> bool {
        let clear_of_ground = body_at(self.terrain.on_ground(place) + DVec3::Y * 0.25);
        self.is_dry(place)
            && self
                .world
                .intersect_shape(clear_of_ground, &body(), QueryFilter::default())
                .next()
                .is_none()
    }

    /// Says whether it could.
    pub fn jump_to(&mut self, place: DVec2) -> bool {
        let can = self.can_stand(place);
        if can {
            self.feet = self.terrain.on_ground(place) + DVec3::Y * 0.03;
        }
        can
    }

    /// Turns toward where a stick points, and walks the way that it faces. `stick` is X and Z.
    pub fn steer(&mut self, stick: DVec2, seconds: f64) {
        let push = stick.length().min(1.0);
        let error = if push > 0.0 { wrap((-stick.x).atan2(-stick.y) - self.yaw) } else { 0.0 };
        let most = FASTEST_TURN * seconds;
        self.yaw += (error * (1.0 - (-seconds / TURN_LAG).exp())).clamp(-most, most);
        // It does not stride off in the wrong direction while it turns round.
        let pace = Self::TOP_SPEED * push * ease(error.cos() + 0.3);
        self.shift((self.rotation() * DVec3::NEG_Z).xz() * pace * seconds, seconds);
    }

    /// Moves by this much, sliding along whatever is in the way.
    pub fn shift(&mut self, by: DVec2, seconds: f64) {
        let start = self.feet;
        let by = [by, by.with_x(0.0), by.with_y(0.0)]
            .into_iter()
            .find(|by| self.is_dry(start.xz() + *by))
            .unwrap_or_default();
        if by != DVec2::ZERO {
            let controller = KinematicCharacterController {
                offset: CharacterLength::Absolute(0.02),
                ..Default::default()
            };
            // Each step is taken from just above the ground, so that only a steep slope stops it.
            let (lifted, wanted) =
                (body_at(start + DVec3::Y * (0.15 + by.length())), DVec3::new(by.x, 0.0, by.y));
            let moved = controller.move_shape(
                seconds as f32,
                &self.world.query_pipeline(),
                &body(),
                &lifted,
                wanted.as_vec3(),
                |_| {},
            );
            let end = self.terrain.on_ground(start.xz() + moved.translation.as_dvec3().xz());
            if end.y - start.y < by.length() * 1.1 && self.is_dry(end.xz()) {
                self.feet = end;
            }
        }
        let distance = self.feet.xz().distance(start.xz());
        self.walked += distance;
        if seconds > 0.0 {
            self.speed = distance / seconds;
        }
    }
}

fn body() -> Capsule {
    Capsule::new_y((HALF_HEIGHT - RADIUS) as f32, RADIUS as f32)
}

fn body_at(feet: DVec3) -> Pose {
    Pose::from_translation((feet + DVec3::Y * HALF_HEIGHT).as_vec3())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::attractions::solid_park;
    use crate::document::SupportMember;
    use crate::park::Land;
    use crate::park::land::Prop;
    use crate::track::testing::seeded;

    fn visitor_in(land: &Land, supports: &[SupportMember]) -> Visitor {
        Visitor::new(solid_park(land, supports.iter()), land.terrain.clone(), DVec2::ZERO, 0.0)
    }

    #[test]
    fn it_turns_the_short_way_and_only_moves_the_way_it_faces_as_fast_as_the_stick_says() {
        seeded(20, (-3.1..3.1, 0.1..1.42), |(angle, push): (f64, f64)| {
            let mut visitor = visitor_in(&Land::default(), &[]);
            let stick = (DQuat::from_rotation_y(angle) * DVec3::NEG_Z).xz() * push;
            for _ in 0..200 {
                let (yaw, feet) = (visitor.yaw, visitor.feet);
                visitor.steer(stick, 0.01);
                assert!(
                    (0.0..=FASTEST_TURN * 0.0101)
                        .contains(&((visitor.yaw - yaw) * angle.signum() + 1e-12))
                );
                assert!(
                    (visitor.feet - feet)
                        .with_y(0.0)
                        .reject_from(visitor.rotation() * DVec3::Z)
                        .length()
                        < 1e-5
                );
            }
            assert!(
                (visitor.yaw - angle).abs() < 1e-3
                    && (visitor.speed - Visitor::TOP_SPEED * push.min(1.0)).abs() < 1e-3
            );
        });
    }

    #[test]
    fn it_climbs_a_slope_and_is_stopped_by_a_cliff_a_lake_scenery_and_supports() {
        let reached = |land: &Land, supports: &[SupportMember]| {
            let mut visitor = visitor_in(land, supports);
            (0..400).for_each(|_| visitor.steer(DVec2::NEG_Y, 0.02));
            -visitor.feet.z
        };
        let sloping = |rise: f64| Land {
            terrain: Terrain::from_fn(|place| (-place.y - 8.0).max(0.0) * rise),
            ..Land::default()
        };
        assert!(reached(&sloping(0.5), &[]) > 28.0);
        assert!(reached(&sloping(2.0), &[]) < 9.0 && reached(&sloping(-0.5), &[]) < 11.0);
        let mut fenced = Land::default();
        fenced.plant(Prop::new(
            crate::catalog::Catalog::builtin().scenery.stock("fence"),
            DVec2::NEG_Y * 6.0,
            0.0,
            1.0,
        ));
        assert!((5.5..5.9).contains(&reached(&fenced, &[])));
        let post = |x| SupportMember {
            from: DVec3::new(x, 9.0, -6.0),
            to: DVec3::new(x, 0.0, -6.0),
            radius: 0.2,
            timber: false,
            footed: true,
        };
        assert!(reached(&Land::default(), &[post(-0.4), post(0.4)]) < 6.0);
    }
}
