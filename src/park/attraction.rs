//! The rides that are not coasters, as they are saved: where each is, its course and its tuning.

use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::Terrain;
use super::land::WATER_LEVEL;
use crate::math::Pose;

/// A boat needs this much water under it.
const DRAUGHT: f64 = 0.6;
const GATES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Craft {
    Boat,
    Tank,
    Seagull,
}

/// One figure of a craft's handling.
pub struct Knob {
    /// As park files have it.
    pub key: &'static str,
    pub name: &'static str,
    pub range: [f64; 2],
    pub usual: f64,
}

const fn factor(key: &'static str, name: &'static str) -> Knob {
    Knob { key, name, range: [0.5, 2.0], usual: 1.0 }
}

/// A value for each of a craft's knobs, in their order.
pub type Tuning = [f64; 4];

impl Craft {
    pub const ALL: [Self; 3] = [Self::Boat, Self::Tank, Self::Seagull];

    pub fn name(self) -> &'static str {
        ["boat", "tank", "seagull"][self as usize]
    }

    /// What the player places.
    pub fn home_name(self) -> &'static str {
        ["Dock", "Proving ground", "Roost"][self as usize]
    }

    pub fn knobs(self) -> [Knob; 4] {
        match self {
            // The pivot is in metres behind the middle of the hull.
            Self::Boat => [
                factor("power", "Power"),
                factor("steering", "Steering"),
                factor("keel", "Keel grip"),
                Knob { key: "pivot", name: "Pivot aft", range: [-0.8, 1.2], usual: 0.6 },
            ],
            Self::Tank => [
                factor("power", "Power"),
                factor("steering", "Steering"),
                factor("grip", "Side grip"),
                factor("springs", "Springs"),
            ],
            Self::Seagull => [
                factor("speed", "Speed"),
                factor("steering", "Steering"),
                factor("flap", "Wingbeat"),
                factor("bank", "Banking"),
            ],
        }
    }

    /// How near to a gate's middle counts as through it.
    pub fn gate_radius(self) -> f64 {
        [5.0, 4.0, 7.0][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attraction {
    pub craft: Craft,
    pub place: DVec2,
    /// In degrees, to the left from facing -Z.
    pub turn: f64,
    /// The timed course, from the first round to the first again; the gulls' waypoints too. Only
    /// in the air does their height count.
    pub gates: Vec<DVec3>,
    pub best_seconds: Option<f64>,
    pub tuning: Tuning,
}

impl Attraction {
    pub const GATE_COUNTS: [usize; 2] = [2, 24];
    /// How far gates stay inside the park's edge, and how high they go.
    pub const GATE_REACH: DVec3 =
        DVec3::new(Terrain::HALF_SIDE - 20.0, 180.0, Terrain::HALF_SIDE - 20.0);

    /// At `place`, with a course that suits the land round it; or why it cannot be there.
    pub fn new(craft: Craft, place: DVec2, terrain: &Terrain) -> Result<Self, &'static str> {
        if place.abs().max_element() > Terrain::HALF_SIDE - 45.0 {
            return Err("That is too near to the edge of the park.");
        }
        let (place, ahead, gates): (DVec2, DVec2, Vec<DVec3>) = match craft {
            Craft::Boat => dock_near(place, terrain)?,
            _ if terrain.height(place) < WATER_LEVEL + 0.3 => return Err("That needs dry land."),
            Craft::Tank => (
                place,
                DVec2::NEG_Y,
                ring(GATES).map(|turn| terrain.on_ground(place - turn.perp() * 26.0)).collect(),
            ),
            Craft::Seagull => {
                let gate = |turn: DVec2| {
                    terrain.on_ground(place - turn.perp() * 80.0)
                        + DVec3::Y * (32.0 + 10.0 * turn.y)
                };
                (place, DVec2::NEG_Y, ring(GATES).map(gate).collect())
            }
        };
        let (turn, tuning) =
            ((-ahead.x).atan2(-ahead.y).to_degrees().round(), craft.knobs().map(|knob| knob.usual));
        let gates = gates.into_iter().map(Self::allowed_gate).collect();
        Ok(Self {
            craft,
            place: (place * 10.0).round() / 10.0,
            turn,
            gates,
            best_seconds: None,
            tuning,
        })
    }

    /// The nearest place that a gate may have, to a tenth of a metre.
    pub fn allowed_gate(point: DVec3) -> DVec3 {
        (point.clamp(-Self::GATE_REACH, Self::GATE_REACH) * 10.0).round() / 10.0 + 0.0
    }

    /// Its own place and heading, on the ground or the water.
    pub fn home(&self, terrain: &Terrain) -> Pose {
        Pose::from_rotation(
            surface(terrain, self.place),
            DQuat::from_rotation_y(self.turn.to_radians()),
        )
    }

    /// A gate's middle, facing along the course.
    pub fn gate(&self, index: usize, terrain: &Terrain) -> Pose {
        let at = |step: usize| self.gates[(index + step) % self.gates.len()];
        let ground = surface(terrain, at(0).xz());
        let position = if self.craft == Craft::Seagull {
            at(0).with_y(at(0).y.max(ground.y + 9.0))
        } else {
            ground
        };
        let along = (at(1) - at(0)).with_y(0.0).normalize_or_zero()
            + (at(0) - at(self.gates.len() - 1)).with_y(0.0).normalize_or_zero() * 1.01;
        Pose::new(position, along, DVec3::Y)
    }
}

fn surface(terrain: &Terrain, place: DVec2) -> DVec3 {
    terrain.on_ground(place).max(DVec3::MIN.with_y(WATER_LEVEL))
}

/// Directions, evenly spread.
fn ring(count: usize) -> impl Iterator<Item = DVec2> {
    (0..count).map(move |index| DVec2::from_angle(TAU * index as f64 / count as f64))
}

/// A dock's place, the way that it faces, and gates round the open water.
fn dock_near(place: DVec2, terrain: &Terrain) -> Result<(DVec2, DVec2, Vec<DVec3>), &'static str> {
    let is_deep =
        |place: DVec2| terrain.height(place) < WATER_LEVEL - DRAUGHT && Terrain::contains(place);
    let open_water = |from: DVec2, way: DVec2| {
        (0..100).take_while(|&step| is_deep(from + way * f64::from(step) * 2.0)).count() as f64
            * 2.0
    };
    let shallows =
        |way: DVec2| (9..20).map(f64::from).find(|&metres| is_deep(place + way * metres));
    let reach = |way: &DVec2| {
        shallows(*way).map_or(0.0, |metres| open_water(place + *way * metres, *way) - metres * 2.0)
    };
    let way = ring(24).max_by(|a, b| reach(a).total_cmp(&reach(b))).filter(|way| reach(way) > 0.0);
    let way = way.ok_or(
        "A dock needs deep water beside it. Choose a shore, or dig a lake with Lower land.",
    )?;
    // Its berth is nine metres out, so on a gentle shore it stands a little way into the water.
    let place = place + way * (shallows(way).unwrap_or(9.0) - 9.0);
    let berth = place + way * 9.0;
    let middle = berth + way * open_water(berth, way) / 2.0;
    let gate = |turn: DVec2| terrain.on_ground(middle + turn * open_water(middle, turn) * 0.68);
    Ok((
        place,
        way,
        ring(GATES).map(|turn| gate(turn.rotate(DVec2::from_angle(0.7).rotate(-way)))).collect(),
    ))
}
