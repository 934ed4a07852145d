//! Small pictures of scenery: the models' own triangles, lit, and painted from back to front.

use std::sync::LazyLock;

use egui::{Color32, Pos2, Rgba, pos2};
use glam::{DVec2, Quat, Vec3, Vec3Swizzles};

use crate::assets::{Assets, BakedVertex as Vertex};
use crate::catalog::Catalog;
use crate::park::land::Prop;
use crate::scene::prop_instance;

/// The longer side, in points.
const SIZE: f32 = 41.0;
const BACKDROP: Color32 = Color32::from_rgb(0x9d, 0xbb, 0xd8);

pub fn paint(kind: usize, painter: &egui::Painter, centre: Pos2) {
    static ALL: LazyLock<Vec<egui::Mesh>> =
        LazyLock::new(|| (0..Catalog::builtin().scenery.len()).map(thumbnail).collect());
    let mut mesh = ALL[kind].clone();
    mesh.translate(centre.to_vec2());
    painter.rect_filled(
        egui::Rect::from_center_size(centre, egui::vec2(SIZE + 6.0, SIZE + 3.0)),
        5,
        BACKDROP,
    );
    painter.add(mesh);
}

fn thumbnail(kind: usize) -> egui::Mesh {
    let kind = Catalog::builtin().scenery[kind].clone();
    let instance = prop_instance(Assets::builtin(), &Prop::new(kind, DVec2::ZERO, 0.0, 1.0), 0.0);
    let models = Assets::builtin().bake(instance.mesh, 1, instance.paints);
    let view = Quat::from_rotation_x(0.35) * Quat::from_rotation_y(-0.5);
    let corners = models.indices.as_chunks::<3>().0.iter();
    let seen = |index: u32| {
        (view * models.vertices[index as usize].position, models.vertices[index as usize])
    };
    let mut triangles: Vec<[(Vec3, Vertex); 3]> =
        corners.map(|triangle| triangle.map(seen)).collect();
    triangles.retain(|[a, b, c]| (b.0 - a.0).cross(c.0 - a.0).z > 0.0);
    let depth =
        |triangle: &[(Vec3, Vertex); 3]| triangle.iter().map(|corner| corner.0.z).sum::<f32>();
    triangles.sort_by(|a, b| depth(a).total_cmp(&depth(b)));

    let points = || triangles.iter().flatten().map(|corner| corner.0.xy());
    let (min, max) = (
        points().reduce(glam::Vec2::min).unwrap_or_default(),
        points().reduce(glam::Vec2::max).unwrap_or_default(),
    );
    let mut mesh = egui::Mesh::default();
    for (point, vertex) in triangles.iter().flatten() {
        let light = 0.55 + 0.75 * (view * vertex.normal).dot(Vec3::new(-0.4, 0.7, 0.6)).max(0.0);

        let colour = vertex.colour * light;
        let at = (point.xy() - min.midpoint(max)) / (max - min).max_element() * SIZE;
        mesh.indices.push(mesh.vertices.len() as u32);
        mesh.colored_vertex(
            pos2(at.x, -at.y),
            Color32::from(Rgba::from_rgb(colour.x, colour.y, colour.z)),
        );
    }
    mesh
}
