//! The panels. They are laid out by egui on one canvas: the window itself on the desktop, and
//! in a headset a row of slots, each of which is shown somewhere in the room.

mod build_panels;
mod coaster_panel;
mod craft_panels;
mod dialogs;
mod form;
mod graph;
mod hand_panels;
mod icons;
mod inspector;
mod land_panels;
mod pace_panel;
mod paint;
mod panel;
mod park_panels;
mod ride_panel;
mod room;
mod settings_panel;
mod theme;
mod thumbnails;
mod tutorial_panel;

use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::{Event, Pos2, Rect, pos2, vec2};
use glam::{Mat4, Vec2, Vec3};

use self::form::{Form, Output};
pub use self::hand_panels::{HandLabel, RADIAL_ITEMS, RADIAL_RADIUS};
use self::paint::Painting;
pub use self::panel::Panel;
use self::panel::SLOT;
pub use self::room::{PanelHit, Room};
use super::command::Command;
use super::document::Document;
use super::editor::{Editor, Hint};
use super::fairground::Course;
use super::files::Files;
use super::pace::Pace;
use super::ride::{Outing, Ride};
use super::tutorial::Step;
use super::walk::{Offer, Person};
use crate::formats::Units;
use crate::park::PaintedPart;
use crate::scene::Canvas;

const SCREEN_MARGIN: f32 = 12.0;
/// How many times a second the inspector and the graph take in a drag.
const DRAG_RATE: f64 = 30.0;

/// What the panels show.
pub struct State<'a> {
    pub document: &'a Document,
    pub editor: &'a Editor,
    pub files: &'a Files,
    /// The ride that the player is on.
    pub ride: Option<&'a Ride>,
    pub walk: Option<Person>,
    /// The ride that they have walked up to.
    pub offer: Option<Offer>,
    pub outing: Option<(&'a Outing, &'a Course)>,
    pub hint: &'a Hint,
    pub notice: Option<&'a str>,
    /// The model's scale, in a headset.
    pub scale: Option<f64>,
    pub hands: &'a HandPanels,
    pub tabs: Tabs,
    pub pace: &'a Pace,
    pub tutorial: Option<Step>,
}

impl State<'_> {
    fn is_building(&self) -> bool {
        self.ride.is_none() && self.walk.is_none() && self.outing.is_none()
    }

    fn units(&self) -> Units {
        self.files.settings.units
    }
}

/// Which page of each panel is showing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tabs {
    palette: build_panels::Tab,
    coaster: coaster_panel::Tab,
    settings: settings_panel::Tab,
    /// What the paints are for.
    part: PaintedPart,
}

#[derive(Default)]
pub struct HandPanels {
    pub labels: [Option<HandLabel>; 2],
    /// While the radial menu is open, the item that is pointed at, if any.
    pub radial: Option<Option<usize>>,
}

/// The canvas and the pointer on it, in points.
#[derive(Default)]
pub struct CanvasInput {
    /// The window's size and pixels a point; `None` in a headset.
    pub screen: Option<(Vec2, f32)>,
    pub pointer: Option<Vec2>,
    /// The mouse, even while it is busy in the park.
    pub cursor: Option<Vec2>,
    pub down: bool,
}

/// A panel as it was last laid out.
#[derive(Default)]
struct Sheet {
    output: Output,
    painting: Painting,
    /// Figures that it shows or stands by, which change without a press.
    watched: [Option<f64>; 3],
    /// For how many more frames it is laid out. egui takes two to settle a new size.
    stale: u8,
}

pub struct Interface {
    context: egui::Context,
    seconds: f64,
    /// What the last frame had: the button, the editor's being busy, solving and previewing, and the screen.
    last: (bool, [bool; 3], Option<(Vec2, f32)>),
    /// Where each panel that is showing is, and what it holds, in the order of [`Panel::ALL`].
    rects: [Option<Rect>; Panel::ALL.len()],
    sheets: [Sheet; Panel::ALL.len()],
    pub room: Room,
}

impl Default for Interface {
    fn default() -> Self {
        let context = egui::Context::default();
        theme::apply(&context);
        let (last, rects, sheets, room) = Default::default();
        Self { context, seconds: 0.0, last, rects, sheets, room }
    }
}

impl Interface {
    /// Whether a panel covers this point of the window.
    pub fn covers(&self, point: Vec2) -> bool {
        self.rects[..Panel::LeftLabel as usize]
            .iter()
            .flatten()
            .any(|rect| rect.contains(pos2(point.x, point.y)))
    }

