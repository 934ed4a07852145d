//! Edits that come from a button or a key, not from the pointer.

use super::{Carrying, Context, Editor, EndHandle, Gesture, Selection, Tool};
use crate::game::command::{CoasterCommand, EditCommand, PropCommand, SelectionCommand};
use crate::game::document::Document;
use crate::math::Sphere;
use crate::park::{History, Park};
use crate::shaping::{self, PieceKind};
use crate::track::OpenEnd;

pub const NO_OPEN_END: &str = "The circuit is closed. Erase a piece to open it.";

impl Editor {
    pub fn apply(&mut self, command: EditCommand, context: &mut Context) {
        match command {
            EditCommand::Mark(distance) => self.mark = Some(distance),
            EditCommand::Place if self.is_solving() => {}
            EditCommand::Place if self.offer.take().is_some() => {
                self.commit(context.document);
            }
            EditCommand::Place => self.place_unaimed(context),
            _ => self.apply_afresh(command, context),
        }
        self.check_selection(context.document);
    }

    /// For the commands that first drop whatever is held or on offer.
    fn apply_afresh(&mut self, command: EditCommand, context: &mut Context) {
        let (carried, offer) = (self.carried(), self.offer.take());
        self.drop_gesture();
        match command {
            EditCommand::Tool(tool) => (self.tool, self.selection, self.prop) = (tool, None, None),
            EditCommand::Course(craft, command) => {
                self.change_course(craft, command, context.document)
            }
            EditCommand::BrushSize(size) => self.brush = size,
            EditCommand::Prop(command) => self.change_prop(command, context.document),
            EditCommand::Selection(SelectionCommand::Delete) if self.prop.is_some() => {
                self.change_prop(PropCommand::Delete, context.document)
            }
            EditCommand::Pick(kind) if carried != Some(kind) => self.pick_up(kind, context),
            EditCommand::CloseCircuit => self.close_circuit(context.document),
            EditCommand::Undo => self.travel(History::undo, carried, context.document),
            EditCommand::Redo => self.travel(History::redo, carried, context.document),
            EditCommand::Set(quantity, value) => self.set(quantity, value, context),
            EditCommand::Step(quantity, steps) => {
                if let Some(value) = self.value(quantity, context.document, context.settings) {
                    self.set(quantity, quantity.stepped(value, steps, context.settings), context);
                }
            }
            EditCommand::Selection(command) => self.change_selection(command, context.document),
            EditCommand::Offer(command) => self.make_offer(command, offer, context.document),
            EditCommand::Coaster(command) => self.change_coaster(command, context.document),
            EditCommand::Pick(_) | EditCommand::Place | EditCommand::Mark(_) => {}
        }
    }

    /// Lets go of what is held; failing that, of the selection; and failing that, of the tool.
    pub fn cancel(&mut self) {
        self.stretch_from = None;
        if self.is_busy() {
            self.drop_gesture();
        } else if self.selection.take().is_none() && self.prop.take().is_none() {
            (self.tool, self.mark) = (Tool::Shape, None);
        }
    }

    /// The end that building goes on from.
    pub fn open_end(&self, document: &Document) -> Option<OpenEnd> {
        document.layout(self.coaster).track().open_ends().next()
    }

    pub fn rename(&mut self, name: String, document: &mut Document) {
        match document.park().find(Some(&name)) {
            Ok(other) if other != self.coaster => {
                self.feedback.notice = Some(format!("There is already a coaster called “{name}”."))
            }
            _ => document.edit(|park| park.coasters[self.coaster].name = name),
        }
    }

    fn change_coaster(&mut self, command: CoasterCommand, document: &mut Document) {
        let (count, current) = (document.coasters().len(), self.coaster);
        match command {
            CoasterCommand::SelectAll => {
                let track = document.layout(current).track();
                let pieces =
                    0..track.joints().iter().take_while(|joint| joint.piece.is_some()).count();
                self.feedback.notice = (pieces.end < track.piece_count()).then(|| {
                    "Only the track from the station to the first gap is selected.".into()
                });
                (self.tool, self.selection, self.stretch_from) =
                    (Tool::Stretch, Some(Selection::Stretch(pieces)), None);
                return;
            }
            CoasterCommand::Trains(trains) => {
                return document.edit(|park| park.coasters[current].trains = trains);
            }
            CoasterCommand::Style(style) => {
                return document.edit(|park| {
                    park.coasters[current].look.style =
                        crate::catalog::Catalog::builtin().track_styles[style].clone()
                });
            }
            CoasterCommand::Paint(part, colour) => {
                return document
                    .edit(|park| *park.coasters[current].look.livery.colour_mut(part) = colour);
            }
            CoasterCommand::Next => self.work_on((current + 1) % count),
            CoasterCommand::Add if count >= Park::MOST_COASTERS => {
                self.feedback.notice = Some("The park is full.".into())
            }
            CoasterCommand::Add => {
                document.edit(Park::add_coaster);
                self.work_on(count);
                self.feedback.go_to_end = true;
                return;
            }
            CoasterCommand::Remove if count > 1 => {
                document.edit(|park| drop(park.coasters.remove(current)));
                (self.coaster, self.selection, self.mark) = (current.saturating_sub(1), None, None);
            }
            CoasterCommand::Remove => {}
        }
        self.feedback.show =
            Some(Sphere::around(document.coasters()[self.coaster].model.outline()));
    }

    fn pick_up(&mut self, kind: PieceKind, context: &Context) {
        if EndHandle::all(context.document, context.eye).next().is_none() {
            self.feedback.notice = Some(NO_OPEN_END.into());
            return;
        }
        (self.tool, self.selection) = (Tool::Shape, None);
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
        self.selection = None;
        let proposal = shaping::close(document.layout(self.coaster), end);
        self.make(document, proposal);
    }

    /// Undoes or redoes. A palette piece stays in the hand, and the selection stays too if the
    /// joints have kept their numbers.
    fn travel(
        &mut self,
        step: fn(&mut History),
        carried: Option<PieceKind>,
        document: &mut Document,
    ) {
        let numbering = |document: &Document| {
            let joints = document.park().coasters.get(self.coaster)?.track.joints();
            Some((joints.len(), joints[0].pose))
        };
        let before = numbering(document);
        document.change(step);
        self.prop = None;
        if numbering(document) != before {
            self.selection = None;
        }
        self.coaster = self.coaster.min(document.coasters().len() - 1);
        self.gesture = carried.map(|kind| Gesture::Carrying(Carrying::from_palette(kind)));
    }
}
