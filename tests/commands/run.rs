//! `airtime run`.

use crate::common::{assert_contains, number};
use crate::{EXAMPLE, sandbox};

const FIRST_RELEASES: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/saved/meadow-run.ron");

#[test]
fn a_park_of_the_first_release_comes_alive_untouched() {
    let run = sandbox().json(&["run", FIRST_RELEASES, "--minutes", "6", "--guests", "0", "--json"]);
    assert!(number(&run["guests"]) > 20.0, "{run:#}");
    assert_eq!(run["stuck_guests"], 0);
    assert!((0.3..=1.0).contains(&number(&run["happiness"])));
    let ride = &run["rides"][0];
    assert!(ride["name"].is_string() && number(&ride["mean_wait_s"]) > 0.0);
    assert!(number(&ride["riders"]) >= 20.0 && number(&run["takings"]) > number(&ride["riders"]));
    assert!(run["thoughts"][0]["text"].is_string());
}

#[test]
fn it_starts_with_as_many_guests_as_are_asked_for() {
    let run = sandbox().json(&["run", EXAMPLE, "--minutes", "0", "--guests", "333", "--json"]);
    assert_eq!(run["guests"], 333);
}

#[test]
fn the_same_seed_prints_the_same_bytes_and_another_does_not() {
    let printed =
        |seed| sandbox().output(&["run", EXAMPLE, "--minutes", "4", "--seed", seed, "--json"]);
    assert_eq!(printed("7"), printed("7"));
    assert_ne!(printed("7"), printed("8"));
}

#[test]
fn a_ride_that_is_closed_says_why() {
    assert_contains(
        &sandbox().output(&["run", "lines.ron", "--minutes", "1"]),
        "Short: closed. It is not yet a circuit.",
    );
}

#[test]
fn a_count_out_of_range_is_wrong_usage() {
    sandbox().run(&["run", EXAMPLE, "--guests", "-1"]).assert_refused(2, "--guests");
}
