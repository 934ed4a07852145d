//! A line of text to type, with a keyboard for a player in a headset.

use egui::{Align2, Color32, pos2};

use crate::input::Action;
use crate::ui::button::Button;
use crate::ui::dialog::{Entry, EntryPurpose};
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

const KEY_WIDTH: f32 = 44.0;
pub const KEYBOARD_WIDTH: f32 = width_of_keys(10.0);
const LETTERS: &[&str] = &["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm-!&"];
const DIGITS: &[&str] = &["1234567890", "-."];

const fn width_of_keys(count: f32) -> f32 {
    count * (KEY_WIDTH + theme::GAP) - theme::GAP
}

pub fn entry(form: &mut Form, state: &UiState, entry: &Entry) {
    field(form, entry);
    if state.game.is_headset() {
        keyboard(form, entry);
    }
}

/// A text that is too long for it runs off to the left, so that the caret stays in view.
fn field(form: &mut Form, entry: &Entry) {
    let field = form.space(form.width, theme::ROW + 6.0);
    let painter = form.ui.painter().with_clip_rect(field);
    painter.rect_filled(field, theme::ROUNDING, theme::PANEL.lerp_to_gamma(Color32::BLACK, 0.5));

    let text = painter.layout_no_wrap(entry.text.clone(), theme::TITLE, theme::TEXT);
    let left = (field.left() + 10.0).min(field.right() - 12.0 - text.size().x);
    let place = Align2::LEFT_CENTER.anchor_size(pos2(left, field.center().y), text.size());
    if entry.is_suggestion {
        painter.rect_filled(place, 2, theme::CHOSEN);
    }
    painter.galley(place.min, text, theme::TEXT);
    painter.vline(place.right() + 2.0, field.y_range().shrink(9.0), (2.0, theme::NOTICE));
}

fn keyboard(form: &mut Form, entry: &Entry) {
    let rows = if let EntryPurpose::Number(_) = entry.purpose { DIGITS } else { LETTERS };
    let is_first_letter = entry.is_suggestion || entry.text.is_empty();
    for row in rows {
        let row = if is_first_letter { row.to_uppercase() } else { row.to_string() };
        form.buttons(row.chars().map(|key| Button::new(key, Action::Type(key)).width(KEY_WIDTH)));
    }
    form.buttons([
        Button::new("Space", Action::Type(' ')),
        Button::new("Backspace", Action::Backspace).width(width_of_keys(3.0)),
    ]);
}
