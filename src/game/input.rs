//! What a front end tells the game each frame.

use glam::Vec2;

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
    /// Which of the keys for left, right, back and ahead are held.
    pub walking: [bool; 4],
    pub space: bool,
    /// The keys pressed and the text typed since the last frame.
    pub keys: Vec<egui::Event>,
}

/// Poses are on the stage, whose floor is at height zero. What is not tracked is `None`.
#[derive(Clone, Default)]
pub struct HeadsetInput {
    pub head: Option<Pose>,
    /// Left, then right.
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
}

/// What the inputs that differ between controllers are called on this one.
#[derive(Clone, Copy, Default)]
pub struct ButtonNames {
    pub menu: &'static str,
    pub shortcut: &'static str,
    pub stick: &'static str,
}

/// A button, with its last change.
#[derive(Clone, Copy, Debug, Default)]
pub struct Button {
    pub down: bool,
    pub pressed: bool,
    pub released: bool,
}

impl Button {
    pub fn update(&mut self, down: bool) {
        *self = Self { down, pressed: down && !self.down, released: self.down && !down };
    }
}
