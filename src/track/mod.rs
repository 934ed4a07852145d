//! The geometry of track: joints, the curves between them, edits and bones.
//!
//! Metres and radians; right-handed, +Y up, -Z forward.

mod bend;
pub mod bones;
mod continuity;
mod counterparts;
mod edit;
mod element;
mod frame;
mod joints;
mod layout;
mod profile;
mod quintic;
mod section;
mod span;
mod span_table;
#[cfg(test)]
pub mod testing;

pub use bend::{Bend, BendAxes};
pub use counterparts::counterparts;
pub use edit::{Edit, Grip, OpenEnd};
pub use element::{
    Channel, Easing, Element, ElementKind, Family, ForceCurves, ForceKey, LaidElement, Outcome,
    Parameter, Parameters, Side,
};
pub use frame::TrackFrame;
pub use joints::{Fault, Joint, PieceId, Rates, Track};
pub use layout::{Layout, Leg, Piece, WalkStep};
pub use profile::Profile;
pub use section::Section;
pub use span::Span;
pub use span_table::{ClearancePoint, Waypoint};
