//! What a scene keeps on the GPU.
//!
//! Assets are large and seldom change, so all frames share one [`AssetStore`]. Each frame in flight
//! has its own [`FrameResources`] for everything else, so that an edit never waits for the GPU.

mod asset_store;
mod bindings;
mod canvas_buffers;
mod cull_record;
mod frame_resources;
mod instance_cache;
mod map_pacer;
mod material_store;
mod mesh_store;
mod mesh_table;
mod runs;
mod texture_store;
mod tiles;

pub use self::asset_store::AssetStore;
pub use self::bindings::DescriptorBindings;
pub use self::frame_resources::FrameResources;
pub use self::instance_cache::InstanceCache;
pub use self::map_pacer::MapPacer;
pub use self::mesh_store::{Deformation, MeshKind};
pub use self::mesh_table::MeshTable;
pub use self::runs::{Run, Treatment};
