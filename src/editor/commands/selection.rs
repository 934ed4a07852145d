//! Commands that change the selected track.

use std::ops::Range;

use super::element;
use crate::document::CompiledCoaster;
use crate::editor::context::EditContext;
use crate::editor::selection::Selection;
use crate::editor::transaction::SelectAfter;
use crate::shaping::{self, ElementEdit, Proposal, Refusal};
use crate::track::{Edit, Layout, Section, Track};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SelectionCommand {
    Delete,
    Section(Section),
    Split,
    Insert,
    AutoBank,
    Smooth,
    Mirror,
    Copy,
}

impl SelectionCommand {
    pub(super) fn apply(self, context: &mut EditContext) {
        let Some(selection) = context.workspace.selection.clone() else {
            return context.workspace.notify("Select some track first.");
        };
        let pieces = selection.pieces();
        match (self, selection) {
            (Self::Delete, Selection::Joint(joint)) => {
                context.shape(SelectAfter::MadeStretch, move |coaster, _| {
                    Ok(Proposal::judge(coaster.layout(), coaster.track().merged(joint)?))
                });
            }
            (_, Selection::Joint(_)) => {}
            (Self::Delete, Selection::Element(_)) => {
                let removed =
                    context.view().selected_element().map_or("", |laid| laid.kind().name());
                context.workspace.removal = Some(format!("Removed: {removed}."));
                element::edit_selected(ElementEdit::Remove, context);
            }
            (Self::Delete, _) => delete_pieces(pieces, context),
            (Self::Copy, _) => match context.view().coaster().layout().excerpt(&pieces) {
                Ok(excerpt) => {
                    context.workspace.clipboard = Some(excerpt);
                    context.workspace.notify(
                        "Copied. Paste adds it at the open end, or after a selected element.",
                    );
                }
                Err(fault) => context.workspace.notify(format!("Not copied: {fault}.")),
            },
            (_, selection) => {
                let select = match selection {
                    Selection::Piece(_) if self == Self::Split => SelectAfter::FirstPieceMade,
                    Selection::Piece(_) => SelectAfter::Made,
                    _ => SelectAfter::MadeStretch,
                };
                context.shape(select, move |coaster, _| self.propose(coaster, pieces));
            }
        }
    }

    fn propose(self, coaster: &CompiledCoaster, pieces: Range<usize>) -> Result<Proposal, Refusal> {
        let layout = coaster.layout();
        let track = layout.track();
        let edit = match self {
            Self::Section(section) => {
                return Ok(unjudged(layout, track.with_sections(&pieces, Some(section))?, pieces));
            }
            Self::Delete => return Ok(unjudged(layout, track.without(&pieces)?, 0..0)),
            Self::Smooth => return shaping::smoothen(layout, &pieces),
            Self::AutoBank => return shaping::auto_bank(layout, &coaster.report, &pieces),
            Self::Split => layout.split(pieces.start)?,
            Self::Insert => track.inserted(pieces.end - 1)?,
            Self::Mirror => track.mirrored(&pieces)?,
            Self::Copy => Edit { track: track.clone(), pieces },
        };
        Ok(Proposal::judge(layout, edit))
    }
}

/// Takes some pieces out of the coaster in hand.
pub fn delete_pieces(pieces: Range<usize>, context: &mut EditContext) {
    let removed =
        if pieces.len() == 1 { "a piece".into() } else { format!("{} pieces", pieces.len()) };
    context.workspace.removal = Some(format!("Removed {removed} of track."));
    context.shape(SelectAfter::MadeStretch, |coaster, _| {
        SelectionCommand::Delete.propose(coaster, pieces)
    });
}

/// Taking track away, or changing what it does, is never refused for its shape.
fn unjudged(before: &Layout, track: Track, pieces: Range<usize>) -> Proposal {
    Proposal { layout: before.edited(track), pieces, refusal: None }
}
