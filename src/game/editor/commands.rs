//! Edits that come from a button or a key, not from the pointer.

use super::bending::{changed, propose};
use super::{Axis, Carrying, Context, Editor, EndHandle, Gesture, PieceId, Tool};
use crate::game::command::EditCommand;
use crate::game::document::Document;
use crate::park::History;
use crate::shaping::{self, PieceKind};
use crate::track::OpenEnd;

const NO_OPEN_END: &str = "The circuit is closed. Erase a piece to open it.";

impl Editor {
    pub fn apply(&mut self, command: EditCommand, context: &mut Context) {
        if command == EditCommand::Place {
            return self.place_unaimed(context);
        }
        let carried = self.carried();
        self.drop_gesture();
        let selected = self.selected.map(|piece| PieceId { coaster: self.coaster, piece });
        match (command, selected) {
            (EditCommand::Tool(tool), _) => (self.tool, self.selected) = (tool, None),
            (EditCommand::Pick(kind), _) if carried != Some(kind) => self.pick_up(kind, context),
            (EditCommand::CloseCircuit, _) => self.close_circuit(context.document),
            (EditCommand::Undo, _) => self.travel(History::undo, carried, context.document),
            (EditCommand::Redo, _) => self.travel(History::redo, carried, context.document),
            (EditCommand::Delete, Some(id)) => self.erase(id, context.document),
            (EditCommand::Step(axis, steps), Some(id)) => self.step(id, axis, steps, context),
            (EditCommand::Section(section), Some(id)) => {
                if let Ok(track) = context
                    .document
                    .layout(id.coaster)
                    .track()
                    .with_section(id.piece, Some(section))
                {
                    context.document.set_track(id.coaster, track);
                }
            }
            _ => {}
        }
    }

    /// Lets go of what is held; failing that, of the selection; and failing that, of the tool.
    pub fn cancel(&mut self) {
        if self.gesture.is_some() {
            self.drop_gesture();
        } else if self.selected.take().is_none() {
            self.tool = Tool::Shape;
        }
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// The end that building goes on from.
    pub fn open_end(&self, document: &Document) -> Option<OpenEnd> {
        document.layout(self.coaster).track().open_ends().next()
    }

    fn pick_up(&mut self, kind: PieceKind, context: &Context) {
        if EndHandle::all(context.document, context.eye).next().is_none() {
            self.feedback.notice = Some(NO_OPEN_END.into());
            return;
        }
        (self.tool, self.selected) = (Tool::Shape, None);
        self.gesture = Some(Gesture::Carrying(Carrying::from_palette(kind)));
    }

    fn place_unaimed(&mut self, context: &mut Context) {
        let carried = self.gesture.take_if(|gesture| matches!(gesture, Gesture::Carrying(_)));
        let Some(Gesture::Carrying(mut carrying)) = carried else { return };
        let end =
            carrying.ends(context.document, context.eye).find(|end| end.coaster == self.coaster);
        self.snap_to(&mut carrying, end, context.document);
        if self.place(&mut carrying, context.document) {
            self.gesture = Some(Gesture::Carrying(carrying));
        }
    }

    fn close_circuit(&mut self, document: &mut Document) {
        let Some(end) = self.open_end(document) else { return };
        self.selected = None;
        self.propose(self.coaster, shaping::close(document.layout(self.coaster), end));
        self.commit(document);
    }

    /// Undoes or redoes. A palette piece stays in the hand, and the selection stays too if the
    /// pieces have kept their numbers.
    fn travel(
        &mut self,
        step: fn(&mut History),
        carried: Option<PieceKind>,
        document: &mut Document,
    ) {
        let joints = |document: &Document, coaster| {
            document
                .park()
                .coasters
                .get(coaster)
                .map(|c: &crate::park::Coaster| c.track.joints().len())
        };
        let before = joints(document, self.coaster);
        document.change(step);
        let renumbered = joints(document, self.coaster) != before;
        self.coaster = self.coaster.min(document.coasters().len() - 1);
        self.selected = self
            .selected
            .filter(|&piece| !renumbered && document.layout(self.coaster).span(piece).is_some());
        self.gesture = carried.map(|kind| Gesture::Carrying(Carrying::from_palette(kind)));
    }

    pub(super) fn erase(&mut self, id: PieceId, document: &mut Document) {
        match document.layout(id.coaster).track().with_section(id.piece, None) {
            Ok(track) => {
                document.set_track(id.coaster, track);
                (self.coaster, self.selected, self.hover) = (id.coaster, None, None);
                self.feedback.tick = true;
            }
            Err(fault) => self.feedback.notice = Some(format!("Not erased: {fault}.")),
        }
    }

    fn step(&mut self, id: PieceId, axis: Axis, steps: f64, context: &mut Context) {
        let angle = context.settings.angle_snap.degrees().unwrap_or(1.0).to_radians();
        let mut change = [0.0; 4];
        change[axis as usize] = steps * if axis == Axis::Length { 1.0 } else { angle };
        let layout = context.document.layout(id.coaster);
        let shape = changed(&layout.track().grip(id.piece), change, context.settings);
        self.propose(id.coaster, propose(layout, id.piece, shape));
        self.selected = self.commit(context.document).or(self.selected);
    }
}
