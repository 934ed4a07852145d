//! The panels, and where each goes.

use egui::{Align2, Rect, pos2, vec2};
use enum_map::{Enum, EnumMap};

/// In a headset each panel is laid out in a slot of its own, of this width and height in points.
const SLOT: f32 = 1000.0;

/// On the desktop, later ones are drawn over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
pub enum Panel {
    /// The drawing board. In a window it lies under all the others.
    Drawing,
    Park,
    Build,
    View,
    Inspector,
    Status,
    Graph,
    Challenge,
    Tutorial,
    Ride,
    FrameTimes,
    Dialog,
    /// What is wrong, for as long as it is.
    Alert,
    Palette,
    LeftLabel,
    RightLabel,
    Radial,
}

/// From the head to a panel that is set out, in metres.
pub const USUAL_DISTANCE: f64 = 1.25;
/// The ride's panel is beside the seat and within reach, clear of the lap bar, a wheel or a neck.
const RIDE_DISTANCE: f64 = 0.6;

/// Where a panel's top edge stands in a headset: in degrees from straight ahead, and metres away.
#[derive(Clone, Copy)]
pub struct Spot {
    pub right: f64,
    pub below: f64,
    pub distance: f64,
}

impl Spot {
    fn at(right: f64, below: f64) -> Self {
        Self { right, below, distance: USUAL_DISTANCE }
    }
}

impl Panel {
    /// For the left hand and the right.
    pub const LABELS: [Self; 2] = [Self::LeftLabel, Self::RightLabel];

    /// Those that stand edge to edge in a headset, and so must be at one distance.
    pub const BUILDING: [Self; 8] = [
        Self::Challenge,
        Self::Drawing,
        Self::Park,
        Self::Build,
        Self::View,
        Self::Inspector,
        Self::Status,
        Self::Graph,
    ];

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
            Self::Build | Self::Drawing | Self::Challenge => Align2::LEFT_TOP,
            Self::View => Align2::LEFT_BOTTOM,
            Self::Inspector | Self::Ride => Align2::RIGHT_TOP,
            Self::FrameTimes => Align2::RIGHT_BOTTOM,
            Self::Status | Self::Graph | Self::Tutorial => Align2::CENTER_BOTTOM,
            Self::Dialog | Self::Palette | Self::LeftLabel | Self::RightLabel | Self::Radial => {
                Align2::CENTER_CENTER
            }
        }
    }

    /// `None` for one that travels with a hand.
    pub fn spot(self) -> Option<Spot> {
        Some(match self {
            Self::Park | Self::Tutorial | Self::Dialog => Spot::at(0.0, 0.5),
            // Above the horizon, where it hides nothing.
            Self::Challenge => Spot::at(0.0, -20.0),
            Self::Status => Spot::at(0.0, 8.8),
            Self::Alert => Spot::at(0.0, 17.5),
            Self::Drawing => Spot::at(0.0, 15.0),
            Self::Build => Spot::at(-39.0, 0.5),
            Self::View => Spot::at(-63.0, 0.5),
            Self::FrameTimes => Spot::at(-63.0, 31.0),
            Self::Inspector => Spot::at(37.5, 0.5),
            Self::Graph => Spot::at(74.0, 0.5),
            Self::Ride => Spot { distance: RIDE_DISTANCE, ..Spot::at(31.0, 4.0) },
            Self::Palette | Self::LeftLabel | Self::RightLabel | Self::Radial => return None,
        })
    }

    /// Whether it has a place of its own, and in a headset can be carried about.
    pub fn is_free_standing(self) -> bool {
        self.spot().is_some()
    }

    /// Whether it can change while the player presses nothing, and does not point at it.
    pub fn is_live(self) -> bool {
        !matches!(
            self,
            Self::Drawing
                | Self::Park
                | Self::Build
                | Self::View
                | Self::Inspector
                | Self::Graph
                | Self::Palette
                | Self::Challenge
        )
    }
}
