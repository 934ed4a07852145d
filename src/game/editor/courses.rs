//! Placing an attraction, and moving the gates of its course.

use glam::{DVec3, Vec3Swizzles};

use super::gestures::ground_point;
use super::picking::best;
use super::{Editor, Gesture, Hit, Target, Tool};
use crate::game::command::CourseCommand;
use crate::game::document::Document;
use crate::game::pointer::Pointer;
use crate::park::{Attraction, Craft, Terrain};

/// Metres of height for each notch of the wheel.
const WHEEL_RISE: f64 = 3.0;

/// A course as it is shown while one of its gates is held.
pub struct MovingGate {
    pub course: Attraction,
    pub gate: usize,
    /// How far along a hand's pointer the gate is.
    reach: f64,
    /// Where it was grabbed, until the pointer has left there. A mere click must not move it.
    grabbed: Option<DVec3>,
}

impl MovingGate {
    pub fn follow(&mut self, pointer: &Pointer, terrain: &Terrain) {
        self.grabbed.take_if(|point| pointer.miss(*point, 0.0) > 1.0 || pointer.push != 0.0);
        if self.grabbed.is_some() {
            return;
        }
        let now = self.course.gate(self.gate, terrain).position;
        let moved = match (self.course.craft, pointer.hand) {
            (Craft::Seagull, Some(_)) => Some(pointer.ray.at(self.reach)),
            (Craft::Seagull, None) => {
                let level = now + DVec3::Y * pointer.push * WHEEL_RISE;
                Some(pointer.ray.on_plane(level, DVec3::Y).unwrap_or(level))
            }
            _ => ground_point(pointer, terrain),
        };
        // A time stands only for the course that it was set on.
        (self.course.gates[self.gate], self.course.best_seconds) =
            (Attraction::allowed_gate(moved.unwrap_or(now)), None);
    }
}

pub fn pick_gate(pointer: &Pointer, course: &Attraction, terrain: &Terrain) -> Option<Hit> {
    best((0..course.gates.len()).map(|gate| {
        let point = course.gate(gate, terrain).position;
        (Hit { target: Target::Gate(gate), point }, pointer.miss(point, course.craft.gate_radius()))
    }))
}

impl Editor {
    /// The course that is being worked on, as it is shown.
    pub fn course<'a>(&'a self, document: &'a Document) -> Option<&'a Attraction> {
        match (&self.gesture, self.tool) {
            (Some(Gesture::MovingGate(moving)), _) => Some(&moving.course),
            (_, Tool::Course(craft) | Tool::Site(craft)) => document.park().attraction(craft),
            _ => None,
        }
    }

    pub(super) fn grab_gate(
        &self,
        gate: usize,
        hit: &Hit,
        pointer: &Pointer,
        document: &Document,
    ) -> Option<Gesture> {
        let (course, reach) = (self.course(document)?.clone(), pointer.ray.distance_to(hit.point));
        Some(Gesture::MovingGate(Box::new(MovingGate {
            course,
            gate,
            reach,
            grabbed: Some(pointer.ray.at(reach)),
        })))
    }

    /// A craft that is moved keeps its tuning.
    pub(super) fn site_attraction(&mut self, craft: Craft, point: DVec3, document: &mut Document) {
        match Attraction::new(craft, point.xz(), &document.land().terrain) {
            Err(reason) => self.feedback.notice = Some(reason.into()),
            Ok(new) => {
                let tuning = document.park().attraction(craft).map_or(new.tuning, |old| old.tuning);
                document
                    .edit(|park| park.set_attraction(craft, Some(Attraction { tuning, ..new })));
                (self.tool, self.feedback.tick) = (Tool::Course(craft), true);
            }
        }
    }

    /// A new gate goes halfway along the longest leg, and the last one is removed.
    pub(super) fn change_course(
        &mut self,
        craft: Craft,
        command: CourseCommand,
        document: &mut Document,
    ) {
        let Some(mut gates) = document.park().attraction(craft).map(|course| course.gates.clone())
        else {
            return;
        };
        let leg = |index: usize| [gates[index], gates[(index + 1) % gates.len()]];
        let longest = (0..gates.len())
            .max_by_key(|&index| leg(index)[0].distance(leg(index)[1]) as u32)
            .unwrap_or(0);
        match command {
            CourseCommand::AddGate => gates.insert(
                longest + 1,
                Attraction::allowed_gate(leg(longest)[0].midpoint(leg(longest)[1])),
            ),
            CourseCommand::RemoveGate => {
                gates.truncate((gates.len() - 1).max(Attraction::GATE_COUNTS[0]))
            }
            CourseCommand::Remove => return document.edit(|park| park.set_attraction(craft, None)),
        }
        let changed = document.park().attraction(craft).map(|old| Attraction {
            gates,
            best_seconds: None,
            ..old.clone()
        });
        document.edit(|park| park.set_attraction(craft, changed));
    }
}
