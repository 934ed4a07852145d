//! What is to be heard, as plain data. Loudness is a gain from 0 to 1.

use glam::Vec3;

/// The sounds that go on for as long as their cause does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noise {
    Wheels,
    Wind,
    Chain,
    Brake,
    Launch,
}

impl Noise {
    pub const ALL: [Self; 5] = [Self::Wheels, Self::Wind, Self::Chain, Self::Brake, Self::Launch];
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Level {
    pub loudness: f32,
    /// 1 as synthesised, and 2 an octave up.
    pub pitch: f32,
}

/// Something that makes noises.
#[derive(Clone, Copy, Debug, Default)]
pub struct Voice {
    /// From the listener's head, in its own axes.
    pub position: Vec3,
    /// In the order of [`Noise::ALL`].
    pub levels: [Level; Noise::ALL.len()],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Soundscape {
    /// The nearest few, nearest first.
    pub voices: [Voice; Self::VOICES],
    /// Counts the interface's clicks; one sounds whenever this changes.
    pub clicks: u32,
    pub click_loudness: f32,
}

impl Soundscape {
    pub const VOICES: usize = 4;
}
