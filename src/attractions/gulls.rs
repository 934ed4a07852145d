//! A roost's flock, and the giant gull that the player rides.

use glam::{DQuat, DVec3};

use super::gull::{Gull, TURN_RATE};
use super::vehicle::{Drive, Surroundings, Vehicle};
use crate::assets::stock;
use crate::math::{Colour, Pose};
use crate::scene::{Instance, Levels, Noise, Scene};
use crate::train::{GRAVITY, STEP};

const FLOCK: usize = 12;
const CRUISE: f64 = 10.0;
const GIANT_CRUISE: f64 = 14.0;
const GIANT_SIZE: f64 = 7.0;
const WAYPOINT_REACH: f64 = 5.0;
const PERSONAL_SPACE: f64 = 3.5;
/// A player is noticed within the first distance, and given up beyond the second.
const CHASE_RANGE: [f64; 2] = [45.0, 90.0];
const CHASE_SECONDS: f64 = 25.0;
const SCARE_RANGE: f64 = 25.0;
const FLIGHT_SECONDS: f64 = 4.0;
/// After a chase or a scare, a gull keeps to its route for this long.
const CALM_SECONDS: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mood {
    Touring,
    Chasing,
    Fleeing(DVec3),
}

#[derive(Clone, Copy)]
struct Member {
    gull: Gull,
    waypoint: usize,
    mood: Mood,
    /// Seconds until the mood may change by itself.
    patience: f64,
}

impl Member {
    fn reconsider(&mut self, around: &Surroundings) {
        let position = self.gull.pose.position;
        let scare =
            around.neighbours.scares.iter().find(|scare| scare.distance(position) < SCARE_RANGE);
        let player =
            around.neighbours.player.map_or(f64::INFINITY, |player| player.distance(position));
        self.patience -= STEP;
        (self.mood, self.patience) = match (self.mood, scare) {
            (_, Some(&scare)) => (Mood::Fleeing(scare), FLIGHT_SECONDS),
            (Mood::Touring, _) if self.patience <= 0.0 && player < CHASE_RANGE[0] => {
                (Mood::Chasing, CHASE_SECONDS)
            }
            (Mood::Chasing, _) if player > CHASE_RANGE[1] => (Mood::Touring, CALM_SECONDS),
            (Mood::Chasing | Mood::Fleeing(_), _) if self.patience <= 0.0 => {
                (Mood::Touring, CALM_SECONDS)
            }
            _ => return,
        };
    }

    /// The way that it wants to go, and how fast it will turn.
    fn wish(&mut self, around: &Surroundings) -> (DVec3, f64) {
        let position = self.gull.pose.position;
        match (self.mood, around.neighbours.player) {
            (Mood::Fleeing(scare), _) => {
                ((position - scare).normalize_or_zero() + DVec3::Y * 0.5, TURN_RATE * 2.5)
            }
            (Mood::Chasing, Some(player)) => (
                player + DVec3::Y * 4.0 - position,
                TURN_RATE * (0.8 + player.distance(position) / 30.0),
            ),
            _ => {
                let waypoint = around.attraction.gate(self.waypoint, around.terrain).position;
                self.waypoint += usize::from(waypoint.distance(position) < WAYPOINT_REACH);
                (self.gull.way_to(waypoint, TURN_RATE), TURN_RATE)
            }
        }
    }

    fn step(&mut self, crowding: DVec3, around: &Surroundings) {
        self.reconsider(around);
        let ((way, rate), caution) = (self.wish(around), self.gull.caution(around));
        let pace = CRUISE * if matches!(self.mood, Mood::Fleeing(_)) { 1.5 } else { 1.0 };
        self.gull.speed += (pace - self.gull.speed) * STEP * 2.0;
        self.gull.fly(
            way.normalize_or_zero() + caution + crowding,
            rate * (1.0 + caution.length().min(1.0)),
            1.0,
            around.terrain,
        );
        self.gull.beat_wings(self.mood != Mood::Touring);
    }
}

pub struct Gulls {
    flock: [Member; FLOCK],
    giant: Gull,
    /// The giant's climb from its wingbeats, in metres a second.
    lift: f64,
}

