//! What is on each panel, and when it is shown.

mod blueprints;
mod build;
mod challenge;
mod coaster;
mod coaster_type;
mod craft;
mod dialogs;
mod drawing;
mod element;
mod entry;
mod frame_times;
mod graph;
mod guest;
mod guests;
mod hands;
mod import;
mod inspector;
mod keys;
mod land;
mod listing;
mod load;
mod palette;
mod plot;
mod prop;
mod ratings;
mod repair;
mod ride;
mod scenery;
mod settings;
mod status;
mod steppers;
mod toolbar;
mod track;
mod tutorial;
mod view;
mod walk;

use self::build::ToolGroup;
pub use self::guests::THOUGHT_HELP;
use super::form::Form;
use super::panel::Panel;
use super::state::UiState;
use super::tutorial::TutorialStep;
use crate::input::{LEFT, RIGHT};
use crate::player::Mode;

pub fn is_shown(panel: Panel, state: &UiState) -> bool {
    let is_building = state.game.is_building();
    let has_dialog = state.dialog.is_some() && state.typed_in_place().is_none();
    match panel {
        Panel::FrameTimes => state.settings().graphics.overlay,
        Panel::LeftLabel => state.labels[LEFT].is_some() || state.message_at(LEFT).is_some(),
        Panel::RightLabel => {
            state.tool_tip.is_some()
                || state.labels[RIGHT].is_some()
                || state.message_at(RIGHT).is_some()
        }
        Panel::Radial => state.radial.is_some(),
        Panel::Dialog => has_dialog,
        Panel::Alert => state.game.autosave_failure.is_some(),
        _ if has_dialog => false,
        Panel::Palette => state.shows_palette && state.radial.is_none(),
        Panel::Park | Panel::Inspector => state.shows_panels,
        Panel::Build | Panel::View => state.shows_panels && state.game.is_headset(),
        Panel::Drawing => state.shows_panels && state.tabs.drawing.is_some(),
        Panel::Status => state.shows_panels || !state.game.is_headset(),
        Panel::Ride => !is_building,
        Panel::Challenge => is_building && state.game.cash().is_some(),
        Panel::Graph => {
            let is_on_track = ToolGroup::of(state.view().tool()) == ToolGroup::Track;
            let is_wanted = state.settings().graph || graph::force_section(state).is_some();
            state.shows_panels && is_on_track && is_wanted && state.tutorial.is_none()
        }
        Panel::Tutorial => match state.game.player.mode() {
            // In a headset it stands where the panels do.
            Mode::Build => {
                state.tutorial.is_some() && !(state.game.is_headset() && state.shows_panels)
            }
            Mode::Ride(ride) => {
                ride.is_waiting && state.tutorial.and_then(TutorialStep::number).is_some()
            }
            Mode::Walk(_) | Mode::Drive(_) => false,
        },
    }
}

pub fn fill(panel: Panel, form: &mut Form, state: &UiState) {
    match panel {
        Panel::Drawing => drawing::drawing(form, state),
        Panel::Park => toolbar::toolbar(form, state),
        Panel::Build => build::build(form, state),
        Panel::View => view::view(form, state),
        Panel::Inspector => inspector::inspector(form, state),
        Panel::Status => status::status(form, state),
        Panel::Challenge => challenge::challenge(form, state),
        Panel::Alert => status::alert(form, state),
        Panel::Graph => graph::graph(form, state),
        Panel::Tutorial => tutorial::tutorial(form, state),
        Panel::Ride => match state.game.player.mode() {
            Mode::Build => {}
            Mode::Walk(on_foot) => walk::walk(form, state, on_foot),
            Mode::Ride(aboard) => ride::ride(form, state, aboard),
            Mode::Drive(drive) => craft::helm(form, state, drive),
        },
        Panel::FrameTimes => frame_times::frame_times(form, state.frame_stats),
        Panel::Dialog => dialogs::dialog(form, state),
        Panel::LeftLabel => hands::label(form, state, LEFT),
        Panel::RightLabel => hands::label(form, state, RIGHT),
        Panel::Radial => hands::radial(form, state),
        Panel::Palette => palette::palette(form, state),
    }
}
