//! The saved document, and the history of its edits.

mod history;

use glam::DVec3;

pub use history::History;

use crate::track::{Pose, Track};

const STATION_LENGTH: f64 = 16.0;
/// The height of a new station's heartline.
const STATION_HEIGHT: f64 = 3.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Coaster {
    pub name: String,
    pub track: Track,
}

/// Everything that a park file holds. There is always at least one coaster.
#[derive(Clone, Debug, PartialEq)]
pub struct Park {
    pub name: String,
    pub coasters: Vec<Coaster>,
}

impl Park {
    /// A park with a station to build from.
    pub fn new(name: &str) -> Self {
        let start = DVec3::new(-STATION_LENGTH / 2.0, STATION_HEIGHT, 20.0);
        let track = Track::station(Pose::new(start, DVec3::X, DVec3::Y), STATION_LENGTH);
        Self { name: name.into(), coasters: vec![Coaster { name: "Coaster".into(), track }] }
    }

    /// The index of the coaster called `name`, or with no name of the first.
    pub fn find(&self, name: Option<&str>) -> anyhow::Result<usize> {
        self.coasters
            .iter()
            .position(|coaster| name.is_none_or(|name| coaster.name == name))
            .ok_or_else(|| {
                let names: Vec<_> =
                    self.coasters.iter().map(|coaster| format!("{:?}", coaster.name)).collect();
                anyhow::anyhow!(
                    "no coaster is called {:?}; there is {}",
                    name.unwrap_or_default(),
                    names.join(", ")
                )
            })
    }
}
