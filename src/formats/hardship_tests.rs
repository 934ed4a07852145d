//! Park files under kills, limits and newer versions.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::Result;
use glam::DVec2;

use super::park_file::{self, write};
use crate::catalog::Catalog;
use crate::math::Colour;
use crate::park::{Land, Park};

const FROZEN_VERSION_1: &str = include_str!("../../tests/parks/version-1.ron");

fn parse(text: &str) -> Result<Park> {
    park_file::parse(text, "", Catalog::builtin())
}

fn read(path: &Path) -> Result<Park> {
    park_file::read(path, Catalog::builtin())
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = format!("{:#}", parse(text).unwrap_err());
    assert!(error.contains(cause), "{error}");
}

/// Starts this test again as another process, and kills it while it saves.
fn kill_a_saver_after(delay: Duration, path: &Path) {
    let mut saver = Command::new(std::env::current_exe().unwrap())
        .args(["two_hundred_kills", "--nocapture"])
        .env("AIRTIME_SAVE_FOREVER", path)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(saver.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("saving")));
    std::thread::sleep(delay);
    saver.kill().unwrap();
    saver.wait().unwrap();
}

#[test]
fn two_hundred_kills_while_saving_never_leave_a_park_unreadable() {
    let parks =
        ["One", &"Two".repeat(3000)].map(|name| Park { land: Land::default(), ..Park::new(name) });
    if let Some(path) = std::env::var_os("AIRTIME_SAVE_FOREVER") {
        println!("saving");
        for park in parks.iter().cycle() {
            write(park, path.as_ref()).unwrap();
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("park.ron");
    write(&parks[0], &path).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        kill_a_saver_after(Duration::from_micros(random.u64(..20_000)), &path);
        assert!(parks.contains(&read(&path).unwrap()));
    }
}

#[test]
fn a_newer_park_is_never_overwritten() {
    let newer = "(version: 3, moons: [])";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, newer).unwrap();
    let error = write(&Park::new(""), file.path()).unwrap_err();
    assert!(format!("{error:#}").contains("newer Airtime"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), newer);
}

/// Each is 19 km long.
fn park_of_long_coasters(count: usize) -> String {
    let joint = |step: i32| {
        let piece = if step < 39 { "Plain" } else { "Gap" };
        let x = step * 490 - 9800;
        format!("(piece: {piece}, position: ({x}, 5, 0), forward: (1, 0, 0), up: (0, 1, 0)),")
    };
    let track: String = (0..40).map(joint).collect();
    let coasters = format!("(name: \"\", track: [{track}]),").repeat(count);
    format!("(version: 1, name: \"\", coasters: [{coasters}])")
}

#[test]
fn a_park_with_too_much_track_is_refused() {
    assert!(parse(&park_of_long_coasters(5)).is_ok());
    assert_refused(&park_of_long_coasters(6), "metres of track");
}

#[test]
fn a_park_with_too_many_coasters_is_refused() {
    assert_refused(&park_of_long_coasters(101), "101 coasters");
}

#[test]
fn endless_nesting_is_refused() {
    assert_refused(&format!("(version: 1, x: {}", "[".repeat(100_000)), "line 1");
}

#[test]
fn a_file_that_is_too_large_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(257 << 20).unwrap();
    assert!(read(file.path()).unwrap_err().to_string().contains("256 MB"));
}

#[test]
fn the_frozen_version_1_park_opens_whole() {
    let park = parse(FROZEN_VERSION_1).unwrap();
    assert_eq!(park.land.terrain.height(DVec2::new(0.0, -200.0)), -3.0);
    assert_eq!(park.land.terrain.height(DVec2::ZERO), 0.0);
    assert_eq!(park.land.scenery.len(), 20);
    assert_eq!(park.land.paths[0].points.len(), 3);
    assert_eq!(park.attractions[0].tuning, [1.2, 0.9, 1.5, -0.3]);
    assert_eq!(park.attractions[0].best_seconds, Some(18.25));
    assert_eq!(park.coasters[0].look.livery.rails, Colour::hex(0x102030));
    assert_eq!(park.coasters[0].trains.count, 2);
    let reports = park.reports(&park.geometries());
    assert_eq!(Vec::from_iter(reports.iter().map(|report| report.completes)), [true, true, false]);
}

#[test]
fn the_frozen_version_1_park_saves_as_the_same_park() {
    let park = parse(FROZEN_VERSION_1).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    write(&park, file.path()).unwrap();
    assert!(read(file.path()).unwrap() == park);
}
