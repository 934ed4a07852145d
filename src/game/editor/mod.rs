//! The editor of track and land. It sees only a [`Pointer`], so it is the same for a hand and a mouse.

mod arranging;
mod bending;
mod carrying;
mod commands;
mod courses;
mod draw;
mod gestures;
mod gizmo;
mod grab;
mod hints;
mod landscaping;
mod offers;
mod picking;
mod pulling;
mod quantities;
mod selection;
mod sketching;

use std::ops::Range;
use std::rc::Rc;

use glam::DVec3;

use self::carrying::Carrying;
use self::gestures::Gesture;
pub use self::gizmo::{Axis, Gizmo};
pub use self::hints::Hint;
pub use self::landscaping::{BrushSize, LandTool};
pub use self::offers::Offer;
pub use self::picking::EndHandle;
use self::picking::{Hit, Target};
pub use self::quantities::Quantity;
pub use self::selection::Selection;
use super::document::{CompiledCoaster, Document};
use crate::formats::Settings;
use crate::math::Sphere;
use crate::park::Craft;
use crate::shaping::{ForceRequest, PieceKind, Proposal, Refusal, Side};
use crate::track::Joint;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// Selects and bends pieces, and pulls new track.
    #[default]
    Shape,
    /// Moves, turns and banks joints.
    Joints,
    /// Selects several pieces.
    Stretch,
    /// Draws track in the air.
    Draw,
    /// Pulls a piece off an end, to snap it on elsewhere.
    Move,
    Erase,
    Land(LandTool),
    /// Moves the gates of an attraction.
    Course(Craft),
    /// Places an attraction.
    Site(Craft),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PieceId {
    pub coaster: usize,
    pub piece: usize,
}

/// An edit that is shown, with its own test run, but not yet made.
struct Preview {
    coaster: usize,
    built: CompiledCoaster,
    pieces: Range<usize>,
    refused: bool,
}

/// What the editor needs from the rest of the game.
pub struct Context<'a> {
    pub document: &'a mut Document,
    pub settings: &'a Settings,
    /// Where the player looks from, which sizes the handles.
    pub eye: DVec3,
}

/// What the editor asks of the rest of the game.
#[derive(Default)]
pub struct Feedback {
    /// Something snapped, and the hand should feel it.
    pub tick: bool,
    /// Move the player through the park by this much.
    pub slide: DVec3,
    /// Something new that should be in view.
    pub show: Option<Sphere>,
    /// Take the player close to the open end.
    pub go_to_end: bool,
    pub notice: Option<String>,
}

#[derive(Default)]
pub struct Editor {
    tool: Tool,
    /// The coaster that was last worked on.
    coaster: usize,
    selection: Option<Selection>,
    /// Which of the selected piece's bones has the rings, if not the middle one.
    bone: Option<usize>,
    /// The first piece of a stretch whose last is still to be chosen.
    stretch_from: Option<usize>,
    hover: Option<Hit>,
    gesture: Option<Gesture>,
    offer: Option<Offer>,
    preview: Option<Preview>,
    /// Why what the player is asking for cannot be built.
    refusal: Option<Refusal>,
    /// Distances on the coaster's route: the one chosen, and the one pointed at on the graph.
    mark: Option<f64>,
    pub on_graph: Option<f64>,
    side: Side,
    force: ForceRequest,
    clipboard: Option<Rc<[Joint]>>,
    brush: BrushSize,
    /// The selected piece of scenery.
    prop: Option<usize>,
    feedback: Feedback,
}

impl Editor {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn coaster(&self) -> usize {
        self.coaster
    }

    pub fn mark(&self) -> Option<f64> {
        self.mark
    }

    /// The distance on the route that is pointed at, on the graph or the track, or else marked.
    pub fn attended(&self, document: &Document) -> Option<f64> {
        let on_track = match self.hover.map(|hit| hit.target) {
            Some(Target::Piece(id, along)) if id.coaster == self.coaster => {
                document.layout(id.coaster).leg(id.piece).map(|leg| leg.start + along)
            }
            _ => None,
        };
        self.on_graph.or(on_track).or(self.mark)
    }

    /// The palette's piece that is being carried.
    pub fn carried(&self) -> Option<PieceKind> {
        match &self.gesture {
            Some(Gesture::Carrying(carrying)) => carrying.kind(),
            _ => None,
        }
    }

    pub fn take_feedback(&mut self) -> Feedback {
        std::mem::take(&mut self.feedback)
    }

    /// A coaster as it is shown, with any preview in place.
    pub fn shown<'a>(&'a self, document: &'a Document, coaster: usize) -> &'a CompiledCoaster {
        match &self.preview {
            Some(preview) if preview.coaster == coaster => &preview.built,
            _ => &document.coasters()[coaster],
        }
    }

    /// Whether a coaster is shown with an edit that its trains do not know of.
    pub fn is_previewing(&self, coaster: usize) -> bool {
        self.preview.as_ref().is_some_and(|preview| preview.coaster == coaster)
    }

    pub fn work_on(&mut self, coaster: usize) {
        if std::mem::replace(&mut self.coaster, coaster) != coaster {
            (self.selection, self.stretch_from, self.mark) = (None, None, None);
        }
    }

    fn propose(
        &mut self,
        document: &Document,
        coaster: usize,
        proposal: Result<Proposal, Refusal>,
    ) {
        let proposal = proposal
            .map(|proposal| proposal.above(&document.land().terrain, document.layout(coaster)));
        self.refusal = proposal.as_ref().map_or_else(|refusal| Some(*refusal), |p| p.refusal);
        self.preview = proposal.ok().map(|Proposal { layout, pieces, refusal }| {
            let built = document.preview(coaster, layout);
            Preview { coaster, built, pieces, refused: refusal.is_some() }
        });
    }

    /// Makes the previewed edit, and gives its pieces; or says why it cannot be made.
    fn commit(&mut self, document: &mut Document) -> Option<Range<usize>> {
        let refusal = self.refusal.take();
        let Some(Preview { coaster, built, pieces, .. }) =
            self.preview.take().filter(|preview| !preview.refused)
        else {
            self.feedback.notice = refusal.map(|refusal| format!("Not built: {refusal}."));
            return None;
        };
        if built.layout().is_closed() && !document.layout(coaster).is_closed() {
            self.feedback.notice = Some("The circuit is closed. Take a ride!".into());
        }
        document.set_track(coaster, built.layout().track().clone());
        self.work_on(coaster);
        self.feedback.tick = true;
        Some(pieces)
    }

    /// Makes an edit of the coaster in hand at once, if it can be made.
    fn make(
        &mut self,
        document: &mut Document,
        proposal: Result<Proposal, Refusal>,
    ) -> Option<Range<usize>> {
        self.propose(document, self.coaster, proposal);
        self.commit(document)
    }

    /// Drops whatever is held or on offer, and changes nothing.
    pub fn drop_gesture(&mut self) {
        (self.gesture, self.offer, self.preview, self.refusal) = (None, None, None, None);
    }

    /// Drops whatever the pointer holds, but keeps an offer.
    pub fn let_go(&mut self) {
        match self.offer {
            Some(_) => self.gesture = None,
            None => self.drop_gesture(),
        }
    }
}
