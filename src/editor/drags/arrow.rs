//! Dragging an arrow, which changes one figure of an element or a coaster.

use glam::DVec3;

use crate::editor::arrows::Arrow;
use crate::editor::commands::quantities;
use crate::editor::context::EditContext;
use crate::editor::picking::Target;
use crate::editor::quantity::Quantity;
use crate::editor::tool::{Drag, Press, Prompt};
use crate::editor::view::EditView;
use crate::input::{LEAST_FORESHORTENING, LabelLine, Pointer};
use crate::scene::Scene;

/// A length follows the pointer in steps of these metres.
const LENGTH_STEP: f64 = 0.5;
/// A drag of the arrow's own size changes an angle by these degrees, and any other figure by
/// these of its steps.
const DEGREES_A_SIZE: f64 = 10.0;
const STEPS_A_SIZE: f64 = 3.0;

pub struct ArrowDrag {
    arrow: Arrow,
    start: Pointer,
    start_value: f64,
    /// What was last asked for, and the notches of the wheel that are part of that.
    value: f64,
    notches: f64,
    /// Metres along the arrow.
    along: f64,
    has_changed: bool,
}

impl ArrowDrag {
    pub fn begin(
        arrows: &[Arrow],
        quantity: Quantity,
        pointer: &Pointer,
        view: &EditView,
    ) -> Press {
        let arrow = arrows.iter().find(|arrow| arrow.quantity == quantity);
        let Some((&arrow, value)) = arrow.zip(view.value(quantity)) else { return Press::Handled };
        Press::drag(Self {
            arrow,
            start: *pointer,
            start_value: value,
            value,
            notches: 0.0,
            along: 0.0,
            has_changed: false,
        })
    }

    /// How far along the arrow the pointer has gone. A hand that is on it moves it in depth too.
    fn travel(&self, pointer: &Pointer) -> f64 {
        let Arrow { middle, axis, .. } = self.arrow;
        let shift = pointer.carried_since(&self.start, middle);
        if self.start.is_touching(middle) {
            return shift.dot(axis);
        }
        let across = axis.reject_from_normalized(self.start.ray.direction);
        shift.dot(across) / across.length_squared().max(LEAST_FORESHORTENING)
    }
}

impl Drag for ArrowDrag {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        let Arrow { quantity, size, .. } = self.arrow;
        let step = quantity.step(context.view().settings);
        self.along = self.travel(pointer);
        self.notches += pointer.push;
        let (change, grain) = match quantity {
            _ if quantity.is_a_length() => (self.along, LENGTH_STEP),
            _ if quantity.is_an_angle() => (self.along / size * DEGREES_A_SIZE, step),
            _ => (self.along / size * STEPS_A_SIZE * step, step),
        };
        let change = change + self.notches * step;
        if change.abs() < grain / 2.0 && !self.has_changed {
            return;
        }
        let value = ((self.start_value + change) / grain).round() * grain;
        if value != self.value {
            self.value = value;
            self.has_changed = true;
            context.workspace.feedback.tick = true;
            quantities::preview(quantity, value, context);
        }
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        if self.has_changed {
            context.workspace.feedback.uncover =
                context.view().element_as_subject().map(|element| element.bounds.into());
            context.keep_unless_on_offer();
        }
    }

    fn adjust_label(&self) -> Option<&'static str> {
        Some("More, less")
    }

    fn readout(&self, view: &EditView) -> Option<Vec<LabelLine>> {
        readout_of(self.arrow.quantity, view)
    }

    fn point(&self) -> Option<DVec3> {
        Some(self.arrow.middle + self.arrow.axis * self.along)
    }

    fn draw(&self, _: &EditView, scene: &mut Scene) {
        Arrow { middle: self.arrow.middle + self.arrow.axis * self.along, ..self.arrow }
            .draw(true, scene);
    }
}

fn readout_of(quantity: Quantity, view: &EditView) -> Option<Vec<LabelLine>> {
    Some(vec![quantity.line(view.value(quantity)?, view.settings.units)])
}

/// The figure of the arrow that is pointed at.
pub fn arrow_readout(view: &EditView) -> Option<Vec<LabelLine>> {
    let Target::Arrow(quantity) = view.target()? else { return None };
    readout_of(quantity, view)
}

pub const ARROW_PROMPT: Prompt =
    Prompt::new("Change it", "Hold the arrow, and move it either way.")
        .or_with_mouse("Drag the arrow either way. The rest of the track follows.");