impl Gulls {
    pub fn new(around: &Surroundings) -> Self {
        let member = |index: usize| {
            let gate = around.attraction.gate(index / 4 * 2, around.terrain);
            let position = gate.point(DVec3::new(
                index as f64 % 4.0 * 4.0 - 6.0,
                index as f64 % 3.0,
                index as f64 % 2.0 * 5.0,
            ));
            Member {
                gull: Gull::new(Pose { position, ..gate }, CRUISE, 1.3),
                waypoint: index / 4 * 2 + 1,
                mood: Mood::Touring,
                patience: 0.0,
            }
        };
        let flock: [Member; FLOCK] = std::array::from_fn(member);
        Self { giant: flock[0].gull, flock, lift: 0.0 }
    }

    fn step_giant(&mut self, drive: Drive, around: &Surroundings) {
        let ([speed, steering, flap, banking], giant) = (around.attraction.tuning, &mut self.giant);
        let level = giant.pose.forward.with_y(0.0).normalize();
        let by_stick =
            DQuat::from_rotation_y(-drive.steer * 0.3) * level - DVec3::Y * drive.throttle * 0.8;
        let (caution, cruise) = (giant.caution(around), GIANT_CRUISE * speed);
        // A slow gull cannot hold its nose up; a dive gains speed, and a climb spends it.
        let way = drive.aim.unwrap_or(by_stick).normalize_or(level);
        let way = way.with_y(way.y.min((giant.speed / cruise - 0.6) * 0.7));
        giant.speed = (giant.speed
            + (-GRAVITY * 0.8 * giant.pose.forward.y + (cruise - giant.speed) * 0.3) * STEP)
            .max(cruise / 2.0);
        giant.fly(
            way + caution,
            TURN_RATE * 0.6 * steering * (1.0 + caution.length().min(1.0)),
            banking,
            around.terrain,
        );
        giant.beat_wings(drive.boost);
        self.lift += (f64::from(drive.boost && giant.pose.position.y < 200.0) * 6.0 * flap
            - self.lift)
            * STEP
            * 2.0;
        giant.pose.position.y += self.lift * STEP;
    }
}

impl Vehicle for Gulls {
    fn step(&mut self, drive: Drive, around: &Surroundings) {
        let places = self.flock.map(|member| member.gull.pose.advanced(1.0).position);
        for (member, own) in self.flock.iter_mut().zip(places) {
            let push = |other: DVec3, space: f64| {
                (own - other).normalize_or_zero()
                    * (1.0 - own.distance(other) / space).max(0.0)
                    * 2.0
            };
            let crowding =
                places.into_iter().map(|other| push(other, PERSONAL_SPACE)).sum::<DVec3>();
            member.step(crowding + push(self.giant.pose.position, 2.0 * GIANT_SIZE), around);
        }
        self.step_giant(drive, around);
    }

    fn pose(&self, blend: f64) -> Pose {
        self.giant.before.toward(&self.giant.pose, blend)
    }

    fn velocity(&self) -> DVec3 {
        self.giant.pose.forward * self.giant.speed
    }

    fn eyes(&self) -> DVec3 {
        DVec3::new(0.0, 1.6, 0.35)
    }

    fn reset(&mut self, place: Option<Pose>, around: &Surroundings) {
        let roost = around.attraction.home(around.terrain);
        let pose = place.unwrap_or(Pose { position: roost.position + DVec3::Y * 16.0, ..roost });
        (self.giant, self.lift) = (Gull::new(pose, GIANT_CRUISE, GIANT_SIZE), 0.0);
    }

    fn sounds(&self) -> Levels {
        Levels::default()
            .with(Noise::Wind, (self.giant.speed / 30.0).powi(2), 0.6 + self.giant.speed / 40.0)
            .with(Noise::Cry, 0.2, 0.6)
    }

    fn callers(&self) -> Option<DVec3> {
        let chaser = self.flock.iter().find(|member| member.mood != Mood::Touring);
        Some(chaser.unwrap_or(&self.flock[0]).gull.pose.position)
    }

