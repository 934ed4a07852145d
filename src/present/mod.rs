//! Turns the park, the world and the player into a scene and a soundscape.

mod boat;
mod coasters;
mod craft;
mod effects;
mod fireworks;
mod ghost_hand;
mod glove;
mod guests;
mod hands;
mod hoops;
mod machinery;
mod miniatures;
mod picture;
mod soundscape;
mod still;
mod tank;
mod undergrowth;
mod wake;
mod walker;

pub use self::fireworks::Fireworks;
pub use self::ghost_hand::{Demonstration, Gesture};
pub use self::hands::ShownHands;
pub use self::miniatures::{Miniature, PlacedMiniature};
pub use self::picture::{Overlay, ShownPark, compose};
pub use self::soundscape::soundscape;
pub use self::still::{Shot, ShotView, still};
