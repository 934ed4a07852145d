//! The things that a player can press, hold, roll or tilt.

use std::fmt;

use super::devices::Key;
use crate::formats::KeyChord;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// Pressed, by what is printed on it.
    Key(Key),
    Ctrl(Key),
    CtrlShift(Key),
    /// Pressed, by its place on the keyboard.
    Place(Key),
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
    /// `None` unless it is on the keyboard.
    pub fn chord(self) -> Option<KeyChord> {
        match self {
            Self::Key(key) | Self::Place(key) | Self::Held(key) => Some(KeyChord::Plain(key)),
            Self::Ctrl(key) => Some(KeyChord::Ctrl(key)),
            Self::CtrlShift(key) => Some(KeyChord::CtrlShift(key)),
            _ => None,
        }
    }

    /// Another key, worked in the same way.
    pub(super) fn moved_to(self, chord: KeyChord) -> Self {
        match (self, chord) {
            (Self::Place(_), KeyChord::Plain(key)) => Self::Place(key),
            (Self::Held(_), KeyChord::Plain(key)) => Self::Held(key),
            (_, KeyChord::Plain(key)) => Self::Key(key),
            (_, KeyChord::Ctrl(key)) => Self::Ctrl(key),
            (_, KeyChord::CtrlShift(key)) => Self::CtrlShift(key),
        }
    }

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
            Self::Key(key) | Self::Place(key) | Self::Held(key) => KeyChord::Plain(*key).fmt(out),
            Self::Ctrl(key) => KeyChord::Ctrl(*key).fmt(out),
            Self::CtrlShift(key) => KeyChord::CtrlShift(*key).fmt(out),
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
