//! The park's commands, and the status and hint line.

use super::form::{Button, Form};
use super::icons::Icon;
use super::{State, theme};
use crate::formats::Units;
use crate::game::command::{EditCommand, FileCommand, RideCommand, Setting};
use crate::game::document::CompiledCoaster;

const TILE_WIDTH: f32 = 58.0;
const PARK_WIDTH: f32 = 10.0 * TILE_WIDTH + 9.0 * theme::GAP + 20.0;

/// The width of the panels in the middle of the view.
pub fn middle_width(state: &State) -> f32 {
    if state.scale.is_some() { PARK_WIDTH } else { 740.0 }
}

pub fn park(form: &mut Form, state: &State) {
    let tile = |name, icon, help| Button::tile(name, icon).width(TILE_WIDTH).help(help);
    let history = state.document.history();
    form.width(PARK_WIDTH);
    form.row(|form| {
        form.button(tile("New", Icon::New, "Start a new park (Ctrl+N)."), FileCommand::New);
        form.button(
            tile("Load", Icon::Load, "Open a saved park (Ctrl+O)."),
            FileCommand::ShowLoad { page: 0 },
        );
        form.button(tile("Save", Icon::Save, "Save this park (Ctrl+S)."), FileCommand::Save);
        form.button(
            tile("Save as", Icon::SaveAs, "Save it under another name (Ctrl+Shift+S)."),
            FileCommand::ShowSaveAs,
        );
        form.button(
            tile("Settings", Icon::Settings, "Comfort, the picture, sound and units."),
            FileCommand::ShowSettings,
        );
        form.button(tile("Quit", Icon::Leave, "Leave the game (Ctrl+Q)."), FileCommand::Quit);
        form.ui.add_space(10.0);
        form.button(
            tile("Undo", Icon::Undo, "Take back the last change (Ctrl+Z).")
                .enabled(history.can_undo()),
            EditCommand::Undo,
        );
        form.button(
            tile("Redo", Icon::Redo, "Make it again (Ctrl+Y).").enabled(history.can_redo()),
            EditCommand::Redo,
        );
        form.ui.add_space(10.0);
        let graph = state.files.settings.graph;
        form.button(
            tile("Graph", Icon::Graph, "Show the speed and the forces along the track.")
                .chosen(graph),
            Setting::Graph(!graph),
        );
        form.button(
            tile("Ride", Icon::Ride, "Get into the train (R).").primary(),
            RideCommand::Board,
        );
    });
}

pub fn status(form: &mut Form, state: &State) {
    form.width(middle_width(state));
    if state.is_building() {
        let unsaved = if state.files.has_unsaved(state.document) { " (not saved)" } else { "" };
        let (verdict, colour) =
            verdict(state.editor.shown(state.document, state.editor.coaster()), state.units());
        let mut line = egui::text::LayoutJob::default();
        line.append(
            &format!("{}{unsaved}", state.document.park().name),
            0.0,
            egui::TextFormat::simple(theme::BODY, theme::TEXT),
        );
        line.append(&verdict, 14.0, egui::TextFormat::simple(theme::BODY, colour));
        form.ui.add(egui::Label::new(line).wrap());
    }
    match state.notice {
        Some(notice) if !state.editor.is_refusing() => {
            form.text(notice, theme::BODY, theme::NOTICE)
        }
        _ => form.text(
            &state.hint.text,
            theme::BODY,
            if state.editor.is_refusing() { theme::WARNING } else { theme::QUIET },
        ),
    }
}

/// What the test run says of a coaster, in a line.
fn verdict(built: &CompiledCoaster, units: Units) -> (String, egui::Color32) {
    let (length, report) = (units.length(built.layout().length()), &built.report);
    match report.warnings.first() {
        Some(warning) => {
            (format!("{} {}", warning.kind.message(), warning.kind.remedy()), theme::WARNING)
        }
        None if report.completes => {
            let (lap, speed) =
                (report.statistics.duration, units.speed(report.statistics.top_speed));
            (
                format!(
                    "{length} · {lap:.0} s a lap · {speed} · {:.1} g",
                    report.statistics.max_vertical_g
                ),
                theme::GOOD,
            )
        }
        None => (format!("{length} · not yet a circuit"), theme::QUIET),
    }
}
