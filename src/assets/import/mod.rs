//! Reads a binary glTF file into plain values, or says what is wrong with it.
//!
//! Each named mesh is read in its own space: nodes do not place it. Meshes named `oak.middle`,
//! `oak.far`, `oak.distant` and `oak.speck` are the coarser levels of detail of `oak`.

mod file;
mod materials;
mod meshes;
mod scene;
mod simplify;
mod skin;

use anyhow::{Context, Result};

use self::file::GlbFile;
pub use self::materials::decode_image;
use self::materials::{ImportedMaterial, MaterialReader};
pub use self::meshes::ImportedMesh;
pub use self::scene::read_scene;
pub use self::skin::BindPose;
use self::skin::ImportedSkin;
use super::texture::Texture;

/// What is in one file. Its parts refer to each other by their places in these lists.
pub struct ImportedModel {
    pub meshes: Vec<ImportedMesh>,
    pub materials: Vec<ImportedMaterial>,
    pub textures: Vec<Texture>,
    /// All of its meshes are skinned to this.
    pub skin: Option<ImportedSkin>,
}

pub fn read_model(glb: &[u8]) -> Result<ImportedModel> {
    let file = GlbFile::parse(glb)?;
    let skin = skin::read_skin(&file).context("its skin")?;
    let bone_count = skin.as_ref().map(|skin| skin.bind_poses.len());
    let mut materials = MaterialReader::new(&file);
    let meshes = meshes::read_meshes(&file, &mut materials, bone_count)?;
    Ok(ImportedModel { meshes, materials: materials.materials, textures: materials.textures, skin })
}
