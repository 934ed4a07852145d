//! The rides that are not coasters, as they are saved: where each is, its course and its tuning.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::Terrain;
use super::land::WATER_LEVEL;
use crate::catalog::{CraftPhysics, CraftType, Handle};
use crate::id::id_type;
use crate::math::{Pose, yaw_of};

const GATES_AT_FIRST: usize = 6;
/// Metres from the park's edge that a home keeps, so that its course fits.
const EDGE_MARGIN: f64 = 45.0;
const DRY_LAND: f64 = WATER_LEVEL + 0.3;
const TANK_COURSE_RADIUS: f64 = 26.0;
const FLIGHT_RADIUS: f64 = 80.0;
/// A first flight goes this many metres above the ground, give or take the second figure.
const FLIGHT_HEIGHT: f64 = 32.0;
const FLIGHT_SWELL: f64 = 10.0;
const LOWEST_FLYING_GATE: f64 = 9.0;
/// A boat needs this much water under it.
const DRAUGHT: f64 = 0.6;
/// From a dock's place out to its berth.
const DOCK_LENGTH: f64 = 9.0;
/// How far from the middle of a lake toward its shore the gates stand.
const LAKE_COURSE_SHARE: f64 = 0.68;
/// The first gate lies this many radians round the lake from the dock.
const FIRST_GATE_BEARING: f64 = 0.7;

id_type! {
    /// Names an attraction, whatever becomes of the others.
    AttractionId
}

/// A craft, with its home and its course.
#[derive(Clone, Debug)]
pub struct Attraction {
    pub id: AttractionId,
    pub craft: Handle<CraftType>,
    pub place: DVec2,
    /// In degrees, to the left from facing -Z.
    pub turn: f64,
    /// The timed course, from the first round to the first again; the gulls' waypoints too. Only
    /// in the air does their height count.
    pub gates: Vec<DVec3>,
    pub best_seconds: Option<f64>,
    /// A value for each of the craft's knobs, in their order.
    pub tuning: Vec<f64>,
}

/// Attractions of one design are equal, whatever their ids.
impl PartialEq for Attraction {
    fn eq(&self, other: &Self) -> bool {
        let Self { id: _, craft, place, turn, gates, best_seconds, tuning } = self;
        (craft, place, turn) == (&other.craft, &other.place, &other.turn)
            && (gates, best_seconds, tuning) == (&other.gates, &other.best_seconds, &other.tuning)
    }
}

/// Why an attraction cannot be where the player has pointed.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum UnsuitableSite {
    #[error("That is too near to the edge of the park.")]
    NearEdge,
    #[error("That needs dry land.")]
    Wet,
    #[error("A dock needs deep water beside it. Choose a shore, or dig a lake with Lower land.")]
    NoWater,
}

/// Where a home stands and faces, and the gates round it.
struct Course {
    place: DVec2,
    facing: DVec2,
    gates: Vec<DVec3>,
}

impl Attraction {
    pub const FLOCK_SIZE: usize = 12;
    /// The scales of the gulls' model.
    pub const WILD_GULL_SIZE: f64 = 1.3;
    pub const GIANT_GULL_SIZE: f64 = 7.0;
    pub const GATE_COUNTS: RangeInclusive<usize> = 2..=24;
    /// How far gates stay inside the park's edge, and how high they go.
    pub const GATE_REACH: DVec3 =
        DVec3::new(Terrain::HALF_SIDE - 20.0, 180.0, Terrain::HALF_SIDE - 20.0);

    /// At `place`, with a course that suits the land round it.
    pub fn new(
        craft: Handle<CraftType>,
        place: DVec2,
        terrain: &Terrain,
    ) -> Result<Self, UnsuitableSite> {
        if place.abs().max_element() > Terrain::HALF_SIDE - EDGE_MARGIN {
            return Err(UnsuitableSite::NearEdge);
        }
        let course = match craft.physics {
            CraftPhysics::Boat => {
                Course::on_water(place, terrain).ok_or(UnsuitableSite::NoWater)?
            }
            _ if terrain.height(place) < DRY_LAND => return Err(UnsuitableSite::Wet),
            CraftPhysics::Tank => Course::on_land(place, terrain),
            CraftPhysics::Bird => Course::in_air(place, terrain),
        };
        Ok(Self {
            id: AttractionId::fresh(),
            place: (course.place * 10.0).round() / 10.0,
            turn: yaw_of(course.facing).to_degrees().round(),
            gates: course.gates.into_iter().map(Self::allowed_gate).collect(),
            best_seconds: None,
            tuning: craft.knobs.iter().map(|knob| knob.usual).collect(),
            craft,
        })
    }

    /// The nearest place that a gate may have, to a tenth of a metre.
    pub fn allowed_gate(point: DVec3) -> DVec3 {
        (point.clamp(-Self::GATE_REACH, Self::GATE_REACH) * 10.0).round() / 10.0 + 0.0
    }

    /// For changing the course. A time stands only for the course that it was set on.
    pub fn gates_mut(&mut self) -> &mut Vec<DVec3> {
        self.best_seconds = None;
        &mut self.gates
    }

    /// The value of a knob; 1 if this kind of craft offers no such knob.
    pub fn tuned(&self, key: &str) -> f64 {
        let index = self.craft.knobs.iter().position(|knob| knob.key == key);
        index.map_or(1.0, |index| self.tuning[index])
    }

