//! The few widgets that panels are made of.

use egui::text::LayoutJob;
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, StrokeKind, pos2, vec2};

use super::button::{Button, TILE};
use super::command::Command;
use super::galleys::WriteText;
use super::panel::Panel;
use super::theme::{self, GRAB_BAR};
use crate::input::Action;

/// The widths of a counter's buttons and of its figure, in points.
const STEP_WIDTH: f32 = 42.0;
const FIGURE_WIDTH: f32 = 70.0;
/// A compact form's rows have this share of their height, and these points between them.
const COMPACT: f32 = 0.78;
const COMPACT_GAP: f32 = 3.0;

/// What came of laying out one panel.
#[derive(Default)]
pub struct Output {
    pub commands: Vec<Command>,
    pub buttons: Vec<PlacedButton>,
    pub help: Option<Help>,
    pub graph_pointer: Option<f64>,
    /// Where its text field is.
    pub field: Option<Rect>,
}

/// What a panel is laid out under, besides the state of the game.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    /// The labels of the buttons that the tutorial asks for.
    pub wanted: &'a [&'a str],
    /// A mouse needs smaller buttons than a hand does.
    pub is_compact: bool,
    /// Whether the pointer has moved since the last press, so that it is where it is on purpose.
    pub has_pointer_moved: bool,
}

/// The button, held down since it was pressed in some part of a panel.
pub struct PanelDrag {
    pub from: Pos2,
    pub to: Pos2,
    pub has_just_begun: bool,
}

pub struct PlacedButton {
    pub name: String,
    pub panel: Panel,
    pub middle: Pos2,
}

/// What the thing under the pointer does, and the action whose key does the same.
#[derive(Clone, PartialEq)]
pub struct Help {
    /// A button's, which gets a tool tip.
    pub label: Option<String>,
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
    conditions: Conditions<'a>,
}

impl<'a> Form<'a> {
    pub fn new(
        ui: &'a mut egui::Ui,
        output: &'a mut Output,
        panel: Panel,
        conditions: Conditions<'a>,
    ) -> Self {
        let form = Self { ui, output, width: 0.0, panel, conditions };
        form.ui.spacing_mut().interact_size.y = form.row_height();
        form.ui.spacing_mut().item_spacing.y =
            if conditions.is_compact { COMPACT_GAP } else { theme::GAP };
        form
    }

    pub fn row_height(&self) -> f32 {
        self.fitted(theme::ROW)
    }

    /// A row or a tile is lower in a compact form. A picture is not.
    fn fitted(&self, height: f32) -> f32 {
        if self.conditions.is_compact && height <= TILE.y {
            (height * COMPACT).round()
        } else {
            height
        }
    }

    pub fn ask(&mut self, command: impl Into<Command>) {
        self.output.commands.push(command.into());
    }

    /// Where the pointer is, if it is on some part of this panel.
    pub fn pointer_in(&self, rect: Rect) -> Option<Pos2> {
        self.ui.pointer_latest_pos().filter(|_| self.ui.rect_contains_pointer(rect))
    }

    /// It goes on when the pointer leaves `rect`.
    pub fn drag_in(&self, rect: Rect) -> Option<PanelDrag> {
        let (from, to, has_just_begun) = self.ui.input(|input| {
            let pointer = &input.pointer;
            Some((pointer.press_origin()?, pointer.latest_pos()?, pointer.primary_pressed()))
        })?;
        let is_on_top = self.ui.ctx().layer_id_at(from) == Some(self.ui.layer_id());
        (rect.contains(from) && is_on_top).then_some(PanelDrag { from, to, has_just_begun })
    }

    /// Fixes the panel's width, which text wraps to and rows fill.
    pub fn set_width(&mut self, width: f32) {
        self.width = width;
        self.ui.set_width(width);
    }

