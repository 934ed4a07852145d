//! What travels with the controllers: their labels, and the radial menu.

use std::f32::consts::TAU;

use egui::{Align2, Rect, StrokeKind, Vec2, vec2};

use crate::ui::button::Button;
use crate::ui::command::Command;
use crate::ui::form::Form;
use crate::ui::galleys::WriteText;
use crate::ui::radial::{ITEMS, RADIUS};
use crate::ui::state::UiState;
use crate::ui::theme;

/// In points.
const LABEL_WIDTH: f32 = 186.0;
const MESSAGE_WIDTH: f32 = 230.0;
const LINE_HEIGHT: f32 = 18.0;
const NAME_WIDTH: f32 = 66.0;
const MENU_RADIUS: f32 = RADIUS + 50.0;
const MENU_TILE: Vec2 = vec2(70.0, 56.0);

pub fn label(form: &mut Form, state: &UiState, side: usize) {
    if let Some(tip) = &state.tool_tip {
        form.ui.set_max_width(MESSAGE_WIDTH);
        form.text(&tip.title, theme::BODY, theme::TEXT);
        if !tip.text.is_empty() {
            form.note(tip.text);
        }
        return;
    }
    if let Some(message) = state.message_at(side) {
        form.set_width(MESSAGE_WIDTH);
        let ink = if state.view().refusal().is_some() { theme::WARNING } else { theme::NOTICE };
        form.text(message, theme::SMALL, ink);
    }
    let Some(lines) = &state.labels[side] else { return };
    let rect = form.space(LABEL_WIDTH, LINE_HEIGHT * lines.len() as f32);
    let painter = form.ui.painter();
    for (row, line) in lines.iter().enumerate() {
        let at = rect.left_top() + vec2(NAME_WIDTH, LINE_HEIGHT * (row as f32 + 0.5));
        painter.write(at, Align2::RIGHT_CENTER, line.name, theme::SMALL, theme::NOTICE);
        painter.write(
            at + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            &line.text,
            theme::SMALL,
            theme::TEXT,
        );
    }
}

pub fn radial(form: &mut Form, state: &UiState) {
    let Some(menu) = state.radial else { return };
    let middle = form.space(2.0 * MENU_RADIUS, 2.0 * MENU_RADIUS).center();
    let painter = form.ui.painter().clone();
    painter.circle_filled(middle, MENU_RADIUS - 1.0, theme::PANEL);
    let ink = if menu.choice.is_none() { theme::TEXT } else { theme::DISABLED };
    painter.write(middle, Align2::CENTER_CENTER, "Close", theme::BODY, ink);

    let tool_in_hand = Command::from(state.view().tool().clone());
    for (index, item) in ITEMS.iter().enumerate() {
        let turns_from_top = index as f32 / ITEMS.len() as f32;
        let direction = Vec2::angled(TAU * (turns_from_top - 0.25));
        let tile = Rect::from_center_size(middle + direction * RADIUS, MENU_TILE);
        let is_choice = menu.choice == Some(index);
        let button = Button::tile(item.name, item.icon, item.command.clone());
        button.chosen(item.command == tool_in_hand).paint(&painter, tile, is_choice);
        if is_choice {
            painter.rect_stroke(tile, theme::ROUNDING, theme::HIGHLIGHT, StrokeKind::Outside);
        }
        form.register(format!("{} (menu)", item.name), tile);
    }
}
