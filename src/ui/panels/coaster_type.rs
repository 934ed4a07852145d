//! The inspector's page for a coaster's type.

use super::steppers::steppers;
use crate::editor::{CoasterCommand, Quantity};
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::thumbnails;

pub fn coaster_type(form: &mut Form, state: &UiState) {
    let design = state.view().design();
    let catalog = state.game.catalog;
    let context = form.ui.ctx().clone();
    let kinds = catalog.coaster_types.iter().map(|kind| {
        let style = catalog.usual_style(kind);
        let picture =
            thumbnails::of_coaster_type(kind, &style, &state.view().park.assets, &context);
        Button::new(&kind.name, CoasterCommand::Type(kind.clone(), style))
            .thumbnail(picture)
            .chosen(*kind == design.kind)
    });
    form.grid(4, kinds);
    form.note(&design.kind.description);
    steppers(form, state, [Quantity::Heartline, Quantity::RowSpacing]);
    if design.overrides.heartline.or(design.overrides.row_spacing).is_some() {
        let help = "Give it its type's own heartline and row spacing again.";
        form.button(
            Button::new("As the type has them", CoasterCommand::UsualMeasurements).help(help),
        );
    }
}
