//! The bar along the top. In a window it has every tool, and in a headset only the park's commands.

use super::build::ToolGroup;
use super::listing::challenges_button;
use crate::input::Action;
use crate::storage::StorageCommand;
use crate::ui::button::Button;
use crate::ui::command::Command;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::Form;
use crate::ui::icons::Icon;
use crate::ui::state::UiState;
use crate::ui::tabs::Projection;
use crate::ui::theme;
use crate::ui::toolbar::tool_buttons;

/// In points.
const TILE_WIDTH: f32 = 58.0;
const GROUP_GAP: f32 = 10.0;
pub const HEADSET_WIDTH: f32 = 10.0 * TILE_WIDTH + 9.0 * theme::GAP + 2.0 * GROUP_GAP;
/// In a window a tile is as wide as its label, with this on each side, and this far from the next.
const LABEL_MARGIN: f32 = 6.0;
const TIGHT_GAP: f32 = 2.0;

/// Makes a button of a label, an icon and a command.
type Maker = fn(&'static str, Icon, Command) -> Button;

pub fn toolbar(form: &mut Form, state: &UiState) {
    let groups = if state.game.is_headset() {
        let tile: Maker = |name, icon, command| Button::tile(name, icon, command).width(TILE_WIDTH);
        let last = [graph(state), ride()].map(|button| button.width(TILE_WIDTH));
        vec![files(tile).into(), history(tile, state), last.into()]
    } else {
        form.ui.spacing_mut().item_spacing.x = TIGHT_GAP;
        let icon: Maker = Button::icon;
        let [new, load, save, save_as, settings, quit] = files(icon);
        let challenges = challenges_button(|command| icon("Challenges", Icon::Star, command));
        let [blueprints, export] = exchange(icon);
        let files = vec![new, load, challenges, save, save_as, blueprints, export, settings, quit];
        let tools = tool_buttons(state.view().lasting_tool()).collect();
        let groups = [ToolGroup::Land, ToolGroup::Scenery, ToolGroup::Rides, ToolGroup::Guests]
            .map(|group| group.tile(state));
        let sheets = drawings(state).into_iter().chain([graph(state)]).collect();
        vec![
            files,
            history(icon, state),
            tools,
            groups.into(),
            views(icon, state),
            sheets,
            vec![ride().width(TILE_WIDTH)],
        ]
    };
    form.row(|form| {
        for (index, group) in groups.into_iter().enumerate() {
            form.ui.add_space(if index > 0 { GROUP_GAP } else { 0.0 });
            for button in group {
                let label = form.ui.painter().layout_no_wrap(
                    button.label.clone(),
                    theme::SMALL,
                    theme::TEXT,
                );
                let width = button.width.unwrap_or(label.size().x.max(30.0) + 2.0 * LABEL_MARGIN);
                form.button(button.width(width));
            }
        }
    });
}

fn files(make: Maker) -> [Button; 6] {
    [
        make("New", Icon::New, Action::NewPark.into()).help("Start a new park."),
        make("Load", Icon::Load, Action::Load.into())
            .help("Open a saved park, a NoLimits 2 park or a challenge."),
        make("Save", Icon::Save, Action::Save.into())
            .help("Save this park. Save as gives it another name."),
        make("Save as", Icon::SaveAs, Action::SaveAs.into()).help("Save it under another name."),
        make("Settings", Icon::Settings, DialogCommand::ShowSettings.into())
            .help("Comfort, the picture, sound, units and keys."),
        make("Quit", Icon::Leave, Action::Quit.into()).help("Leave the game."),
    ]
}

pub fn exchange(make: Maker) -> [Button; 2] {
    [
        make("Blueprints", Icon::Blueprint, StorageCommand::ListBlueprints(0).into())
            .help("Place a coaster or a stretch that was saved as a blueprint."),
        make("Export", Icon::Export, DialogCommand::ShowExport.into())
            .help("Write this coaster for NoLimits 2, or the park for Blender."),
    ]
}

fn history(make: Maker, state: &UiState) -> Vec<Button> {
    let history = state.game.history;
    vec![
        make("Undo", Icon::Undo, Action::Undo.into())
            .enabled(history.can_undo())
            .help("Take back the last change."),
        make("Redo", Icon::Redo, Action::Redo.into())
            .enabled(history.can_redo())
            .help("Make it again."),
    ]
}

pub fn views(make: Maker, state: &UiState) -> Vec<Button> {
    vec![
        make("Whole park", Icon::Frame, Action::ShowWholePark.into())
            .help("Bring all the track into view."),
        make("Open end", Icon::Target, Action::ShowOpenEnd.into())
            .enabled(state.view().open_end().is_some())
            .help("Go to the open end."),
        make("Walk", Icon::Footprints, Action::Walk.into())
            .help("Step down into the park. To choose where, use Rider."),
    ]
}

pub fn drawings(state: &UiState) -> [Button; 2] {
    let shown = state.tabs.drawing.map(|view| view.projection);
    [
        Button::tile("Plan", Icon::Plan, Action::TogglePlan)
            .chosen(shown == Some(Projection::Plan))
            .help("The track from above, on a grid, with a measuring tape."),
        Button::tile("Side", Icon::Side, Action::ToggleSide)
            .chosen(shown.is_some_and(|shown| shown != Projection::Plan))
            .help("The track from the side, on a grid, with a measuring tape."),
    ]
}

fn graph(state: &UiState) -> Button {
    Button::tile("Graph", Icon::Graph, Action::ToggleGraph)
        .chosen(state.settings().graph)
        .help("Show the speed and the forces along the track, or fold them away.")
}

fn ride() -> Button {
    Button::tile("Ride", Icon::Ride, Action::Ride).primary().help("Get into the train.")
}
