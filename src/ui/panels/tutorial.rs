//! The tutorial's card, which stands where the graph does.

use egui::Align2;

use super::park::middle_width;
use crate::ui::button::Button;
use crate::ui::command::UiCommand;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;
use crate::ui::tutorial::Step;

const BUTTON_WIDTH: f32 = 104.0;

pub fn tutorial(form: &mut Form, state: &UiState) {
    let Some(step) = state.tutorial else { return };
    let card = step.card();
    let title = match step.number() {
        Some(number) => format!("{number} of {}: {}", Step::LESSONS.len(), card.title),
        None => card.title.into(),
    };
    let skip = Button::new("Skip", UiCommand::EndTutorial);
    let buttons = match step {
        // In this order, so that a double click does not land on the first step's Skip.
        Step::Invitation | Step::Starting => {
            vec![Button::new("Show me", UiCommand::StartTutorial).chosen(true), skip]
        }
        Step::Finished => vec![Button::new("Done", UiCommand::EndTutorial).chosen(true)],
        _ => vec![skip],
    };

    form.set_width(middle_width(state));
    form.row(|form| {
        let rect =
            form.space(form.width - buttons.len() as f32 * (BUTTON_WIDTH + theme::GAP), theme::ROW);
        form.ui.painter().text(
            rect.left_center(),
            Align2::LEFT_CENTER,
            title,
            theme::TITLE,
            theme::NOTICE,
        );
        for button in buttons {
            form.button(button.width(BUTTON_WIDTH));
        }
    });
    form.text(
        if state.game.is_headset() { card.in_headset } else { card.with_mouse },
        theme::BODY,
        theme::TEXT,
    );
}
