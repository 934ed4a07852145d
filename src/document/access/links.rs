//! The gate and the paths that are laid by themselves, so that guests can get to everything.
//!
//! They are no part of the design. They follow each edit, and so are never in the way of one.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::RideId;
use super::cells::Cell;
use super::gate::site_gate;
use super::ground_plan::{Footing, GroundPlan, strolling_paths};
use super::routing::Route;
use crate::catalog::Service;
use crate::document::CompiledCoaster;
use crate::park::land::{Path, Paving, Prop, WATER_LEVEL};
use crate::park::{Attraction, Park};

/// Less open track than these metres is not yet a ride that needs a path.
const SHORTEST_RIDE: f64 = 150.0;
/// A new gate stands about this far from the first station, and its avenue runs this far out and in.
const GATE_DISTANCE: f64 = 34.0;
pub const FORECOURT: f64 = 8.0;
const AVENUE_LENGTH: f64 = 12.0;
const AVENUE_WIDTH: f64 = 6.0;
const PATH_WIDTH: f64 = 3.0;
const QUEUE_WIDTH: f64 = 1.8;
const STAIRS_HALF_WIDTH: f64 = 0.3;
/// A queue that the player has drawn ends within these metres of its stairs.
const QUEUE_REACH: f64 = 8.0;
/// Guests stand this far before a stall.
const COUNTER_GAP: f64 = 0.9;
const MOST_STALLS: usize = 60;
/// The nearest of the gate's paving is looked for among about this many of its cells.
const AIMS: usize = 600;

/// From a ride's platform to the paths.
#[derive(Clone)]
pub struct Link {
    /// Along the platform, and down any stairs.
    pub built: Vec<DVec3>,
    pub on_ground: Vec<DVec2>,
}

pub struct RideLinks {
    pub ride: RideId,
    pub queue: Link,
    pub exit: Link,
}

#[derive(Default)]
pub struct Links {
    pub gate: Option<Prop>,
    pub is_gate_laid: bool,
    pub paths: Vec<Path>,
    /// Of those rides and stalls that can be reached. A stall has the place of its counter.
    pub rides: Vec<RideLinks>,
    pub stalls: Vec<(Prop, DVec2)>,
    pub walkable: Vec<Cell>,
}

/// The way in and the way out, as far as the ground.
type Doors = (RideId, [Vec<DVec3>; 2]);

impl Links {
    pub fn lay(park: &Park, coasters: &[Arc<CompiledCoaster>]) -> Self {
        let of_craft =
            park.attractions.iter().filter_map(|attraction| doors_of_craft(attraction, park));
        let doors =
            Vec::from_iter(coasters.iter().filter_map(|coaster| doors_of(coaster)).chain(of_craft));
        let own_gate =
            park.land.scenery.iter().find(|prop| prop.kind.service == Some(Service::Gate));
        if doors.is_empty() && own_gate.is_none() {
            return Self::default();
        }
        let mut layer =
            Layer { plan: GroundPlan::new(&park.land, coasters), park, links: Self::default() };
        for way in doors.iter().flat_map(|(_, ways)| ways) {
            layer.plan.stand_along(
                &plan_of(&way[..way.len() - 1]),
                STAIRS_HALF_WIDTH,
                Footing::Wall,
            );
        }
        let gate = own_gate.cloned().unwrap_or_else(|| layer.new_gate(coasters, &doors[0]));
        layer.open_gate(gate, own_gate.is_none());
        for (ride, ways) in doors {
            layer.link_ride(ride, ways);
        }
        let is_stall = |prop: &&Prop| {
            matches!(prop.kind.service, Some(Service::Food | Service::Drink | Service::Toilet))
        };
        for stall in park.land.scenery.iter().filter(is_stall).take(MOST_STALLS) {
            layer.link_stall(stall);
        }
        Self { walkable: layer.plan.joined, ..layer.links }
    }
}

/// The way that a prop faces.
pub fn front_of(prop: &Prop) -> DVec2 {
    (prop.rotation() * DVec3::Z).xz().normalize_or(DVec2::Y)
}

fn plan_of(points: &[DVec3]) -> Vec<DVec2> {
    points.iter().map(|point| point.xz()).collect()
}

fn doors_of(coaster: &CompiledCoaster) -> Option<Doors> {
    let is_a_ride = coaster.report.completes || coaster.layout().length() > SHORTEST_RIDE;
    Some((RideId::Coaster(coaster.id), coaster.station.as_ref().filter(|_| is_a_ride)?.ways()))
}

fn doors_of_craft(attraction: &Attraction, park: &Park) -> Option<Doors> {
    let terrain = &park.land.terrain;
    let home = attraction.home(terrain);
    let placed = |point: &DVec3| {
        let ground = terrain.on_ground(home.point(*point).xz());
        ground.with_y(ground.y.max(WATER_LEVEL + point.y))
    };
    let gangway = Vec::from_iter(attraction.craft.gangway.iter().map(placed));
    (!attraction.craft.seats.is_empty())
        .then(|| (RideId::Craft(attraction.id), [gangway.clone(), gangway]))
}

struct Layer<'a> {
    plan: GroundPlan<'a>,
    park: &'a Park,
    links: Links,
}

