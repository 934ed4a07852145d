//! The settings' page of keys.

use egui::Align2;

use crate::input::{Action, KeyRefusal, SHORTCUT_GROUPS, Shortcut};
use crate::storage::SettingChange;
use crate::ui::button::Button;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::tabs::Tabs;
use crate::ui::theme;

const COLUMNS: usize = 2;
/// In points.
const KEY_WIDTH: f32 = 112.0;
const NAME_TO_KEY: f32 = 4.0;

pub fn keys(form: &mut Form, state: &UiState) {
    let groups = Vec::from_iter(SHORTCUT_GROUPS.iter().map(|group| group.name).zip(0..));
    form.choice(state.tabs.keys, &groups, |keys| Tabs { keys, ..state.tabs });
    form.note("Choose a key to change it.");
    let name_width = form.share(COLUMNS) - KEY_WIDTH - theme::GAP - NAME_TO_KEY;
    for row in SHORTCUT_GROUPS[state.tabs.keys].shortcuts.chunks(COLUMNS) {
        form.row(|form| {
            for shortcut in row {
                form.cell(shortcut.name, name_width, Align2::RIGHT_CENTER, theme::TEXT);
                form.ui.add_space(NAME_TO_KEY);
                form.button(key_button(shortcut, state));
            }
        });
    }
    let has_changes = !state.settings().keys.is_empty();
    form.button(
        Button::new("Restore the usual keys", SettingChange::UsualKeys).enabled(has_changes),
    );
}

fn key_button(shortcut: &'static Shortcut, state: &UiState) -> Button {
    let chord = state.game.input.bindings.chord_for(shortcut);
    Button::new(chord.map(String::from).unwrap_or_default(), DialogCommand::AskForKey(shortcut))
        .named(format!("Key for {}", shortcut.name))
        .width(KEY_WIDTH)
}

/// Enter can be given to a shortcut too, so nothing here is highlighted.
pub fn name_key(form: &mut Form, shortcut: &Shortcut, refusal: Option<KeyRefusal>) {
    let question = format!("Press the new key for “{}”. Esc keeps the old one.", shortcut.name);
    form.text(&question, theme::BODY, theme::QUIET);
    if let Some(refusal) = refusal {
        form.text(&refusal.to_string(), theme::BODY, theme::WARNING);
    }
    form.ui.add_space(theme::GAP);
    form.button(Button::new("Cancel", Action::Cancel));
}
