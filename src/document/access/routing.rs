//! Finds where a new path should run: round what stands there, and over dry, gentle ground.

use std::cmp::Reverse;

use std::collections::BinaryHeap;

use glam::{DVec2, IVec2};

use super::cells::{CELL_COUNT, Cell, STEPS};
use super::ground_plan::{Footing, GroundPlan};
use crate::park::Terrain;
use crate::park::land::WATER_LEVEL;

/// What a metre costs, as a multiple of a metre of level lawn.
const VERGE_COST: f64 = 2.5;
const THICKET_COST: f64 = 25.0;
const BRIDGE_COST: f64 = 5.0;
const SLOPE_COST: f64 = 8.0;
/// The search leans toward its aim by this much, which makes it quick.
const EAGERNESS: f64 = 1.6;
/// It gives up after this many cells.
const MOST_CELLS: usize = 40_000;
/// Within these metres of its start, nothing is a wall. Stairs end close to their station.
const START_ROOM: f64 = 2.0;
/// A corner is cut only over cells that cost less than this, and by at most so many cells.
const EASY_COST: f64 = 2.0;
const LONGEST_SHORT_CUT: usize = 40;
const CORNER_ROUNDING: f64 = 1.5;
const COSTS_A_METRE: f64 = 16.0;

pub struct Route {
    /// Each shares a side with the next.
    pub cells: Vec<Cell>,
    /// The same way, straightened and rounded.
    pub points: Vec<DVec2>,
}

impl GroundPlan<'_> {
    fn cost(&self, cell: Cell) -> f64 {
        let place = cell.middle();
        // The terrain's nearest point tells enough.
        let point = ((place + Terrain::HALF_SIDE) / Terrain::CELL + 0.5).as_ivec2();
        let height = self.terrain.point(point);
        let rise = |step: IVec2| (self.terrain.point(point + step) - height) / Terrain::CELL;
        let ground = match height {
            ..WATER_LEVEL => BRIDGE_COST,
            _ => SLOPE_COST * (rise(IVec2::X).powi(2) + rise(IVec2::Y).powi(2)),
        };
        ground
            + match self.footing(cell) {
                Footing::Free => 1.0,
                Footing::Verge => VERGE_COST,
                Footing::Thicket | Footing::Wall => THICKET_COST,
            }
    }

    /// A* from a place to the first cell that will do, of which there is one at `aim`.
    pub fn route(&self, from: DVec2, aim: DVec2, will_do: impl Fn(Cell) -> bool) -> Option<Route> {
        let start = Cell::at(from)?;
        let is_open = |cell: Cell| {
            self.footing(cell) != Footing::Wall || cell.middle().distance(from) < START_ROOM
        };
        // For each cell that has been reached, one more than the number of the step that led to it.
        let mut ways = vec![0_u8; CELL_COUNT];
        ways[start.index()] = 1;
        let mut frontier = BinaryHeap::from([Reverse((0, start, 0))]);
        for _ in 0..MOST_CELLS {
            let Reverse((_, cell, so_far)) = frontier.pop()?;
            if will_do(cell) {
                let back = |&cell: &Cell| {
                    cell.before(usize::from(ways[cell.index()]) - 1).filter(|_| cell != start)
                };
                let mut cells = Vec::from_iter(std::iter::successors(Some(cell), back));
                cells.reverse();
                return Some(Route {
                    points: rounded(&self.straightened(from, &cells)),
                    cells: without_slants(&cells),
                });
            }
            for (way, next) in cell.neighbours(is_open).into_iter().enumerate() {
                if let Some(next) = next.filter(|next| ways[next.index()] == 0) {
                    ways[next.index()] = way as u8 + 1;
                    let cost = so_far
                        + (COSTS_A_METRE * self.cost(next) * STEPS[way].as_dvec2().length()) as u32;
                    let estimate =
                        cost + (COSTS_A_METRE * EAGERNESS * next.middle().distance(aim)) as u32;
                    frontier.push(Reverse((estimate, next, cost)));
                }
            }
        }
        None
    }

    /// The corners that are left once each is cut wherever the ground is easy.
    fn straightened(&self, from: DVec2, cells: &[Cell]) -> Vec<DVec2> {
        let is_easy_between = |from: DVec2, to: DVec2| {
            let looks = (2.0 * from.distance(to)) as u32;
            (1..looks).all(|look| {
                Cell::at(from.lerp(to, f64::from(look) / f64::from(looks)))
                    .is_some_and(|cell| self.cost(cell) < EASY_COST)
            })
        };
        let mut corners = vec![from];
        let mut reached = 0;
        while reached + 1 < cells.len() {
            let last = corners[corners.len() - 1];
            let mut ahead = reached + 3..cells.len().min(reached + LONGEST_SHORT_CUT);
            let next = ahead.rfind(|&index| is_easy_between(last, cells[index].middle()));
            reached = next.unwrap_or(reached + 2).min(cells.len() - 1);
            corners.push(cells[reached].middle());
        }
        corners
    }
}

fn rounded(corners: &[DVec2]) -> Vec<DVec2> {
    let mut points = vec![corners[0]];
    for &[before, corner, after] in corners.array_windows() {
        let toward = |other: DVec2| {
            corner.move_towards(other, CORNER_ROUNDING.min(corner.distance(other) / 3.0))
        };
        points.extend([toward(before), toward(after)]);
    }
    points.extend(corners[1..].last());
    points
}

fn without_slants(cells: &[Cell]) -> Vec<Cell> {
    let mut straight = cells[..1].to_vec();
    for &[from, to] in cells.array_windows() {
        straight.extend(Cell::at(from.middle().with_x(to.middle().x)));
        straight.push(to);
    }
    straight
}
