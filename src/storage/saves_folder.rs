//! The player's saves folder, and the names of the files in it.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::autosave::all_autosaves;
use super::directory::paths_in;
use super::park_source::ParkSource;
use crate::formats::exchange::ExchangeFormat;
use crate::formats::{Blueprint, examples, model_file, park_file};

/// Leaves room in a 255-byte file name for any characters and an ending.
const MAX_STEM_CHARS: usize = 56;
/// What a number after a name may take of that.
const NUMBER_CHARS: usize = 8;

/// The lists that the load panel has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shelf {
    /// The player's parks and tracks to import, and then the examples.
    Parks,
    Challenges,
    /// Autosaves and backups.
    EarlierWork,
}

#[derive(Clone, Debug)]
pub struct SavesFolder {
    folder: PathBuf,
}

impl SavesFolder {
    /// Opens `folder`, or the platform's data folder, creating it if need be.
    pub fn open(folder: Option<PathBuf>) -> Result<Self> {
        let usual =
            || Some(directories::ProjectDirs::from("", "", "Airtime")?.data_dir().to_owned());
        let folder = folder
            .or_else(usual)
            .context("there is no home folder to save in; name a folder with --saves")?;
        let made = std::fs::create_dir_all(&folder).and_then(|()| std::path::absolute(&folder));
        let refusal = || {
            format!(
                "cannot create the saves folder {}; name another with --saves",
                folder.display()
            )
        };
        Ok(Self { folder: made.with_context(refusal)? })
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// In a folder of its own, so that no park's name can collide with it.
    pub fn settings_path(&self) -> PathBuf {
        self.folder.join("config").join("settings.ron")
    }

    pub fn log_path(&self) -> PathBuf {
        self.folder.join("logs").join("airtime.log")
    }

    /// Each game has a folder of its own in this one.
    pub fn autosave_root(&self) -> PathBuf {
        self.folder.join("autosave")
    }

    /// A new file for an export, in a folder that this makes.
    pub fn export_path(&self, name: &str, format: ExchangeFormat) -> Result<PathBuf> {
        new_file_in(&self.folder.join("exports"), name, format.extension())
    }

    pub fn blueprints(&self) -> PathBuf {
        self.folder.join("blueprints")
    }

    /// Likewise for a blueprint.
    pub fn blueprint_path(&self, name: &str) -> Result<PathBuf> {
        new_file_in(&self.blueprints(), name, Blueprint::EXTENSION)
    }

    /// The newest first.
    pub fn list(&self, shelf: Shelf) -> Vec<ParkSource> {
        let files = paths_in(&self.folder).filter(|path| path.is_file());
        let mut sources: Vec<ParkSource> = match shelf {
            Shelf::Parks => {
                let can_open = |path: &PathBuf| {
                    is_park(path) || ExchangeFormat::can_import(path) || model_file::is_one(path)
                };
                files.filter(can_open).map(ParkSource::at).collect()
            }
            Shelf::Challenges => return examples::CHALLENGES.map(ParkSource::Example).into(),
            Shelf::EarlierWork => {
                let backups = files.filter(|path| is_backup(path)).map(ParkSource::Backup);
                let autosaves = all_autosaves(&self.autosave_root());
                backups.chain(autosaves.into_iter().map(ParkSource::Autosave)).collect()
            }
        };
        sources.sort_by_cached_key(|source| (Reverse(source.modified()), source.title()));
        if shelf == Shelf::Parks {
            sources.extend(examples::ALL.map(ParkSource::Example));
        }
        sources
    }

    /// The file for a park of this name. Whatever the name, it is inside the folder.
    pub fn path_for(&self, name: &str) -> PathBuf {
        self.folder.join(file_stem(name) + ".ron")
    }

    /// `name`, numbered if need be so that saving under it overwrites nothing.
    pub fn unused_name(&self, name: &str) -> String {
        first_free(name, |name| self.path_for(name))
    }
}

fn new_file_in(folder: &Path, name: &str, extension: &str) -> Result<PathBuf> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let path_for = |name: &str| folder.join(format!("{}.{extension}", file_stem(name)));
    Ok(path_for(&first_free(name, path_for)))
}

fn is_park(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

fn is_backup(path: &Path) -> bool {
    let park = path.with_extension("");
    is_park(&park) && park_file::backup_path(&park) == path
}

/// The first of `name`, `name 2` and so on whose file does not exist.
fn first_free(name: &str, path_for: impl Fn(&str) -> PathBuf) -> String {
    let short: String = name.chars().take(MAX_STEM_CHARS - NUMBER_CHARS).collect();
    let numbered = (2..).map(|number| format!("{short} {number}"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| !path_for(name).exists()).expect("the numbers do not run out")
}

fn is_windows_device(stem: &str) -> bool {
    let upper = stem.to_ascii_uppercase();
    let is_numbered = |prefix: &str| upper.strip_prefix(prefix).is_some_and(|rest| rest.len() == 1);
    ["CON", "PRN", "AUX", "NUL"].contains(&upper.as_str())
        || is_numbered("COM")
        || is_numbered("LPT")
}

/// A name that every platform's file system takes.
fn file_stem(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || " -_()'!&,+".contains(letter);
    let letters = name.trim().chars().take(MAX_STEM_CHARS);
    let stem: String = letters.map(|letter| if is_safe(letter) { letter } else { '_' }).collect();
    if stem.is_empty() || is_windows_device(&stem) { stem + "_" } else { stem }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::park::Park;

    #[test]
    fn any_name_saves_inside_the_folder_and_a_second_save_overwrites_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let saves_folder = SavesFolder::open(Some(folder.path().into())).unwrap();
        let names = ["../../up", "/etc/x", "", "nul", "a\0b", &"🎢長".repeat(200)];
        for name in names.iter().chain(&names) {
            let path = saves_folder.path_for(&saves_folder.unused_name(name));
            assert_eq!(path.parent(), Some(saves_folder.path()));
            park_file::write(&Park::new(name), &path).unwrap();
        }
        assert_eq!(saves_folder.list(Shelf::Parks).len(), 2 * names.len() + examples::ALL.len());
    }
}
