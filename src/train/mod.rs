//! Trains: their motion along a track, the forces on their riders, blocks, and test runs.

mod blocks;
mod config;
mod drives;

mod force_limits;
mod forces;
mod line;
mod losses;
mod motion;
mod operation;
#[cfg(test)]
mod operation_tests;
mod report;
mod row_forces;
mod run;
mod sample;
mod statistics;
#[cfg(test)]
mod tests;
mod warning;
mod zone;

pub use blocks::Blocks;
pub use config::TrainConfig;
pub use drives::{BRAKING, speed_after};
pub use force_limits::Bearable;
pub use forces::Forces;
pub use line::RouteTable;
pub use losses::Losses;
pub use motion::{STEP, Train, TrainEvent};
pub use operation::{Operation, TrainState};
pub use report::Report;
pub use run::{Ending, TestRun};
pub use sample::Sample;
pub use statistics::Statistics;
pub use warning::{Warning, WarningKind};

/// Standard gravity, in metres a second squared.
pub const GRAVITY: f64 = 9.80665;
