//! What stands on each cell of the park, and which are paved and can be walked to from the gate.

use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};

use super::cells::{CELL_COUNT, Cell};
use crate::catalog::SceneryCollider;
use crate::document::CompiledCoaster;
use crate::math::Area;
use crate::park::bore::Bore;
use crate::park::land::{Path, Paving, Prop};
use crate::park::{Land, PATH_HEADROOM, Terrain};

/// A cell is taken if its middle is within these metres of a thing, and beside it within those.
const ELBOW_ROOM: f64 = 0.55;
const VERGE: f64 = 1.5;
/// Guests keep these metres inside a path's edge, but any path has this much on each side of its middle.
const KERB: f64 = 0.55;
const NARROWEST_HALF: f64 = 0.75;
/// People walk under whatever is higher than these metres.
const HEAD_HEIGHT: f64 = 1.9;
const TRACK_VERGE: f64 = 0.6;
const TRACK_SPACING: usize = 2;

/// From the least in the way to the most.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Footing {
    Free,
    Verge,
    /// A queue, a support or a tree, which a path goes through only if there is no other way.
    Thicket,
    Wall,
}

pub struct GroundPlan<'a> {
    pub terrain: &'a Terrain,
    footing: Vec<Footing>,
    is_paved: Vec<bool>,
    is_joined: Vec<bool>,
    /// The paved cells that can be walked to from the gate.
    pub joined: Vec<Cell>,
}

impl<'a> GroundPlan<'a> {
    pub fn new(land: &'a Land, coasters: &[Arc<CompiledCoaster>]) -> Self {
        let mut plan = Self {
            terrain: &land.terrain,
            footing: vec![Footing::Free; CELL_COUNT],
            is_paved: vec![false; CELL_COUNT],
            is_joined: vec![false; CELL_COUNT],
            joined: Vec::new(),
        };
        for prop in land.scenery.iter() {
            plan.add_prop(prop);
        }
        for coaster in coasters {
            plan.add_coaster(coaster);
        }
        for path in strolling_paths(land) {
            plan.pave(path);
        }
        plan
    }

    pub fn footing(&self, cell: Cell) -> Footing {
        self.footing[cell.index()]
    }

    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.is_paved[cell.index()] && self.footing(cell) <= Footing::Verge
    }

    pub fn is_joined(&self, cell: Cell) -> bool {
        self.is_joined[cell.index()]
    }

    /// `distance` is from a place to the thing, which lies within `reach` of `centre`.
    fn stand(
        &mut self,
        centre: DVec2,
        reach: f64,
        footing: Footing,
        distance: impl Fn(DVec2) -> f64,
    ) {
        for cell in Cell::all_in(Area::around(centre, reach + VERGE)) {
            let new = match distance(cell.middle()) {
                ..ELBOW_ROOM => footing,
                ..VERGE => Footing::Verge,
                _ => continue,
            };
            if new > self.footing(cell) {
                self.footing[cell.index()] = new;
            }
        }
    }

    fn stand_post(&mut self, centre: DVec2, radius: f64, footing: Footing) {
        self.stand(centre, radius, footing, |place| place.distance(centre) - radius);
    }

    /// Along some points, such as those of stairs or a queue.
    pub fn stand_along(&mut self, points: &[DVec2], half_width: f64, footing: Footing) {
        for ends in points.windows(2) {
            let reach = ends[0].distance(ends[1]) / 2.0 + half_width;
            self.stand(ends[0].midpoint(ends[1]), reach, footing, |place| {
                Path::offset_from(ends, place).length() - half_width
            });
        }
    }

    pub fn add_prop(&mut self, prop: &Prop) {
        if prop.details.lift > HEAD_HEIGHT {
            return;
        }
        let footing = if prop.kind.natural { Footing::Thicket } else { Footing::Wall };
        let across = DVec2::from_angle(-prop.turn.to_radians());
        if prop.kind.colliders.is_empty() && prop.kind.is_own_model() {
            self.stand_post(prop.place, prop.radius() / 2.0, Footing::Thicket);
        }
        for collider in &prop.kind.colliders {
            let (middle, half) = match *collider {
                SceneryCollider::Post { x, radius } => {
                    self.stand_post(
                        prop.place + across * f64::from(x) * prop.scale,
                        f64::from(radius) * prop.scale,
                        footing,
                    );
                    continue;
                }
                SceneryCollider::Wall { half_x, half_z } => {
                    (DVec2::ZERO, DVec2::new(half_x.into(), half_z.into()))
                }
                SceneryCollider::Block { centre, half } => {
                    let heights = [centre.y - half.y, centre.y + half.y]
                        .map(|y| f64::from(y) * prop.scale + prop.details.lift);
                    // A lintel is walked under, and a floor is walked on.
                    if heights[0] > HEAD_HEIGHT || heights[1] < ELBOW_ROOM {
                        continue;
                    }
                    (centre.xz().as_dvec2(), half.xz().as_dvec2())
                }
            };
            let centre = prop.place + across.rotate(middle * prop.scale);
            let half = half * prop.scale;
            self.stand(centre, half.length(), footing, |place| {
                let own = DVec2::new(across.dot(place - centre), across.perp_dot(place - centre));
                (own.abs() - half).max(DVec2::ZERO).length()
            });
        }
    }

    fn add_coaster(&mut self, coaster: &CompiledCoaster) {
        let profile = coaster.layout().profile();
        let bore = Bore::of(profile);
        for piece in coaster.layout().pieces() {
            let is_station = piece.section.is_station();
            let radius = if is_station {
                profile.station.half_width
            } else {
                profile.envelope + TRACK_VERGE
            };
            for point in piece.span.table().clearance_points.iter().step_by(TRACK_SPACING) {
                let underside =
                    self.terrain.headroom(point.heart) - profile.envelope.max(profile.heartline);
                if is_station
                    || underside < PATH_HEADROOM && !bore.is_buried(point.heart, self.terrain)
                {
                    self.stand_post(point.heart.xz(), radius, Footing::Wall);
                }
            }
        }
        for leg in coaster.structure.members().filter(|member| member.footed) {
            let foot = if leg.from.y < leg.to.y { leg.from } else { leg.to };
            self.stand_post(foot.xz(), leg.radius, Footing::Thicket);
        }
        for prop in coaster.station.iter().flat_map(|station| station.dressing()) {
            self.add_prop(prop);
        }
    }

    pub fn pave(&mut self, path: &Path) {
        let half_width = (path.width / 2.0 - KERB).max(NARROWEST_HALF);
        for ends in path.points.windows(2) {
            for cell in Cell::all_in(Path::ground(ends, 2.0 * half_width)) {
                self.is_paved[cell.index()] |=
                    Path::offset_from(ends, cell.middle()).length() <= half_width;
            }
        }
    }

    /// Makes a route walkable whatever stands on it, and joins all the paving that it touches.
    pub fn join(&mut self, route: &[Cell]) {
        for cell in route {
            self.is_paved[cell.index()] = true;
            self.footing[cell.index()] = Footing::Free;
        }
        let mut waiting = route.to_vec();
        while let Some(cell) = waiting.pop() {
            if !std::mem::replace(&mut self.is_joined[cell.index()], true) {
                self.joined.push(cell);
                let neighbours = cell.neighbours(|next| self.is_walkable(next));
                waiting
                    .extend(neighbours.into_iter().flatten().filter(|&next| !self.is_joined(next)));
            }
        }
    }
}

/// A queue is only for those who wait in it.
pub fn strolling_paths(land: &Land) -> impl Iterator<Item = &Path> {
    land.paths.iter().filter(|path| path.paving != Paving::Queue)
}
