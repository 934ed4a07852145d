//! The geometry of track: joints, the curves between them, bending and bones.
//!
//! Metres and radians; right-handed, +Y up, -Z forward.

mod bend;
pub mod bones;
mod edit;
mod joints;
mod layout;
mod profile;
mod section;
mod span;
mod stretch;
mod table;
#[cfg(test)]
pub mod testing;

pub use bend::{Bend, BendAxes};
pub use edit::{Edit, Grip, OpenEnd};
#[allow(unused_imports)]
pub use joints::{Fault, Joint, PieceId, Rates, Track};
pub use layout::{Layout, Piece, counterparts};
pub use profile::Profile;
pub use section::Section;
pub use span::{Frame, Span};
pub use table::{Post, Waypoint};
