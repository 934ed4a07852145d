//! The player's saves folder, and the example parks.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::autosave::Autosaves;
use super::exchange::{self, Format, Imported};
use super::park_file;
use crate::park::Park;

/// The first is what a first start opens.
const EXAMPLES: [(&str, &str); 4] = [
    ("Lakeside Park", include_str!("../../saves/showcase.ron")),
    ("Meadow Run", include_str!("../../saves/meadow-run.ron")),
    ("Loop Garden", include_str!("../../saves/loop-garden.ron")),
    ("High Ridge", include_str!("../../saves/high-ridge.ron")),
];
/// Leaves room in a 255-byte file name for any characters and a number.
const MAX_STEM_CHARS: usize = 56;

/// A park that can be loaded.
#[derive(Clone, Debug, PartialEq)]
pub enum Shelved {
    File(PathBuf),
    /// Track from another tool.
    Import(PathBuf),
    Autosave(PathBuf),
    Example(usize),
}

impl Shelved {
    /// A park, or track to import, by the ending of its name.
    pub fn at(path: PathBuf) -> Self {
        if Format::can_import(&path) { Self::Import(path) } else { Self::File(path) }
    }

    pub fn title(&self) -> String {
        match self {
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Import(path) => {
                format!("{} (import)", path.file_name().unwrap_or_default().to_string_lossy())
            }
            Self::Autosave(_) => "Autosave".into(),
            Self::Example(index) => format!("{} (example)", EXAMPLES[*index].0),
        }
    }

    /// The file that saving it writes to.
    pub fn path(&self) -> Option<PathBuf> {
        match self {
            Self::File(path) => Some(path.clone()),
            _ => None,
        }
    }

    pub fn modified(&self) -> Option<SystemTime> {
        match self {
            Self::File(path) | Self::Import(path) | Self::Autosave(path) => {
                path.metadata().ok()?.modified().ok()
            }
            Self::Example(_) => None,
        }
    }

    #[cfg(test)]
    pub fn example(name: &str) -> Park {
        Self::Example(EXAMPLES.iter().position(|example| example.0 == name).unwrap())
            .read()
            .unwrap()
    }

    pub fn read(&self) -> Result<Park> {
        Ok(self.read_with_notes(|_| {})?.park)
    }

    /// An import tells `progress` the share that is done.
    pub fn read_with_notes(&self, progress: impl FnMut(f64)) -> Result<Imported> {
        let park = match self {
            Self::Import(path) => return exchange::import(path, Default::default(), progress),
            Self::File(path) | Self::Autosave(path) => park_file::read(path),
            Self::Example(index) => park_file::parse(EXAMPLES[*index].1, &self.title()),
        };
        Ok(Imported { park: park?, notes: Vec::new() })
    }
}

#[derive(Clone, Debug)]
pub struct Library {
    folder: PathBuf,
}

impl Library {
    /// Opens `folder`, or the platform's data folder, creating it if need be.
    pub fn open(folder: Option<PathBuf>) -> Result<Self> {
        let usual =
            || Some(directories::ProjectDirs::from("", "", "Airtime")?.data_dir().to_owned());
        let folder = folder
            .or_else(usual)
            .context("there is no home folder to save in; name a folder with --saves")?;
        let made = std::fs::create_dir_all(&folder).and_then(|()| std::path::absolute(&folder));
        Ok(Self {
            folder: made.with_context(|| {
                format!(
                    "cannot create the saves folder {}; name another with --saves",
                    folder.display()
                )
            })?,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// In a folder of its own, so that no park's name can collide with it.
    pub fn settings_path(&self) -> PathBuf {
        self.folder.join("config").join("settings.ron")
    }

    pub fn log_path(&self) -> PathBuf {
        self.folder.join("logs").join("airtime.log")
    }

    pub fn autosaves(&self) -> Autosaves {
        Autosaves { folder: self.folder.join("autosave") }
    }

    /// A new file for an export, in a folder that this makes.
    pub fn export_path(&self, name: &str, format: Format) -> Result<PathBuf> {
        let folder = self.folder.join("exports");
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let numbers =
            std::iter::once(String::new()).chain((2..).map(|number| format!(" {number}")));
        let mut paths = numbers
            .map(|number| folder.join(format!("{}{number}.{}", file_stem(name), format.ending())));
        Ok(paths.find(|path| !path.exists()).expect("the numbers do not run out"))
    }

    /// The player's parks and tracks to import, newest first; the examples; and the autosaves.
    pub fn list(&self) -> Vec<Shelved> {
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let can_open = |path: &PathBuf| {
            path.is_file()
                && (Format::can_import(path)
                    || path.extension().is_some_and(|e| e.eq_ignore_ascii_case("ron")))
        };
        let mut files: Vec<Shelved> =
            entries.map(|entry| entry.path()).filter(can_open).map(Shelved::at).collect();
        files.sort_by_cached_key(|file| (Reverse(file.modified()), file.title()));
        files.extend((0..EXAMPLES.len()).map(Shelved::Example));
        files.extend(self.autosaves().all().into_iter().rev().map(Shelved::Autosave));
        files
    }

    /// The file for a park of this name. Whatever the name, it is inside the folder.
    pub fn path_for(&self, name: &str) -> PathBuf {
        self.folder.join(file_stem(name) + ".ron")
    }

    /// `name`, numbered if need be so that saving under it overwrites nothing.
    pub fn unused_name(&self, name: &str) -> String {
        let short: String = name.chars().take(MAX_STEM_CHARS - 8).collect();
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|n| format!("{short} {n}")));
        names.find(|name| !self.path_for(name).exists()).expect("the numbers do not run out")
    }
}

/// A name that every platform's file system takes.
fn file_stem(name: &str) -> String {
    let safe = |c: char| if c.is_alphanumeric() || " -_()'!&,+".contains(c) { c } else { '_' };
    let stem: String = name.trim().chars().take(MAX_STEM_CHARS).map(safe).collect();
    let upper = stem.to_ascii_uppercase();
    let numbered = |prefix| upper.strip_prefix(prefix).is_some_and(|rest: &str| rest.len() == 1);
    let windows_device =
        ["CON", "PRN", "AUX", "NUL"].contains(&&*upper) || numbered("COM") || numbered("LPT");
    if stem.is_empty() || windows_device { stem + "_" } else { stem }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_completes_without_a_warning() {
        for (index, (name, _)) in EXAMPLES.iter().enumerate() {
            let park = Shelved::Example(index).read().unwrap();
            assert_eq!(park.name, *name);
            let geometries = park.geometries();
            for (geometry, report) in geometries.iter().zip(park.reports(&geometries)) {
                assert!(
                    report.completes && report.warnings.is_empty(),
                    "{name}: {:?}",
                    report.warnings
                );
                assert!(geometry.layout.length() >= 500.0, "{name}");
            }
        }
    }

    #[test]
    fn any_name_saves_inside_the_folder_and_a_second_save_overwrites_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let library = Library::open(Some(folder.path().into())).unwrap();
        let names = ["../../up", "/etc/x", "", "nul", "a\0b", &"🎢長".repeat(200)];
        for name in names.iter().chain(&names) {
            let path = library.path_for(&library.unused_name(name));
            assert_eq!(path.parent(), Some(library.folder()));
            park_file::write(&Park::new(name), &path).unwrap();
        }
        assert_eq!(library.list().len(), 2 * names.len() + EXAMPLES.len());
    }
}
