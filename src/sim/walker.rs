//! A person on foot, moved by rapier's character controller.

use glam::{DQuat, DVec2, DVec3, FloatExt, Vec3Swizzles, dvec3};
use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{
    Capsule, ColliderBuilder, Group, PhysicsWorld, Pose as BodyPose, RigidBodyBuilder,
    RigidBodyHandle,
};

use super::physics::{in_layer, layer, others_in};
use crate::document::Landscape;
use crate::math::{Pose, ease, spiral, wrap, yaw_of};
use crate::park::Terrain;
use crate::park::land::WATER_LEVEL;
use crate::train::STEP;

/// Metres.
const HALF_HEIGHT: f64 = 0.85;
const RADIUS: f64 = 0.3;
const WADING_DEPTH: f64 = 0.4;
/// Each move is made this far above the ground, so that only a steep slope stops it.
const STEP_HEIGHT: f64 = 0.15;
/// It steps no farther than this up onto a bridge or stairs, or down off them.
const DECK_STEP: f64 = 0.45;
/// A place is free if there is room this far above it.
const STANDING_CLEARANCE: f64 = 0.25;
const SKIN: f32 = 0.02;
/// It slows down over this far from its goal, and stops at the second figure.
const SLOWING_DISTANCE: f64 = 1.5;
const ARRIVING_DISTANCE: f64 = 0.4;
/// Rise over run.
const STEEPEST_CLIMB: f64 = 1.1;
const PLACES_TRIED: usize = 40_000;

/// Turning closes on its goal over about this many seconds, at up to this many radians a second.
const TURN_LAG: f64 = 0.12;
const FASTEST_TURN: f64 = 7.0;
/// At this many metres a second nothing of the idle pose is left, after about the second figure.
const FULL_GAIT_SPEED: f64 = 1.6;
const GAIT_LAG: f64 = 0.1;

/// What a player on foot asks for. Directions and places are X and Z in the park.
#[derive(Clone, Copy, Default)]
pub struct WalkInput {
    /// Up to 1 long.
    pub stick: DVec2,
    /// The yaw of a player who is the walker. One who is followed turns to where it walks.
    pub facing: Option<f64>,
    /// All of the player's own steps in their room so far, added up.
    pub room_travel: DVec2,
    /// The place that is pointed at.
    pub aim: Option<DVec2>,
}

/// The walker after a step.
#[derive(Clone, Copy, Default)]
pub struct WalkerState {
    pub feet: DVec3,
    /// To the left, from facing -Z.
    pub yaw: f64,
    /// Over the ground, in the last step.
    pub speed: f64,
    /// The metres of all steps so far.
    pub walked: f64,
    /// How much of the walk shows, against the idle.
    pub gait: f64,
    /// Whether there is room at [`WalkInput::aim`].
    pub can_reach_aim: bool,
    pub teleports: u32,
    /// How much of [`WalkInput::room_travel`] it has followed.
    room_travel: DVec2,
    /// What the last step changed, apart from following that.
    stride: DVec3,
    turned: f64,
}

impl WalkerState {
    pub const TOP_SPEED: f64 = 3.6;

    /// At a share of the way through the step. What the player has walked in their room since
    /// then is added at once, since a head must never lag.
    pub fn pose(&self, blend: f64, room_travel: DVec2) -> Pose {
        let unfollowed = room_travel - self.room_travel;
        let feet = self.feet - self.stride * (1.0 - blend) + dvec3(unfollowed.x, 0.0, unfollowed.y);
        Pose::from_rotation(feet, DQuat::from_rotation_y(self.yaw - self.turned * (1.0 - blend)))
    }
}

pub struct Walker {
    pub state: WalkerState,
    body: RigidBodyHandle,
    /// Where a walker who is being followed was sent.
    goal: Option<DVec2>,
}

impl Walker {
    /// Stands at the nearest place to `wanted` where a person can.
    pub fn new(wanted: DVec2, yaw: f64, ground: &Landscape, physics: &mut PhysicsWorld) -> Self {
        let shape = ColliderBuilder::capsule_y(capsule().half_height(), capsule().radius)
            .collision_groups(in_layer(layer::WALKER));
        let (body, _) = physics.insert(RigidBodyBuilder::kinematic_position_based(), shape);
        let mut walker =
            Self { state: WalkerState { yaw, ..Default::default() }, body, goal: None };

        let edge = DVec2::splat(Terrain::HALF_SIDE);
        let wanted = wanted.clamp(-edge, edge);
        let mut places = spiral().take(PLACES_TRIED).map(|offset| wanted + offset);
        let free = places.find(|&place| walker.can_stand(place, ground, physics));
        walker.state.feet = underfoot(free.unwrap_or(wanted), ground);
        walker
    }

    pub fn remove(&self, physics: &mut PhysicsWorld) {
        physics.remove_body(self.body);
    }

    /// Goes there at once, if there is room.
    pub fn teleport(&mut self, place: DVec2, ground: &Landscape, physics: &PhysicsWorld) {
        if self.can_stand(place, ground, physics) {
            self.state.feet = underfoot(place, ground);
            self.state.teleports += 1;
        }
    }

    /// Sets off for there, if there is room.
    pub fn send(&mut self, place: DVec2, ground: &Landscape, physics: &PhysicsWorld) {
        if self.can_stand(place, ground, physics) {
            self.goal = Some(place);
        }
    }

