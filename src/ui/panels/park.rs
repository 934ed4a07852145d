//! The park's commands, and the status and hint line.

use egui::text::LayoutJob;
use egui::{Color32, TextFormat};

use crate::document::CompiledCoaster;
use crate::editor::ToolKind;
use crate::formats::Units;
use crate::input::Action;
use crate::storage::SettingChange;
use crate::ui::button::Button;
use crate::ui::command::Command;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::Form;
use crate::ui::icons::Icon;
use crate::ui::state::UiState;
use crate::ui::theme;

/// In points.
const TILE_WIDTH: f32 = 58.0;
const GROUP_GAP: f32 = 10.0;
const PARK_WIDTH: f32 = 10.0 * TILE_WIDTH + 9.0 * theme::GAP + 2.0 * GROUP_GAP;
const DESKTOP_MIDDLE_WIDTH: f32 = 740.0;

/// The width of the panels in the middle of the view.
pub fn middle_width(state: &UiState) -> f32 {
    if state.game.is_headset() { PARK_WIDTH } else { DESKTOP_MIDDLE_WIDTH }
}

fn tile(name: &str, icon: Icon, command: impl Into<Command>) -> Button {
    Button::tile(name, icon, command).width(TILE_WIDTH)
}

pub fn park(form: &mut Form, state: &UiState) {
    let history = state.game.history;
    let shows_graph = state.settings().graph;
    form.set_width(PARK_WIDTH);
    form.row(|form| {
        form.button(tile("New", Icon::New, Action::NewPark).help("Start a new park."));
        form.button(tile("Load", Icon::Load, Action::Load).help("Open a saved park."));
        form.button(tile("Save", Icon::Save, Action::Save).help("Save this park."));
        form.button(
            tile("Save as", Icon::SaveAs, Action::SaveAs).help("Save it under another name."),
        );
        form.button(
            tile("Settings", Icon::Settings, DialogCommand::ShowSettings)
                .help("Comfort, the picture, sound, units and keys."),
        );
        form.button(tile("Quit", Icon::Leave, Action::Quit).help("Leave the game."));
        form.ui.add_space(GROUP_GAP);
        form.button(
            tile("Undo", Icon::Undo, Action::Undo)
                .enabled(history.can_undo())
                .help("Take back the last change."),
        );
        form.button(
            tile("Redo", Icon::Redo, Action::Redo)
                .enabled(history.can_redo())
                .help("Make it again."),
        );
        form.ui.add_space(GROUP_GAP);
        let graph =
            tile("Graph", Icon::Graph, SettingChange::Graph(!shows_graph)).chosen(shows_graph);
        form.button(graph.help("Show the speed and the forces along the track."));
        form.button(tile("Ride", Icon::Ride, Action::Ride).primary().help("Get into the train."));
    });
}

pub fn status(form: &mut Form, state: &UiState) {
    form.set_width(middle_width(state));
    if state.game.is_building() {
        let unsaved = if state.game.has_unsaved { " (not saved)" } else { "" };
        let title = format!("{}{unsaved}", state.view().park.design.name);
        let mut verdict = Verdict::of(state.view().shown_coaster(), state.units());
        if let ToolKind::Offer(_) = state.view().tool() {
            verdict.text.insert_str(0, "If you build this: ");
        } else if !state.view().shown_coaster().report.warnings.is_empty()
            && !state.game.editor.grasp().is_drag()
        {
            let remedy = if state.game.is_headset() {
                " Or take Mend from the palette."
            } else {
                " Or press {MakeItWork} to make it work."
            };
            verdict.text += &state.game.input.bindings.fill(remedy);
        }
        let mut line = LayoutJob::default();
        line.append(&title, 0.0, TextFormat::simple(theme::BODY, theme::TEXT));
        line.append(&verdict.text, 14.0, TextFormat::simple(theme::BODY, verdict.ink));
        form.ui.add(egui::Label::new(line).wrap());
    }
    match state.notice {
        _ if state.view().refusal().is_some() => {
            form.text(&state.hint, theme::BODY, theme::WARNING)
        }
        Some(notice) => form.text(notice, theme::BODY, theme::NOTICE),
        None => form.text(&state.hint, theme::BODY, theme::QUIET),
    }
}

pub fn alert(form: &mut Form, state: &UiState) {
    let Some(cause) = state.game.autosave_failure else { return };
    form.set_width(PARK_WIDTH);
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
        if let Some(warning) = report.warnings.first() {
            Self {
                text: format!("{} {}", warning.kind.message(), warning.kind.remedy()),
                ink: theme::WARNING,
            }
        } else if report.completes {
            let lap = report.statistics.duration;
            let speed = units.speed(report.statistics.top_speed);
            let force = Units::force(report.statistics.max_vertical_g);
            Self {
                text: format!("{length} · {lap:.0} s a lap · {speed} · {force}"),
                ink: theme::GOOD,
            }
        } else {
            Self { text: format!("{length} · not yet a circuit"), ink: theme::QUIET }
        }
    }
}
