//! A button: what it looks like, and what it asks for.

use std::sync::Arc;

use egui::{Align2, Color32, Painter, Rect, Vec2, vec2};

use super::command::Command;
use super::galleys::WriteText;
use super::icons::Icon;
use super::line_picture::LinePicture;
use super::{theme, thumbnails};

/// In points.
pub const TILE: Vec2 = vec2(84.0, 56.0);
const THUMBNAIL_HEIGHT: f32 = 68.0;
const STAND_HEIGHT: f32 = 62.0;
const PICTURE_ABOVE_MIDDLE: f32 = 8.0;
const CAPTION_ABOVE_FOOT: f32 = 10.0;
const LINE_PICTURE_HEIGHT: f32 = 62.0;
const ICON_WIDTH: f32 = 33.0;

enum Picture {
    Icon(Icon),
    /// With no caption.
    IconAlone(Icon),
    Thumbnail(Arc<egui::Mesh>),
    Line(Option<&'static LinePicture>),
    /// A model stands there, which is no part of the canvas.
    Model,
}

pub struct Button {
    pub label: String,
    pub command: Command,
    /// Stands for the label where that says too little alone.
    pub name: Option<String>,
    /// `None` takes its share of the row.
    pub width: Option<f32>,
    pub height: f32,
    pub is_enabled: bool,
    pub help: Option<&'static str>,
    /// It takes something away, so it waits for the pointer to come to it.
    pub is_destructive: bool,
    picture: Option<Picture>,
    fill: Color32,
}

impl Button {
    pub fn new(label: impl Into<String>, command: impl Into<Command>) -> Self {
        Self {
            label: label.into(),
            command: command.into(),
            name: None,
            width: None,
            height: theme::ROW,
            is_enabled: true,
            help: None,
            is_destructive: false,
            picture: None,
            fill: theme::BUTTON,
        }
    }

    /// An icon over a label.
    pub fn tile(label: impl Into<String>, icon: Icon, command: impl Into<Command>) -> Self {
        Self { picture: Some(Picture::Icon(icon)), height: TILE.y, ..Self::new(label, command) }
    }

    /// An icon alone. Its tool tip has the label.
    pub fn icon(label: impl Into<String>, icon: Icon, command: impl Into<Command>) -> Self {
        Self { picture: Some(Picture::IconAlone(icon)), ..Self::tile(label, icon, command) }
            .width(ICON_WIDTH)
    }

    /// With a picture of some track over its label.
    pub fn line_picture(self, picture: Option<&'static LinePicture>) -> Self {
        Self { picture: Some(Picture::Line(picture)), height: LINE_PICTURE_HEIGHT, ..self }
    }

    pub fn destructive(self) -> Self {
        Self { is_destructive: true, ..self }
    }

    /// With room over its label for a model to stand in.
    pub fn stand(label: impl Into<String>, command: impl Into<Command>) -> Self {
        Self { picture: Some(Picture::Model), height: STAND_HEIGHT, ..Self::new(label, command) }
    }

    /// With a picture of a model over its label.
    pub fn thumbnail(self, mesh: Arc<egui::Mesh>) -> Self {
        Self { picture: Some(Picture::Thumbnail(mesh)), height: THUMBNAIL_HEIGHT, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub fn filled(self, fill: Color32) -> Self {
        Self { fill, ..self }
    }

    pub fn chosen(self, is_chosen: bool) -> Self {
        if is_chosen { self.filled(theme::CHOSEN) } else { self }
    }

    pub fn primary(self) -> Self {
        self.filled(theme::PRIMARY)
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// What its tool tip says while the pointer is on it.
    pub fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    pub fn is_chosen(&self) -> bool {
        self.fill == theme::CHOSEN
    }

    pub fn paint(&self, painter: &Painter, rect: Rect, is_hovered: bool) {
        let fill = match self.fill {
            _ if !self.is_enabled => theme::PANEL.lerp_to_gamma(theme::BUTTON, 0.4),
            theme::BUTTON if is_hovered => theme::HOVERED,
            fill if is_hovered => fill.lerp_to_gamma(theme::TEXT, 0.18),
            fill => fill,
        };
        painter.rect_filled(rect, theme::ROUNDING, fill);

        let painter = painter.with_clip_rect(rect);
        let ink = if self.is_enabled { theme::TEXT } else { theme::DISABLED };
        let Some(picture) = &self.picture else {
            painter.write(rect.center(), Align2::CENTER_CENTER, &self.label, theme::BODY, ink);
            return;
        };
        let middle = rect.center() - vec2(0.0, PICTURE_ABOVE_MIDDLE);
        match picture {
            Picture::Model | Picture::Line(None) => {}
            Picture::IconAlone(icon) => return icon.paint(&painter, rect.center(), ink),
            Picture::Line(Some(line)) => {
                line.paint(
                    &painter,
                    rect.with_max_y(rect.bottom() - 2.0 * CAPTION_ABOVE_FOOT + 2.0)
                        .shrink2(vec2(8.0, 5.0)),
                );
            }
            Picture::Icon(icon) => icon.paint(&painter, middle, ink),
            Picture::Thumbnail(mesh) => thumbnails::paint(mesh, &painter, middle),
        }
        let caption = rect.center_bottom() - vec2(0.0, CAPTION_ABOVE_FOOT);
        painter.write(caption, Align2::CENTER_CENTER, &self.label, theme::SMALL, ink);
    }
}
