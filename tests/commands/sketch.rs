//! `import --sketch`.

use std::f64::consts::TAU;

use serde_json::json;

use crate::common::sandbox::{FAILURE, Sandbox};

/// Most of an oval with two hills.
fn with_a_stroke() -> Sandbox {
    let row = |step: u32| {
        let (sine, cosine) = (TAU * f64::from(step) / 100.0).sin_cos();
        format!("{},{},{}\n", 90.0 * sine, 4.0 + 20.0 * sine * sine, 60.0 * cosine)
    };
    let sandbox = Sandbox::new();
    sandbox.write("stroke.csv", &(0..85).map(row).collect::<String>());
    sandbox
}

#[test]
fn a_stroke_becomes_a_ride_with_no_warning() {
    let sandbox = with_a_stroke();
    sandbox.output(&["import", "stroke.csv", "--sketch", "-o", "ride.ron"]);
    let coaster = &sandbox.check("ride.ron")["coasters"][0];
    assert_eq!(coaster["completes"], true);
    assert_eq!(coaster["warnings"], json!([]));
}

#[test]
fn it_can_be_left_open() {
    let sandbox = with_a_stroke();
    sandbox.output(&["import", "stroke.csv", "--sketch", "--open", "-o", "ride.ron"]);
    assert_eq!(sandbox.check("ride.ron")["coasters"][0]["closed"], false);
}

#[test]
fn a_bad_row_is_named_with_its_file() {
    let sandbox = Sandbox::new();
    sandbox.write("stroke.csv", "x,y,z\n1,2,3\n4,five,6\n");
    let outcome = sandbox.run(&["import", "stroke.csv", "--sketch", "-o", "ride.ron"]);
    outcome.assert_refused(FAILURE, "stroke.csv: line 3: y is \"five\"");
}
