//! Everything that a button, a key or a menu can ask for.

use super::editor::{BrushSize, Quantity, Tool};
use super::files::Purpose;
use super::interface::Tabs;
use super::ride::{Camera, Seat};
use super::walk::Person;
use crate::formats::exchange::Format;
use crate::formats::{AngleSnap, Colouring, Comfort, Graphics, Shelved, Units, Volumes};
use crate::park::Craft;
use crate::shaping::{Element, PieceKind, Side};
use crate::track::Section;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Edit(EditCommand),
    View(ViewCommand),
    Ride(RideCommand),
    /// Steps down into the park, or changes the view of the walk.
    Walk(Person),
    Drive(DriveCommand),
    File(FileCommand),
    Setting(Setting),
    Tabs(Tabs),
    Tutorial(TutorialCommand),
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
    /// Builds what is on offer, or snaps the carried piece on without pointing.
    Place,
    CloseCircuit,
    Undo,
    Redo,
    /// Changes a figure by this many of its steps.
    Step(Quantity, f64),
    Set(Quantity, f64),
    Selection(SelectionCommand),
    Offer(OfferCommand),
    Coaster(CoasterCommand),
    Prop(PropCommand),
    Course(Craft, CourseCommand),
    BrushSize(BrushSize),
    /// Marks a distance on the route, to ride from.
    Mark(f64),
}

/// Changes what is selected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SelectionCommand {
    Delete,
    Section(Section),
    Split,
    Insert,
    AutoBank,
    Smooth,
    Mirror,
    Copy,
}

/// Changes the selected piece of scenery.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropCommand {
    /// By some degrees to the left.
    Turn(f64),
    Scale(f64),
    Delete,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CourseCommand {
    AddGate,
    RemoveGate,
    /// Takes the whole attraction out of the park.
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DriveCommand {
    Board(Craft),
    /// Back to its home, for when it is stuck.
    Reset,
    Tour(bool),
    Camera(Camera),
    ShowTuning(bool),
    /// Sets the knob with this number.
    Tune(usize, f64),
    /// Scares off the gulls.
    Shoo,
}

/// Previews track at the open end, for the player to build or cancel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OfferCommand {
    Element(Element),
    Side(Side),
    Force,
    Paste,
    Complete,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CoasterCommand {
    Add,
    Next,
    Remove,
    SelectAll,
    Trains(crate::park::Trains),
    Style(usize),
    Paint(crate::park::PaintedPart, crate::math::Colour),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    KeepReach(bool),
    AngleSnap(AngleSnap),
    Colouring(Colouring),
    Graph(bool),
    Ghost(bool),
    Comfort(Comfort),
    Units(Units),
    Volumes(Volumes),
    Hour(f64),
    Graphics(Graphics),
    /// Shows or hides the frame times.
    Overlay,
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
    /// Goes to the coaster's warning with this number.
    Warning(usize),
    WholePark,
    LifeSize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RideCommand {
    Board,
    /// Boards the coaster with this number.
    BoardOther(usize),
    /// Boards at the mark.
    FromMark,
    Go,
    BackToStation,
    Leave,
    Seat(Seat),
    Camera(Camera),
    /// Takes the head's present place and heading as the seat's.
    Recentre,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileCommand {
    New,
    Save,
    Quit,
    ShowSaveAs,
    ShowSettings,
    ShowExport,
    /// With the number of the coaster.
    Export(Format, usize),
    /// Asks for some text, suggesting this.
    Ask(Purpose, String),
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TutorialCommand {
    Start,
    End,
}

macro_rules! commands {
    ($($kind:ty => $wrap:expr),* $(,)?) => {$(
        impl From<$kind> for Command {
            fn from(command: $kind) -> Self {
                $wrap(command)
            }
        }
    )*};
}

commands! {
    EditCommand => Command::Edit,
    ViewCommand => Command::View,
    RideCommand => Command::Ride,
    FileCommand => Command::File,
    Setting => Command::Setting,
    Tabs => Command::Tabs,
    TutorialCommand => Command::Tutorial,
    Person => Command::Walk,
    DriveCommand => Command::Drive,
    PropCommand => |command| Command::Edit(EditCommand::Prop(command)),
    SelectionCommand => |command| Command::Edit(EditCommand::Selection(command)),
    OfferCommand => |command| Command::Edit(EditCommand::Offer(command)),
    CoasterCommand => |command| Command::Edit(EditCommand::Coaster(command)),
}
