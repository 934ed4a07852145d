//! Snaps pieces from the palette on, one after another.

use glam::DVec3;

use super::NO_OPEN_END;
use super::carry::Carry;
use crate::editor::context::EditContext;
use crate::editor::tool::{Prompt, Tool};
use crate::editor::tool_kind::ToolKind;
use crate::editor::view::EditView;
use crate::input::{Grasp, Pointer};
use crate::scene::Scene;
use crate::shaping::PieceKind;

pub struct PieceTool {
    carry: Carry,
}

impl PieceTool {
    pub fn new(kind: PieceKind) -> Self {
        Self { carry: Carry::new(kind.shape(), None, None) }
    }
}

impl Tool for PieceTool {
    fn start(&mut self, context: &mut EditContext) {
        if context.view().end_handles().next().is_none() {
            context.workspace.notify(NO_OPEN_END);
            context.workspace.next_tool = Some(ToolKind::Shape);
        }
    }

    fn grasp(&self) -> Grasp {
        Grasp::Carrying
    }

    fn carry(&mut self, pointer: &Pointer, context: &mut EditContext) {
        self.carry.follow(pointer, context);
    }

    fn confirm(&mut self, context: &mut EditContext) {
        self.carry.place_unaimed(context);
    }

    /// The palette gives another, as long as there is an end to put it on.
    fn edit_ended(&mut self, was_made: bool, context: &mut EditContext) {
        if was_made && context.view().open_end().is_none() {
            context.workspace.next_tool = Some(ToolKind::Shape);
        }
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        self.carry.prompt(view)
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        self.carry.draw(view, scene);
    }

    fn point(&self) -> Option<DVec3> {
        self.carry.snapped_at()
    }
}
