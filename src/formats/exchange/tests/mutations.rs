//! Files with a few characters changed at random are refused, or can be ridden.

use std::ops::Range;

use anyhow::Result;

use super::{imported, winding_track};
use crate::catalog::Catalog;
use crate::formats::exchange::TrackFormat;
use crate::formats::park_file;
use crate::park::Park;

const SEED: u64 = 7;
const MUTANTS: usize = 400;
/// Outside this, the mutations are too harsh or too mild to show anything.
const ACCEPTED_MUTANTS: Range<usize> = 20..390;
const JUNK: [&str; 12] = ["", "9", "-", "0", "99", "e9", "e-30", ",", "\n", "NaN", "\"", "."];

/// Puts junk in place of up to two characters, once or twice.
fn mutated(text: &str, random: &mut fastrand::Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..random.usize(1..=2) {
        let start = random.usize(..text.len());
        let junk = JUNK[random.usize(..JUNK.len())];
        let end = (start + random.usize(..=2)).min(text.len());
        text.replace_range(start..end, junk);
    }
    text
}

fn assert_mutants_are_refused_or_can_be_ridden(text: &str, read: impl Fn(&str) -> Result<Park>) {
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut accepted = 0;
    for _ in 0..MUTANTS {
        let mutant = mutated(text, &mut random);
        let Ok(park) = read(&mutant) else { continue };
        accepted += 1;
        for report in park.reports(&park.geometries()) {
            assert!(report.statistics.top_speed.is_finite(), "{mutant}");
            assert!(report.statistics.max_vertical_g.is_finite(), "{mutant}");
        }
    }
    assert!(ACCEPTED_MUTANTS.contains(&accepted), "{accepted} were accepted");
}

#[test]
fn a_mutated_csv_is_refused_or_can_be_ridden() {
    let read = |text: &str| Ok(imported(text, TrackFormat::Csv)?.park);
    assert_mutants_are_refused_or_can_be_ridden(&winding_track(TrackFormat::Csv), read);
}

#[test]
fn a_mutated_element_is_refused_or_can_be_ridden() {
    let read = |text: &str| Ok(imported(text, TrackFormat::Element)?.park);
    assert_mutants_are_refused_or_can_be_ridden(&winding_track(TrackFormat::Element), read);
}

#[test]
fn a_mutated_park_is_refused_or_can_be_ridden() {
    let park = include_str!("../../../../tests/parks/version-1.ron");
    assert_mutants_are_refused_or_can_be_ridden(park, |text| {
        park_file::parse(text, "", Catalog::builtin())
    });
}

#[test]
fn a_mutated_version_2_park_is_refused_or_can_be_ridden() {
    let park = include_str!("../../../../.fuzz/seeds/park.ron");
    assert_mutants_are_refused_or_can_be_ridden(park, |text| {
        park_file::parse(text, "", Catalog::builtin())
    });
}
