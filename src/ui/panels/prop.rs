//! The panel for the selected scenery.

use egui::Align2;

use super::coaster::swatches;
use super::element::save_blueprint;
use crate::editor::PropCommand;
use crate::input::Action;
use crate::park::land::Prop;
use crate::ui::button::Button;
use crate::ui::dialog::EntryPurpose;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::{Counter, Form};
use crate::ui::state::UiState;
use crate::ui::tabs::Tabs;
use crate::ui::theme;

const STEP_DEGREES: f64 = 15.0;
const STEP_METRES: f64 = 0.5;
/// The sizes that the buttons step through.
const SCALES: [f64; 27] = [
    0.05, 0.07, 0.1, 0.14, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0,
    2.5, 3.0, 4.0, 5.0, 7.0, 10.0, 13.0, 16.0, 20.0,
];
const BUTTON_WIDTH: f32 = 66.0;

/// What a window has room for under the palette. `first` is the first that is selected.
pub fn in_brief(form: &mut Form, state: &UiState, first: &Prop) {
    let count = state.view().selected_props().count();
    let name = if count == 1 { first.kind.name.clone() } else { format!("{count} pieces") };
    form.row(|form| {
        form.cell(
            &name,
            form.width - 2.0 * (BUTTON_WIDTH + theme::GAP),
            Align2::LEFT_CENTER,
            theme::NOTICE,
        );
        form.button(
            Button::new("Done", Action::Cancel)
                .named("Deselect")
                .width(BUTTON_WIDTH)
                .help("Select nothing."),
        );
        form.button(Button::new("Delete", PropCommand::Delete).width(BUTTON_WIDTH).destructive());
    });
    if let Some(sign) = state.view().selected_props().find(|prop| prop.kind.sign.is_some()) {
        let text = sign.details.text.as_deref().unwrap_or_default();
        form.button(Button::new(
            "Change the text",
            DialogCommand::Ask(EntryPurpose::SignText, text.into()),
        ));
    }
    stepped(form, "Turn", format!("{}°", first.turn), STEP_DEGREES, PropCommand::Turn);
    size(form, state, first);
}

pub fn in_full(form: &mut Form, state: &UiState, first: &Prop) {
    in_brief(form, state, first);
    let details = &first.details;
    stepped(
        form,
        "Height",
        state.units().fine_length(details.lift),
        STEP_METRES,
        PropCommand::Raise,
    );
    stepped(form, "Tilt", format!("{}°", details.tilt), STEP_DEGREES, PropCommand::Tilt);
    stepped(form, "Lean", format!("{}°", details.roll), STEP_DEGREES, PropCommand::Roll);

    let coat = state.tabs.coat;
    let tab =
        |name, own: usize| Button::new(name, Tabs { coat: own, ..state.tabs }).chosen(own == coat);
    let usual = Button::new("As it came", PropCommand::Paint(coat, None))
        .enabled(details.paints[coat].is_some());
    form.buttons([tab("Colour", 0), tab("Trim", 1), usual]);
    swatches(form, details.paints[coat], |paint| PropCommand::Paint(coat, Some(paint)));
    form.buttons([
        Button::new("Copy", Action::Copy)
            .help("Take a copy in hand, to set down as often as you like."),
        save_blueprint(if state.view().selected_props().count() == 1 {
            &first.kind.name
        } else {
            "My scenery"
        }),
    ]);
}

fn stepped(form: &mut Form, name: &str, figure: String, step: f64, by: fn(f64) -> PropCommand) {
    form.counter(Counter { name, figure, less: Some(by(-step)), more: Some(by(step)) });
}

/// As the first one's height.
fn size(form: &mut Form, state: &UiState, first: &Prop) {
    let scales = || SCALES.into_iter().filter(|scale| Prop::scales(&first.kind).contains(scale));
    form.counter(Counter {
        name: "Size",
        figure: state.units().fine_length(first.height()),
        less: scales().rfind(|&scale| scale < first.scale).map(PropCommand::Scale),
        more: scales().find(|&scale| scale > first.scale).map(PropCommand::Scale),
    });
}
