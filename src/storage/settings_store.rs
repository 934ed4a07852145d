//! The settings, and keeping their file up to date.

use std::path::PathBuf;

use anyhow::Result;

use crate::formats::{AngleSnap, Colouring, Comfort, Graphics, Settings, Units, Volumes};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingChange {
    KeepReach(bool),
    AngleSnap(AngleSnap),
    Colouring(Colouring),
    Graph(bool),
    Ghost(bool),
    Comfort(Comfort),
    Units(Units),
    Volumes(Volumes),
    Hour(f64),
    Graphics(Graphics),
    /// The comfort presets, or the tutorial, have been offered.
    Welcomed,
    Tutored,
}

#[derive(Default)]
pub struct SettingsStore {
    pub current: Settings,
    /// What the file holds, or `None` if it is unreadable and so must be left alone.
    stored: Option<Settings>,
}

impl SettingsStore {
    pub fn read(path: PathBuf) -> Result<Self> {
        let current = Settings::read(&path)?;
        Ok(Self { stored: Some(current.clone()), current })
    }

    pub fn apply(&mut self, change: SettingChange) {
        let settings = &mut self.current;
        match change {
            SettingChange::KeepReach(keep) => settings.keep_reach = keep,
            SettingChange::AngleSnap(snap) => settings.angle_snap = snap,
            SettingChange::Colouring(colouring) => settings.colouring = colouring,
            SettingChange::Graph(shown) => settings.graph = shown,
            SettingChange::Ghost(shown) => settings.ghost = shown,
            SettingChange::Comfort(comfort) => settings.comfort = comfort,
            SettingChange::Units(units) => settings.units = units,
            SettingChange::Volumes(volumes) => settings.volumes = volumes,
            SettingChange::Hour(hour) => settings.hour = hour,
            SettingChange::Graphics(graphics) => settings.graphics = graphics,
            SettingChange::Welcomed => settings.welcomed = true,
            SettingChange::Tutored => settings.tutored = true,
        }
    }

    /// The settings to write, if they have changed since this was last asked.
    pub fn take_changed(&mut self) -> Option<Settings> {
        let stored = self.stored.as_mut().filter(|stored| **stored != self.current)?;
        *stored = self.current.clone();
        Some(self.current.clone())
    }
}
