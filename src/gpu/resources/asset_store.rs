//! Keeps the GPU's copy of the meshes, materials and textures in step with a scene's.

use std::rc::Rc;

use anyhow::Result;

use super::material_store::MaterialStore;
use super::mesh_store::MeshStore;
use super::mesh_table::MeshTable;
use super::texture_store::TextureStore;
use crate::assets::Assets;
use crate::gpu::vulkan::{CommandBuffer, Gpu};

/// It changes only by copies in a frame's commands, which the GPU runs after the frames before.
/// So the room of a dropped asset can be given to a new one at once, and nothing waits.
pub struct AssetStore {
    pub meshes: MeshStore,
    pub mesh_table: MeshTable,
    pub materials: MaterialStore,
    pub textures: TextureStore,
    uploaded: Option<Assets>,
}

impl AssetStore {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self {
            meshes: MeshStore::new(gpu)?,
            mesh_table: MeshTable::new(gpu)?,
            materials: MaterialStore::new(gpu)?,
            textures: TextureStore::new(gpu)?,
            uploaded: None,
        })
    }

    /// Forgets what has been dropped, records the upload of what is new, and gives its bytes.
    pub fn update(&mut self, commands: &mut CommandBuffer, assets: &Assets) -> Result<usize> {
        if self.uploaded.as_ref().is_some_and(|uploaded| uploaded.is_same_as(assets)) {
            return Ok(0);
        }
        let mut bytes = self.meshes.update(commands, assets.meshes())?;
        self.mesh_table.update(commands, &self.meshes)?;
        bytes += self.materials.update(commands, assets.materials())?;
        bytes += self.textures.update(commands, assets.textures())?;
        self.uploaded = Some(assets.clone());
        Ok(bytes)
    }
}
