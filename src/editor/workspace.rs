//! What the tools share, and what outlasts a change of tool.

use std::sync::Arc;

use glam::DVec3;

use super::picking::Hit;
use super::preview::Preview;
use super::selection::Selection;
use super::tool_kind::{BrushSize, ToolKind};
use super::transaction::Transaction;
use crate::math::Sphere;
use crate::park::land::PropId;
use crate::park::{AttractionId, CoasterId};
use crate::shaping::{ForceRequest, Side};
use crate::track::Joint;

/// What the editor asks of the rest of the game.
#[derive(Default)]
pub struct Feedback {
    /// Something snapped, and the hand should feel it.
    pub tick: bool,
    /// Move the player through the park by this much.
    pub slide: DVec3,
    /// Something new that should be in view.
    pub show: Option<Sphere>,
    /// Take the player close to this point.
    pub go_to: Option<DVec3>,
    pub notice: Option<String>,
}

pub struct Workspace {
    pub tool: ToolKind,
    /// Set it to change tools.
    pub next_tool: Option<ToolKind>,
    pub hover: Option<Hit>,

    /// The coaster that was last worked on, and the part of its track that is selected.
    pub coaster: CoasterId,
    pub selection: Option<Selection>,
    /// Distances on its route: the one chosen, and the one pointed at on the graph.
    pub mark: Option<f64>,
    pub on_graph: Option<f64>,
    pub prop: Option<PropId>,
    pub attraction: Option<AttractionId>,

    pub side: Side,
    pub force: ForceRequest,
    pub clipboard: Option<Arc<[Joint]>>,
    pub brush: BrushSize,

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
            hover: None,
            coaster,
            selection: None,
            mark: None,
            on_graph: None,
            prop: None,
            attraction: None,
            side: Side::default(),
            force: ForceRequest::default(),
            clipboard: None,
            brush: BrushSize::default(),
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

    pub fn deselect(&mut self) {
        self.selection = None;
        self.prop = None;
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.feedback.notice = Some(text.into());
    }

    /// A preview that is being made real stays, or the edit would be lost.
    pub fn discard_preview(&mut self) {
        if self.transaction.is_none() {
            self.preview = Preview::default();
        }
    }
}
