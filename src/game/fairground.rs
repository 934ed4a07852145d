//! The boat, the tank and the gulls at work: driven by the player, or going round by themselves.

use std::rc::Rc;

use glam::{DAffine3, DVec3};

use super::document::{CompiledCoaster, Document};
use crate::assets::stock;
use crate::attractions::{Drive, Neighbours, Surroundings, Vehicle, launch, solid_park};
use crate::math::{Area, Colour, PointIndex};
use crate::park::{Attraction, Craft, Land, Terrain};
use crate::scene::{Instance, Scene};
use crate::train::STEP;

/// Left to itself, a craft that finds no gate for this long is put back on its course.
const STUCK_SECONDS: f64 = 40.0;
/// A tank starts this many metres before its first gate.
const RUN_UP: f64 = 14.0;
const GATE_PAINT: Colour = Colour::hex(0xf58a1b);

pub struct Course {
    pub attraction: Attraction,
    pub vehicle: Box<dyn Vehicle>,
    /// The gate to go through next.
    pub gate: usize,
    /// Seconds since the first gate, on a lap that the player has driven all of.
    pub lap: Option<f64>,
    since_gate: f64,
    /// Whether something solid has moved since its world was built.
    is_stale: bool,
}

/// What the crafts share.
struct Park {
    terrain: Terrain,
    track: PointIndex<DVec3>,
    neighbours: Neighbours,
    clock: f64,
}

impl Park {
    fn around<'a>(&'a self, attraction: &'a Attraction) -> Surroundings<'a> {
        Surroundings {
            attraction,
            terrain: &self.terrain,
            track: &self.track,
            neighbours: &self.neighbours,
            clock: self.clock,
        }
    }
}

impl Course {
    /// With no `drive` it steers itself. Gives the time of a lap that the player has just finished.
    fn step(&mut self, drive: Option<Drive>, park: &Park) -> Option<f64> {
        let (gate, pose) =
            (self.attraction.gate(self.gate, &park.terrain).position, self.vehicle.pose(1.0));
        let by_itself = Drive {
            aim: Some(gate - pose.position),
            boost: gate.y > pose.position.y + 8.0,
            ..Drive::default()
        };
        self.vehicle.step(drive.unwrap_or(by_itself), &park.around(&self.attraction));
        (self.lap, self.since_gate) =
            (drive.and(self.lap).map(|lap| lap + STEP), self.since_gate + STEP);
        if drive.is_none() && self.since_gate > STUCK_SECONDS {
            self.reset(park, Some(self.gate));
        }
        if gate.distance(pose.position) > self.attraction.craft.gate_radius() {
            return None;
        }
        let passed = std::mem::replace(&mut self.gate, 0);
        (self.gate, self.since_gate) = ((passed + 1) % self.attraction.gates.len(), 0.0);
        if passed == 0 { std::mem::replace(&mut self.lap, drive.map(|_| 0.0)) } else { None }
    }

    /// At a gate, or with `None` at the start.
    fn reset(&mut self, park: &Park, gate: Option<usize>) {
        let at = |gate| self.attraction.gate(gate, &park.terrain);
        // A tank's home is the middle of its course, from where every gate is edge on.
        let run_up = (self.attraction.craft == Craft::Tank).then(|| at(0).advanced(-RUN_UP));
        self.vehicle.reset(gate.map(at).or(run_up), &park.around(&self.attraction));
        (self.gate, self.lap, self.since_gate) = (gate.unwrap_or(0), None, 0.0);
    }
}

pub struct Fairground {
    pub courses: Vec<Course>,
    park: Park,
    /// The coasters and the land as they were last followed.
    followed: (Vec<Rc<CompiledCoaster>>, Land),
    /// How far the simulation has run past the display time: less than one step.
    ahead: f64,
}

impl Fairground {
    pub fn new(document: &Document) -> Self {
        let park = Park {
            terrain: Terrain::default(),
            track: [].into_iter().collect(),
            neighbours: Neighbours::default(),
            clock: 0.0,
        };
        let mut fairground =
            Self { courses: Vec::new(), park, followed: Default::default(), ahead: 0.0 };
        fairground.follow(document);
        fairground
    }

    /// Building a craft's world is slow, so one that nobody drives makes do with its old one
    /// unless the land on its course has changed.
    fn follow_solids(&mut self, document: &Document) {
        let ((coasters, land), now) = (&self.followed, document.coasters());
        if coasters.iter().map(Rc::as_ptr).eq(now.iter().map(Rc::as_ptr)) && land == document.land()
        {
            return;
        }
        let changed = land.changes(document.land());
        let points = now.iter().flat_map(|built| built.model.outline());
        self.park.track = points.map(|point| (point.as_dvec3(), point.as_dvec3())).collect();
        self.park.terrain = document.land().terrain.clone();
        self.courses.retain_mut(|course| {
            course.is_stale = true;
            !Area::under(course.attraction.gates.iter().copied()).meets(changed)
        });
        self.followed = (now.to_vec(), document.land().clone());
    }

    /// Keeps up with edits. A craft starts afresh if it has been moved.
    pub fn follow(&mut self, document: &Document) {
        self.follow_solids(document);
        let attractions = &document.park().attractions;
        self.courses.retain(|old| {
            attractions
                .iter()
                .any(|new| (new.craft, new.place) == (old.attraction.craft, old.attraction.place))
        });
        for attraction in attractions {
            match self.courses.iter_mut().find(|course| course.attraction.craft == attraction.craft)
            {
                Some(course) if course.attraction == *attraction => {}
                Some(course) => {
                    (course.gate, course.attraction) =
                        (course.gate % attraction.gates.len(), attraction.clone())
                }
                None => {
                    let world = || solid_park(document.land(), document.members());
                    let vehicle = launch(&self.park.around(attraction), world);
                    self.courses.push(Course {
                        attraction: attraction.clone(),
                        vehicle,
                        gate: 0,
                        lap: None,
                        since_gate: 0.0,
                        is_stale: false,
                    });
                }
            }
        }
    }

