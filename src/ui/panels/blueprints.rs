//! The list of blueprints, each with its picture.

use egui::{Rect, vec2};

use super::listing::{listed_row, pager};
use crate::storage::{BlueprintContents, BlueprintListing, ListedBlueprint, StorageCommand};
use crate::ui::form::Form;
use crate::ui::line_picture::LinePicture;
use crate::ui::state::UiState;
use crate::ui::{theme, thumbnails};

/// In points.
const PICTURE_WIDTH: f32 = 110.0;

pub fn blueprints(form: &mut Form, state: &UiState, listing: &BlueprintListing) {
    for blueprint in &listing.blueprints {
        listed(form, state, blueprint);
    }
    if listing.blueprints.is_empty() {
        let advice = "There are none yet. Select an element, a coaster or some scenery, and press Blueprint.";
        form.text(advice, theme::BODY, theme::QUIET);
    }
    form.note(&format!(
        "Each is one file in {}. Put a friend's there, or drop it on the window.",
        listing.folder.display()
    ));
    pager(form, listing.page, listing.pages, StorageCommand::ListBlueprints);
}

fn listed(form: &mut Form, state: &UiState, blueprint: &ListedBlueprint) {
    let about = match &blueprint.contents {
        None => "It cannot be read".into(),
        Some(BlueprintContents::Scenery(props)) if props.len() == 1 => {
            "One piece of scenery".into()
        }
        Some(BlueprintContents::Scenery(props)) => format!("{} pieces of scenery", props.len()),
        Some(BlueprintContents::Track { is_whole, length, .. }) => {
            let kind = if *is_whole { "A whole coaster" } else { "A stretch" };
            format!("{kind} of {}", state.units().length(*length))
        }
    };
    let open = StorageCommand::OpenBlueprint(blueprint.path.clone());
    let picture: Rect = listed_row(form, open, &blueprint.name, &about, PICTURE_WIDTH);
    form.ui.painter().rect_filled(picture, 4, theme::PANEL);
    match &blueprint.contents {
        None => {}
        Some(BlueprintContents::Track { line, .. }) => {
            LinePicture::of(line).paint(form.ui.painter(), picture.shrink2(vec2(6.0, 6.0)))
        }
        Some(BlueprintContents::Scenery(props)) => {
            let assets = &state.view().park.assets;
            let thumbnail = thumbnails::of_group(&blueprint.path, props, assets, form.ui.ctx());
            thumbnails::paint(&thumbnail, form.ui.painter(), picture.center());
        }
    }
}
