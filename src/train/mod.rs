//! Trains: their motion along a track, the forces on their riders, blocks, and test runs.

mod blocks;
mod config;
mod drives;
mod elevation;

mod faults;
mod followed_car;
mod force_limits;
mod forces;
mod holding_brake;
mod kinematics;
mod line;
mod losses;
mod motion;
mod operation;
#[cfg(test)]
mod operation_tests;
mod ratings;
mod report;
mod row_forces;
mod run;
mod sample;
mod seating;
#[cfg(test)]
mod seating_tests;
mod sensation;
mod statistics;
mod swivel;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod trouble_tests;
mod warning;
mod zone;

pub use blocks::Blocks;
pub use config::TrainConfig;
pub use drives::{BRAKING, speed_after, speed_before};
pub use followed_car::FollowedCar;
pub use force_limits::Bearable;
pub use forces::Forces;
pub use line::RouteTable;
pub use losses::Losses;
pub use motion::{STEP, Train, TrainEvent};
pub use operation::{Operation, TrainState};
pub use ratings::Rating;
pub use report::Report;
pub use run::{Ending, TestRun};
pub use sample::Sample;

pub use sensation::{Felt, Pain, Sensation, Thrill};
pub use statistics::Statistics;
pub use warning::{Warning, WarningKind};

/// Standard gravity, in metres a second squared.
pub const GRAVITY: f64 = 9.80665;
