//! The geometry of track: joints, the curves between them, bending and bones.
//!
//! Metres and radians; right-handed, +Y up, -Z forward.

mod area;
mod bend;
pub mod bones;
mod edit;
mod joints;
mod layout;
mod pose;
mod section;
mod span;
mod stretch;
mod table;
#[cfg(test)]
pub mod testing;

pub use area::Area;
pub use bend::{Bend, BendAxes};
pub use edit::{Edit, Grip, OpenEnd};
pub use joints::{Fault, Joint, Rates, Track};
pub use layout::{Layout, Piece, counterparts};
pub use pose::Pose;
pub use section::Section;
pub use span::{Frame, Span};
pub use table::{Post, Waypoint};

/// How far the heartline, the line through the riders' chests, lies above the rails.
pub const HEART_HEIGHT: f64 = 1.1;

/// Rises smoothly from 0 to 1 as `x` does, with no step in its first two derivatives.
pub fn ease(x: f64) -> f64 {
    let x = x.clamp(0.0, 1.0);
    x * x * x * (10.0 + x * (6.0 * x - 15.0))
}

/// The same angle, within half a turn of zero.
pub fn wrap(angle: f64) -> f64 {
    (angle + std::f64::consts::PI).rem_euclid(std::f64::consts::TAU) - std::f64::consts::PI
}
