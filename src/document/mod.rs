//! All that is worked out from a park's design. An edit works out again only what it touches.

mod access;
mod brake_fins;
mod colour_scale;
mod compiled_coaster;
mod compiled_park;
mod content;
mod country;
mod earthworks;
mod effects;
mod ground_map;
mod landscape;
mod misfit;
mod open_park;
mod own_models;
mod path_model;
mod place_names;
mod scenery_model;
#[cfg(test)]
mod skin_tests;
mod station;
mod structure;
mod supports;
mod supports_model;
#[cfg(test)]
mod tests;
mod track_model;

pub use self::access::{
    Access, Closure, FlowField, Network, NodeId, RideId, RideOffer, RideWays, Stall, Walkway,
};
pub use self::colour_scale::ColourScale;
pub use self::compiled_coaster::CompiledCoaster;
pub use self::compiled_park::CompiledPark;
pub use self::content::Content;
pub use self::effects::Effect;
pub use self::landscape::Landscape;
pub use self::misfit::Misfit;
pub use self::open_park::Document;
pub use self::supports::SupportMember;
pub use self::track_model::TrackModel;
