//! The settings, and keeping their file up to date.

use std::path::PathBuf;

use anyhow::Result;

use crate::formats::{AngleSnap, Colouring, Comfort, Graphics, KeyChord, Settings, Units, Volumes};
use crate::worker::{Job, Wait, Worker};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingChange {
    KeepReach(bool),
    AngleSnap(AngleSnap),
    Colouring(Colouring),
    Graph(bool),
    Ghost(bool),
    Guests(bool),
    Comfort(Comfort),
    /// The same, as the answer to the welcome.
    ComfortPreset(Comfort),
    Units(Units),
    Volumes(Volumes),
    Hour(f64),
    Graphics(Graphics),
    /// With the name of a shortcut.
    Key(&'static str, KeyChord),
    UsualKeys,
    /// The comfort presets, or the tutorial, have been offered.
    Welcomed,
    Tutored,
}

#[derive(Default)]
pub struct SettingsStore {
    pub current: Settings,
    /// What the file holds, or `None` if it is unreadable and so must be left alone.
    stored: Option<Settings>,
    has_failed: bool,
    path: PathBuf,
    writing: Job<Result<()>>,
}

impl SettingsStore {
    pub fn read(path: PathBuf) -> Result<Self> {
        let current = Settings::read(&path)?;
        Ok(Self { stored: Some(current.clone()), current, path, ..Self::default() })
    }

    pub fn apply(&mut self, change: SettingChange) {
        let settings = &mut self.current;
        match change {
            SettingChange::KeepReach(keep) => settings.keep_reach = keep,
            SettingChange::AngleSnap(snap) => settings.angle_snap = snap,
            SettingChange::Colouring(colouring) => settings.colouring = colouring,
            SettingChange::Graph(shown) => settings.graph = shown,
            SettingChange::Ghost(shown) => settings.ghost = shown,
            SettingChange::Comfort(comfort) | SettingChange::ComfortPreset(comfort) => {
                settings.comfort = comfort
            }
            SettingChange::Guests(has_guests) => settings.guests = has_guests,
            SettingChange::Units(units) => settings.units = units,
            SettingChange::Volumes(volumes) => settings.volumes = volumes,
            SettingChange::Hour(hour) => settings.hour = hour,
            SettingChange::Graphics(graphics) => settings.graphics = graphics,
            SettingChange::Key(shortcut, chord) => {
                settings.keys.insert(shortcut.into(), chord);
            }
            SettingChange::UsualKeys => settings.keys.clear(),
            SettingChange::Welcomed => settings.welcomed = true,
            SettingChange::Tutored => settings.tutored = true,
        }
    }

    /// Has them written, if they have changed or the last try failed.
    pub fn store(&mut self, worker: &Worker) {
        if self.stored.as_ref().is_none_or(|stored| *stored == self.current && !self.has_failed) {
            return;
        }
        self.has_failed = false;
        let settings = self.stored.insert(self.current.clone()).clone();
        let path = self.path.clone();
        self.writing = worker.start(move || settings.write(&path));
    }

    /// Why the last writing failed, once.
    pub fn collect(&mut self, wait: Wait) -> Option<String> {
        let error = self.writing.collect(wait)?.err()?;
        self.has_failed = true;
        tracing::warn!("{error:#}");
        Some(format!("{error:#}"))
    }
}