    fn add_to(&self, scene: &mut Scene, blend: f64, around: &Surroundings) {
        self.flock
            .iter()
            .map(|member| &member.gull)
            .chain([&self.giant])
            .for_each(|gull| gull.add_to(scene, blend));
        scene.solids.push(Instance::at(&stock::SADDLE, &self.pose(blend), Colour::hex(0xe8452f)));
        scene.solids.push(Instance::at(
            &stock::ROOST,
            &around.attraction.home(around.terrain),
            Colour::hex(0xe8452f),
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::attractions::vehicle::testing::Bench;
    use crate::park::Craft;
    use crate::track::testing::seeded;

    fn hills() -> Bench {
        Bench::new(Craft::Seagull, |place| {
            12.0 + 12.0 * (place.x / 30.0).sin() * (place.y / 40.0).cos()
        })
    }

    /// Says how near it came to track.
    fn tour(bench: &Bench, start: Pose) -> f64 {
        let (mut member, mut nearest) = (
            Member {
                gull: Gull::new(start, CRUISE, 1.0),
                waypoint: 0,
                mood: Mood::Touring,
                patience: 0.0,
            },
            9.0,
        );
        for _ in 0..20_000 {
            member.step(DVec3::ZERO, &bench.at(0.0));
            let position = member.gull.pose.position;
            assert!(bench.land.terrain.headroom(position) > 0.0);
            nearest = bench
                .track
                .near(position, 9.0)
                .map(|rail| rail.distance(position))
                .fold(nearest, f64::min);
            if member.waypoint == bench.attraction.gates.len() {
                return nearest;
            }
        }
        panic!("from {start:?} it got only to waypoint {}", member.waypoint);
    }

    #[test]
    fn from_anywhere_a_gull_reaches_every_waypoint_and_stays_above_ground() {
        let bench = hills();
        seeded(25, (-200.0..200.0, 26.0..90.0, -200.0..200.0, -3.2..3.2), |(x, y, z, yaw)| {
            tour(&bench, Pose::from_rotation(DVec3::new(x, y, z), DQuat::from_rotation_y(yaw)));
        });
        let first = bench.attraction.gate(0, &bench.land.terrain).position;
        // Exactly behind, inside the turning circle, and straight overhead.
        for offset in [DVec3::X * 30.0, DVec3::Z * 8.0, DVec3::NEG_Y * 15.0] {
            tour(&bench, Pose::new(first + offset, DVec3::X, DVec3::Y));
        }
    }

    #[test]
    fn it_keeps_clear_of_track_that_lies_across_its_way() {
        let mut bench = hills();
        let [from, to] =
            [0, 1].map(|gate| bench.attraction.gate(gate, &bench.land.terrain).position);
        let across = (to - from).cross(DVec3::Y).normalize();
        bench.track = (-40..40)
            .map(|metre| from.midpoint(to) + across * f64::from(metre))
            .map(|rail| (rail, rail))
            .collect();
        assert!(tour(&bench, Pose::new(from, to - from, DVec3::Y)) > 2.0);
    }

    #[test]
    fn chasing_and_fleeing_start_and_end() {
        let mut bench = hills();
        let mut gulls = Gulls::new(&bench.at(0.0));
        let player = bench.land.terrain.on_ground(glam::DVec2::new(10.0, -75.0));
        let after = |bench: &Bench, gulls: &mut Gulls, seconds| {
            bench.run(gulls, Drive::default(), seconds);
            (gulls.flock[0].mood, gulls.flock[0].gull.pose.position.distance(player))
        };
        bench.neighbours.player = Some(player);
        assert!(matches!(after(&bench, &mut gulls, 10.0), (Mood::Chasing, ..22.0)));
        bench.neighbours.scares.push(player);
        after(&bench, &mut gulls, 0.1);
        bench.neighbours.scares.clear();
        assert!(matches!(after(&bench, &mut gulls, 3.5), (Mood::Fleeing(_), 30.0..)));
        assert_eq!(after(&bench, &mut gulls, 2.0).0, Mood::Touring);
        (gulls.flock[0].mood, bench.neighbours.player) = (Mood::Chasing, None);
        assert_eq!(after(&bench, &mut gulls, 0.1).0, Mood::Touring);
    }

    #[test]
    fn the_giant_climbs_by_flapping_and_gains_speed_in_a_dive() {
        let bench = hills();
        let mut gulls = Gulls::new(&bench.at(0.0));
        gulls.reset(None, &bench.at(0.0));
        bench.run(&mut gulls, Drive { boost: true, ..Drive::default() }, 12.0);
        assert!(gulls.pose(1.0).position.y > 85.0);
        bench.run(&mut gulls, Drive { throttle: 1.0, ..Drive::default() }, 4.0);
        assert!(gulls.velocity().length() > GIANT_CRUISE * 1.4);
    }
}
