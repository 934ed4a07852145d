//! What importing a spline would give, for the player to see before it replaces their park.

use std::path::PathBuf;

use super::picture_line::picture_line;
use crate::formats::exchange::{self, ImportOptions, Imported};
use crate::math::Pose;
use crate::track::Section;
use crate::train::{Report, Statistics, WarningKind};

/// A spline's file, and what the player has said of it.
#[derive(Clone, Debug, PartialEq)]
pub struct SplineImport {
    pub path: PathBuf,
    pub options: ImportOptions,
}

pub struct ImportPreview {
    pub import: SplineImport,
    /// Or why there is none, which another choice may mend.
    pub ride: Result<PreviewedRide, String>,
}

pub struct PreviewedRide {
    /// For its picture.
    pub line: Vec<(Pose, Section)>,
    pub statistics: Statistics,
    /// The first that its test run gives.
    pub warning: Option<WarningKind>,
    pub is_closed: bool,
    pub notes: Vec<String>,
}

impl ImportPreview {
    pub(super) fn of(import: SplineImport, progress: impl FnMut(f64)) -> Self {
        let imported = exchange::import(&import.path, import.options.clone(), progress);
        Self { import, ride: imported.map(PreviewedRide::of).map_err(|error| format!("{error:#}")) }
    }
}

impl PreviewedRide {
    fn of(Imported { park, notes }: Imported) -> Self {
        let layout = park.coasters[0].layout();
        let Report { statistics, warnings, .. } =
            Report::of_forces(&layout, park.coasters[0].train_config());
        let warning = warnings.first().map(|warning| warning.kind);
        Self {
            line: picture_line(&layout),
            statistics,
            warning,
            is_closed: layout.is_closed(),
            notes,
        }
    }
}
