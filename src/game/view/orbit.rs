//! The desktop's camera, which orbits, pans and zooms.

use glam::{DQuat, DVec2, DVec3};

use super::{Stage, Viewpoint};
use crate::game::command::ViewCommand;
use crate::math::Sphere;
use crate::park::Terrain;

const DISTANCES: [f64; 2] = [5.0, 3000.0];
const WORKING_DISTANCE: f64 = 65.0;
const LOWEST_EYE: f64 = 1.0;
/// The camera looks this far below its target, which keeps that clear of the panels at the bottom.
const AIM_BELOW: f64 = 0.1;
/// How far from the park's centre the camera may look.
const RANGE: f64 = 10_000.0;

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
        self.yaw -= drag.x * 3.5;
        self.pitch = (self.pitch - drag.y * 3.0).clamp(-1.55, 0.3);
    }

    /// `drag` is in heights of the window, right and down.
    pub fn pan(&mut self, drag: DVec2) {
        self.slide(self.rotation() * DVec3::new(-drag.x, drag.y, 0.0) * self.distance * 1.1);
    }

    /// Zooms in by some notches of the wheel, keeping what lies along `direction` in its place.
    pub fn zoom(&mut self, notches: f64, direction: DVec3) {
        let [least, most] = DISTANCES;
        let distance = (self.distance * 0.87_f64.powf(notches)).clamp(least, most);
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
        let distance = (f64::from(bounds.radius) * 1.65).clamp(WORKING_DISTANCE, DISTANCES[1]);
        *self = Self { target: bounds.centre.as_dvec3(), distance, ..Self::default() };
        self.target.y = 0.0;
    }

    fn take_in(&mut self, bounds: Sphere) {
        let (centre, radius) = (bounds.centre.as_dvec3(), f64::from(bounds.radius));
        if centre.distance(self.target) + radius > self.distance * 0.42 {
            (self.target, self.distance) =
                (centre.with_y(centre.y * 0.4), self.distance.max(radius * 2.6).min(DISTANCES[1]));
        }
    }

    fn go_to(&mut self, point: DVec3) {
        (self.target, self.distance) = (point, WORKING_DISTANCE);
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
        let step = self.distance * 0.08;
        match command {
            ViewCommand::Zoom(steps) => self.zoom(steps * 2.0, self.rotation() * DVec3::NEG_Z),

            ViewCommand::Slide(x, ahead) => {
                self.slide(DQuat::from_rotation_y(self.yaw) * DVec3::new(x, 0.0, -ahead) * step)
            }
            ViewCommand::Turn(_)
            | ViewCommand::Raise(_)
            | ViewCommand::OpenEnd
            | ViewCommand::Warning(_)
            | ViewCommand::WholePark
            | ViewCommand::LifeSize => {}
        }
    }
}
