//! Whole games, played by feeding in frames, with no GPU.

mod autosave;
mod blueprints;
mod challenges;
mod content;
mod dialogs;
mod drawing;
mod driving;
mod elements;
mod guests;
mod hands_first;
mod importing;
mod in_a_headset;
mod keys;
#[cfg(target_os = "linux")]
mod kills;
mod landscaping;
mod limits;
mod own_models;
mod riding;
mod saving;
mod shaping;
mod tester;
mod theming;
mod tutorial;
mod types;
mod walking;
mod whole_coasters;
mod window;
mod with_a_mouse;
mod workers;
