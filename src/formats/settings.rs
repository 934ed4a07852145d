//! What the game remembers between runs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::key_chord::KeyChord;
use super::text_file::{parse_versioned, read_text, ron_options, write_atomically};
use super::units::Units;
use crate::document::ColourScale;
use crate::scene::Quality;

const VERSION: u32 = 1;

/// The step that bending moves in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AngleSnap {
    Off,
    Fine,
    Coarse,
}

impl AngleSnap {
    pub fn degrees(self) -> Option<f64> {
        match self {
            Self::Off => None,
            Self::Fine => Some(5.0),
            Self::Coarse => Some(15.0),
        }
    }
}

/// What the colour of the track shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Colouring {
    #[default]
    Paint,
    Speed,
    Vertical,
    Lateral,
    Delight,
    Discomfort,
}

/// How much of the track's rotation the rider's view takes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Horizon {
    #[default]
    Full,
    NoRoll,
    Level,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Comfort {
    pub horizon: Horizon,
    /// The vignette's strength, in percent.
    pub vignette: u8,
    pub seated: bool,
    pub left_handed: bool,
    pub smooth_turning: bool,
    /// Whether the stick walks, as well as the trigger teleporting.
    pub smooth_movement: bool,
    /// Whether the player's own tub is kept from spinning. `None` leaves it to the horizon.
    pub spin_lock: Option<bool>,
}

impl Comfort {
    pub fn locks_spin(self) -> bool {
        self.spin_lock.unwrap_or(self.horizon == Horizon::Level)
    }
}

/// In percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub rides: u8,
    pub interface: u8,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { rides: 80, interface: 60 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Graphics {
    /// `None` for whatever suits the GPU.
    pub quality: Option<Quality>,
    /// How much of each side of the picture is drawn, in percent.
    pub render_scale: u8,
    /// Whether the frame times are shown.
    pub overlay: bool,
}

impl Graphics {
    pub const LEAST_SCALE: u8 = 50;
}

impl Default for Graphics {
    fn default() -> Self {
        Self { quality: None, render_scale: 100, overlay: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    /// Relative to the saves folder if it lies inside it.
    pub last_park: Option<PathBuf>,
    /// Whether bending applies the length correction.
    pub keep_reach: bool,
    pub angle_snap: AngleSnap,
    pub colouring: Colouring,
    pub graph: bool,
    /// Whether a ghost train runs while the player builds.
    pub ghost: bool,
    pub comfort: Comfort,
    /// Whether the comfort presets have been offered in a headset.
    pub welcomed: bool,
    /// Whether the tutorial has been taken or skipped.
    pub tutored: bool,
    pub units: Units,
    pub volumes: Volumes,
    pub graphics: Graphics,
    /// The time of day, from 0 to 24.
    pub hour: f64,
    /// The keys that the player has changed, by the names of their shortcuts.
    pub keys: BTreeMap<String, KeyChord>,
    /// Whether the sandbox has guests.
    pub guests: bool,
    /// The most that have been won, by the titles of challenges.
    pub stars: BTreeMap<String, u8>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            last_park: None,
            keep_reach: true,
            angle_snap: AngleSnap::Fine,
            colouring: Colouring::Paint,
            graph: true,
            ghost: true,
            comfort: Comfort::default(),
            welcomed: false,
            tutored: false,
            units: Units::Metric,
            volumes: Volumes::default(),
            graphics: Graphics::default(),
            hour: 15.0,
            keys: BTreeMap::new(),
            guests: true,
            stars: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// What the track's colour shows, or `None` where it keeps its paint.
    pub fn colour_scale(&self) -> Option<ColourScale> {
        let speed = self.units.of_speed();
        let top_speed = match self.units {
            Units::Metric => 120.0,
            Units::Imperial => 80.0,
        };
        match self.colouring {
            Colouring::Paint => None,
            Colouring::Speed => Some(ColourScale::speed(top_speed, speed.name, speed.factor)),
            Colouring::Vertical => Some(ColourScale::VERTICAL),
            Colouring::Lateral => Some(ColourScale::LATERAL),
            Colouring::Delight => Some(ColourScale::DELIGHT),
            Colouring::Discomfort => Some(ColourScale::DISCOMFORT),
        }
    }

    /// The defaults if there is no such file.
    pub fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        parse_versioned(&read_text(path, 1)?, &path.display().to_string(), VERSION)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let text = ron_options().to_string_pretty(self, Default::default())? + "\n";
        write_atomically(path, text.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_that_the_first_release_saved_is_read() {
        let text = include_str!("../../tests/release/saved/config/settings.ron");
        let read: Settings = parse_versioned(text, "settings.ron", VERSION).unwrap();
        let saved = Settings {
            version: 1,
            last_park: Some("Everything.ron".into()),
            keep_reach: false,
            angle_snap: AngleSnap::Coarse,
            colouring: Colouring::Lateral,
            graph: false,
            ghost: false,
            comfort: Comfort {
                horizon: Horizon::NoRoll,
                vignette: 50,
                seated: true,
                left_handed: true,
                smooth_turning: true,
                smooth_movement: true,
                spin_lock: None,
            },
            welcomed: true,
            tutored: true,
            units: Units::Imperial,
            volumes: Volumes { rides: 70, interface: 40 },
            graphics: Graphics { quality: Some(Quality::Low), render_scale: 60, overlay: true },
            hour: 18.0,
            keys: BTreeMap::new(),
            guests: true,
            stars: BTreeMap::new(),
        };
        assert_eq!(read, saved);
    }
}
