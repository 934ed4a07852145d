//! Decides what each pass draws and how finely, on the CPU, and turns that into indirect draws.

mod batches;
mod budget;
mod culling;
mod frustum;
mod ground;
mod lod;

pub use self::batches::{Batches, DrawInstance, DrawList, TileList};
pub use self::budget::TriangleBudget;
pub use self::culling::Culler;
pub use self::ground::cull_ground;
