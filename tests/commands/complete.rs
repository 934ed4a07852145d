//! `airtime complete`.

use crate::common::sandbox::{FAILURE, Sandbox};
use crate::sandbox;

/// It holds `closed.ron`, in which "Short" has been completed.
fn sandbox_after_completing() -> Sandbox {
    let sandbox = sandbox();
    sandbox.output(&["complete", "lines.ron", "-o", "closed.ron", "--coaster", "Short"]);
    sandbox
}

#[test]
fn the_named_coaster_alone_becomes_a_circuit_that_the_train_gets_round() {
    let report = sandbox_after_completing().check("closed.ron");
    let long = &report["coasters"][0];
    let short = &report["coasters"][1];
    assert_eq!(short["completes"], true);
    assert_eq!(long["closed"], false);
}

#[test]
fn a_closed_circuit_is_refused_and_nothing_is_written() {
    let sandbox = sandbox_after_completing();
    let again = sandbox.run(&["complete", "closed.ron", "-o", "again.ron", "--coaster", "Short"]);
    again.assert_refused(FAILURE, "closed already");
    assert!(!sandbox.path("again.ron").exists());
}
