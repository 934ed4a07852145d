//! The interface's triangles, ready to draw on the screen or on panels in the room.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec4};

use super::bitmap::Bitmap;

/// Laid out as egui's own vertex is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct CanvasVertex {
    /// In points.
    pub position: Vec2,
    pub uv: Vec2,
    /// Premultiplied sRGB.
    pub colour: [u8; 4],
}

/// One panel's triangles. It is replaced, not changed, so that a renderer can tell when to upload it.
#[derive(Default)]
pub struct CanvasMesh {
    pub vertices: Vec<CanvasVertex>,
    pub indices: Vec<u32>,
}

/// Some of a canvas's triangles, and where they go.
#[derive(Clone, Debug)]
pub struct CanvasDraw {
    /// From points to the stage, or straight to the screen's clip space.
    pub transform: Mat4,
    /// Whether `transform` leads to the screen.
    pub on_screen: bool,
    /// Left, top, right and bottom, in points.
    pub clip: Vec4,
    /// The number of one of the canvas's meshes, and a part of that.
    pub mesh: usize,
    pub indices: Range<u32>,
}

/// The whole interface, for one frame.
#[derive(Default)]
pub struct Canvas {
    pub meshes: Vec<Arc<CanvasMesh>>,
    /// From back to front.
    pub draws: Vec<CanvasDraw>,
    /// Triangles of the screen, in its clip space, that panels cover wholly.
    pub covered: Vec<Vec2>,
    /// The coverage of the glyphs. It is replaced, not changed, so that a renderer can tell when
    /// to upload it.
    pub atlas: Arc<Bitmap>,
}

impl Canvas {
    /// Leaves the atlas.
    pub fn clear(&mut self) {
        self.meshes.clear();
        self.draws.clear();
        self.covered.clear();
    }

    pub fn index_count(&self) -> usize {
        self.meshes.iter().map(|mesh| mesh.indices.len()).sum()
    }
}
