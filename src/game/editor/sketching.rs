//! Drawing track in the air.

use glam::DVec3;

use super::commands::NO_OPEN_END;
use super::{Context, Editor, EndHandle};
use crate::game::document::Document;
use crate::game::pointer::Pointer;
use crate::math::Pose;
use crate::shaping::{self, Stroke};

/// Metres of height for each notch of the wheel.
const WHEEL_RISE: f64 = 1.5;
/// Starting within this many metres of an arrow draws from that end, and not the usual one.
const NEAR_END: f64 = 8.0;

pub struct Sketching {
    pub from: EndHandle,
    stroke: Stroke,
    /// The hand as it last was, and all its twist so far.
    wrist: Option<Pose>,
    twist: f64,
    rise: f64,
}

impl Editor {
    pub(super) fn start_sketch(
        &mut self,
        pointer: &Pointer,
        context: &Context,
    ) -> Option<Sketching> {
        let ends = || EndHandle::all(context.document, context.eye);
        let near =
            super::picking::best(ends().map(|end| (end, pointer.miss(end.middle(), NEAR_END))));
        let Some(from) = near.or_else(|| ends().find(|end| end.coaster == self.coaster)) else {
            self.feedback.notice = Some(NO_OPEN_END.into());
            return None;
        };
        self.work_on(from.coaster);
        let mut sketching =
            Sketching { from, stroke: Stroke::default(), wrist: None, twist: 0.0, rise: 0.0 };
        self.sketch(&mut sketching, pointer, context.document);
        Some(sketching)
    }

    pub(super) fn sketch(
        &mut self,
        sketching: &mut Sketching,
        pointer: &Pointer,
        document: &Document,
    ) {
        sketching.rise += pointer.push * WHEEL_RISE;
        let point = match pointer.hand {
            Some(hand) => {
                let before = sketching.wrist.replace(hand.pose).unwrap_or(hand.pose);
                sketching.twist +=
                    before.carried(hand.pose.position, hand.pose.forward).roll_to(hand.pose.up);
                Some(hand.pose.position)
            }
            None => pointer.ray.on_plane(sketching.from.pose.position, DVec3::Y),
        };
        let grew = point.is_some_and(|point| {
            sketching.stroke.add(point + DVec3::Y * sketching.rise, sketching.twist)
        });
        let EndHandle { coaster, end, .. } = sketching.from;
        match grew
            .then(|| shaping::draw(document.layout(coaster), end, &sketching.stroke))
            .flatten()
        {
            // What was drawn before the stroke doubled back stays in view.
            Some(Err(refusal)) => self.refusal = Some(refusal),
            Some(proposal) => self.propose(document, coaster, proposal),
            None => {}
        }
    }
}
