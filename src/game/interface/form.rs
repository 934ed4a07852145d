//! The few widgets that panels are made of.

use egui::{Align2, Color32, FontId, Pos2, Rect, RichText, Sense, Vec2, pos2, vec2};

use super::icons::Icon;
use super::room::GRAB_BAR;
use super::{Panel, theme, thumbnails};
use crate::game::command::Command;

pub const TILE: Vec2 = vec2(84.0, 56.0);

/// What a pass over the panels found.
#[derive(Default)]
pub struct Output {
    pub commands: Vec<Command>,
    pub buttons: Vec<(String, Panel, Pos2)>,
    pub help: Option<&'static str>,
    pub graph_pointer: Option<f64>,
}

pub struct Button<'a> {
    label: &'a str,
    /// Stands for the label where that says too little alone.
    name: Option<String>,
    icon: Option<Icon>,
    thumbnail: Option<usize>,
    size: Vec2,
    fill: Color32,
    enabled: bool,
    help: Option<&'static str>,
}

impl<'a> Button<'a> {
    pub fn text(label: &'a str, width: f32) -> Self {
        Self {
            label,
            name: None,
            icon: None,
            thumbnail: None,
            size: vec2(width, theme::ROW),
            fill: theme::BUTTON,
            enabled: true,
            help: None,
        }
    }

    /// For [`Form::buttons`], which sets its width.
    pub fn label(label: &'a str) -> Self {
        Self::text(label, 0.0)
    }

    /// An icon over a label.
    pub fn tile(label: &'a str, icon: Icon) -> Self {
        Self { icon: Some(icon), size: TILE, ..Self::text(label, 0.0) }
    }

    /// A picture of some scenery, over its name.
    pub fn thumbnail(kind: usize) -> Self {
        Self {
            thumbnail: Some(kind),
            size: vec2(0.0, 68.0),
            ..Self::label(&crate::catalog::Catalog::builtin().scenery[kind].name)
        }
    }

    pub fn width(self, width: f32) -> Self {
        Self { size: vec2(width, self.size.y), ..self }
    }

    pub fn height(self, height: f32) -> Self {
        Self { size: vec2(self.size.x, height), ..self }
    }

    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn chosen(self, chosen: bool) -> Self {
        Self { fill: if chosen { theme::CHOSEN } else { self.fill }, ..self }
    }

    pub fn filled(self, fill: Color32) -> Self {
        Self { fill, ..self }
    }

    pub fn primary(self) -> Self {
        Self { fill: theme::PRIMARY, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// What the hint line says while the pointer is on it.
    pub fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    pub fn paint(&self, painter: &egui::Painter, rect: Rect, hovered: bool) {
        let fill = match self.fill {
            _ if !self.enabled => theme::PANEL.lerp_to_gamma(theme::BUTTON, 0.4),
            theme::BUTTON if hovered => theme::HOVERED,
            fill => fill.lerp_to_gamma(theme::TEXT, if hovered { 0.18 } else { 0.0 }),
        };
        let ink = if self.enabled { theme::TEXT } else { theme::DISABLED };
        painter.rect_filled(rect, theme::ROUNDING, fill);
        let painter = painter.with_clip_rect(rect);
        let above = rect.center() - vec2(0.0, 9.0);
        match (self.icon, self.thumbnail) {
            (Some(icon), _) => icon.paint(&painter, above, ink),
            (_, Some(kind)) => thumbnails::paint(kind, &painter, above),
            _ => {
                painter.text(rect.center(), Align2::CENTER_CENTER, self.label, theme::BODY, ink);
                return;
            }
        }
        painter.text(
            rect.center_bottom() - vec2(0.0, 12.0),
            Align2::CENTER_CENTER,
            self.label,
            theme::SMALL,
            ink,
        );
    }
}

pub struct Form<'a> {
    pub ui: &'a mut egui::Ui,
    pub output: &'a mut Output,
    pub panel: Panel,
    /// The labels of the buttons that the tutorial asks for.
    pub wanted: &'a [&'a str],
}

