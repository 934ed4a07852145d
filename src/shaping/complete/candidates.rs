//! A supply of connectors between two level ends: direct ones first, then detours.

use glam::{DVec2, Vec3Swizzles};

use super::arrival::Arrival;
use super::connector::{Connector, ConnectorSketch, EASING_SECONDS, HeightKey};
use crate::park::CoasterGeometry;
use crate::shaping::dubins::{self, Pose2, Segment, total_length};
use crate::shaping::limits::lowest_heartline;
use crate::shaping::pen::Pen;
use crate::train::{BRAKING, GRAVITY};

/// Sketches are made this many at a time, and each batch is tried shortest first.
const BATCH_SIZE: usize = 24;
/// Each pair of batches may wander farther, so this bound is never met by ends that can be joined.
const MAX_BATCHES: usize = 200;
/// Turns are sized to pull this many g sideways at the top speed, with at least this radius.
const TURN_G: f64 = 2.1;
const PRONE_TURN_G: f64 = 1.5;
const MIN_TURN_RADIUS: f64 = 8.0;
/// A fast connector is sized for a speed between these, unless the train is faster already.
const MIN_CRUISE_SPEED: f64 = 13.0;
const MAX_CRUISE_SPEED: f64 = 24.0;
/// A slow one is held to this, for where there is no room for more.
const CRAWL_SPEED: f64 = 10.0;
/// Either is sized for this much more than the speed at which the train is to arrive.
const ARRIVAL_MARGIN: f64 = 1.0;
/// Metres of straight at each end, beyond what easing needs; and the most that a detour adds.
const SPARE_STRAIGHT: f64 = 2.0;
const MAX_EXTRA_STRAIGHT: f64 = 20.0;
/// The metres by which a detour may go farther aside, and higher, for each step of wandering.
const WANDER_ASIDE: f64 = 15.0;
const WANDER_UP: f64 = 4.0;
/// A detour passes this many metres or more above the lowest that track may go.
const FLOOR_MARGIN: f64 = 0.8;
/// A little over half a turn each way.
const MAX_DETOUR_HEADING: f64 = 3.2;

/// Knuth's linear congruential generator. It is spelt out so that one press of the button gives
/// the same track in every version.
struct Lcg(u64);