impl Layer<'_> {
    /// At the start of the first path, or else out beyond the first ride's entrance.
    fn new_gate(&self, coasters: &[Arc<CompiledCoaster>], (ride, [entrance, _]): &Doors) -> Prop {
        if let Some(path) = strolling_paths(&self.park.land).next() {
            let inward = (path.points[1] - path.points[0]).normalize_or_zero();
            return site_gate(
                &self.plan,
                coasters,
                path.points[0],
                path.points[0] + inward * GATE_DISTANCE,
            );
        }
        let foot = entrance[entrance.len() - 1].xz();
        let own = coasters.iter().find(|coaster| RideId::Coaster(coaster.id) == *ride);
        let area = own.unwrap_or(&coasters[0]).geometry.area;
        let outward = (foot - area.min.midpoint(area.max)).normalize_or(DVec2::Y);
        site_gate(&self.plan, coasters, foot + outward * GATE_DISTANCE, foot)
    }

    fn open_gate(&mut self, gate: Prop, is_laid: bool) {
        self.plan.add_prop(&gate);
        let middle = Cell::at(gate.place);
        let is_on_a_path = middle.is_some_and(|cell| self.plan.is_walkable(cell));
        let [outside, inside] =
            [FORECOURT, -AVENUE_LENGTH].map(|metres| gate.place + front_of(&gate) * metres);
        if is_laid || !is_on_a_path {
            self.add_path(&[outside, inside], AVENUE_WIDTH, Paving::Setts);
        }
        self.plan.join(middle.as_slice());

        // Something may stand across the avenue.
        let is_clear = Cell::at(inside).is_some_and(|cell| self.plan.is_joined(cell));
        let inside = if is_clear { inside } else { gate.place };
        let ends = strolling_paths(&self.park.land).map(|path| path.nearest(inside));
        let nearest = ends.min_by(|a, b| a.distance(inside).total_cmp(&b.distance(inside)));
        let is_other_paving = |cell| self.plan.is_walkable(cell) && !self.plan.is_joined(cell);
        let is_apart = |aim: &DVec2| {
            !is_on_a_path && Cell::at(*aim).is_some_and(|cell| !self.plan.is_joined(cell))
        };
        if let Some(route) =
            nearest.filter(is_apart).and_then(|aim| self.plan.route(inside, aim, is_other_paving))
        {
            self.add_route(&route);
        }
        self.links.gate = Some(gate);
        self.links.is_gate_laid = is_laid;
    }

    fn add_path(&mut self, points: &[DVec2], width: f64, paving: Paving) {
        if points.len() > 1 {
            let path = Path { width, paving, points: points.into() };
            if paving != Paving::Queue {
                self.plan.pave(&path);
            }
            self.links.paths.push(path);
        }
    }

    fn add_route(&mut self, route: &Route) {
        self.add_path(&route.points, PATH_WIDTH, Paving::Setts);
        self.plan.join(&route.cells);
    }

    /// To the nearest paving that leads to the gate, and is no queue.
    fn route_home(&self, from: DVec2) -> Option<Route> {
        let joined = &self.plan.joined;
        let aims = joined.iter().step_by(joined.len() / AIMS + 1).map(|cell| cell.middle());
        let aim =
            aims.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))?;
        self.plan.route(from, aim, |cell| self.plan.is_joined(cell) && self.plan.is_walkable(cell))
    }

    /// If only one of its two ways can be reached, that serves for both.
    fn link_ride(&mut self, ride: RideId, [way_in, way_out]: [Vec<DVec3>; 2]) {
        let has_one_way = way_in == way_out;
        let queue = self.link_queue(way_in);
        let exit = if has_one_way { None } else { self.link_exit(way_out) };
        if let Some(either) = queue.as_ref().or(exit.as_ref()).cloned() {
            self.links.rides.push(RideLinks {
                ride,
                queue: queue.unwrap_or(either.clone()),
                exit: exit.unwrap_or(either),
            });
        }
    }

    fn link_queue(&mut self, built: Vec<DVec3>) -> Option<Link> {
        let foot = built[built.len() - 1].xz();
        let mut on_ground = vec![foot];
        on_ground.extend(self.drawn_queue(foot));
        self.plan.stand_along(&on_ground[1..], 0.0, Footing::Thicket);
        let route = self.route_home(on_ground[on_ground.len() - 1])?;
        if on_ground.len() > 1 {
            self.add_path(&on_ground[..2], QUEUE_WIDTH, Paving::Queue);
        }
        self.add_path(&route.points, QUEUE_WIDTH, Paving::Queue);
        on_ground.extend(&route.points[1..]);
        self.plan.stand_along(&route.points[..route.points.len() - 1], 0.0, Footing::Thicket);
        Some(Link { built, on_ground })
    }

    /// The points of the player's own queue, if one ends near a place, from that end.
    fn drawn_queue(&self, foot: DVec2) -> Vec<DVec2> {
        let queues = self.park.land.paths.iter().filter(|path| path.paving == Paving::Queue);
        let both_ways = queues
            .flat_map(|path| [path.points.to_vec(), path.points.iter().rev().copied().collect()]);
        let near = both_ways.filter(|points| points[0].distance(foot) < QUEUE_REACH);
        near.min_by(|a, b| a[0].distance(foot).total_cmp(&b[0].distance(foot))).unwrap_or_default()
    }

    fn link_exit(&mut self, built: Vec<DVec3>) -> Option<Link> {
        let route = self.route_home(built[built.len() - 1].xz())?;
        self.add_route(&route);
        Some(Link { built, on_ground: route.points })
    }

    fn link_stall(&mut self, stall: &Prop) {
        let counter = stall.place + front_of(stall) * (stall.radius() + COUNTER_GAP);
        if let Some(route) = self.route_home(counter) {
            self.add_route(&route);
            self.links.stalls.push((stall.clone(), counter));
        }
    }
}
