//! The desktop's camera, which orbits, pans and zooms.

use glam::{DQuat, DVec2, DVec3};

use super::command::ViewCommand;
use super::stage::Stage;
use super::viewpoint::Viewpoint;
use crate::math::{Pose, Sphere, Subject};
use crate::park::Terrain;

/// From the camera to its target, in metres.
const NEAREST: f64 = 5.0;
const FARTHEST: f64 = 3000.0;
const WORKING_DISTANCE: f64 = 65.0;
const WATCHING_DISTANCE: f64 = 11.0;
/// The camera closes on what it follows with this time constant, in seconds.
const FOLLOWING_LAG: f64 = 0.15;
/// From here one sweep of the mouse makes a whole coaster.
const DRAWING_DISTANCE: f64 = 173.0;
const LOWEST_EYE: f64 = 1.0;
/// The camera looks this far below its target, which keeps that clear of the panels at the bottom.
const AIM_BELOW: f64 = 0.1;
/// How far from the park's centre the camera may look.
const RANGE: f64 = 10_000.0;
/// Radians for a drag of the window's height, and the limits of the pitch.
const YAW_RATE: f64 = 3.5;
const PITCH_RATE: f64 = 3.0;
const LOWEST_PITCH: f64 = -1.55;
const HIGHEST_PITCH: f64 = 0.3;
/// Shares of the distance: what the view's height spans, what one notch of the wheel leaves, what
/// a key moves by, and the radius that is in plain view.
const VIEW_HEIGHT: f64 = 1.1;
const ZOOM_A_NOTCH: f64 = 0.87;
const KEY_STEP: f64 = 0.08;
const PLAIN_VIEW: f64 = 0.33;
/// The distance in radii from which the whole park is seen, and something new.
const PARK_FRAMING: f64 = 1.95;
/// A large park is flat for its size, so beyond these metres of radius it takes less.
const LARGE_PARK: f64 = 200.0;
const LARGE_PARK_FRAMING: f64 = 1.1;
const ADDITION_FRAMING: f64 = 3.2;

pub struct Orbit {
    target: DVec3,
    yaw: f64,
    /// Negative when looking down.
    pitch: f64,
    distance: f64,
    /// The height of the ground under the camera.
    floor: f64,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            target: DVec3::ZERO,
            yaw: 0.45,
            pitch: -0.38,
            distance: WORKING_DISTANCE,
            floor: 0.0,
        }
    }
}

impl Orbit {
    fn rotation(&self) -> DQuat {
        let highest_pitch =
            ((self.target.y - self.floor - LOWEST_EYE) / self.distance).clamp(-1.0, 1.0).asin();
        DQuat::from_rotation_y(self.yaw) * DQuat::from_rotation_x(self.pitch.min(highest_pitch))
    }

    /// `drag` is in heights of the window, right and down.
    pub fn orbit(&mut self, drag: DVec2) {
        self.yaw -= drag.x * YAW_RATE;
        self.pitch = (self.pitch - drag.y * PITCH_RATE).clamp(LOWEST_PITCH, HIGHEST_PITCH);
    }

    /// `drag` is in heights of the window, right and down.
    pub fn pan(&mut self, drag: DVec2) {
        self.slide(
            self.rotation() * DVec3::new(-drag.x, drag.y, 0.0) * self.distance * VIEW_HEIGHT,
        );
    }

    /// Zooms in by some notches of the wheel toward a point, which stays where it is in the view
    /// and is never passed.
    pub fn zoom_at(&mut self, notches: f64, point: DVec3) {
        let from_eye = point.distance(self.stage().origin);
        let nearest = (NEAREST / from_eye).max(NEAREST / self.distance).min(1.0);
        let share = ZOOM_A_NOTCH.powf(notches).clamp(nearest, FARTHEST / self.distance);
        self.slide((point - self.target) * (1.0 - share));
        self.distance *= share;
    }

    /// Zooms in by some notches of the wheel, keeping what lies along `direction` in its place.
    pub fn zoom(&mut self, notches: f64, direction: DVec3) {
        let distance = (self.distance * ZOOM_A_NOTCH.powf(notches)).clamp(NEAREST, FARTHEST);
        let forward = self.rotation() * DVec3::NEG_Z;
        let aside = direction / direction.dot(forward).max(0.3) - forward;
        let over_ground = aside - direction * (aside.y / direction.y.min(-0.2));
        self.slide(over_ground.with_y(0.0) * (self.distance - distance));
        self.distance = distance;
    }
}

impl Viewpoint for Orbit {
    fn stage(&self) -> Stage {
        let rotation = self.rotation();
        let origin = self.target + rotation * DVec3::Z * self.distance;
        Stage { origin, rotation: rotation * DQuat::from_rotation_x(-AIM_BELOW), scale: 1.0 }
    }

    fn focus(&self) -> Sphere {
        Sphere { centre: self.target.as_vec3(), radius: (self.distance as f32 * 0.8).max(25.0) }
    }

    fn frame(&mut self, bounds: Sphere) {
        let radius = f64::from(bounds.radius);
        let beyond = (radius - LARGE_PARK).max(0.0);
        let distance = (radius - beyond) * PARK_FRAMING + beyond * LARGE_PARK_FRAMING;
        let distance = distance.clamp(WORKING_DISTANCE, FARTHEST);
        *self = Self { target: bounds.centre.as_dvec3().with_y(0.0), distance, ..Self::default() };
    }

    fn frame_for_drawing(&mut self) {
        *self = Self { distance: DRAWING_DISTANCE, ..Self::default() };
    }

    fn take_in(&mut self, Subject { bounds, .. }: Subject, _front: &Pose) {
        let centre = bounds.centre.as_dvec3();
        let radius = f64::from(bounds.radius);
        if centre.distance(self.target) + radius > self.distance * PLAIN_VIEW {
            self.target = centre;
            self.distance = self.distance.max(radius * ADDITION_FRAMING).min(FARTHEST);
        }
    }

    fn go_to(&mut self, point: DVec3) {
        self.target = point;
        self.distance = WORKING_DISTANCE;
    }

    fn watch(&mut self, point: DVec3) {
        self.target = point;
        self.distance = WATCHING_DISTANCE;
    }

    fn keep_with(&mut self, point: DVec3, seconds: f64) -> bool {
        self.target = point.lerp(self.target, (-seconds / FOLLOWING_LAG).exp());
        false
    }

    fn keep_above(&mut self, terrain: &Terrain) {
        // Looked up where the camera would be on level ground, so that rising does not change it.
        let unlifted = Self { floor: 0.0, ..*self }.stage().origin;
        self.floor = unlifted.y - terrain.headroom(unlifted) + 1.0;
    }

    fn slide(&mut self, by: DVec3) {
        self.target =
            (self.target + by).clamp(DVec3::splat(-RANGE).with_y(0.0), DVec3::splat(RANGE));
    }

    fn nudge(&mut self, command: ViewCommand) {
        let step = self.distance * KEY_STEP;
        match command {
            ViewCommand::Zoom(steps) => self.zoom(steps * 2.0, self.rotation() * DVec3::NEG_Z),
            ViewCommand::Slide { right, ahead } => {
                self.slide(
                    DQuat::from_rotation_y(self.yaw) * DVec3::new(right, 0.0, -ahead) * step,
                );
            }
            ViewCommand::Turn(_) | ViewCommand::Raise(_) => {}
        }
    }
}
