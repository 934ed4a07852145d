//! `airtime simulate`.

use crate::common::assert_near;
use crate::common::simulation::Sample;
use crate::{EXAMPLE, sandbox};

/// In metres a second squared.
const GRAVITY: f64 = 9.80665;

fn end_of_run_on_the_lines(options: &[&str]) -> Sample {
    sandbox().simulate("lines.ron", options).last()
}

#[test]
fn the_header_names_the_columns() {
    let csv = sandbox().output(&["simulate", EXAMPLE]);
    let header = csv.lines().next().unwrap();
    assert_eq!(header, "time,distance,speed,x,y,z,g_vertical,g_lateral,g_longitudinal");
}

#[test]
fn there_is_a_row_for_every_hundredth_of_a_second() {
    let run = sandbox().simulate(EXAMPLE, &["--seat", "1"]);
    for (index, sample) in run.samples.iter().enumerate() {
        assert_near("the time", sample.time, index as f64 / 100.0, 1e-9);
    }
}

#[test]
fn the_usual_seat_is_the_middle_one() {
    let sandbox = sandbox();
    assert_eq!(sandbox.simulate(EXAMPLE, &[]), sandbox.simulate(EXAMPLE, &["--seat", "3"]));
}

#[test]
fn a_coaster_is_chosen_by_its_name() {
    let end = end_of_run_on_the_lines(&["--coast", "10", "--coaster", "Short"]);
    assert_eq!(end.z, 9.0);
}

#[test]
fn coasting_ends_at_the_open_end() {
    let end = end_of_run_on_the_lines(&["--coast", "40"]);
    assert_near("the distance", end.distance, 800.0, 0.32);
}

#[test]
fn coasting_ignores_brakes_and_loses_speed_to_friction_and_drag() {
    let end = end_of_run_on_the_lines(&["--coast", "40"]);
    assert_near("the speed", end.speed, 31.4076, 0.01);
}

#[test]
fn with_no_friction_and_no_drag_the_speed_is_kept() {
    let end = end_of_run_on_the_lines(&["--coast", "40", "--friction", "0", "--drag", "0"]);
    assert_eq!(end.speed, 40.0);
}

#[test]
fn coasting_ends_in_a_stall_where_friction_has_taken_all_the_energy() {
    let end = end_of_run_on_the_lines(&["--coast", "10", "--friction", "0.1", "--drag", "0"]);
    let stopping_distance = 10.0 * 10.0 / (2.0 * 0.1 * GRAVITY);
    assert_eq!(end.speed, 0.0);
    assert_near("the distance", end.distance, stopping_distance, 0.01);
}
