//! The editor of track and land. It sees only a [`Pointer`], so it is the same for a hand and a
//! mouse.
//!
//! One [`Tool`] is in hand, and a press may start one [`Drag`]. They see the park through an
//! [`EditView`] and change it through an [`EditContext`], which hands the work to a worker. While
//! an edit is being made the editor is not *settled*, and is given no input, so a tool never sees
//! a park that is out of date.

mod arrows;
mod commands;
mod committing;
mod context;
mod corrections;
mod drags;
mod element_view;
mod element_work;
mod end_handle;
mod gizmo;
mod markers;
mod picking;
mod preview;
mod quantity;
mod reshape;
mod rework;
mod reworking;
mod selection;
mod tool;
mod tool_kind;
mod tools;
mod transaction;
mod values;
mod verdict;
mod view;
mod workspace;

use glam::{DVec3, Vec3Swizzles};

pub use self::commands::{
    CoasterCommand, CourseCommand, EditCommand, ElementCommand, GuestCommand, PropCommand,
    SelectionCommand,
};
use self::context::EditContext;
pub use self::context::Surroundings;
pub use self::element_work::Choosing;
pub use self::end_handle::EndHandle;
pub use self::gizmo::{Axis, Gizmo};
pub use self::markers::REFUSED;
use self::picking::{Hit, Target};
pub use self::quantity::{Placing, Quantity};
pub use self::selection::Selection;
use self::tool::{Drag, Press, Tool};
pub use self::tool::{HeldGuest, Prompt};
pub use self::tool_kind::{Offer, ToolKind};
pub use self::view::EditView;
use self::workspace::Workspace;
pub use self::workspace::{Feedback, Landing};
use crate::document::{CompiledCoaster, CompiledPark, Document};
use crate::formats::Settings;
use crate::input::{Grasp, LabelLine, Pointer};
use crate::math::Colour;
use crate::park::CoasterId;
use crate::scene::Scene;
use crate::sim::{Attention, WorldView};
use crate::worker::Wait;

pub struct Editor {
    workspace: Workspace,
    tool: Box<dyn Tool>,
    drag: Option<Box<dyn Drag>>,
}

impl Editor {
    pub fn new(park: &CompiledPark) -> Self {
        let workspace = Workspace::new(park.coasters[0].id);
        Self { tool: tools::create(&workspace.tool), workspace, drag: None }
    }

