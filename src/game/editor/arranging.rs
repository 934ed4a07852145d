//! Picking, moving, turning and scaling one piece of scenery.

use glam::{DVec2, DVec3};

use super::picking::best;
use super::{Editor, Hit, Target};
use crate::game::command::PropCommand;
use crate::game::document::Document;
use crate::game::pointer::Pointer;
use crate::math::Pose;
use crate::park::Land;
use crate::park::land::Prop;

/// Degrees for each notch of the wheel.
const WHEEL_TURN: f64 = 15.0;

/// A prop in the pointer's grasp.
pub struct Held {
    pub index: usize,
    original: Prop,
    grabbed_at: DVec2,
    wrist: Option<Pose>,
    turned: f64,
}

impl Held {
    pub fn new(index: usize, land: &Land, grabbed_at: DVec2, pointer: &Pointer) -> Self {
        Self {
            index,
            original: land.props[index].clone(),
            grabbed_at,
            wrist: pointer.hand.map(|hand| hand.pose),
            turned: 0.0,
        }
    }

    /// It follows the pointer over the ground. The wheel, the stick or a twist of the wrist turns it.
    pub fn follow(&mut self, land: &mut Land, place: DVec2, pointer: &Pointer) {
        self.turned += pointer.push * WHEEL_TURN;
        if let Some((before, hand)) = self.wrist.as_mut().zip(pointer.hand) {
            self.turned -= 2.0
                * before
                    .carried(hand.pose.position, hand.pose.forward)
                    .roll_to(hand.pose.up)
                    .to_degrees();
            *before = hand.pose;
        }
        let Prop { place: from, turn, scale, .. } = self.original;
        let moved = self.original.placed(
            from + place - self.grabbed_at,
            turn + (self.turned / 5.0).round() * 5.0,
            scale,
        );
        if land.props[self.index] != moved {
            land.props_mut()[self.index] = moved;
        }
    }
}

pub fn pick_prop(pointer: &Pointer, land: &Land) -> Option<Hit> {
    let candidates = land.props.iter().enumerate().flat_map(|(index, prop)| {
        let base = land.terrain.on_ground(prop.place);
        [0.15, 0.5, 0.85].map(|share| {
            let point = base + DVec3::Y * prop.height() * share;
            (
                Hit { target: Target::Prop(index), point },
                pointer.miss(point, (prop.radius() * 0.8).max(prop.height() / 5.0)),
            )
        })
    });
    best(candidates)
}

impl Editor {
    pub fn prop<'a>(&self, document: &'a Document) -> Option<&'a Prop> {
        document.land().props.get(self.prop?)
    }

    /// It is turned and scaled like the last one, if that was of its kind.
    pub(super) fn new_prop(&self, kind: usize, place: DVec2, document: &Document) -> Prop {
        let kind = &crate::catalog::Catalog::builtin().scenery[kind];
        let (turn, scale) = self
            .prop(document)
            .filter(|last| last.kind == *kind)
            .map_or((0.0, 1.0), |last| (last.turn, last.scale));
        Prop::new(kind.clone(), place, turn + if kind.natural { 137.0 } else { 0.0 }, scale)
    }

    pub(super) fn change_prop(&mut self, command: PropCommand, document: &mut Document) {
        let Some((index, prop @ &Prop { place, turn, scale, .. })) =
            self.prop.zip(self.prop(document))
        else {
            return;
        };
        let changed = match command {
            PropCommand::Turn(by) => Some(prop.placed(place, turn + by, scale)),
            PropCommand::Scale(by) => Some(prop.placed(place, turn, scale + by)),
            PropCommand::Delete => None,
        };
        self.prop.take_if(|_| changed.is_none());
        document.edit(|park| drop(park.land.props_mut().splice(index..=index, changed)));
    }
}
