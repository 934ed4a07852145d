//! Track to and from other tools, as `docs/exchange.md` describes it.

mod axes;
mod b_spline;
mod export;
mod glb;
mod import;
mod line;
mod nl2elem;
mod nl2park;
mod notes;
mod options;
mod sections;
mod sketch;
#[cfg(test)]
mod tests;
mod track_csv;

use std::path::Path;

pub use self::axes::{LengthUnit, UpAxis};
pub use self::export::{DEFAULT_SPACING_METRES, export, export_sections, sections_path};
pub use self::import::{import, import_stretch};
pub use self::nl2park::is_nl2park;
#[cfg(test)]
pub use self::nl2park::testing::sample_nl2park;
pub use self::options::{ImportOptions, Imported};
pub use self::sketch::import_sketch;
use crate::shaping::tracing::Reference;

/// A kind of file that other tools read or write.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExchangeFormat {
    /// A NoLimits 2 track spline.
    Csv,
    /// A NoLimits 2 or FVD++ element.
    Element,
    /// The whole park as binary glTF, for export only.
    Glb,
}

impl ExchangeFormat {
    const ALL: [Self; 3] = [Self::Csv, Self::Element, Self::Glb];

    /// The file name's extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Element => "nl2elem",
            Self::Glb => "glb",
        }
    }

    /// The format that a file's extension stands for, in either case.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Whether a file of this name holds a line of track and no more.
    pub fn is_a_spline(path: &Path) -> bool {
        TrackFormat::to_import(path).is_some()
    }

    /// Whether [`import`] takes a file of this name.
    pub fn can_import(path: &Path) -> bool {
        is_nl2park(path) || Self::is_a_spline(path)
    }

    fn track_format(self) -> Option<TrackFormat> {
        match self {
            Self::Csv => Some(TrackFormat::Csv),
            Self::Element => Some(TrackFormat::Element),
            Self::Glb => None,
        }
    }
}

/// The formats that hold one coaster's line, and so go both ways.
#[derive(Clone, Copy, Debug)]
enum TrackFormat {
    Csv,
    Element,
}

impl TrackFormat {
    /// A spreadsheet saves a table with tabs as `.txt` or `.tsv`.
    fn to_import(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        if ["txt", "tsv"].iter().any(|table| extension.eq_ignore_ascii_case(table)) {
            return Some(Self::Csv);
        }
        ExchangeFormat::from_path(path)?.track_format()
    }
    /// The line of the track that other tools mean by this format's points.
    fn usual_line(self) -> Reference {
        match self {
            Self::Csv => Reference::Rails,
            Self::Element => Reference::Heart,
        }
    }
}
