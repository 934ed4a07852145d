//! What a player can ask for themselves.

use glam::{DVec2, DVec3};

use crate::park::{AttractionId, CoasterId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayerCommand {
    Travel(Destination),
    View(ViewCommand),
    /// Sends the train off.
    Go,
    Camera(CameraMode),
    /// Whether the craft steers itself, with the player as a passenger.
    Tour(bool),
    /// Scares off the gulls.
    Shoo,
}

/// Where the player is taken, while the view is dark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    /// Into a train: in the station, or at a distance on the route.
    Train {
        coaster: CoasterId,
        at: Option<f64>,
    },
    /// Another seat of the same train.
    Seat(Seat),
    /// Into a craft, at its start.
    Craft(AttractionId),
    /// Down into the park, or to another view of the walk.
    Walk(Person),
    /// Down into the park, at a place.
    Ground(DVec2),
    /// Off the ride, or up from the walk.
    Back,
    /// The same place, with the head's present place and heading taken as the player's own.
    Recentre,
    /// Near enough to a point to work on it.
    Point(DVec3),
    WholePark,
    /// Over the middle of the park, with room to draw a coaster.
    DrawingBoard,
    LifeSize,
}

/// Moves the view while building, by a number of steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    /// Positive to the right.
    Turn(f64),
    Zoom(f64),
    Raise(f64),
    Slide {
        right: f64,
        ahead: f64,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seat {
    /// From 0, at the front.
    pub row: usize,
    /// From 0, on the left.
    pub column: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CameraMode {
    #[default]
    Seat,
    Chase,
    Trackside,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Person {
    First,
    /// From behind on the desktop, and as a miniature on the table in a headset.
    Third,
}
