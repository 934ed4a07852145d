//! `airtime doctor`, on a machine with no display, no headset and no sound.

use crate::common::assert_contains;
use crate::common::sandbox::{FAILURE, Outcome};
use crate::sandbox;

fn doctor() -> Outcome {
    sandbox().run(&["doctor", "--saves", "here"])
}

#[test]
fn it_says_of_each_part_whether_it_works() {
    let report = doctor().stdout;
    for line in ["ok       Vulkan: ", "problem  OpenXR ", "problem  Display: ", "ok       Saves: "]
    {
        assert_contains(&report, line);
    }
}

#[test]
fn it_fails_where_the_game_cannot_be_played() {
    assert_eq!(doctor().status, FAILURE);
}

#[test]
fn the_remedy_for_no_sound_is_to_start_a_server() {
    assert_contains(&doctor().stdout, "start PipeWire");
}

#[test]
fn the_remedy_for_no_vulkan_is_a_package() {
    let report = sandbox().without_vulkan().run(&["doctor", "--saves", "here"]).stdout;
    assert_contains(&report, "mesa-vulkan-drivers");
}

#[test]
fn the_remedy_for_a_saves_folder_that_cannot_be_made_is_to_name_another() {
    let report = sandbox().run(&["doctor", "--saves", "lines.ron/inside"]).stdout;
    assert_contains(&report, "--saves");
}
