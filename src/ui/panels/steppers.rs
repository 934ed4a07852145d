//! Rows of figures: step one, or press it to type it.

use egui::Align2;

use super::entry;
use crate::editor::{EditCommand, ElementCommand, Quantity};
use crate::track::Parameter;
use crate::ui::button::Button;
use crate::ui::dialog::EntryPurpose;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

/// In points.
const NAME_WIDTH: f32 = 80.0;
const STEP_WIDTH: f32 = 34.0;
const AUTO_WIDTH: f32 = 42.0;

/// A row for each of these figures that there is.
pub fn steppers(form: &mut Form, state: &UiState, quantities: impl IntoIterator<Item = Quantity>) {
    for quantity in quantities {
        if let Some(value) = state.view().value(quantity) {
            form.row(|form| stepper(form, state, quantity, value));
        }
    }
}

fn stepper(form: &mut Form, state: &UiState, quantity: Quantity, value: f64) {
    let name = quantity.name();
    let auto = match quantity {
        Quantity::Element(parameter) => auto(parameter, state),
        _ => None,
    };
    let taken = NAME_WIDTH
        + 2.0 * STEP_WIDTH
        + 3.0 * theme::GAP
        + auto.as_ref().map_or(0.0, |_| AUTO_WIDTH + theme::GAP);
    let value_width = form.width - taken;
    let step = |sign, word, steps| {
        Button::new(sign, EditCommand::Step(quantity, steps))
            .named(format!("{name} {word}"))
            .width(STEP_WIDTH)
    };

    form.cell(
        name,
        NAME_WIDTH,
        Align2::LEFT_CENTER,
        quantity.colour().map_or(theme::TEXT, theme::colour),
    );
    form.button(step("−", "less", -1.0));
    match state.typed_in_place() {
        Some((typed, field)) if typed == quantity => {
            let rect = form.space(value_width, form.row_height());
            entry::field(form, rect, field, theme::BODY);
        }
        _ => {
            let ask = DialogCommand::Ask(
                EntryPurpose::Number(quantity),
                quantity.in_unit(value, state.units()).to_string(),
            );
            let exact = Button::new(quantity.describe(value, state.units()), ask)
                .named(format!("{name} value"));
            form.button(
                exact.width(value_width).filled(theme::PAPER).help("Type an exact number."),
            );
        }
    }
    form.button(step("+", "more", 1.0));
    if let Some(auto) = auto {
        form.button(auto);
    }
}

/// For a parameter that can be left to suit the speed. It is lit while it is.
fn auto(parameter: Parameter, state: &UiState) -> Option<Button> {
    let element = state.view().element()?;
    let quantity = Quantity::Element(parameter);
    let is_auto = element.asked(parameter).is_none();
    let button = match state.view().value(quantity) {
        Some(value) if is_auto => Button::new("Auto", EditCommand::Set(quantity, value))
            .help("It suits the train's speed, and changes with it. Press to fix it."),
        _ => Button::new("Auto", ElementCommand::Unset(parameter))
            .help("Let it suit the train's speed again."),
    };
    let button =
        button.named(format!("{} auto", parameter.name())).width(AUTO_WIDTH).chosen(is_auto);
    element.kind.knob(parameter)?.usual.is_none().then_some(button)
}
