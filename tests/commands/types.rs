//! The commands, on each type of coaster.

use std::collections::HashSet;

use crate::common::{assert_near, number};
use crate::{EXAMPLE, sandbox};

const TYPES: [&str; 8] =
    ["sit-down", "wooden", "inverted", "flying", "wing", "dive", "spinning", "swinging"];

fn example(kind: &str) -> String {
    format!("{}/saves/{kind}.ron", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn one_track_is_imported_as_each_type_and_each_gives_another_ride() {
    let sandbox = sandbox();
    sandbox.output(&["export", EXAMPLE, "-o", "line.csv", "--line", "heart"]);
    let length = number(&sandbox.check(EXAMPLE)["coasters"][0]["length_m"]);
    let mut rides = HashSet::new();
    for kind in TYPES {
        sandbox
            .output(&["import", "line.csv", "--line", "heart", "--type", kind, "-o", "park.ron"]);
        let coaster = &sandbox.check("park.ron")["coasters"][0];
        assert_eq!(coaster["type"], kind);
        assert_eq!(coaster["completes"], true, "{kind}");
        assert_near("the length", number(&coaster["length_m"]), length, 0.5);
        rides.insert(sandbox.output(&["simulate", "park.ron", "--seat", "1", "--column", "1"]));
    }
    assert_eq!(rides.len(), TYPES.len());
}

#[test]
fn columns_count_from_the_left_and_the_usual_one_is_midway() {
    // The station runs along +X, so its left is toward -Z.
    let start = |options: &[&str]| sandbox().simulate(&example("wing"), options).at(0.0).z;
    let middle = start(&[]);
    assert_near("column 1", start(&["--column", "1"]), middle - 2.1, 1e-3);
    assert_near("column 3", start(&["--column", "3"]), middle + 1.5, 1e-3);
}

#[test]
fn a_long_type_has_as_many_cars_and_seats_as_it_has_rows() {
    let run = sandbox().simulate(&example("swinging"), &["--cars", "14", "--seat", "14"]);
    assert!(run.last().distance > 300.0);
}

#[test]
fn a_prone_riders_weight_is_on_their_chest() {
    let start = sandbox().simulate(&example("flying"), &[]).at(0.0);
    assert_near("g_longitudinal", start.g_longitudinal, -1.0, 1e-3);
    assert_near("g_vertical", start.g_vertical, 0.0, 1e-3);
}
