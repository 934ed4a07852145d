//! What the pointer does, from its press to its release.

use glam::DVec3;

use super::bending::Handling;
use super::courses::MovingGate;
use super::gizmo::Handle;
use super::landscaping::{LandTool, Landscaping};
use super::pulling::Pulling;
use super::sketching::Sketching;
use super::{Carrying, Context, Editor, Hit, Selection, Target, Tool};
use crate::game::document::Document;
use crate::game::pointer::Pointer;
use crate::park::Terrain;
use crate::park::land::WATER_LEVEL;

/// In a headset, ground farther off than this many metres of room is too far to drag.
const SLIDE_REACH: f64 = 6.0;

pub enum Gesture {
    Handling(Box<Handling>),
    Pulling(Pulling),
    Sketching(Sketching),
    Carrying(Carrying),
    Landscaping(Box<Landscaping>),
    MovingGate(Box<MovingGate>),
    /// Dragging the ground by this point of it.
    Sliding {
        anchor: DVec3,
        moved: bool,
    },
}

impl Editor {
    /// Whether the pointer holds something, and so should pass over panels.
    pub fn is_dragging(&self) -> bool {
        !matches!(self.gesture, None | Some(Gesture::Carrying(_)))
    }

    /// What the stick does to the thing that is held, if anything.
    pub fn push_action(&self) -> Option<&'static str> {
        match self.gesture.as_ref()? {
            Gesture::Handling(_) if matches!(self.selection, Some(Selection::Piece(_))) => {
                Some("Longer, shorter")
            }
            Gesture::Handling(_) | Gesture::Sketching(_) => Some("Higher, lower"),
            Gesture::Pulling(_) => Some("Farther, nearer"),
            Gesture::Landscaping(_) => {
                matches!(self.tool, Tool::Land(LandTool::Place(_) | LandTool::Arrange))
                    .then_some("Turn it")
            }
            Gesture::Carrying(_) | Gesture::MovingGate(_) | Gesture::Sliding { .. } => None,
        }
    }

    /// Whether the stick or the wheel must leave the view alone.
    pub fn takes_push(&self) -> bool {
        self.is_dragging() && !matches!(self.gesture, Some(Gesture::Sliding { .. }))
    }

    /// Whether nothing is held or pointed at.
    pub fn is_idle(&self) -> bool {
        self.gesture.is_none() && self.hover.is_none()
    }

    pub fn is_holding(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_holding() || self.offer.is_some()
    }

    /// The point of the park that is pointed at or held.
    pub fn pointed_at(&self) -> Option<DVec3> {
        match &self.gesture {
            None => self.hover.map(|hit| hit.point),
            Some(Gesture::Sliding { anchor, .. }) => Some(*anchor),
            Some(Gesture::Pulling(pulling)) => Some(pulling.target()),
            Some(Gesture::Landscaping(work)) => Some(work.point),
            Some(Gesture::Carrying(carrying)) => carrying.snapped_at(),
            Some(Gesture::Handling(_) | Gesture::Sketching(_) | Gesture::MovingGate(_)) => None,
        }
    }

    /// `pointer` is `None` while there is none, which lets go of a drag without making it.
    pub fn update(&mut self, pointer: Option<&Pointer>, context: &mut Context) {
        self.hover = None;
        self.collect_solution(context.document);
        let Some(pointer) = pointer else {
            if self.is_dragging() {
                self.let_go();
            }
            return;
        };
        match self.gesture.take() {
            Some(gesture) => self.gesture = self.carry_on(gesture, pointer, context),
            None if pointer.on_panel => {}
            None if self.tool == Tool::Draw && pointer.select.pressed => {
                self.gesture = self.start_sketch(pointer, context).map(Gesture::Sketching)
            }
            None => {
                self.hover = self.pick(pointer, context);
                if let Some(hit) = self.hover.filter(|_| pointer.select.pressed) {
                    self.gesture = self.press(hit, pointer, context);
                }
            }
        }
        self.check_selection(context.document);
    }

    fn press(&mut self, hit: Hit, pointer: &Pointer, context: &mut Context) -> Option<Gesture> {
        let document = &*context.document;
        let handle = match (hit.target, self.tool) {
            (Target::Prop(index), _) => {
                return Some(self.start_landscaping(
                    LandTool::Arrange,
                    Some(index),
                    hit.point,
                    pointer,
                    document,
                ));
            }
            (Target::Ground, Tool::Land(tool)) if tool != LandTool::Arrange => {
                return self.press_on_land(tool, hit.point, pointer, document);
            }
            (Target::Gate(gate), _) => {
                return self.grab_gate(gate, &hit, pointer, context.document);
            }
            (Target::Ground, Tool::Site(craft)) => {
                self.site_attraction(craft, hit.point, context.document);
                return None;
            }
            (Target::Ground, _) => {
                return Some(Gesture::Sliding { anchor: hit.point, moved: false });
            }
            (Target::End(handle), _) => {
                self.work_on(handle.coaster);
                self.selection = None;
                return Some(Gesture::Pulling(Pulling::new(handle, hit.point, pointer)));
            }
            (Target::Piece(id, _), Tool::Move) => {
                let carrying = Carrying::pull_off(context.document, id);
                return carrying
                    .map_err(|reason| self.feedback.notice = Some(reason.into()))
                    .ok()
                    .map(Gesture::Carrying);
            }
            (Target::Piece(id, along), _) => {
                self.choose_piece(id, along, context.document);
                return None;
            }
            (Target::Joint { coaster, joint }, _) => {
                self.work_on(coaster);
                self.selection = Some(Selection::Joint(joint));
                Handle::Centre
            }
            (Target::Handle(handle), _) => handle,
        };
        if let Handle::Bone(bone) = handle {
            self.bone = Some(bone);
        }
        let gizmo = self.gizmo(context.document, context.eye)?;
        Some(Gesture::Handling(Box::new(Handling::new(gizmo, handle, hit.point, pointer))))
    }

    fn press_on_land(
        &mut self,
        tool: LandTool,
        point: DVec3,
        pointer: &Pointer,
        document: &Document,
    ) -> Option<Gesture> {
        let needs_dry_land = matches!(tool, LandTool::Place(kind) if !crate::catalog::Catalog::builtin().scenery[kind].stands_in_water);
        if needs_dry_land && point.y < WATER_LEVEL + 0.01 {
            self.feedback.notice = Some("Only rocks can stand in the water.".into());
            return None;
        }
        Some(self.start_landscaping(tool, None, point, pointer, document))
    }

    /// Takes a gesture through one frame, and gives it back unless it is over.
    fn carry_on(
        &mut self,
        mut gesture: Gesture,
        pointer: &Pointer,
        context: &mut Context,
    ) -> Option<Gesture> {
        match &mut gesture {
            Gesture::Handling(handling) => self.handle(handling, pointer, context),
            Gesture::Pulling(pulling) => self.pull(pulling, pointer, context),
            Gesture::Sketching(sketching) => self.sketch(sketching, pointer, context.document),
            Gesture::MovingGate(moving) => moving.follow(pointer, &context.document.land().terrain),
            Gesture::Landscaping(work) => work.follow(pointer, self.brush, context.document),
            Gesture::Carrying(carrying) => {
                return self.carry(carrying, pointer, context).then_some(gesture);
            }
            Gesture::Sliding { anchor, moved } => self.slide(*anchor, moved, pointer),
        }
        match gesture {
            _ if pointer.select.down => return Some(gesture),
            Gesture::Sliding { moved: false, .. } => {
                (self.selection, self.stretch_from, self.prop) = (None, None, None)
            }
            Gesture::Sliding { .. } => {}
            Gesture::MovingGate(moved) => context
                .document
                .edit(|park| park.set_attraction(moved.course.craft, Some(moved.course))),
            Gesture::Landscaping(work) => self.finish_landscaping(*work, context.document),
            _ => drop(self.commit(context.document)),
        }
        None
    }

    fn slide(&mut self, anchor: DVec3, moved: &mut bool, pointer: &Pointer) {
        *moved |= pointer.miss(anchor, 0.0) > 1.0;
        let point = pointer
            .ray
            .on_plane(anchor, DVec3::Y)
            .filter(|point| point.distance(pointer.ray.origin) < reach(pointer));
        if let Some(point) = point.filter(|_| *moved) {
            self.feedback.slide += anchor - point;
        }
    }
}

/// Where the pointer meets the ground, if that is near enough to work on.
pub fn ground_point(pointer: &Pointer, terrain: &Terrain) -> Option<DVec3> {
    terrain.meet(pointer.ray.origin, pointer.ray.direction, reach(pointer))
}

fn reach(pointer: &Pointer) -> f64 {
    pointer.hand.map_or(pointer.ray.origin.y * 12.0, |hand| hand.scale * SLIDE_REACH).max(40.0)
}
