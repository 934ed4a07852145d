//! The park as a model on a table, which the player moves, turns and scales.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};

use super::command::ViewCommand;
use super::stage::Stage;
use super::viewpoint::Viewpoint;
use crate::math::{Pose, Sphere, Subject};
use crate::park::Terrain;

/// A scale is how many times larger the park is than it looks.
const SMALLEST: f64 = 200.0;
/// Comfortable for working on single pieces.
const WORKING_SCALE: f64 = 70.0;
const MINIATURE_SCALE: f64 = 20.0;
/// Larger than 1 to this, the park is a place rather than a model.
const OUTDOOR_SCALE: f64 = 12.0;
/// Where the table is set, from the eyes, in metres of room.
const TABLE_DROP: f64 = 0.6;
const SEATED_TABLE_DROP: f64 = 0.42;
const ARMS_LENGTH: f64 = 0.55;
const DRAWING_DISTANCE: f64 = 0.5;
/// At life size, a seated player sees the park from this height.
const STANDING_EYES: f64 = 1.65;
/// The ground stays at least this far below the eyes.
const HEADROOM: f64 = 0.1;
/// Two gripping hands count as at least this far apart.
const LEAST_SPAN: f64 = 0.03;
/// What one step of a button or of the stick does: radians, a factor, and metres.
const TURN_STEP: f64 = std::f64::consts::FRAC_PI_4;
const ZOOM_STEP: f64 = 1.5;
const RAISE_STEP: f64 = 0.1;
/// The radius that a whole park is shown at, if it can be.
const MODEL_RADIUS: f64 = 0.65;
/// Outdoors, the player stands this many metres of park from what they work on.
const STANDING_BACK: f64 = 12.0;

/// The gap between the panels is a cone: its axis is this far below the horizon, and it is this wide
/// each way. In radians.
const GAP_DIP: f64 = 36.0_f64.to_radians();
const GAP_RADIUS: f64 = 22.0_f64.to_radians();
/// What is set in the gap looks this large, and is too small to work on below that.
const FRAMED_RADIUS: f64 = 16.0_f64.to_radians();
const LEAST_RADIUS: f64 = 7.0_f64.to_radians();
/// It is set these metres from the eyes, or as far as those if it is large. That is past the panels,
/// so that the rest of the track hides no button.
const FRAMED_DISTANCE: f64 = 1.3;
const FARTHEST_FRAMED: f64 = 1.6;
/// What runs away from the player by more than this cosine is turned, or its handles would overlap.
const END_ON: f64 = 0.72;
/// The smallest things are not shown larger than 1 to this.
const CLOSEST_FRAMING: f64 = 35.0;

pub struct Tabletop {
    pub seated: bool,
    stage: Stage,
    head: Pose,
    /// The point of the park that was last taken in. While it is in view, the table turns about it.
    subject: Option<DVec3>,
    /// Where each gripping hand was last frame.
    grips: [Option<DVec3>; 2],
}

impl Default for Tabletop {
    fn default() -> Self {
        let head = Pose { position: DVec3::Y * 1.6, ..Pose::ORIGIN };
        Self {
            seated: false,
            stage: Stage::matching(&Pose::ORIGIN, &Pose::ORIGIN),
            head,
            subject: None,
            grips: [None; 2],
        }
    }
}

impl Tabletop {
    pub fn is_model(&self) -> bool {
        self.stage.scale > OUTDOOR_SCALE
    }

    fn drop(&self) -> f64 {
        if self.seated { SEATED_TABLE_DROP } else { TABLE_DROP }
    }

    fn eye_height(&self) -> f64 {
        if self.seated { STANDING_EYES } else { self.head.position.y }
    }

    pub fn set_head(&mut self, head: &Pose) {
        self.head = head.levelled();
    }

    /// Keeps the park as it was before the eyes, now that the head is somewhere else.
    pub fn recentre(&mut self, head: &Pose) {
        let old = self.head;
        let new = head.levelled();
        let rotation = self.stage.rotation * old.rotation() * new.rotation().inverse();
        self.stage =
            Stage { rotation, ..self.stage }.pinned(new.position, self.stage.to_park(old.position));
        self.head = new;
    }

