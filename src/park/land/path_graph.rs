//! Where people can walk: all the paths as one graph, with the stairs and bridges that the ground calls for.

use std::collections::VecDeque;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Path, Paving, Terrain, WATER_LEVEL};
use crate::math::{Area, PointIndex};

/// The most metres between the nodes of one path.
const NODE_SPACING: f64 = 2.0;
/// Rise over run: the most that is paved, and the most that stairs have.
const STEEPEST_RAMP: f64 = 0.3;
const STEEPEST_STAIRS: f64 = 0.75;
/// A path along a steeper slope than this is built out from it.
const STEEPEST_CAMBER: f64 = 0.4;
/// A bridge's deck is at this height, and is needed where the ground is below that.
const DECK_HEIGHT: f64 = WATER_LEVEL + 0.95;
const WET_HEIGHT: f64 = WATER_LEVEL + 0.2;
/// A node that is more metres than this above the ground is on a deck.
const RAISED: f64 = 0.03;

/// A point on the middle of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathNode {
    pub position: DVec3,
    pub width: f64,
    pub paving: Paving,
    /// The number of the path that it is on.
    path: usize,
}

/// What is underfoot between two nodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Paved,
    Bridge,
    Stairs,
    /// From one path onto another that it meets.
    Junction,
}

#[derive(Clone, Copy, Debug)]
pub struct PathLink {
    pub ends: [usize; 2],
    pub way: Way,
}

/// A link, with no numbers in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathSegment {
    pub ends: [DVec3; 2],
    pub width: f64,
    pub paving: Paving,
    pub way: Way,
}

impl PathSegment {
    pub fn height_on_nearest(segments: impl Iterator<Item = Self>, place: DVec2) -> Option<f64> {
        let misses =
            segments.map(|each| (Path::offset_from(&each.plan(), place).length_squared(), each));
        let (_, nearest) = misses.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        nearest.height_at(place)
    }

    /// Unless the place is off it. It reaches a little past each end, for the outside of a bend.
    fn height_at(&self, place: DVec2) -> Option<f64> {
        let [from, to] = self.ends;
        let course = (to - from).xz();
        let share = (place - from.xz()).dot(course) / course.length_squared();
        let is_within_width = Path::offset_from(&self.plan(), place).length() < self.width / 2.0;
        (is_within_width && (-0.3..1.3).contains(&share))
            .then(|| from.lerp(to, share.clamp(0.0, 1.0)).y)
    }
    pub fn plan(&self) -> [DVec2; 2] {
        self.ends.map(|end| end.xz())
    }

    pub fn area(&self) -> Area {
        Path::ground(&self.plan(), self.width)
    }

    pub fn is_raised(&self) -> bool {
        matches!(self.way, Way::Bridge | Way::Stairs)
    }
}

pub struct PathGraph {
    pub nodes: Vec<PathNode>,
    pub links: Vec<PathLink>,
    /// Those that are raised, by their middles at height zero.
    decks: PointIndex<PathSegment>,
}

impl Default for PathGraph {
    fn default() -> Self {
        Self::new(&[], &Terrain::default())
    }
}

