//! The player's blueprints.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::directory::paths_in;
use super::disk::Disk;
use super::picture_line::picture_line;
use crate::formats::Blueprint;
use crate::math::Pose;
use crate::park::land::Prop;
use crate::track::Section;

const BLUEPRINTS_A_PAGE: usize = 6;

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

pub enum BlueprintContents {
    Track {
        is_whole: bool,
        length: f64,
        /// For its picture.
        line: Vec<(Pose, Section)>,
    },
    Scenery(Vec<Prop>),
}

impl From<Blueprint> for BlueprintContents {
    fn from(blueprint: Blueprint) -> Self {
        let is_whole = matches!(blueprint, Blueprint::Coaster(_));
        let layout = match blueprint {
            Blueprint::Coaster(coaster) | Blueprint::Stretch(coaster) => coaster.layout(),
            Blueprint::Scenery(group) => return Self::Scenery(group.props),
        };
        Self::Track { is_whole, length: layout.length(), line: picture_line(&layout) }
    }
}

impl Disk {
    /// Gives the file, which is a new one.
    pub fn save_blueprint(&self, blueprint: &Blueprint) -> Result<PathBuf> {
        let path = self.folder.blueprint_path(blueprint.name())?;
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
        let contents = Blueprint::read(path, &self.content.catalog).ok().map(Into::into);
        let name = path.file_stem().unwrap_or_default().display().to_string();
        ListedBlueprint { path: path.into(), name, contents }
    }
}
