//! `airtime check`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::common::simulation::Sample;
use crate::common::{assert_contains, assert_near, number};
use crate::{EXAMPLE, SHOWCASE, sandbox};

#[test]
fn the_example_is_a_circuit_that_the_train_gets_round_with_no_warning() {
    let coaster = &sandbox().check(EXAMPLE)["coasters"][0];
    assert_eq!(coaster["closed"], true);
    assert_eq!(coaster["completes"], true);
    assert_eq!(coaster["warnings"], json!([]));
}

#[test]
fn its_figures_are_those_of_the_worst_seat_in_simulate() {
    let sandbox = sandbox();
    let coaster = &sandbox.check(EXAMPLE)["coasters"][0];
    let name = coaster["name"].as_str().unwrap();
    let mut samples = Vec::new();
    for row in 1..=coaster["cars"].as_u64().unwrap() {
        let options = ["--coaster", name, "--seat", &row.to_string()];
        samples.extend(sandbox.simulate(EXAMPLE, &options).samples);
    }

    let most = |figure: fn(&Sample) -> f64| samples.iter().map(figure).fold(f64::MIN, f64::max);
    for (field, expected) in [
        ("duration_s", most(|sample| sample.time)),
        ("length_m", most(|sample| sample.distance)),
        ("top_speed_mps", most(|sample| sample.speed)),
        ("height_m", most(|sample| sample.y)),
        ("max_vertical_g", most(|sample| sample.g_vertical)),
        ("min_vertical_g", -most(|sample| -sample.g_vertical)),
        ("max_lateral_g", most(|sample| sample.g_lateral.abs())),
    ] {
        assert_near(field, number(&coaster[field]), expected, 0.01);
    }
}

#[test]
fn unfinished_track_is_reported_and_is_no_error() {
    assert_contains(&sandbox().output(&["check", "lines.ron"]), "Short: unfinished");
}

#[test]
fn track_with_no_station_gets_a_warning() {
    assert_contains(&sandbox().output(&["check", "lines.ron"]), "no station");
}

#[test]
fn the_showcase_has_a_boat_a_tank_and_a_seagull() {
    let report = sandbox().check(SHOWCASE);
    let attractions = report["attractions"].as_array().unwrap();
    let kinds: Vec<_> = attractions.iter().map(|attraction| &attraction["kind"]).collect();
    assert_eq!(kinds, ["boat", "tank", "seagull"]);
}

fn ride_of_elements(name: &str) -> String {
    format!("{}/saves/{name}.ron", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn the_rides_of_elements_have_no_warning_and_many_kinds_of_element() {
    let mut kinds = BTreeSet::new();
    for name in ["night-heron", "albatross", "peregrine"] {
        let coaster = &sandbox().check(&ride_of_elements(name))["coasters"][0];
        assert_eq!(coaster["completes"], true);
        assert_eq!(coaster["warnings"], json!([]));
        kinds.extend(
            coaster["elements"]
                .as_array()
                .unwrap()
                .iter()
                .map(|each| each["kind"].as_str().unwrap().to_owned()),
        );
    }
    assert!(kinds.len() >= 15, "{kinds:?}");
    assert!(kinds.contains("immelmann"));
    assert!(kinds.contains("dive_loop"));
}

#[test]
fn an_elements_distances_are_those_of_simulate() {
    let sandbox = sandbox();
    let park = ride_of_elements("night-heron");
    let lift = &sandbox.check(&park)["coasters"][0]["elements"][1];
    assert_eq!(lift["kind"], "lift");
    let samples = sandbox.simulate(&park, &[]).samples;
    let highest = samples.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    assert_near("the top of the lift", highest.distance, number(&lift["to_m"]), 1.0);
}

#[test]
fn each_element_starts_where_the_last_ends() {
    let report = sandbox().check(&ride_of_elements("peregrine"));
    for [before, after] in report["coasters"][0]["elements"].as_array().unwrap().array_windows() {
        assert_near("a joint", number(&after["from_m"]), number(&before["to_m"]), 0.002);
    }
}
