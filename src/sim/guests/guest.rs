//! One guest: who they are, where they stand, and how they move their own feet.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use slotmap::{SlotMap, new_key_type};

use super::taste::Taste;
use super::thought::Thought;
use super::{GUEST_STEP, StepContext};
use crate::document::{RideId, Walkway};
use crate::math::approach;
use crate::math::random::within;
use crate::scene::Appearance;

/// The most that a guest turns in a step, as its cosine and its sine.
const TURN: DVec2 = DVec2::new(12.0 / 13.0, 5.0 / 13.0);
/// Metres a second: on a walkway, and at which legs swing fully.
const BRISK_PACE: f64 = 1.6;
const FULL_GAIT_SPEED: f64 = 0.8;
const GAIT_STEP: f64 = 0.3;
/// A guest walks to the point of a walkway that is at most these metres ahead. One who is those
/// from it has had it moved by an edit, and goes with it.
const WALKWAY_LEAD: f64 = 0.5;
const WALKWAY_LOST: f64 = 14.0;
/// As shares of the model's height.
const CHILD_STATURES: Range<f64> = 0.6..0.77;
const ADULT_STATURES: Range<f64> = 0.92..1.05;
const THOUGHTS_KEPT: usize = 3;
pub(super) const FIRST_HAPPINESS: f64 = 0.65;
/// With no progress for these seconds, a guest is stuck.
const STUCK_SECONDS: f64 = 60.0;

new_key_type! {
    pub struct GuestId;
    pub(super) struct PartyId;
}

pub(super) type Guests = SlotMap<GuestId, Guest>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Posture {
    Upright,
    Waving,
    Sitting,
    /// Indoors, or in the player's hand.
    Hidden,
}

/// A station moves those who are at its ride, and their party moves those who are on the paths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Activity {
    OnPaths,
    Queueing(RideId),
    Boarding(RideId),
    Riding(RideId),
    Leaving(RideId),
    Held,
}

/// How a guest is getting on with their party's errand.
#[derive(Clone, Copy, Default)]
pub(super) struct Headway {
    /// The fewest metres that they have had to go.
    pub best: Option<f64>,
    pub seconds_without: f64,
    pub has_arrived: bool,
}

pub(super) struct Guest {
    pub party: PartyId,
    pub taste: Taste,
    pub appearance: Appearance,
    /// From 0 for the timid to 1 for the bold.
    pub nerve: f64,
    pub happiness: f64,
    /// The newest first.
    pub thoughts: VecDeque<Arc<Thought>>,
    pub activity: Activity,
    pub posture: Posture,
    pub feet: DVec3,
    /// Along X and Z.
    pub facing: DVec2,
    /// As the step began.
    pub last_feet: DVec3,
    pub last_facing: DVec2,
    /// The velocity that they would like.
    pub wish: DVec2,
    pub walked: f64,
    /// From 0 when still to 1 in full stride.
    pub gait: f64,
    pub headway: Headway,
    /// While they are off the paths: where they make for, and for how many seconds they have.
    pub refuge: Option<(DVec2, f64)>,
}

impl Guest {
    pub fn new(
        party: PartyId,
        taste: Taste,
        is_child: bool,
        feet: DVec3,
        random: &mut fastrand::Rng,
    ) -> Self {
        let stature = within(if is_child { CHILD_STATURES } else { ADULT_STATURES }, random) as f32;
        let facing = DVec2::from_angle(random.f64() * std::f64::consts::TAU);
        Self {
            party,
            taste,
            appearance: Appearance { seed: random.u32(..), is_child, stature },
            nerve: random.f64(),
            happiness: FIRST_HAPPINESS,
            thoughts: VecDeque::new(),
            activity: Activity::OnPaths,
            posture: Posture::Upright,
            feet,
            facing,
            last_feet: feet,
            last_facing: facing,
            wish: DVec2::ZERO,
            walked: 0.0,
            gait: 0.0,
            headway: Headway::default(),
            refuge: None,
        }
    }

    pub fn place(&self) -> DVec2 {
        self.feet.xz()
    }

    pub fn is_on_paths(&self) -> bool {
        self.activity == Activity::OnPaths
    }

    pub fn is_stuck(&self) -> bool {
        self.is_on_paths() && self.headway.seconds_without > STUCK_SECONDS
    }

    pub fn begin_step(&mut self) {
        let metres = self.place().distance(self.last_feet.xz());
        self.walked += metres;
        self.gait =
            approach(self.gait, (metres / GUEST_STEP / FULL_GAIT_SPEED).min(1.0), GAIT_STEP);
        self.last_feet = self.feet;
        self.last_facing = self.facing;
        self.posture = Posture::Upright;
    }

    pub fn take_up(&mut self, activity: Activity) {
        self.activity = activity;
        self.headway = Headway::default();
        self.refuge = None;
    }

    /// With no walk there.
    pub fn put_at(&mut self, feet: DVec3) {
        self.feet = feet;
        self.last_feet = feet;
    }

    pub fn think(&mut self, thought: Arc<Thought>, context: &mut StepContext) {
        self.happiness = (self.happiness + thought.joy).clamp(0.0, 1.0);
        self.thoughts.retain(|old| old.text != thought.text);
        self.thoughts.truncate(THOUGHTS_KEPT - 1);
        self.thoughts.push_front(Arc::clone(&thought));
        context.journal.hear(thought, context.time);
    }

    /// Turns toward a direction. Gives the cosine of the angle that is left.
    pub fn face(&mut self, direction: DVec2) -> f64 {
        let wanted = direction.normalize_or(self.facing);
        if self.facing.dot(wanted) >= TURN.x {
            self.facing = wanted;
            return 1.0;
        }
        self.facing =
            TURN.with_y(TURN.y.copysign(self.facing.perp_dot(wanted))).rotate(self.facing);
        self.facing.dot(wanted)
    }

    /// Turns toward a velocity, and gives the step to take. Nobody sets off before they face the way.
    pub fn stride(&mut self, velocity: DVec2) -> DVec2 {
        if velocity == DVec2::ZERO {
            return DVec2::ZERO;
        }
        velocity * GUEST_STEP * self.face(velocity).max(0.0).powi(4)
    }

    /// Takes a step straight toward a point, and says whether they are there.
    pub fn step_toward(&mut self, point: DVec3) -> bool {
        /// In metres.
        const THERE: f64 = 0.04;
        let apart = point.xz() - self.place();
        if apart.length() < THERE {
            self.feet.y = point.y;
            return true;
        }
        let step = self.stride((apart / GUEST_STEP).clamp_length_max(BRISK_PACE));
        self.feet = self.feet.lerp(point, step.length() / apart.length());
        false
    }

    /// Takes a step along a walkway toward `goal`, and says whether they are there.
    pub fn step_along(&mut self, way: &Walkway, along: &mut f64, goal: f64, aside: f64) -> bool {
        let point = way.point(*along, aside);
        match point.distance(self.feet) {
            ..WALKWAY_LEAD => *along = approach(*along, goal, BRISK_PACE * GUEST_STEP),
            WALKWAY_LOST.. => self.put_at(point),
            _ => {}
        }
        self.step_toward(point) && *along == goal
    }
}
