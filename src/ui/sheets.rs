//! Lays the panels out with egui, on one canvas: the window itself on the desktop, and in a headset
//! a row of slots, each of which is shown somewhere in the room.
//!
//! Laying them all out would take most of a frame, so each keeps its triangles until it is stale.

use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::{Event, Pos2, Rect, pos2, vec2};
use enum_map::EnumMap;
use glam::{DVec3, Mat4, Vec2, Vec3};

use super::canvas_input::CanvasInput;
use super::command::Command;
use super::form::{Conditions, Form, Help, Output, PlacedButton};
use super::galleys::forget_galleys;
use super::paint::{Painting, update_atlas};
use super::panel::Panel;
use super::room::Room;
use super::screen::Screen;
use super::staleness::Staleness;
use super::state::UiState;
use super::{panels, theme};

use crate::scene::Canvas;

/// These are in points.
const SCREEN_MARGIN: f32 = 8.0;
/// The pointer has moved on purpose once it is this far from where it last pressed.
const DELIBERATE_MOVE: f32 = 14.0;
const CURSOR_TO_LABEL: egui::Vec2 = vec2(40.0, 30.0);
const CORNER_INSET: f32 = 6.0;
const HEADSET_PIXELS_A_POINT: f32 = 2.0;
const LARGEST_ATLAS: usize = 2048;

/// A panel as it was last laid out.
#[derive(Default)]
struct Sheet {
    /// `None` while it is not showing.
    rect: Option<Rect>,
    output: Output,
    painting: Painting,
}

pub struct Sheets {
    context: egui::Context,
    seconds: f64,
    was_down: bool,
    /// `None` before the first pass.
    is_in_headset: Option<bool>,
    /// Where the last press was, until the pointer has left that place.
    resting_at: Option<Vec2>,
    staleness: Staleness,
    sheets: EnumMap<Panel, Sheet>,
}

impl Default for Sheets {
    fn default() -> Self {
        let context = egui::Context::default();
        theme::apply(&context);
        Self {
            context,
            seconds: 0.0,
            was_down: false,
            is_in_headset: None,
            resting_at: None,
            staleness: Staleness::default(),
            sheets: EnumMap::default(),
        }
    }
}

impl Sheets {
    pub fn rects(&self) -> EnumMap<Panel, Option<Rect>> {
        EnumMap::from_fn(|panel| self.sheets[panel].rect)
    }

    /// Whether a panel covers this point of the window.
    pub fn covers(&self, point: Vec2) -> bool {
        self.sheets.iter().any(|(panel, sheet)| panel.is_free_standing() && sheet.covers(point))
    }

    pub fn buttons(&self) -> impl Iterator<Item = &PlacedButton> {
        self.sheets.values().flat_map(|sheet| &sheet.output.buttons)
    }

    /// The middles of one panel's buttons, in order.
    pub fn middles(&self, panel: Panel) -> impl Iterator<Item = Pos2> {
        self.sheets[panel].output.buttons.iter().map(|button| button.middle)
    }

    /// The distance on the route that is pointed at on the graph.
    pub fn graph_pointer(&self) -> Option<f64> {
        self.sheets[Panel::Graph].output.graph_pointer
    }

    /// What the button under the pointer does.
    pub fn help(&self) -> Option<&Help> {
        self.sheets.values().find_map(|sheet| sheet.output.help.as_ref())
    }

    /// Whether the pointer is down, or has not moved since it was.
    pub fn is_where_it_pressed(&self) -> bool {
        self.was_down || self.resting_at.is_some()
    }

    pub fn is_on_text_field(&self, point: Vec2) -> bool {
        let mut fields = self.sheets.values().filter_map(|sheet| sheet.output.field);
        fields.any(|field| field.contains(pos2(point.x, point.y)))
    }

    /// Has every panel laid out again, for when anything may have changed.
    pub fn refresh(&mut self) {
        self.staleness.refresh();
    }

