//! The release's `import` and `export`, and the tracks that it exported.
//!
//! `exports/` holds the coaster "Ring" with a point every 2 m.

use serde::Deserialize;
use serde_json::Value;

use crate::common::{assert_near, number};
use crate::{EVERYTHING, saves_folder};

const RING_CSV: &str = "exports/Ring.csv";
const RING_ELEMENT: &str = "exports/Ring.nl2elem";
/// In metres, along the heartline.
const RING_LENGTH: f64 = 189.353;
const RING_HEIGHT: f64 = 11.0;
/// How far the heartline is above the rails.
const HEARTLINE_HEIGHT: f64 = 1.1;
/// In metres. The ring leans a little at its top, and is traced only so closely.
const TOLERANCE: f64 = 0.05;

/// What `check` says of the coaster that an import makes.
fn import(file: &str, options: &[&str]) -> Value {
    let saves = saves_folder();
    saves.output(&[&["import", file, "--output", "imported.ron"], options].concat());
    saves.check("imported.ron")["coasters"][0].take()
}

fn assert_is_the_ring(coaster: &Value) {
    assert_eq!(coaster["completes"], true);
    assert_near("the length", number(&coaster["length_m"]), RING_LENGTH, TOLERANCE);
    assert_near("the height", number(&coaster["height_m"]), RING_HEIGHT, TOLERANCE);
}

#[test]
fn a_csv_file_that_the_release_exported_is_imported() {
    assert_is_the_ring(&import(RING_CSV, &[]));
}

#[test]
fn an_element_that_the_release_exported_is_imported() {
    assert_is_the_ring(&import(RING_ELEMENT, &[]));
}

#[test]
fn rails_that_are_imported_as_the_heartline_come_out_lower() {
    let height = number(&import(RING_CSV, &["--line", "heart"])["height_m"]);
    assert_near("the height", height, RING_HEIGHT - HEARTLINE_HEIGHT, TOLERANCE);
}

#[test]
fn a_heartline_that_is_imported_as_the_rails_comes_out_higher() {
    let height = number(&import(RING_ELEMENT, &["--line", "rails"])["height_m"]);
    assert_near("the height", height, RING_HEIGHT + HEARTLINE_HEIGHT, TOLERANCE);
}

#[test]
fn an_import_leaves_a_circuit_open_if_told_to() {
    assert_eq!(import(RING_CSV, &["--open"])["closed"], false);
}

#[test]
fn an_import_joins_ends_that_are_far_apart_only_if_told_to() {
    let saves = saves_folder();
    let whole = saves.read_text(RING_CSV);
    let rows: Vec<&str> = whole.lines().collect();
    // Ends that are in line and within 30 m are joined unasked.
    saves.write("short.csv", &rows[..rows.len() - 24].join("\n"));

    saves.output(&["import", "short.csv", "-o", "open.ron"]);
    saves.output(&["import", "short.csv", "-o", "closed.ron", "--closed"]);
    assert_eq!(saves.check("open.ron")["coasters"][0]["closed"], false);
    assert_eq!(saves.check("closed.ron")["coasters"][0]["closed"], true);
}

/// A row of a track CSV, as far as its position.
#[derive(Deserialize)]
struct Point {
    #[serde(rename = "PosX")]
    x: f64,
    #[serde(rename = "PosY")]
    y: f64,
    #[serde(rename = "PosZ")]
    z: f64,
}

fn points_in(csv: &str) -> Vec<Point> {
    let reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(csv.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}

fn export_csv(options: &[&str]) -> String {
    let saves = saves_folder();
    saves.output(&[&["export", EVERYTHING, "--output", "track.csv"], options].concat());
    saves.read_text("track.csv")
}

#[test]
fn an_exported_csv_file_has_the_columns_that_it_did() {
    assert_eq!(export_csv(&[]).lines().next(), saves_folder().read_text(RING_CSV).lines().next());
}

#[test]
fn an_export_at_the_same_spacing_has_the_points_that_it_did() {
    let points = points_in(&export_csv(&["--spacing", "2"]));
    let recorded = points_in(&saves_folder().read_text(RING_CSV));
    assert_eq!(points.len(), recorded.len());
    for (point, recorded) in points.iter().zip(recorded) {
        assert_near("X", point.x, recorded.x, 0.001);
        assert_near("Y", point.y, recorded.y, 0.001);
        assert_near("Z", point.z, recorded.z, 0.001);
    }
}

#[test]
fn an_export_writes_the_coaster_that_is_named() {
    let start = &points_in(&export_csv(&["--coaster", "Shuttle"]))[0];
    assert_eq!([start.x, start.z], [-40.0, 60.0]);
}

#[test]
fn an_export_writes_the_line_that_is_named() {
    let starting_height = |line| points_in(&export_csv(&["--line", line]))[0].y;
    let rise = starting_height("heart") - starting_height("rails");
    assert_near("the heartline's height", rise, HEARTLINE_HEIGHT, 0.001);
}

#[test]
fn an_exported_element_holds_the_coaster() {
    let saves = saves_folder();
    saves.output(&["export", EVERYTHING, "-o", "track.nl2elem"]);
    saves.output(&["import", "track.nl2elem", "-o", "imported.ron"]);
    assert_is_the_ring(&saves.check("imported.ron")["coasters"][0]);
}

#[test]
fn an_exported_park_is_valid_gltf_with_meshes() {
    let saves = saves_folder();
    saves.output(&["export", EVERYTHING, "-o", "park.glb"]);
    let model = gltf::Gltf::from_slice(&saves.read("park.glb")).unwrap();
    assert!(model.meshes().len() > 0);
}
