//! Small pictures of scenery and of cars: the models' own triangles, lit, and painted from back to front.

use std::f32::consts::PI;
use std::f64::consts::FRAC_PI_2;
use std::path::Path;
use std::sync::Arc;

use egui::{Color32, Mesh, Pos2, Rect, Rgba, pos2, vec2};
use glam::{Affine3A, DVec2, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::assets::{Assets, LOD_COUNT};
use crate::catalog::{Articulation, CoasterType, Handle, Record, SceneryType, TrackStyle};
use crate::math::Pose;
use crate::park::land::Prop;
use crate::park::{Terrain, paints};
use crate::scene::{Instance, TrainLook, prop_instance};
use crate::track::Profile;

/// The longer side, in points.
const SIZE: f32 = 41.0;
const BACKDROP: Color32 = Color32::from_rgb(0x9d, 0xbb, 0xd8);
/// Radians by which the model is turned, to show its top and one side.
const TILT: f32 = 0.35;
const SPIN: f32 = -0.5;
/// Radians by which a car that swings or spins is shown to.
const SHOWN_SWIVEL: f64 = 0.6;
const TOWARD_LIGHT: Vec3 = Vec3::new(-0.4, 0.7, 0.6);
const AMBIENT: f32 = 0.55;
const DIRECT: f32 = 0.75;
/// A picture is drawn at the first level of detail from this one that has no more triangles than those.
const FINEST_LEVEL: usize = 1;
const MOST_TRIANGLES: usize = 3000;
/// Of a group, only this many are drawn.
const MOST_PROPS: usize = 60;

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
    // A player's model has no mesh until it has been read.
    let mesh = assets.named(&kind.model).id;
    kept(egui::Id::unique(("thumbnail", kind.id(), mesh)), context, || {
        of_props(&[Prop::new(kind.clone(), DVec2::ZERO, 0.0, 1.0)], assets)
    })
}

/// Of the scenery in a blueprint's file. It is kept likewise.
pub fn of_group(
    file: &Path,
    props: &[Prop],
    assets: &Assets,
    context: &egui::Context,
) -> Arc<Mesh> {
    kept(egui::Id::unique(("group thumbnail", file, props.len())), context, || {
        of_props(props, assets)
    })
}

fn of_props(props: &[Prop], assets: &Assets) -> Mesh {
    let instance = |prop: &Prop| prop_instance(assets, prop, prop.base(&Terrain::default()));
    flatten(&triangles(&Vec::from_iter(props.iter().take(MOST_PROPS).map(instance)), SPIN, assets))
}

/// One car from in front, on a length of its track. It is kept likewise.
pub fn of_coaster_type(
    kind: &CoasterType,
    style: &TrackStyle,
    assets: &Assets,
    context: &egui::Context,
) -> Arc<Mesh> {
    kept(egui::Id::unique(("type thumbnail", kind.id())), context, || {
        let profile = Profile::of(kind);
        let module = assets.named(&style.model);
        let rails = profile.as_modelled(Pose::ORIGIN).advanced(module.min.z as f64 / 2.0);
        let width = Affine3A::from_scale(Vec3::new(profile.width_scale() as f32, 1.0, 1.0));
        let paint = if style.timber { paints::TIMBER } else { paints::CREAM };
        let mut parts = vec![Instance::new(module, rails.affine().as_affine3a() * width, paint)];
        let mut car = TrainLook::parked(kind, 1, paints::RED);
        car.angles[0] = match kind.articulation {
            Articulation::Rigid => 0.0,
            Articulation::Prone => FRAC_PI_2,
            Articulation::Swinging { .. } | Articulation::Spinning { .. } => SHOWN_SWIVEL,
        };
        car.add_parts(assets, |_, ahead| Pose::ORIGIN.advanced(ahead), &mut parts);
        flatten(&triangles(&parts, PI + SPIN, assets))
    })
}

fn kept(id: egui::Id, context: &egui::Context, make: impl FnOnce() -> Mesh) -> Arc<Mesh> {
    context.data_mut(|data| data.get_temp_mut_or_insert_with(id, || Arc::new(make())).clone())
}

pub fn paint(thumbnail: &Mesh, painter: &egui::Painter, centre: Pos2) {
    let mut mesh = thumbnail.clone();
    mesh.translate(centre.to_vec2());
    painter.rect_filled(Rect::from_center_size(centre, vec2(SIZE + 6.0, SIZE + 3.0)), 5, BACKDROP);
    painter.add(mesh);
}

/// Those that face the viewer, farthest first.
fn triangles(parts: &[Instance], spin: f32, assets: &Assets) -> Vec<[Corner; 3]> {
    let view = Affine3A::from_quat(Quat::from_rotation_x(TILT) * Quat::from_rotation_y(spin));
    let mut triangles = Vec::new();
    for part in parts {
        let is_few = |&level: &usize| {
            assets.mesh(part.mesh).level_indices(level).len() <= 3 * MOST_TRIANGLES
        };
        let level = (FINEST_LEVEL..LOD_COUNT).find(is_few).unwrap_or(LOD_COUNT - 1);
        let model = assets.bake(part.mesh, level, part.paints);
        let view = view * part.world_from_mesh;
        let corner = |index: u32| {
            let vertex = model.vertices[index as usize];
            let normal = view.transform_vector3(vertex.normal).normalize_or_zero();
            let light = AMBIENT + DIRECT * normal.dot(TOWARD_LIGHT).max(0.0);
            Corner {
                position: view.transform_point3(vertex.position),
                colour: vertex.colour * light,
            }
        };
        let (indices, _) = model.indices.as_chunks::<3>();
        triangles.extend(indices.iter().map(|triangle| triangle.map(corner)));
    }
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
