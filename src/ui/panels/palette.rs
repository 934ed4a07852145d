//! The tray that the palette's models stand on.

use super::repair;
use super::status::Verdict;
use super::track::answers_to_offer;
use crate::editor::{Offer, ToolKind};
use crate::input::Action;
use crate::ui::button::Button;
use crate::ui::command::{Command, UiCommand};
use crate::ui::form::Form;
use crate::ui::palette::{COLUMNS, PaletteItem, items};
use crate::ui::state::UiState;
use crate::ui::theme;

/// In points.
const TILE_WIDTH: f32 = 62.0;
const WIDTH: f32 = COLUMNS as f32 * (TILE_WIDTH + theme::GAP) - theme::GAP;

pub fn palette(form: &mut Form, state: &UiState) {
    let stands = items(state.shows_panels).iter().map(|item| stand(item, state));
    if state.shows_panels {
        form.set_width(TILE_WIDTH);
        return form.grid(1, stands);
    }
    form.set_width(WIDTH);
    form.grid(COLUMNS, stands);
    if let ToolKind::Offer(offer) = state.view().tool() {
        form.buttons(answers_to_offer(state, "palette"));
        if matches!(offer, Offer::Repair(_)) && state.view().refusal().is_none() {
            repair::summary(form, state, theme::SMALL);
        }
    } else {
        let verdict = Verdict::in_brief(state.view().shown_coaster(), state.units());
        form.text(&verdict.text, theme::SMALL, verdict.ink);
    }
}

fn stand(item: &PaletteItem, state: &UiState) -> Button {
    let button =
        Button::stand(item.name, item.command.clone()).named(format!("{} (palette)", item.name));
    match &item.command {
        Command::Action(Action::Ride) => button.primary(),
        Command::Ui(UiCommand::TogglePanels) => button.chosen(state.shows_panels),
        command => button.chosen(*command == state.view().tool().clone().into()),
    }
}
