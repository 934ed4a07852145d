//! A roost's flock, which tours its course, follows the player, and flees from trains.

use glam::DVec3;

use super::Environment;
use super::gull::{Gull, TURN_RATE};
use crate::park::Attraction;
use crate::train::STEP;

/// Metres a second.
pub(super) const CRUISE: f64 = 10.0;
const FLEEING_SPEED: f64 = 15.0;
const SPEED_RESPONSE: f64 = 2.0;
const FLEEING_TURN_RATE: f64 = TURN_RATE * 2.5;

/// Distances, in metres.
const WAYPOINT_REACH: f64 = 5.0;
const PERSONAL_SPACE: f64 = 3.5;
const NOTICING_RANGE: f64 = 45.0;
const GIVING_UP_RANGE: f64 = 90.0;
const SCARE_RANGE: f64 = 25.0;
const CHASING_HEIGHT: f64 = 4.0;

const CHASE_SECONDS: f64 = 25.0;
const FLEEING_SECONDS: f64 = 4.0;
/// After a chase or a scare, a gull keeps to its route for this long.
const CALM_SECONDS: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mood {
    Touring,
    Chasing,
    Fleeing { from: DVec3 },
}

#[derive(Clone, Copy)]
pub(super) struct WildGull {
    pub gull: Gull,
    pub waypoint: usize,
    pub mood: Mood,
    /// Seconds until the mood may change by itself.
    patience: f64,
}

impl WildGull {
    pub fn new(gull: Gull, waypoint: usize) -> Self {
        Self { gull, waypoint, mood: Mood::Touring, patience: 0.0 }
    }

    /// `crowding` pushes it away from its neighbours.
    pub fn step(&mut self, crowding: DVec3, attraction: &Attraction, environment: &Environment) {
        self.reconsider(environment);
        let position = self.gull.position();
        let (way, turn_rate) = match (self.mood, environment.quarry) {
            (Mood::Fleeing { from }, _) => {
                ((position - from).normalize_or_zero() + DVec3::Y * 0.5, FLEEING_TURN_RATE)
            }
            (Mood::Chasing, Some(quarry)) => {
                let eagerness = 0.8 + quarry.distance(position) / 30.0;
                (quarry + DVec3::Y * CHASING_HEIGHT - position, TURN_RATE * eagerness)
            }
            _ => (self.way_along_route(attraction, environment), TURN_RATE),
        };
        let avoidance = self.gull.avoidance(environment);
        let urgency = 1.0 + avoidance.length().min(1.0);
        let pace = if matches!(self.mood, Mood::Fleeing { .. }) { FLEEING_SPEED } else { CRUISE };
        self.gull.speed += (pace - self.gull.speed) * STEP * SPEED_RESPONSE;
        let way = way.normalize_or_zero() + avoidance + crowding;
        self.gull.fly(way, turn_rate * urgency, 1.0, &environment.ground);
        self.gull.beat_wings(self.mood != Mood::Touring);
    }

    fn way_along_route(&mut self, attraction: &Attraction, environment: &Environment) -> DVec3 {
        let waypoint = attraction.gate(self.waypoint, &environment.ground).position;
        if waypoint.distance(self.gull.position()) < WAYPOINT_REACH {
            self.waypoint += 1;
        }
        self.gull.way_to(waypoint)
    }

    fn reconsider(&mut self, environment: &Environment) {
        let position = self.gull.position();
        let scare = environment.scares.iter().find(|scare| scare.distance(position) < SCARE_RANGE);
        if let Some(&from) = scare {
            return self.change_mood(Mood::Fleeing { from }, FLEEING_SECONDS);
        }
        self.patience -= STEP;
        let is_restless = self.patience <= 0.0;
        let range = environment.quarry.map_or(f64::INFINITY, |quarry| quarry.distance(position));
        let gives_up = self.mood == Mood::Chasing && range > GIVING_UP_RANGE;
        if self.mood == Mood::Touring {
            if is_restless && range < NOTICING_RANGE {
                self.change_mood(Mood::Chasing, CHASE_SECONDS);
            }
        } else if is_restless || gives_up {
            self.change_mood(Mood::Touring, CALM_SECONDS);
        }
    }

    fn change_mood(&mut self, mood: Mood, seconds: f64) {
        self.mood = mood;
        self.patience = seconds;
    }
}

pub(super) struct Flock {
    pub members: [WildGull; Attraction::FLOCK_SIZE],
}

impl Flock {
    pub fn new(attraction: &Attraction, environment: &Environment) -> Self {
        let member = |index: usize| {
            let (pose, gate) = attraction.in_flock(index, &environment.ground);
            WildGull::new(Gull::new(pose, CRUISE, Attraction::WILD_GULL_SIZE), gate + 1)
        };
        Self { members: std::array::from_fn(member) }
    }

    pub fn step(&mut self, giant: &Gull, attraction: &Attraction, environment: &Environment) {
        let beaks = self.members.map(|member| member.gull.motion.now.advanced(1.0).position);
        for (member, beak) in self.members.iter_mut().zip(beaks) {
            let from_flock: DVec3 =
                beaks.iter().map(|&other| repulsion(beak - other, PERSONAL_SPACE)).sum();
            let from_giant = repulsion(beak - giant.position(), 2.0 * giant.size);
            member.step(from_flock + from_giant, attraction, environment);
        }
    }

    /// Where the cries come from: an excited gull, if there is one.
    pub fn caller(&self) -> DVec3 {
        let excited = self.members.iter().find(|member| member.mood != Mood::Touring);
        excited.unwrap_or(&self.members[0]).gull.position()
    }
}

/// A push along `offset`, which fades to nothing as that grows to `space`.
fn repulsion(offset: DVec3, space: f64) -> DVec3 {
    offset.normalize_or_zero() * (1.0 - offset.length() / space).max(0.0) * 2.0
}
