//! Plays the real binary as a player would: in a window under Xvfb, and in a headset on Monado.
//! Both run under the validation layers. With `AIRTIME_PICTURES` set to a folder, they leave
//! pictures of each stage there.
//!
//! The game is slow to start on a software driver, so each test is a whole journey, made of steps.

#[path = "../common/mod.rs"]
mod common;

mod checks;
mod first_minute;
mod headset;
mod headset_player;
mod recording;
mod remote;
mod window;
