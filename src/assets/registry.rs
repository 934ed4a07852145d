//! Every model that has been added, by id and by name.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, ensure};
use glam::Vec3;

use super::animation::Skeleton;
use super::import::{self, ImportedMesh, ImportedModel};
use super::material::{Material, MaterialId, PATTERNS};
use super::mesh::{Mesh, MeshId};
use super::slots::{SlotId, Slots, slot_id};
use super::texture::{Texture, TextureId};
use super::track_skeleton::TrackSkeleton;
use crate::catalog::EMBEDDED;
use crate::track::bones::{BoneRig, RestBone};

/// The embedded mesh that stands for a missing one.
const PLACEHOLDER: &str = "crate";

slot_id! {
    /// Names all that one call of [`Assets::add_model`] added.
    ModelId
}

/// The embedded models, and any that have been added to them.
///
/// A clone is cheap, and is unaffected by later changes to the original.
#[derive(Clone)]
pub struct Assets(Arc<Registry>);

impl Default for Assets {
    fn default() -> Self {
        Self::builtin().clone()
    }
}

impl Assets {
    /// The models that come with the game. All other assets start as a clone of these.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Assets> =
            LazyLock::new(|| Assets::from_embedded().expect("the tests read every embedded model"));
        &BUILTIN
    }

    fn from_embedded() -> Result<Self> {
        let mut registry = Registry::default();
        for name in PATTERNS {
            let file = EMBEDDED.get_file(format!("{name}.png")).context(name)?;
            let texture = import::decode_image(file.contents(), 0).context(name)?;
            registry.patterns.push(registry.textures.insert(Arc::new(texture)));
        }
        for file in EMBEDDED.files().filter(|file| file.path().extension() == Some("glb".as_ref()))
        {
            let source = || file.path().display().to_string();
            let model = import::read_model(file.contents()).with_context(source)?;
            registry.check_room_for(&model).with_context(source)?;
            registry.insert(model);
        }
        Ok(Self(Arc::new(registry)))
    }

    /// Adds what is in a `.glb` file, which errors call `source`. After an error nothing has
    /// changed. Its meshes' names must be new, and a skin must have animations or be the track's.
    #[cfg_attr(not(test), expect(dead_code, reason = "the game has only scenes to add"))]
    pub fn add_model(&mut self, source: &str, glb: &[u8]) -> Result<ModelId> {
        let model = self.read_addition(glb).with_context(|| source.to_owned())?;
        Ok(Arc::make_mut(&mut self.0).insert(model))
    }

    /// Adds the scene in a `.glb` file as one mesh with a new name, which fills a box of `size`
    /// that stands on its origin. After an error nothing has changed.
    pub fn add_scene(&mut self, name: &str, glb: &[u8], size: Vec3) -> Result<ModelId> {
        let mut model = import::read_scene(glb)?;
        for mesh in &mut model.meshes {
            mesh.name = name.into();
            mesh.fit(size);
            mesh.add_levels();
        }
        self.0.check_room_for(&model)?;
        Ok(Arc::make_mut(&mut self.0).insert(model))
    }

    /// The size of the scene in a `.glb` file, as it was modelled.
    pub fn measure_scene(glb: &[u8]) -> Result<Vec3> {
        let model = import::read_scene(glb)?;
        Ok(model.meshes[0].max - model.meshes[0].min)
    }

    fn read_addition(&self, glb: &[u8]) -> Result<ImportedModel> {
        let model = import::read_model(glb)?;
        // Nothing else could pose its bones.
        if let Some(skin) = &model.skin
            && skin.skeleton.is_none()
        {
            TrackSkeleton::get()
                .check(&skin.bind_poses)
                .context("a skin without animations must be the track's skeleton")?;
        }
        self.0.check_room_for(&model)?;
        Ok(model)
    }

    /// Drops a model, unless it has gone already. Instances of its meshes then draw nothing.
    pub fn remove_model(&mut self, id: ModelId) {
        if self.0.models.get(id).is_some() {
            Arc::make_mut(&mut self.0).remove(id);
        }
    }

    /// Whether one is an unchanged clone of the other.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// A placeholder stands for a mesh that has been removed.
    pub fn mesh(&self, id: MeshId) -> &Mesh {
        match self.0.meshes.get(id) {
            Some(mesh) => mesh,
            None => self.placeholder(),
        }
    }

    /// The mesh with a name, if there is one.
    pub fn find(&self, name: &str) -> Option<&Mesh> {
        let id = *self.0.mesh_names.get(name)?;
        self.0.meshes.get(id).map(Arc::as_ref)
    }

    /// As [`Assets::find`], but a placeholder stands for a mesh that is missing.
    pub fn named(&self, name: &str) -> &Mesh {
        self.find(name).unwrap_or_else(|| self.placeholder())
    }

    fn placeholder(&self) -> &Mesh {
        self.find(PLACEHOLDER).expect("embedded models cannot be removed")
    }

    /// Every model's meshes.
    pub fn meshes(&self) -> &Slots<MeshId, Arc<Mesh>> {
        &self.0.meshes
    }

    /// Every model's materials.
    pub fn materials(&self) -> &Slots<MaterialId, Material> {
        &self.0.materials
    }

    /// Every model's textures.
    pub fn textures(&self) -> &Slots<TextureId, Arc<Texture>> {
        &self.0.textures
    }

    /// The textures that come with the game, by name.
    pub fn patterns(&self) -> impl Iterator<Item = (&'static str, TextureId)> {
        PATTERNS.into_iter().zip(self.0.patterns.iter().copied())
    }

    /// The skeleton that all track and its hardware share.
    pub fn track_rig(&self) -> &BoneRig {
        &TrackSkeleton::get().rig
    }

    /// That skeleton's bones, at rest.
    pub fn track_rest_bones(&self) -> &[RestBone] {
        &TrackSkeleton::get().rest_bones
    }
}

