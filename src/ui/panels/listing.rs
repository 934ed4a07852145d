//! What the lists of parks, blueprints and scenery have in common.

use egui::{Align2, Rect, Vec2, vec2};

use crate::storage::{Shelf, StorageCommand};
use crate::ui::button::Button;
use crate::ui::command::Command;
use crate::ui::form::Form;
use crate::ui::galleys::WriteText;
use crate::ui::theme;

/// In points.
pub const PLAN_SIDE: f32 = 56.0;
const PLAN_MARGIN: f32 = 3.0;

/// For a list of more than one page.
pub fn pager<C: Into<Command>>(
    form: &mut Form,
    page: usize,
    pages: usize,
    list: impl Fn(usize) -> C,
) {
    if pages < 2 {
        return;
    }
    let third = form.share(3);
    form.row(|form| {
        form.button(
            Button::new("Back", list(page.saturating_sub(1))).width(third).enabled(page > 0),
        );
        form.cell(&format!("{} of {pages}", page + 1), third, Align2::CENTER_CENTER, theme::QUIET);
        form.button(Button::new("More", list(page + 1)).width(third).enabled(page + 1 < pages));
    });
}

/// A button with a name and a line about it. Gives the room for its picture.
pub fn listed_row(
    form: &mut Form,
    command: StorageCommand,
    name: &str,
    about: &str,
    picture_width: f32,
) -> Rect {
    let row =
        Rect::from_min_size(form.ui.cursor().min, vec2(form.width, PLAN_SIDE + 2.0 * PLAN_MARGIN));
    form.button(Button::new("", command).named(name).height(row.height()));
    let painter = form.ui.painter().with_clip_rect(row);
    let left = row.left_center() + vec2(picture_width + 16.0, 0.0);
    painter.write(left - vec2(0.0, 10.0), Align2::LEFT_CENTER, name, theme::BODY, theme::TEXT);
    painter.write(left + vec2(0.0, 12.0), Align2::LEFT_CENTER, about, theme::SMALL, theme::QUIET);
    Rect::from_min_size(row.min + Vec2::splat(PLAN_MARGIN), vec2(picture_width, PLAN_SIDE))
}

/// `make` gives the button its look.
pub fn challenges_button(make: impl FnOnce(Command) -> Button) -> Button {
    make(StorageCommand::List { shelf: Shelf::Challenges, page: 0 }.into())
        .named("List challenges")
        .help("Small parks with a budget, and three stars to win in each.")
}
