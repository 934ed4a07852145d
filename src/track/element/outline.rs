//! A track as a list of elements, and how they come through an edit of its joints.

use std::ops::Range;

use super::{Element, ElementKind, LaidElement, Outcome, Side};
use crate::track::{Joint, Track};

/// Joints that are within this of their old places in an element have not been bent.
const ROUNDING: f64 = 1e-6;

impl LaidElement {
    /// One of the kinds that have no parameters.
    pub fn plain(kind: ElementKind, pieces: Range<usize>) -> Self {
        Self { element: Element::new(kind, Side::default()), pieces, outcome: Outcome::default() }
    }
}

impl Track {
    /// All of it in order, with its stations and whatever is hand-shaped.
    pub fn outline(&self) -> Vec<LaidElement> {
        let mut outline: Vec<LaidElement> = Vec::new();
        let mut remembered = self.elements().iter().peekable();
        let mut piece = 0;
        while piece < self.joints().len() {
            if let Some(laid) = remembered.next_if(|laid| laid.pieces.start == piece) {
                outline.push(laid.clone());
                piece = laid.pieces.end;
                continue;
            }
            if let Some(section) = self.section(piece) {
                let kind = if section.is_station() {
                    ElementKind::Station
                } else {
                    ElementKind::HandShaped
                };
                match outline.last_mut() {
                    Some(last) if last.kind() == kind && last.pieces.end == piece => {
                        last.pieces.end += 1
                    }
                    _ => outline.push(LaidElement::plain(kind, piece..piece + 1)),
                }
            }
            piece += 1;
        }
        outline
    }

    /// The element that a piece is part of.
    pub fn element_at(&self, piece: usize) -> Option<LaidElement> {
        self.outline().into_iter().find(|laid| laid.pieces.contains(&piece))
    }

    /// The joints of some pieces, from the first's start to the last's end.
    pub fn joints_of(&self, pieces: &Range<usize>) -> impl Iterator<Item = &Joint> + use<'_> {
        (pieces.start..=pieces.end).map(|index| &self.joints()[index % self.joints().len()])
    }

    /// With those elements of the track that it was made from that have at most been carried
    /// along whole. The others are hand-shaped now.
    pub fn keeping_elements_of(self, old: &Self) -> Self {
        let kept = old.elements().iter().filter_map(|laid| {
            let start = self.piece_index(old.piece_id(laid.pieces.start)?)?;
            let pieces = start..start + laid.pieces.len();
            let is_whole =
                pieces.end <= self.joints().len() && self.has_shape_of(&pieces, old, &laid.pieces);
            is_whole.then(|| LaidElement { pieces, ..laid.clone() })
        });
        let kept = kept.collect();
        self.with_elements(kept)
    }

    fn has_shape_of(&self, pieces: &Range<usize>, old: &Self, old_pieces: &Range<usize>) -> bool {
        let now_from_then = self.joints()[pieces.start].pose.affine()
            * old.joints()[old_pieces.start].pose.affine().inverse();
        let mut joints = self.joints_of(pieces).zip(old.joints_of(old_pieces));
        let mut sections = pieces.clone().zip(old_pieces.clone());
        sections.all(|(now, then)| self.section(now) == old.section(then))
            && joints.all(|(now, then)| {
                now.pose.affine().abs_diff_eq(now_from_then * then.pose.affine(), ROUNDING)
            })
    }
}
