//! The tutorial's card, which stands where the graph does.

use super::form::{Button, Form};
use super::park_panels::middle_width;
use super::{State, theme};
use crate::game::command::TutorialCommand;
use crate::game::tutorial::Step;

const BUTTON: f32 = 104.0;

pub fn tutorial(form: &mut Form, state: &State) {
    let Some(step) = state.tutorial else { return };
    let (card, width) = (step.card(), middle_width(state));
    let (answers, title): (&[_], _) = match step.number() {
        Some(number) => (
            &[("Skip", TutorialCommand::End)],
            format!("{number} of {}: {}", Step::LESSONS.len(), card.title),
        ),
        None if step == Step::Finished => (&[("Done", TutorialCommand::End)], card.title.into()),
        // In this order, so that a double click does not land on the first step's Skip.
        None => (
            &[("Show me", TutorialCommand::Start), ("Skip", TutorialCommand::End)],
            card.title.into(),
        ),
    };
    form.width(width);
    form.row(|form| {
        let room = egui::vec2(width - answers.len() as f32 * (BUTTON + theme::GAP), theme::ROW);
        let (rect, _) = form.ui.allocate_exact_size(room, egui::Sense::hover());
        form.ui.painter().text(
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            title,
            theme::TITLE,
            theme::NOTICE,
        );
        for &(label, command) in answers {
            form.button(Button::text(label, BUTTON).chosen(label != "Skip"), command);
        }
    });
    form.text(card.texts[usize::from(state.scale.is_some())], theme::BODY, theme::TEXT);
}
