//! The mouse, as one more hand, and the keyboard.

use glam::{DVec2, DVec3, Vec2};

use super::action::{Action, Actions, Zoom};
use super::bindings::Bindings;
use super::context::{Activity, InputContext, Panels};
use super::control::Control;
use super::devices::{DesktopInput, FrameInput, Key, KeyPress, KeyboardEvent};
use super::pointer::{ButtonState, Pointer};
use crate::math::Ray;
use crate::scene::Eye;

/// Radians for a drag of the window's height.
const LOOK_SPEED: f64 = 2.0;
/// A press that moves by less than this share of the window's height is a click.
const CLICK_SLACK: f64 = 0.01;

#[derive(Default)]
pub struct Mouse {
    /// The window's size in pixels, and the display's own scaling.
    pub size: Vec2,
    pub scale_factor: f32,
    pub cursor: Option<Vec2>,
    pub left: ButtonState,
    /// How far it has moved since that went down, in heights of the window.
    dragged: f64,
    /// Whether that went down on a panel, and so is not meant for the park.
    pressed_on_panel: bool,
    /// For a panel that can be zoomed and panned: this frame's notches of the wheel over it, and
    /// the pixels of a drag with another button that began on it.
    pub panel_wheel: f32,
    pub panel_drag: Vec2,
    /// Whether another button is down, and if so whether it went down on a panel.
    other_began_on_panel: Option<bool>,
}

impl Mouse {
    pub(super) fn read(
        &mut self,
        devices: &DesktopInput,
        frame: &FrameInput,
        bindings: &Bindings,
        context: InputContext,
        panels: &dyn Panels,
    ) -> Actions {
        let on_panel =
            !context.dragging() && devices.cursor.is_some_and(|at| panels.covers_pixel(at));
        let drag = self.follow(devices, on_panel);
        let ray =
            self.cursor.map(|cursor| Ray { origin: DVec3::ZERO, direction: self.sight(cursor) });
        let mut actions = Actions::default();
        read_keyboard(devices, bindings, &context, &mut actions);

        let is_other_down = devices.right || devices.middle;
        self.other_began_on_panel =
            is_other_down.then(|| self.other_began_on_panel.unwrap_or(on_panel));
        let pans_panel = self.other_began_on_panel == Some(true) && context.building();
        self.panel_drag = if pans_panel { drag.as_vec2() * self.size.y } else { Vec2::ZERO };
        self.panel_wheel = if on_panel { devices.wheel } else { 0.0 };
        let drag = if pans_panel { DVec2::ZERO } else { drag };
        let shifted =
            bindings.action(Control::ShiftRightButton, &context).filter(|_| devices.shift);
        let left = bindings.action(Control::LeftButton, &context);
        let buttons = [
            (devices.left, left),
            (devices.middle, bindings.action(Control::MiddleButton, &context)),
            (devices.right, shifted.or(bindings.action(Control::RightButton, &context))),
        ];
        for (_, action) in buttons.into_iter().filter(|(is_down, _)| *is_down) {
            apply_drag(action, drag, &mut actions);
        }

        let wheel = bindings.action(Control::Wheel, &context);
        let notches = f64::from(devices.wheel);
        if wheel == Some(Action::Zoom) && notches != 0.0 && !on_panel {
            let toward = ray.map_or(DVec3::NEG_Z, |ray| ray.direction);
            actions.zoom = Some(Zoom { notches, toward });
        }
        if left == Some(Action::Select) && frame.focused {
            let push = if wheel == Some(Action::Adjust) { notches } else { 0.0 };
            let (select, seconds) = (self.left, frame.seconds);
            actions.pointer =
                ray.map(|ray| Pointer { ray, hand: None, select, push, seconds, on_panel });
        } else if left == Some(Action::GoThere) && context.walking() {
            self.show_the_way_on_foot(ray.filter(|_| !on_panel), drag, &mut actions);
        } else if left == Some(Action::GoThere) {
            actions.aim = ray;
            actions.go_there = self.left.down && !self.pressed_on_panel;
        }
        actions
    }

