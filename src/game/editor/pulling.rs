//! Pulling new track out of an open end.

use glam::DVec3;

use super::{Context, Editor, EndHandle};
use crate::game::pointer::Pointer;
use crate::park::land::WATER_LEVEL;
use crate::shaping;

/// Metres of height for each notch of the wheel.
const WHEEL_RISE: f64 = 2.0;
/// A hand cannot hold a height exactly, so within this many metres of room it counts as level.
const LEVEL_DETENT: f64 = 0.025;
/// Pointing within this many metres of the far side of the gap closes the circuit.
const CLOSING_RADIUS: f64 = 4.0;

pub struct Pulling {
    pub handle: EndHandle,
    /// How far along its ray a hand holds the track.
    reach: f64,
    /// How far the wheel has raised the track above where the mouse points.
    rise: f64,
    /// Where the rails are being pulled to.
    target: DVec3,
    pub closing: bool,
}

impl Pulling {
    pub fn new(handle: EndHandle, point: DVec3, pointer: &Pointer) -> Self {
        Self {
            handle,
            reach: pointer.ray.distance_to(point),
            rise: 0.0,
            target: point,
            closing: false,
        }
    }

    pub fn target(&self) -> DVec3 {
        self.target
    }

    fn aim(&mut self, pointer: &Pointer) -> DVec3 {
        let level = self.handle.pose.position;
        let Some(hand) = pointer.hand else {
            self.rise = (self.rise + pointer.push * WHEEL_RISE).max(WATER_LEVEL - level.y);
            let point = pointer.ray.on_plane(level, DVec3::Y).unwrap_or(pointer.ray.at(self.reach));
            return point + DVec3::Y * self.rise;
        };
        self.reach = (self.reach + pointer.push * 0.05 * self.reach.max(hand.scale)).max(0.0);
        let point = pointer.ray.at(self.reach);
        let detent = LEVEL_DETENT * self.reach.max(hand.scale);
        if (point.y - level.y).abs() < detent { point.with_y(level.y) } else { point }
    }
}

impl Editor {
    pub(super) fn pull(&mut self, pulling: &mut Pulling, pointer: &Pointer, context: &Context) {
        let EndHandle { coaster, end, .. } = pulling.handle;
        let layout = context.document.layout(coaster);
        let far_side =
            EndHandle::of(layout, coaster, context.eye).find(|far| far.end == end.opposite());
        let miss =
            |handle: &EndHandle| pointer.miss(handle.middle(), CLOSING_RADIUS.max(handle.length));
        let far_side = far_side.filter(|far| miss(far) < miss(&pulling.handle).min(1.0));

        let aim = pulling.aim(pointer);
        let target = far_side.map_or(aim, |far| far.pose.position);
        if target == pulling.target && (self.preview.is_some() || self.refusal.is_some()) {
            return;
        }
        pulling.target = target;
        self.propose(
            context.document,
            coaster,
            match far_side {
                Some(_) => shaping::close(layout, end),
                None => shaping::pull(
                    layout,
                    end,
                    target + DVec3::Y * layout.profile().heartline,
                    &context.document.land().terrain,
                ),
            },
        );
        let gaps = |layout: &crate::track::Layout| layout.track().open_ends().count();
        let closing = self.refusal.is_none()
            && gaps(self.shown(context.document, coaster).layout()) < gaps(layout);
        self.feedback.tick |= closing && !pulling.closing;
        pulling.closing = closing;
    }
}
