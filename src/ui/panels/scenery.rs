//! The palette of scenery: a page for each theme, one for the player's own models, and a search.

use super::land::brush_width;
use super::listing::pager;
use crate::catalog::{Handle, Record, SceneryType};
use crate::editor::{CoasterCommand, PropCommand, ToolKind};
use crate::storage::StorageCommand;
use crate::ui::button::Button;
use crate::ui::command::UiCommand;
use crate::ui::dialog::EntryPurpose;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::tabs::{SceneryShelf, Tabs};
use crate::ui::thumbnails;

const COLUMNS: usize = 3;
const KINDS_A_PAGE: usize = 12;

pub fn scenery(form: &mut Form, state: &UiState) {
    tools(form, state);
    shelves(form, state);
    let kinds = listed(state);
    let pages = kinds.len().div_ceil(KINDS_A_PAGE);
    let page = state.tabs.scenery_page.min(pages.saturating_sub(1));
    let context = form.ui.ctx().clone();
    let lays_rows = matches!(state.view().tool(), ToolKind::Row(_));
    let button = |&kind: &&Handle<SceneryType>| {
        let tool =
            if lays_rows && kind.spacing.is_some() { ToolKind::Row } else { ToolKind::Place };
        Button::new(&kind.name, tool(kind.clone()))
            .chosen(kind_in_hand(state) == Some(kind))
            .thumbnail(thumbnails::of_scenery(kind, &state.view().park.assets, &context))
    };
    form.grid(COLUMNS, kinds.iter().skip(page * KINDS_A_PAGE).take(KINDS_A_PAGE).map(button));
    pager(form, page, pages, |scenery_page| Tabs { scenery_page, ..state.tabs });
    footer(form, state, kinds.is_empty());
}

fn kind_in_hand<'a>(state: &UiState<'a>) -> Option<&'a Handle<SceneryType>> {
    match state.view().tool() {
        ToolKind::Place(kind) | ToolKind::Row(kind) => Some(kind),
        _ => None,
    }
}

pub fn tools(form: &mut Form, state: &UiState) {
    let in_hand = state.view().tool();
    let button =
        |name: &str, tool: ToolKind| Button::new(name, tool.clone()).chosen(tool == *in_hand);
    let row = match in_hand {
        ToolKind::Row(kind) => Button::new("Row", ToolKind::Place(kind.clone())).chosen(true),
        ToolKind::Place(kind) => Button::new("Row", ToolKind::Row(kind.clone())),
        _ => Button::new("Row", ToolKind::Row(state.game.catalog.scenery.stock("fence"))),
    };
    let search = DialogCommand::Ask(EntryPurpose::ScenerySearch, state.search.into());
    form.buttons([
        button("Select", ToolKind::Arrange).help("Select a piece of scenery, or drag it."),
        button("Many", ToolKind::Gather)
            .help("Sweep over several, to move, copy or save them together."),
        row.help("Lay a row of fences, lamps or whatever is in hand, in one stroke."),
        Button::new("Search", search)
            .chosen(!state.search.is_empty())
            .help("Find a piece by its name."),
    ]);
    if *in_hand == ToolKind::Gather {
        brush_width(form, state);
    }
}

fn shelves(form: &mut Form, state: &UiState) {
    let tab = |name: &str, shelf: SceneryShelf| {
        Button::new(name, UiCommand::ShowScenery(shelf))
            .named(format!("{name} page"))
            .chosen(state.search.is_empty() && shelf == state.tabs.scenery)
    };
    let themes = state.game.catalog.themes.iter().enumerate();
    let tabs = themes.map(|(number, theme)| tab(&theme.name, SceneryShelf::Theme(number)));
    form.buttons(tabs.chain([tab("Yours", SceneryShelf::OwnModels)]));
}

fn listed<'a>(state: &UiState<'a>) -> Vec<&'a Handle<SceneryType>> {
    let catalog = state.game.catalog;
    let own = state.view().park.land().models.iter().map(|model| &model.kind);
    let wanted = state.search.to_lowercase();
    let is_listed = |kind: &&Handle<SceneryType>| match state.tabs.scenery {
        _ if !wanted.is_empty() => {
            let effect =
                kind.effect.map_or(String::new(), |emitter| format!("{:?} effect", emitter.kind));
            let sign = if kind.sign.is_some() { "sign" } else { "" };
            let light = if kind.lights_ground { "light lamp" } else { "" };
            let words =
                format!("{} {} {effect} {sign} {light}", kind.theme, kind.name).to_lowercase();
            wanted.split_whitespace().all(|word| words.contains(word))
        }
        SceneryShelf::Theme(number) => kind.theme == catalog.themes[number].id(),
        SceneryShelf::OwnModels => kind.is_own_model(),
    };
    catalog.scenery.iter().chain(own).filter(is_listed).collect()
}

fn footer(form: &mut Form, state: &UiState, is_empty: bool) {
    let view = state.view();
    if let Some(model) =
        view.park.land().models.iter().find(|model| Some(&model.kind) == kind_in_hand(state))
    {
        let [width, height, depth] =
            model.size.to_array().map(|side| state.units().fine_length(side));
        let size = format!("{width} wide, {depth} deep and {height} high.");
        form.note(&view.park.landscape.models.fault_of(model).unwrap_or(size));
        let remove = Button::new("Remove this model", PropCommand::RemoveModel(model.kind.clone()));
        return form.button(
            remove.destructive().help("Take it off the palette, with all that are placed."),
        );
    }
    match state.tabs.scenery {
        _ if !state.search.is_empty() && is_empty => {
            form.note(&format!("Nothing is called “{}”.", state.search))
        }
        _ if !state.search.is_empty() => {}
        SceneryShelf::OwnModels => {
            form.note("Drop a .glb or .gltf file on the window. Or put it in the saves folder, and choose it under Load.");
            form.button(
                Button::new("Blueprints", StorageCommand::ListBlueprints(0))
                    .help("Set down scenery that was saved as a blueprint."),
            );
        }
        SceneryShelf::Theme(number) => {
            let theme = &state.game.catalog.themes[number];
            if theme.station.is_some() && *theme != view.design().look.theme {
                let label = format!("{} station and tunnels", theme.name);
                let help = "Give the coaster in hand this theme. Its Look page has the others.";
                form.button(
                    Button::new(label, CoasterCommand::Theme(theme.clone())).primary().help(help),
                );
            }
        }
    }
}
