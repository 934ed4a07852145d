//! Track that is offered at the open end: shown first, and built only when the player agrees.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use super::{Editor, Tool};
use crate::game::command::OfferCommand;
use crate::game::document::Document;
use crate::math::Sphere;
use crate::park::{CoasterGeometry, Site};
use crate::shaping::{self, Addition, Proposal, Refusal, Side};

pub enum Offer {
    Addition(Addition),
    /// Auto-complete, while another thread is still searching.
    Solving(Receiver<Result<Proposal, Refusal>>),
    Completion,
}

impl Editor {
    pub fn offer(&self) -> Option<&Offer> {
        self.offer.as_ref()
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn can_paste(&self) -> bool {
        self.clipboard.is_some()
    }

    pub fn is_solving(&self) -> bool {
        matches!(self.offer, Some(Offer::Solving(_)))
    }

    /// The length that the offer would add, or why it cannot be built.
    pub fn offered_length(&self, document: &Document) -> Result<f64, Refusal> {
        let added = self.shown(document, self.coaster).layout().length()
            - document.layout(self.coaster).length();
        self.refusal.map_or(Ok(added), Err)
    }

    /// `before` is what was on offer until now.
    pub(super) fn make_offer(
        &mut self,
        command: OfferCommand,
        before: Option<Offer>,
        document: &Document,
    ) {
        if let OfferCommand::Side(side) = command {
            self.side = side;
        }
        let addition = match (command, before, &self.clipboard) {
            (OfferCommand::Element(element), ..)
            | (OfferCommand::Side(_), Some(Offer::Addition(Addition::Element(element, _))), _) => {
                Some(Addition::Element(element, self.side))
            }
            (OfferCommand::Force, ..) => Some(Addition::Force(self.force)),
            (OfferCommand::Paste, _, Some(run)) => Some(Addition::Copy(run.clone())),
            (OfferCommand::Complete, ..) => None,
            _ => return,
        };
        (self.tool, self.selection) = (Tool::Shape, None);
        let built = &document.coasters()[self.coaster];
        self.offer = Some(match addition {
            Some(addition) => {
                self.present(
                    document,
                    addition.propose(built.layout(), &built.report, &document.land().terrain),
                );
                Offer::Addition(addition)
            }
            None => {
                let geometries: Vec<CoasterGeometry> =
                    document.coasters().iter().map(|built| built.geometry.clone()).collect();
                let (land, index, (sender, receiver)) =
                    (document.land().clone(), self.coaster, channel());
                std::thread::spawn(move || {
                    sender
                        .send(shaping::complete(
                            &geometries[index],
                            &Site::around(&geometries, index, &land),
                        ))
                        .is_ok()
                });
                Offer::Solving(receiver)
            }
        });
    }

    pub fn collect_solution(&mut self, document: &Document) {
        let Some(Offer::Solving(receiver)) = &self.offer else { return };
        let solution = match receiver.try_recv() {
            Err(TryRecvError::Empty) => return,
            received => received.unwrap_or(Err(Refusal::NoRoute)),
        };
        self.offer = Some(Offer::Completion);
        self.present(document, solution);
    }

    fn present(&mut self, document: &Document, proposal: Result<Proposal, Refusal>) {
        self.propose(document, self.coaster, proposal);
        self.feedback.show = self.preview.as_ref().map(|preview| {
            let new = preview
                .built
                .model
                .modules
                .iter()
                .map(|module| (module.piece, module.centre))
                .filter(|(piece, _)| preview.pieces.contains(piece));
            Sphere::around(new.map(|(_, point)| point))
        });
    }
}
