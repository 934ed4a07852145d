//! The player's saves folder, and the example parks.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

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
    Example(usize),
}

impl Shelved {
    pub fn title(&self) -> String {
        match self {
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Example(index) => format!("{} (example)", EXAMPLES[*index].0),
        }
    }

    pub fn path(&self) -> Option<PathBuf> {
        match self {
            Self::File(path) => Some(path.clone()),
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
        match self {
            Self::File(path) => park_file::read(path),
            Self::Example(index) => park_file::parse(EXAMPLES[*index].1, &self.title()),
        }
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
            folder: made
                .with_context(|| format!("cannot create the saves folder {}", folder.display()))?,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// In a folder of its own, so that no park's name can collide with it.
    pub fn settings_path(&self) -> PathBuf {
        self.folder.join("config").join("settings.ron")
    }

    /// The player's parks, newest first, and then the examples.
    pub fn list(&self) -> Vec<Shelved> {
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let is_park = |path: &PathBuf| {
            path.is_file() && path.extension().is_some_and(|e| e.eq_ignore_ascii_case("ron"))
        };
        let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_park).collect();
        files.sort_by_cached_key(|path| {
            (Reverse(path.metadata().and_then(|m| m.modified()).ok()), path.clone())
        });
        files
            .into_iter()
            .map(Shelved::File)
            .chain((0..EXAMPLES.len()).map(Shelved::Example))
            .collect()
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
            let surveys = park.surveys();
            for (survey, report) in surveys.iter().zip(park.reports(&surveys)) {
                assert!(
                    report.completes && report.warnings.is_empty(),
                    "{name}: {:?}",
                    report.warnings
                );
                assert!(survey.layout.length() >= 500.0, "{name}");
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
