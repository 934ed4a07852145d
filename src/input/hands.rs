//! The head and two controllers.

use glam::{DVec2, DVec3, Vec2};

use super::action::{Action, Actions};
use super::bindings::Bindings;
use super::context::{InputContext, Panels};
use super::control::Control;
use super::devices::{Controller, FrameInput, HeadsetInput};
use super::pointer::{ButtonState, Pointer, PointingHand};
use super::skeleton::{INDEX, LEFT, RIGHT};
use crate::math::{Pose, Ray};

const STICK_DEAD_ZONE: f32 = 0.25;
/// A flick of the stick begins past the first tilt, and ends inside the second.
const FLICK_BEGINS: f32 = 0.75;
const FLICK_ENDS: f32 = 0.3;
/// A full push of the stick is this many notches of a wheel each second, or steps of the view.
const NOTCHES_A_SECOND: f64 = 8.0;
const STEPS_A_SECOND: f64 = 2.0;
/// Arms that come down faster than this, in metres a second, make a wingbeat of this many seconds.
const FLAP_SPEED: f64 = 0.9;
const WINGBEAT_SECONDS: f64 = 0.7;

/// A hand that is lost in mid-drag holds on for this many seconds, and then lets go where it was.
const LONGEST_LOSS: f64 = 3.0;

/// One controller.
#[derive(Default)]
pub struct Hand {
    /// `None` while it is not tracked, or the game has no focus.
    pub controller: Option<Controller>,
    /// The frame's context, with what this hand points at.
    pub context: InputContext,
    pub trigger: ButtonState,
    pub grip: ButtonState,
    pub menu: ButtonState,
    shortcut: ButtonState,
    /// The stick being pushed well to one side.
    flick: ButtonState,
    /// What its trigger and its grip were for as they went down.
    trigger_action: Option<Action>,
    grip_action: Option<Action>,
    /// Where it was as its grip went down.
    gripped_at: DVec3,
    /// Metres, since the last frame.
    fall: Option<f64>,
}

impl Hand {
    pub fn ray(&self) -> Option<Ray> {
        self.controller.map(|controller| Ray::along(&controller.aim))
    }

    pub fn position(&self) -> Option<DVec3> {
        self.controller.map(|controller| controller.aim.position)
    }

    /// What it touches things with.
    pub fn fingertip(&self) -> Option<DVec3> {
        let controller = self.controller?;
        Some(controller.skeleton.map_or(controller.aim.position, |hand| hand.tip(INDEX)))
    }

    pub fn is_bare(&self) -> bool {
        self.controller.is_some_and(|controller| controller.skeleton.is_some())
    }

    pub fn stick(&self) -> Vec2 {
        let stick = self.controller.and_then(|controller| controller.stick);
        stick.filter(|stick| stick.length() > STICK_DEAD_ZONE).unwrap_or_default()
    }

    /// Whether its trigger or its grip went down to do this, and is still down.
    pub fn holds(&self, action: Action) -> bool {
        self.trigger_action == Some(action) || self.grip_action == Some(action)
    }

    fn update(&mut self, controller: Option<Controller>) {
        let before = self.position();
        self.controller = controller;
        self.fall = before.zip(self.position()).map(|(before, now)| before.y - now.y);
        let is_down =
            |button: fn(Controller) -> Option<bool>| controller.and_then(button) == Some(true);
        self.trigger.update(is_down(|controller| Some(controller.select)));
        self.grip.update(is_down(|controller| controller.grab));
        self.menu.update(is_down(|controller| controller.menu));
        self.shortcut.update(is_down(|controller| controller.shortcut));
        let threshold = if self.flick.down { FLICK_ENDS } else { FLICK_BEGINS };
        self.flick.update(self.stick().x.abs() > threshold);

        // A button that was held all through a gap in tracking or focus is not pressed anew.
        if before.is_none() {
            for button in [
                &mut self.trigger,
                &mut self.grip,
                &mut self.menu,
                &mut self.shortcut,
                &mut self.flick,
            ] {
                button.pressed = false;
            }
        }
        self.trigger_action.take_if(|_| !self.trigger.down);
        self.grip_action.take_if(|_| !self.grip.down);
    }

