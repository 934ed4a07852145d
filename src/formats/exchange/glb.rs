//! The whole park as binary glTF. Track is baked as it is posed; everything else is instanced.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::Result;
use glam::{Mat4, Vec3, Vec4};
use serde_json::{Value, json};

use crate::assets::{Assets, MeshId, stock};
use crate::document::{Structure, SupportsModel, TrackModel};
use crate::math::{Area, Colour};
use crate::park::land::WATER_LEVEL;
use crate::park::{Land, Park, Site, Terrain};
use crate::scene::{GroundTile, Instance, Rows, TrainLook, prop_instance};

/// Past this many metres of track in the park, it is exported at its middle level of detail.
const FINEST_METRES: f64 = 5000.0;
const GRASS: Vec3 = Vec3::new(0.14, 0.28, 0.045);
const SAND: Vec3 = Vec3::new(0.6, 0.5, 0.3);
const PAVING: Vec3 = Vec3::new(0.5, 0.385, 0.27);
const WATER: Vec3 = Vec3::new(0.03, 0.2, 0.3);

/// Triangles, each of whose vertices is a position, a normal and a linear colour.
#[derive(Default)]
struct Surface {
    vertices: Vec<[Vec3; 3]>,
    indices: Vec<u32>,
}

impl Surface {
    /// `bones` pose a skinned mesh.
    fn add(&mut self, instance: &Instance, level: usize, bones: &[Rows]) {
        let baked = Assets::builtin().bake(instance.mesh, level, instance.paints);
        let base = self.vertices.len() as u32;
        self.indices.extend(baked.indices.iter().map(|index| base + index));
        self.vertices.extend(baked.vertices.iter().map(|vertex| {
            let posed = |point: Vec4| {
                let by = |bone: u16| {
                    bones.get(usize::from(bone)).map_or(point.truncate(), |Rows(rows)| {
                        rows.map(|row| row.dot(point)).into()
                    })
                };
                by(vertex.bones[0]).lerp(by(vertex.bones[1]), vertex.blend)
            };
            [
                posed(vertex.position.extend(1.0)),
                posed(vertex.normal.extend(0.0)).normalize_or(Vec3::Y),
                vertex.colour,
            ]
        }));
    }

    fn add_quad(&mut self, corners: [Vec3; 4], colour: Vec3) {
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| corner + self.vertices.len() as u32));
        self.vertices.extend(corners.map(|corner| [corner, Vec3::Y, colour]));
    }
}

#[derive(Default)]
struct Writer {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    /// The mesh that has been written for each model and its paints.
    shared: BTreeMap<(MeshId, [[u8; 4]; 2]), usize>,
}

impl Writer {
    fn view(&mut self, bytes: &[u8], mut view: Value) -> usize {
        (view["buffer"], view["byteOffset"], view["byteLength"]) =
            (json!(0), json!(self.binary.len()), json!(bytes.len()));
        self.binary.extend(bytes);
        self.views.push(view);
        self.views.len() - 1
    }

    fn mesh(&mut self, name: &str, Surface { vertices, indices }: &Surface) -> usize {
        let view =
            self.view(bytemuck::cast_slice(vertices), json!({ "byteStride": 36, "target": 34962 }));
        let first = self.accessors.len();
        let vector = |offset: usize| json!({ "bufferView": view, "byteOffset": offset, "type": "VEC3", "componentType": 5126, "count": vertices.len() });
        self.accessors.extend([0, 12, 24].map(vector));
        let bound = |pick: fn(Vec3, Vec3) -> Vec3| {
            json!(vertices.iter().map(|vertex| vertex[0]).reduce(pick))
        };
        (self.accessors[first]["min"], self.accessors[first]["max"]) =
            (bound(Vec3::min), bound(Vec3::max));
        let view = self.view(bytemuck::cast_slice(indices), json!({ "target": 34963 }));
        self.accessors.push(json!({ "bufferView": view, "type": "SCALAR", "componentType": 5125, "count": indices.len() }));
        let attributes = json!({ "POSITION": first, "NORMAL": first + 1, "COLOR_0": first + 2 });
        self.meshes.push(json!({ "name": name, "primitives": [{ "attributes": attributes, "indices": first + 3, "material": 0 }] }));
        self.meshes.len() - 1
    }

    fn node(&mut self, node: Value) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn instance(&mut self, instance: &Instance) -> usize {
        // Rounding the paints lets trees of nearly one green share a mesh.
        let paints =
            instance.paints.map(|paint| Colour(paint.0.map(|channel| channel & 0xf0 | 0x08)));
        let (key, name) = (
            (instance.mesh, paints.map(|paint| paint.0)),
            Assets::builtin().mesh(instance.mesh).name.clone(),
        );
        if !self.shared.contains_key(&key) {
            let mut surface = Surface::default();
            surface.add(&Instance { paints, ..*instance }, 0, &[]);
            let mesh = self.mesh(&name, &surface);
            self.shared.insert(key, mesh);
        }
        let (scale, rotation, translation) =
            Mat4::from(instance.world_from_mesh).to_scale_rotation_translation();
        self.node(json!({ "name": name, "mesh": self.shared[&key], "scale": scale, "rotation": rotation.normalize(), "translation": translation }))
    }

