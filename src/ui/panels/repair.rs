//! What Make it work would change.

use std::mem::discriminant;

use crate::track::{Layout, Section};
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;
use egui::FontId;

const MACHINERY: [(Section, &str); 4] = [
    (Section::STATION, "station"),
    (Section::LIFT, "lift"),
    (Section::LAUNCH, "launch"),
    (Section::BRAKE, "brakes"),
];
/// Lengths that differ by fewer metres than this are the same.
const SAME_LENGTH: f64 = 0.05;

pub fn summary(form: &mut Form, state: &UiState, font: FontId) {
    if state.view().is_shaping() {
        return form.text("Looking for the least change…", font, theme::QUIET);
    }
    let before = state.view().coaster();
    let after = state.view().shown_coaster();
    let mut text = String::new();
    for (kind, name) in MACHINERY {
        let added = length_of(kind, after.layout()) - length_of(kind, before.layout());
        if added > 1.0 {
            text += &format!("Adds {} of {name}. ", state.units().length(added));
        }
    }
    if (after.layout().length() - before.layout().length()).abs() > SAME_LENGTH {
        text += "Reshapes the track that is shown in blue. ";
    }
    let parametric = |layout: &Layout| {
        layout.track().elements().iter().filter(|laid| laid.kind().is_parametric()).count()
    };
    match parametric(before.layout()).saturating_sub(parametric(after.layout())) {
        0 => {}
        1 => text += "One element becomes hand-shaped. ",
        lost => text += &format!("{lost} elements become hand-shaped. "),
    }
    match state.view().props_to_clear() {
        0 => {}
        1 => text += "Takes away the piece of scenery that is in the way. ",
        props => text += &format!("Takes away {props} pieces of scenery that are in the way. "),
    }
    let left = after.report.warnings.len();
    text += &format!("Warnings: {} now, and {left} after this.", before.report.warnings.len());
    form.text(&text, font, if left == 0 { theme::GOOD } else { theme::QUIET });
}

fn length_of(kind: Section, layout: &Layout) -> f64 {
    let of_kind =
        layout.pieces().iter().filter(|piece| discriminant(&piece.section) == discriminant(&kind));
    of_kind.map(|piece| piece.span.length()).sum()
}
