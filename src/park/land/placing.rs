//! Where a piece of scenery may stand, and how it snaps to others.

use std::cmp::Reverse;
use std::collections::HashSet;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Land, Prop, WATER_LEVEL};
use crate::catalog::{PaintScheme, Snap};
use crate::math::Area;

/// A piece snaps to the nearest other within these metres, in steps of those, and of these degrees.
const SNAP_REACH: f64 = 7.0;
const SNAP_STEP: f64 = 2.0;
const SNAP_TURN: f64 = 90.0;
/// A roof rests on the pieces whose middles are within these metres of its own.
const ROOF_REACH: f64 = 2.5;
/// With none there, it is this high.
const USUAL_STOREY: f64 = 4.0;
/// What needs room may have its ground rise by this much a metre, and may overlap another until
/// their distance is this share of their two radii.
const STEEPEST_SITE: f64 = 0.32;
const LEAST_SEPARATION: f64 = 0.65;

/// Why a piece of scenery cannot stand somewhere.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unplaceable {
    #[error("That cannot stand in the water.")]
    Wet,
    #[error("The ground is too steep there. Flatten it, under Land.")]
    Steep,
    #[error("Something else stands there.")]
    Taken,
    #[error("That model is no longer in the park.")]
    NoModel,
}

impl Unplaceable {
    pub fn in_brief(self) -> &'static str {
        match self {
            Self::Wet => "too wet",
            Self::Steep => "too steep",
            Self::Taken => "no room",
            Self::NoModel => "no model",
        }
    }
}

impl Land {
    /// A building takes the place of the trees that would grow through it.
    pub fn build(&mut self, props: Vec<Prop>) {
        let buildings =
            props.iter().filter(|prop| prop.kind.needs_room || prop.kind.snap.is_some());
        let mut felled = HashSet::new();
        for building in buildings {
            for tree in self.scenery.near(Area::around(building.place, building.radius())) {
                let is_foliage = matches!(tree.kind.paint, PaintScheme::Foliage(..));
                if is_foliage && tree.place.distance(building.place) < building.radius() {
                    felled.insert(tree.id);
                }
            }
        }
        if !felled.is_empty() {
            self.scenery.remove_where(|prop| felled.contains(&prop.id));
        }
        self.scenery.put_all(props);
    }
    /// For props that are moved together, and so are not in each other's way.
    pub fn check_sites(&self, props: &[Prop]) -> Result<(), Unplaceable> {
        props.iter().try_for_each(|prop| self.check_site_among(prop, props))
    }

    pub fn check_site(&self, prop: &Prop) -> Result<(), Unplaceable> {
        self.check_sites(std::slice::from_ref(prop))
    }
    /// One that has been raised or sunk is wherever the player wants it.
    fn check_site_among(&self, prop: &Prop, group: &[Prop]) -> Result<(), Unplaceable> {
        let kind = &prop.kind;
        if kind.is_own_model() && self.models.iter().all(|model| model.kind != *kind) {
            return Err(Unplaceable::NoModel);
        }
        if prop.details.lift != 0.0 {
            return Ok(());
        }
        if self.terrain.height(prop.place) < WATER_LEVEL && !kind.stands_in_water && !kind.floats {
            return Err(Unplaceable::Wet);
        }
        if !kind.needs_room {
            return Ok(());
        }
        if self.terrain.gradient(prop.place, prop.radius()).length() > STEEPEST_SITE {
            return Err(Unplaceable::Steep);
        }
        let is_in_the_way = |other: &Prop| {
            let least = LEAST_SEPARATION * (other.radius() + prop.radius());
            other.kind.needs_room
                && other.place.distance(prop.place) < least
                && group.iter().all(|moved| moved.id != other.id)
        };
        let is_taken =
            self.scenery.near(Area::around(prop.place, prop.radius())).any(is_in_the_way);
        if is_taken { Err(Unplaceable::Taken) } else { Ok(()) }
    }

    /// On the grid of the nearest piece that snaps, square to it and level with it, and on top of
    /// whatever is in its place. One that does not snap is left as it is.
    pub fn snapped(&self, prop: Prop) -> Prop {
        let Some(snap) = prop.kind.snap else { return prop };
        let neighbours: Vec<&Prop> = self
            .scenery
            .near(Area::around(prop.place, SNAP_REACH * prop.scale))
            .filter(|other| other.id != prop.id && matches!(other.kind.snap, Some(Snap::Storey(_))))
            .filter(|other| other.place.distance(prop.place) < SNAP_REACH * other.scale)
            .collect();
        let rank = |other: &Prop| (other.place.distance(prop.place), other.details.lift);
        let nearest = neighbours
            .iter()
            .min_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("they are finite"));
        let Some(&anchor) = nearest else {
            let lift =
                if snap == Snap::Roof { USUAL_STOREY * prop.scale } else { prop.details.lift };
            return prop.lifted_to(lift);
        };

        let mut aligned = on_grid_of(anchor, &prop);
        if snap == Snap::Roof {
            aligned = over_most_walls(aligned, anchor, &neighbours);
        }
        let is_under = |other: &&&Prop| match snap {
            Snap::Roof => other.place.distance(aligned.place) < ROOF_REACH * other.scale,
            Snap::Storey(_) => other.place.distance(aligned.place) < SNAP_STEP / 4.0,
        };
        let tops = neighbours.iter().filter(is_under).map(|other| self.top_of(other));
        let height = tops.reduce(f64::max).unwrap_or_else(|| match snap {
            Snap::Roof => self.top_of(anchor),
            Snap::Storey(_) => anchor.base(&self.terrain).y,
        });
        aligned.based_at(height, &self.terrain)
    }

    pub fn top_of(&self, prop: &Prop) -> f64 {
        let storey = if let Some(Snap::Storey(height)) = prop.kind.snap { height } else { 0.0 };
        prop.base(&self.terrain).y + storey * prop.scale
    }
}