impl Form<'_> {
    /// Buttons act as they go down, since pulling a trigger also jogs the pointer.
    pub fn button(&mut self, button: Button, command: impl Into<Command>) {
        let (rect, response) = self.ui.allocate_exact_size(button.size, Sense::hover());
        let hovered = response.contains_pointer();
        button.paint(self.ui.painter(), rect, hovered);
        if hovered {
            self.output.help = button.help;
        }
        if button.enabled && button.fill != theme::CHOSEN && self.wanted.contains(&button.label) {
            self.ui.painter().rect_stroke(
                rect,
                theme::ROUNDING,
                (3.0, theme::NOTICE),
                egui::StrokeKind::Middle,
            );
        }
        if button.enabled && self.ui.is_visible() {
            self.register(button.name.unwrap_or_else(|| button.label.into()), rect);
            if hovered && self.ui.input(|input| input.pointer.primary_pressed()) {
                self.output.commands.push(command.into());
            }
        }
    }

    pub fn register(&mut self, name: String, rect: Rect) {
        self.output.buttons.push((name, self.panel, rect.center()));
    }

    pub fn row(&mut self, contents: impl FnOnce(&mut Form)) {
        let Self { panel, wanted, .. } = *self;
        self.ui.horizontal(|ui| contents(&mut Form { ui, output: self.output, panel, wanted }));
    }

    /// Fixes the panel's width, which text wraps to.
    pub fn width(&mut self, width: f32) {
        self.ui.set_width(width);
    }

    pub fn text(&mut self, text: &str, font: FontId, colour: Color32) {
        self.ui.add(egui::Label::new(RichText::new(text).font(font).color(colour)).wrap());
    }

    pub fn heading(&mut self, text: &str) {
        self.text(text, theme::SMALL, theme::QUIET);
    }

    /// One line in a box of fixed size, to line up with buttons.
    pub fn cell(&mut self, text: &str, width: f32, align: Align2, colour: Color32) -> Rect {
        let (rect, _) = self.ui.allocate_exact_size(vec2(width, theme::ROW), Sense::hover());
        self.ui.painter().with_clip_rect(rect).text(
            align.pos_in_rect(&rect),
            align,
            text,
            theme::BODY,
            colour,
        );
        rect
    }

    /// A row of equal buttons that fills `width`.
    pub fn buttons<const N: usize>(&mut self, width: f32, buttons: [(Button, Command); N]) {
        let each = (width + theme::GAP) / N as f32 - theme::GAP;
        self.row(|form| {
            buttons
                .into_iter()
                .for_each(|(button, command)| form.button(button.width(each), command))
        });
    }

    /// A row of named values, of which `current` is lit.
    pub fn choice<T: Copy + PartialEq, C: Into<Command>, const N: usize>(
        &mut self,
        width: f32,
        current: T,
        options: [(&str, T); N],
        choose: impl Fn(T) -> C,
    ) {
        self.buttons(
            width,
            options.map(|(name, value)| {
                (Button::label(name).chosen(value == current), choose(value).into())
            }),
        );
    }

    /// A named figure between a − and a +. A command that is `None` has its button greyed out.
    pub fn counter(
        &mut self,
        width: f32,
        name: &str,
        shown: &str,
        [less, more]: [Option<Command>; 2],
    ) {
        self.row(|form| {
            let sign = |form: &mut Form, label, word, command: Option<Command>| {
                let button = Button::text(label, 42.0)
                    .named(format!("{name} {word}"))
                    .enabled(command.is_some());
                form.button(button, command.unwrap_or(Command::Cancel));
            };
            form.cell(name, width - 154.0 - 3.0 * theme::GAP, Align2::LEFT_CENTER, theme::TEXT);
            sign(form, "−", "less", less);
            form.cell(shown, 70.0, Align2::CENTER_CENTER, theme::TEXT);
            sign(form, "+", "more", more);
        });
    }

    /// Puts the bar that a panel is carried by above its contents.
    pub fn grab_bar(&mut self, contents: impl FnOnce(&mut Form)) {
        self.ui.add_space(GRAB_BAR - 10.0);
        contents(self);
        let whole = self.ui.min_rect();
        let bar =
            Rect::from_center_size(pos2(whole.center().x, whole.top() + 8.0), vec2(90.0, 7.0));
        let strip = Rect::from_center_size(bar.center(), vec2(whole.width(), GRAB_BAR));
        let hovered = self.ui.rect_contains_pointer(strip);
        self.ui.painter().rect_filled(
            bar,
            4,
            if hovered { theme::NOTICE } else { theme::DISABLED },
        );
        self.register(format!("{:?} panel", self.panel), bar);
        if hovered {
            self.output.help =
                Some("Drag to move this panel. Hold it with both hands to resize it.");
        }
    }
}
