//! A line of text to type, with a keyboard for a player in a headset.

use egui::text::CCursor;
use egui::{Align2, Color32, FontId, PointerButton, Rect, pos2};

use crate::input::{Action, Caret};
use crate::ui::button::Button;
use crate::ui::dialog::{Entry, EntryPurpose};
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::text_field::{TextEdit, TextField};
use crate::ui::theme;

/// In points.
const KEY_WIDTH: f32 = 44.0;
pub const KEYBOARD_WIDTH: f32 = width_of_keys(10.0);
const INSET: f32 = 8.0;
const LETTERS: &[&str] = &["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm-!&"];
const DIGITS: &[&str] = &["123", "456", "789", "-0."];
const DIGIT_HEIGHT: f32 = 46.0;

const fn width_of_keys(count: f32) -> f32 {
    count * (KEY_WIDTH + theme::GAP) - theme::GAP
}

pub fn entry(form: &mut Form, state: &UiState, entry: &Entry) {
    let rect = form.space(form.width, theme::ROW + 6.0);
    field(form, rect, &entry.field, theme::TITLE);
    if state.game.is_headset() {
        keyboard(form, entry);
    }
}

/// A text that is too long for it runs off to the left, so that the caret stays in view.
pub fn field(form: &mut Form, rect: Rect, field: &TextField, font: FontId) {
    let painter = form.ui.painter().with_clip_rect(rect);
    painter.rect_filled(rect, theme::ROUNDING, theme::PANEL.lerp_to_gamma(Color32::BLACK, 0.6));
    let text = painter.layout_no_wrap(field.text(), font, theme::TEXT);
    let offset_of = |letter: usize| text.pos_from_cursor(CCursor::new(letter)).left();
    let left = (rect.left() + INSET).min(rect.right() - INSET - offset_of(field.caret));
    let place = Align2::LEFT_CENTER.anchor_size(pos2(left, rect.center().y), text.size());

    let selection = field.selection();
    let selected = place
        .with_min_x(left + offset_of(selection.start))
        .with_max_x(left + offset_of(selection.end));
    painter.rect_filled(selected, 2, theme::CHOSEN);
    painter.vline(left + offset_of(field.caret), place.y_range(), (2.0, theme::NOTICE));
    painter.galley(place.min, text.clone(), theme::TEXT);

    form.output.field = Some(rect);
    form.register("Text field".into(), rect);
    let letter_at = |point: egui::Pos2| usize::from(text.cursor_from_pos(point - place.min).index);
    if let Some(drag) = form.drag_in(rect) {
        let at = letter_at(drag.to);
        if drag.has_just_begun || (at != field.caret && drag.from != drag.to) {
            form.ask(TextEdit::Place { at, selects: !drag.has_just_begun });
        }
    }
    if form.pointer_in(rect).is_some()
        && form.ui.input(|input| input.pointer.button_double_clicked(PointerButton::Primary))
    {
        form.ask(TextEdit::SelectAll);
    }
}

fn keyboard(form: &mut Form, entry: &Entry) {
    let backspace = Button::new("Backspace", Action::Erase(Caret::Left));
    if let EntryPurpose::Number(_) = entry.purpose {
        for row in DIGITS {
            form.buttons(
                row.chars().map(|key| Button::new(key, Action::Type(key)).height(DIGIT_HEIGHT)),
            );
        }
        return form.button(backspace);
    }
    let is_first_letter = entry.field.selection().start == 0;
    for row in LETTERS {
        let row = if is_first_letter { row.to_uppercase() } else { row.to_string() };
        form.buttons(row.chars().map(|key| Button::new(key, Action::Type(key)).width(KEY_WIDTH)));
    }
    form.buttons([Button::new("Space", Action::Type(' ')), backspace.width(width_of_keys(3.0))]);
}
