//! The tools by name, for buttons and keys to ask for.

use crate::catalog::{CraftType, Handle, SceneryType};
use crate::park::land::{Brush, Cover};
use crate::shaping::PieceKind;
use crate::track::ElementKind;

/// `tools::create` makes each.
#[derive(Clone, Debug, PartialEq)]
pub enum ToolKind {
    Shape,
    Joints,
    Stretch,
    Draw,
    Move,
    Erase,
    Hills,
    Rider,
    Elements,
    Coaster,
    Supports,
    /// Sets down the workspace's `newcomer`.
    NewCoaster,
    Piece(PieceKind),
    Offer(Offer),

    Sculpt(Brush),
    Paint(Cover),
    Path,
    Trees,
    Clear,

    Place(Handle<SceneryType>),
    Row(Handle<SceneryType>),
    /// Sets down the workspace's `stamp`.
    Stamp,
    Arrange,
    Gather,
    Guests,
    Course(Handle<CraftType>),
    /// Moves the craft's home, or with `adds` makes another.
    Site {
        craft: Handle<CraftType>,
        adds: bool,
    },
}

/// Track that is shown first, and built only when the player agrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    Element(ElementKind),
    Paste,
    Completion,
    /// Clears the coaster's warning with this number, or all of them.
    Repair(Option<usize>),
}

impl ToolKind {
    /// Whether it gives way to another as soon as the player turns to something else.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Piece(_) | Self::Offer(_) | Self::Rider | Self::NewCoaster)
    }

    /// The tool that a transient one gives way to, once this has been taken up.
    pub(super) fn resting_tool(&self, until_now: &Self) -> Self {
        match self {
            Self::Elements | Self::Offer(Offer::Element(_) | Offer::Paste) => Self::Elements,
            Self::Coaster | Self::NewCoaster => Self::Coaster,
            Self::Offer(_) | Self::Supports => until_now.clone(),
            _ => Self::Shape,
        }
    }
}

/// A brush's radius in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BrushSize(f64);

impl Default for BrushSize {
    fn default() -> Self {
        Self(18.0)
    }
}

impl BrushSize {
    const ALL: [f64; 7] = [3.0, 6.0, 12.0, 18.0, 27.0, 40.0, 60.0];
    /// A smaller brush could fall between the terrain's heights.
    const SMALLEST_SCULPTING: f64 = 6.0;
    const NARROWEST_PATH: f64 = 1.5;

    pub fn smaller(self) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&size| size < self.0).map(Self)
    }

    pub fn larger(self) -> Option<Self> {
        Self::ALL.into_iter().find(|&size| size > self.0).map(Self)
    }

    /// Of what a tool works on.
    pub fn width(self, tool: &ToolKind) -> f64 {
        match tool {
            ToolKind::Path => (self.0 / 4.0).max(Self::NARROWEST_PATH),
            ToolKind::Row(_) => 2.0,
            ToolKind::Gather => self.0 / 2.0,
            ToolKind::Sculpt(_) | ToolKind::Paint(_) => 2.0 * self.0.max(Self::SMALLEST_SCULPTING),
            _ => 2.0 * self.0,
        }
    }
}
