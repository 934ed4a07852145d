//! The graph: of speed and forces along the ride, or of a force section's curves.

mod controls;
mod curves;
mod keys;
mod ride;

use super::status::middle_width;
use crate::track::{Element, ElementKind};
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

/// In points: the room for the axes' labels.
const AXIS_WIDTH: f32 = 32.0;
const AXIS_HEIGHT: f32 = 15.0;

pub fn graph(form: &mut Form, state: &UiState) {
    form.set_width(middle_width(state));
    match force_section(state) {
        Some(element) => keys::keys(form, state, &element),
        None => ride::ride(form, state),
    }
}

/// The one that is selected or on offer.
pub fn force_section(state: &UiState) -> Option<Element> {
    state.view().element().filter(|element| element.kind == ElementKind::ForceSection)
}

/// Room for a plot of some height, inside the room for its axes.
fn plot_rect(form: &mut Form, height: f32) -> egui::Rect {
    let whole = form.space(form.width, height + AXIS_HEIGHT);
    let rect = whole.with_min_x(whole.left() + AXIS_WIDTH).with_max_y(whole.bottom() - AXIS_HEIGHT);
    form.ui.painter().rect_filled(rect, 4, theme::PAPER);
    rect
}
