//! The player aboard a boat, a tank or a giant gull.

use std::sync::Arc;

use glam::DVec3;

use super::command::CameraMode;
use super::horizon::Horizons;
use super::stage::Stage;
use crate::formats::Horizon;
use crate::input::Actions;
use crate::math::Pose;
use crate::park::{Attraction, AttractionId, Terrain};
use crate::sim::{Aboard, CraftState, VehicleInput, WorldView};

/// A lever's full throw, in metres.
const LEVER_THROW: f64 = 0.15;
/// The acceleration, in metres a second squared, that is as unsettling as can be.
const WORST_JOLT: f64 = 12.0;
/// The chase camera is this share of its distance above the seat, and this many metres at least
/// above the ground.
const CHASE_RISE: f64 = 0.3;
const CHASE_HEADROOM: f64 = 1.0;

/// As it was when the world was last followed.
pub struct Drive {
    pub attraction: Arc<Attraction>,
    pub camera: CameraMode,
    /// Whether it steers itself, with the player as a passenger.
    pub is_touring: bool,
    /// A craft that cannot stand still is held until the player says Go, or steers.
    pub is_waiting: bool,
    /// Where the player looks from.
    pub view: Pose,
    /// Since the first gate, on a lap that they have driven all of.
    pub lap_seconds: Option<f64>,
    pub(super) horizons: Horizons,
    velocity: DVec3,
    controls: VehicleInput,
    has_let_go: bool,
    /// How many laps have been noticed, and the time of one that has not been taken.
    laps: u32,
    finished_lap: Option<f64>,
}

impl Drive {
    pub fn new(attraction: AttractionId, camera: CameraMode, world: WorldView) -> Option<Self> {
        let craft = world.craft(attraction)?;
        let view = eyes(craft, world.blend);
        Some(Self {
            attraction: Arc::clone(&craft.attraction),
            camera,
            is_touring: craft.attraction.craft.flies(),
            is_waiting: craft.attraction.craft.flies(),
            view,
            lap_seconds: None,
            horizons: Horizons::new(&view),
            velocity: craft.velocity,
            controls: VehicleInput::default(),
            has_let_go: false,
            laps: 0,
            finished_lap: None,
        })
    }

    pub fn speed(&self) -> f64 {
        if self.is_waiting { 0.0 } else { self.velocity.length() }
    }

    /// `seat` is on the stage. Two levers drive as a tank's do.
    pub(super) fn steer(&mut self, actions: &Actions, stage: Stage, seat: &Pose) {
        let [left, right] =
            actions.levers.map(|moved| (moved.dot(seat.forward) / LEVER_THROW).clamp(-1.0, 1.0));
        // The press that boarded may still be down, and must not set the craft off.
        self.has_let_go |= !actions.go_there;
        let aim = actions.aim.filter(|_| actions.go_there && self.has_let_go);
        self.controls = VehicleInput {
            throttle: (actions.movement.y + (left + right) / 2.0).clamp(-1.0, 1.0),
            steer: (actions.movement.x + (left - right) / 2.0).clamp(-1.0, 1.0),
            boost: actions.boost || (actions.flapping && self.attraction.craft.flies()),
            aim: aim.map(|ray| stage.rotation * ray.direction),
        };
        // Touching any control takes over from the tour.
        let is_untouched = self.controls == VehicleInput::default();
        self.is_touring &= is_untouched;
        self.is_waiting &= is_untouched;
    }

    pub(super) fn aboard(&self) -> Aboard {
        Aboard {
            attraction: self.attraction.id,
            controls: (!self.is_touring).then_some(self.controls),
            is_held: self.is_waiting,
        }
    }

    /// Says whether the craft is still in the park.
    pub(super) fn follow(
        &mut self,
        world: WorldView,
        seconds: f64,
        horizon: Horizon,
        ground: &Terrain,
    ) -> bool {
        let Some(craft) = world.craft(self.attraction.id) else { return false };
        self.attraction = Arc::clone(&craft.attraction);
        self.lap_seconds = craft.progress.lap_seconds;
        if let Some(lap) = craft.progress.last_lap.filter(|lap| lap.number > self.laps) {
            self.laps = lap.number;
            self.finished_lap = Some(lap.seconds);
        }

        let jolt = craft.velocity.distance(self.velocity) / seconds.max(1e-3);
        self.velocity = craft.velocity;
        let seat = eyes(craft, world.blend);
        self.horizons.follow(&seat, seconds, horizon, jolt / WORST_JOLT);
        self.view = match self.camera {
            CameraMode::Seat => self.horizons.view(horizon),
            CameraMode::Chase | CameraMode::Trackside => self.chase_view(seat.position, ground),
        };
        true
    }

    pub(super) fn take_lap(&mut self) -> Option<f64> {
        self.finished_lap.take()
    }

    fn chase_view(&self, subject: DVec3, ground: &Terrain) -> Pose {
        let heading = self.horizons.view(Horizon::Level).forward;
        let offset = (DVec3::Y * CHASE_RISE - heading) * self.attraction.craft.chase_distance;
        let eye = ground.lifted(subject + offset, CHASE_HEADROOM);
        Pose::new(eye, subject - eye, DVec3::Y)
    }
}

fn eyes(craft: &CraftState, blend: f64) -> Pose {
    let pose = craft.motion.at(blend);
    Pose { position: pose.point(craft.attraction.craft.eyes), ..pose }
}
