//! The embedded glTF models, loaded into one list of vertices.

use std::ops::Range;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};

use super::animation::Skeleton;
use super::{Colour, LEVELS};
use crate::park::land::Kind;
use crate::track::bones::{RestBone, Rig};

const FILES: [&[u8]; 15] = [
    include_bytes!("../../assets/tubular.glb"),
    include_bytes!("../../assets/box-spine.glb"),
    include_bytes!("../../assets/wooden.glb"),
    include_bytes!("../../assets/hardware.glb"),
    include_bytes!("../../assets/train.glb"),
    include_bytes!("../../assets/nature.glb"),
    include_bytes!("../../assets/furniture.glb"),
    include_bytes!("../../assets/buildings.glb"),
    include_bytes!("../../assets/visitor.glb"),
    include_bytes!("../../assets/boat.glb"),
    include_bytes!("../../assets/tank.glb"),
    include_bytes!("../../assets/belt.glb"),
    include_bytes!("../../assets/gull.glb"),
    include_bytes!("../../assets/props.glb"),
    include_bytes!("../../assets/handles.glb"),
];
/// The endings of the names of a mesh's levels of detail. One that is missing is the one before.
const ENDINGS: [&str; LEVELS] = ["", ".middle", ".far", ".distant", ".speck"];

/// Declares each mesh beside the name that it has in its file.
macro_rules! meshes {
    ($($mesh:ident = $name:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Mesh { $($mesh),* }
        const NAMES: &[(Mesh, &str)] = &[$((Mesh::$mesh, $name)),*];
    };
}

meshes! {
    Tubular = "tubular",
    BoxSpine = "box_spine",
    Wooden = "wooden",
    Ribbon = "ribbon",
    Lift = "lift",
    Launch = "launch",
    Brake = "brake",
    Block = "block",
    Tyres = "tyres",
    Station = "station",
    Car = "car",
    Nose = "nose",
    LapBars = "lap_bars",
    Bogie = "bogie",
    Beam = "beam",
    Column = "column", Footer = "footer", Slab = "slab", Disc = "disc",
    Oak = "oak",
    Maple = "maple",
    Cherry = "cherry",
    Fir = "fir",
    Poplar = "poplar",
    Bush = "bush",
    Rock = "rock",
    Boulders = "boulders",
    Flowers = "flowers",
    Planter = "planter",
    Lamp = "lamp",
    Bench = "bench",
    Fence = "fence",
    Bin = "bin",
    Table = "table",
    Snacks = "snacks",
    Ices = "ices",
    Fountain = "fountain",
    Steps = "steps",
    Gate = "gate",
    Visitor = "visitor",
    Boat = "boat",
    Dock = "dock",
    Buoy = "buoy",
    Tank = "tank",
    RoadWheel = "road_wheel",
    Belt = "belt",
    Lever = "lever",
    Ramp = "ramp",
    Log = "log",
    Crate = "crate",
    Gull = "gull",
    Saddle = "saddle",
    Roost = "roost",
    Bone = "bone", Arrow = "arrow", Ring = "ring", Ball = "ball", Controller = "controller",
}

impl Mesh {
    pub const COUNT: usize = NAMES.len();

    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|(mesh, _)| *mesh)
    }

    pub fn is_rails(self) -> bool {
        matches!(self, Self::Tubular | Self::BoxSpine | Self::Wooden)
    }
}

impl From<Kind> for Mesh {
    fn from(kind: Kind) -> Self {
        // The kinds of scenery are listed above in their own order.
        NAMES[Self::Oak as usize + kind as usize].0
    }
}

/// A vertex with its material baked in.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Linear.
    pub colour: Vec3,
    /// Roughness; 1 or 2 where one of the instance's paints applies; metalness; emission.
    /// For a belt, the second is 3, and the third counts treads.
    pub finish: [f32; 4],
    /// Two bones, which is all that a chain needs.
    pub bones: [u16; 2],
    /// The second bone's share.
    pub blend: f32,
}

impl Vertex {
    /// Its linear colour on an instance with these paints.
    pub fn painted(&self, paints: [Colour; 2]) -> Vec3 {
        let paint = (self.finish[1] as usize).checked_sub(1).and_then(|coat| paints.get(coat));
        self.colour * paint.map_or(Vec3::ONE, |paint| paint.linear())
    }
}

/// Where a mesh lies in [`Models`].
pub struct MeshData {
    /// Each level of detail, the finest first.
    pub levels: [Range<u32>; LEVELS],
    pub skinned: bool,
    pub min: Vec3,
    pub max: Vec3,
    /// For a mesh that is animated.
    pub skeleton: Option<Skeleton>,
}