impl Lcg {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        low + (high - low) * (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// Where a connector may have brakes.
#[derive(Clone, Copy, PartialEq)]
pub enum Braking {
    /// As real rides have them: on a level straight at its end, and perhaps one at its start.
    OnStraights,
    /// For where there is no room for that.
    Anywhere,
}

/// One of the two level ends, facing the way of travel.
struct Terminal {
    pose: Pose2,
    height: f64,
    speed: f64,
}

impl Terminal {
    /// `facing` is -1 for a pen that drew against the way of travel.
    fn at(pen: &Pen, facing: f64) -> Self {
        let direction = pen.pose.forward.xz().normalize() * facing;
        let pose = Pose2 { place: pen.pose.position.xz(), direction };
        Self { pose, height: pen.pose.position.y, speed: pen.speed }
    }
}

/// Yields connectors. The first batch keeps the train's speed and goes direct. Later ones wander
/// farther, and every other one is slow and tight.
pub struct Candidates {
    from: Terminal,
    to: Terminal,
    arrival: Arrival,
    braking: Braking,
    lowest_height: f64,
    turn_g: f64,
    /// The rest of this batch, longest first.
    waiting: Vec<ConnectorSketch>,
    batches_made: usize,
    random: Lcg,
}

impl Iterator for Candidates {
    type Item = Connector;

    fn next(&mut self) -> Option<Connector> {
        while self.batches_made < MAX_BATCHES {
            let Some(sketch) = self.waiting.pop() else {
                self.make_batch();
                continue;
            };
            if let Some(connector) = sketch.draw() {
                return Some(connector);
            }
        }
        None
    }
}

impl Candidates {
    /// `approach` was drawn backward from the far end.
    pub fn between(
        departure: &Pen,
        approach: &Pen,
        arrival: Arrival,
        braking: Braking,
        coaster: &CoasterGeometry,
    ) -> Self {
        let from = Terminal::at(departure, 1.0);
        let to = Terminal::at(approach, -1.0);
        let lowest_height = match braking {
            // Any lower, and the train would be faster than the curves are sized for.
            Braking::OnStraights => from.height.min(to.height),
            Braking::Anywhere => lowest_heartline(coaster.layout.profile(), 0.0) + FLOOR_MARGIN,
        };
        Self {
            from,
            to,
            arrival,
            braking,
            lowest_height,
            turn_g: if coaster.config.seating.is_prone() { PRONE_TURN_G } else { TURN_G },
            waiting: Vec::new(),
            batches_made: 0,
            random: Lcg(1),
        }
    }

    fn make_batch(&mut self) {
        self.waiting = (0..BATCH_SIZE).filter_map(|index| self.sketch(index)).collect();
        self.waiting.sort_by(|a, b| b.length().total_cmp(&a.length()));
        self.batches_made += 1;
    }

    /// How far afield the batch that is being made may go, from 0.
    fn wander(&self) -> f64 {
        (self.batches_made / 2) as f64
    }

    /// The speed that its curves are sized for.
    fn top_speed(&self) -> f64 {
        let fall = (self.from.height - self.to.height).max(0.0);
        let is_fast = self.batches_made.is_multiple_of(2);
        let speed = match self.braking {
            Braking::OnStraights if is_fast => {
                self.after_fall(self.from.speed).max(MIN_CRUISE_SPEED)
            }
            Braking::OnStraights => {
                self.after_fall(self.from.speed.min(MIN_CRUISE_SPEED)).max(CRAWL_SPEED)
            }
            Braking::Anywhere if is_fast => {
                // The train has its speed from half of any fall, on average.
                let natural = (self.from.speed.powi(2) + GRAVITY * fall).sqrt();
                natural.clamp(MIN_CRUISE_SPEED, MAX_CRUISE_SPEED).max(self.from.speed)
            }
            Braking::Anywhere => CRAWL_SPEED,
        };
        speed.max(self.to.speed + ARRIVAL_MARGIN)
    }

    /// The speed at the far end of a train that leaves the near one with `speed`, or that if it is more.
    fn after_fall(&self, speed: f64) -> f64 {
        (speed * speed + 2.0 * GRAVITY * (self.from.height - self.to.height).max(0.0)).sqrt()
    }

    /// The sketch at `index` in the batch, if its turns fit.
    fn sketch(&mut self, index: usize) -> Option<ConnectorSketch> {
        let top_speed = self.top_speed();
        let is_on_straights = self.braking == Braking::OnStraights;
        let unbraked =
            if is_on_straights { self.after_fall(self.from.speed) } else { self.from.speed };
        let braking_distance = (unbraked.powi(2) - top_speed.powi(2)).max(0.0) / (2.0 * BRAKING);
        let brake_run = is_on_straights.then(|| self.arrival.brake_run(top_speed));
        // The metres at each end that must be level and straight.
        let easing = EASING_SECONDS * top_speed / 2.0 + SPARE_STRAIGHT;
        let level_start = easing + braking_distance;
        let level_end = easing + brake_run.unwrap_or(self.arrival.least_brake_run());
        let first = Segment::straight(level_start + self.extra_straight());
        let last = Segment::straight(level_end + self.extra_straight());

        let from = self.from.pose.after(first);
        let to = self.to.pose.after(Segment::straight(-last.length));
        let radius = (top_speed.powi(2) / (self.turn_g * GRAVITY)).max(MIN_TURN_RADIUS);
        let mut segments = vec![first];
        segments.extend(self.turns(&from, &to, radius, index)?);
        segments.push(last);

        let sloping_end = total_length(&segments) - level_end;
        let heights = self.heights(level_start, sloping_end, index);
        Some(ConnectorSketch { start: self.from.pose, segments, heights, top_speed, brake_run })
    }

    /// None for half of all detours.
    fn extra_straight(&mut self) -> f64 {
        let extra = self.random.between(-MAX_EXTRA_STRAIGHT, MAX_EXTRA_STRAIGHT).max(0.0);
        if self.wander() > 0.0 { extra } else { 0.0 }
    }

    /// One Dubins path, or two by way of a random place.
    fn turns(
        &mut self,
        from: &Pose2,
        to: &Pose2,
        radius: f64,
        index: usize,
    ) -> Option<Vec<Segment>> {
        // Each four sketches take the four ways of turning, and later fours may turn wider.
        let widest = 1.0 + 0.5 * (index / 4).min(2) as f64;
        // The fourth radius is not needed, but every later sketch depends on its having been drawn.
        let radii: [f64; 4] = std::array::from_fn(|_| radius * self.random.between(1.0, widest));
        let [first_radius, last_radius, detour_radius, _] = radii;

        let is_early = self.wander() == 0.0 && index < BATCH_SIZE / 2;
        if is_early || index.is_multiple_of(5) {
            let first_side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            let last_side = if index % 4 < 2 { 1.0 } else { -1.0 };
            let path = dubins::path(from, to, first_radius * first_side, last_radius * last_side)?;
            return Some(path.to_vec());
        }
        let via = self.random_pose_near(from, to, radius);
        let outward = dubins::shortest_path(from, &via, first_radius)?;
        let homeward = dubins::shortest_path(&via, to, detour_radius)?;
        Some([outward, homeward].concat())
    }

    fn random_pose_near(&mut self, from: &Pose2, to: &Pose2, radius: f64) -> Pose2 {
        let reach = 2.0 * radius + WANDER_ASIDE * (self.wander() + 1.0);
        let x = self.random.between(-reach, reach);
        let z = self.random.between(-reach, reach);
        let between = from.place.lerp(to.place, self.random.between(0.0, 1.0));
        let heading = self.random.between(-MAX_DETOUR_HEADING, MAX_DETOUR_HEADING);
        Pose2 { place: between + DVec2::new(x, z), direction: DVec2::from_angle(heading) }
    }

    /// For a sketch that may slope between two distances. Every detour, and half of the direct
    /// sketches, pass through a random height on the way.
    fn heights(&mut self, start: f64, end: f64, index: usize) -> Vec<HeightKey> {
        let mut keys = vec![HeightKey { along: start, height: self.from.height }];
        if self.wander() > 0.0 || index % 8 >= 4 {
            let higher_end = self.from.height.max(self.to.height);
            let highest = higher_end + WANDER_UP + WANDER_UP * self.wander();
            let along = start + (end - start) * self.random.between(0.2, 0.8);
            let height = self.random.between(self.lowest_height, highest);
            keys.push(HeightKey { along, height });
        }
        keys.push(HeightKey { along: end, height: self.to.height });
        keys
    }
}
