//! The park's square, in cells of a metre.

use glam::{DVec2, IVec2};

use crate::math::Area;
use crate::park::Terrain;

const SIDE: i32 = 2 * Terrain::HALF_SIDE as i32;
pub const CELL_COUNT: usize = (SIDE * SIDE) as usize;
/// To a cell's neighbours. The even ones are straight, and each odd one is between two of those.
pub const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u32);

impl Cell {
    pub fn at(place: DVec2) -> Option<Self> {
        let from_corner = place + Terrain::HALF_SIDE;
        Self::of(from_corner.as_ivec2()).filter(|_| from_corner.min_element() >= 0.0)
    }

    fn of(point: IVec2) -> Option<Self> {
        let is_inside = point.min_element() >= 0 && point.max_element() < SIDE;
        is_inside.then(|| Self((point.y * SIDE + point.x) as u32))
    }

    /// Those whose middles are in an area, and some beside them.
    pub fn all_in(area: Area) -> impl Iterator<Item = Self> {
        let corner = |place: DVec2| {
            (place + Terrain::HALF_SIDE).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(SIDE - 1))
        };
        let [min, max] = [area.min, area.max].map(corner);
        (min.y..=max.y).flat_map(move |row| {
            (min.x..=max.x).map(move |column| Self((row * SIDE + column) as u32))
        })
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    fn point(self) -> IVec2 {
        IVec2::new(self.0 as i32 % SIDE, self.0 as i32 / SIDE)
    }

    pub fn middle(self) -> DVec2 {
        self.point().as_dvec2() + 0.5 - Terrain::HALF_SIDE
    }

    /// The cell from which one of [`STEPS`] leads to this.
    pub fn before(self, way: usize) -> Option<Self> {
        Self::of(self.point() - STEPS[way])
    }

    /// In the order of [`STEPS`]. A corner is not cut, so a slanting step needs both straight ones.
    pub fn neighbours(self, is_open: impl Fn(Self) -> bool) -> [Option<Self>; 8] {
        let point = self.point();
        let mut all = [None; STEPS.len()];
        for (next, step) in all.iter_mut().zip(STEPS) {
            *next = Self::of(point + step).filter(|&cell| is_open(cell));
        }
        for slant in (1..STEPS.len()).step_by(2) {
            if all[slant - 1].and(all[(slant + 1) % STEPS.len()]).is_none() {
                all[slant] = None;
            }
        }
        all
    }
}
