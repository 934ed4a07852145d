//! What is to be heard, as plain data. Loudness is a gain from 0 to 1.

use enum_map::{Enum, EnumMap};
use glam::Vec3;

/// The sounds that go on for as long as their cause does.
#[derive(Clone, Copy, Debug, PartialEq, Enum)]
pub enum SoundLoop {
    Wheels,
    Wind,
    Chain,
    Brake,
    Launch,
    Engine,
    Water,
    Cry,
    /// Wheels on a hollow box spine, and on timber.
    Roar,
    Clatter,
    Screams,
    Laughter,
    Murmur,
}

/// How one noise sounds just now.
#[derive(Clone, Copy, Debug, Default)]
pub struct SoundLevel {
    pub loudness: f32,
    /// 1 as synthesised, and 2 an octave up.
    pub pitch: f32,
}

/// The level of every noise. All are silent by default.
#[derive(Clone, Copy, Debug, Default)]
pub struct SoundLevels(pub EnumMap<SoundLoop, SoundLevel>);

impl SoundLevels {
    /// Sets one noise's level.
    pub fn with(mut self, noise: SoundLoop, loudness: f64, pitch: f64) -> Self {
        self.0[noise] =
            SoundLevel { loudness: loudness.clamp(0.0, 1.0) as f32, pitch: pitch as f32 };
        self
    }
}

/// Something that makes noises.
#[derive(Clone, Copy, Debug, Default)]
pub struct Voice {
    /// From the listener's head, in its own axes.
    pub position: Vec3,
    pub levels: SoundLevels,
}

/// All that is heard during one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Soundscape {
    /// The nearest few, nearest first.
    pub voices: [Voice; Self::VOICES],
    /// Counts the interface's clicks; one sounds whenever this changes.
    pub clicks: u32,
    pub click_loudness: f32,
    /// How far the listener is shut in by a tunnel, from 0 to 1.
    pub enclosure: f32,
}

impl Soundscape {
    /// How many things can be heard at once.
    pub const VOICES: usize = 6;
}