pub struct Models {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    meshes: Vec<MeshData>,
    /// The skeleton that all track and its hardware share.
    pub rig: Rig,
    pub rest_bones: Vec<RestBone>,
}

impl Models {
    pub fn get() -> &'static Self {
        static MODELS: LazyLock<Models> =
            LazyLock::new(|| Models::load().expect("the embedded models are checked by the tests"));
        &MODELS
    }

    pub fn mesh(&self, mesh: Mesh) -> &MeshData {
        &self.meshes[mesh as usize]
    }

    fn load() -> Result<Self> {
        let files: Vec<_> =
            FILES.into_iter().map(gltf::Gltf::from_slice).collect::<Result<_, _>>()?;
        let rest_bones = read_bones(&files[0]).context("the track has no skin")?;
        let rig = Rig::new(rest_bones.clone());
        let mut models =
            Self { vertices: Vec::new(), indices: Vec::new(), meshes: Vec::new(), rig, rest_bones };
        for (_, name) in NAMES {
            models
                .add_mesh(&files, name)
                .with_context(|| format!("the mesh {name} is missing or broken"))?;
        }
        Ok(models)
    }

    fn add_mesh(&mut self, files: &[gltf::Gltf], name: &str) -> Option<()> {
        let find = |file, level: &str| {
            let name = format!("{name}{level}");
            gltf::Document::meshes(file).find(|mesh| mesh.name() == Some(&name))
        };
        let file = files.iter().find(|file| find(file, "").is_some())?;
        let (first_vertex, mut levels) = (self.vertices.len(), <[Range<u32>; LEVELS]>::default());
        for (level, ending) in ENDINGS.into_iter().enumerate() {
            let first = self.indices.len() as u32;
            levels[level] = match find(file, ending) {
                Some(mesh) => {
                    mesh.primitives()
                        .try_for_each(|primitive| self.add_primitive(file, &primitive))?;
                    first..self.indices.len() as u32
                }
                None => levels[level - 1].clone(),
            };
        }
        let positions = self.vertices[first_vertex..].iter().map(|vertex| vertex.position);
        let (min, max) = (positions.clone().reduce(Vec3::min)?, positions.reduce(Vec3::max)?);
        self.meshes.push(MeshData {
            levels,
            skinned: file.skins().len() > 0,
            min,
            max,
            skeleton: Skeleton::read(file),
        });
        Some(())
    }

    fn add_primitive(&mut self, file: &gltf::Gltf, primitive: &gltf::Primitive) -> Option<()> {
        let reader = primitive.reader(|_| file.blob.as_deref());
        let material = primitive.material();
        let surface = material.pbr_metallic_roughness();
        let colour = Vec3::from_slice(&surface.base_color_factor());
        let coat = ["paint", "second_paint", "tread"]
            .iter()
            .position(|&name| material.name() == Some(name));
        let finish = [
            surface.roughness_factor(),
            coat.map_or(0.0, |coat| coat as f32 + 1.0),
            surface.metallic_factor(),
            material.emissive_factor()[0],
        ];
        let mut joints = reader.read_joints(0).into_iter().flat_map(|joints| joints.into_u16());
        let mut weights = reader.read_weights(0).into_iter().flat_map(|weights| weights.into_f32());

        let mut treads =
            reader.read_tex_coords(0).into_iter().flat_map(|coordinates| coordinates.into_f32());
        let base = self.vertices.len() as u32;
        self.indices.extend(reader.read_indices()?.into_u32().map(|index| base + index));
        for (position, normal) in reader.read_positions()?.zip(reader.read_normals()?) {
            let [first, second, ..] = joints.next().unwrap_or_default();
            let [_, blend, ..] = weights.next().unwrap_or_default();
            let (position, normal) = (position.into(), normal.into());
            let finish =
                treads.next().map_or(finish, |[tread, _]| [finish[0], finish[1], tread, 0.0]);
            self.vertices.push(Vertex {
                position,
                normal,
                colour,
                finish,
                bones: [first, second],
                blend,
            });
        }
        Some(())
    }
}

fn read_bones(file: &gltf::Gltf) -> Option<Vec<RestBone>> {
    let skin = file.skins().next()?;
    let inverses = skin.reader(|_| file.blob.as_deref()).read_inverse_bind_matrices()?;
    let bone = |(node, inverse): (gltf::Node, [[f32; 4]; 4])| RestBone {
        position: Mat4::from_cols_array_2d(&inverse).inverse().w_axis.truncate().as_dvec3(),
        rigid: node.name().is_some_and(|name| name.starts_with("tie")),
    };
    Some(skin.joints().zip(inverses).map(bone).collect())
}
