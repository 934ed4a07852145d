//! Park files under kills, limits and newer versions.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::park_file::{parse, read, write};
use crate::park::Park;

#[test]
fn two_hundred_kills_while_saving_never_leave_a_park_unreadable() {
    let parks = ["One", &"Two".repeat(3000)]
        .map(|name| Park { land: Default::default(), ..Park::new(name) });
    // The test starts itself again, as the process that is killed.
    if let Some(path) = std::env::var_os("AIRTIME_SAVE_FOREVER") {
        println!("saving");
        loop {
            parks.iter().for_each(|park| write(park, path.as_ref()).unwrap());
        }
    }
    let (folder, mut random, mut seen) =
        (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1), [0; 2]);
    let path = folder.path().join("park.ron");
    write(&parks[0], &path).unwrap();
    for _ in 0..200 {
        let mut saver = Command::new(std::env::current_exe().unwrap())
            .args(["two_hundred_kills", "--nocapture"])
            .env("AIRTIME_SAVE_FOREVER", &path)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        assert!(
            BufReader::new(saver.stdout.as_mut().unwrap())
                .lines()
                .any(|line| line.unwrap().ends_with("saving"))
        );
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..20_000)));
        saver.kill().and_then(|()| saver.wait()).unwrap();
        let found = read(&path).unwrap();
        seen[parks.iter().position(|park| *park == found).unwrap()] += 1;
    }
    assert!(seen[0] > 0, "{seen:?}");
}

#[test]
fn a_newer_park_is_never_overwritten() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "(version: 2, moons: [])").unwrap();
    assert!(write(&Park::new(""), file.path()).unwrap_err().to_string().contains("newer Airtime"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "(version: 2, moons: [])");
}

#[test]
fn parks_past_the_limits_are_refused() {
    let joint = |piece, x| {
        format!("(piece: {piece}, position: ({x}, 5, 0), forward: (1, 0, 0), up: (0, 1, 0)),")
    };
    let long: String = (0..40)
        .map(|step| joint(if step < 39 { "Plain" } else { "Gap" }, step * 490 - 9800))
        .collect();
    let park = |coasters: usize| {
        format!(
            "(version: 1, name: \"\", coasters: [{}])",
            format!("(name: \"\", track: [{long}]),").repeat(coasters)
        )
    };
    assert!(parse(&park(5), "").is_ok());
    for (text, cause) in [
        (park(6), "metres of track"),
        (park(101), "101 coasters"),
        (format!("(version: 1, x: {}", "[".repeat(100_000)), "line 1"),
    ] {
        assert!(format!("{:#}", parse(&text, "").unwrap_err()).contains(cause));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(17 << 20).unwrap();
    assert!(read(file.path()).unwrap_err().to_string().contains("16 MB"));
}

#[test]
fn the_frozen_version_1_park_opens_whole_and_saves_as_the_same_ride() {
    let park = parse(include_str!("../../tests/parks/version-1.ron"), "").unwrap();
    let heights = [-200.0, 0.0].map(|z| park.land.terrain.height(glam::DVec2::Y * z));
    assert_eq!(
        (heights, park.land.props.len(), park.land.paths[0].points.len()),
        ([-3.0, 0.0], 20, 3)
    );
    assert_eq!(
        (park.attractions[0].tuning, park.attractions[0].best_seconds),
        ([1.2, 0.9, 1.5, -0.3], Some(18.25))
    );
    assert_eq!(
        (park.coasters[0].look.livery.rails, park.coasters[0].trains.count),
        (crate::math::Colour::hex(0x102030), 2)
    );
    let figures = |park: &Park| {
        park.reports(&park.geometries())
            .iter()
            .map(|report| (report.completes, report.statistics.duration))
            .collect::<Vec<_>>()
    };
    assert!(matches!(figures(&park)[..], [(true, _), (true, _), (false, _)]));

    let file = tempfile::NamedTempFile::new().unwrap();
    write(&park, file.path()).unwrap();
    let again = read(file.path()).unwrap();
    assert!(again == park && figures(&again) == figures(&park));
}
