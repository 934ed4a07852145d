//! Trades detail for triangles in a crowded view.

use crate::scene::Quality;

/// However crowded the view, detail falls no lower than this.
const MIN_LOD_SCALE: f32 = 0.08;
/// Detail holds still while the triangles are between these shares of the limit.
const RELAXED_LOAD: f32 = 0.8;
const TIGHT_LOAD: f32 = 0.88;
/// Outside them it drifts by these factors each frame, too slowly to be seen.
const DRIFT_UP: f32 = 1.003;
const DRIFT_DOWN: f32 = 0.99;
/// Over the limit it drops at once, to aim for this load.
const TARGET_LOAD: f32 = 0.85;
/// One drop allows for no more than this load, or it might overshoot.
const MAX_CORRECTED_LOAD: f32 = 2.0;

/// Keeps a frame's triangles a little under the preset's limit.
pub struct TriangleBudget {
    quality: Quality,
    lod_scale: f32,
}

impl TriangleBudget {
    pub fn new(quality: Quality) -> Self {
        Self { quality, lod_scale: quality.max_lod_scale() }
    }

    /// Things are drawn as if they were this much of their size.
    pub fn lod_scale(&self) -> f32 {
        self.lod_scale
    }

    /// As a share of the preset's own.
    pub fn detail(&self) -> f32 {
        self.lod_scale / self.quality.max_lod_scale()
    }

    /// Whether a frame is within the limit, or can be made no plainer.
    pub fn accepts(&self, triangles: usize) -> bool {
        self.load(triangles) <= 1.0 || self.lod_scale <= MIN_LOD_SCALE
    }

    /// Changes the scale, given what it came to.
    pub fn adapt_to(&mut self, triangles: usize) {
        let factor = match self.load(triangles) {
            ..RELAXED_LOAD => DRIFT_UP,
            ..TIGHT_LOAD => 1.0,
            ..=1.0 => DRIFT_DOWN,
            load => TARGET_LOAD / load.min(MAX_CORRECTED_LOAD),
        };
        let scale = self.lod_scale * factor;
        self.lod_scale = scale.clamp(MIN_LOD_SCALE, self.quality.max_lod_scale());
    }

    fn load(&self, triangles: usize) -> f32 {
        triangles as f32 / self.quality.max_triangles() as f32
    }
}