    /// Looks up the buttons that have just gone down.
    fn press_buttons(&mut self, bindings: &Bindings, actions: &mut Actions) {
        let bound = |control| bindings.action(control, &self.context);
        if self.trigger.pressed {
            self.trigger_action = bound(Control::Trigger);
        }
        if self.grip.down && self.grip_action.is_none() {
            self.grip_action = bound(Control::Grip);
            self.gripped_at = self.position().unwrap_or_default();
        }
        let buttons = [
            (self.trigger, Control::Trigger),
            (self.grip, Control::Grip),
            (self.menu, Control::MenuButton),
            (self.shortcut, Control::ShortcutButton),
        ];
        let pressed = buttons.into_iter().filter(|(button, _)| button.pressed);
        actions.triggered.extend(pressed.filter_map(|(_, control)| bound(control)));
    }

    /// The stick's push away from the player, unless it is mostly sideways.
    fn push(&self) -> f64 {
        let stick = self.stick();
        if stick.y.abs() > stick.x.abs() { stick.y.into() } else { 0.0 }
    }

    /// How many steps to the right the stick asks for in this frame.
    fn turn(&self, seconds: f64) -> f64 {
        let sideways = f64::from(self.stick().x);
        match self.context.comfort.smooth_turning {
            true if self.push() == 0.0 => sideways * seconds * STEPS_A_SECOND,
            false if self.flick.pressed => sideways.signum(),
            _ => 0.0,
        }
    }

    fn read_stick(&self, bindings: &Bindings, seconds: f64, actions: &mut Actions) {
        match bindings.action(Control::Stick, &self.context) {
            Some(Action::Zoom) => {
                actions.turn += self.turn(seconds);
                actions.resize += self.push() * seconds * STEPS_A_SECOND;
            }
            Some(Action::Turn) => actions.turn += self.turn(seconds),
            Some(Action::Steer) => actions.movement += self.stick().as_dvec2(),
            _ => {}
        }
    }

    /// A grip goes on with what it began, though the hand passes over a panel.
    fn read_grip(&self, side: usize, bindings: &Bindings, actions: &mut Actions) {
        let Some(position) = self.position().filter(|_| self.grip.down) else { return };
        if self.holds(Action::MovePanel) {
            return;
        }
        match bindings.action(Control::Grip, &InputContext { panel: None, ..self.context }) {
            Some(Action::DragPark) => actions.grips[side] = Some(position),
            Some(Action::Boost) => actions.boost = true,
            Some(Action::HoldLever) => actions.levers[side] = position - self.gripped_at,
            _ => {}
        }
    }
}

pub struct Hands {
    /// Where the head was last tracked, once it has been.
    pub head: Option<Pose>,
    pub hands: [Hand; 2],
    /// The hand that last pulled its trigger, which is the one that edits.
    pub active: usize,
    main_hand: usize,
    /// Set from a recentring until there is a head to recentre on.
    is_recentring: bool,
    /// Set from when the menu opens until the sticks are let go, so that choosing moves nothing.
    sticks_are_spent: bool,
    wingbeat_left: f64,
    /// The active hand's pointer as it was last seen, and the seconds since.
    last_pointer: Option<Pointer>,
    seconds_lost: f64,
}

impl Default for Hands {
    fn default() -> Self {
        Self {
            head: None,
            hands: Default::default(),
            active: RIGHT,
            main_hand: RIGHT,
            is_recentring: true,
            sticks_are_spent: false,
            wingbeat_left: 0.0,
            last_pointer: None,
            seconds_lost: 0.0,
        }
    }
}

impl Hands {
    pub fn active_hand(&self) -> &Hand {
        &self.hands[self.active]
    }

    pub(super) fn read(
        &mut self,
        devices: &HeadsetInput,
        frame: &FrameInput,
        bindings: &Bindings,
        context: InputContext,
        panels: &dyn Panels,
    ) -> Actions {
        let recentre = self.track_head(devices, frame.focused);
        let mut actions = Actions { head: self.head, recentre, ..Actions::default() };
        if self.head.is_none() {
            return actions;
        }
        self.track_hands(devices, frame.focused, context, panels);
        if panels.is_menu_open() {
            self.sticks_are_spent = true;
            return actions;
        }
        self.sticks_are_spent &= self.hands.iter().any(|hand| hand.stick() != Vec2::ZERO);
        if !context.dragging() {
            self.choose_active_hand();
        }

        for (side, hand) in self.hands.iter_mut().enumerate() {
            hand.press_buttons(bindings, &mut actions);
            hand.read_grip(side, bindings, &mut actions);
            if !self.sticks_are_spent {
                hand.read_stick(bindings, frame.seconds, &mut actions);
            }
        }
        actions.movement = actions.movement.clamp(DVec2::NEG_ONE, DVec2::ONE);
        actions.turn_is_snap = !context.comfort.smooth_turning;
        actions.flapping = self.is_flapping(frame.seconds) && context.in_the_park();
        if context.building() {
            let seen = self.pointer(bindings, frame.seconds);
            let holds_on = context.dragging() && frame.focused;
            actions.pointer = self.through_loss(seen, holds_on, frame.seconds);
        }
        self.show_the_way(bindings, &mut actions);
        actions
    }

