//! The example coasters, exported and imported again.

use std::sync::LazyLock;

use super::{export_text, import_text, imported, layout_of};
use crate::formats::examples::example;
use crate::formats::exchange::{DEFAULT_SPACING_METRES, ImportOptions, TrackFormat};
use crate::math::{PointIndex, Pose};
use crate::park::{Coaster, CoasterGeometry, Site};
use crate::shaping::tracing::Reference;
use crate::track::{Layout, Profile, WalkStep};
use crate::train::Report;

const TOLERANCE_METRES: f64 = 0.02;
const ROLL_TOLERANCE: f64 = 1_f64.to_radians();

struct RoundTrip {
    label: String,
    line: Reference,
    before: Layout,
    after: Layout,
}

static ROUND_TRIPS: LazyLock<Vec<RoundTrip>> = LazyLock::new(|| {
    let mut trips = Vec::new();
    for name in ["Loop Garden", "Meadow Run", "High Ridge"] {
        let coaster = example_coaster(name);
        trips.push(RoundTrip::new(&coaster, TrackFormat::Csv, Reference::Rails));
        trips.push(RoundTrip::new(&coaster, TrackFormat::Element, Reference::Heart));
        trips.push(RoundTrip::new(&coaster, TrackFormat::Element, Reference::Rails));
    }
    trips
});

impl RoundTrip {
    fn new(coaster: &Coaster, format: TrackFormat, line: Reference) -> Self {
        let text = export_text(coaster, format, line, DEFAULT_SPACING_METRES).unwrap();
        let options = ImportOptions { line: Some(line), ..ImportOptions::default() };
        let imported = import_text(&text, format, &coaster.name, options, |_| {}).unwrap();
        Self {
            label: format!("{} as {format:?} on {line:?}", coaster.name),
            line,
            before: coaster.layout(),
            after: layout_of(&imported),
        }
    }

    fn test_run(&self) -> Report {
        CoasterGeometry::of(self.after.clone()).report(&Site::bare(&[]))
    }
}

fn example_coaster(park_name: &str) -> Coaster {
    example(park_name).coasters.remove(0)
}

#[test]
fn a_round_trip_stays_within_two_centimetres_and_a_degree() {
    for trip in ROUND_TRIPS.iter() {
        let drop = trip.line.below_heartline(Profile::standard());
        let on_line = |pose: Pose| pose.position - pose.up * drop;
        let traced: PointIndex<Pose> =
            trip.after.walk(0.01).map(|step| (on_line(step.frame.pose), step.frame.pose)).collect();
        for WalkStep { distance, frame, .. } in trip.before.walk(0.7) {
            let is_followed = traced
                .near(on_line(frame.pose), TOLERANCE_METRES)
                .any(|pose| pose.roll_to(frame.pose.up).abs() < ROLL_TOLERANCE);
            assert!(is_followed, "{} at {distance} m", trip.label);
        }
    }
}

#[test]
fn a_round_trip_leaves_pieces_that_are_long_enough_to_edit() {
    for trip in ROUND_TRIPS.iter() {
        let mean_length = trip.after.length() / trip.after.track().piece_count() as f64;
        assert!(mean_length > 5.0, "{}: {mean_length} m", trip.label);
    }
}

#[test]
fn after_a_round_trip_the_train_gets_round() {
    for trip in ROUND_TRIPS.iter() {
        assert!(trip.test_run().completes, "{}", trip.label);
    }
}

#[test]
fn after_a_round_trip_there_are_no_warnings() {
    for trip in ROUND_TRIPS.iter() {
        let warnings = trip.test_run().warnings;
        assert!(warnings.is_empty(), "{}: {warnings:?}", trip.label);
    }
}

fn rounded_to_millimetres(csv: &str) -> String {
    let round = |field: &str| match field.parse::<f64>() {
        Ok(value) => format!("{value:.3}"),
        Err(_) => field.to_owned(),
    };
    let mut rounded = String::new();
    for line in csv.lines() {
        let fields: Vec<String> = line.split('\t').map(round).collect();
        rounded += &fields.join("\t");
        rounded += "\n";
    }
    rounded
}

#[test]
fn rounding_to_a_millimetre_makes_no_force_spikes() {
    const TOLERANCE_G: f64 = 0.3;
    let statistics_of =
        |csv: &str| Report::of(&layout_of(&imported(csv, TrackFormat::Csv).unwrap())).statistics;
    let coaster = example_coaster("High Ridge");
    let csv = export_text(&coaster, TrackFormat::Csv, Reference::Rails, 0.1).unwrap();

    let exact = statistics_of(&csv);
    let rounded = statistics_of(&rounded_to_millimetres(&csv));

    let vertical_change = rounded.max_vertical_g - exact.max_vertical_g;
    let lateral_change = rounded.max_lateral_g - exact.max_lateral_g;
    assert!(vertical_change.abs() < TOLERANCE_G, "{vertical_change} g");
    assert!(lateral_change < TOLERANCE_G, "{lateral_change} g");
}