    pub fn view<'a>(
        &'a self,
        park: &'a CompiledPark,
        settings: &'a Settings,
        eye: DVec3,
        world: WorldView<'a>,
    ) -> EditView<'a> {
        EditView { park, workspace: &self.workspace, settings, eye, world }
    }

    /// Whether every edit so far has been made and is shown. Pointers and commands must wait until it is.
    pub fn is_settled(&self, document: &Document) -> bool {
        self.workspace.transaction.is_none() && !document.is_compiling()
    }

    /// Whether a worker has something still to give.
    pub fn is_working(&self, document: &Document) -> bool {
        !self.is_settled(document) || self.workspace.preview.is_pending()
    }

    pub fn grasp(&self) -> Grasp {
        self.drag.as_ref().map_or(self.tool.grasp(), |drag| drag.grasp())
    }

    /// Whether nothing is held or pointed at.
    pub fn is_idle(&self) -> bool {
        !self.grasp().is_holding() && self.workspace.hover.is_none()
    }

    pub fn take_feedback(&mut self) -> Feedback {
        std::mem::take(&mut self.workspace.feedback)
    }

    /// Marks the distance on the route that is pointed at on the graph.
    pub fn point_on_graph(&mut self, distance: Option<f64>) {
        self.workspace.on_graph = distance;
    }

    pub fn work_on(&mut self, coaster: CoasterId) {
        self.workspace.work_on(coaster);
    }

    /// Takes what the workers have finished, and says whether the park that is shown has changed.
    pub fn collect(&mut self, around: &mut Surroundings, wait: Wait) -> bool {
        let mut context = EditContext::new(&mut self.workspace, around);
        if context.collect_preview(wait) {
            self.tool.previewed(&mut context);
        }
        let progress = context.advance_transaction(wait);
        if let Some(was_made) = progress.ended {
            self.tool.edit_ended(was_made, &mut context);
        }
        self.change_tool(around);
        progress.has_park_changed
    }

    /// `pointer` is `None` while there is none, which lets go of a drag without making it.
    pub fn follow_pointer(&mut self, pointer: Option<Pointer>, around: &mut Surroundings) {
        let Some(pointer) = pointer else {
            self.workspace.hover = None;

            if self.drag.is_some() {
                self.let_go();
            }
            return;
        };
        self.workspace.hand = pointer.hand;
        self.workspace.age(pointer.seconds);
        self.work_tool(&pointer, around);
        self.change_tool(around);
    }

    fn work_tool(&mut self, pointer: &Pointer, around: &mut Surroundings) {
        self.workspace.hover = None;
        let mut context = EditContext::new(&mut self.workspace, around);
        if let Some(mut drag) = self.drag.take() {
            drag.follow(pointer, &mut context);
            if pointer.select.down {
                self.drag = Some(drag);
            } else {
                drag.release(&mut context);
            }
            return;
        }
        if self.tool.grasp().is_holding() {
            return self.tool.carry(pointer, &mut context);
        }
        if pointer.on_panel {
            return;
        }

        let view = context.view();
        let hit = self.tool.pick(pointer, &view).or_else(|| picking::ground(pointer, view.park));
        context.workspace.hover = hit;
        if pointer.select.pressed {
            self.drag = match (self.tool.press(hit, pointer, &mut context), hit) {
                (Press::Drag(drag), _) => Some(drag),
                (Press::Ignored, Some(Hit { target: Target::Ground, point })) => {
                    Some(Box::new(drags::Slide::new(point)))
                }
                _ => None,
            };
        }
    }

    pub fn apply(&mut self, command: EditCommand, around: &mut Surroundings) {
        match command {
            EditCommand::Build => {
                self.tool.confirm(&mut EditContext::new(&mut self.workspace, around))
            }
            EditCommand::Cancel => self.cancel(),
            _ if !command.interrupts() => {
                commands::apply(
                    command,
                    &ToolKind::Shape,
                    &mut EditContext::new(&mut self.workspace, around),
                );
            }
            _ => {
                let interrupted = self.workspace.tool.clone();
                self.put_down();
                commands::apply(
                    command,
                    &interrupted,
                    &mut EditContext::new(&mut self.workspace, around),
                );
            }
        }
        self.change_tool(around);
    }

    fn cancel(&mut self) {
        let was_busy = self.grasp() != Grasp::Nothing || self.workspace.elements.is_key_held;
        self.put_down();
        let workspace = &mut self.workspace;
        if was_busy {
            return;
        }
        if workspace.elements.choosing.is_some() && workspace.selection.is_some() {
            workspace.elements.choosing = None;
        } else if workspace.selection.is_some()
            || !workspace.props.is_empty()
            || workspace.guest.is_some()
        {
            workspace.deselect();
            // Or the next click would buy another.
            if matches!(workspace.tool, ToolKind::Place(_)) {
                self.take_up(ToolKind::Arrange);
            }
        } else {
            workspace.mark = None;
            let parent = match &workspace.tool {
                ToolKind::Site { craft, .. } => ToolKind::Course(craft.clone()),
                ToolKind::Stamp | ToolKind::Row(_) | ToolKind::Gather => ToolKind::Arrange,
                _ => ToolKind::Shape,
            };
            self.take_up(parent);
        }
    }

    /// Drops whatever is held or on offer, and changes nothing.
    pub fn put_down(&mut self) {
        self.drag = None;
        self.workspace.discard_preview();
        let Workspace { tool, resting_tool, .. } = &self.workspace;
        self.take_up(if tool.is_transient() { resting_tool.clone() } else { tool.clone() });
    }

    /// Drops whatever the pointer holds, but keeps an offer.
    pub fn let_go(&mut self) {
        match self.workspace.tool {
            ToolKind::Offer(_) => self.drag = None,
            _ => self.put_down(),
        }
    }

    fn take_up(&mut self, kind: ToolKind) {
        self.tool = tools::create(&kind);
        self.workspace.resting_tool = kind.resting_tool(&self.workspace.resting_tool);
        self.workspace.tool = kind;
    }

    /// Changes to the tool that a command, or the last tool, has asked for.
    fn change_tool(&mut self, around: &mut Surroundings) {
        while let Some(kind) = self.workspace.next_tool.take() {
            self.workspace.discard_preview();
            self.take_up(kind);
            self.tool.start(&mut EditContext::new(&mut self.workspace, around));
        }
    }

    pub fn held_guest(&self) -> Option<HeldGuest> {
        self.drag.as_ref()?.held_guest()
    }

    pub fn attention(&self) -> Attention {
        Attention {
            selected: self.workspace.guest,
            held: self.held_guest().map(|held| (held.id, held.collar.xz())),
        }
    }

    /// What can be done now.
    pub fn prompt(&self, view: &EditView) -> Prompt {
        self.drag.as_ref().map_or_else(|| self.tool.prompt(view), |drag| drag.prompt())
    }

    /// What the stick or the wheel does to the thing that is held, if anything.
    pub fn adjust_label(&self) -> Option<&'static str> {
        self.drag.as_ref()?.adjust_label()
    }

    /// The figures to show at the hand, of what it drags or points at.
    pub fn readout(&self, view: &EditView) -> Option<Vec<LabelLine>> {
        self.drag.as_ref().map_or_else(|| self.tool.readout(view), |drag| drag.readout(view))
    }

    /// Those that drag a figure.
    pub fn arrows(&self, view: &EditView) -> impl Iterator<Item = arrows::Arrow> + use<> {
        let is_for_coaster = self.workspace.tool == ToolKind::Coaster;
        let arrows =
            if is_for_coaster { arrows::of_coaster(view) } else { arrows::of_element(view) };
        arrows.into_iter()
    }

    /// The point of the park that is pointed at or held.
    pub fn pointed_at(&self) -> Option<DVec3> {
        match &self.drag {
            Some(drag) => drag.point(),
            None => self.tool.point().or(self.workspace.hover.map(|hit| hit.point)),
        }
    }

    /// Whether a hand works the tool by pointing, and not by being at the place.
    pub fn points_with_ray(&self) -> bool {
        self.tool.points_with_ray()
    }

    pub fn gizmo(&self, view: &EditView) -> Option<Gizmo> {
        self.tool.gizmo(view)
    }

    /// What the tool shows in place of a coaster that has no preview.
    pub fn stand_in(&self, coaster: CoasterId) -> Option<&CompiledCoaster> {
        self.tool.stand_in().filter(|stand_in| stand_in.id == coaster)
    }

    /// What is laid over a piece's paint.
    pub fn glow(&self, coaster: CoasterId, piece: usize, view: &EditView) -> Colour {
        markers::glow(coaster, piece, self.tool.highlights(), view)
    }

    /// Adds the handles, and all else that shows what can be done.
    pub fn draw(&self, view: &EditView, scene: &mut Scene) {
        let dragged = self.drag.as_deref().filter(|drag| drag.grasp() == Grasp::Dragging);
        self.tool.draw(view, dragged.is_some(), scene);
        if let Some(drag) = dragged {
            drag.draw(view, scene);
        }
        markers::add_mark(view, scene);
        markers::add_warnings(view, scene);
        markers::add_departures(view, scene);
        if let Some(gizmo) = self.gizmo(view) {
            let held = dragged.and_then(Drag::grab);
            gizmo.draw(view.hovered_handle(), held, self.workspace.hand, scene);
        }
    }
}
