//! What is going on, which decides what the controls do.

use glam::Vec2;

use crate::catalog::CraftPhysics;
use crate::formats::Comfort;
use crate::math::Ray;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
    #[default]
    Building,
    Walking {
        is_followed: bool,
        is_near_ride: bool,
    },
    Riding {
        is_waiting: bool,
    },
    Driving(CraftPhysics),
    /// A dialog is open, over any of the others.
    Dialog,
    /// The dialog has a text field.
    Typing,
    /// The dialog asks for a key to be pressed.
    NamingKey,
}

/// What the editor has in hand, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Grasp {
    #[default]
    Nothing,
    /// Track is on offer.
    Offer,
    /// A piece follows the pointer, though no button is held.
    Carrying,
    /// The ground is being dragged.
    Sliding,
    /// Something is being dragged that takes the wheel and the stick too.
    Dragging,
}

impl Grasp {
    /// Whether the button is held on something, so that the pointer passes over panels.
    pub fn is_drag(self) -> bool {
        self >= Self::Sliding
    }

    /// Whether anything follows the pointer.
    pub fn is_holding(self) -> bool {
        self >= Self::Carrying
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PanelPart {
    Face,
    /// The strip that it is carried by.
    Bar,
}

/// What stands between a pointer and the park.
pub trait Panels {
    fn covers_pixel(&self, pixel: Vec2) -> bool;

    /// For a hand's ray, on the stage. A hand that is carrying a panel is on its bar.
    fn part_under(&self, hand: usize, ray: &Ray) -> Option<PanelPart>;

    /// Whether the radial menu has both hands' attention.
    fn is_menu_open(&self) -> bool;
}

#[derive(Clone, Copy, Default)]
pub struct InputContext {
    pub activity: Activity,
    pub grasp: Grasp,
    pub comfort: Comfort,
    /// Of the hand whose controls are being looked up: what it points at, and whether it is the
    /// one that the player writes with.
    pub panel: Option<PanelPart>,
    pub is_main_hand: bool,
}

/// The conditions that bindings have.
impl InputContext {
    pub(super) fn always(&self) -> bool {
        true
    }

    pub(super) fn in_dialog(&self) -> bool {
        matches!(self.activity, Activity::Dialog | Activity::Typing | Activity::NamingKey)
    }

    pub(super) fn typing(&self) -> bool {
        self.activity == Activity::Typing
    }

    pub(super) fn building_or_typing(&self) -> bool {
        self.building() || self.typing()
    }

    pub(super) fn playing(&self) -> bool {
        !self.in_dialog()
    }

    pub(super) fn on_panel(&self) -> bool {
        self.panel.is_some()
    }

    pub(super) fn on_panel_bar(&self) -> bool {
        self.panel == Some(PanelPart::Bar)
    }

    pub fn building(&self) -> bool {
        self.activity == Activity::Building
    }

    pub(super) fn in_the_park(&self) -> bool {
        self.walking() || self.driving()
    }

    pub(super) fn busy(&self) -> bool {
        self.building() && self.grasp != Grasp::Nothing
    }

    pub(super) fn dragging(&self) -> bool {
        self.grasp.is_drag()
    }

    pub(super) fn adjusting(&self) -> bool {
        self.grasp == Grasp::Dragging
    }

    pub(super) fn building_without_drag(&self) -> bool {
        self.building() && !self.dragging()
    }

    pub(super) fn building_empty_handed(&self) -> bool {
        self.building() && !self.grasp.is_holding()
    }

    pub(super) fn building_with_main_hand(&self) -> bool {
        self.building_without_drag() && self.is_main_hand
    }

    pub(super) fn walking(&self) -> bool {
        matches!(self.activity, Activity::Walking { .. })
    }

    pub(super) fn following(&self) -> bool {
        matches!(self.activity, Activity::Walking { is_followed: true, .. })
    }

    pub(super) fn near_ride(&self) -> bool {
        matches!(self.activity, Activity::Walking { is_near_ride: true, .. })
    }

    /// A stick walks a miniature, but the player only if they have asked for that.
    pub(super) fn walking_by_stick(&self) -> bool {
        self.following() || (self.walking() && self.comfort.smooth_movement && !self.is_main_hand)
    }

    pub(super) fn aboard(&self) -> bool {
        self.riding() || self.driving()
    }

    pub(super) fn riding(&self) -> bool {
        matches!(self.activity, Activity::Riding { .. })
    }

    pub(super) fn waiting_to_go(&self) -> bool {
        self.activity == Activity::Riding { is_waiting: true }
    }

    pub(super) fn driving(&self) -> bool {
        matches!(self.activity, Activity::Driving(_))
    }

    pub(super) fn in_boat(&self) -> bool {
        self.activity == Activity::Driving(CraftPhysics::Boat)
    }

    pub(super) fn in_tank(&self) -> bool {
        self.activity == Activity::Driving(CraftPhysics::Tank)
    }

    pub(super) fn on_bird(&self) -> bool {
        self.activity == Activity::Driving(CraftPhysics::Bird)
    }
}
