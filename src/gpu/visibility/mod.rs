//! The CPU's share of deciding what each pass draws: whole assemblies, and tiles of the ground.
//! The [`CullPass`](super::passes::CullPass) decides on each instance.

mod frustum;
mod ground;
mod runs;
mod views;

pub use self::ground::{TileDraws, TileList};
pub use self::runs::list_runs;
pub use self::views::{CullUniforms, Views};
