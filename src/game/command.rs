//! Everything that a button, a key or a menu can ask for.

use super::editor::{Axis, Tool};
use crate::formats::{AngleSnap, Shelved};
use crate::shaping::PieceKind;
use crate::track::Section;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Edit(EditCommand),
    View(ViewCommand),
    Ride(RideCommand),
    File(FileCommand),
    KeepReach(bool),
    AngleSnap(AngleSnap),
    /// Backs out of whatever is going on.
    Cancel,
    /// Sets the headset's panels out in front of the player again.
    BringPanels,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditCommand {
    Tool(Tool),
    /// Takes a piece from the palette.
    Pick(PieceKind),
    /// Snaps the carried piece on, without pointing.
    Place,
    CloseCircuit,
    Undo,
    Redo,
    Delete,
    Section(Section),
    /// Bends the selected piece by this many steps.
    Step(Axis, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    /// By this many steps, positive to the left.
    Turn(f64),
    Zoom(f64),
    Raise(f64),
    /// Across and ahead, by this many steps.
    Slide(f64, f64),
    OpenEnd,
    WholePark,
    LifeSize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RideCommand {
    Board,
    Go,
    BackToStation,
    Leave,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileCommand {
    New,
    Save,
    Quit,
    ShowSaveAs,
    ShowLoad {
        page: usize,
    },
    Load(Shelved),
    Type(char),
    Backspace,
    /// Says yes to the open dialog.
    Confirm,
    /// Goes on without saving.
    Discard,
}

macro_rules! commands {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for Command {
            fn from(command: $kind) -> Self {
                Self::$variant(command)
            }
        }
    )*};
}

commands!(Edit(EditCommand), View(ViewCommand), Ride(RideCommand), File(FileCommand));