/// A roof moves by a step of the grid, if that puts it inside more walls.
fn over_most_walls(roof: Prop, anchor: &Prop, neighbours: &[&Prop]) -> Prop {
    let step = SNAP_STEP * anchor.scale;
    let walls_round = |place: DVec2| {
        let is_round_it = |wall: &&&Prop| {
            let inward = (wall.heading() * DVec3::Z).xz();
            wall.kind.is_wall()
                && (place - wall.place).dot(inward).abs() > 0.9 * step
                && place.distance(wall.place) < 1.1 * step
        };
        neighbours.iter().filter(is_round_it).count()
    };
    let moves =
        [0.0, -1.0, 1.0].into_iter().flat_map(|x| [0.0, -1.0, 1.0].map(|z| DVec3::new(x, 0.0, z)));
    let places = moves.map(|by| roof.place + (anchor.heading() * by * step).xz());
    let best = places.min_by_key(|&place| Reverse(walls_round(place))).unwrap_or(roof.place);
    roof.placed(best, roof.turn, roof.scale)
}

fn on_grid_of(anchor: &Prop, prop: &Prop) -> Prop {
    let step = SNAP_STEP * anchor.scale;
    let offset = prop.place - anchor.place;
    let on_grid = (anchor.heading().inverse() * DVec3::new(offset.x, 0.0, offset.y) / step).round();
    let place = anchor.place + (anchor.heading() * on_grid * step).xz();
    let mut turn = anchor.turn + ((prop.turn - anchor.turn) / SNAP_TURN).round() * SNAP_TURN;
    if prop.kind.is_wall() && anchor.kind.is_wall() {
        // Walls meet end to end or at a corner, so the place says which way this one runs.
        let is_corner = on_grid.x.rem_euclid(2.0) == 1.0 && on_grid.z.rem_euclid(2.0) == 1.0;
        let is_across = (turn - anchor.turn).rem_euclid(2.0 * SNAP_TURN) != 0.0;
        if is_corner != is_across && on_grid != DVec3::ZERO {
            turn += SNAP_TURN;
        }
    }
    prop.placed(place, turn, anchor.scale)
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::catalog::Catalog;
    use crate::park::Terrain;

    fn prop(id: &str, place: DVec2, turn: f64) -> Prop {
        Prop::new(Catalog::builtin().scenery.stock(id), place, turn, 1.0)
    }

    /// On a slope, with a wall at the origin that runs along Z.
    fn land_with_a_wall() -> Land {
        let mut land =
            Land { terrain: Terrain::from_fn(|place| 40.0 + 0.1 * place.y), ..Land::default() };
        land.scenery.add(prop("mine-plank-wall", DVec2::ZERO, 90.0));
        land
    }

    #[test]
    fn a_wall_snaps_end_to_end_with_another_and_level_with_it() {
        let land = land_with_a_wall();
        let wall = land.snapped(prop("castle-stone-wall", dvec2(0.4, 4.6), 10.0));
        assert_eq!((wall.place, wall.turn % 180.0), (dvec2(0.0, 4.0), 90.0));
        assert!((wall.base(&land.terrain).y - 40.0).abs() < 0.01);
    }

    #[test]
    fn a_wall_turns_to_make_a_corner() {
        let wall = land_with_a_wall().snapped(prop("mine-sash-wall", dvec2(2.3, 1.6), 90.0));
        assert_eq!((wall.place, wall.turn % 180.0), (dvec2(2.0, 2.0), 0.0));
    }

    #[test]
    fn a_wall_in_anothers_place_and_a_roof_beside_it_go_on_top() {
        let land = land_with_a_wall();
        for (id, place) in
            [("mine-plank-wall", dvec2(0.3, 0.2)), ("mine-shake-roof", dvec2(1.7, 0.3))]
        {
            let piece = land.snapped(prop(id, place, 0.0));
            assert!((piece.base(&land.terrain).y - 44.0).abs() < 0.01, "{id}");
        }
    }

    #[test]
    fn a_roof_that_is_put_on_one_wall_of_a_room_covers_the_room() {
        let mut land = land_with_a_wall();
        land.scenery.add(prop("mine-plank-wall", dvec2(2.0, 2.0), 0.0));
        land.scenery.add(prop("mine-plank-wall", dvec2(2.0, -2.0), 0.0));
        assert_eq!(
            land.snapped(prop("mine-shake-roof", dvec2(0.2, 1.4), 0.0)).place,
            dvec2(2.0, 0.0)
        );
    }

    #[test]
    fn a_stall_cannot_stand_in_another_or_in_a_cliff() {
        let cliff = Terrain::from_fn(|place| (place.x - 40.0).clamp(0.0, 20.0));
        let mut land = Land { terrain: cliff, ..Land::default() };
        land.scenery.add(prop("snacks", DVec2::ZERO, 0.0));
        let at = |x: f64| land.check_site(&prop("ices", dvec2(x, 0.0), 0.0));
        assert_eq!(
            [at(2.0), at(6.0), at(50.0)],
            [Err(Unplaceable::Taken), Ok(()), Err(Unplaceable::Steep)]
        );
    }
}
