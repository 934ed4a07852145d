//! The meshes that things are drawn with, by id and by name.

mod animation;
mod library;
pub mod stock;

pub use self::animation::Playing;
pub use self::library::{Assets, BakedVertex, LEVELS, Mesh, MeshId, Vertex};
