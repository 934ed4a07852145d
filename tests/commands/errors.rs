//! An error goes to standard error, names its cause, and sets the exit status.

use crate::common::sandbox::{FAILURE, Outcome, WRONG_USAGE};
use crate::{LINES, sandbox};

/// Runs with no Vulkan driver, beside `lines.ron` and a `bad.ron` whose line 4 lacks a comma.
fn run(arguments: &[&str]) -> Outcome {
    let sandbox = sandbox().without_vulkan();
    sandbox.write("bad.ron", &LINES.replace("(400, 5, 0)", "(400, 5 0)"));
    sandbox.run(arguments)
}

#[test]
fn a_missing_park_is_named() {
    run(&["check", "absent.ron"]).assert_refused(FAILURE, "absent.ron");
}

#[test]
fn checking_a_broken_park_gives_the_line_and_the_column() {
    run(&["check", "bad.ron", "--json"]).assert_refused(FAILURE, "bad.ron, line 4, column ");
}

#[test]
fn playing_a_broken_park_gives_the_line_and_the_column() {
    run(&["bad.ron", "--saves", "."]).assert_refused(FAILURE, "bad.ron, line 4, column ");
}

#[test]
fn an_unknown_coaster_gets_the_names_that_there_are() {
    run(&["simulate", "lines.ron", "--coaster", "Tall"])
        .assert_refused(FAILURE, "\"Long\", \"Short\"");
}

#[test]
fn a_column_beside_the_car_gets_the_range() {
    run(&["simulate", "lines.ron", "--column", "3"]).assert_refused(WRONG_USAGE, "1..=2");
}

#[test]
fn an_unknown_type_gets_the_types_that_there_are() {
    run(&["import", "a.csv", "-o", "a.ron", "--type", "bobsled"])
        .assert_refused(WRONG_USAGE, "swinging");
}

#[test]
fn too_many_cars_get_the_range() {
    run(&["simulate", "lines.ron", "--cars", "11"]).assert_refused(WRONG_USAGE, "1..=10");
}

#[test]
fn a_seat_behind_the_train_gets_the_last_row() {
    run(&["simulate", "lines.ron", "--cars", "3", "--seat", "4"])
        .assert_refused(FAILURE, "last row, 3");
}

#[test]
fn a_speed_that_is_not_a_number_gets_the_range() {
    run(&["simulate", "lines.ron", "--coast", "NaN"]).assert_refused(WRONG_USAGE, "from 0 to");
}

#[test]
fn a_negative_drag_gets_the_range() {
    run(&["simulate", "lines.ron", "--drag", "-1"]).assert_refused(WRONG_USAGE, "from 0 to");
}

#[test]
fn a_size_of_no_pixels_gets_an_example() {
    run(&["render", "lines.ron", "-o", "out.png", "--size", "0x9"])
        .assert_refused(WRONG_USAGE, "1280x720");
}

#[test]
fn a_picture_cannot_be_written_over_a_park() {
    run(&["render", "lines.ron", "-o", "lines.ron"]).assert_refused(WRONG_USAGE, ".png");
}

#[test]
fn rendering_needs_a_vulkan_driver() {
    run(&["render", "lines.ron", "-o", "out.png"]).assert_refused(FAILURE, "no Vulkan driver");
}

#[test]
fn playing_in_a_headset_needs_openxr() {
    run(&["--vr", "--saves", "."]).assert_refused(FAILURE, "no OpenXR");
}

#[test]
fn playing_in_a_window_needs_a_display() {
    run(&["--desktop", "--saves", "."]).assert_refused(FAILURE, "no display");
}

#[test]
fn the_headset_and_the_window_cannot_both_be_asked_for() {
    run(&["--vr", "--desktop"]).assert_refused(WRONG_USAGE, "cannot be used with");
}
