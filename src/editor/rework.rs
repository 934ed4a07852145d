//! An edit of a whole ride. Besides track, it may bring a new coaster, and it
//! clears away the scenery that is in its way.

use crate::document::ColourScale;
use crate::formats::Settings;
use crate::park::{Coaster, Land, Park};
use crate::shaping::Departure;
use crate::train::WarningKind;

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// A stroke that is still being drawn, and so has faults that will not last.
    Growing,
    Drawn,
    Redrawn,
    Pushed,
    /// Moved as a whole, or new to the park.
    Placed,
    /// Of one kind of warning, or of all.
    Repaired(Option<WarningKind>),
}

/// What comes with a draft of a whole ride.
pub struct Rework {
    /// It need not be in the park yet.
    pub design: Coaster,
    pub land: Land,
    pub cleared_props: usize,
    pub departures: Vec<Departure>,
    pub occasion: Occasion,
}

impl Occasion {
    /// Whether the player has asked for this kind of warning to be cleared.
    pub fn mends(self, kind: WarningKind) -> bool {
        self == Self::Repaired(None) || self == Self::Repaired(Some(kind))
    }
    /// What the colour of a draft's track shows. A stroke always shows what riders would feel.
    pub fn colour_scale(self, settings: &Settings) -> Option<ColourScale> {
        let while_growing = (self == Self::Growing).then_some(ColourScale::VERTICAL);
        settings.colour_scale().or(while_growing)
    }
}

impl Rework {
    pub fn apply_to(&self, park: &mut Park) {
        match park.coaster_index(self.design.id) {
            Some(index) => park.coasters[index] = self.design.clone(),
            None => park.coasters.push(self.design.clone()),
        }
        park.land = self.land.clone();
    }
    /// What the player is told once it is built, besides how the ride runs.
    pub fn remarks(&self) -> String {
        let mut remarks = String::new();
        if !self.departures.is_empty() {
            remarks += " Your shape was eased where it was too tight or too close.";
        }
        remarks + &made_way(self.cleared_props)
    }
}

/// What is said of some scenery that has been cleared away, after another sentence.
pub fn made_way(props: usize) -> String {
    match props {
        0 => String::new(),
        1 => " One piece of scenery made way.".into(),
        count => format!(" {count} pieces of scenery made way."),
    }
}