/// What is large is behind an `Arc`, so a change to shared assets copies only these tables.
#[derive(Clone, Default)]
struct Registry {
    models: Slots<ModelId, ModelParts>,
    meshes: Slots<MeshId, Arc<Mesh>>,
    materials: Slots<MaterialId, Material>,
    textures: Slots<TextureId, Arc<Texture>>,
    mesh_names: HashMap<String, MeshId>,
    /// In the order of [`PATTERNS`].
    patterns: Vec<TextureId>,
}

/// What a model brought with it, in the file's order.
#[derive(Clone, Default)]
struct ModelParts {
    meshes: Vec<MeshId>,
    materials: Vec<MaterialId>,
    textures: Vec<TextureId>,
}

impl Registry {
    fn check_room_for(&self, model: &ImportedModel) -> Result<()> {
        for ImportedMesh { name, .. } in &model.meshes {
            ensure!(
                !self.mesh_names.contains_key(name),
                "there is already a mesh named \"{name}\""
            );
        }
        ensure!(
            self.materials.iter().count() + model.materials.len() <= Material::MAX_COUNT,
            "all models together may have at most {} materials",
            Material::MAX_COUNT
        );
        ensure!(
            self.textures.iter().count() + model.textures.len() <= Texture::MAX_COUNT,
            "all models together may have at most {} textures",
            Texture::MAX_COUNT
        );
        Ok(())
    }

    /// Turns the file's own numbers for its textures and materials into ids.
    fn insert(&mut self, model: ImportedModel) -> ModelId {
        let mut parts = ModelParts::default();
        for texture in model.textures {
            parts.textures.push(self.textures.insert(Arc::new(texture)));
        }
        for imported in model.materials {
            let pattern = imported.pattern.map(|index| self.patterns[index]);
            let base_colour_texture =
                imported.texture.map(|index| parts.textures[index]).or(pattern);
            let material = Material { base_colour_texture, ..imported.untextured };
            parts.materials.push(self.materials.insert(material));
        }
        let skinned = model.skin.is_some();
        let skeleton = model.skin.and_then(|skin| skin.skeleton).map(Arc::new);
        for mut mesh in model.meshes {
            for vertex in &mut mesh.vertices {
                vertex.material = parts.materials[vertex.material as usize].slot() as u32;
            }
            parts.meshes.push(self.insert_mesh(mesh, skinned, skeleton.clone()));
        }
        self.models.insert(parts)
    }

    fn insert_mesh(
        &mut self,
        mesh: ImportedMesh,
        skinned: bool,
        skeleton: Option<Arc<Skeleton>>,
    ) -> MeshId {
        let id = self.meshes.insert_with(|id| {
            Arc::new(Mesh {
                id,
                name: mesh.name.clone(),
                vertices: mesh.vertices.into(),
                indices: mesh.indices.into(),
                levels: mesh.levels,
                skinned,
                textured: mesh.textured,
                min: mesh.min,
                max: mesh.max,
                skeleton,
            })
        });
        self.mesh_names.insert(mesh.name, id);
        id
    }

    fn remove(&mut self, id: ModelId) {
        let Some(parts) = self.models.remove(id) else { return };
        for id in parts.meshes {
            if let Some(mesh) = self.meshes.remove(id) {
                self.mesh_names.remove(&mesh.name);
            }
        }
        for id in parts.materials {
            self.materials.remove(id);
        }
        for id in parts.textures {
            self.textures.remove(id);
        }
    }
}
