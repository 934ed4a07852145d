//! The dialogs. None needs a keyboard.

use std::sync::atomic::Ordering;

use super::{entry, load, settings};
use crate::formats::exchange::ExchangeFormat;
use crate::input::Action;
use crate::storage::StorageCommand;
use crate::ui::button::Button;
use crate::ui::dialog::Dialog;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

/// More would not fit on the panel. The log has it all.
const MOST_ERROR_LETTERS: usize = 900;

pub fn dialog(form: &mut Form, state: &UiState) {
    let Some(dialog) = state.dialog else { return };
    let cancel = Button::new("Cancel", Action::Cancel);
    let confirm = |label| Button::new(label, Action::Confirm);
    form.set_width(entry::KEYBOARD_WIDTH);
    match dialog {
        Dialog::Settings => settings::settings(form, state),
        Dialog::Welcome => settings::welcome(form, state),
        Dialog::Entry(typed) => {
            entry::entry(form, state, typed);
            answers(form, [cancel, confirm(entry::confirming_word(typed))]);
        }
        Dialog::Load(listing) => {
            load::load(form, listing);
            answers(form, [cancel]);
        }
        Dialog::Export => {
            export(form, state);
            answers(form, [cancel]);
        }
        Dialog::Importing(percent) => {
            let percent = percent.load(Ordering::Relaxed);
            question(form, "Importing", &format!("Tracing the track: {percent}%"));
        }
        Dialog::Recover { name } => {
            let detail = format!(
                "Airtime ended before “{name}” was saved. If not now, it will be under Load."
            );
            question(form, "Take up your unsaved work?", &detail);
            answers(form, [Button::new("Not now", Action::Cancel), confirm("Recover")]);
        }
        Dialog::Report { title, text } => {
            question(form, title, text);
            answers(form, [confirm("OK")]);
        }
        Dialog::Replace { name } => {
            question(
                form,
                "Replace that park?",
                &format!("There is already a park called “{name}”."),
            );
            // Cancel is where Save was, in case of a double click.
            answers(form, [confirm("Replace"), cancel]);
        }
        Dialog::Unsaved => {
            let detail =
                format!("“{}” has changes that are not saved.", state.view().park.design.name);
            question(form, "Save your changes?", &detail);
            let discard = Button::new("Don't save", StorageCommand::DiscardAndLeave);
            answers(form, [cancel, discard, confirm("Save")]);
        }
        Dialog::Error(message) => {
            let detail: String = message.chars().take(MOST_ERROR_LETTERS).collect();
            question(form, "That did not work", &detail);
            answers(form, [confirm("OK")]);
        }
    }
}

fn export(form: &mut Form, state: &UiState) {
    question(form, "Export", "The coaster in hand for NoLimits 2, or the whole park for Blender.");
    let export = |format| StorageCommand::Export(format, state.view().coaster().id);
    form.button(Button::new("Track CSV", export(ExchangeFormat::Csv)));
    form.button(Button::new("Element (.nl2elem)", export(ExchangeFormat::Element)));
    form.button(Button::new("Whole park (.glb)", export(ExchangeFormat::Glb)));
}

fn question(form: &mut Form, title: &str, detail: &str) {
    form.title(title);
    form.text(detail, theme::BODY, theme::QUIET);
}

/// The last is the expected one.
fn answers<const N: usize>(form: &mut Form, buttons: [Button; N]) {
    form.ui.add_space(theme::GAP);
    form.buttons(buttons.into_iter().zip(1..).map(|(button, number)| button.chosen(number == N)));
}
