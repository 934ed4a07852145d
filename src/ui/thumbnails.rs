//! Small pictures of scenery: the models' own triangles, lit, and painted from back to front.

use std::sync::Arc;

use egui::{Color32, Mesh, Pos2, Rect, Rgba, pos2, vec2};
use glam::{DVec2, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::assets::Assets;
use crate::catalog::{Handle, Record, SceneryType};
use crate::park::land::Prop;
use crate::scene::prop_instance;

/// The longer side, in points.
const SIZE: f32 = 41.0;
const BACKDROP: Color32 = Color32::from_rgb(0x9d, 0xbb, 0xd8);
/// Radians by which the model is turned, to show its top and one side.
const TILT: f32 = 0.35;
const SPIN: f32 = -0.5;
const TOWARD_LIGHT: Vec3 = Vec3::new(-0.4, 0.7, 0.6);
const AMBIENT: f32 = 0.55;
const DIRECT: f32 = 0.75;
const LEVEL_OF_DETAIL: usize = 1;

/// As it is seen, with Z toward the viewer.
#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    colour: Vec3,
}

/// It is made once, and kept by `context`.
pub fn of_scenery(
    kind: &Handle<SceneryType>,
    assets: &Assets,
    context: &egui::Context,
) -> Arc<Mesh> {
    let id = egui::Id::unique(("thumbnail", kind.id()));
    context.data_mut(|data| {
        data.get_temp_mut_or_insert_with(id, || Arc::new(flatten(&triangles(kind, assets)))).clone()
    })
}

pub fn paint(thumbnail: &Mesh, painter: &egui::Painter, centre: Pos2) {
    let mut mesh = thumbnail.clone();
    mesh.translate(centre.to_vec2());
    painter.rect_filled(Rect::from_center_size(centre, vec2(SIZE + 6.0, SIZE + 3.0)), 5, BACKDROP);
    painter.add(mesh);
}

/// Those that face the viewer, farthest first.
fn triangles(kind: &Handle<SceneryType>, assets: &Assets) -> Vec<[Corner; 3]> {
    let instance = prop_instance(assets, &Prop::new(kind.clone(), DVec2::ZERO, 0.0, 1.0), 0.0);
    let model = assets.bake(instance.mesh, LEVEL_OF_DETAIL, instance.paints);
    let view = Quat::from_rotation_x(TILT) * Quat::from_rotation_y(SPIN);
    let corner = |index: u32| {
        let vertex = model.vertices[index as usize];
        let light = AMBIENT + DIRECT * (view * vertex.normal).dot(TOWARD_LIGHT).max(0.0);
        Corner { position: view * vertex.position, colour: vertex.colour * light }
    };
    let (indices, _) = model.indices.as_chunks::<3>();
    let mut triangles: Vec<[Corner; 3]> =
        indices.iter().map(|triangle| triangle.map(corner)).collect();
    triangles.retain(|[a, b, c]| (b.position - a.position).cross(c.position - a.position).z > 0.0);
    let nearness =
        |triangle: &[Corner; 3]| triangle.iter().map(|corner| corner.position.z).sum::<f32>();
    triangles.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
    triangles
}

/// Fitted to a square of [`SIZE`] about the origin.
fn flatten(triangles: &[[Corner; 3]]) -> Mesh {
    let corners = triangles.as_flattened();
    let points = corners.iter().map(|corner| corner.position.xy());
    let min = points.clone().reduce(Vec2::min).unwrap_or_default();
    let max = points.reduce(Vec2::max).unwrap_or_default();
    let mut mesh = Mesh::default();
    for Corner { position, colour } in corners {
        let at = (position.xy() - min.midpoint(max)) / (max - min).max_element() * SIZE;
        mesh.indices.push(mesh.vertices.len() as u32);
        mesh.colored_vertex(pos2(at.x, -at.y), Rgba::from_rgb(colour.x, colour.y, colour.z).into());
    }
    mesh
}
