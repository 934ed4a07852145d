//! Turns what egui drew into the scene's canvas.

use std::sync::Arc;

use egui::epaint::{ClippedPrimitive, ImageData, ImageDelta, Primitive};
use glam::{Mat4, Vec2, Vec3, vec4};

use super::{Panel, Room, SLOT};
use crate::scene::{Canvas, CanvasDraw, CanvasVertex, Picture};

/// `screen` is the window's size in points, or `None` in a headset.
pub fn paint(
    context: &egui::Context,
    mut frame: egui::FullOutput,
    screen: Option<Vec2>,
    room: &Room,
    canvas: &mut Canvas,
) {
    for delta in frame.textures_delta.set.get(&egui::TextureId::default()).into_iter().flatten() {
        update_atlas(Arc::make_mut(&mut canvas.atlas), delta);
    }
    frame.textures_delta.clear();

    let panel = |primitive: &ClippedPrimitive| {
        Panel::ALL[((primitive.clip_rect.center().x / SLOT) as usize).min(Panel::ALL.len() - 1)]
    };
    let mut primitives = context.tessellate(frame.shapes, frame.pixels_per_point);
    if screen.is_none() {
        primitives.sort_by(|a, b| room.depth(panel(b)).total_cmp(&room.depth(panel(a))));
    }
    canvas.vertices.clear();
    canvas.indices.clear();
    canvas.draws.clear();
    for primitive in &primitives {
        let transform = match screen {
            Some(size) => Some(
                Mat4::from_translation(Vec3::NEG_ONE.with_z(1.0))
                    * Mat4::from_scale((2.0 / size).extend(1.0)),
            ),
            None => room
                .stage_from_canvas(panel(primitive))
                .map(|transform| transform.as_affine3a().into()),
        };
        if let (Some(transform), Primitive::Mesh(mesh)) = (transform, &primitive.primitive) {
            let (first_vertex, first_index) =
                (canvas.vertices.len() as u32, canvas.indices.len() as u32);
            canvas.vertices.extend(bytemuck::cast_slice::<_, CanvasVertex>(&mesh.vertices));
            canvas.indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
            let egui::Rect { min, max } = primitive.clip_rect;
            let (clip, indices) =
                (vec4(min.x, min.y, max.x, max.y), first_index..canvas.indices.len() as u32);
            canvas.draws.push(CanvasDraw { transform, on_screen: screen.is_some(), clip, indices });
        }
    }
}

fn update_atlas(atlas: &mut Picture, delta: &ImageDelta) {
    let ImageData::Color(image) = &delta.image;
    if delta.pos.is_none() {
        *atlas = Picture { size: image.resolution(), pixels: vec![0; image.pixels().len()] };
    }
    let [left, top] = delta.pos.unwrap_or_default();
    for (row, pixels) in image.pixels().chunks(image.width().max(1)).enumerate() {
        let line = &mut atlas.pixels[(top + row) * atlas.size[0] + left..];
        line.iter_mut().zip(pixels).for_each(|(coverage, pixel)| *coverage = pixel.a());
    }
}
