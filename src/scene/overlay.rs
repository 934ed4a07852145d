//! The interface's triangles, ready to draw on the screen or on panels in the room.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec4};

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct CanvasVertex {
    /// In points.
    pub position: Vec2,
    pub uv: Vec2,
    /// Premultiplied sRGB.
    pub colour: [u8; 4],
}

#[derive(Clone, Debug)]
pub struct CanvasDraw {
    /// From points to the stage, or straight to the screen's clip space.
    pub transform: Mat4,
    pub on_screen: bool,
    /// Left, top, right and bottom, in points.
    pub clip: Vec4,
    pub first_vertex: u32,
    pub indices: Range<u32>,
}

/// Rows of pixels, of one byte each or of four.
#[derive(Clone, Debug)]
pub struct Picture {
    pub size: [usize; 2],
    pub pixels: Vec<u8>,
}

impl Default for Picture {
    fn default() -> Self {
        Self { size: [1, 1], pixels: vec![255] }
    }
}

#[derive(Default)]
pub struct Canvas {
    pub vertices: Vec<CanvasVertex>,
    pub indices: Vec<u32>,
    /// From back to front.
    pub draws: Vec<CanvasDraw>,
    /// Triangles of the screen, in its clip space, that panels cover wholly.
    pub covered: Vec<Vec2>,
    /// The coverage of the glyphs. Replaced, not changed, so that a renderer can tell when to upload it.
    pub atlas: Arc<Picture>,
}