    /// Every button's label, panel and middle.
    pub fn buttons(&self) -> impl Iterator<Item = (&str, Panel, Vec2)> {
        let buttons = self.sheets.iter().flat_map(|sheet| &sheet.output.buttons);
        buttons.map(|(label, panel, at)| (label.as_str(), *panel, Vec2::new(at.x, at.y)))
    }

    /// The distance on the route that is pointed at on the graph.
    pub fn graph_pointer(&self) -> Option<f64> {
        self.sheets[Panel::Graph as usize].output.graph_pointer
    }

    /// What the button under the pointer does.
    pub fn help(&self) -> Option<&'static str> {
        self.sheets.iter().find_map(|sheet| sheet.output.help)
    }

    /// Has every panel laid out again, for when anything may have changed.
    pub fn refresh(&mut self) {
        self.sheets.iter_mut().for_each(|sheet| sheet.stale = 2);
    }

    /// Lays out and paints the panels that can have changed, since doing them all would take most
    /// of a frame. Gives what the player asked for.
    pub fn run(
        &mut self,
        seconds: f64,
        input: &CanvasInput,
        state: &State,
        canvas: &mut Canvas,
    ) -> Vec<Command> {
        self.seconds += seconds;
        let mut commands = Vec::new();
        // A new atlas spoils every painting that was kept.
        for _ in 0..2 {
            let raw = self.raw_input(input);
            self.find_stale(input, state);
            let has_new_atlas = self.lay_out(raw, input, state, canvas);
            commands
                .extend(self.sheets.iter_mut().flat_map(|sheet| sheet.output.commands.drain(..)));
            if !has_new_atlas {
                break;
            }
            self.refresh();
        }
        self.room.set_rects(&self.rects);
        self.fill(canvas, input.screen.map(|(size, _)| size));
        commands
    }

    fn find_stale(&mut self, input: &CanvasInput, state: &State) {
        let editor = state.editor;
        let now = (
            input.down,
            [editor.is_busy(), editor.is_solving(), editor.is_previewing(editor.coaster())],
            input.screen,
        );
        if std::mem::replace(&mut self.last, now) != now {
            self.refresh();
        }
        let status = self.rects[Panel::Status as usize].map(|rect| rect.height().into());
        for (panel, (sheet, rect)) in
            Panel::ALL.into_iter().zip(self.sheets.iter_mut().zip(self.rects))
        {
            // Half a beat apart, so that in a headset no frame lays out both.
            let beat = |phase: f64| {
                state.editor.is_dragging().then(|| (self.seconds * DRAG_RATE + phase).floor())
            };
            let watched = match panel {
                Panel::View => [state.scale, None, None],
                Panel::Inspector => [beat(0.0), None, None],
                Panel::Graph => [beat(0.5), state.editor.attended(state.document), status],
                _ => [None; 3],
            };
            let is_pointed_at =
                rect.zip(input.pointer).is_some_and(|(rect, at)| rect.contains(pos2(at.x, at.y)));
            if std::mem::replace(&mut sheet.watched, watched) != watched
                || is_pointed_at
                || rect.is_none()
                || panel.is_live()
            {
                sheet.stale = 2;
            }
        }
    }

    /// Says whether the font atlas was replaced.
    fn lay_out(
        &mut self,
        raw: egui::RawInput,
        input: &CanvasInput,
        state: &State,
        canvas: &mut Canvas,
    ) -> bool {
        let (context, mut drawn) = (self.context.clone(), Vec::new());
        // In a headset a soft edge would be much thinner than a pixel.
        context.tessellation_options_mut(|options| options.feathering = input.screen.is_some());
        let mut frame = context.run_ui(raw, |ui| {
            drawn.extend(
                Panel::ALL
                    .into_iter()
                    .filter_map(|panel| Some((panel, self.show(ui.ctx(), panel, input, state)?))),
            );
        });
        for (panel, shapes) in drawn {
            self.sheets[panel as usize].painting.repaint(&context, shapes, frame.pixels_per_point);
        }
        let deltas =
            frame.textures_delta.set.get(&egui::TextureId::default()).into_iter().flatten();
        let replaced = deltas.fold(false, |replaced, delta| {
            paint::update_atlas(Arc::make_mut(&mut canvas.atlas), delta);
            replaced || delta.pos.is_none()
        });
        frame.textures_delta.clear();
        replaced
    }

    /// What a panel draws, if it is showing and is stale.
    fn show(
        &mut self,
        context: &egui::Context,
        panel: Panel,
        input: &CanvasInput,
        state: &State,
    ) -> Option<Vec<ClippedShape>> {
        let (area, sheet) = (self.area(panel, input), &mut self.sheets[panel as usize]);
        let Some(contents) = panel.contents(state) else {
            (self.rects[panel as usize], sheet.output) = (None, Output::default());
            return None;
        };
        (sheet.stale, sheet.output) = (sheet.stale.checked_sub(1)?, Output::default());
        let shown = area.show(context, |ui| {
            theme::frame(panel).show(ui, |ui| {
                let wanted = state.tutorial.map_or(&[][..], |step| step.card().buttons);
                let mut form = Form { ui, output: &mut sheet.output, panel, wanted };
                if state.scale.is_some() && room::is_movable(panel) {
                    form.grab_bar(|form| contents(form, state));
                } else {
                    contents(&mut form, state);
                }
            });
        });
        self.rects[panel as usize] = Some(shown.response.rect);
        Some(context.graphics_mut(|layers| layers.drain(&[], &Default::default())))
    }

    /// `screen` is the window's size in points, or `None` in a headset.
    fn fill(&self, canvas: &mut Canvas, screen: Option<Vec2>) {
        canvas.vertices.clear();
        canvas.indices.clear();
        canvas.draws.clear();
        canvas.covered.clear();
        for (rect, size) in self
            .rects
            .iter()
            .zip(&self.sheets)
            .filter(|(_, sheet)| !sheet.painting.is_empty())
            .filter_map(|(rect, _)| rect.zip(screen))
        {
            // Clear of its rounded corners.
            let Rect { min, max } = rect.shrink(6.0);
            let corners = [(min, min), (max, min), (max, max), (min, min), (max, max), (min, max)];
            canvas.covered.extend(corners.map(|(x, y)| Vec2::new(x.x, y.y) * 2.0 / size - 1.0));
        }
        let mut panels = Panel::ALL;
        if screen.is_none() {
            panels.sort_by(|&a, &b| self.room.depth(b).total_cmp(&self.room.depth(a)));
        }
        let flat = screen.map(|size| {
            Mat4::from_translation(Vec3::NEG_ONE.with_z(1.0))
                * Mat4::from_scale((2.0 / size).extend(1.0))
        });
        for panel in panels.into_iter().filter(|&panel| self.rects[panel as usize].is_some()) {
            if let Some(transform) =
                flat.or_else(|| Some(self.room.stage_from_canvas(panel)?.as_affine3a().into()))
            {
                self.sheets[panel as usize].painting.add_to(canvas, transform, screen.is_some());
            }
        }
    }

    fn area(&self, panel: Panel, input: &CanvasInput) -> egui::Area {
        let area = egui::Area::new(egui::Id::unique(panel as usize)).fade_in(false).movable(false);
        let inset = -panel.screen_anchor().to_sign() * SCREEN_MARGIN;
        match (input.screen, panel, input.cursor) {
            (None, ..) => area.fixed_pos(panel.slot().min).constrain_to(panel.slot()),
            (_, Panel::RightLabel, Some(cursor)) => {
                area.fixed_pos(pos2(cursor.x + 40.0, cursor.y + 30.0)).interactable(false)
            }
            (_, Panel::Graph | Panel::Tutorial, _) => {
                let status = self.rects[Panel::Status as usize].map_or(0.0, |rect| rect.height());
                area.anchor(panel.screen_anchor(), inset - vec2(0.0, status + theme::GAP))
            }
            _ => area.anchor(panel.screen_anchor(), inset),
        }
    }

    fn raw_input(&self, input: &CanvasInput) -> egui::RawInput {
        let (size, pixels_per_point) =
            input.screen.unwrap_or((Vec2::new(Panel::ALL.len() as f32, 1.0) * SLOT, 2.0));
        let pointer = input.pointer.map(|point| pos2(point.x, point.y));
        let mut raw = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(size.x, size.y))),
            time: Some(self.seconds),
            max_texture_side: Some(2048),
            events: vec![pointer.map_or(Event::PointerGone, Event::PointerMoved)],
            ..Default::default()
        };
        raw.viewports.entry(raw.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        if self.last.0 != input.down {
            let (pos, button) = (pointer.unwrap_or(pos2(-1.0, -1.0)), egui::PointerButton::Primary);
            raw.events.push(Event::PointerButton {
                pos,
                button,
                pressed: input.down,
                modifiers: Default::default(),
            });
        }
        raw
    }
}
