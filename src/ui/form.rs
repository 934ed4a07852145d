//! The few widgets that panels are made of.

use egui::{Align2, Color32, FontId, Pos2, Rect, RichText, Sense, StrokeKind, pos2, vec2};

use super::button::Button;
use super::command::Command;
use super::panel::Panel;
use super::theme::{self, GRAB_BAR};
use crate::input::Action;

/// The widths of a counter's buttons and of its figure, in points.
pub const STEP_WIDTH: f32 = 42.0;
const FIGURE_WIDTH: f32 = 70.0;

/// What came of laying out one panel.
#[derive(Default)]
pub struct Output {
    pub commands: Vec<Command>,
    pub buttons: Vec<PlacedButton>,
    pub help: Option<Help>,
    pub graph_pointer: Option<f64>,
}

pub struct PlacedButton {
    pub name: String,
    pub panel: Panel,
    pub middle: Pos2,
}

/// What the thing under the pointer does, and the action whose key does the same.
#[derive(Clone, Copy)]
pub struct Help {
    pub text: &'static str,
    pub action: Option<Action>,
}

/// A named figure between a − and a +. A command that is `None` has its button greyed out.
pub struct Counter<'a, C> {
    pub name: &'a str,
    pub figure: String,
    pub less: Option<C>,
    pub more: Option<C>,
}

pub struct Form<'a> {
    pub ui: &'a mut egui::Ui,
    pub output: &'a mut Output,
    /// What a row has to fill.
    pub width: f32,
    panel: Panel,
    /// The labels of the buttons that the tutorial asks for.
    wanted: &'a [&'a str],
}