    /// Buttons act as they go down, since pulling a trigger also jogs the pointer.
    pub fn button(&mut self, button: Button) {
        let size = vec2(button.width.unwrap_or(self.width), self.fitted(button.height));
        let (rect, response) = self.ui.allocate_exact_size(size, Sense::hover());
        let is_hovered = response.contains_pointer();
        // The second click of a double click must not land on one that the first has brought up.
        let is_held_back =
            button.is_destructive && is_hovered && !self.conditions.has_pointer_moved;
        let is_hovered = is_hovered && !is_held_back;
        button.paint(self.ui.painter(), rect, is_hovered);
        if is_hovered {
            let action =
                if let Command::Action(action) = button.command { Some(action) } else { None };
            // A sign or a figure says too little alone.
            let name =
                button.name.as_ref().filter(|_| !button.label.starts_with(char::is_alphabetic));
            let label = Some(name.unwrap_or(&button.label).clone());
            self.output.help = (button.help.is_some() || action.is_some()).then(|| Help {
                label,
                text: button.help.unwrap_or_default(),
                action,
            });
        }
        if !button.is_enabled || !self.ui.is_visible() {
            return;
        }
        if !button.is_chosen() && self.conditions.wanted.contains(&button.label.as_str()) {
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

    /// A button as tall as its wrapped text, with a figure on its left.
    pub fn quotation(&mut self, figure: &str, text: &str, ink: Color32, button: Button) {
        const FIGURE_ROOM: f32 = 34.0;
        const PADDING: f32 = 4.0;
        let galley = self.ui.painter().layout(
            text.into(),
            theme::SMALL,
            ink,
            self.width - FIGURE_ROOM - PADDING,
        );
        let top = self.ui.cursor().min;
        // It is laid out at exactly this height.
        let is_compact = std::mem::take(&mut self.conditions.is_compact);
        let least = if is_compact { 0.0 } else { theme::ROW };
        let height = (galley.size().y + 2.0 * PADDING).max(least);
        let help = button.help;
        self.button(button.named(text).height(height));
        // A tool tip would only say it again, and cover the next.
        if let Some(shown) = self.output.help.as_mut().filter(|shown| Some(shown.text) == help) {
            shown.label = None;
        }
        self.conditions.is_compact = is_compact;
        let painter = self.ui.painter();
        painter.write(
            top + vec2(FIGURE_ROOM, height) / 2.0,
            Align2::CENTER_CENTER,
            figure,
            theme::SMALL,
            theme::TEXT,
        );
        painter.galley(top + vec2(FIGURE_ROOM, (height - galley.size().y) / 2.0), galley, ink);
    }

    /// Lists something that can be pressed, for tests to find by its name.
    pub fn register(&mut self, name: String, rect: Rect) {
        self.output.buttons.push(PlacedButton { name, panel: self.panel, middle: rect.center() });
    }

    pub fn set_help(&mut self, text: &'static str) {
        self.output.help = Some(Help { label: None, text, action: None });
    }

    /// Room to paint in.
    pub fn space(&mut self, width: f32, height: f32) -> Rect {
        self.ui.allocate_exact_size(vec2(width, height), Sense::hover()).0
    }

    pub fn row(&mut self, contents: impl FnOnce(&mut Form)) {
        let Self { width, panel, conditions, .. } = *self;
        self.ui.horizontal(|ui| {
            contents(&mut Form { ui, output: self.output, width, panel, conditions })
        });
    }

    /// Lays things out over room that has been taken already.
    pub fn within(&mut self, rect: Rect, contents: impl FnOnce(&mut Form)) {
        let Self { panel, conditions, .. } = *self;
        let ui = &mut self.ui.new_child(egui::UiBuilder::new().max_rect(rect));
        contents(&mut Form { ui, output: self.output, width: rect.width(), panel, conditions });
    }

    pub fn text(&mut self, text: &str, font: FontId, colour: Color32) {
        self.paragraph(LayoutJob::simple(text.into(), font, colour, 0.0));
    }

    /// Wrapped to the room that there is.
    pub fn paragraph(&mut self, mut job: LayoutJob) {
        job.wrap.max_width = self.ui.available_width();
        let galley = self.ui.painter().galley_for(job);
        self.ui.add(egui::Label::new(galley));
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
        let rect = self.space(width, self.row_height());
        let painter = self.ui.painter().with_clip_rect(rect);
        painter.write(align.pos_in_rect(&rect), align, text, theme::BODY, colour);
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
