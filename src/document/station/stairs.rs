//! Stairs from the end of a platform to the ground, in flights that go to and fro.

use glam::{Affine3A, DVec3, Vec3Swizzles, dvec3};

use crate::assets::stock;
use crate::math::{Colour, Pose};
use crate::park::{Terrain, paints};
use crate::scene::Instance;

const RISER: f64 = 0.18;
const TREAD: f64 = 0.27;
const STEPS_IN_A_FLIGHT: usize = 18;
/// A station that is higher than this has no stairs.
const MAX_HEIGHT: f64 = 100.0;
const TREAD_THICKNESS: f64 = 0.05;
const HANDRAIL_HEIGHT: f64 = 1.0;
const RAIL_RADIUS: f32 = 0.03;
const POST_RADIUS: f32 = 0.07;
/// Steps keep their detail as if they were this large.
const DETAIL_RADIUS: f32 = 2.0;
const DECKING: Colour = Colour::hex(0xd2a56f);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stairs {
    /// Level, at the middle of the platform's edge, and facing down the first flight.
    pub top: Pose,
    /// From there down to the ground.
    height: f64,
}

impl Stairs {
    pub const WIDTH: f64 = 1.2;
    /// They lie within this of their top.
    pub const REACH: f64 = STEPS_IN_A_FLIGHT as f64 * TREAD + 2.0 * Self::WIDTH;

    pub fn down_from(top: Pose, terrain: &Terrain) -> Self {
        let ground_at = |ahead: f64| terrain.height(top.advanced(ahead).position.xz());
        let height = top.position.y - ground_at(0.0).min(ground_at(Self::REACH / 2.0));
        Self { top, height: if height < MAX_HEIGHT { height } else { 0.0 } }
    }

    /// The pose at the head of each, and its steps.
    fn flights(&self) -> Vec<(Pose, usize)> {
        let mut flights = Vec::new();
        let mut steps_left = (self.height / RISER).max(0.0) as usize;
        let mut head = self.top;
        // Each flight is beside the last: first away from the track, and then back.
        let mut aside = -Self::WIDTH;
        while steps_left > 0 {
            let steps = steps_left.min(STEPS_IN_A_FLIGHT);
            flights.push((head, steps));
            steps_left -= steps;
            let foot = foot_of(&head, steps);
            head = Pose { position: foot.position + self.top.right() * aside, ..foot.reversed() };
            aside = -aside;
        }
        flights
    }

    pub fn add_to(&self, parts: &mut Vec<Instance>) {
        let flights = self.flights();
        for (head, steps) in &flights {
            add_flight(head, *steps, parts);
        }
        for [(head, steps), (next, _)] in flights.array_windows() {
            let foot = foot_of(head, *steps);
            let middle = Pose { position: foot.position.midpoint(next.position), ..foot };
            self.add_landing(&middle.advanced(Self::WIDTH / 2.0), parts);
        }
    }

    /// The way down, from the top to a pace beyond the foot.
    pub fn way_down(&self) -> Vec<DVec3> {
        let pace = Self::WIDTH / 2.0;
        let mut way = vec![self.top.advanced(-pace).position];
        let mut foot = self.top;
        for (number, (head, steps)) in self.flights().into_iter().enumerate() {
            if number > 0 {
                way.extend([foot.advanced(pace).position, head.advanced(-pace).position]);
            }
            foot = foot_of(&head, steps);
            way.extend([head.position, foot.position]);
        }
        way.push(foot.advanced(2.0 * pace).position);
        way
    }

    fn add_landing(&self, middle: &Pose, parts: &mut Vec<Instance>) {
        parts.push(board(middle, DVec3::ZERO, Self::WIDTH, Self::WIDTH / 2.0));
        let corners = [-1.0, 1.0].map(|side| {
            middle.point(dvec3(side * Self::WIDTH, HANDRAIL_HEIGHT, -Self::WIDTH / 2.0))
        });
        parts.push(rod(corners[0], corners[1], RAIL_RADIUS));
        for corner in corners {
            parts.push(rod(corner, corner + middle.forward * -Self::WIDTH, RAIL_RADIUS));
            parts.push(rod(corner, corner.with_y(self.top.position.y - self.height), POST_RADIUS));
        }
    }
}

/// From the head of a flight to some steps down it.
fn down(steps: f64) -> DVec3 {
    dvec3(0.0, -RISER * steps, -TREAD * steps)
}

fn foot_of(head: &Pose, steps: usize) -> Pose {
    Pose { position: head.point(down(steps as f64)), ..*head }
}

fn add_flight(head: &Pose, steps: usize, parts: &mut Vec<Instance>) {
    for step in 1..=steps {
        let middle = down(step as f64) + DVec3::Z * TREAD / 2.0;
        parts.push(board(head, middle, Stairs::WIDTH / 2.0, TREAD / 2.0));
    }
    let fall = down(steps as f64);
    for side in [-0.5, 0.5] {
        let [top, bottom] =
            [DVec3::ZERO, fall].map(|end| head.point(end + DVec3::X * side * Stairs::WIDTH));
        let hand = DVec3::Y * HANDRAIL_HEIGHT;
        let under = DVec3::NEG_Y * RISER / 2.0;
        parts.push(rod(top + under, bottom + under, POST_RADIUS));
        parts.push(rod(top + hand, bottom + hand, RAIL_RADIUS));
        for post in [top, top.midpoint(bottom), bottom] {
            parts.push(rod(post, post + hand, RAIL_RADIUS));
        }
    }
}

/// With the middle of its top at `middle` in a pose's own space.
fn board(pose: &Pose, middle: DVec3, half_width: f64, half_depth: f64) -> Instance {
    let half = dvec3(half_width, TREAD_THICKNESS / 2.0, half_depth);
    let centre = Pose { position: pose.point(middle - DVec3::Y * half.y), ..*pose };
    let transform = centre.affine().as_affine3a() * Affine3A::from_scale(half.as_vec3());
    Instance { size: DETAIL_RADIUS, ..Instance::new(&stock::SLAB, transform, DECKING) }
}

fn rod(from: DVec3, to: DVec3, radius: f32) -> Instance {
    Instance::rod(from.as_vec3(), to.as_vec3(), radius, paints::CREAM)
}
