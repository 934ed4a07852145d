//! Moves, turns and raises a whole coaster, and sets a new one down.

use glam::{DVec3, Vec3Swizzles};

use crate::editor::arrows::{self, Arrow};
use crate::editor::context::EditContext;
use crate::editor::drags::{ARROW_PROMPT, ArrowDrag, arrow_readout};
use crate::editor::picking::{self, Hit, Target};
use crate::editor::tool::{Drag, Press, Prompt, Tool};
use crate::editor::tool_kind::ToolKind;
use crate::editor::view::EditView;
use crate::input::{Grasp, LabelLine, Pointer};
use crate::park::{Coaster, STATION_HEIGHT};
use crate::scene::Scene;

/// A pointer that grazes the ground would carry a coaster for kilometres.
const MAX_SHIFT: f64 = 600.0;

pub struct CoasterTool;

impl Tool for CoasterTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        picking::best(pointer, arrows::of_coaster(view).iter().flat_map(Arrow::candidates))
            .or_else(|| picking::piece(pointer, view.park))
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        match hit {
            Some(Hit { target: Target::Arrow(quantity), .. }) => {
                let view = context.view();
                ArrowDrag::begin(&arrows::of_coaster(&view), quantity, pointer, &view)
            }
            Some(Hit { target: Target::Piece { coaster, .. }, point }) => {
                context.workspace.work_on(coaster);
                Press::drag(CoasterDrag { point, start: *pointer, shift: None })
            }
            _ => Press::Ignored,
        }
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::Arrow(_)) => ARROW_PROMPT,
            Some(Target::Piece { .. }) => Prompt::new("Move it", "Drag to move the whole coaster."),
            _ => Prompt::idle(
                view,
                "Drag a coaster to move it. The arrows at its station turn and raise it.",
            ),
        }
    }

    fn readout(&self, view: &EditView) -> Option<Vec<LabelLine>> {
        arrow_readout(view)
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        if !is_dragging {
            arrows::draw_all(&arrows::of_coaster(view), view, scene);
        }
    }
}

/// Slides the coaster in hand over the ground, in whole metres.
struct CoasterDrag {
    point: DVec3,
    start: Pointer,
    /// What was last asked for.
    shift: Option<DVec3>,
}

impl Drag for CoasterDrag {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        let on_plane = |pointer: &Pointer| pointer.ray.on_plane(self.point, DVec3::Y);
        let shift = match on_plane(&self.start).zip(on_plane(pointer)) {
            Some((from, to)) if !self.start.is_touching(self.point) => to - from,
            _ => pointer.carried_since(&self.start, self.point),
        };
        let shift = shift.with_y(0.0).clamp_length_max(MAX_SHIFT).round();
        if Some(shift) == self.shift || (self.shift.is_none() && !pointer.has_left(self.point)) {
            return;
        }
        self.shift = Some(shift);
        let design = context.view().design().clone();
        let place = design.track.anchor().position + shift;
        context.propose_placed(design, move |track| track.placed(0.0, place));
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        if self.shift.is_some() {
            context.commit_track();
        }
    }

    fn point(&self) -> Option<DVec3> {
        Some(self.point + self.shift.unwrap_or_default())
    }
}

/// Carries a coaster that the park does not have yet, by its station, until it is set down.
#[derive(Default)]
pub struct NewCoasterTool {
    place: Option<DVec3>,
}

impl NewCoasterTool {
    fn preview_at(&mut self, place: DVec3, design: Coaster, context: &mut EditContext) {
        self.place = Some(place);
        context.propose_placed(design, move |track| track.placed(0.0, place));
    }
}

impl Tool for NewCoasterTool {
    fn start(&mut self, context: &mut EditContext) {
        if context.workspace.newcomer.is_none() {
            context.workspace.next_tool = Some(ToolKind::Coaster);
        }
    }

    fn grasp(&self) -> Grasp {
        Grasp::Carrying
    }

    fn carry(&mut self, pointer: &Pointer, context: &mut EditContext) {
        let ground = picking::ground_point(pointer, context.view().park.ground())
            .filter(|_| !pointer.on_panel);
        let Some((point, design)) = ground.zip(context.workspace.newcomer.clone()) else { return };
        let place = point.round().with_y(point.y + STATION_HEIGHT);
        if self.place.is_none_or(|last| last.xz() != place.xz()) {
            self.preview_at(place, design, context);
        }
        if pointer.select.pressed {
            context.commit_track();
        }
    }

    /// With no pointing, it goes on free ground.
    fn confirm(&mut self, context: &mut EditContext) {
        if self.place.is_none()
            && let Some(design) = context.workspace.newcomer.clone()
        {
            let place = context.view().park.design.next_coaster().track.anchor().position;
            self.preview_at(place, design, context);
        }
        context.commit_track();
    }

    fn edit_ended(&mut self, was_made: bool, context: &mut EditContext) {
        self.place = None;
        if was_made {
            context.workspace.newcomer = None;
            context.workspace.next_tool = Some(ToolKind::Coaster);
        }
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        Prompt::new("Set it down", "Point at the ground where its station is to stand.")
            .or_with_mouse("Click the ground where its station is to stand. {Cancel} cancels.")
    }

    fn point(&self) -> Option<DVec3> {
        self.place
    }
}
