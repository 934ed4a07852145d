//! Turns the park, the world and the player into a scene and a soundscape.

mod coasters;
mod craft;
mod hands;
mod picture;
mod soundscape;
mod still;
mod tank;
mod wake;
mod walker;

pub use self::hands::ShownHands;
pub use self::picture::{ShownPark, compose};
pub use self::soundscape::soundscape;
pub use self::still::{Shot, ShotView, still};