    /// Its own place and heading, on the ground or the water.
    pub fn home(&self, terrain: &Terrain) -> Pose {
        let rotation = DQuat::from_rotation_y(self.turn.to_radians());
        Pose::from_rotation(surface(terrain, self.place), rotation)
    }

    /// Where its craft waits.
    pub fn berth(&self, terrain: &Terrain) -> Pose {
        let home = self.home(terrain);
        let under = surface(terrain, home.point(self.craft.berth).xz());
        Pose { position: under + DVec3::Y * self.craft.berth.y, ..home }
    }

    /// Where a gull of its flock sets out from, and the gate there.
    pub fn in_flock(&self, index: usize, terrain: &Terrain) -> (Pose, usize) {
        const GROUP_SIZE: usize = 4;
        let gate_index = index / GROUP_SIZE * 2;
        let gate = self.gate(gate_index, terrain);
        // Abreast, and staggered in height and depth.
        let across = (index % GROUP_SIZE) as f64 * 4.0 - 6.0;
        let offset = DVec3::new(across, (index % 3) as f64, (index % 2) as f64 * 5.0);
        (Pose { position: gate.point(offset), ..gate }, gate_index)
    }

    /// A gate's middle, facing along the course.
    pub fn gate(&self, index: usize, terrain: &Terrain) -> Pose {
        let count = self.gates.len();
        let here = self.gates[index % count];
        let next = self.gates[(index + 1) % count];
        let previous = self.gates[(index + count - 1) % count];

        let mut position = surface(terrain, here.xz());
        if self.craft.flies() {
            position.y = here.y.max(position.y + LOWEST_FLYING_GATE);
        }
        let leaving = (next - here).with_y(0.0).normalize_or_zero();
        let arriving = (here - previous).with_y(0.0).normalize_or_zero();
        // The two are opposite on a course of two gates, and must not cancel.
        Pose::new(position, leaving + arriving * 1.01, DVec3::Y)
    }
}

impl Course {
    fn on_land(place: DVec2, terrain: &Terrain) -> Self {
        let gate = |way: DVec2| terrain.on_ground(place - way.perp() * TANK_COURSE_RADIUS);
        Self { place, facing: DVec2::NEG_Y, gates: compass(GATES_AT_FIRST).map(gate).collect() }
    }

    fn in_air(place: DVec2, terrain: &Terrain) -> Self {
        let gate = |way: DVec2| {
            let below = terrain.on_ground(place - way.perp() * FLIGHT_RADIUS);
            below + DVec3::Y * (FLIGHT_HEIGHT + FLIGHT_SWELL * way.y)
        };
        Self { place, facing: DVec2::NEG_Y, gates: compass(GATES_AT_FIRST).map(gate).collect() }
    }

    /// A dock that faces the most open water, and gates round that water.
    fn on_water(shore: DVec2, terrain: &Terrain) -> Option<Self> {
        let metres_to_depth = |way: DVec2| {
            let mut candidates = (0..11).map(|extra| DOCK_LENGTH + f64::from(extra));
            candidates.find(|&metres| is_navigable(shore + way * metres, terrain))
        };
        let merit = |way: &DVec2| {
            let Some(metres) = metres_to_depth(*way) else { return 0.0 };
            open_water(shore + *way * metres, *way, terrain) - metres * 2.0
        };
        let best = compass(24).max_by(|a, b| merit(a).total_cmp(&merit(b)));
        let facing = best.filter(|way| merit(way) > 0.0)?;

        // On a gentle shore it stands a little way into the water.
        let place = shore + facing * (metres_to_depth(facing)? - DOCK_LENGTH);
        let berth = place + facing * DOCK_LENGTH;
        let middle = berth + facing * open_water(berth, facing, terrain) / 2.0;
        let first = DVec2::from_angle(FIRST_GATE_BEARING).rotate(-facing);
        let gate = |way: DVec2| {
            terrain.on_ground(middle + way * open_water(middle, way, terrain) * LAKE_COURSE_SHARE)
        };
        let gates = compass(GATES_AT_FIRST).map(|way| gate(way.rotate(first))).collect();
        Some(Self { place, facing, gates })
    }
}

fn is_navigable(place: DVec2, terrain: &Terrain) -> bool {
    terrain.height(place) < WATER_LEVEL - DRAUGHT && Terrain::contains(place)
}

/// How many metres a boat could go in a straight line, up to 200.
fn open_water(from: DVec2, way: DVec2, terrain: &Terrain) -> f64 {
    const STRIDE: f64 = 2.0;
    let soundings = (0..100).map(|step| from + way * f64::from(step) * STRIDE);
    soundings.take_while(|&place| is_navigable(place, terrain)).count() as f64 * STRIDE
}

/// The ground, or the water where that is higher.
fn surface(terrain: &Terrain, place: DVec2) -> DVec3 {
    let ground = terrain.on_ground(place);
    ground.with_y(ground.y.max(WATER_LEVEL))
}

/// Directions, evenly spread.
fn compass(count: usize) -> impl Iterator<Item = DVec2> {
    (0..count).map(move |index| DVec2::from_angle(TAU * index as f64 / count as f64))
}
