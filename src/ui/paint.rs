//! Turns what egui drew into triangles, which each panel keeps until it is laid out again.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::{ClippedShape, ImageData, ImageDelta, Primitive};
use glam::{Mat4, vec4};

use crate::scene::{Bitmap, Canvas, CanvasDraw, CanvasMesh, CanvasVertex};

#[derive(Default)]
pub struct Painting {
    mesh: Arc<CanvasMesh>,
    parts: Vec<Part>,
}

/// A run of indices that are clipped alike.
struct Part {
    clip: egui::Rect,
    indices: Range<u32>,
}

impl Painting {
    pub fn repaint(
        &mut self,
        context: &egui::Context,
        shapes: Vec<ClippedShape>,
        pixels_per_point: f32,
    ) {
        let mut vertices = Vec::with_capacity(self.mesh.vertices.len());
        let mut indices = Vec::with_capacity(self.mesh.indices.len());
        self.parts.clear();
        for primitive in context.tessellate(shapes, pixels_per_point) {
            let Primitive::Mesh(mesh) = primitive.primitive else { continue };
            let first_vertex = vertices.len() as u32;
            let first_index = indices.len() as u32;
            vertices.extend(bytemuck::cast_slice::<_, CanvasVertex>(&mesh.vertices));
            indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
            // Most meshes need no clipping, and then share a draw.
            let fits = mesh.vertices.iter().all(|vertex| primitive.clip_rect.contains(vertex.pos));
            let clip = if fits { egui::Rect::EVERYTHING } else { primitive.clip_rect };
            let end = indices.len() as u32;
            match self.parts.last_mut() {
                Some(last) if last.clip == clip => last.indices.end = end,
                _ => self.parts.push(Part { clip, indices: first_index..end }),
            }
        }
        self.mesh = Arc::new(CanvasMesh { vertices, indices });
    }

    pub fn is_empty(&self) -> bool {
        self.mesh.indices.is_empty()
    }

    pub fn add_to(&self, canvas: &mut Canvas, transform: Mat4, on_screen: bool) {
        let mesh = canvas.meshes.len();
        canvas.meshes.push(Arc::clone(&self.mesh));
        canvas.draws.extend(self.parts.iter().map(|Part { clip, indices }| CanvasDraw {
            transform,
            on_screen,
            clip: vec4(clip.min.x, clip.min.y, clip.max.x, clip.max.y),
            mesh,
            indices: indices.clone(),
        }));
    }
}

pub fn update_atlas(atlas: &mut Bitmap, delta: &ImageDelta) {
    let ImageData::Color(image) = &delta.image;
    if delta.pos.is_none() {
        *atlas = Bitmap { size: image.resolution(), pixels: vec![0; image.pixels().len()] };
    }
    let [left, top] = delta.pos.unwrap_or_default();
    for (row, pixels) in image.pixels().chunks(image.width().max(1)).enumerate() {
        let line = &mut atlas.pixels[(top + row) * atlas.size[0] + left..];
        for (coverage, pixel) in line.iter_mut().zip(pixels) {
            *coverage = pixel.a();
        }
    }
}
