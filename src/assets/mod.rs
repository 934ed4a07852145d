//! The meshes, materials and textures that things are drawn with.
//!
//! A *model* is one `.glb` file. Adding it to [`Assets`] gives an id to each mesh, material and
//! texture in it, and removing it takes them all away again.

mod animation;
mod bake;
mod import;
mod material;
mod mesh;
mod registry;
mod slots;
pub mod stock;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod texture;
mod track_skeleton;

pub use self::animation::Playing;

pub use self::material::{Finish, Material, MaterialId};
pub use self::mesh::{LOD_COUNT, Mesh, MeshId, Vertex};
pub use self::registry::{Assets, ModelId};
pub use self::slots::{SlotId, Slots};
pub use self::texture::{Texture, TextureId};
