//! Where the mouse and the hands are on the panels.

use glam::Vec2;

use super::Ui;
use super::canvas_input::CanvasInput;
use super::command::Command;
use super::dialog::Dialog;
use super::dialog_stack::DialogCommand;
use super::game_view::GameView;
use super::screen::Screen;
use crate::input::{Actions, PanelPart, Panels, Reader};
use crate::math::Ray;

impl Ui {
    /// Takes in where the mouse or the hands now are.
    pub fn follow_pointers(&mut self, actions: &Actions, game: &GameView) -> Option<Command> {
        match &game.input.reader {
            Reader::Desktop(mouse) => {
                let screen = Screen::of(mouse);
                let cursor = mouse.cursor.map(|pixel| pixel / screen.pixels_a_point);
                let pointer = cursor.filter(|_| !game.editor.grasp().is_drag());
                self.canvas_input = CanvasInput {
                    screen: Some(screen),
                    pointer,
                    cursor,
                    is_down: mouse.left.down,
                    wheel: mouse.panel_wheel,
                    pan: mouse.panel_drag / screen.pixels_a_point,
                };
                self.handling.radial = None;
                self.handling.palette.side = None;
                // A click anywhere else takes the figure that has been typed.
                let leaves_field = mouse.left.pressed
                    && self.is_typing_in_place()
                    && !cursor.is_some_and(|at| self.sheets.is_on_text_field(at));
                let has_news = matches!(self.dialogs.open(), Some(Dialog::Entry(entry)) if entry.field.has_news());
                leaves_field.then(|| {
                    if has_news { DialogCommand::Confirm } else { DialogCommand::Dismiss }.into()
                })
            }
            Reader::Headset(hands) => {
                let had_menu = self.is_menu_open();
                let command = self.handling.follow(hands, actions, game, self.has_dialog());
                // The press that closes the menu is not for the panel behind it.
                let pointer = self.handling.pointer(hands).filter(|_| !had_menu);
                let is_down = hands.active_hand().trigger.down || self.handling.palette.is_touched;
                self.canvas_input = CanvasInput { pointer, is_down, ..CanvasInput::default() };
                command
            }
        }
    }
}

impl Panels for Ui {
    fn covers_pixel(&self, pixel: Vec2) -> bool {
        self.canvas_input
            .screen
            .is_some_and(|screen| self.sheets.covers(pixel / screen.pixels_a_point))
    }

    fn part_under(&self, hand: usize, ray: &Ray) -> Option<PanelPart> {
        self.handling.part_under(hand, ray)
    }

    fn is_menu_open(&self) -> bool {
        self.handling.radial.is_some()
    }
}