    /// Lays out and paints the panels that can have changed. Gives what the player asked for.
    pub fn lay_out(
        &mut self,
        seconds: f64,
        input: &CanvasInput,
        state: &UiState,
        canvas: &mut Canvas,
    ) -> Vec<Command> {
        self.seconds += seconds;
        self.resting_at.take_if(|at| {
            input.pointer.is_none_or(|pointer| pointer.distance(*at) > DELIBERATE_MOVE)
        });
        let is_pressing = input.is_down && !self.was_down;
        let mut commands = Vec::new();
        // A new atlas spoils every painting that was kept.
        if self.run_pass(input, state, canvas, &mut commands) {
            forget_galleys(&self.context);
            self.refresh();
            self.run_pass(input, state, canvas, &mut commands);
        }
        if is_pressing {
            self.resting_at = input.pointer;
        }
        commands
    }

    /// Says whether the font atlas was replaced.
    fn run_pass(
        &mut self,
        input: &CanvasInput,
        state: &UiState,
        canvas: &mut Canvas,
        commands: &mut Vec<Command>,
    ) -> bool {
        let raw_input = self.raw_input(input);
        self.was_down = input.is_down;
        let rects = self.rects();
        self.staleness.follow(self.seconds, input, state, &rects);
        let context = self.context.clone();
        // In a headset a soft edge would be much thinner than a pixel.
        context.tessellation_options_mut(|options| options.feathering = input.screen.is_some());
        let is_in_headset = input.screen.is_none();
        let has_changed_place = self.is_in_headset.replace(is_in_headset) != Some(is_in_headset);
        if has_changed_place {
            // A headset's pixels do not line up with the canvas's, so one copy of each glyph will do.
            context.all_styles_mut(|style| {
                style.visuals.text_options.subpixel_binning = !is_in_headset
            });
        }
        let mut drawn = Vec::new();
        let mut frame = context.run_ui(raw_input, |ui| {
            if has_changed_place {
                prepare_glyphs(ui.painter());
            }
            for panel in Panel::all() {
                if let Some(shapes) = self.show(ui.ctx(), panel, input, state) {
                    drawn.push((panel, shapes));
                }
            }
        });
        for (panel, shapes) in drawn {
            let sheet = &mut self.sheets[panel];
            sheet.painting.repaint(&context, shapes, frame.pixels_per_point);
            commands.append(&mut sheet.output.commands);
        }

        let mut is_replaced = false;
        for delta in frame.textures_delta.set.get(&egui::TextureId::default()).into_iter().flatten()
        {
            update_atlas(Arc::make_mut(&mut canvas.atlas), delta);
            is_replaced |= delta.pos.is_none();
        }
        frame.textures_delta.clear();
        is_replaced
    }

    fn status_height(&self) -> f32 {
        self.sheets[Panel::Status].rect.map_or(0.0, |rect| rect.height())
    }

    /// What a panel draws, if it is showing and is stale.
    fn show(
        &mut self,
        context: &egui::Context,
        panel: Panel,
        input: &CanvasInput,
        state: &UiState,
    ) -> Option<Vec<ClippedShape>> {
        let area = self.area(panel, input);
        let sheet = &mut self.sheets[panel];
        if !panels::is_shown(panel, state) {
            sheet.rect = None;
            sheet.output = Output::default();
            return None;
        }
        if !self.staleness.take_pass(panel) {
            return None;
        }
        sheet.output = Output::default();

        let wanted = state.tutorial.map_or(&[][..], |step| step.card(&state.game).buttons);
        let is_compact =
            input.screen.is_some() && state.game.is_building() && panel != Panel::Dialog;
        let conditions =
            Conditions { wanted, is_compact, has_pointer_moved: self.resting_at.is_none() };
        let shown = area.show(context, |ui| {
            theme::frame(panel, is_compact).show(ui, |ui| {
                let mut form = Form::new(ui, &mut sheet.output, panel, conditions);
                if state.game.is_headset() && panel.is_free_standing() {
                    form.under_grab_bar(|form| panels::fill(panel, form, state));
                } else {
                    panels::fill(panel, &mut form, state);
                }
            });
        });
        sheet.rect = Some(shown.response.rect);
        Some(context.graphics_mut(|layers| layers.drain(&[], &Default::default())))
    }

