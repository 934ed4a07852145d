//! Where a park that has no gate gets one.

use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};

use super::cells::Cell;
use super::ground_plan::{Footing, GroundPlan};
use crate::catalog::Catalog;
use crate::document::CompiledCoaster;
use crate::math::{Area, spiral, yaw_of};
use crate::park::Terrain;
use crate::park::land::{Prop, WATER_LEVEL};

/// Places are tried about these metres apart.
const SEARCH_SPACING: f64 = 2.5;
const PLACES_TRIED: usize = 1500;
/// A gate needs these metres round it, on ground that is level within those, and is this far from track.
const ROOM: f64 = 9.0;
const LEVEL_TOLERANCE: f64 = 1.5;
const FROM_TRACK: f64 = 14.0;

/// As near to `wanted` as there is room, with its back to `inside`. Failing that, among trees.
pub fn site_gate(
    plan: &GroundPlan,
    coasters: &[Arc<CompiledCoaster>],
    wanted: DVec2,
    inside: DVec2,
) -> Prop {
    let limit = DVec2::splat(Terrain::HALF_SIDE - 2.0 * ROOM);
    let wanted = wanted.clamp(-limit, limit);
    let has_room = |place: DVec2, worst: Footing| {
        let height = plan.terrain.height(place);
        let is_level =
            |ground: f64| ground > WATER_LEVEL && (ground - height).abs() < LEVEL_TOLERANCE;
        let suits = |cell: Cell| {
            plan.footing(cell) <= worst && is_level(plan.terrain.height(cell.middle()))
        };
        let near = coasters
            .iter()
            .filter(|coaster| coaster.geometry.area.meets(Area::around(place, FROM_TRACK)));
        let mut track = near.flat_map(|coaster| coaster.track_model.outline());
        place.abs().cmple(limit).all()
            && Cell::all_in(Area::around(place, ROOM)).all(suits)
            && track.all(|point| point.xz().as_dvec2().distance(place) > FROM_TRACK)
    };
    let search = |worst| {
        spiral()
            .take(PLACES_TRIED)
            .map(|offset| wanted + offset * SEARCH_SPACING)
            .find(|&place| has_room(place, worst))
    };
    let place = search(Footing::Verge).or_else(|| search(Footing::Thicket)).unwrap_or(wanted);
    let turn = yaw_of((inside - place).normalize_or(DVec2::NEG_Y)).to_degrees();
    Prop::new(Catalog::builtin().scenery.stock("gate"), place, turn, 1.0)
}
