//! The panel that moves the view, or the table.

use super::build;
use crate::input::Action;
use crate::player::{Destination, ViewCommand};
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::icons::Icon;
use crate::ui::state::UiState;

pub fn view(form: &mut Form, state: &UiState) {
    let open_end = Button::tile("Open end", Icon::Target, Action::ShowOpenEnd)
        .enabled(state.view().open_end().is_some())
        .help("Go to the open end.");
    let whole_park = Button::tile("Whole park", Icon::Frame, Action::ShowWholePark);
    let walk = Button::tile("Walk", Icon::Person, Action::Walk)
        .help("Step down into the park. To choose where, use Rider.");
    form.set_width(build::WIDTH);
    if !state.game.is_headset() {
        return form.buttons([open_end, whole_park, walk]);
    }

    form.note(&format!("The table, at 1:{:.0}", state.game.table_scale()));
    form.grid(
        3,
        [
            Button::tile("Spin left", Icon::SpinLeft, ViewCommand::Turn(-1.0)),
            whole_park,
            Button::tile("Spin right", Icon::SpinRight, ViewCommand::Turn(1.0)),
            Button::tile("Smaller", Icon::ZoomOut, Action::ZoomOut),
            Button::tile("Bigger", Icon::ZoomIn, Action::ZoomIn),
            Button::tile("Life size", Icon::Station, Destination::LifeSize),
            Button::tile("Lower", Icon::Down, ViewCommand::Raise(-1.0)),
            Button::tile("Raise", Icon::Up, ViewCommand::Raise(1.0)),
            open_end,
        ],
    );
    form.button(walk);
}
