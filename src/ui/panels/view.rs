//! The headset's panel that moves the table. A window has its share of this on the toolbar.

use super::toolbar;
use crate::input::Action;
use crate::player::{Destination, ViewCommand};
use crate::ui::button::{Button, TILE};
use crate::ui::form::Form;
use crate::ui::icons::Icon;
use crate::ui::state::UiState;
use crate::ui::theme;

const WIDTH: f32 = 3.0 * TILE.x + 2.0 * theme::GAP;

pub fn view(form: &mut Form, state: &UiState) {
    form.set_width(WIDTH);
    form.note(&format!("The table, at 1:{:.0}", state.game.table_scale()));
    form.buttons(toolbar::views(Button::tile, state));
    let moves = [
        Button::tile("Spin left", Icon::SpinLeft, ViewCommand::Turn(-1.0)),
        Button::tile("Spin right", Icon::SpinRight, ViewCommand::Turn(1.0)),
        Button::tile("Life size", Icon::Station, Destination::LifeSize),
        Button::tile("Smaller", Icon::ZoomOut, Action::ZoomOut),
        Button::tile("Bigger", Icon::ZoomIn, Action::ZoomIn),
    ];
    let heights = [
        Button::tile("Lower", Icon::Down, ViewCommand::Raise(-1.0)),
        Button::tile("Raise", Icon::Up, ViewCommand::Raise(1.0)),
    ];
    let [plan, side] = toolbar::drawings(state);
    form.grid(3, moves.into_iter().chain([plan]).chain(heights).chain([side]));
    form.buttons(toolbar::exchange(|label, _, command| Button::new(label, command)));
}
