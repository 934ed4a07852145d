//! What travels with the controllers: their labels, and the radial menu.

use std::f32::consts::TAU;

use egui::{Align2, Rect, Sense, Vec2, vec2};

use super::form::{Button, Form};
use super::icons::Icon;
use super::{State, theme};
use crate::game::command::{Command, EditCommand, RideCommand};
use crate::game::editor::Tool;

/// From the menu's middle to its items', in points.
pub const RADIAL_RADIUS: f32 = 132.0;

/// Clockwise from the top.
pub const RADIAL_ITEMS: [(&str, Icon, Command); 10] = [
    ("Shape", Icon::Shape, Command::Edit(EditCommand::Tool(Tool::Shape))),
    ("Joints", Icon::Joints, Command::Edit(EditCommand::Tool(Tool::Joints))),
    ("Stretch", Icon::Stretch, Command::Edit(EditCommand::Tool(Tool::Stretch))),
    ("Erase", Icon::Erase, Command::Edit(EditCommand::Tool(Tool::Erase))),
    ("Redo", Icon::Redo, Command::Edit(EditCommand::Redo)),
    ("Ride", Icon::Ride, Command::Ride(RideCommand::Board)),
    ("Undo", Icon::Undo, Command::Edit(EditCommand::Undo)),
    ("Panels", Icon::Panels, Command::BringPanels),
    ("Draw", Icon::Draw, Command::Edit(EditCommand::Tool(Tool::Draw))),
    ("Move", Icon::Move, Command::Edit(EditCommand::Tool(Tool::Move))),
];

/// Each of a controller's buttons, with what it does now.
pub type HandLabel = Vec<(&'static str, String)>;

pub fn label(form: &mut Form, state: &State, hand: usize) {
    const LINE: f32 = 18.0;
    let Some(lines) = &state.hands.labels[hand] else { return };
    let (rect, _) =
        form.ui.allocate_exact_size(vec2(172.0, LINE * lines.len() as f32), Sense::hover());
    for (row, (button, action)) in lines.iter().enumerate() {
        let at = rect.left_top() + vec2(52.0, LINE * (row as f32 + 0.5));
        form.ui.painter().text(at, Align2::RIGHT_CENTER, button, theme::SMALL, theme::NOTICE);
        form.ui.painter().text(
            at + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            action,
            theme::SMALL,
            theme::TEXT,
        );
    }
}

pub fn radial(form: &mut Form, state: &State) {
    let (rect, _) =
        form.ui.allocate_exact_size(Vec2::splat(2.0 * RADIAL_RADIUS + 100.0), Sense::hover());
    let choice = state.hands.radial.flatten();
    form.ui.painter().circle_filled(rect.center(), rect.width() / 2.0 - 1.0, theme::PANEL);
    let middle = if choice.is_none() { theme::TEXT } else { theme::DISABLED };
    form.ui.painter().text(rect.center(), Align2::CENTER_CENTER, "Close", theme::BODY, middle);
    for (index, (name, icon, command)) in RADIAL_ITEMS.iter().enumerate() {
        let direction = Vec2::angled(TAU * (index as f32 / RADIAL_ITEMS.len() as f32 - 0.25));
        let tile =
            Rect::from_center_size(rect.center() + direction * RADIAL_RADIUS, vec2(70.0, 56.0));
        let in_use = *command == EditCommand::Tool(state.editor.tool()).into();
        Button::tile(name, *icon).chosen(in_use).paint(
            form.ui.painter(),
            tile,
            choice == Some(index),
        );
        if choice == Some(index) {
            form.ui.painter().rect_stroke(
                tile,
                theme::ROUNDING,
                (3.0, theme::NOTICE),
                egui::StrokeKind::Outside,
            );
        }
        form.register(format!("{name} (menu)"), tile);
    }
}
