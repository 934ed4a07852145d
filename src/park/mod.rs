//! The saved document, and the history of its edits.

mod clearance;
mod history;
mod look;
mod supports;

use glam::DVec3;

pub use clearance::{Cloud, OWN_TRACK, Survey};
pub use history::History;
pub use look::{Look, PAINTS, Part, Style};
pub use supports::{Member, Supports};

use crate::track::{Layout, Pose, Track};
use crate::train::Fleet;

const STATION_LENGTH: f64 = 16.0;
/// The height of a new station's heartline.
const STATION_HEIGHT: f64 = 3.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Coaster {
    pub name: String,
    pub track: Track,
    pub fleet: Fleet,
    pub look: Look,
}

impl Coaster {
    pub fn new(name: &str, track: Track) -> Self {
        Self { name: name.into(), track, fleet: Fleet::default(), look: Look::default() }
    }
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
        Self { name: name.into(), coasters: vec![Coaster::new("Coaster", track)] }
    }

    /// Adds a coaster, as a station on free ground beside the others.
    pub fn add_coaster(&mut self) {
        let joints = self.coasters.iter().flat_map(|coaster| coaster.track.joints());
        let nearest = joints.map(|joint| joint.pose.position.z).fold(f64::MIN, f64::max);
        let start =
            DVec3::new(-STATION_LENGTH / 2.0, STATION_HEIGHT, (nearest + 35.0).round().min(9000.0));
        let unused = |name: &String| self.coasters.iter().all(|coaster| coaster.name != *name);
        let name = (2..)
            .map(|number| format!("Coaster {number}"))
            .find(unused)
            .expect("the numbers do not run out");
        let track = Track::station(Pose::new(start, DVec3::X, DVec3::Y), STATION_LENGTH);
        self.coasters.push(Coaster {
            look: Look::of_coaster(self.coasters.len()),
            ..Coaster::new(&name, track)
        });
    }

    pub fn surveys(&self) -> Vec<Survey> {
        self.coasters
            .iter()
            .map(|coaster| Survey::new(Layout::new(coaster.track.clone()), coaster.fleet))
            .collect()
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
