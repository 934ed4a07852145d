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
mod paint;
mod park_panels;
mod ride_panel;
mod room;
mod settings_panel;
mod theme;
mod thumbnails;

use egui::{Align2, Event, Pos2, Rect, pos2, vec2};
use glam::Vec2;

use self::form::{Form, Output};
pub use self::hand_panels::{HandLabel, RADIAL_ITEMS, RADIAL_RADIUS};
pub use self::room::{PanelHit, Room};
use super::command::Command;
use super::document::Document;
use super::editor::{Editor, Hint, Tool};
use super::fairground::Course;
use super::files::Files;
use super::ride::{Outing, Ride};
use super::walk::{Offer, Person};
use crate::formats::Units;
use crate::park::Part;
use crate::scene::Canvas;

/// The width and height of a headset panel's slot on the canvas.
const SLOT: f32 = 1000.0;
const SCREEN_MARGIN: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Park,
    Build,
    View,
    Inspector,
    Status,
    Graph,
    Ride,
    Dialog,
    LeftLabel,
    RightLabel,
    Radial,
}

impl Panel {
    const ALL: [Self; 11] = [
        Self::Park,
        Self::Build,
        Self::View,
        Self::Inspector,
        Self::Status,
        Self::Graph,
        Self::Ride,
        Self::Dialog,
        Self::LeftLabel,
        Self::RightLabel,
        Self::Radial,
    ];
    pub const LABELS: [Self; 2] = [Self::LeftLabel, Self::RightLabel];

    fn slot(self) -> Rect {
        Rect::from_min_size(pos2(SLOT * self as usize as f32, 0.0), vec2(SLOT, SLOT))
    }

    fn screen_anchor(self) -> Align2 {
        match self {
            Self::Park => Align2::CENTER_TOP,
            Self::Build => Align2::LEFT_TOP,
            Self::View => Align2::LEFT_BOTTOM,
            Self::Inspector | Self::Ride => Align2::RIGHT_TOP,
            Self::Status | Self::Graph => Align2::CENTER_BOTTOM,
            _ => Align2::CENTER_CENTER,
        }
    }

    /// What fills the panel, if it is to be shown.
    fn contents(self, state: &State) -> Option<fn(&mut Form, &State)> {
        let clear = state.files.dialog.is_none();
        let building = clear && state.is_building();
        let (shown, contents): (bool, fn(&mut Form, &State)) = match self {
            Self::Park => (building, park_panels::park),
            Self::Build => (building, build_panels::build),
            Self::View => (building, build_panels::view),
            Self::Inspector => (building, inspector::inspector),
            Self::Graph => (
                building
                    && state.files.settings.graph
                    && !matches!(
                        state.editor.tool(),
                        Tool::Land(_) | Tool::Course(_) | Tool::Site(_)
                    ),
                graph::graph,
            ),
            Self::Status => (building || clear && state.scale.is_none(), park_panels::status),
            Self::Ride if state.outing.is_some() => (clear, craft_panels::helm),
            Self::Ride => (clear && !building, ride_panel::ride),
            Self::Dialog => (!clear, dialogs::dialog),
            Self::LeftLabel => {
                (state.hands.labels[0].is_some(), |form, state| hand_panels::label(form, state, 0))
            }
            Self::RightLabel => {
                (state.hands.labels[1].is_some(), |form, state| hand_panels::label(form, state, 1))
            }
            Self::Radial => (state.hands.radial.is_some(), hand_panels::radial),
        };
        shown.then_some(contents)
    }
}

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
    /// What the paints are for.
    part: Part,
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

pub struct Interface {
    context: egui::Context,
    seconds: f64,
    down: bool,
    /// Where each panel was last laid out, in the order of [`Panel::ALL`].
    rects: [Option<Rect>; Panel::ALL.len()],
    output: Output,
    pub room: Room,
}

impl Default for Interface {
    fn default() -> Self {
        let context = egui::Context::default();
        theme::apply(&context);
        Self {
            context,
            seconds: 0.0,
            down: false,
            rects: Default::default(),
            output: Output::default(),
            room: Room::default(),
        }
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
        self.output
            .buttons
            .iter()
            .map(|(label, panel, at)| (label.as_str(), *panel, Vec2::new(at.x, at.y)))
    }

    /// The distance on the route that is pointed at on the graph.
    pub fn graph_pointer(&self) -> Option<f64> {
        self.output.graph_pointer
    }

    /// What the button under the pointer does.
    pub fn help(&self) -> Option<&'static str> {
        self.output.help
    }

    /// Lays the panels out and paints them, and gives what the player asked for.
    pub fn run(
        &mut self,
        seconds: f64,
        input: &CanvasInput,
        state: &State,
        canvas: &mut Canvas,
    ) -> Vec<Command> {
        self.seconds += seconds;
        let raw = self.raw_input(input);
        let context = self.context.clone();
        let frame = context.run_ui(raw, |ui| {
            self.output = Output::default();
            for panel in Panel::ALL {
                let area = self.area(panel, input);
                self.rects[panel as usize] = panel
                    .contents(state)
                    .map(|contents| show(ui.ctx(), area, panel, state, contents, &mut self.output));
            }
        });
        self.room.set_rects(&self.rects);
        paint::paint(&context, frame, input.screen.map(|(size, _)| size), &self.room, canvas);
        std::mem::take(&mut self.output.commands)
    }

    fn area(&self, panel: Panel, input: &CanvasInput) -> egui::Area {
        let area = egui::Area::new(egui::Id::unique(panel as usize)).fade_in(false).movable(false);
        let inset = -panel.screen_anchor().to_sign() * SCREEN_MARGIN;
        match (input.screen, panel, input.cursor) {
            (None, ..) => area.fixed_pos(panel.slot().min).constrain_to(panel.slot()),
            (_, Panel::RightLabel, Some(cursor)) => {
                area.fixed_pos(pos2(cursor.x + 40.0, cursor.y + 30.0)).interactable(false)
            }
            (_, Panel::Graph, _) => {
                let status = self.rects[Panel::Status as usize].map_or(0.0, |rect| rect.height());
                area.anchor(panel.screen_anchor(), inset - vec2(0.0, status + theme::GAP))
            }
            _ => area.anchor(panel.screen_anchor(), inset),
        }
    }

    fn raw_input(&mut self, input: &CanvasInput) -> egui::RawInput {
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
        if std::mem::replace(&mut self.down, input.down) != input.down {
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

fn show(
    context: &egui::Context,
    area: egui::Area,
    panel: Panel,
    state: &State,
    contents: fn(&mut Form, &State),
    output: &mut Output,
) -> Rect {
    let shown = area.show(context, |ui| {
        theme::frame(panel).show(ui, |ui| {
            let mut form = Form { ui, output, panel };
            if state.scale.is_some() && room::is_movable(panel) {
                form.grab_bar(|form| contents(form, state));
            } else {
                contents(&mut form, state);
            }
        });
    });
    shown.response.rect
}