    /// One gripping hand moves the park; two also turn and scale it.
    pub fn grip(&mut self, grips: [Option<DVec3>; 2]) {
        match (std::mem::replace(&mut self.grips, grips), grips) {
            ([Some(old_left), Some(old_right)], [Some(left), Some(right)]) => {
                let before = old_right - old_left;
                let now = right - left;
                let level = now.with_y(0.0);
                let turn = level.cross(before.with_y(0.0)).y.atan2(level.dot(before));
                let growth = now.length().max(LEAST_SPAN) / before.length().max(LEAST_SPAN);
                self.transform(old_left.midpoint(old_right), left.midpoint(right), turn, growth);
            }
            ([Some(from), None], [Some(to), None]) | ([None, Some(from)], [None, Some(to)]) => {
                self.transform(from, to, 0.0, 1.0);
            }
            _ => {}
        }
    }

    /// Carries the park from one point of the room to another, turned and grown about it.
    fn transform(&mut self, from: DVec3, to: DVec3, turn: f64, growth: f64) {
        let rotation = (DQuat::from_rotation_y(turn) * self.stage.rotation).normalize();
        let scale = (self.stage.scale / growth).clamp(1.0, SMALLEST);
        self.stage = Stage { rotation, scale, ..self.stage }.pinned(to, self.stage.to_park(from));
        self.stage.origin.y = self.stage.origin.y.max((HEADROOM - self.head.position.y) * scale);
    }

    /// The point of the ground, in the room, that lies at arm's length before the player.
    fn pivot(&self) -> DVec3 {
        self.head.advanced(ARMS_LENGTH).position.with_y(-self.stage.origin.y / self.stage.scale)
    }

    fn set_before_player(&mut self, point: DVec3, scale: f64, distance: f64, drop: f64) {
        self.subject = None;
        let in_room = self.head.advanced(distance).position - DVec3::Y * drop;
        self.stage = Stage { scale, ..self.stage }.pinned(in_room, point);
    }
}

impl Viewpoint for Tabletop {
    fn stage(&self) -> Stage {
        self.stage
    }

    fn focus(&self) -> Sphere {
        let centre = self.stage.to_park(self.pivot()).as_vec3();
        Sphere { centre, radius: (self.stage.scale as f32 * 0.8).max(35.0) }
    }

    fn frame(&mut self, bounds: Sphere) {
        let radius = f64::from(bounds.radius);
        let scale = (radius / MODEL_RADIUS).clamp(WORKING_SCALE, SMALLEST);
        self.stage.rotation = self.head.rotation().inverse();
        let distance = 0.45 + 0.7 * (radius / scale).min(1.0);
        self.set_before_player(bounds.centre.as_dvec3().with_y(0.0), scale, distance, self.drop());
    }

    fn frame_for_drawing(&mut self) {
        self.stage.rotation = self.head.rotation().inverse();
        self.set_before_player(DVec3::ZERO, SMALLEST, DRAWING_DISTANCE, SEATED_TABLE_DROP);
    }

    fn take_in(&mut self, Subject { bounds, chord }: Subject, front: &Pose) {
        let centre = bounds.centre.as_dvec3();
        let radius = f64::from(bounds.radius);
        self.subject = Some(centre);
        let axis = front.forward * GAP_DIP.cos() - DVec3::Y * GAP_DIP.sin();
        let from_eyes = self.stage.to_room(centre) - self.head.position;
        let looks = (radius / self.stage.scale).atan2(from_eyes.length());
        let is_in_gap = from_eyes.angle_between(axis) + looks < GAP_RADIUS;
        let is_large_enough = looks > LEAST_RADIUS || self.stage.scale <= WORKING_SCALE;
        let course =
            self.stage.rotation.inverse() * chord.as_dvec3().with_y(0.0).normalize_or_zero();
        let is_end_on = course.dot(front.forward).abs() > END_ON;
        if !self.is_model() || is_in_gap && is_large_enough && !is_end_on {
            return;
        }
        if is_end_on {
            // It then runs from left to right.
            self.stage.rotation *=
                DQuat::from_rotation_y(FRAC_PI_2.copysign(course.dot(front.forward)));
        }
        let range = radius / FRAMED_RADIUS.tan();
        let scale = (range / FRAMED_DISTANCE).clamp(CLOSEST_FRAMING, SMALLEST);
        let distance = (range / scale).clamp(FRAMED_DISTANCE, FARTHEST_FRAMED);
        let in_room = self.head.position + axis * distance;
        self.stage = Stage { scale, ..self.stage }.pinned(in_room, centre);
    }