impl<'a> Form<'a> {
    pub fn new(
        ui: &'a mut egui::Ui,
        output: &'a mut Output,
        panel: Panel,
        wanted: &'a [&'a str],
    ) -> Self {
        Self { ui, output, width: 0.0, panel, wanted }
    }

    /// Fixes the panel's width, which text wraps to and rows fill.
    pub fn set_width(&mut self, width: f32) {
        self.width = width;
        self.ui.set_width(width);
    }

    /// Buttons act as they go down, since pulling a trigger also jogs the pointer.
    pub fn button(&mut self, button: Button) {
        let size = vec2(button.width.unwrap_or(self.width), button.height);
        let (rect, response) = self.ui.allocate_exact_size(size, Sense::hover());
        let is_hovered = response.contains_pointer();
        button.paint(self.ui.painter(), rect, is_hovered);
        if is_hovered {
            let action =
                if let Command::Action(action) = button.command { Some(action) } else { None };
            self.output.help = button.help.map(|text| Help { text, action });
        }
        if !button.is_enabled || !self.ui.is_visible() {
            return;
        }
        if !button.is_chosen() && self.wanted.contains(&button.label.as_str()) {
            self.ui.painter().rect_stroke(
                rect,
                theme::ROUNDING,
                theme::HIGHLIGHT,
                StrokeKind::Middle,
            );
        }
        self.register(button.name.unwrap_or(button.label), rect);
        if is_hovered && self.ui.input(|input| input.pointer.primary_pressed()) {
            self.output.commands.push(button.command);
        }
    }

    /// Lists something that can be pressed, for tests to find by its name.
    pub fn register(&mut self, name: String, rect: Rect) {
        self.output.buttons.push(PlacedButton { name, panel: self.panel, middle: rect.center() });
    }

    pub fn set_help(&mut self, text: &'static str) {
        self.output.help = Some(Help { text, action: None });
    }

    /// Room to paint in.
    pub fn space(&mut self, width: f32, height: f32) -> Rect {
        self.ui.allocate_exact_size(vec2(width, height), Sense::hover()).0
    }

    pub fn row(&mut self, contents: impl FnOnce(&mut Form)) {
        let Self { width, panel, wanted, .. } = *self;
        self.ui
            .horizontal(|ui| contents(&mut Form { ui, output: self.output, width, panel, wanted }));
    }

    pub fn text(&mut self, text: &str, font: FontId, colour: Color32) {
        self.ui.add(egui::Label::new(RichText::new(text).font(font).color(colour)).wrap());
    }

    pub fn title(&mut self, text: &str) {
        self.text(text, theme::TITLE, theme::TEXT);
    }

    /// Small and quiet.
    pub fn note(&mut self, text: &str) {
        self.text(text, theme::SMALL, theme::QUIET);
    }

    /// One line in a box of fixed size, to line up with buttons.
    pub fn cell(&mut self, text: &str, width: f32, align: Align2, colour: Color32) {
        let rect = self.space(width, theme::ROW);
        let painter = self.ui.painter().with_clip_rect(rect);
        painter.text(align.pos_in_rect(&rect), align, text, theme::BODY, colour);
    }

    /// Of each of `count` equal things in a row.
    pub fn share(&self, count: usize) -> f32 {
        (self.width + theme::GAP) / count as f32 - theme::GAP
    }

    /// One row. Those with no width of their own share what the others leave.
    pub fn buttons(&mut self, buttons: impl IntoIterator<Item = Button>) {
        let buttons = Vec::from_iter(buttons);
        let taken: f32 =
            buttons.iter().map(|button| button.width.unwrap_or(0.0) + theme::GAP).sum();
        let sharing = buttons.iter().filter(|button| button.width.is_none()).count();
        let share = (self.width + theme::GAP - taken) / sharing.max(1) as f32;
        self.row(|form| {
            form.width = share;
            for button in buttons {
                form.button(button);
            }
        });
    }

    /// As many rows as it takes.
    pub fn grid(&mut self, columns: usize, buttons: impl IntoIterator<Item = Button>) {
        let width = self.share(columns);
        let mut buttons = buttons.into_iter().map(|button| button.width(width)).peekable();
        while buttons.peek().is_some() {
            self.buttons(buttons.by_ref().take(columns));
        }
    }

    /// A row of named values, of which `current` is lit.
    pub fn choice<T: Copy + PartialEq, C: Into<Command>>(
        &mut self,
        current: T,
        options: &[(&str, T)],
        choose: impl Fn(T) -> C,
    ) {
        self.buttons(
            options
                .iter()
                .map(|&(name, value)| Button::new(name, choose(value)).chosen(value == current)),
        );
    }

    pub fn counter(&mut self, counter: Counter<impl Into<Command>>) {
        let Counter { name, figure, less, more } = counter;
        let step = |sign: &str, word: &str, command: Option<Command>| {
            let is_enabled = command.is_some();
            let button = Button::new(sign, command.unwrap_or(Action::Cancel.into()));
            button.named(format!("{name} {word}")).width(STEP_WIDTH).enabled(is_enabled)
        };
        let name_width = self.width - FIGURE_WIDTH - 2.0 * STEP_WIDTH - 3.0 * theme::GAP;
        self.row(|form| {
            form.cell(name, name_width, Align2::LEFT_CENTER, theme::TEXT);
            form.button(step("−", "less", less.map(Into::into)));
            form.cell(&figure, FIGURE_WIDTH, Align2::CENTER_CENTER, theme::TEXT);
            form.button(step("+", "more", more.map(Into::into)));
        });
    }

    /// Puts the bar that a panel is carried by above its contents.
    pub fn under_grab_bar(&mut self, contents: impl FnOnce(&mut Form)) {
        self.ui.add_space(GRAB_BAR - f32::from(theme::MARGIN));
        contents(self);
        let whole = self.ui.min_rect();
        let bar =
            Rect::from_center_size(pos2(whole.center().x, whole.top() + 8.0), vec2(90.0, 7.0));
        let strip = Rect::from_center_size(bar.center(), vec2(whole.width(), GRAB_BAR));
        let is_hovered = self.ui.rect_contains_pointer(strip);
        self.ui.painter().rect_filled(
            bar,
            4,
            if is_hovered { theme::NOTICE } else { theme::DISABLED },
        );
        self.register(format!("{:?} panel", self.panel), bar);
        if is_hovered {
            self.set_help("Drag to move this panel. Hold it with both hands to resize it.");
        }
    }
}
