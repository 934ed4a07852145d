//! The panels, and where each goes.

use egui::{Align2, Rect, pos2, vec2};
use enum_map::{Enum, EnumMap};

/// In a headset each panel is laid out in a slot of its own, of this width and height in points.
const SLOT: f32 = 1000.0;

/// On the desktop, later ones are drawn over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
pub enum Panel {
    Park,
    Build,
    View,
    Inspector,
    Status,
    Graph,
    Tutorial,
    Ride,
    FrameTimes,
    Dialog,
    /// What is wrong, for as long as it is.
    Alert,
    LeftLabel,
    RightLabel,
    Radial,
}

/// Where a panel's top edge stands in a headset, in degrees from straight ahead.
#[derive(Clone, Copy)]
pub struct Spot {
    pub right: f64,
    pub above: f64,
}

impl Panel {
    /// For the left hand and the right.
    pub const LABELS: [Self; 2] = [Self::LeftLabel, Self::RightLabel];

    pub fn all() -> impl Iterator<Item = Self> {
        EnumMap::<Self, ()>::default().into_iter().map(|(panel, ())| panel)
    }

    /// The row of all the slots.
    pub fn headset_canvas() -> Rect {
        Rect::from_min_size(pos2(0.0, 0.0), vec2(SLOT * Self::all().count() as f32, SLOT))
    }

    pub fn slot(self) -> Rect {
        Rect::from_min_size(pos2(SLOT * self.into_usize() as f32, 0.0), vec2(SLOT, SLOT))
    }

    pub fn screen_anchor(self) -> Align2 {
        match self {
            Self::Park | Self::Alert => Align2::CENTER_TOP,
            Self::Build => Align2::LEFT_TOP,
            Self::View => Align2::LEFT_BOTTOM,
            Self::Inspector | Self::Ride => Align2::RIGHT_TOP,
            Self::FrameTimes => Align2::RIGHT_BOTTOM,
            Self::Status | Self::Graph | Self::Tutorial => Align2::CENTER_BOTTOM,
            Self::Dialog | Self::LeftLabel | Self::RightLabel | Self::Radial => {
                Align2::CENTER_CENTER
            }
        }
    }

    /// `None` for one that travels with a hand.
    pub fn spot(self) -> Option<Spot> {
        Some(match self {
            Self::Park => Spot { right: 0.0, above: 16.0 },
            Self::Alert => Spot { right: 0.0, above: 27.0 },
            Self::Status => Spot { right: 0.0, above: 8.0 },
            Self::Graph | Self::Tutorial => Spot { right: 0.0, above: -0.5 },
            Self::Build => Spot { right: -36.0, above: 10.0 },
            Self::View => Spot { right: -58.0, above: 0.0 },
            Self::Inspector => Spot { right: 37.5, above: 10.0 },
            Self::Ride => Spot { right: 0.0, above: -29.0 },
            Self::FrameTimes => Spot { right: 32.0, above: 24.0 },
            Self::Dialog => Spot { right: 0.0, above: 6.0 },
            Self::LeftLabel | Self::RightLabel | Self::Radial => return None,
        })
    }

    /// Whether it can be pointed at, and in a headset carried about.
    pub fn is_free_standing(self) -> bool {
        self.spot().is_some()
    }

    /// Whether it can change while the player presses nothing, and does not point at it.
    pub fn is_live(self) -> bool {
        !matches!(self, Self::Park | Self::Build | Self::View | Self::Inspector | Self::Graph)
    }
}
