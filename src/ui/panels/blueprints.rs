//! The list of blueprints, each with its picture.

use egui::{Rect, vec2};

use super::load::{listed_row, pager};
use crate::storage::{BlueprintListing, ListedBlueprint, StorageCommand};
use crate::ui::form::Form;
use crate::ui::line_picture::LinePicture;
use crate::ui::state::UiState;
use crate::ui::theme;

/// In points.
const PICTURE_WIDTH: f32 = 110.0;

pub fn blueprints(form: &mut Form, state: &UiState, listing: &BlueprintListing) {
    for blueprint in &listing.blueprints {
        listed(form, state, blueprint);
    }
    if listing.blueprints.is_empty() {
        let advice =
            "There are none yet. Select an element, a stretch or a coaster, and press Blueprint.";
        form.text(advice, theme::BODY, theme::QUIET);
    }
    form.note(&format!(
        "Each is one file in {}. Put a friend's there, or drop it on the window.",
        listing.folder.display()
    ));
    pager(form, listing.page, listing.pages, StorageCommand::ListBlueprints);
}

fn listed(form: &mut Form, state: &UiState, blueprint: &ListedBlueprint) {
    let about = blueprint.contents.as_ref().map_or("It cannot be read".into(), |contents| {
        let kind = if contents.is_whole { "A whole coaster" } else { "A stretch" };
        format!("{kind} of {}", state.units().length(contents.length))
    });
    let open = StorageCommand::OpenBlueprint(blueprint.path.clone());
    let picture: Rect = listed_row(form, open, &blueprint.name, &about, PICTURE_WIDTH);
    form.ui.painter().rect_filled(picture, 4, theme::PANEL);
    if let Some(contents) = &blueprint.contents {
        LinePicture::of(&contents.line).paint(form.ui.painter(), picture.shrink2(vec2(6.0, 6.0)));
    }
}
