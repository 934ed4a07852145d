//! All the paving that can be walked to from the gate, and a flow field for each place to go to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use glam::DVec2;

use super::cells::{CELL_COUNT, Cell, STEPS};
use crate::math::Area;
use crate::park::land::{PathGraph, PathSegment};

const NO_NODE: u32 = u32::MAX;
/// What a step costs, in tenths of a metre: straight, on a slant, and more at a path's edge.
const STEP_COSTS: [u32; 2] = [10, 14];
const EDGE_COST: u32 = 4;
const COSTS_A_METRE: f64 = 10.0;
/// How hard the edge of a path turns a guest back.
const EDGE_PUSH: f64 = 0.15;
/// The nearest paving is looked for within each of these distances in turn.
const SEARCH_RADII: [f64; 3] = [2.0, 10.0, 40.0];

/// The number of a walkable cell.
pub type NodeId = usize;

struct Node {
    cell: Cell,
    /// In the order of [`STEPS`].
    neighbours: [u32; 8],
    /// The numbers of the bridges and stairs that may be over it, in [`Network::decks_over`].
    decks: Range<u32>,
}

#[derive(Default)]
pub struct Network {
    nodes: Vec<Node>,
    /// For each cell of the park, unless there are no nodes at all.
    numbers: Vec<u32>,
    decks_over: Vec<u32>,
    decks: Vec<PathSegment>,
}

/// The cost of the way to one place, from each node.
pub struct FlowField(Vec<u32>);

impl FlowField {
    /// Roughly.
    pub fn metres_from(&self, node: NodeId) -> f64 {
        f64::from(self.0[node]) / COSTS_A_METRE
    }
}

impl Network {
    pub(super) fn new(cells: &[Cell], paths: &PathGraph) -> Self {
        if cells.is_empty() {
            return Self::default();
        }
        let mut numbers = vec![NO_NODE; CELL_COUNT];
        for (number, cell) in (0..).zip(cells) {
            numbers[cell.index()] = number;
        }
        let node = |&cell: &Cell| {
            let neighbours = cell.neighbours(|next| numbers[next.index()] != NO_NODE);
            let neighbours =
                neighbours.map(|next| next.map_or(NO_NODE, |next| numbers[next.index()]));
            Node { cell, neighbours, decks: 0..0 }
        };
        let mut network = Self {
            nodes: cells.iter().map(node).collect(),
            numbers,
            decks_over: Vec::new(),
            decks: paths.segments().filter(PathSegment::is_raised).collect(),
        };
        network.note_decks();
        network
    }

    fn note_decks(&mut self) {
        let mut pairs = Vec::new();
        for (number, deck) in (0..).zip(&self.decks) {
            let cells = Cell::all_in(deck.area().widened(1.0));
            pairs.extend(cells.filter_map(|cell| Some((self.node_of(cell)?, number))));
        }
        pairs.sort_unstable();
        for (place, (node, number)) in (0..).zip(pairs) {
            let decks = &mut self.nodes[node].decks;
            // A node's pairs follow one another, so its range grows by one.
            *decks = place - decks.len() as u32..place + 1;
            self.decks_over.push(number);
        }
    }

    /// Whether the other's flow fields serve for this too.
    pub fn has_same_nodes(&self, other: &Self) -> bool {
        self.nodes.iter().map(|node| node.cell).eq(other.nodes.iter().map(|node| node.cell))
    }

    /// In square metres.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    fn node_of(&self, cell: Cell) -> Option<NodeId> {
        self.numbers
            .get(cell.index())
            .filter(|&&number| number != NO_NODE)
            .map(|&number| number as usize)
    }

    pub fn node_at(&self, place: DVec2) -> Option<NodeId> {
        self.node_of(Cell::at(place)?)
    }

    pub fn middle(&self, node: NodeId) -> DVec2 {
        self.nodes[node].cell.middle()
    }

    /// As [`PathGraph::deck_height`], for a place in a node, but with no search.
    pub fn deck_height(&self, node: NodeId, place: DVec2) -> Option<f64> {
        let Range { start, end } = self.nodes[node].decks;
        let numbers = &self.decks_over[start as usize..end as usize];
        PathSegment::height_on_nearest(
            numbers.iter().map(|&number| self.decks[number as usize]),
            place,
        )
    }

    pub fn neighbours(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.nodes[node]
            .neighbours
            .into_iter()
            .filter(|&next| next != NO_NODE)
            .map(|next| next as usize)
    }

    /// `None` if there is no paving anywhere near.
    pub fn nearest(&self, place: DVec2) -> Option<NodeId> {
        let apart = |node: &NodeId| self.middle(*node).distance_squared(place);
        SEARCH_RADII.into_iter().find_map(|radius| {
            let near =
                Cell::all_in(Area::around(place, radius)).filter_map(|cell| self.node_of(cell));
            near.min_by(|a, b| apart(a).total_cmp(&apart(b)))
        })
    }

    /// The way down a field, which is zero at its foot.
    pub fn flow(&self, field: &FlowField, node: NodeId) -> DVec2 {
        let mut down = DVec2::ZERO;
        let mut from_edge = DVec2::ZERO;
        for (step, next) in STEPS.into_iter().zip(self.nodes[node].neighbours) {
            let way = step.as_dvec2() / f64::from(step.length_squared());
            match field.0.get(next as usize) {
                Some(&cost) => down += way * f64::from(field.0[node].saturating_sub(cost)),
                None => from_edge -= way,
            }
        }
        down.try_normalize().map_or(DVec2::ZERO, |down| down + from_edge * EDGE_PUSH)
    }

    /// The neighbour that is farthest down a field. Nothing is ever in the way to its middle.
    pub fn next_node(&self, field: &FlowField, node: NodeId) -> NodeId {
        self.neighbours(node).chain([node]).min_by_key(|&next| field.0[next]).unwrap_or(node)
    }

    /// Dijkstra's search.
    pub fn flow_to(&self, goal: NodeId) -> FlowField {
        let mut costs = vec![u32::MAX; self.nodes.len()];

        let mut frontier = BinaryHeap::from([Reverse((0, goal))]);
        costs[goal] = 0;
        while let Some(Reverse((cost, node))) = frontier.pop() {
            if cost > costs[node] {
                continue;
            }
            let neighbours = self.nodes[node].neighbours;
            let edge = if neighbours.contains(&NO_NODE) { EDGE_COST } else { 0 };
            for (way, next) in neighbours.into_iter().enumerate() {
                let further = cost + STEP_COSTS[way % 2] + edge;
                if let Some(known) = costs.get_mut(next as usize).filter(|known| further < **known)
                {
                    *known = further;
                    frontier.push(Reverse((further, next as usize)));
                }
            }
        }
        FlowField(costs)
    }
}