    pub fn draw_on_screen(&self, screen: Screen, canvas: &mut Canvas) {
        canvas.clear();
        let scale = 2.0 / screen.size;
        let transform = Mat4::from_translation(Vec3::new(-1.0, -1.0, 1.0))
            * Mat4::from_scale(scale.extend(1.0));
        for sheet in self.sheets.values().filter(|sheet| !sheet.painting.is_empty()) {
            let Some(rect) = sheet.rect else { continue };
            sheet.painting.add_to(canvas, transform, true);
            let solid = rect.shrink(CORNER_INSET);
            let two_triangles = [
                solid.left_top(),
                solid.right_top(),
                solid.right_bottom(),
                solid.left_top(),
                solid.right_bottom(),
                solid.left_bottom(),
            ];
            canvas
                .covered
                .extend(two_triangles.map(|corner| Vec2::new(corner.x, corner.y) * scale - 1.0));
        }
    }

    pub fn draw_in_room(&self, room: &Room, head: DVec3, canvas: &mut Canvas) {
        canvas.clear();
        let mut farthest_first = EnumMap::from_fn(|panel: Panel| panel).into_array();
        let distance = |&panel: &Panel| room.distance_from(panel, head);
        farthest_first.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        for panel in farthest_first {
            if let Some(transform) = room.stage_from_canvas(panel) {
                self.sheets[panel].painting.add_to(canvas, transform.as_affine3a().into(), false);
            }
        }
    }

    fn area(&self, panel: Panel, input: &CanvasInput) -> egui::Area {
        let area = egui::Area::new(egui::Id::unique(panel)).fade_in(false).movable(false);
        if input.screen.is_none() {
            return area.fixed_pos(panel.slot().min).constrain_to(panel.slot());
        }
        let anchor = panel.screen_anchor();
        let inset = -anchor.to_sign() * SCREEN_MARGIN;
        match (panel, input.cursor) {
            (Panel::RightLabel, Some(cursor)) => {
                area.fixed_pos(pos2(cursor.x, cursor.y) + CURSOR_TO_LABEL).interactable(false)
            }
            (Panel::Graph | Panel::Tutorial, _) => {
                area.anchor(anchor, inset - vec2(0.0, self.status_height() + theme::GAP))
            }
            (Panel::Drawing, _) => area.fixed_pos(Pos2::ZERO).order(egui::Order::Background),
            (Panel::Alert | Panel::Inspector | Panel::Challenge, _) => {
                let park_height =
                    self.sheets[Panel::Park].rect.map(|rect| rect.height() + theme::GAP);
                area.anchor(anchor, inset + vec2(0.0, park_height.unwrap_or(0.0)))
            }
            _ => area.anchor(anchor, inset),
        }
    }

    fn raw_input(&self, input: &CanvasInput) -> egui::RawInput {
        let screen_rect = input.screen.map_or_else(Panel::headset_canvas, |screen| {
            Rect::from_min_size(Pos2::ZERO, vec2(screen.size.x, screen.size.y))
        });
        let pointer = input.pointer.map(|point| pos2(point.x, point.y));
        let mut raw = egui::RawInput {
            screen_rect: Some(screen_rect),
            time: Some(self.seconds),
            max_texture_side: Some(LARGEST_ATLAS),
            events: vec![pointer.map_or(Event::PointerGone, Event::PointerMoved)],
            ..Default::default()
        };
        let pixels_a_point =
            input.screen.map_or(HEADSET_PIXELS_A_POINT, |screen| screen.pixels_a_point);
        raw.viewports.entry(raw.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_a_point);
        if self.was_down != input.is_down {
            raw.events.push(Event::PointerButton {
                pos: pointer.unwrap_or(pos2(-1.0, -1.0)),
                button: egui::PointerButton::Primary,
                pressed: input.is_down,
                modifiers: Default::default(),
            });
        }
        raw
    }
}

impl Sheet {
    fn covers(&self, point: Vec2) -> bool {
        self.rect.is_some_and(|rect| rect.contains(pos2(point.x, point.y)))
    }
}

/// A new glyph has the atlas uploaded again, and if that grows, every panel laid out at once.
fn prepare_glyphs(painter: &egui::Painter) {
    let letters = String::from_iter((' '..='~').chain("·°−“”…‹›".chars()));
    for font in [theme::SMALL, theme::BODY, theme::TITLE] {
        _ = painter.layout_no_wrap(letters.clone(), font, theme::TEXT);
    }
}
