//! Whole games, played by feeding in frames, with no GPU.

mod content;
mod driving;
mod in_a_headset;
mod landscaping;
mod riding;
mod saving;
mod shaping;
mod tester;
mod tutorial;
mod walking;
mod with_a_mouse;
mod workers;
