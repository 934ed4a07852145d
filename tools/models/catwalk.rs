//! The way off a train that is held: a level catwalk, and stairs for a lift. They run on the right
//! of the track, or right under a hanging train.

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use crate::level::Level;
use crate::materials::{STEEL, YELLOW};
use crate::model::{Mesh, part};
use crate::records::TypeRecord;
use crate::shape::{Shape, merge};
use crate::station::fitted;
use crate::track_rig::*;

/// How far it lies below a station's floor, and reaches beyond the outermost seat.
const BELOW_FLOOR: f32 = 0.42;
const BEYOND_SEATS: f32 = 0.95;
const MIN_WIDTH: f32 = 0.6;
const HANDRAIL_HEIGHT: f32 = 1.05;
const STEPS_IN_A_MODULE: u8 = 8;
/// The treads are level on a lift of this slope.
const LIFT_SLOPE: f32 = 32_f32.to_radians();

/// Its cross-section.
struct Catwalk {
    inner: f32,
    outer: f32,
    height: f32,
    hangs: bool,
}

pub fn meshes(record: &TypeRecord) -> Vec<Mesh> {
    let edge = record.station.edge;
    let outer = (record.outermost_seat() + BEYOND_SEATS).max(edge + MIN_WIDTH);
    let catwalk = Catwalk {
        inner: if record.hangs() { 0.0 } else { edge },
        outer,
        height: record.station.floor - BELOW_FLOOR,
        hangs: record.hangs(),
    };
    let mesh = |name, level, footing: Shape| {
        let parts = vec![part(STEEL, footing), part(YELLOW, catwalk.railing(level))];
        Mesh::at_level(name, level, fitted(record, parts))
    };
    vec![
        mesh(record.catwalk_model, Level::Near, catwalk.grating(Level::Near)),
        mesh(record.catwalk_model, Level::Far, catwalk.grating(Level::Far)),
        mesh(record.lift_stairs_model, Level::Near, catwalk.stairs()),
        mesh(record.lift_stairs_model, Level::Far, catwalk.grating(Level::Far)),
    ]
}

impl Catwalk {
    fn middle(&self) -> Vec2 {
        vec2(self.inner.midpoint(self.outer), self.height)
    }

    fn half_width(&self) -> f32 {
        (self.outer - self.inner) / 2.0
    }

    fn grating(&self, level: Level) -> Shape {
        bar(level, self.middle(), vec2(self.half_width(), 0.03))
    }

    fn stairs(&self) -> Shape {
        let going = MODULE_LENGTH / f32::from(STEPS_IN_A_MODULE);
        let tread = |step: u8| {
            let board = Shape::cuboid(Vec3::ZERO, vec3(self.half_width(), 0.02, 0.42 * going));
            let place = self.middle().extend(-going * (f32::from(step) + 0.5));
            SPINE.bind(board.rotated(Quat::from_rotation_x(-LIFT_SLOPE)).translated(place))
        };
        let stringer = |x: f32| bar(Level::Near, vec2(x, self.height - 0.03), vec2(0.02, 0.09));
        merge((0..STEPS_IN_A_MODULE).map(tread).chain([self.inner, self.outer].map(stringer)))
    }

    /// With the bracket that it is carried on.
    fn railing(&self, level: Level) -> Shape {
        let top = self.height + HANDRAIL_HEIGHT;
        let handrail =
            bar(level, vec2(self.outer, top), Vec2::splat(level.pick(0.025, 0.04, 0.04)));
        let rod = |tie, from: Vec2, to: Vec2, radius| {
            Shape::tube(at_tie(tie, from.x, from.y), at_tie(tie, to.x, to.y), radius, 4)
        };
        let foot = vec2(self.outer, self.height - 0.1);
        let bracket = if self.hangs {
            let spine = -SPINE.offset;
            let corners = [spine, vec2(self.outer, spine.y), foot, vec2(self.inner, foot.y)];
            merge(corners.windows(2).map(|ends| rod(MIDDLE_TIE, ends[0], ends[1], 0.04)))
        } else {
            let under = vec2(self.inner, foot.y);
            merge([rod(MIDDLE_TIE, SPINE.offset, under, 0.04), rod(MIDDLE_TIE, under, foot, 0.04)])
        };
        let posts = on_each_tie(|tie| rod(tie, foot, vec2(self.outer, top), 0.022));
        let posts = if level == Level::Near { posts } else { Shape::default() };
        merge([handrail, posts, on_tie(MIDDLE_TIE, bracket)])
    }
}
