//! The geometry of track: joints, the curves between them, bending and bones.
//!
//! Metres and radians; right-handed, +Y up, -Z forward.

mod bend;
pub mod bones;
mod edit;
mod joints;
mod layout;
mod pose;
mod span;
#[cfg(test)]
pub mod testing;

pub use bend::{Bend, BendAxes};
pub use edit::{Edit, Grip, OpenEnd};
pub use joints::{Fault, Joint, Section, Track};
pub use layout::Layout;
pub use pose::Pose;
pub use span::{Frame, Span};

/// How far the heartline, the line through the riders' chests, lies above the rails.
pub const HEART_HEIGHT: f64 = 1.1;
