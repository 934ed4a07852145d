//! Countryside: hills, lakes and woods that leave some ground clear.
//!
//! Lengths are in metres. `noise(place / width)` has features about `width` across, and an offset
//! added to its argument makes it unlike other noise of that width.

use glam::DVec2;

use super::{Land, Prop, Terrain, WATER_LEVEL};
use crate::catalog::Catalog;
use crate::math::ease;

/// Woods and clearings are about this wide.
const WOOD_WIDTH: f64 = 55.0;

/// Value noise from -1 to 1, with features about one unit wide.
pub fn noise(place: DVec2) -> f64 {
    let cell = place.floor();
    let share = (place - cell).map(ease);
    let along_row = |row: f64| {
        let west = lattice_value(cell + DVec2::new(0.0, row));
        let east = lattice_value(cell + DVec2::new(1.0, row));
        west + (east - west) * share.x
    };
    let north = along_row(0.0);
    let south = along_row(1.0);
    north + (south - north) * share.y
}

/// A random value from -1 to 1 for a point with whole coordinates.
fn lattice_value(point: DVec2) -> f64 {
    /// The primes of Teschner's spatial hash.
    const X_PRIME: i64 = 73_856_093;
    const Y_PRIME: i64 = 19_349_663;
    let seed = (point.x as i64 * X_PRIME) ^ (point.y as i64 * Y_PRIME);
    fastrand::Rng::with_seed(seed as u64).f64() * 2.0 - 1.0
}

/// From -1 in a clearing to 1 in the thick of a wood.
pub fn woodedness(place: DVec2) -> f64 {
    noise(place / WOOD_WIDTH)
}

/// A tree of the kind that grows thereabouts, so that they come in stands.
pub fn tree_at(place: DVec2, random: &mut fastrand::Rng) -> Prop {
    const STAND_WIDTH: f64 = 70.0;
    /// How far a single tree may stray from its stand's kind, on the noise's scale.
    const MIXING: f64 = 0.45;
    const POPLARS_ONE_IN: u8 = 8;

    let soil = noise(place / STAND_WIDTH + 9.0) + random.f64() * (2.0 * MIXING) - MIXING;
    let kind = match soil {
        ..-0.2 => "fir",
        0.62.. => "maple",
        _ if random.u8(..POPLARS_ONE_IN) == 0 => "poplar",
        _ => "oak",
    };
    let turn = random.f64() * 360.0;
    let scale = 0.95 + random.f64() * 0.75;
    Prop::new(Catalog::builtin().scenery.stock(kind), place, turn, scale)
}

fn undergrowth_at(place: DVec2, random: &mut fastrand::Rng) -> Prop {
    const KINDS: [&str; 5] = ["bush", "bush", "rock", "flowers", "boulders"];
    let kind = KINDS[random.usize(..KINDS.len())];
    let turn = random.f64() * 360.0;
    let scale = 0.8 + random.f64();
    Prop::new(Catalog::builtin().scenery.stock(kind), place, turn, scale)
}

/// An oval lake.
pub struct Lake {
    pub centre: DVec2,
    /// Along X and Z.
    pub radii: DVec2,
}

impl Lake {
    /// About how far a place is from its ragged shore; negative on the water.
    fn distance_from_shore(&self, place: DVec2) -> f64 {
        const INLET_WIDTH: f64 = 33.0;
        const RAGGEDNESS: f64 = 0.13;
        let &Self { centre, radii } = self;
        let outside_oval = ((place - centre) / radii).length() - 1.0;
        (outside_oval + RAGGEDNESS * noise(place / INLET_WIDTH)) * radii.min_element()
    }
}

/// `room` says how many metres a place is outside the ground that must stay level and empty.
pub fn countryside(lake: &Lake, room: impl Fn(DVec2) -> f64) -> Land {
    /// Hills reach their full height this far from the level ground.
    const FOOTHILL_WIDTH: f64 = 55.0;
    /// They start this far from the shore, and reach their height this much farther on.
    const STRAND_WIDTH: f64 = 8.0;
    const BANK_WIDTH: f64 = 40.0;

    let terrain = Terrain::from_fn(|place| {
        let from_shore = lake.distance_from_shore(place);
        let off_level_ground = ease(room(place) / FOOTHILL_WIDTH);
        let inland = ease((from_shore - STRAND_WIDTH) / BANK_WIDTH);
        lake_bed(from_shore) + hill_height(place) * off_level_ground * inland
    });
    Land { terrain, ..Land::default() }
}

/// Gentle swells in the middle of the park, and hills with crags toward its edge.
fn hill_height(place: DVec2) -> f64 {
    /// The hills start this far from the centre, and reach their height this much farther out.
    const HILLS_START: f64 = 150.0;
    const HILLS_WIDTH: f64 = 220.0;

    let swells = 2.2 + 2.0 * noise(place / 45.0);
    let hills = 13.0 + 11.0 * noise(place / 75.0);
    let cragginess = (noise(place / 90.0 + 3.0) - 0.15).max(0.0);
    let crag_height = 46.0 + 16.0 * noise(place / 17.0) - 9.0 * noise(place / 7.0).abs();
    let outward = ease((place.length() - HILLS_START) / HILLS_WIDTH);
    swells + outward * (hills + cragginess * crag_height)
}

/// A beach that slopes from height zero to the shallows, and then a basin.
fn lake_bed(from_shore: f64) -> f64 {
    const SHALLOWS_DEPTH: f64 = 0.35;
    const BEACH_WIDTH: f64 = 14.0;
    /// The share of the beach that lies inside the shore.
    const WET_BEACH: f64 = 0.25;
    const BASIN_DEPTH: f64 = 4.5;
    const BASIN_SLOPE_WIDTH: f64 = 22.0;

    let beach = (WATER_LEVEL - SHALLOWS_DEPTH) * (1.0 - ease(from_shore / BEACH_WIDTH + WET_BEACH));
    beach - BASIN_DEPTH * ease(-from_shore / BASIN_SLOPE_WIDTH)
}

/// Plants woods, with bushes and rocks at their edges, from this many tries.
pub fn grow(land: &mut Land, tries: usize, room: impl Fn(DVec2) -> f64) {
    /// Nothing grows this near to the park's edge.
    const BORDER: f64 = 6.0;
    /// A try that is no tree is undergrowth if its roll, from 0 to 1, is above this.
    const UNDERGROWTH_ROLL: f64 = 0.93;

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..tries {
        let in_unit_square = DVec2::new(random.f64(), random.f64()) * 2.0 - 1.0;
        let place = in_unit_square * (Terrain::HALF_SIDE - BORDER);
        let tree_chance = (woodedness(place) + 0.25) * 1.3 + 0.02;
        let roll = random.f64();
        let prop = if roll < tree_chance {
            tree_at(place, &mut random)
        } else if roll > UNDERGROWTH_ROLL {
            undergrowth_at(place, &mut random)
        } else {
            continue;
        };
        if room(place) > prop.radius() {
            land.plant(prop);
        }
    }
}

/// What a new park starts with: a wide meadow, a lake, and wooded hills all round.
pub fn meadow() -> Land {
    const CENTRE: DVec2 = DVec2::new(25.0, -25.0);
    const RADIUS: f64 = 165.0;
    const LAKE: Lake = Lake { centre: DVec2::new(-165.0, 75.0), radii: DVec2::new(60.0, 75.0) };
    const PLANTING_TRIES: usize = 3200;

    let room = |place: DVec2| place.distance(CENTRE) - RADIUS;
    let mut land = countryside(&LAKE, room);
    grow(&mut land, PLANTING_TRIES, room);
    land
}