    /// Says whether to recentre on it.
    fn track_head(&mut self, devices: &HeadsetInput, focused: bool) -> bool {
        self.is_recentring |= devices.recentred;
        let Some(head) = devices.head else { return false };
        self.head = Some(head);
        let recentre = self.is_recentring;
        // Without focus the headset may still be lying on the desk.
        self.is_recentring &= !focused;
        recentre
    }

    fn track_hands(
        &mut self,
        devices: &HeadsetInput,
        focused: bool,
        context: InputContext,
        panels: &dyn Panels,
    ) {
        let main_hand = if context.comfort.left_handed { LEFT } else { RIGHT };
        if main_hand != self.main_hand {
            self.main_hand = main_hand;
            self.active = main_hand;
        }
        for (side, hand) in self.hands.iter_mut().enumerate() {
            hand.update(devices.hands[side].filter(|_| focused));
            let ray = hand.ray().filter(|_| !context.dragging());
            let panel = ray.and_then(|ray| panels.part_under(side, &ray));
            hand.context = InputContext { panel, is_main_hand: side == main_hand, ..context };
        }
    }

    fn choose_active_hand(&mut self) {
        let other = 1 - self.active;
        let is_tracked = |side: usize| self.hands[side].controller.is_some();
        if let Some(pressing) = self.hands.iter().position(|hand| hand.trigger.pressed) {
            self.active = pressing;
        } else if !is_tracked(self.active) && is_tracked(other) {
            self.active = other;
        }
    }

    fn is_flapping(&mut self, seconds: f64) -> bool {
        let least_fall = FLAP_SPEED * seconds.max(1e-3);
        if self.hands.iter().all(|hand| hand.fall.is_some_and(|fall| fall > least_fall)) {
            self.wingbeat_left = WINGBEAT_SECONDS;
        } else {
            self.wingbeat_left -= seconds;
        }
        self.wingbeat_left > 0.0
    }

    fn pointer(&self, bindings: &Bindings, seconds: f64) -> Option<Pointer> {
        let hand = self.active_hand();
        let controller = hand.controller?;
        let other = self.hands[1 - self.active].controller;
        let helper = other.filter(|other| other.select).map(|other| other.wrist());
        let is_adjusting = bindings.action(Control::Stick, &hand.context) == Some(Action::Adjust);
        Some(Pointer {
            ray: Ray::along(&controller.aim),
            hand: Some(PointingHand { pose: controller.wrist(), scale: 1.0, helper }),
            select: hand.trigger,
            push: if is_adjusting { hand.push() * seconds * NOTCHES_A_SECOND } else { 0.0 },
            seconds,
            on_panel: hand.context.on_panel(),
        })
    }

    /// A hand that loses tracking drops nothing: what it holds stays where it was last seen. If it
    /// comes back open, or not at all, that is where it lets go.
    fn through_loss(
        &mut self,
        seen: Option<Pointer>,
        holds_on: bool,
        seconds: f64,
    ) -> Option<Pointer> {
        let was_lost = self.seconds_lost > 0.0;
        let is_in_hand = seen.is_some_and(|pointer| pointer.select.down || !was_lost);
        if is_in_hand || !holds_on {
            self.last_pointer = seen;
            self.seconds_lost = 0.0;
            return seen;
        }
        self.seconds_lost += seconds;
        let last = self.last_pointer.as_mut()?;
        last.select.update(seen.is_none() && self.seconds_lost < LONGEST_LOSS);
        Some(Pointer { push: 0.0, seconds: 0.0, ..*last })
    }

    fn show_the_way(&self, bindings: &Bindings, actions: &mut Actions) {
        let can_point = |hand: &&Hand| {
            bindings.action(Control::Trigger, &hand.context) == Some(Action::GoThere)
        };
        let pointing = if self.active_hand().context.walking() {
            Some(self.active_hand()).filter(can_point)
        } else {
            self.hands.iter().filter(can_point).find(|hand| hand.trigger.down)
        };
        if let Some(hand) = pointing {
            actions.aim = hand.ray();
            actions.go_there = hand.trigger.pressed || hand.context.driving();
        }
    }
}
