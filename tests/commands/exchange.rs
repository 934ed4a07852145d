//! `airtime import` and `airtime export`.

use std::process::Command;

use crate::common::sandbox::{FAILURE, Outcome, Sandbox};
use crate::common::{AIRTIME, assert_contains};
use crate::{EXAMPLE, sandbox};

/// It holds the example's coaster as `kite.csv`.
fn sandbox_after_exporting() -> Sandbox {
    let sandbox = sandbox();
    sandbox.output(&["export", EXAMPLE, "-o", "kite.csv"]);
    sandbox
}

#[test]
fn an_export_says_what_it_wrote() {
    assert_eq!(sandbox().output(&["export", EXAMPLE, "-o", "kite.csv"]), "Wrote kite.csv\n");
}

#[test]
fn an_import_says_what_it_made_of_the_track() {
    let notes = sandbox_after_exporting().output(&["import", "kite.csv", "-o", "kite.ron"]);
    for note in ["a circuit", "a station from 0", "a lift", "Wrote kite.ron"] {
        assert_contains(&notes, note);
    }
}

#[test]
fn the_train_gets_round_a_coaster_that_was_exported_and_imported() {
    let sandbox = sandbox_after_exporting();
    sandbox.output(&["import", "kite.csv", "-o", "kite.ron"]);
    assert_contains(&sandbox.output(&["check", "kite.ron"]), "the train gets round");
}

#[test]
fn an_import_can_be_told_to_leave_a_circuit_open() {
    let notes =
        sandbox_after_exporting().output(&["import", "kite.csv", "-o", "kite.ron", "--open"]);
    assert_contains(&notes, "open track");
}

#[test]
fn a_full_disk_leaves_the_old_park_whole() {
    let sandbox = sandbox_after_exporting();
    sandbox.output(&["import", "kite.csv", "-o", "kite.ron"]);
    let old_park = sandbox.read_text("kite.ron");

    // No file may grow past one block, and a write that tries fails instead of ending the program.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" import kite.csv -o kite.ron --open";
    let mut import = Command::new("sh");
    import.args(["-c", script, AIRTIME]).current_dir(sandbox.folder());

    Outcome::of(&mut import).assert_refused(FAILURE, "cannot write kite.ron");
    assert_eq!(sandbox.read_text("kite.ron"), old_park);
}

#[test]
fn a_csv_export_can_say_where_its_sections_are() {
    let sandbox = sandbox();
    sandbox.output(&["export", EXAMPLE, "-o", "kite.csv", "--sections"]);
    let table = |name: &str| -> Vec<Vec<String>> {
        let text = String::from_utf8(sandbox.read(name)).unwrap();
        text.lines().map(|line| line.split('\t').map(str::to_owned).collect()).collect()
    };
    let sections = table("kite.sections.csv");
    let lift = sections.iter().find(|row| row[0] == "lift").unwrap();
    let height =
        |row: &str| table("kite.csv")[row.parse::<usize>().unwrap()][2].parse::<f64>().unwrap();
    assert!(height(&lift[2]) > height(&lift[1]) + 15.0);
    assert_eq!(sections[1][..2], ["station", "1"]);
}
