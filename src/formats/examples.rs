//! The parks that come with the game.

use anyhow::Result;

use super::park_file;
use crate::catalog::Catalog;
use crate::park::Park;

#[derive(Debug, PartialEq)]
pub struct Example {
    pub name: &'static str,
    text: &'static str,
}

/// What a first start opens.
pub const SHOWCASE: Example =
    Example { name: "Lakeside Park", text: include_str!("../../saves/showcase.ron") };
pub const MEADOW_RUN: Example =
    Example { name: "Meadow Run", text: include_str!("../../saves/meadow-run.ron") };
pub const LOOP_GARDEN: Example =
    Example { name: "Loop Garden", text: include_str!("../../saves/loop-garden.ron") };
pub const HIGH_RIDGE: Example =
    Example { name: "High Ridge", text: include_str!("../../saves/high-ridge.ron") };

pub const NIGHT_HERON: Example =
    Example { name: "Night Heron", text: include_str!("../../saves/night-heron.ron") };
pub const ALBATROSS: Example =
    Example { name: "Albatross", text: include_str!("../../saves/albatross.ron") };
pub const PEREGRINE: Example =
    Example { name: "Peregrine", text: include_str!("../../saves/peregrine.ron") };
pub const ALL: [&Example; 7] =
    [&SHOWCASE, &MEADOW_RUN, &LOOP_GARDEN, &HIGH_RIDGE, &NIGHT_HERON, &ALBATROSS, &PEREGRINE];

impl Example {
    pub fn read(&self) -> Result<Park> {
        park_file::parse(self.text, self.name, Catalog::builtin())
    }
}

#[cfg(test)]
pub fn example(name: &str) -> Park {
    ALL.iter().find(|example| example.name == name).unwrap().read().unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_has_the_name_that_it_is_listed_by() {
        for example in ALL {
            assert_eq!(example.read().unwrap().name, example.name);
        }
    }

    #[test]
    fn every_example_completes_at_least_500_metres_without_a_warning() {
        for example in ALL {
            let park = example.read().unwrap();
            let geometries = park.geometries();
            for (geometry, report) in geometries.iter().zip(park.reports(&geometries)) {
                assert!(report.completes, "{}", example.name);
                assert!(report.warnings.is_empty(), "{}: {:?}", example.name, report.warnings);
                assert!(geometry.layout.length() >= 500.0, "{}", example.name);
            }
        }
    }
}
