//! The line that says how the ride runs and what can be done, and the alert.

use egui::text::LayoutJob;
use egui::{Color32, TextFormat};

use super::toolbar::HEADSET_WIDTH;
use crate::document::{Closure, CompiledCoaster, Misfit, RideId};
use crate::editor::ToolKind;
use crate::formats::{Colouring, Units};
use crate::input::Action;
use crate::park::prices::in_dollars;
use crate::sim::Tempo;
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::hint::first_misfit;
use crate::ui::state::UiState;
use crate::ui::theme;

/// In points.
const DESKTOP_MIDDLE_WIDTH: f32 = 640.0;
const UNDO_WIDTH: f32 = 70.0;

/// The width of the panels in the middle of the view.
pub fn middle_width(state: &UiState) -> f32 {
    if state.game.is_headset() { HEADSET_WIDTH } else { DESKTOP_MIDDLE_WIDTH }
}

pub fn status(form: &mut Form, state: &UiState) {
    form.set_width(middle_width(state));
    let is_small = state.game.is_building() && !state.game.is_headset();
    let font = if is_small { theme::SMALL } else { theme::BODY };
    if state.game.is_building() {
        let unsaved = if state.game.has_unsaved { " (not saved)" } else { "" };
        let title = format!("{}{unsaved}", state.view().park.design.name);
        let verdict = verdict(state);
        let mut line = LayoutJob::default();
        line.append(&title, 0.0, TextFormat::simple(font.clone(), theme::TEXT));
        for (text, ink) in standing(state) {
            line.append(&text, 14.0, TextFormat::simple(font.clone(), ink));
        }
        line.append(&verdict.text, 14.0, TextFormat::simple(font.clone(), verdict.ink));
        form.paragraph(line);
    }
    match state.notice {
        _ if state.view().refusal().is_some() => form.text(&state.hint, font, theme::WARNING),
        Some(notice) if state.offers_undo => form.row(|form| {
            form.button(
                Button::new("Undo", Action::Undo)
                    .named("Undo removal")
                    .width(UNDO_WIDTH)
                    .chosen(true),
            );
            form.text(notice, font, theme::NOTICE);
        }),
        Some(notice) => form.text(notice, font, theme::NOTICE),
        None => form.text(&state.hint, font, theme::QUIET),
    }
}

/// The clock and the colours, unless they are as usual, and what is being spent.
fn standing(state: &UiState) -> impl Iterator<Item = (String, Color32)> {
    let game = &state.game;
    let tempo = match game.tempo {
        Tempo::Paused => Some("Paused"),
        Tempo::Normal => None,
        Tempo::Fast => Some("Fast"),
    };
    let spending = game.price().zip(game.cash()).map(|(price, cash)| match price {
        ..0 => (format!("Refunds {}", in_dollars(-price)), theme::GOOD),
        _ => (
            format!("Costs {} of your {}", in_dollars(price), in_dollars(cash)),
            if price > cash { theme::WARNING } else { theme::NOTICE },
        ),
    });
    // The graph has no button to show these by.
    let colouring = match state.settings().colouring {
        Colouring::Delight => Some("Coloured by delight"),
        Colouring::Discomfort => Some("Coloured by discomfort"),
        _ => None,
    };
    tempo.into_iter().chain(colouring).map(|text| (text.into(), theme::NOTICE)).chain(spending)
}

fn verdict(state: &UiState) -> Verdict {
    let coaster = state.view().shown_coaster();
    let mut verdict = Verdict::of(coaster, state.units());
    let lacks_speed =
        coaster.misfits.iter().any(|misfit| matches!(misfit.why, Misfit::TooSlow { .. }));
    let has_a_remedy = !coaster.report.warnings.is_empty() && !lacks_speed;
    if let ToolKind::Offer(_) = state.view().tool() {
        verdict.text.insert_str(0, "If you build this: ");
    } else if has_a_remedy && !state.game.editor.grasp().is_drag() {
        let remedy = if state.game.is_headset() {
            " Try Make it work, under Figures."
        } else {
            " Press {MakeItWork} to make it work."
        };
        verdict.text += &state.game.input.bindings.fill(remedy);
    } else if state
        .view()
        .park
        .access
        .ride(RideId::Coaster(coaster.id))
        .is_some_and(|ride| ride.closure == Some(Closure::Unreachable))
    {
        verdict = Verdict {
            text: format!("{} {}", Closure::Unreachable.reason(), "Clear a way to its station."),
            ink: theme::WARNING,
        };
    }
    verdict
}

pub fn alert(form: &mut Form, state: &UiState) {
    let Some(cause) = state.game.autosave_failure else { return };
    form.set_width(HEADSET_WIDTH);
    let advice = "Autosave is not working, so save by hand. It keeps trying.";
    form.text(advice, theme::BODY, theme::TEXT);
    form.text(cause, theme::SMALL, theme::TEXT);
}

/// What the test run says of a coaster, in a line.
pub struct Verdict {
    pub text: String,
    pub ink: Color32,
}

impl Verdict {
    /// Without the remedy.
    pub fn in_brief(coaster: &CompiledCoaster, units: Units) -> Self {
        match coaster.report.warnings.first() {
            Some(warning) => Self { text: warning.kind.message().into(), ink: theme::WARNING },
            None => Self::of(coaster, units),
        }
    }

    fn of(coaster: &CompiledCoaster, units: Units) -> Self {
        let length = units.length(coaster.layout().length());
        let report = &coaster.report;
        if let Some(text) = first_misfit(coaster, units) {
            Self { text, ink: theme::WARNING }
        } else if let Some(warning) = report.warnings.first() {
            Self {
                text: format!("{} {}", warning.kind.message(), warning.kind.remedy()),
                ink: theme::WARNING,
            }
        } else if report.completes {
            let lap = report.statistics.duration;
            let speed = units.speed(report.statistics.top_speed);
            let force = Units::force(report.statistics.rated.most_load);
            Self {
                text: format!("{length} · {lap:.0} s a lap · {speed} · {force}"),
                ink: theme::GOOD,
            }
        } else {
            Self { text: format!("{length} · not yet a circuit"), ink: theme::QUIET }
        }
    }
}
