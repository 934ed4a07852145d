//! The row of buttons over the graph of a ride, and the legend of the track's colouring.

use egui::{Align2, Painter, Rect, lerp};

use crate::document::ColourScale;
use crate::formats::Colouring;
use crate::player::Destination;
use crate::storage::SettingChange;
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::galleys::WriteText;
use crate::ui::state::UiState;
use crate::ui::tabs::{GraphView, Tabs};
use crate::ui::theme;

/// A press of + leaves this share of the graph in view. It never shows less than this of the ride.
pub const ZOOM_A_STEP: f64 = 0.6;
const NARROWEST: f64 = 0.02;

impl GraphView {
    pub fn width(self) -> f64 {
        1.0 - self.hidden[0] - self.hidden[1]
    }

    /// Made some times as wide about a share of the way across it, and moved right by a share of it.
    pub fn moved(self, times: f64, about: f64, by: f64) -> Self {
        let width = (self.width() * times).clamp(NARROWEST, 1.0);
        let left =
            (self.hidden[0] + (self.width() - width) * about + by * width).clamp(0.0, 1.0 - width);
        Self { hidden: [left, 1.0 - width - left], ..self }
    }
}

/// `about` is the share of the way across the graph that its buttons zoom toward.
pub fn controls(form: &mut Form, state: &UiState, about: f64) {
    let settings = state.settings();
    let view = state.tabs.graph;
    let with = |graph: GraphView| Tabs { graph, ..state.tabs };
    let colour_by = |name: &str, colouring, width| {
        Button::new(name, SettingChange::Colouring(colouring))
            .named(format!("Colour by {name}"))
            .width(width)
            .chosen(settings.colouring == colouring)
            .help("What the colour of the track shows.")
    };
    let mark = state.view().mark();
    let is_reached =
        mark.is_some_and(|distance| state.view().coaster().report.passing(distance).is_some());
    form.buttons([
        colour_by("Paint", Colouring::Paint, 48.0),
        colour_by("Speed", Colouring::Speed, 54.0),
        colour_by("Vertical", Colouring::Vertical, 64.0),
        colour_by("Lateral", Colouring::Lateral, 58.0),
        Button::new("Ghost", SettingChange::Ghost(!settings.ghost))
            .width(54.0)
            .chosen(settings.ghost)
            .help("Run a ghost train on track that is unfinished or being changed."),
        Button::new(
            "Ride from here",
            Destination::Train { coaster: state.view().coaster().id, at: mark },
        )
        .width(114.0)
        .enabled(is_reached)
        .help("Select a place on the graph or the track, and start there at the right speed."),
        Button::new("Time", with(GraphView { is_by_time: !view.is_by_time, ..view }))
            .named("Graph by time")
            .chosen(view.is_by_time)
            .help("Plot by time, and not by distance."),
        Button::new("Seats", with(GraphView { compares_seats: !view.compares_seats, ..view }))
            .chosen(view.compares_seats)
            .help("Compare the front seat with the back seat."),
        Button::new("−", with(view.moved(ZOOM_A_STEP.recip(), about, 0.0)))
            .named("Graph out")
            .width(36.0)
            .help("Zoom out."),
        Button::new("+", with(view.moved(ZOOM_A_STEP, about, 0.0)))
            .named("Graph in")
            .width(36.0)
            .help("Zoom in on the marked place. The wheel zooms too, and a right drag pans."),
    ]);
}

/// A bar of its colours, between its least value and its greatest.
pub fn legend(painter: &Painter, rect: Rect, scale: &ColourScale) {
    const STEPS: u8 = 32;
    let [least, .., most] = scale.stops;
    let label = |align: Align2, text: String| {
        painter.write(align.pos_in_rect(&rect), align, text, theme::SMALL, theme::QUIET)
    };
    let left = label(Align2::LEFT_CENTER, least.to_string()).right();
    let right = label(Align2::RIGHT_CENTER, format!("{most} {}", scale.unit)).left();
    let bar = rect.with_min_x(left).with_max_x(right).shrink(3.0);
    for step in 0..STEPS {
        let share = f32::from(step) / f32::from(STEPS);
        let colour = theme::colour(scale.at(share + 0.5 / f32::from(STEPS)));
        painter.rect_filled(bar.with_min_x(lerp(bar.x_range(), share)), 0, colour);
    }
}
