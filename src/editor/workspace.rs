//! What the tools share, and what outlasts a change of tool.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::element_work::ElementWork;
use super::picking::Hit;
use super::preview::Preview;
use super::selection::Selection;
use super::tool_kind::{BrushSize, ToolKind};
use super::transaction::Transaction;
use crate::input::PointingHand;
use crate::math::Subject;
use crate::park::land::{Paving, PropGroup, PropId};
use crate::park::{AttractionId, Coaster, CoasterId};
use crate::shaping::Departure;
use crate::sim::GuestId;
use crate::track::Track;

const DEPARTURE_SECONDS: f64 = 12.0;

/// What the editor asks of the rest of the game.
#[derive(Default)]
pub struct Feedback {
    /// Something snapped, and the hand should feel it.
    pub tick: bool,
    /// Move the player through the park by this much.
    pub slide: DVec3,
    /// Something new that should be in view.
    pub show: Option<Subject>,
    /// Something that the player has just touched, and that a headset's panels should not hide.
    pub uncover: Option<Subject>,
    /// Take the player close to this point.
    pub go_to: Option<DVec3>,
    /// The player has put the model rider down, and is to become them.
    pub landing: Option<Landing>,
    pub notice: Option<String>,
    /// The notice is of something that has been taken away, and comes with a way to undo that.
    pub offers_undo: bool,
}

/// Where the model rider can be put.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    Train(CoasterId),
    Craft(AttractionId),
    Ground(DVec2),
}

pub struct Workspace {
    pub tool: ToolKind,
    /// Set it to change tools.
    pub next_tool: Option<ToolKind>,
    /// The one that a transient tool gives way to.
    pub resting_tool: ToolKind,
    pub hover: Option<Hit>,
    /// The hand that edits, in a headset.
    pub hand: Option<PointingHand>,

    /// The coaster that was last worked on, and the part of its track that is selected.
    pub coaster: CoasterId,
    pub selection: Option<Selection>,
    /// Distances on its route: the one chosen, and the one pointed at on the graph.
    pub mark: Option<f64>,
    pub on_graph: Option<f64>,
    pub props: BTreeSet<PropId>,
    /// Scenery that has been copied, for the stamp to set down.
    pub stamp: Option<Arc<PropGroup>>,
    pub paving: Paving,
    pub attraction: Option<AttractionId>,

    /// The selected one, and whether the view keeps with them.
    pub guest: Option<GuestId>,
    pub is_following: bool,
    pub elements: ElementWork,
    pub clipboard: Option<Track>,
    /// A coaster that is about to be set down.
    pub newcomer: Option<Coaster>,
    /// What to say has been taken away, once the edit that is being made is shown.
    pub removal: Option<String>,
    pub brush: BrushSize,
    /// Whether a stroke that ends in mid-air is brought round to its start.
    pub closes_strokes: bool,
    /// Where the last edit had to leave the player's line, and the seconds that this has shown.
    pub departures: Vec<Departure>,
    pub departures_age: f64,

    pub preview: Preview,
    /// The edit that is being made.
    pub transaction: Option<Transaction>,
    pub feedback: Feedback,
}

impl Workspace {
    pub fn new(coaster: CoasterId) -> Self {
        Self {
            tool: ToolKind::Shape,
            next_tool: None,
            resting_tool: ToolKind::Shape,
            hover: None,
            hand: None,
            coaster,
            selection: None,
            mark: None,
            on_graph: None,
            props: BTreeSet::new(),
            stamp: None,
            paving: Paving::default(),
            attraction: None,
            guest: None,
            is_following: false,
            elements: ElementWork::default(),
            clipboard: None,
            newcomer: None,
            removal: None,
            brush: BrushSize::default(),
            closes_strokes: true,
            departures: Vec::new(),
            departures_age: 0.0,
            preview: Preview::default(),
            transaction: None,
            feedback: Feedback::default(),
        }
    }

    pub fn work_on(&mut self, coaster: CoasterId) {
        if coaster != self.coaster {
            self.coaster = coaster;
            self.selection = None;
            self.mark = None;
        }
    }

    /// Lets departures go once they have been seen.
    pub fn age(&mut self, seconds: f64) {
        self.departures_age += seconds;
        if self.departures_age > DEPARTURE_SECONDS {
            self.departures.clear();
        }
    }

    pub fn deselect(&mut self) {
        self.selection = None;
        self.props.clear();
        self.guest = None;
        self.is_following = false;
        self.elements.choosing = None;
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.feedback.notice = Some(text.into());
    }

    /// A preview that is being made real stays, or the edit would be lost.
    pub fn discard_preview(&mut self) {
        if self.transaction.is_none() {
            self.preview = Preview::default();
            self.elements.pending = None;
            self.elements.is_key_held = false;
        }
    }
}
