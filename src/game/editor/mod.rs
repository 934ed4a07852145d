//! The track editor. It sees only a [`Pointer`], so it is the same for a hand and a mouse.

mod bending;
mod carrying;
mod commands;
mod draw;
mod gizmo;
mod hints;
mod picking;
mod pulling;

use glam::DVec3;

use self::bending::Bending;
use self::carrying::Carrying;
pub use self::gizmo::{Axis, Gizmo};
pub use self::hints::Hint;
pub use self::picking::EndHandle;
use self::picking::{Hit, Target};
use self::pulling::Pulling;
use super::document::Document;
use super::pointer::Pointer;
use crate::formats::Settings;
use crate::scene::CoasterModel;
use crate::shaping::{PieceKind, Proposal, Refusal};
use crate::track::Layout;

/// In a headset, ground farther off than this many metres of room is too far to drag.
const SLIDE_REACH: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// Selects and bends pieces, and pulls new track.
    #[default]
    Shape,
    /// Pulls a piece off an end, to snap it on elsewhere.
    Move,
    Erase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PieceId {
    pub coaster: usize,
    pub piece: usize,
}

/// What the pointer is in the middle of.
enum Gesture {
    Bending(Bending),
    Pulling(Pulling),
    Carrying(Carrying),
    /// Dragging the ground by this point of it.
    Sliding {
        anchor: DVec3,
        moved: bool,
    },
}

/// An edit that is shown but not yet made.
struct Preview {
    coaster: usize,
    proposal: Proposal,
    model: CoasterModel,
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
    pub notice: Option<String>,
}

#[derive(Default)]
pub struct Editor {
    tool: Tool,
    /// The coaster that was last worked on.
    coaster: usize,
    selected: Option<usize>,
    /// Which of the selected piece's bones has the rings, if not the middle one.
    bone: Option<usize>,
    hover: Option<Hit>,
    gesture: Option<Gesture>,
    preview: Option<Preview>,
    /// Why the gesture cannot go where the pointer is.
    refusal: Option<Refusal>,
    feedback: Feedback,
}

impl Editor {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn coaster(&self) -> usize {
        self.coaster
    }

    pub fn selected(&self) -> Option<usize> {
        self.selected
    }

    /// The palette's piece that is being carried.
    pub fn carried(&self) -> Option<PieceKind> {
        match &self.gesture {
            Some(Gesture::Carrying(carrying)) => carrying.kind(),
            _ => None,
        }
    }

    /// Whether the pointer holds something, and so should pass over panels.
    pub fn is_dragging(&self) -> bool {
        !matches!(self.gesture, None | Some(Gesture::Carrying(_)))
    }

