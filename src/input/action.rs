//! What a player can ask for, whatever they ask with.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use super::devices::KeyPress;
use super::pointer::Pointer;
use crate::math::{Pose, Ray};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Direction {
    Forward,
    Left,
    Back,
    Right,
}

impl Direction {
    /// To the right and ahead.
    pub fn vector(self) -> DVec2 {
        match self {
            Self::Forward => DVec2::Y,
            Self::Left => DVec2::NEG_X,
            Self::Back => DVec2::NEG_Y,
            Self::Right => DVec2::X,
        }
    }
}

/// Where the caret of a text field goes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Caret {
    Left,
    Right,
    WordLeft,
    WordRight,
    Start,
    End,
}

/// Hints name one as it is written here, in braces: `"{Cancel} puts it away"`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Action {
    /// Backs out of whatever is going on.
    Cancel,
    /// Takes the open dialog's highlighted answer.
    Confirm,
    NextAnswer,
    PreviousAnswer,
    /// Any key at all, while the game is asking for one.
    #[serde(skip)]
    NameKey(KeyPress),
    Type(char),
    /// These two take the selected text, or else the text from the caret to where it would move.
    Erase(Caret),
    Cut,
    MoveCaret(Caret),
    /// The same, with Shift.
    SelectTo(Caret),
    ToggleFrameTimes,
    OpenMenu,

    NewPark,
    Load,
    Save,
    SaveAs,
    Quit,

    Undo,
    Redo,
    /// The track tool with this number on the toolbar, from 1.
    Tool(usize),
    SelectAll,
    Copy,
    Paste,
    Delete,
    AutoBank,
    AutoComplete,
    MakeItWork,
    /// Builds what is on offer, or adds the carried piece at the open end.
    Build,
    JoinEnds,

    ShowOpenEnd,
    ShowWholePark,
    TogglePlan,
    ToggleSide,
    ToggleGraph,
    Pan(Direction),
    ZoomIn,
    ZoomOut,

    /// Boards the coaster in hand, or on foot the ride that is near.
    Ride,
    Go,
    /// Back to the station, or to a craft's start.
    Restart,
    Recentre,
    ChangeSeat(Direction),
    NextCamera,
    ToggleTour,
    Shoo,
    /// Steps down into the park, or changes the view of the walk.
    Walk,

    // The rest last for as long as their control is held.
    /// Works the tool in hand.
    Select,
    /// The wheel or the stick, on whatever is held.
    Adjust,
    PressPanel,
    MovePanel,
    Orbit,
    DragPark,
    /// The wheel zooms; a stick spins the table and resizes it.
    Zoom,
    Look,
    /// Walks or steers to where the pointer is.
    GoThere,
    /// Walks or drives one way, as a key does.
    Move(Direction),
    /// Walks or drives any way, as a stick does.
    Steer,
    Turn,
    Boost,
    HoldLever,
}

/// A turn of the wheel, toward a direction from the camera.
#[derive(Clone, Copy)]
pub struct Zoom {
    pub notches: f64,
    pub toward: DVec3,
}

/// All that the player asks for in one frame. Places and directions are on the stage.
#[derive(Default)]
pub struct Actions {
    /// Those that happen once, in order.
    pub triggered: Vec<Action>,
    /// `None` while the park is not to be edited.
    pub pointer: Option<Pointer>,

    /// Where the head was last tracked.
    pub head: Option<Pose>,
    /// The head's place and heading are to be taken as the player's own.
    pub recentre: bool,

    /// Drags of the mouse, in heights of the window, right and down.
    pub orbit: DVec2,
    pub pan: DVec2,
    pub zoom: Option<Zoom>,
    /// Radians to the left and up.
    pub look: DVec2,
    /// Where each hand that holds the park is.
    pub grips: [Option<DVec3>; 2],
    /// Steps to the right, and whether they are whole steps that jump.
    pub turn: f64,
    pub turn_is_snap: bool,
    /// Steps larger.
    pub resize: f64,

    /// To the right and ahead, each from -1 to 1.
    pub movement: DVec2,
    /// The pointer, while it is free to show a way.
    pub aim: Option<Ray>,
    /// Whether to go there: for one frame on foot, and for as long as it is held at the helm.
    pub go_there: bool,
    pub boost: bool,
    /// How far each hand has moved its lever since it took hold.
    pub levers: [DVec3; 2],
    /// Both arms are beating like wings.
    pub flapping: bool,
}