    /// A node that holds a surface of its own, and some instances.
    fn group<'a>(
        &mut self,
        name: &str,
        surface: &Surface,
        instances: impl Iterator<Item = &'a Instance>,
    ) -> usize {
        let children: Vec<usize> = instances.map(|instance| self.instance(instance)).collect();
        let mut node = json!({ "name": name, "mesh": self.mesh(name, surface) });
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        self.node(node)
    }
}

fn ground(land: &Land) -> Surface {
    let (mut surface, pattern) = (Surface::default(), GroundTile::pattern());
    let tiles = GroundTile::all(&land.terrain, Terrain::HALF_SIDE, &[], Area::EVERYWHERE);
    for tile in tiles.iter().filter(|tile| !tile.is_beyond) {
        let (finest, base) =
            (&pattern.indices[..pattern.levels[0].len()], surface.vertices.len() as u32);
        surface.indices.extend(finest.iter().map(|index| base + index));
        surface.vertices.extend(tile.vertices.iter().map(|vertex| {
            [vertex.position, vertex.normal, if vertex.position.y < -0.45 { SAND } else { GRASS }]
        }));
    }
    let half = Terrain::HALF_SIDE as f32;
    surface.add_quad(
        [(-half, -half), (-half, half), (half, half), (half, -half)]
            .map(|(x, z)| Vec3::new(x, WATER_LEVEL as f32, z)),
        WATER,
    );
    for path in land.paths.iter() {
        let edge = |index: usize, side: f64| {
            let way = path.points[(index + 1).min(path.points.len() - 1)]
                - path.points[index.saturating_sub(1)];
            land.terrain
                .on_ground(
                    path.points[index] + way.normalize_or_zero().perp() * side * path.width / 2.0,
                )
                .as_vec3()
                + Vec3::Y * 0.06
        };
        (1..path.points.len()).for_each(|to| {
            surface.add_quad(
                [edge(to - 1, -1.0), edge(to - 1, 1.0), edge(to, 1.0), edge(to, -1.0)],
                PAVING,
            )
        });
    }
    surface
}

pub fn write(park: &Park) -> Result<Vec<u8>> {
    let (mut writer, geometries, mut roots) = (Writer::default(), park.geometries(), Vec::new());
    let level = usize::from(
        geometries.iter().map(|geometry| geometry.layout.length()).sum::<f64>() > FINEST_METRES,
    );
    for (index, (coaster, geometry)) in park.coasters.iter().zip(&geometries).enumerate() {
        let site = Site::around(&geometries, index, &park.land);
        let structure = Structure::new(&geometry.layout, &site, &coaster.look.style, None);
        let assets = Assets::builtin();
        let model = TrackModel::new(assets, &geometry.layout, &coaster.look, None);
        let supports = SupportsModel::new(&structure, coaster.look.livery.supports, None);
        let config = geometry.config;
        let mark = crate::train::Line::new(&geometry.layout, config).stop_mark.unwrap_or(0.0);
        let rails = |row, ahead: f64| geometry.layout.rails(mark + config.offset(row) + ahead);
        let train = TrainLook {
            model: &coaster.kind.car,
            cars: config.cars,
            paint: coaster.look.livery.train,
            restraints: 1.0,
        };
        let mut rigid = Vec::new();
        train.add_parts(assets, rails, &mut rigid);
        let mut track = Surface::default();
        for cluster in model.assembly.clusters.iter().chain(&supports.assembly.clusters) {
            for instance in &cluster.instances {
                match &cluster.bones[instance.first_bone as usize..] {
                    [] => rigid.push(*instance),
                    bones => track.add(instance, level, bones),
                }
            }
        }
        roots.push(writer.group(&coaster.name, &track, rigid.iter()));
    }
    let props =
        park.land.props.iter().map(|prop| {
            prop_instance(Assets::builtin(), prop, park.land.terrain.height(prop.place))
        });
    let homes = park.attractions.iter().map(|attraction| {
        Instance::at(
            [&*stock::DOCK, &*stock::TANK, &*stock::ROOST][attraction.craft as usize],
            &attraction.home(&park.land.terrain),
            Colour::hex(0xe8452f),
        )
    });
    roots.push(writer.group(
        "Land",
        &ground(&park.land),
        props.chain(homes).collect::<Vec<_>>().iter(),
    ));

    finish(writer, park, &roots)
}

fn finish(writer: Writer, park: &Park, roots: &[usize]) -> Result<Vec<u8>> {
    let document = json!({
        "asset": { "version": "2.0", "generator": "Airtime" },
        "scene": 0,
        "scenes": [{ "name": park.name, "nodes": roots }],
        "materials": [{ "name": "Vertex colours", "pbrMetallicRoughness": { "metallicFactor": 0.0, "roughnessFactor": 0.7 } }],
        "buffers": [{ "byteLength": writer.binary.len() }],
        "nodes": writer.nodes,
        "meshes": writer.meshes,
        "accessors": writer.accessors,
        "bufferViews": writer.views,
    });
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    Ok(gltf::Glb {
        header,
        json: Cow::Owned(document.to_string().into_bytes()),
        bin: Some(Cow::Owned(writer.binary)),
    }
    .to_vec()?)
}
