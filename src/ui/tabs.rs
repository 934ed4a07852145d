//! Which page of each panel is showing, and which part of the graph and the drawing board.

use glam::DVec2;

use crate::park::PaintedPart;
use crate::track::Family;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tabs {
    /// The page of the palette of elements.
    pub family: Family,
    pub graph: GraphView,
    /// The drawing board, while it shows.
    pub drawing: Option<DrawingView>,
    pub coaster: CoasterTab,
    pub settings: SettingsTab,
    /// The number of the group of shortcuts that the settings show.
    pub keys: usize,
    /// What the paints are for.
    pub part: PaintedPart,
    /// Which of the selected scenery's two paints they are for.
    pub coat: usize,
    pub scenery: SceneryShelf,
    pub scenery_page: usize,
    /// Whether the helm shows the craft's knobs.
    pub shows_tuning: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SceneryShelf {
    /// By its number in the catalog.
    Theme(usize),
    OwnModels,
}

impl Default for SceneryShelf {
    fn default() -> Self {
        Self::Theme(0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GraphView {
    /// The shares of the whole ride that are hidden on the left and on the right.
    pub hidden: [f64; 2],
    pub is_by_time: bool,
    pub compares_seats: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    Plan,
    /// Across the station, and along it.
    Side,
    End,
}

/// Its places are in metres across the board and up it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawingView {
    pub projection: Projection,
    /// Until the player zooms or pans, it frames the coaster in hand.
    pub framing: Option<Framing>,
    pub tape: Option<[DVec2; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    pub middle: DVec2,
    pub points_a_metre: f64,
}

impl DrawingView {
    pub fn new(projection: Projection) -> Self {
        Self { projection, framing: None, tape: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CoasterTab {
    #[default]
    Figures,
    Ratings,
    Type,
    Trains,
    Look,
    Position,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SettingsTab {
    #[default]
    Comfort,
    Picture,
    Other,
    Keys,
}
