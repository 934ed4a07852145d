//! The tutorial's card.

use egui::Align2;

use super::status::middle_width;
use crate::input::Action;
use crate::ui::button::Button;
use crate::ui::command::UiCommand;
use crate::ui::form::Form;
use crate::ui::galleys::WriteText;
use crate::ui::state::UiState;
use crate::ui::theme;
use crate::ui::tutorial::TutorialStep;

const BUTTON_WIDTH: f32 = 92.0;
const HEADSET_WIDTH: f32 = 360.0;

pub fn tutorial(form: &mut Form, state: &UiState) {
    let Some(step) = state.tutorial else { return };
    let card = step.card(&state.game);
    let title = match step.number() {
        Some(number) => format!("{number} of {}: {}", TutorialStep::LESSONS.len(), card.title),
        None => card.title.into(),
    };
    let skip = Button::new("Skip", UiCommand::EndTutorial);
    let buttons = match step {
        // In this order, so that a double click does not land on the first step's Skip.
        TutorialStep::Invitation | TutorialStep::Starting => {
            vec![Button::new("Show me", UiCommand::StartTutorial).chosen(true), skip]
        }
        TutorialStep::Finished => vec![Button::new("Done", UiCommand::EndTutorial).chosen(true)],
        // A bare hand shows no palette until its palm is turned up.
        TutorialStep::Ride | TutorialStep::RideAgain
            if state.game.is_headset() && state.game.is_building() =>
        {
            vec![Button::new("Ride", Action::Ride).primary(), skip]
        }
        _ => vec![skip],
    };

    form.set_width(if state.game.is_headset() { HEADSET_WIDTH } else { middle_width(state) });
    form.row(|form| {
        let rect =
            form.space(form.width - buttons.len() as f32 * (BUTTON_WIDTH + theme::GAP), theme::ROW);
        form.ui.painter().write(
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
    form.text(card.text, theme::BODY, theme::TEXT);
}
