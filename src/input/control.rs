//! The things that a player can press, hold, roll or tilt.

use std::fmt;

use super::devices::Key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// Pressed, by what is printed on it.
    Key(Key),
    Ctrl(Key),
    CtrlShift(Key),
    /// Held, by its place on the keyboard.
    Held(Key),

    LeftButton,
    MiddleButton,
    RightButton,
    ShiftRightButton,
    Wheel,

    Trigger,
    Grip,
    Stick,
    ShortcutButton,
    MenuButton,
}

impl Control {
    pub fn is_on_controller(self) -> bool {
        matches!(
            self,
            Self::Trigger | Self::Grip | Self::Stick | Self::ShortcutButton | Self::MenuButton
        )
    }
}

/// As a hint names it.
impl fmt::Display for Control {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(Key::Escape) => out.write_str("Esc"),
            Self::Key(key) | Self::Held(key) => out.write_str(key.name()),
            Self::Ctrl(key) => write!(out, "Ctrl+{}", key.name()),
            Self::CtrlShift(key) => write!(out, "Ctrl+Shift+{}", key.name()),
            Self::LeftButton => out.write_str("left"),
            Self::MiddleButton => out.write_str("middle"),
            Self::RightButton => out.write_str("right"),
            Self::ShiftRightButton => out.write_str("Shift+right"),
            Self::Wheel => out.write_str("wheel"),
            Self::Trigger => out.write_str("trigger"),
            Self::Grip => out.write_str("grip"),
            Self::Stick => out.write_str("stick"),
            Self::ShortcutButton => out.write_str("shortcut"),
            Self::MenuButton => out.write_str("menu"),
        }
    }
}
