//! Works out from a crate's source which of its files use which.
//!
//! It follows paths, as the compiler's name resolution does. It knows no types, so a method call
//! is no use of the file that holds the method.

mod circles;
mod module_tree;
mod scope;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub use circles::{Circle, find_circles};
pub use module_tree::{Module, ModuleTree};

/// The text of each of a crate's files, by its path within `src/`.
pub type Sources = BTreeMap<PathBuf, String>;

/// Reads every file in and below `root`.
pub fn read_sources(root: &Path) -> Sources {
    let mut sources = Sources::new();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else {
                let text = fs::read_to_string(&path).unwrap();
                sources.insert(path.strip_prefix(root).unwrap().to_owned(), text);
            }
        }
    }
    sources
}