    /// Gives how far it has moved, in heights of the window.
    fn follow(&mut self, devices: &DesktopInput, on_panel: bool) -> DVec2 {
        self.size = devices.size.max(Vec2::ONE);
        self.scale_factor = devices.scale_factor;
        let moved =
            devices.cursor.zip(self.cursor).map_or(Vec2::ZERO, |(now, before)| now - before);
        let drag = (moved / self.size.y).as_dvec2();
        self.cursor = devices.cursor;
        self.left.update(devices.left);
        if self.left.pressed {
            self.dragged = 0.0;
            self.pressed_on_panel = on_panel;
        } else {
            self.dragged += drag.length();
        }
        drag
    }

    /// A drag looks around, and a click goes where it points.
    fn show_the_way_on_foot(&self, ray: Option<Ray>, drag: DVec2, actions: &mut Actions) {
        if self.left.down && !self.left.pressed {
            actions.look = -drag * LOOK_SPEED;
        }
        actions.aim = ray;
        actions.go_there =
            self.left.released && !self.pressed_on_panel && self.dragged < CLICK_SLACK;
    }

    /// The pixel at which a point of the stage is seen.
    pub fn pixel_of(&self, point: DVec3) -> Vec2 {
        let point = point.as_vec3();
        (point.truncate() / -point.z / self.half_view() + 1.0) / 2.0 * self.size
    }

    /// The direction through a pixel, from the camera.
    fn sight(&self, pixel: Vec2) -> DVec3 {
        let across = (pixel / self.size * 2.0 - 1.0) * self.half_view();
        across.extend(-1.0).as_dvec3().normalize()
    }

    /// Half the view's width and height at unit distance, with Y down as on the screen.
    fn half_view(&self) -> Vec2 {
        let fov = Eye::flat(self.size.x / self.size.y).fov;
        Vec2::new(fov.right, -fov.top)
    }
}

fn apply_drag(action: Option<Action>, drag: DVec2, actions: &mut Actions) {
    match action {
        Some(Action::Orbit) => actions.orbit = drag,
        Some(Action::DragPark) => actions.pan = drag,
        Some(Action::Look) => actions.look = -drag * LOOK_SPEED,
        _ => {}
    }
}

fn read_keyboard(
    devices: &DesktopInput,
    bindings: &Bindings,
    context: &InputContext,
    actions: &mut Actions,
) {
    for event in &devices.events {
        match event {
            KeyboardEvent::Press(press) => {
                actions.triggered.extend(action_of(press, bindings, context))
            }
            KeyboardEvent::Text(text) if context.in_dialog() => {
                actions.triggered.extend(text.chars().map(Action::Type));
            }
            KeyboardEvent::Text(_) => {}
        }
    }
    for &key in &devices.held {
        match bindings.action(Control::Held(key), context) {
            Some(Action::Move(direction)) => actions.movement += direction.vector(),
            Some(Action::Boost) => actions.boost = true,
            _ => {}
        }
    }
    actions.movement = actions.movement.clamp(DVec2::NEG_ONE, DVec2::ONE);
}

fn action_of(press: &KeyPress, bindings: &Bindings, context: &InputContext) -> Option<Action> {
    if context.activity == Activity::NamingKey && press.key != Key::Escape {
        return (!press.repeat).then_some(Action::NameKey(*press));
    }
    let bound = |control| bindings.action(control, context);
    let action = match (press.ctrl, press.shift) {
        (true, true) => bound(Control::CtrlShift(press.key)).or(bound(Control::Ctrl(press.key))),
        (true, false) => bound(Control::Ctrl(press.key)),
        (false, _) => {
            let controls = [Control::Key(press.key), Control::Place(press.place)];
            let mut rows = bindings.rows().iter();
            rows.find(|row| controls.contains(&row.control) && (row.when)(context))
                .map(|row| row.action)
        }
    }?;
    let action = match action {
        Action::MoveCaret(to) if press.shift => Action::SelectTo(to),
        action => action,
    };
    // A held key must not answer the next question too, nor build again and again.
    let is_an_answer =
        matches!(action, Action::Confirm | Action::Cancel | Action::Quit | Action::Build);
    (!(press.repeat && is_an_answer)).then_some(action)
}
