//! The player's blueprints.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::directory::paths_in;
use super::disk::Disk;
use crate::formats::Blueprint;
use crate::math::Pose;
use crate::track::Section;

const BLUEPRINTS_A_PAGE: usize = 6;
/// A picture is drawn through about this many points of the track.
const PICTURE_POINTS: f64 = 300.0;

/// One page of them, the newest first.
pub struct BlueprintListing {
    pub blueprints: Vec<ListedBlueprint>,
    pub page: usize,
    pub pages: usize,
    pub folder: PathBuf,
}

pub struct ListedBlueprint {
    pub path: PathBuf,
    pub name: String,
    /// `None` if it cannot be read. It is listed all the same, and says why when it is chosen.
    pub contents: Option<BlueprintContents>,
}

pub struct BlueprintContents {
    pub is_whole: bool,
    pub length: f64,
    /// For its picture.
    pub line: Vec<(Pose, Section)>,
}

impl Disk {
    /// Gives the file, which is a new one.
    pub fn save_blueprint(&self, blueprint: &Blueprint) -> Result<PathBuf> {
        let path = self.folder.blueprint_path(&blueprint.coaster.name)?;
        blueprint.write(&path)?;
        Ok(path)
    }

    pub fn list_blueprints(&self, page: usize) -> BlueprintListing {
        let folder = self.folder.blueprints();
        let mut paths: Vec<PathBuf> =
            paths_in(&folder).filter(|path| Blueprint::is_one(path)).collect();
        paths.sort_by_cached_key(|path| {
            (Reverse(path.metadata().and_then(|file| file.modified()).ok()), path.clone())
        });
        let shown = paths.iter().skip(page * BLUEPRINTS_A_PAGE).take(BLUEPRINTS_A_PAGE);
        let blueprints = shown.map(|path| self.listed_blueprint(path)).collect();
        BlueprintListing {
            blueprints,
            page,
            pages: paths.len().div_ceil(BLUEPRINTS_A_PAGE),
            folder,
        }
    }

    fn listed_blueprint(&self, path: &Path) -> ListedBlueprint {
        let contents = Blueprint::read(path, &self.content.catalog).ok().map(|blueprint| {
            let layout = blueprint.coaster.layout();
            let steps = layout.walk(layout.length() / PICTURE_POINTS);
            BlueprintContents {
                is_whole: blueprint.is_whole,
                length: layout.length(),
                line: steps.map(|step| (step.frame.pose, step.section)).collect(),
            }
        });
        let name = path.file_stem().unwrap_or_default().display().to_string();
        ListedBlueprint { path: path.into(), name, contents }
    }
}
