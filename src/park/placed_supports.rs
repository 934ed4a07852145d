//! The supports that the player has placed by hand.

use std::sync::Arc;

use crate::track::{PieceId, Track};

/// The pieces of a coaster whose supports are not automatic. Each has the shares of its length at
/// which they stand, in order. A piece that is deleted or laid again takes its own with it.
#[derive(Clone, Debug, Default)]
pub struct PlacedSupports(Vec<(PieceId, Arc<[f64]>)>);

impl PlacedSupports {
    pub const MOST_ON_A_PIECE: usize = 200;

    /// `None` where they are automatic.
    pub fn of_piece(&self, track: &Track, piece: usize) -> Option<&Arc<[f64]>> {
        let id = track.piece_id(piece)?;
        self.0.iter().find(|(placed, _)| *placed == id).map(|(_, shares)| shares)
    }

    /// By the numbers of a track's pieces, in order.
    pub fn on<'a>(&'a self, track: &'a Track) -> impl Iterator<Item = (usize, &'a [f64])> {
        let count = if self.0.is_empty() { 0 } else { track.joints().len() };
        (0..count).filter_map(|piece| Some((piece, &self.of_piece(track, piece)?[..])))
    }

    pub fn set(&mut self, track: &Track, piece: usize, mut shares: Vec<f64>) {
        let Some(id) = track.piece_id(piece) else { return };
        shares.sort_by(f64::total_cmp);
        shares.truncate(Self::MOST_ON_A_PIECE);
        self.0.retain(|(placed, _)| *placed != id);
        self.0.push((id, shares.into()));
    }
}
