//! The release's rides run as they did, in the middle row and on the heartline.
//!
//! A recording in `printed/simulate/` keeps these rows of the release's output: one for each
//! second, those with the least and the most of the speed and of each force, and the last.

use crate::common::assert_near;
use crate::common::simulation::{Sample, Simulation};
use crate::{EVERYTHING, printed, saves_folder};

/// A run may end one row sooner or later.
const SECONDS_TOLERANCE: f64 = 0.015;
const METRES_TOLERANCE: f64 = 0.01;
/// In metres a second.
const SPEED_TOLERANCE: f64 = 0.005;
const G_TOLERANCE: f64 = 0.005;

fn assert_runs_as_recorded(recording: &str, park: &str, options: &[&str]) {
    let recorded = Simulation::parse(&printed(&format!("simulate/{recording}.csv")));
    let run = saves_folder().simulate(park, options);
    assert_near("the duration", run.last().time, recorded.last().time, SECONDS_TOLERANCE);
    for expected in recorded.samples {
        assert_same_sample(run.at(expected.time), expected);
    }
}

fn assert_same_sample(sample: Sample, expected: Sample) {
    let assert_column = |name: &str, column: fn(Sample) -> f64, tolerance| {
        let what = format!("{name} at {} s", expected.time);
        assert_near(&what, column(sample), column(expected), tolerance);
    };
    assert_column("distance", |row| row.distance, METRES_TOLERANCE);
    assert_column("x", |row| row.x, METRES_TOLERANCE);
    assert_column("y", |row| row.y, METRES_TOLERANCE);
    assert_column("z", |row| row.z, METRES_TOLERANCE);
    assert_column("speed", |row| row.speed, SPEED_TOLERANCE);
    assert_column("g_vertical", |row| row.g_vertical, G_TOLERANCE);
    assert_column("g_lateral", |row| row.g_lateral, G_TOLERANCE);
    assert_column("g_longitudinal", |row| row.g_longitudinal, G_TOLERANCE);
}

#[test]
fn meadow_run_runs_as_it_did() {
    assert_runs_as_recorded("meadow-run", "meadow-run.ron", &[]);
}

#[test]
fn loop_garden_runs_as_it_did() {
    assert_runs_as_recorded("loop-garden", "loop-garden.ron", &[]);
}

#[test]
fn high_ridge_runs_as_it_did() {
    assert_runs_as_recorded("high-ridge", "high-ridge.ron", &[]);
}

#[test]
fn the_showcases_tumbler_runs_as_it_did() {
    assert_runs_as_recorded("showcase-tumbler", "showcase.ron", &["--coaster", "Tumbler"]);
}

#[test]
fn the_showcases_red_kite_runs_as_it_did() {
    assert_runs_as_recorded("showcase-red-kite", "showcase.ron", &["--coaster", "Red Kite"]);
}

#[test]
fn the_showcases_skylark_runs_as_it_did() {
    assert_runs_as_recorded("showcase-skylark", "showcase.ron", &["--coaster", "Skylark"]);
}

#[test]
fn a_coaster_that_was_built_from_elements_runs_as_it_did() {
    assert_runs_as_recorded("first-loop", "My park.ron", &[]);
}

#[test]
fn a_circuit_with_every_kind_of_section_and_pinned_rates_runs_as_it_did() {
    assert_runs_as_recorded("ring", EVERYTHING, &[]);
}

#[test]
fn a_shuttle_runs_as_it_did() {
    assert_runs_as_recorded("shuttle", EVERYTHING, &["--coaster", "Shuttle"]);
}

#[test]
fn a_car_coasts_as_it_did() {
    assert_runs_as_recorded("ring-coasting", EVERYTHING, &["--coast", "20"]);
}

#[test]
fn a_car_coasts_as_it_did_against_a_given_friction_and_drag() {
    let options = ["--coast", "20", "--friction", "0.03", "--drag", "0.002"];
    assert_runs_as_recorded("ring-coasting-with-losses", EVERYTHING, &options);
}
