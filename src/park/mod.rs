//! The saved document, and the history of its edits.

mod attraction;
mod clearance;
mod coaster;
mod history;
pub mod land;
mod look;
mod obstacles;
mod site;

use std::sync::LazyLock;

pub use attraction::{Attraction, Craft, Tuning};
pub use clearance::{Violation, own_track_reach, violations};
pub use coaster::{Coaster, CoasterId, Trains};
use glam::{DVec2, DVec3, Vec3Swizzles};
pub use history::History;
pub use land::{Land, Terrain};
pub use look::{Livery, Look, PaintedPart, paints};
pub use obstacles::{CoasterPoints, Obstacles};
pub use site::{CoasterGeometry, Site, ground_of};

use crate::math::Pose;
use crate::track::Track;
use crate::train::Report;

const STATION_LENGTH: f64 = 16.0;
/// The height of a new station's heartline.
const STATION_HEIGHT: f64 = 3.5;

/// Everything that a park file holds. There is always at least one coaster.
#[derive(Clone, Debug, PartialEq)]
pub struct Park {
    pub name: String,
    pub coasters: Vec<Coaster>,
    pub land: Land,
    /// At most one of each craft.
    pub attractions: Vec<Attraction>,
}

impl Park {
    pub const MOST_COASTERS: usize = 100;

    /// A park with a station to build from.
    pub fn new(name: &str) -> Self {
        static MEADOW: LazyLock<Land> = LazyLock::new(land::natural::meadow);
        let coasters =
            vec![Coaster::new("Coaster", station_at(DVec2::new(0.0, 20.0), &MEADOW.terrain))];
        Self { name: name.into(), coasters, land: MEADOW.clone(), attractions: Vec::new() }
    }

    /// Adds a coaster, as a station on free ground beside the others.
    pub fn add_coaster(&mut self) {
        let joints = || {
            self.coasters
                .iter()
                .flat_map(|coaster| coaster.track.joints())
                .map(|joint| joint.pose.position.xz())
        };
        let is_free = |place: &DVec2| {
            let ends = [-12.0, 0.0, 12.0].map(|x| *place + DVec2::X * x);
            let is_empty = |end: &DVec2| {
                self.land.distance_to_path(*end) > 5.0
                    && self
                        .land
                        .props
                        .iter()
                        .all(|prop| prop.place.distance(*end) > prop.radius() + 5.0)
            };
            joints().all(|joint| joint.distance(*place) > 30.0)
                && self.land.terrain.height(*place).abs() < 0.9
                && ends.iter().all(is_empty)
        };
        let mut spiral = (0..4000).map(|step| {
            (DVec2::from_angle(f64::from(step) * 2.4 + 1.57) * f64::from(step).sqrt() * 5.0
                + DVec2::Y * 55.0)
                .round()
        });
        let beyond =
            DVec2::Y * (joints().map(|joint| joint.y).fold(0.0, f64::max) + 35.0).min(9000.0);
        let track = station_at(spiral.find(is_free).unwrap_or(beyond), &self.land.terrain);
        let unused = |name: &String| self.coasters.iter().all(|coaster| coaster.name != *name);
        let name = (2..)
            .map(|number| format!("Coaster {number}"))
            .find(unused)
            .expect("the numbers do not run out");
        self.coasters.push(Coaster {
            look: Look::of_coaster(self.coasters.len()),
            ..Coaster::new(&name, track)
        });
    }

    pub fn attraction(&self, craft: Craft) -> Option<&Attraction> {
        self.attractions.iter().find(|attraction| attraction.craft == craft)
    }

    /// Replaces or removes the attraction of a craft.
    pub fn set_attraction(&mut self, craft: Craft, attraction: Option<Attraction>) {
        self.attractions.retain(|old| old.craft != craft);
        self.attractions.extend(attraction);
        self.attractions.sort_by_key(|attraction| attraction.craft as u8);
    }

    pub fn geometries(&self) -> Vec<CoasterGeometry> {
        self.coasters
            .iter()
            .map(|coaster| CoasterGeometry::new(coaster.layout(), coaster.train_config()))
            .collect()
    }

    /// The test run of each coaster, among the others. `geometries` are this park's.
    pub fn reports(&self, geometries: &[CoasterGeometry]) -> Vec<Report> {
        (0..geometries.len())
            .map(|index| geometries[index].report(&Site::around(geometries, index, &self.land)))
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

fn station_at(middle: DVec2, terrain: &Terrain) -> Track {
    let ground =
        [-0.5, 0.0, 0.5].map(|share| terrain.height(middle + DVec2::X * share * STATION_LENGTH));
    let height = ground.into_iter().fold(0.0, f64::max) + STATION_HEIGHT;
    let start = DVec3::new(middle.x - STATION_LENGTH / 2.0, height, middle.y);
    Track::station(Pose::new(start, DVec3::X, DVec3::Y), STATION_LENGTH)
}
