//! The land's objects: the ground, the scenery and the craft.

use std::collections::BTreeMap;

use glam::{Affine3A, DAffine3, DVec3};
use gltf::json::{Index, Mesh, Node};

use super::surface::Surface;
use super::writer::GlbWriter;
use super::{FINEST_LEVEL, ground, pascal_case};
use crate::assets::{MeshId, stock};
use crate::catalog::CraftPhysics;
use crate::document::Landscape;
use crate::math::{Colour, Pose};
use crate::park::{Attraction, Terrain};
use crate::scene::{BeltLook, Instance, Scene, Stance, add_prop};

pub fn add_land(
    writer: &mut GlbWriter,
    landscape: &Landscape,
    attractions: &[Attraction],
) -> Index<Node> {
    let assets = writer.assets;
    let terrain = &landscape.land.terrain;
    let surfaces = [
        ("Terrain", ground::terrain(landscape)),
        ("Water", ground::water(terrain)),
        ("Paths", ground::paving(assets, landscape)),
        ("Bridges and stairs", Surface::of_assembly(assets, landscape.decks(), FINEST_LEVEL)),
    ];
    let mut children = Vec::from_iter(
        surfaces.iter().filter_map(|(name, surface)| writer.add_object(name, surface)),
    );
    children.extend(add_scenery(writer, landscape));
    children
        .extend(attractions.iter().map(|attraction| add_attraction(writer, attraction, terrain)));
    writer.add_group("Land", children)
}

/// Props that are alike in these share one mesh in the file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PaintedMesh {
    mesh: MeshId,
    paints: [[u8; 4]; 2],
}

/// A group for each model, with a numbered node for each prop.
fn add_scenery(writer: &mut GlbWriter, landscape: &Landscape) -> Option<Index<Node>> {
    let assets = writer.assets;
    let mut meshes: BTreeMap<PaintedMesh, Option<Index<Mesh>>> = BTreeMap::new();
    let mut groups: BTreeMap<String, Vec<Index<Node>>> = BTreeMap::new();
    for prop in landscape.land.scenery.iter() {
        let mut parts = Vec::new();
        add_prop(assets, prop, &landscape.land.terrain, &mut parts);
        let placed = parts.remove(0);
        let paints = if placed.stance == Stance::Swaying {
            placed.paints.map(quantised)
        } else {
            placed.paints
        };
        let model = pascal_case(&prop.kind.name);
        let key = PaintedMesh { mesh: placed.mesh, paints: paints.map(|paint| paint.0) };
        let mesh = *meshes.entry(key).or_insert_with(|| {
            let unplaced = Instance { world_from_mesh: Affine3A::IDENTITY, paints, ..placed };
            writer.add_mesh(&model, &baked(writer, &[unplaced]))
        });

        let name = format!("{model} {}", groups.get(&model).map_or(0, Vec::len) + 1);
        for letter in &mut parts {
            letter.world_from_mesh = placed.world_from_mesh.inverse() * letter.world_from_mesh;
        }
        let text = writer.add_object(&format!("{name} text"), &baked(writer, &parts));
        let node = writer.add_node(&name, mesh, placed.world_from_mesh, Vec::from_iter(text));
        groups.entry(model).or_default().push(node);
    }
    let groups =
        Vec::from_iter(groups.into_iter().map(|(model, props)| writer.add_group(&model, props)));
    (!groups.is_empty()).then(|| writer.add_group("Scenery", groups))
}

fn baked(writer: &GlbWriter, rigid_parts: &[Instance]) -> Surface {
    let mut surface = Surface::default();
    surface.add_instances(writer.assets, rigid_parts, &[], FINEST_LEVEL);
    surface
}

/// A few levels to a channel, so that trees of nearly one green share a mesh.
fn quantised(paint: Colour) -> Colour {
    const LEVEL_WIDTH: u8 = 32;
    Colour(paint.0.map(|channel| channel / LEVEL_WIDTH * LEVEL_WIDTH + LEVEL_WIDTH / 2))
}

/// Its craft as it waits, its home, and any flock.
fn add_attraction(
    writer: &mut GlbWriter,
    attraction: &Attraction,
    terrain: &Terrain,
) -> Index<Node> {
    let assets = writer.assets;
    let craft = &attraction.craft;
    let model = assets.named(&craft.model);
    let at_origin = |mesh| Instance::at(mesh, &Pose::ORIGIN, craft.paint);
    let gull = |size: f64| {
        Instance::new(model, DAffine3::from_scale(DVec3::splat(size)).as_affine3a(), Colour::WHITE)
    };
    let mesh_of = |writer: &mut GlbWriter, name: &str, add_parts: &dyn Fn(&mut Scene)| {
        let mut scene = Scene { assets: assets.clone(), ..Scene::default() };
        add_parts(&mut scene);
        let mut surface = Surface::default();
        surface.add_instances(assets, &scene.solids, &scene.bones, FINEST_LEVEL);
        writer.add_mesh(name, &surface)
    };
    let node_at = |writer: &mut GlbWriter, name: &str, mesh, pose: Pose| {
        writer.add_node(name, mesh, pose.affine().as_affine3a(), Vec::new())
    };

    let mesh = mesh_of(writer, &craft.name, &|scene| match craft.physics {
        CraftPhysics::Boat => scene.solids.push(at_origin(model)),
        CraftPhysics::Tank => {
            scene.solids.push(at_origin(model));
            for side in [-1.0, 1.0] {
                BeltLook { side, ..BeltLook::default() }.add_to(scene, &Pose::ORIGIN, craft.paint);
            }
        }
        CraftPhysics::Bird => {
            scene.add_standing(gull(Attraction::GIANT_GULL_SIZE));
            scene.solids.push(at_origin(&stock::SADDLE));
        }
    });
    let mut children = vec![node_at(writer, &craft.name, mesh, attraction.berth(terrain))];
    if let Some(home) = &craft.home_model {
        let name = pascal_case(home);
        let mesh =
            mesh_of(writer, &name, &|scene| scene.solids.push(at_origin(assets.named(home))));
        children.push(node_at(writer, &name, mesh, attraction.home(terrain)));
    }
    if craft.flies() {
        let mesh =
            mesh_of(writer, "Gull", &|scene| scene.add_standing(gull(Attraction::WILD_GULL_SIZE)));
        for index in 0..Attraction::FLOCK_SIZE {
            let (pose, _) = attraction.in_flock(index, terrain);
            children.push(node_at(writer, &format!("Gull {}", index + 1), mesh, pose));
        }
    }
    writer.add_group(&format!("{} ride", craft.name), children)
}