    fn go_to(&mut self, point: DVec3) {
        if self.is_model() {
            let scale = self.stage.scale.min(WORKING_SCALE);
            let drop = (self.drop() - point.y / scale).max(0.3);
            self.set_before_player(point, scale, ARMS_LENGTH, drop);
        } else {
            let scale = self.stage.scale;
            self.set_before_player(
                point.with_y(0.0),
                scale,
                STANDING_BACK / scale,
                self.eye_height(),
            );
        }
    }

    fn watch(&mut self, point: DVec3) {
        self.set_before_player(point, MINIATURE_SCALE, 0.8, self.drop() * 0.7);
    }

    fn keep_above(&mut self, terrain: &Terrain) {
        let eye = self.stage.to_park(self.head.position);
        let least = if self.stage.scale == 1.0 {
            self.eye_height().min(1.0)
        } else {
            HEADROOM * self.stage.scale
        };
        self.stage.origin.y += (least - terrain.headroom(eye)).max(0.0);
    }

    fn slide(&mut self, by: DVec3) {
        self.stage.origin += by;
    }

    fn nudge(&mut self, command: ViewCommand) {
        let subject = self.subject.map(|point| self.stage.to_room(point));
        let is_near = |point: &DVec3| point.distance(self.head.position) < 1.2 * FARTHEST_FRAMED;
        let pivot = subject.filter(is_near).unwrap_or(self.pivot());
        match command {
            ViewCommand::Turn(steps) => self.transform(pivot, pivot, -steps * TURN_STEP, 1.0),
            ViewCommand::Zoom(steps) => self.transform(pivot, pivot, 0.0, ZOOM_STEP.powf(steps)),
            ViewCommand::Raise(steps) => {
                self.transform(pivot, pivot + DVec3::Y * steps * RAISE_STEP, 0.0, 1.0)
            }
            ViewCommand::Slide { .. } => {}
        }
    }

    fn go_to_life_size(&mut self) {
        let feet = self.head.position - DVec3::Y * self.eye_height();
        self.transform(self.pivot(), feet, 0.0, SMALLEST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::testing::seeded;

    fn table() -> Tabletop {
        let mut table = Tabletop::default();
        table.frame(Sphere::default());
        table
    }

    #[test]
    fn what_two_hands_grip_stays_in_them() {
        seeded(50, (-0.2..0.1, -0.3..0.3, -0.2..0.2), |(x, y, z)| {
            let from = [DVec3::new(-0.2, 1.0, -0.5), DVec3::new(0.2, 1.0, -0.5)];
            let to = [from[0] + DVec3::new(x, y, z), from[1] + DVec3::new(0.1, y, 0.0)];
            let mut table = table();
            let held = from.map(|hand| table.stage.to_park(hand));
            table.grip(from.map(Some));
            table.grip(to.map(Some));
            for (hand, held) in to.into_iter().zip(held) {
                assert!(table.stage.to_park(hand).distance(held) < 1e-9);
            }
        });
    }

    #[test]
    fn what_has_been_taken_in_is_in_the_gap_and_is_not_moved_again() {
        seeded(50, (-300.0..300.0_f32, 0.0..60.0_f32, 5.0..75.0_f32), |(x, y, radius)| {
            let bounds = Sphere { centre: glam::Vec3::new(x, y, -x), radius };
            let mut table = table();
            let chord = glam::Vec3::new(x, 0.0, y);
            table.take_in(Subject { bounds, chord }, &Pose::ORIGIN);
            let seen = table.stage.to_room(bounds.centre.as_dvec3()) - table.head.position;
            assert!(seen.x.abs() < 0.3 * seen.length() && seen.y < 0.0 && seen.z < 0.0);

            let origin = table.stage.origin;
            let grown = Sphere { radius: radius * 1.02, ..bounds };
            table.take_in(Subject { bounds: grown, chord }, &Pose::ORIGIN);
            assert_eq!(table.stage.origin, origin);
        });
    }

    #[test]
    fn the_scale_runs_from_one_in_two_hundred_to_life_size_on_the_floor() {
        let mut table = table();
        table.nudge(ViewCommand::Zoom(-20.0));
        assert_eq!(table.stage.scale, 200.0);
        table.go_to_life_size();
        assert_eq!(table.stage.scale, 1.0);
        assert!(table.stage.origin.y.abs() < 1e-9);
    }
}
