//! What is on each panel, and when it is shown.

mod build;
mod coaster;
mod craft;
mod dialogs;
mod entry;
mod frame_times;
mod graph;
mod hands;
mod inspector;
mod keys;
mod land;
mod load;
mod park;
mod ride;
mod settings;
mod track;
mod tutorial;
mod view;
mod walk;

use self::build::ToolGroup;
use super::form::Form;
use super::panel::Panel;
use super::state::UiState;
use super::tutorial::Step;
use crate::input::{LEFT, RIGHT};
use crate::player::Mode;

pub fn is_shown(panel: Panel, state: &UiState) -> bool {
    let is_building = state.game.is_building();
    match panel {
        Panel::FrameTimes => state.settings().graphics.overlay,
        Panel::LeftLabel => state.labels[LEFT].is_some(),
        Panel::RightLabel => state.labels[RIGHT].is_some(),
        Panel::Radial => state.radial.is_some(),
        Panel::Dialog => state.dialog.is_some(),
        Panel::Alert => state.game.autosave_failure.is_some(),
        _ if state.dialog.is_some() => false,
        Panel::Park | Panel::Build | Panel::View | Panel::Inspector => is_building,
        Panel::Status => is_building || !state.game.is_headset(),
        Panel::Ride => !is_building,
        Panel::Graph => {
            let is_on_track = ToolGroup::of(state.view().tool()) == ToolGroup::Track;
            is_building && is_on_track && state.settings().graph && state.tutorial.is_none()
        }
        Panel::Tutorial => match state.game.player.mode() {
            Mode::Build => state.tutorial.is_some(),
            Mode::Ride(ride) => ride.is_waiting && state.tutorial.and_then(Step::number).is_some(),
            Mode::Walk(_) | Mode::Drive(_) => false,
        },
    }
}

pub fn fill(panel: Panel, form: &mut Form, state: &UiState) {
    match panel {
        Panel::Park => park::park(form, state),
        Panel::Build => build::build(form, state),
        Panel::View => view::view(form, state),
        Panel::Inspector => inspector::inspector(form, state),
        Panel::Status => park::status(form, state),
        Panel::Alert => park::alert(form, state),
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
    }
}
