//! The park that a first start opens: a gate, an avenue, a square, and a walk round the lake with a
//! land on each side of it. Its numbers are metres, unless they are named otherwise.

mod castle;
mod entrance;
mod grounds;
mod lakeside;
mod mine;
mod space_port;

use glam::DVec2;

use self::grounds::{Grounds, Mound, facing};
use super::{outline, placed, room_beside, types};
use crate::catalog::Catalog;
use crate::park::land::natural::{countryside, grow};
use crate::park::land::{Cover, Land, Path};
use crate::park::{Coaster, Park, Terrain};
use crate::track::testing::example_coaster;

/// One of the park's lands.
struct Quarter {
    coaster: Option<Ride>,
    paths: Vec<Path>,
    mounds: &'static [Mound],
    /// What is built there, once the ground has its shape.
    furnish: fn(&mut Grounds),
}

struct Ride {
    coaster: Coaster,
    theme: &'static str,
    station: DVec2,
    /// The side of the station that people come from.
    front: DVec2,
}

impl Ride {
    fn built(&self) -> Coaster {
        let mut coaster = placed(self.coaster.clone(), self.station, facing(self.front));
        coaster.look.theme = Catalog::builtin().themes.stock(self.theme);
        coaster
    }
}

pub fn park() -> Park {
    // The first coaster is the one in hand at the start.
    let quarters = [
        castle::quarter(example_coaster("Loop Garden")),
        mine::quarter(example_coaster("Meadow Run")),
        lakeside::quarter(types::dive()),
        space_port::quarter(types::inverted()),
        entrance::quarter(),
    ];
    let rides = quarters.iter().filter_map(|quarter| quarter.coaster.as_ref());
    let coasters = Vec::from_iter(rides.map(Ride::built));
    let mut grounds = Grounds::new(ground_for(&quarters, &coasters), &coasters);
    for quarter in &quarters {
        (quarter.furnish)(&mut grounds);
    }
    let mut land = grounds.land;
    let room = room_beside(outline(&coasters), 8.0);
    let cover = land.cover.clone();
    grow(&mut land, 9000, |place| match cover.at(place) {
        Cover::Grass => {
            room(place).min(entrance::room_for_woods(place)).min(castle::room_for_woods(place))
        }
        _ => 0.0,
    });
    let attractions = lakeside::attractions(&mut land);
    Park { attractions, ..Park::of("Lakeside Park", coasters, land) }
}

/// With its paths. It is level under them, the track and the tank's course, but for the mounds.
fn ground_for(quarters: &[Quarter], coasters: &[Coaster]) -> Land {
    // A walk starts on the first path, which is the entrance's.
    let paths = Vec::from_iter(quarters.iter().rev().flat_map(|quarter| quarter.paths.clone()));
    let mut level = outline(coasters);
    level.extend(lakeside::tank_course());
    level.extend(paths.iter().flat_map(|path| path.points.iter()));
    let country = countryside(&lakeside::LAKE, room_beside(level, 14.0)).terrain;
    let mounds = quarters.iter().flat_map(|quarter| quarter.mounds);
    let terrain = Terrain::from_fn(|place| {
        country.height(place) + mounds.clone().map(|mound| mound.rise(place)).sum::<f64>()
    });
    Land { terrain, paths: paths.into(), ..Land::default() }
}