    pub fn course(&self, craft: Craft) -> Option<&Course> {
        self.courses.iter().find(|course| course.attraction.craft == craft)
    }

    pub fn neighbours(&mut self) -> &mut Neighbours {
        &mut self.park.neighbours
    }

    /// Brings a craft home, in the park as it now is.
    pub fn reset(&mut self, craft: Craft, document: &Document) {
        self.courses.retain(|course| !course.is_stale || course.attraction.craft != craft);
        self.follow(document);
        self.courses
            .iter_mut()
            .filter(|course| course.attraction.craft == craft)
            .for_each(|course| course.reset(&self.park, None));
    }

    /// How far the display time is through the last step.
    pub fn blend(&self) -> f64 {
        1.0 - self.ahead / STEP
    }

    /// Runs up to the waves' time `clock`. Gives the time of a lap that the player has finished.
    pub fn advance(
        &mut self,
        seconds: f64,
        clock: f64,
        driven: Option<(Craft, Drive)>,
    ) -> Option<f64> {
        let mut finished = None;
        self.ahead -= seconds;
        while self.ahead < 0.0 {
            self.park.clock = clock + self.ahead;
            for course in &mut self.courses {
                let drive = driven
                    .filter(|(craft, _)| *craft == course.attraction.craft)
                    .map(|(_, drive)| drive);
                finished = course.step(drive, &self.park).or(finished);
            }
            self.ahead += STEP;
        }
        self.park.clock = clock;
        finished
    }

    /// Gates in the air show only for `attended`, the craft that is being driven or edited.
    pub fn add_to(&self, scene: &mut Scene, attended: Option<&Attraction>, driving: bool) {
        for course in &self.courses {
            course.vehicle.add_to(scene, self.blend(), &self.park.around(&course.attraction));
            let shown = attended.filter(|attended| attended.craft == course.attraction.craft);
            let attraction = shown.unwrap_or(&course.attraction);
            for index in 0..attraction.gates.len() {
                let (gate, radius) =
                    (attraction.gate(index, &self.park.terrain), attraction.craft.gate_radius());
                let paint = if index == 0 { Colour::WHITE } else { GATE_PAINT };
                let is_next = shown.is_some() && driving && index == course.gate;
                if shown.is_some() && (attraction.craft == Craft::Seagull || is_next || !driving) {
                    let ring =
                        (gate.affine() * DAffine3::from_scale(DVec3::splat(radius))).as_affine3a();
                    scene.solids.push(Instance {
                        casts_shadow: false,
                        ..Instance::new(
                            &stock::RING,
                            ring,
                            if is_next { Colour::PREVIEW } else { paint },
                        )
                        .glowing()
                    });
                }
                let post = |side: f64| gate.point(DVec3::X * side * radius);
                let posts = [-1.0, 1.0]
                    .map(post)
                    .map(|post| (post - DVec3::Y * self.park.terrain.headroom(post)).as_vec3());
                scene.solids.extend(
                    posts.into_iter().filter(|_| attraction.craft != Craft::Seagull).map(|post| {
                        Instance {
                            size: 3.0,
                            ..Instance::upright(&stock::BUOY, post, glam::Vec3::ONE, paint)
                        }
                    }),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3Swizzles;

    use super::*;
    use crate::formats::Shelved;

    #[test]
    fn left_alone_each_craft_goes_round_its_course() {
        let mut fairground = Fairground::new(&Document::new(Shelved::example("Lakeside Park")));
        let mut gates = [0; 3];
        for step in 0..9000 {
            fairground.advance(STEP, f64::from(step) * STEP, None);
            for (count, course) in gates.iter_mut().zip(&fairground.courses) {
                assert!(
                    course.since_gate < 20.0,
                    "the {} is stuck at {:?}",
                    course.attraction.craft.name(),
                    course.vehicle.pose(1.0)
                );
                *count += usize::from(course.gate != *count % 6);
            }
        }
        assert!(gates.iter().all(|&count| count > 7), "{gates:?}");
    }

    #[test]
    fn ten_minutes_of_random_input_leave_each_craft_finite_and_in_the_park() {
        let mut fairground = Fairground::new(&Document::new(Shelved::example("Lakeside Park")));
        let (mut random, mut drive) = (fastrand::Rng::with_seed(6), Drive::default());
        for step in 0..60_000 {
            if random.u16(..300) == 0 {
                let steer = (random.f64() * 2.0 - 1.0).powi(5);
                drive = Drive {
                    throttle: (random.f64() * 3.0 - 1.0).min(1.0),
                    steer,
                    boost: random.bool(),
                    aim: None,
                };
            }
            fairground.park.clock = f64::from(step) * STEP;
            for course in &mut fairground.courses {
                course.step(Some(drive), &fairground.park);
                let position = course.vehicle.pose(1.0).position;
                let above = position.y - fairground.park.terrain.height(position.xz());
                assert!(
                    Terrain::contains(position.xz()) && (-1.0..300.0).contains(&above),
                    "{:?} at {position}",
                    course.attraction.craft
                );
            }
        }
    }
}
