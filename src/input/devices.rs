//! What a front end tells the game each frame.

pub use egui::Key;
use glam::Vec2;

use super::skeleton::{HandShape, Skeleton};
use crate::math::Pose;

pub struct FrameInput {
    /// From the last frame's display time to this one's.
    pub seconds: f64,
    /// False while something else has the player's input, such as the headset's own menu.
    pub focused: bool,
    pub devices: Devices,
}

#[expect(clippy::large_enum_variant, reason = "a box would be an allocation in every frame")]
pub enum Devices {
    Desktop(DesktopInput),
    Headset(HeadsetInput),
}

impl FrameInput {
    /// Whether the player can see and act, so that rides may run.
    pub fn is_attended(&self) -> bool {
        let is_tracked = match &self.devices {
            Devices::Desktop(_) => true,
            Devices::Headset(headset) => headset.head.is_some(),
        };
        self.focused && is_tracked
    }
}

#[derive(Clone, Default)]
pub struct DesktopInput {
    /// The window's size in pixels.
    pub size: Vec2,
    /// The display's own scaling, 1 on an ordinary monitor.
    pub scale_factor: f32,
    pub cursor: Option<Vec2>,
    pub left: bool,
    pub right: bool,
    pub middle: bool,
    /// Notches of the wheel since the last frame, positive away from the player.
    pub wheel: f32,
    pub shift: bool,
    /// The keys that are down, by their places on a US keyboard.
    pub held: Vec<Key>,
    /// The keys pressed and the text typed since the last frame.
    pub events: Vec<KeyboardEvent>,
}

#[derive(Clone)]
pub enum KeyboardEvent {
    Press(KeyPress),
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyPress {
    /// By what is printed on it.
    pub key: Key,
    /// By what a US keyboard has in its place.
    pub place: Key,
    pub ctrl: bool,
    pub shift: bool,
    /// It has been held down, and not pressed anew.
    pub repeat: bool,
}

#[cfg(test)]
impl KeyPress {
    /// On a US keyboard, with no modifier.
    pub fn of(key: Key) -> Self {
        Self { key, place: key, ctrl: false, shift: false, repeat: false }
    }
}

/// Poses are on the stage, whose floor is at height zero. What is not tracked is `None`.
#[derive(Clone, Default)]
pub struct HeadsetInput {
    pub head: Option<Pose>,
    pub hands: [Option<Controller>; 2],
    /// The player has asked the runtime for a new forward direction.
    pub recentred: bool,
}

/// An input that this kind of controller lacks is `None`.
#[derive(Clone, Copy)]
pub struct Controller {
    pub aim: Pose,
    pub select: bool,
    pub grab: Option<bool>,
    pub menu: Option<bool>,
    pub shortcut: Option<bool>,
    pub stick: Option<Vec2>,
    pub names: ButtonNames,
    /// Set if it is a bare hand, whose pinch selects and whose fist grabs.
    pub skeleton: Option<Skeleton>,
}

impl Controller {
    /// One that has every input, with none of them touched.
    pub fn at_rest(aim: Pose) -> Self {
        Self {
            aim,
            select: false,
            grab: Some(false),
            menu: Some(false),
            shortcut: Some(false),
            stick: Some(Vec2::ZERO),
            names: ButtonNames::default(),
            skeleton: None,
        }
    }

    /// Where it is, turned as the wrist is. A bare hand's pointer does not turn with its wrist.
    pub fn wrist(&self) -> Pose {
        self.skeleton
            .map_or(self.aim, |skeleton| Pose { position: self.aim.position, ..skeleton.palm })
    }

    pub fn shape(&self) -> HandShape {
        if self.select {
            HandShape::Pinching
        } else if self.grab == Some(true) {
            HandShape::Fist
        } else {
            HandShape::Pointing
        }
    }
}

/// What the inputs that differ between controllers are called on this one.
#[derive(Clone, Copy, Default)]
pub struct ButtonNames {
    pub menu: &'static str,
    pub shortcut: &'static str,
    pub stick: &'static str,
}
