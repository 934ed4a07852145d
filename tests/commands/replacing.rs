//! Commands whose output names a park that is already there.

use std::fs;

use crate::common::sandbox::{FAILURE, Sandbox};
use crate::{EXAMPLE, sandbox};

const OLD_PARK: &str = "old.ron";
const BACKUP: &str = "old.ron.bak";
const WRITERS: [&[&str]; 2] = [
    &["import", "kite.csv", "-o", OLD_PARK],
    &["complete", "lines.ron", "-o", OLD_PARK, "--coaster", "Short"],
];

fn sandbox_with_an_old_park() -> Sandbox {
    let sandbox = sandbox();
    sandbox.output(&["export", EXAMPLE, "-o", "kite.csv"]);
    fs::copy(sandbox.path("lines.ron"), sandbox.path(OLD_PARK)).unwrap();
    sandbox
}

#[test]
fn the_old_park_is_kept_as_a_backup() {
    for writer in WRITERS {
        let sandbox = sandbox_with_an_old_park();
        let old = sandbox.read_text(OLD_PARK);
        sandbox.output(writer);
        assert_ne!(sandbox.read_text(OLD_PARK), old);
        assert_eq!(sandbox.read_text(BACKUP), old);
    }
}

#[test]
fn a_read_only_park_is_refused() {
    for writer in WRITERS {
        let sandbox = sandbox_with_an_old_park();
        let old = sandbox.read_text(OLD_PARK);
        let mut permissions = fs::metadata(sandbox.path(OLD_PARK)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(sandbox.path(OLD_PARK), permissions).unwrap();

        sandbox.run(writer).assert_refused(FAILURE, "cannot write old.ron: it is read-only");
        assert_eq!(sandbox.read_text(OLD_PARK), old);
        assert!(!sandbox.path(BACKUP).exists());
    }
}
