//! The mouse, as a hand and as the camera's control.

use glam::{DQuat, DVec2, DVec3, Vec2};

use super::{Reading, Situation, Stride, keys};
use crate::attractions::Drive;
use crate::game::input::{Button, DesktopInput, FrameInput};
use crate::game::interface::{CanvasInput, Interface};
use crate::game::pointer::Pointer;
use crate::game::view::{Orbit, Viewpoint};
use crate::math::{Pose, Ray};
use crate::scene::Eye;

/// The panels need this many points, and shrink to fit a smaller window.
const CANVAS: Vec2 = Vec2::new(1380.0, 760.0);
const PIXELS_A_POINT: f32 = 0.92;
/// A rider looks a little down, to see the train and the track ahead.
const RESTING_GAZE: DVec2 = DVec2::new(0.0, -0.16);

pub struct Desktop {
    pub orbit: Orbit,
    /// A rider's yaw and pitch.
    gaze: DVec2,
    select: Button,
    /// How far the mouse has moved since that went down, in heights of the window.
    dragged: f64,
    /// Whether it went down in the park, and so steers a craft.
    steering: bool,
    cursor: Option<Vec2>,
    size: Vec2,
    pub pixels_a_point: f32,
}

impl Default for Desktop {
    fn default() -> Self {
        Self {
            orbit: Orbit::default(),
            gaze: RESTING_GAZE,
            select: Button::default(),
            dragged: 0.0,
            steering: false,
            cursor: None,
            size: Vec2::ONE,
            pixels_a_point: 1.0,
        }
    }
}

impl Desktop {
    pub fn face_forward(&mut self) {
        self.gaze = RESTING_GAZE;
    }

    /// The seat as seen from the camera.
    pub fn seat(&self) -> Pose {
        Pose::ORIGIN.rotated(
            (DQuat::from_rotation_y(self.gaze.x) * DQuat::from_rotation_x(self.gaze.y)).inverse(),
        )
    }

    pub fn read(
        &mut self,
        input: &DesktopInput,
        frame: &FrameInput,
        situation: Situation,
        interface: &Interface,
    ) -> Reading {
        self.size = input.size.max(Vec2::ONE);
        let fitting = (self.size / CANVAS).min_element().min(PIXELS_A_POINT * input.scale_factor);
        self.pixels_a_point = ((fitting * 25.0).floor() / 25.0).max(0.3);
        self.select.update(input.left);

        let point = input
            .cursor
            .map(|cursor| cursor / self.pixels_a_point)
            .filter(|_| !situation.editor.is_dragging());
        let on_panel = point.is_some_and(|point| interface.covers(point));
        let drag = input
            .cursor
            .zip(self.cursor)
            .map_or(DVec2::ZERO, |(now, before)| ((now - before) / self.size.y).as_dvec2());
        let stride = if situation.is_walking() {
            self.stride(input, drag, on_panel)
        } else {
            Stride::default()
        };
        if !situation.dialog && situation.walk.is_none() {
            self.move_camera(input, drag, situation);
        }
        let drive = if situation.outing.is_some() && !situation.dialog {
            self.drive(input, on_panel)
        } else {
            Drive::default()
        };
        self.cursor = input.cursor;
        let pointer = |cursor| Pointer {
            ray: self.ray(cursor),
            hand: None,
            select: self.select,
            push: if situation.editor.takes_push() { input.wheel.into() } else { 0.0 },
            seconds: frame.seconds,
            on_panel,
        };
        Reading {
            stride,
            drive,
            pointer: input.cursor.filter(|_| frame.focused && situation.is_building()).map(pointer),
            canvas: CanvasInput {
                screen: Some((self.size / self.pixels_a_point, self.pixels_a_point)),
                pointer: point,
                cursor: input.cursor.map(|cursor| cursor / self.pixels_a_point),
                down: input.left,
            },
            commands: input
                .keys
                .iter()
                .flat_map(|event| keys::commands(event, situation))
                .collect(),
        }
    }

    /// A drag looks around, and a click goes where it points.
    fn stride(&mut self, input: &DesktopInput, drag: DVec2, on_panel: bool) -> Stride {
        self.dragged =
            if self.select.pressed { f64::from(on_panel) } else { self.dragged + drag.length() };
        let [left, right, back, ahead] = input.walking.map(f64::from);
        Stride {
            stick: DVec2::new(right - left, ahead - back),
            look: if input.left && !self.select.pressed || input.right {
                -drag * 2.0
            } else {
                DVec2::ZERO
            },
            ray: input
                .cursor
                .filter(|_| !on_panel)
                .map(|cursor| Ray { origin: DVec3::ZERO, direction: self.sight(cursor) }),
            go: self.select.released && self.dragged < 0.01,
        }
    }

    fn drive(&mut self, input: &DesktopInput, on_panel: bool) -> Drive {
        self.steering = input.left && if self.select.pressed { !on_panel } else { self.steering };
        let [left, right, back, ahead] = input.walking.map(f64::from);
        let aim = input.cursor.filter(|_| self.steering).map(|cursor| self.sight(cursor));
        Drive { throttle: ahead - back, steer: right - left, boost: input.space, aim }
    }

    fn move_camera(&mut self, input: &DesktopInput, drag: DVec2, situation: Situation) {
        if situation.ride.is_some() || situation.outing.is_some() {
            if input.right || input.left && situation.ride.is_some() {
                self.gaze =
                    (self.gaze - drag * 2.0).clamp(DVec2::new(-3.0, -1.3), DVec2::new(3.0, 1.3));
            }
            return;
        }
        if input.middle || input.right && input.shift {
            self.orbit.pan(drag);
        } else if input.right {
            self.orbit.orbit(drag);
        }
        if input.wheel != 0.0 && !situation.editor.takes_push() {
            self.orbit.zoom(
                input.wheel.into(),
                self.ray(input.cursor.unwrap_or(self.size / 2.0)).direction,
            );
        }
    }

    /// Half the view's width and height at unit distance, with Y down as on the screen.
    fn half_view(&self) -> Vec2 {
        let [_, right, top, _] = Eye::flat(self.size.x / self.size.y).tangents;
        Vec2::new(right, -top)
    }

    /// The direction through a pixel, from the camera.
    fn sight(&self, cursor: Vec2) -> DVec3 {
        ((cursor / self.size * 2.0 - 1.0) * self.half_view()).extend(-1.0).as_dvec3().normalize()
    }

    fn ray(&self, cursor: Vec2) -> Ray {
        let stage = self.orbit.stage();
        Ray { origin: stage.origin, direction: stage.rotation * self.sight(cursor) }
    }

    /// The pixel at which a point of the park is seen while building.
    pub fn pixel(&self, point: DVec3) -> Vec2 {
        let seen = self.orbit.stage().to_room(point).as_vec3();
        (seen.truncate() / -seen.z / self.half_view() + 1.0) / 2.0 * self.size
    }
}
