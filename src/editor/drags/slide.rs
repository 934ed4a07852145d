//! Dragging the ground, which slides the park. A mere click on it deselects.

use glam::DVec3;

use crate::editor::context::EditContext;
use crate::editor::picking::reach;
use crate::editor::tool::{Drag, Prompt};
use crate::input::{Grasp, Pointer};

pub struct Slide {
    /// The point of the ground that is held.
    anchor: DVec3,
    has_moved: bool,
}

impl Slide {
    pub fn new(anchor: DVec3) -> Self {
        Self { anchor, has_moved: false }
    }
}

impl Drag for Slide {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        self.has_moved |= pointer.has_left(self.anchor);
        if self.has_moved
            && let Some(point) = pointer.ray.on_plane(self.anchor, DVec3::Y)
            && point.distance(pointer.ray.origin) < reach(pointer)
        {
            context.workspace.feedback.slide = self.anchor - point;
        }
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        if !self.has_moved {
            context.workspace.deselect();
        }
    }

    fn prompt(&self) -> Prompt {
        Prompt::new("Slide the park", "Drag to slide the park.")
    }

    fn point(&self) -> Option<DVec3> {
        Some(self.anchor)
    }

    fn grasp(&self) -> Grasp {
        Grasp::Sliding
    }
}
