//! What is selected, and the commands that act on it.

use std::ops::{Range, RangeInclusive};

use super::{Editor, PieceId, Tool};
use crate::game::command::SelectionCommand;
use crate::game::document::Document;
use crate::shaping::{self, Proposal, Refusal};
use crate::track::{Edit, Fault};

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Piece(usize),
    Joint(usize),
    Stretch(Range<usize>),
}

impl Selection {
    /// Empty for a joint.
    pub fn pieces(&self) -> Range<usize> {
        match self {
            Self::Piece(piece) => *piece..piece + 1,
            Self::Joint(joint) => *joint..*joint,
            Self::Stretch(pieces) => pieces.clone(),
        }
    }

    pub fn joints(&self) -> RangeInclusive<usize> {
        self.pieces().start..=self.pieces().end
    }

    /// The joint that it turns about.
    pub fn pivot(&self) -> usize {
        self.pieces().start.midpoint(self.pieces().end)
    }
}

impl Editor {
    pub fn selection(&self) -> Option<&Selection> {
        self.selection.as_ref()
    }

    /// Forgets a selection that an edit has taken away.
    pub(super) fn check_selection(&mut self, document: &Document) {
        let track = document.layout(self.coaster).track();
        self.selection.take_if(|selection| match selection {
            Selection::Joint(joint) => *joint >= track.joints().len(),
            _ => !track.is_stretch(&selection.pieces()),
        });
        self.stretch_from.take_if(|_| self.selection.is_none());
        self.prop.take_if(|_| !matches!(self.tool, Tool::Land(_)));
    }

    pub(super) fn choose_piece(
        &mut self,
        PieceId { coaster, piece }: PieceId,
        along: f64,
        document: &mut Document,
    ) {
        self.work_on(coaster);
        let layout = document.layout(coaster);
        (self.bone, self.mark) = (None, layout.leg(piece).map(|leg| leg.start + along));
        let stretch = self.stretch_from.take().map(|from| from.min(piece)..from.max(piece) + 1);
        self.selection =
            Some(match (self.tool, stretch.filter(|pieces| layout.track().is_stretch(pieces))) {
                (Tool::Stretch, Some(pieces)) => Selection::Stretch(pieces),
                (Tool::Stretch, None) => {
                    self.stretch_from = Some(piece);
                    Selection::Stretch(piece..piece + 1)
                }
                (Tool::Joints, _)
                    if along * 2.0 > layout.span(piece).map_or(0.0, |span| span.length()) =>
                {
                    Selection::Joint(layout.track().after(piece))
                }
                (Tool::Joints, _) => Selection::Joint(piece),
                _ => Selection::Piece(piece),
            });
        if self.tool == Tool::Erase {
            self.change_selection(SelectionCommand::Delete, document);
            (self.selection, self.hover, self.mark) = (None, None, None);
        }
    }

    pub(super) fn change_selection(&mut self, command: SelectionCommand, document: &mut Document) {
        let Some(selection) = self.selection.clone() else {
            self.feedback.notice = Some("Select some track first.".into());
            return;
        };
        let (built, pieces) = (&document.coasters()[self.coaster], selection.pieces());
        let (layout, track) = (built.layout(), built.layout().track());
        let judged = |edit: Result<Edit, Fault>| Ok::<_, Refusal>(Proposal::judge(layout, edit?));
        // Taking track away or changing what it does is never refused for its shape.
        let unjudged = |track: Result<_, Fault>, pieces| {
            Ok(Proposal { refusal: None, ..judged(track.map(|track| Edit { track, pieces }))? })
        };
        let proposal = match command {
            SelectionCommand::Delete if pieces.is_empty() => judged(track.merged(pieces.start)),
            _ if pieces.is_empty() => return,
            SelectionCommand::Delete => unjudged(track.without(&pieces), 0..0),
            SelectionCommand::Section(section) => {
                unjudged(track.with_sections(&pieces, Some(section)), pieces.clone())
            }
            SelectionCommand::Split => judged(layout.split(pieces.start)),
            SelectionCommand::Insert => judged(track.inserted(pieces.end - 1)),
            SelectionCommand::Mirror => judged(track.mirrored(&pieces)),
            SelectionCommand::Smooth => shaping::smoothen(layout, &pieces),
            SelectionCommand::AutoBank => shaping::auto_bank(layout, &built.report, &pieces),
            SelectionCommand::Copy => {
                self.clipboard = Some(layout.pinned_run(&pieces, |_| 1).into());
                self.feedback.notice =
                    Some("Copied. Paste, under Pieces, adds it at the open end.".into());
                return;
            }
        };
        if let Some(made) = self.make(document, proposal) {
            self.stretch_from = None;
            self.selection = Some(match selection {
                Selection::Piece(_) if made.len() == 1 || command == SelectionCommand::Split => {
                    Selection::Piece(made.start)
                }
                _ => Selection::Stretch(made),
            });
        }
    }
}
