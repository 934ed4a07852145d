//! Countryside: hills, lakes and woods that leave some ground clear.

use glam::DVec2;

use super::{Land, Prop, Terrain, WATER_LEVEL};
use crate::catalog::Catalog;
use crate::math::ease;

/// Smooth noise from -1 to 1, with features about one unit wide.
pub fn noise(place: DVec2) -> f64 {
    let cell = place.floor();
    let corner = |x: f64, y: f64| {
        let seed = ((cell.x + x) as i64 * 73_856_093) ^ ((cell.y + y) as i64 * 19_349_663);
        fastrand::Rng::with_seed(seed as u64).f64() * 2.0 - 1.0
    };
    let share = (place - cell).map(ease);
    let row = |y| corner(0.0, y) + (corner(1.0, y) - corner(0.0, y)) * share.x;
    row(0.0) + (row(1.0) - row(0.0)) * share.y
}

/// A tree of the kind that grows thereabouts, so that they come in stands.
pub fn tree_at(place: DVec2, random: &mut fastrand::Rng) -> Prop {
    let kind = match noise(place / 70.0 + 9.0) + random.f64() * 0.9 - 0.45 {
        ..-0.2 => "fir",
        0.62.. => "maple",
        _ if random.u8(..8) == 0 => "poplar",
        _ => "oak",
    };
    Prop::new(
        Catalog::builtin().scenery.stock(kind),
        place,
        random.f64() * 360.0,
        0.95 + random.f64() * 0.75,
    )
}

/// An oval lake, by its centre and its two radii.
pub struct Lake(pub DVec2, pub DVec2);

/// `room` says how many metres a place is outside the ground that must stay level and empty.
pub fn countryside(lake: &Lake, room: impl Fn(DVec2) -> f64) -> Land {
    let terrain = Terrain::from_fn(|place| {
        let outward = ease((place.length() - 150.0) / 220.0);
        let crags = (noise(place / 90.0 + 3.0) - 0.15).max(0.0)
            * (46.0 + 16.0 * noise(place / 17.0) - 9.0 * noise(place / 7.0).abs());
        let hills =
            2.2 + 2.0 * noise(place / 45.0) + outward * (13.0 + 11.0 * noise(place / 75.0) + crags);
        let from_shore = (((place - lake.0) / lake.1).length() - 1.0 + 0.13 * noise(place / 33.0))
            * lake.1.min_element();
        let bed = (WATER_LEVEL - 0.35) * (1.0 - ease(from_shore / 14.0 + 0.25))
            - 4.5 * ease(-from_shore / 22.0);
        bed + hills * ease(room(place) / 55.0) * ease((from_shore - 8.0) / 40.0)
    });
    Land { terrain, ..Land::default() }
}

/// Plants woods, with bushes and rocks at their edges, from this many tries.
pub fn grow(land: &mut Land, tries: usize, room: impl Fn(DVec2) -> f64) {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..tries {
        let place =
            (DVec2::new(random.f64(), random.f64()) * 2.0 - 1.0) * (Terrain::HALF_SIDE - 6.0);
        let woodedness = noise(place / 55.0) + 0.25;
        let prop = match random.f64() {
            chance if chance < woodedness * 1.3 + 0.02 => tree_at(place, &mut random),
            chance if chance > 0.93 => {
                let kind = ["bush", "bush", "rock", "flowers", "boulders"][random.usize(..5)];
                Prop::new(
                    Catalog::builtin().scenery.stock(kind),
                    place,
                    random.f64() * 360.0,
                    0.8 + random.f64(),
                )
            }
            _ => continue,
        };
        if room(place) > prop.radius() {
            land.plant(prop);
        }
    }
}

/// What a new park starts with: a wide meadow, a lake, and wooded hills all round.
pub fn meadow() -> Land {
    let room = |place: DVec2| (place - DVec2::new(25.0, -25.0)).length() - 165.0;
    let mut land = countryside(&Lake(DVec2::new(-165.0, 75.0), DVec2::new(60.0, 75.0)), room);
    grow(&mut land, 3200, room);
    land
}
