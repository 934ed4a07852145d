//! Import and export, through the text of the files.

mod as_saved;
mod element;
mod glb;
mod mutations;
mod round_trip;
mod sketch;
mod splines;
mod track_csv;

use anyhow::Result;

use super::export::export_text;
use super::import::import_text;
use super::{ImportOptions, Imported, TrackFormat};
use crate::park::Coaster;
use crate::track::Layout;
use crate::track::testing::{bend, track_of};

/// Has all that XML must escape, and a character that it cannot hold.
const AWKWARD_NAME: &str = "<A & \"B\">\0";

fn imported(text: &str, format: TrackFormat) -> Result<Imported> {
    import_text(text, format, "Test", ImportOptions::default(), |_| {})
}

fn layout_of(imported: &Imported) -> Layout {
    Layout::standard(imported.park.coasters[0].track.clone())
}

/// The text of a short open track that turns, dips and banks.
fn winding_track(format: TrackFormat) -> String {
    let track = track_of(&[
        bend(0.0, 0.0, 0.0, 20.0),
        bend(40.0, -10.0, 80.0, 25.0),
        bend(-50.0, 5.0, 80.0, 25.0),
        bend(0.0, 5.0, 80.0, 20.0),
    ]);
    export_text(&Coaster::new(AWKWARD_NAME, track), format, format.usual_line(), 1.0).unwrap()
}

#[track_caller]
fn assert_refused(text: &str, format: TrackFormat, cause: &str) {
    let error = imported(text, format).err().expect("the file was accepted");
    let message = format!("{error:#}");
    assert!(message.contains(cause), "{message}");
}
