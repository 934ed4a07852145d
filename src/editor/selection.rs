//! A part of one coaster's track.

use std::ops::{Range, RangeInclusive};

use crate::track::Track;

/// By the numbers that pieces and joints have in the track that is shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Piece(usize),
    Joint(usize),
    Stretch(Range<usize>),
    Element(Range<usize>),
}

impl Selection {
    /// The element that a piece is part of.
    pub fn element(track: &Track, piece: usize) -> Option<Self> {
        Some(Self::Element(track.element_at(piece)?.pieces))
    }

    /// Empty for a joint.
    pub fn pieces(&self) -> Range<usize> {
        match self {
            Self::Piece(piece) => *piece..piece + 1,
            Self::Joint(joint) => *joint..*joint,
            Self::Stretch(pieces) | Self::Element(pieces) => pieces.clone(),
        }
    }

    pub fn joints(&self) -> RangeInclusive<usize> {
        self.pieces().start..=self.pieces().end
    }

    /// The joint that it turns about: its middle, unless it starts at the station.
    pub fn pivot(&self) -> usize {
        let pieces = self.pieces();
        if pieces.start == 0 { 0 } else { pieces.start.midpoint(pieces.end) }
    }

    pub(super) fn is_in(&self, track: &Track) -> bool {
        match self {
            Self::Joint(joint) => *joint < track.joints().len(),
            _ => track.is_stretch(&self.pieces()),
        }
    }

    /// The same part of a track after an edit, which may have renumbered it or deleted it.
    pub(super) fn carried(&self, before: &Track, after: &Track) -> Option<Self> {
        let is_renumbered = before.joints().len() != after.joints().len()
            || before.piece_id(0) != after.piece_id(0);
        if !is_renumbered && !matches!(self, Self::Element(_)) {
            return Some(self.clone());
        }
        let renumbered = |piece: usize| after.piece_index(before.piece_id(piece)?);
        Some(match self {
            Self::Piece(piece) => Self::Piece(renumbered(*piece)?),
            Self::Element(pieces) => Self::element(after, renumbered(pieces.start)?)?,
            // The joint at an open end starts no piece.
            Self::Joint(joint) => Self::Joint(
                renumbered(*joint)
                    .or_else(|| Some(after.after(renumbered(before.before(*joint))?)))?,
            ),
            Self::Stretch(pieces) => {
                Self::Stretch(renumbered(pieces.start)?..renumbered(pieces.end - 1)? + 1)
            }
        })
    }
}
