//! The dialogs. None needs a keyboard.

use std::path::Path;
use std::sync::atomic::Ordering;

use super::{blueprints, entry, import, keys, load, settings};
use crate::formats::exchange::ExchangeFormat;
use crate::storage::{StorageCommand, StrandedWork};
use crate::ui::button::Button;
use crate::ui::dialog::{Choice, Dialog, Entry, EntryPurpose};
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

/// More would not fit on the panel. The log has it all.
const MOST_LETTERS: usize = 900;

pub fn dialog(form: &mut Form, state: &UiState) {
    let Some(dialog) = state.dialog else { return };
    form.set_width(entry::KEYBOARD_WIDTH);
    if let Dialog::Entry(Entry { purpose: EntryPurpose::Number(quantity), .. }) = dialog {
        form.title(&format!("{}, in {}", dialog.title(), quantity.unit(state.units()).name));
    } else {
        form.title(dialog.title());
    }
    body(form, state, dialog);
    choices(form, dialog.choices(), state.highlight);
}

fn body(form: &mut Form, state: &UiState, dialog: &Dialog) {
    match dialog {
        Dialog::Settings => settings::settings(form, state),
        Dialog::Welcome => settings::welcome(form, state),
        Dialog::NameKey { shortcut, refusal } => keys::name_key(form, shortcut, *refusal),
        Dialog::Entry(typed) => entry::entry(form, state, typed),
        Dialog::Load(listing) => load::load(form, state, listing),
        Dialog::Blueprints(listing) => blueprints::blueprints(form, state, listing),
        Dialog::Export => export(form, state),
        Dialog::Importing(percent) => {
            say(form, &format!("Tracing the track: {}%", percent.load(Ordering::Relaxed)));
        }
        Dialog::ImportPreview(preview) => import::import(form, preview, state.units()),
        Dialog::Recover(work) => recover(form, work),
        Dialog::Report { text, .. } | Dialog::Error(text) => say(form, text),
        Dialog::Replace { name } => say(form, &format!("There is already a park called “{name}”.")),
        Dialog::ChangedOutside(path) => changed_outside(form, path),
        Dialog::Unsaved => {
            let name = &state.view().park.design.name;
            say(form, &format!("“{name}” has changes that are not saved."));
        }
        Dialog::PutOnHeadset => say(form, "Airtime goes on there as soon as it is worn and awake."),
    }
}

fn recover(form: &mut Form, work: &StrandedWork) {
    let StrandedWork { name, time, damage } = work;
    say(
        form,
        &format!("Airtime ended with unsaved changes to “{name}”. They were autosaved {time}."),
    );
    if let Some(damage) = damage {
        form.text(&format!("A later autosave is damaged: {damage}"), theme::SMALL, theme::WARNING);
    }
    form.note("If not now, it will be under Load.");
}

fn changed_outside(form: &mut Form, path: &Path) {
    let path = path.display();
    say(form, &format!("Another game or program has changed {path} since you opened or saved it."));
    form.note("Keep both leaves that file as it is, and saves yours under a new name.");
}

fn export(form: &mut Form, state: &UiState) {
    say(form, "The coaster in hand for NoLimits 2, or the whole park for Blender.");
    let export = |format| StorageCommand::Export(format, state.view().coaster().id);
    form.button(Button::new("Track CSV", export(ExchangeFormat::Csv)));
    form.button(Button::new("Element (.nl2elem)", export(ExchangeFormat::Element)));
    form.button(Button::new("Whole park (.glb)", export(ExchangeFormat::Glb)));
}

fn say(form: &mut Form, text: &str) {
    let shown: String = text.chars().take(MOST_LETTERS).collect();
    form.text(&shown, theme::BODY, theme::QUIET);
}

fn choices(form: &mut Form, choices: Vec<Choice>, highlight: usize) {
    if choices.is_empty() {
        return;
    }
    form.ui.add_space(theme::GAP);
    form.buttons(choices.iter().enumerate().map(|(number, choice)| {
        Button::new(choice.label, DialogCommand::Choose(number))
            .chosen(number == highlight)
            .enabled(choice.is_enabled)
    }));
}
