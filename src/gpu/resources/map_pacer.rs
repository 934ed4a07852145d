//! Spreads an edit's tiles of the ground's maps over frames. Every frame in flight copies from
//! this, so that no tile shows as new in one frame and old in the next.

use std::sync::Arc;

use super::tiles::new_tiles;
use crate::scene::Bitmap;

/// At least this many tiles are let through in a frame, and enough to finish in so many frames.
const LEAST_TILES_A_FRAME: usize = 3;
const MOST_FRAMES: usize = 16;
/// With more new tiles than this, it is another park, and is shown at once.
const MOST_SPREAD_TILES: usize = 192;

/// For one layer of the maps.
#[derive(Default)]
pub struct MapPacer {
    shown: Vec<Arc<Bitmap>>,
    /// It goes round the tiles, so that a drag's own do not keep others waiting.
    next: usize,
    /// It does not fall until all are shown.
    tiles_a_frame: usize,
}

impl MapPacer {
    pub fn shown(&self) -> &[Arc<Bitmap>] {
        &self.shown
    }

    /// Moves on by a frame, toward showing `tiles`.
    pub fn advance(&mut self, tiles: &[Arc<Bitmap>]) {
        let backlog = new_tiles(tiles, &self.shown).count();
        if !self.has_shape_of(tiles) || backlog > MOST_SPREAD_TILES {
            tiles.clone_into(&mut self.shown);
            return;
        }
        if backlog == 0 {
            self.tiles_a_frame = LEAST_TILES_A_FRAME;
        }
        self.tiles_a_frame = self.tiles_a_frame.max(backlog.div_ceil(MOST_FRAMES));
        let mut left = self.tiles_a_frame.min(backlog);
        while left > 0 {
            self.next = (self.next + 1) % tiles.len();
            if !Arc::ptr_eq(&self.shown[self.next], &tiles[self.next]) {
                self.shown[self.next] = Arc::clone(&tiles[self.next]);
                left -= 1;
            }
        }
    }

    fn has_shape_of(&self, tiles: &[Arc<Bitmap>]) -> bool {
        let tile_size = |tiles: &[Arc<Bitmap>]| tiles.first().map(|tile| tile.size);
        tiles.len() == self.shown.len() && tile_size(tiles) == tile_size(&self.shown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tile() -> Arc<Bitmap> {
        Arc::new(Bitmap { size: [1, 1], pixels: vec![0] })
    }

    #[test]
    fn a_far_tile_is_shown_though_nearer_ones_change_in_every_frame() {
        let mut tiles = Vec::from_iter((0..64).map(|_| tile()));
        let mut pacer = MapPacer::default();
        pacer.advance(&tiles);
        pacer.advance(&tiles);
        tiles[63] = tile();
        for _ in 0..MOST_FRAMES {
            tiles[..20].fill_with(tile);
            pacer.advance(&tiles);
        }
        assert!(Arc::ptr_eq(&pacer.shown()[63], &tiles[63]));
    }
}
