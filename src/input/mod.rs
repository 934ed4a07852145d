//! Turns the devices, through one table of bindings, into actions. The hints and the controllers'
//! labels are written from the same table.

mod action;
mod bare_hands;
mod bindings;
mod context;
mod control;
mod devices;
mod hands;
mod keymap;
mod mouse;
mod pointer;
mod prompts;
mod skeleton;
#[cfg(test)]
mod tests;

pub use self::action::{Action, Actions, Caret, Direction};
pub use self::bare_hands::{BareHands, HandReport};
pub use self::bindings::Bindings;
pub use self::context::{Activity, Grasp, InputContext, PanelPart, Panels};
pub use self::devices::{
    ButtonNames, Controller, DesktopInput, Devices, FrameInput, HeadsetInput, Key, KeyPress,
    KeyboardEvent,
};
pub use self::hands::{Hand, Hands};
pub use self::keymap::{KeyRefusal, SHORTCUT_GROUPS, Shortcut};
pub use self::mouse::Mouse;
pub use self::pointer::{LEAST_FORESHORTENING, Pointer, PointingHand};
pub use self::prompts::{LabelLine, ToolLabels};
pub use self::skeleton::{HandShape, LEFT, RIGHT, Skeleton};

/// The devices, as they were last read.
pub enum Reader {
    Desktop(Mouse),
    Headset(Box<Hands>),
}

pub struct Input {
    pub bindings: Bindings,
    pub reader: Reader,
}

impl Input {
    pub fn new(bindings: Bindings) -> Self {
        Self { bindings, reader: Reader::Desktop(Mouse::default()) }
    }

    /// Starts afresh if the player has changed between the window and a headset, and says so.
    pub fn follow_devices(&mut self, devices: &Devices) -> bool {
        self.reader = match (&self.reader, devices) {
            (Reader::Desktop(_), Devices::Headset(_)) => Reader::Headset(Box::default()),
            (Reader::Headset(_), Devices::Desktop(_)) => Reader::Desktop(Mouse::default()),
            _ => return false,
        };
        true
    }

    /// What the player asks for in this frame.
    pub fn read(
        &mut self,
        frame: &FrameInput,
        context: InputContext,
        panels: &dyn Panels,
    ) -> Actions {
        let bindings = &self.bindings;
        match (&mut self.reader, &frame.devices) {
            (Reader::Desktop(mouse), Devices::Desktop(devices)) => {
                mouse.read(devices, frame, bindings, context, panels)
            }
            (Reader::Headset(hands), Devices::Headset(devices)) => {
                hands.read(devices, frame, bindings, context, panels)
            }
            _ => Actions::default(),
        }
    }

    /// `None` on the desktop.
    pub fn hands(&self) -> Option<&Hands> {
        match &self.reader {
            Reader::Desktop(_) => None,
            Reader::Headset(hands) => Some(hands),
        }
    }
}