    /// Whether the stick or the wheel is the gesture's to use.
    pub fn takes_push(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Bending(_) | Gesture::Pulling(_)))
    }

    /// The point of the park that is pointed at or held.
    pub fn pointed_at(&self) -> Option<DVec3> {
        match &self.gesture {
            None => self.hover.map(|hit| hit.point),
            Some(Gesture::Sliding { anchor, .. }) => Some(*anchor),
            Some(Gesture::Pulling(pulling)) => Some(pulling.target()),
            Some(Gesture::Carrying(carrying)) => carrying.snapped_at(),
            Some(Gesture::Bending(_)) => None,
        }
    }

    pub fn take_feedback(&mut self) -> Feedback {
        std::mem::take(&mut self.feedback)
    }

    /// A coaster as it is shown, with any preview in place.
    pub fn shown<'a>(&'a self, document: &'a Document, coaster: usize) -> &'a Layout {
        match &self.preview {
            Some(preview) if preview.coaster == coaster => &preview.proposal.layout,
            _ => document.layout(coaster),
        }
    }

    /// `pointer` is `None` while there is none, which lets go of a drag without making it.
    pub fn update(&mut self, pointer: Option<&Pointer>, context: &mut Context) {
        self.hover = None;
        let Some(pointer) = pointer else {
            if self.is_dragging() {
                self.drop_gesture();
            }
            return;
        };
        match self.gesture.take() {
            Some(gesture) => self.gesture = self.carry_on(gesture, pointer, context),
            None if pointer.on_panel => {}
            None => {
                self.hover = self.pick(pointer, context);
                if let Some(hit) = self.hover.filter(|_| pointer.select.pressed) {
                    self.gesture = self.press(hit, pointer, context);
                }
            }
        }
    }

    fn press(&mut self, hit: Hit, pointer: &Pointer, context: &mut Context) -> Option<Gesture> {
        match (hit.target, self.tool) {
            (Target::Ground, _) => Some(Gesture::Sliding { anchor: hit.point, moved: false }),
            (Target::End(handle), _) => {
                (self.coaster, self.selected) = (handle.coaster, None);
                Some(Gesture::Pulling(Pulling::new(handle, hit.point, pointer)))
            }
            (Target::Handle(handle), _) => {
                self.bone = handle.bone().or(self.bone);
                let gizmo = self.gizmo(context.document, context.eye)?;
                Some(Gesture::Bending(Bending::new(gizmo, handle, hit.point, pointer)))
            }
            (Target::Piece(id), Tool::Shape) => {
                (self.coaster, self.selected, self.bone) = (id.coaster, Some(id.piece), None);
                None
            }
            (Target::Piece(id), Tool::Move) => {
                let carrying = Carrying::pull_off(context.document, id);
                carrying
                    .map_err(|reason| self.feedback.notice = Some(reason.into()))
                    .ok()
                    .map(Gesture::Carrying)
            }
            (Target::Piece(id), Tool::Erase) => {
                self.erase(id, context.document);
                None
            }
        }
    }

    /// Takes a gesture through one frame, and gives it back unless it is over.
    fn carry_on(
        &mut self,
        mut gesture: Gesture,
        pointer: &Pointer,
        context: &mut Context,
    ) -> Option<Gesture> {
        match &mut gesture {
            Gesture::Bending(bending) => self.bend(bending, pointer, context),
            Gesture::Pulling(pulling) => self.pull(pulling, pointer, context),
            Gesture::Carrying(carrying) => {
                return self.carry(carrying, pointer, context).then_some(gesture);
            }
            Gesture::Sliding { anchor, moved } => self.slide(*anchor, moved, pointer),
        }
        if pointer.select.down {
            return Some(gesture);
        }
        let made = self.commit(context.document);
        match gesture {
            Gesture::Sliding { moved: false, .. } => self.selected = None,
            Gesture::Bending(_) => self.selected = made.or(self.selected),
            _ => {}
        }
        None
    }

    fn slide(&mut self, anchor: DVec3, moved: &mut bool, pointer: &Pointer) {
        *moved |= pointer.miss(anchor, 0.0) > 1.0;
        if let Some(point) = ground_point(pointer).filter(|_| *moved) {
            self.feedback.slide += anchor - point;
        }
    }

    fn propose(&mut self, coaster: usize, proposal: Result<Proposal, Refusal>) {
        self.refusal = proposal.as_ref().map_or_else(|refusal| Some(*refusal), |p| p.refusal);
        self.preview = proposal.ok().map(|proposal| Preview {
            coaster,
            model: CoasterModel::standing(&proposal.layout),
            proposal,
        });
    }

    /// Makes the previewed edit, and gives its first piece; or says why it cannot be made.
    fn commit(&mut self, document: &mut Document) -> Option<usize> {
        let refusal = self.refusal.take();
        let Some(Preview { coaster, proposal, .. }) =
            self.preview.take().filter(|p| p.proposal.refusal.is_none())
        else {
            self.feedback.notice = refusal.map(|refusal| format!("Not built: {refusal}."));
            return None;
        };
        if proposal.layout.is_closed() && !document.layout(coaster).is_closed() {
            self.feedback.notice = Some("The circuit is closed. Take a ride!".into());
        }
        document.set_track(coaster, proposal.layout.track().clone());
        (self.coaster, self.feedback.tick) = (coaster, true);
        Some(proposal.pieces.start)
    }

    /// Lets go of whatever the pointer holds, and changes nothing.
    pub fn drop_gesture(&mut self) {
        (self.gesture, self.preview, self.refusal) = (None, None, None);
    }
}

/// Where the pointer meets the ground, if that is near enough to drag it by.
fn ground_point(pointer: &Pointer) -> Option<DVec3> {
    let reach = pointer.hand.map_or(pointer.ray.origin.y * 12.0, |hand| hand.scale * SLIDE_REACH);
    pointer
        .ray
        .on_plane(DVec3::ZERO, DVec3::Y)
        .filter(|point| point.distance(pointer.ray.origin) < reach)
}
