//! What the benchmark plays: a fixed script, larger parks, and drags on a long coaster.

mod long_coaster;
mod multiply;
mod script;

pub use self::long_coaster::LongCoaster;
pub use self::multiply::multiplied;
pub use self::script::{Act, Script};
