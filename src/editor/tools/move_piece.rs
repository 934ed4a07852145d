//! Pulls a piece off an end, to snap it on elsewhere.

use std::sync::Arc;

use glam::DVec3;

use super::carry::{Carry, Remainder};
use crate::document::CompiledCoaster;
use crate::editor::context::EditContext;
use crate::editor::picking::{self, Hit, Target};
use crate::editor::tool::{Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::{Grasp, Pointer};
use crate::scene::Scene;
use crate::worker::{Job, Wait};

#[derive(Default)]
pub struct MoveTool {
    carry: Option<Carry>,
    /// The coaster without the carried piece, and the work on that.
    stand_in: Option<CompiledCoaster>,
    compiling: Job<CompiledCoaster>,
}

impl MoveTool {
    fn pull_off(
        &mut self,
        coaster: Arc<CompiledCoaster>,
        piece: usize,
        context: &EditContext,
    ) -> Result<(), &'static str> {
        let track = coaster.track();
        if !track.open_ends().any(|end| track.end_piece(end) == piece) {
            return Err("Only a piece at an open end can be pulled off.");
        }
        let rest =
            track.with_section(piece, None).map_err(|_| "A coaster keeps its last piece.")?;
        let layout = coaster.layout().edited(rest);
        let remainder = Remainder { coaster: coaster.id, layout: layout.clone() };
        self.carry =
            Some(Carry::new(track.grip(piece).shape(), track.section(piece), Some(remainder)));

        let park = context.park();
        self.compiling = context.worker().start(move || {
            let model = park.draft_model(&coaster, &layout);
            park.preview(&coaster, layout, model)
        });
        Ok(())
    }
}

impl Tool for MoveTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        picking::piece(pointer, view.park)
    }

    fn press(&mut self, hit: Option<Hit>, _: &Pointer, context: &mut EditContext) -> Press {
        let Some(Hit { target: Target::Piece { coaster, piece, .. }, .. }) = hit else {
            return Press::Ignored;
        };
        if let Some(coaster) = context.view().park.coaster(coaster).cloned()
            && let Err(reason) = self.pull_off(coaster, piece, context)
        {
            context.workspace.notify(reason);
        }
        Press::Handled
    }

    fn grasp(&self) -> Grasp {
        if self.carry.is_some() { Grasp::Carrying } else { Grasp::Nothing }
    }

    fn carry(&mut self, pointer: &Pointer, context: &mut EditContext) {
        if let Some(compiled) = self.compiling.collect(Wait::No) {
            self.stand_in = Some(compiled);
        }
        if let Some(carry) = &mut self.carry {
            carry.follow(pointer, context);
        }
    }

    fn confirm(&mut self, context: &mut EditContext) {
        if let Some(carry) = &mut self.carry {
            carry.place_unaimed(context);
        }
    }

    fn edit_ended(&mut self, was_made: bool, _: &mut EditContext) {
        if was_made {
            *self = Self::default();
        }
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match (&self.carry, view.target()) {
            (Some(carry), _) => carry.prompt(view),
            (None, Some(Target::Piece { .. })) => {
                Prompt::new("Pull it off", "Take the piece off its end, and snap it on at another.")
            }
            (None, _) => Prompt::idle(view, "Choose a piece at an open end to pull it off."),
        }
    }

    fn draw(&self, view: &EditView, _: bool, scene: &mut Scene) {
        if let Some(carry) = &self.carry {
            carry.draw(view, scene);
        }
    }

    fn point(&self) -> Option<DVec3> {
        self.carry.as_ref()?.snapped_at()
    }

    fn stand_in(&self) -> Option<&CompiledCoaster> {
        self.stand_in.as_ref()
    }
}