    /// With no `input` the player is on a ride, and the walker is in nothing's way.
    pub fn step(
        &mut self,
        input: Option<WalkInput>,
        ground: &Landscape,
        physics: &mut PhysicsWorld,
    ) {
        physics.bodies[self.body].set_enabled(input.is_some());
        let before = self.state;
        let input =
            input.unwrap_or(WalkInput { room_travel: before.room_travel, ..Default::default() });
        let in_room = input.room_travel - before.room_travel;
        let by_stick = match input.facing {
            Some(yaw) => {
                self.state.yaw = yaw;
                input.stick * WalkerState::TOP_SPEED * STEP
            }
            None => self.steer(input.stick),
        };
        self.slide(by_stick + in_room, ground, physics);
        self.state.can_reach_aim =
            input.aim.is_some_and(|aim| self.can_stand(aim, ground, physics));

        let state = &mut self.state;
        let distance = state.feet.xz().distance(before.feet.xz());
        state.walked += distance;
        state.speed = distance / STEP;
        state.gait = state.gait.lerp((state.speed / FULL_GAIT_SPEED).min(1.0), STEP / GAIT_LAG);
        state.room_travel = input.room_travel;
        state.stride = state.feet - before.feet - dvec3(in_room.x, 0.0, in_room.y);
        state.turned = wrap(state.yaw - before.yaw);
        physics.bodies[self.body].set_position(capsule_at(state.feet), true);
    }

    /// Turns toward where the stick points, or else toward its goal, and gives the step to take.
    fn steer(&mut self, stick: DVec2) -> DVec2 {
        let feet = self.state.feet.xz();
        self.goal.take_if(|goal| stick != DVec2::ZERO || goal.distance(feet) <= ARRIVING_DISTANCE);
        let wanted = self.goal.map_or(stick, |goal| (goal - feet) / SLOWING_DISTANCE);
        if wanted == DVec2::ZERO {
            return DVec2::ZERO;
        }
        let error = wrap(yaw_of(wanted) - self.state.yaw);
        let most = FASTEST_TURN * STEP;
        self.state.yaw += (error * (1.0 - (-STEP / TURN_LAG).exp())).clamp(-most, most);
        // It does not stride off in the wrong direction while it turns round.
        let pace = WalkerState::TOP_SPEED * wanted.length().min(1.0) * ease(error.cos() + 0.3);
        (DQuat::from_rotation_y(self.state.yaw) * DVec3::NEG_Z).xz() * pace * STEP
    }

    /// Moves by this much, sliding along whatever is in the way.
    fn slide(&mut self, by: DVec2, ground: &Landscape, physics: &PhysicsWorld) {
        let start = self.state.feet;
        let mut along_shore = [by, by.with_x(0.0), by.with_y(0.0)].into_iter();
        let by = along_shore.find(|&by| is_dry(start.xz() + by, ground)).unwrap_or_default();
        if by == DVec2::ZERO {
            return;
        }
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            ..Default::default()
        };
        let moved = controller.move_shape(
            STEP as f32,
            &physics.query_pipeline_with_filter(others_in(Group::ALL, self.body)),
            &capsule(),
            &capsule_at(start + DVec3::Y * (STEP_HEIGHT + by.length())),
            dvec3(by.x, 0.0, by.y).as_vec3(),
            |_| {},
        );
        let place = start.xz() + moved.translation.as_dvec3().xz();
        let mut end = underfoot(place, ground);
        let on_ground = ground.land.terrain.on_ground(place);
        let passes_under = end.y > start.y + 2.0 * HALF_HEIGHT && on_ground.y > WATER_LEVEL;
        if passes_under {
            end = on_ground;
        }
        let is_on_deck =
            [start, end].iter().any(|end| ground.paths.deck_height(end.xz()).is_some());
        let rise = end.y - start.y;
        let can_step =
            if is_on_deck { rise.abs() < DECK_STEP } else { rise < by.length() * STEEPEST_CLIMB };
        if can_step && is_dry(end.xz(), ground) {
            self.state.feet = end;
        }
    }

    /// Whether a place is in the park, out of deep water, and not taken by anything.
    fn can_stand(&self, place: DVec2, ground: &Landscape, physics: &PhysicsWorld) -> bool {
        let pose = capsule_at(underfoot(place, ground) + DVec3::Y * STANDING_CLEARANCE);
        let others = others_in(Group::ALL, self.body);
        is_dry(place, ground) && physics.intersect_shape(pose, &capsule(), others).next().is_none()
    }
}

/// A cutting does not count; nor does the very edge, since the wall stands on it.
fn is_dry(place: DVec2, ground: &Landscape) -> bool {
    Terrain::contains(place * 1.005)
        && underfoot(place, ground).y > WATER_LEVEL - WADING_DEPTH
        && !ground.map.is_hole(place)
}

/// The point of the ground, or of a bridge or stairs over it.
fn underfoot(place: DVec2, ground: &Landscape) -> DVec3 {
    let point = ground.land.terrain.on_ground(place);
    point.with_y(ground.paths.deck_height(place).map_or(point.y, |deck| deck.max(point.y)))
}

fn capsule() -> Capsule {
    Capsule::new_y((HALF_HEIGHT - RADIUS) as f32, RADIUS as f32)
}

fn capsule_at(feet: DVec3) -> BodyPose {
    BodyPose::from_translation((feet + DVec3::Y * HALF_HEIGHT).as_vec3())
}

#[cfg(test)]
mod tests;