impl PathGraph {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>, terrain: &Terrain) -> Self {
        let mut graph =
            Self { nodes: Vec::new(), links: Vec::new(), decks: PointIndex::from_iter([]) };
        for (number, path) in paths.into_iter().enumerate() {
            graph.add_path(number, path, terrain);
        }
        graph.add_junctions();
        graph.bridge_water();
        graph.ease_slopes();
        graph.choose_ways(terrain);
        let middle = |deck: &PathSegment| deck.ends[0].midpoint(deck.ends[1]).with_y(0.0);
        let decks = graph.segments().filter(PathSegment::is_raised);
        graph.decks = decks.map(|deck| (middle(&deck), deck)).collect();
        graph
    }

    /// All but the junctions.
    pub fn segments(&self) -> impl Iterator<Item = PathSegment> {
        self.links.iter().filter(|link| link.way != Way::Junction).map(|link| {
            let [from, to] = link.ends.map(|node| self.nodes[node]);
            let PathNode { width, paving, .. } = from;
            PathSegment { ends: [from.position, to.position], width, paving, way: link.way }
        })
    }

    /// The height of the bridge or the stairs at a place, if there are any.
    pub fn deck_height(&self, place: DVec2) -> Option<f64> {
        let near =
            self.decks.near(DVec3::new(place.x, 0.0, place.y), Path::WIDEST / 2.0 + NODE_SPACING);
        PathSegment::height_on_nearest(near, place)
    }

    fn add_path(&mut self, number: usize, path: &Path, terrain: &Terrain) {
        let node = |place: DVec2, course: DVec2| {
            let aside = course.perp().normalize_or_zero() * path.width / 2.0;
            let [left, right] = [place - aside, place + aside].map(|edge| terrain.height(edge));
            let is_cambered = (left - right).abs() > STEEPEST_CAMBER * path.width;
            let height =
                terrain.height(place).max(if is_cambered { left.max(right) } else { f64::MIN });
            let position = DVec3::new(place.x, height, place.y);
            PathNode { position, width: path.width, paving: path.paving, path: number }
        };
        self.nodes.push(node(path.points[0], path.points[1] - path.points[0]));
        for &[from, to] in path.points.array_windows() {
            let count = (from.distance(to) / NODE_SPACING).ceil();
            for step in 1..=count as usize {
                let last = self.nodes.len() - 1;
                self.nodes.push(node(from.lerp(to, step as f64 / count), to - from));
                self.links.push(PathLink { ends: [last, last + 1], way: Way::Paved });
            }
        }
    }

    /// Links each node that is on another path, or on another stretch of its own, to the nearest node there.
    fn add_junctions(&mut self) {
        let level = |node: &PathNode| node.position.with_y(0.0);
        let index: PointIndex<usize> = self.nodes.iter().map(level).zip(0..).collect();
        let widest = self.nodes.iter().map(|node| node.width).fold(0.0, f64::max);
        for (number, node) in self.nodes.iter().enumerate() {
            let apart = |other: usize| level(&self.nodes[other]).distance(level(node));
            let is_met = |&other: &usize| {
                let PathNode { path, width, .. } = self.nodes[other];
                let is_elsewhere =
                    path != node.path || other.abs_diff(number) as f64 > 2.0 * width + 4.0;
                is_elsewhere && apart(other) < (width + NODE_SPACING) / 2.0
            };
            let met = index.near(level(node), (widest + NODE_SPACING) / 2.0).filter(is_met);
            if let Some(other) = met.min_by(|&a, &b| apart(a).total_cmp(&apart(b)).then(a.cmp(&b)))
            {
                self.links.push(PathLink { ends: [number, other], way: Way::Junction });
            }
        }
    }

    /// A bridge goes on from the water until the bank is as high as its deck.
    fn bridge_water(&mut self) {
        let is_wet = |node: &PathNode| node.position.y < WET_HEIGHT;
        let wet =
            Vec::from_iter((0..self.nodes.len()).filter(|&number| is_wet(&self.nodes[number])));
        for &number in &wet {
            self.nodes[number].position.y = DECK_HEIGHT;
        }
        self.raise_from(wet, |_, _| DECK_HEIGHT);
    }

    /// Stairs go on from a cliff's top, out over the ground below, for as long as they need to.
    fn ease_slopes(&mut self) {
        let mut highest_first = Vec::from_iter(0..self.nodes.len());
        highest_first
            .sort_by(|&a, &b| self.nodes[b].position.y.total_cmp(&self.nodes[a].position.y));
        self.raise_from(highest_first, |height, run| height - STEEPEST_STAIRS * run);
    }

    /// Spreads from some nodes, raising each neighbour to the least that `least` gives for a node's
    /// height and their distance.
    fn raise_from(&mut self, starts: Vec<usize>, least: impl Fn(f64, f64) -> f64) {
        let mut neighbours = vec![Vec::new(); self.nodes.len()];
        for &PathLink { ends: [from, to], .. } in &self.links {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        let mut waiting = VecDeque::from(starts);
        while let Some(number) = waiting.pop_front() {
            let from = self.nodes[number].position;
            for &neighbour in &neighbours[number] {
                let to = &mut self.nodes[neighbour].position;
                let height = least(from.y, from.xz().distance(to.xz()));
                if to.y < height - 1e-9 {
                    to.y = height;
                    waiting.push_front(neighbour);
                }
            }
        }
    }

    fn choose_ways(&mut self, terrain: &Terrain) {
        for link in self.links.iter_mut().filter(|link| link.way != Way::Junction) {
            let [from, to] = link.ends.map(|node| self.nodes[node].position);
            let is_raised = |end: DVec3| end.y > terrain.height(end.xz()) + RAISED;
            if (to.y - from.y).abs() > STEEPEST_RAMP * from.xz().distance(to.xz()) {
                link.way = Way::Stairs;
            } else if is_raised(from) || is_raised(to) {
                link.way = Way::Bridge;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    fn straight(from: DVec2, to: DVec2) -> Path {
        Path::along(&[from, to], 4.0)
    }

    fn along_x(terrain: impl Fn(f64) -> f64) -> PathGraph {
        let terrain = Terrain::from_fn(|place| terrain(place.x));
        PathGraph::new(&[straight(dvec2(-60.0, 0.0), dvec2(60.0, 0.0))], &terrain)
    }

    fn is_connected(paths: &[Path]) -> bool {
        let graph = PathGraph::new(paths, &Terrain::default());
        let mut is_reached = vec![false; graph.nodes.len()];
        is_reached[0] = true;
        for _ in &graph.nodes {
            for link in &graph.links {
                let is_either = link.ends.iter().any(|&end| is_reached[end]);
                link.ends.iter().for_each(|&end| is_reached[end] = is_either);
            }
        }
        is_reached.iter().all(|&is_reached| is_reached)
    }

    #[test]
    fn paths_are_joined_where_they_cross_or_meet_and_not_where_they_pass() {
        let main = straight(dvec2(-20.0, 0.0), dvec2(20.0, 0.0));
        let branch = |from: f64| straight(dvec2(0.7, from), dvec2(0.7, 30.0));
        assert!(is_connected(&[main.clone(), branch(-30.0)]));
        assert!(is_connected(&[main.clone(), branch(1.9)]));
        assert!(!is_connected(&[main, branch(5.0)]));
    }

    #[test]
    fn gentle_ground_is_paved() {
        assert!(along_x(|x| 20.0 + 0.2 * x).segments().all(|segment| segment.way == Way::Paved));
    }

    #[test]
    fn a_lake_is_bridged_from_bank_to_bank() {
        let graph = along_x(|x| (x.abs() / 5.0 - 6.0).min(0.0));
        assert!(graph.nodes.iter().all(|node| node.position.y >= DECK_HEIGHT));
        assert_eq!(graph.deck_height(dvec2(3.0, 1.9)), Some(DECK_HEIGHT));
        assert_eq!(graph.deck_height(dvec2(3.0, 2.1)), None);
        assert_eq!(graph.deck_height(dvec2(50.0, 0.0)), None);
    }

    #[test]
    fn a_cliff_has_stairs_that_are_no_steeper_than_stairs_may_be() {
        let graph = along_x(|x| if x > 0.0 { 15.0 } else { 0.0 });
        let stairs = graph.segments().filter(|segment| segment.way == Way::Stairs);
        let rise: f64 = stairs.map(|flight| flight.ends[1].y - flight.ends[0].y).sum();
        assert!(rise > 14.0, "{rise}");
        for PathSegment { ends: [from, to], .. } in graph.segments() {
            assert!((to.y - from.y) / (to.x - from.x) <= STEEPEST_STAIRS + 1e-6);
        }
    }
}
