//! Everything that a button, a key or a menu can ask for, sorted by who carries it out.

use super::dialog_stack::DialogCommand;
use super::tabs::{Projection, SceneryShelf, Tabs};
use super::text_field::TextEdit;
use crate::editor::{
    CoasterCommand, CourseCommand, EditCommand, ElementCommand, GuestCommand, PropCommand,
    SelectionCommand, ToolKind,
};
use crate::input::{Action, KeyPress};
use crate::player::{Destination, PlayerCommand, ViewCommand};
use crate::sim::Tempo;
use crate::storage::{SettingChange, StorageCommand};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// What a key would do. A button that asks for one names that key in its help.
    Action(Action),
    Edit(EditCommand),
    Player(PlayerCommand),
    Storage(StorageCommand),
    Setting(SettingChange),
    Tempo(Tempo),
    Ui(UiCommand),
}

#[derive(Clone, Debug, PartialEq)]
pub enum UiCommand {
    Dialog(DialogCommand),
    /// The key that the open dialog has asked for.
    NameKey(KeyPress),
    Tabs(Tabs),
    /// The same, for each frame of a drag or a turn of the wheel.
    Adjust(Tabs),
    /// Shows the drawing board from this side, or puts it away if it shows that already.
    ToggleDrawing(Projection),
    /// Also ends a search.
    ShowScenery(SceneryShelf),
    StartTutorial,
    EndTutorial,
    /// Sets the headset's panels out in front of the player again, whether or not they are open.
    ArrangePanels,
    /// The same, and opens them.
    BringPanels,
    TogglePanels,
    /// Takes up Elements, with the panels that have its palette.
    TakeElements,
}

impl Command {
    /// Whether it comes again and again while something is held, so that no hand should feel it.
    pub fn is_part_of_a_drag(&self) -> bool {
        matches!(
            self,
            Self::Ui(UiCommand::Adjust(_))
                | Self::Edit(EditCommand::Element(ElementCommand::MoveKey { .. }))
        )
    }
}

macro_rules! commands {
    ($($kind:ty => $wrap:expr),* $(,)?) => {$(
        impl From<$kind> for Command {
            fn from(command: $kind) -> Self {
                $wrap(command).into()
            }
        }
    )*};
}

commands! {
    Action => Command::Action,
    EditCommand => Command::Edit,
    PlayerCommand => Command::Player,
    StorageCommand => Command::Storage,
    SettingChange => Command::Setting,
    UiCommand => Command::Ui,
    Tempo => Command::Tempo,
    GuestCommand => EditCommand::Guest,
    ToolKind => EditCommand::Tool,
    SelectionCommand => EditCommand::Selection,
    CoasterCommand => EditCommand::Coaster,
    ElementCommand => EditCommand::Element,
    TextEdit => DialogCommand::Text,
    PropCommand => EditCommand::Prop,
    CourseCommand => EditCommand::Course,
    Destination => PlayerCommand::Travel,
    ViewCommand => PlayerCommand::View,
    DialogCommand => UiCommand::Dialog,
    Tabs => UiCommand::Tabs,
}
