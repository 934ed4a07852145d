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

macro_rules! example {
    ($name:literal, $file:literal) => {
        Example { name: $name, text: include_str!(concat!("../../saves/", $file, ".ron")) }
    };
}

/// What a first start opens.
pub const SHOWCASE: Example = example!("Lakeside Park", "showcase");
pub const MEADOW_RUN: Example = example!("Meadow Run", "meadow-run");
pub const HIGH_RIDGE: Example = example!("High Ridge", "high-ridge");

pub const ALL: [&Example; 14] = [
    &SHOWCASE,
    &MEADOW_RUN,
    &example!("Loop Garden", "loop-garden"),
    &HIGH_RIDGE,
    &example!("Night Heron", "night-heron"),
    &example!("Albatross", "albatross"),
    &example!("Peregrine", "peregrine"),
    &example!("Wooden Woodpecker", "wooden"),
    &example!("Inverted Kestrel", "inverted"),
    &example!("Flying Swift", "flying"),
    &example!("Wing Condor", "wing"),
    &example!("Dive Gannet", "dive"),
    &example!("Spinning Dipper", "spinning"),
    &example!("Swinging Weaver", "swinging"),
];

/// From the easiest.
pub const CHALLENGES: [&Example; 8] = [
    &example!("The Old Ruin", "challenges/the-old-ruin"),
    &example!("Opening Day", "challenges/opening-day"),
    &example!("Head over Heels", "challenges/head-over-heels"),
    &example!("The Canyon", "challenges/the-canyon"),
    &example!("Something for Everyone", "challenges/something-for-everyone"),
    &example!("Low Flyer", "challenges/low-flyer"),
    &example!("In the Black", "challenges/in-the-black"),
    &example!("Record Breaker", "challenges/record-breaker"),
];

impl Example {
    /// From 1.
    pub fn number_as_a_challenge(&self) -> Option<usize> {
        CHALLENGES.iter().position(|challenge| challenge.name == self.name).map(|index| index + 1)
    }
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
    fn every_example_completes_at_least_300_metres_without_a_warning() {
        for example in ALL {
            let park = example.read().unwrap();
            let geometries = park.geometries();
            for (geometry, report) in geometries.iter().zip(park.reports(&geometries)) {
                assert!(report.completes, "{}", example.name);
                assert!(report.warnings.is_empty(), "{}: {:?}", example.name, report.warnings);
                assert!(geometry.layout.length() >= 300.0, "{}", example.name);
            }
        }
    }

    #[test]
    fn there_is_an_example_of_every_type() {
        let coasters: Vec<_> = ALL.iter().flat_map(|each| each.read().unwrap().coasters).collect();
        for kind in Catalog::builtin().coaster_types.iter() {
            assert!(coasters.iter().any(|coaster| coaster.kind == *kind), "{kind:?}");
        }
    }
}
