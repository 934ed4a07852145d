//! The park as guests use it: its gate, its paths, and the rides, stalls and benches that they lead to.

mod cells;
mod gate;
mod ground_plan;
mod links;
mod model;
mod network;
mod ride;
mod routing;
mod walkway;

use std::sync::Arc;

use glam::DVec2;

pub(super) use self::links::Links;
use self::links::{FORECOURT, front_of};
pub use self::network::{FlowField, Network, NodeId};
pub use self::ride::{Closure, RideOffer, RideWays};
pub use self::walkway::Walkway;
use super::{CompiledCoaster, Landscape};
use crate::catalog::Service;
use crate::math::{PointIndex, Pose};
use crate::park::land::Prop;
use crate::park::{AttractionId, CoasterId, Park};
use crate::scene::Assembly;

/// Guests with nothing better to do stroll to one of this many places.
const SIGHTS: usize = 9;
/// Guests use a bench that is within these metres of a path.
const BENCH_REACH: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RideId {
    Coaster(CoasterId),
    Craft(AttractionId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stall {
    pub service: Service,
    pub place: DVec2,
    pub counter: DVec2,
}

pub struct Access {
    pub network: Network,
    /// Just outside the gate. With none, the network is empty.
    pub home: Option<DVec2>,
    /// The coasters, and then the craft that have seats.
    pub rides: Vec<RideOffer>,
    pub stalls: Vec<Stall>,
    pub sights: Vec<DVec2>,
    /// Each faces as its sitters do. The index has their numbers.
    pub benches: Vec<Pose>,
    pub bench_index: PointIndex<usize>,
    pub assembly: Arc<Assembly>,
}

impl Access {
    /// `landscape` has the paths of `links`.
    pub(super) fn new(
        links: &Links,
        park: &Park,
        coasters: &[Arc<CompiledCoaster>],
        landscape: &Landscape,
        old_model: &Assembly,
    ) -> Self {
        let network = Network::new(&links.walkable, &landscape.paths);
        let ways = |id: RideId| {
            links
                .rides
                .iter()
                .find(|each| each.ride == id)
                .map(|links| RideWays::new(links, landscape))
        };
        let of_coasters = coasters
            .iter()
            .map(|coaster| RideOffer::of_coaster(coaster, ways(RideId::Coaster(coaster.id))));
        let craft = park.attractions.iter().filter(|attraction| !attraction.craft.seats.is_empty());
        let of_craft = craft
            .map(|attraction| RideOffer::of_craft(attraction, ways(RideId::Craft(attraction.id))));
        let rides = Vec::from_iter(of_coasters.chain(of_craft));

        let stall = |(prop, counter): &(Prop, DVec2)| {
            Some(Stall { service: prop.kind.service?, place: prop.place, counter: *counter })
        };
        let sights = (0..network.size()).rev().step_by(network.size() / SIGHTS + 1);
        let benches = benches(park, &network);
        let laid_gate = links.gate.as_ref().filter(|_| links.is_gate_laid);
        let gate = links.gate.as_ref().filter(|_| network.size() > 0);
        Self {
            home: gate.map(|gate| gate.place + front_of(gate) * FORECOURT),
            stalls: links.stalls.iter().filter_map(stall).collect(),
            sights: sights.map(|node| network.middle(node)).collect(),
            bench_index: benches.iter().map(|bench| bench.position).zip(0..).collect(),
            assembly: model::access_model(laid_gate, &rides, &park.land.terrain, old_model),
            benches,
            rides,
            network,
        }
    }

    pub fn open_rides(&self) -> impl Iterator<Item = &RideOffer> {
        self.rides.iter().filter(|ride| ride.closure.is_none())
    }

    pub fn ride(&self, id: RideId) -> Option<&RideOffer> {
        self.rides.iter().find(|ride| ride.id == id)
    }
}

fn benches(park: &Park, network: &Network) -> Vec<Pose> {
    let is_bench =
        |prop: &&Prop| prop.kind.service == Some(Service::Bench) && prop.details.lift == 0.0;
    let is_by_a_path = |prop: &&Prop| {
        (1..=BENCH_REACH as u32).any(|metres| {
            network.node_at(prop.place + front_of(prop) * f64::from(metres)).is_some()
        })
    };
    let seat = |prop: &Prop| {
        Pose::from_rotation(prop.base(&park.land.terrain), prop.rotation()).reversed()
    };
    park.land.scenery.iter().filter(is_bench).filter(is_by_a_path).map(seat).collect()
}
