//! What a tool is, and what a drag is.

use glam::DVec3;

use super::context::EditContext;
use super::gizmo::{Gizmo, Grab};
use super::markers::Highlights;
use super::picking::Hit;
use super::view::EditView;
use crate::document::CompiledCoaster;
use crate::input::{Grasp, LabelLine, Pointer};
use crate::scene::Scene;
use crate::sim::GuestId;

/// A guest who has been picked up.
#[derive(Clone, Copy)]
pub struct HeldGuest {
    pub id: GuestId,
    pub collar: DVec3,
}

/// What can be done now. An action in braces, such as `{Cancel}`, stands for its key.
#[derive(Clone, Copy)]
pub struct Prompt {
    /// What select does, in a word or two, for a controller's label.
    pub action: &'static str,
    pub in_headset: &'static str,
    pub with_mouse: &'static str,
}

impl Prompt {
    pub const fn new(action: &'static str, text: &'static str) -> Self {
        Self { action, in_headset: text, with_mouse: text }
    }

    /// With other words for a player who has a mouse.
    pub const fn or_with_mouse(self, with_mouse: &'static str) -> Self {
        Self { with_mouse, ..self }
    }

    /// For when the pointer is on nothing that the tool works on.
    pub fn idle(view: &EditView, text: &'static str) -> Self {
        Self::new(if view.hover().is_some() { "Slide the park" } else { "Select" }, text)
    }
}

/// What a tool made of a press.
pub enum Press {
    /// On the ground, this slides the park.
    Ignored,
    Handled,
    Drag(Box<dyn Drag>),
}

impl Press {
    pub fn drag(drag: impl Drag + 'static) -> Self {
        Self::Drag(Box::new(drag))
    }
}

/// A way of changing the park. It is made afresh each time that it is taken up or put down, so
/// whatever it keeps lasts only that long. Most need only `pick`, `press` and `prompt`.
pub trait Tool {
    /// What the pointer is on, among the things that this tool works on. Failing those, it is on
    /// the ground.
    fn pick(&self, _pointer: &Pointer, _view: &EditView) -> Option<Hit> {
        None
    }

    /// Select has gone down, on what was picked. `None` is the sky.
    fn press(
        &mut self,
        _hit: Option<Hit>,
        _pointer: &Pointer,
        _context: &mut EditContext,
    ) -> Press {
        Press::Ignored
    }

    fn prompt(&self, view: &EditView) -> Prompt;

    /// The figures to show at the hand, of what is pointed at.
    fn readout(&self, _view: &EditView) -> Option<Vec<LabelLine>> {
        None
    }

    /// Adds its cursor and its handles. `is_dragging` while its own drag goes on.
    fn draw(&self, _view: &EditView, _is_dragging: bool, _scene: &mut Scene) {}

    /// Whether a hand works it by pointing, and not by being at the place.
    fn points_with_ray(&self) -> bool {
        true
    }

    /// How pieces of track are lit while it is in hand.
    fn highlights(&self) -> Highlights {
        Highlights::USUAL
    }

    /// The handles that it shows on the selection.
    fn gizmo(&self, _view: &EditView) -> Option<Gizmo> {
        None
    }

    /// The player has just chosen it.
    fn start(&mut self, _context: &mut EditContext) {}

    /// The player has pressed Build.
    fn confirm(&mut self, _context: &mut EditContext) {}

    /// The worker has finished a preview.
    fn previewed(&mut self, _context: &mut EditContext) {}

    /// An edit has been made and is shown, or has been refused.
    fn edit_ended(&mut self, _was_made: bool, _context: &mut EditContext) {}

    /// What it has in hand between presses.
    fn grasp(&self) -> Grasp {
        Grasp::Nothing
    }

    /// While it is carrying something, this takes the place of `pick` and `press` in each frame.
    fn carry(&mut self, _pointer: &Pointer, _context: &mut EditContext) {}

    /// Where what it carries has snapped on.
    fn point(&self) -> Option<DVec3> {
        None
    }

    /// A coaster as it is to be shown while part of it is carried.
    fn stand_in(&self) -> Option<&CompiledCoaster> {
        None
    }
}

/// What the pointer does from a press to its release. If it is cancelled it is simply dropped,
/// along with its preview.
pub trait Drag {
    /// In each frame, that of the release included.
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext);

    fn release(self: Box<Self>, context: &mut EditContext);

    fn prompt(&self) -> Prompt {
        Prompt::new("Release to keep", "Let go to keep it.")
            .or_with_mouse("Let go to keep it. {Cancel} cancels.")
    }

    /// What the stick or the wheel does to it.
    fn adjust_label(&self) -> Option<&'static str> {
        None
    }

    /// The figures to show at the hand.
    fn readout(&self, _view: &EditView) -> Option<Vec<LabelLine>> {
        None
    }

    /// The point of the park that it holds, where a hand's ray ends.
    fn point(&self) -> Option<DVec3> {
        None
    }

    fn draw(&self, _view: &EditView, _scene: &mut Scene) {}

    /// The handle of the gizmo that it holds.
    fn grab(&self) -> Option<&Grab> {
        None
    }

    fn held_guest(&self) -> Option<HeldGuest> {
        None
    }

    fn grasp(&self) -> Grasp {
        Grasp::Dragging
    }
}
