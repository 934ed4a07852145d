//! The graph of speed and forces along the track, and the track's colouring with its legend.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Painter, Rect, Sense, lerp, pos2, remap_clamp, vec2};

use super::park::middle_width;
use crate::document::ColourScale;
use crate::editor::EditCommand;
use crate::formats::{Colouring, Units};
use crate::math::Colour;
use crate::player::Destination;
use crate::storage::SettingChange;
use crate::train::{Report, Sample};
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

/// In points.
const PLOT_HEIGHT: f32 = 92.0;
const KEY_HEIGHT: f32 = 16.0;
const AXIS_WIDTH: f32 = 28.0;
const GHOST_WIDTH: f32 = 54.0;
const RIDE_WIDTH: f32 = 114.0;
/// The forces at the bottom and the top of the plot.
const G_RANGE: RangeInclusive<f32> = -1.6..=5.0;
/// Speed has no axis of its own: the top speed is drawn at this force, unless it is a crawl.
const TOP_SPEED_G: f64 = 4.8;
const LEAST_TOP_SPEED: f64 = 8.0;
const MOST_POINTS: usize = 300;

/// The colour-blind can tell their colours apart.
struct Curve {
    name: &'static str,
    colour: Color32,
    value: fn(&Sample) -> f64,
    is_speed: bool,
}

/// Earlier ones are drawn over later ones.
const CURVES: [Curve; 4] = [
    Curve { name: "Speed", colour: theme::TEXT, value: |sample| sample.speed, is_speed: true },
    Curve {
        name: "Vertical",
        colour: Color32::from_rgb(0xff, 0xb0, 0x2e),
        value: |sample| sample.forces.vertical,
        is_speed: false,
    },
    Curve {
        name: "Lateral",
        colour: Color32::from_rgb(0x56, 0xb4, 0xff),
        value: |sample| sample.forces.lateral,
        is_speed: false,
    },
    Curve {
        name: "Along",
        colour: Color32::from_rgb(0xc0, 0x6c, 0xa8),
        value: |sample| sample.forces.longitudinal,
        is_speed: false,
    },
];

struct Plot {
    rect: Rect,
    /// The metres of track across it.
    length: f64,
}

impl Plot {
    fn x(&self, distance: f64) -> f32 {
        lerp(self.rect.x_range(), (distance / self.length) as f32)
    }

    fn y(&self, g: f64) -> f32 {
        remap_clamp(g as f32, G_RANGE, self.rect.bottom()..=self.rect.top())
    }

    /// Short of the very end, which on a circuit is the start again.
    fn distance_at(&self, x: f32) -> f64 {
        f64::from(remap_clamp(x, self.rect.x_range(), 0.0..=0.9999)) * self.length
    }
}

pub fn graph(form: &mut Form, state: &UiState) {
    let report = &state.view().shown_coaster().report;
    form.set_width(middle_width(state));
    controls(form, state, report);

    let key = form.space(form.width, KEY_HEIGHT);
    let (whole, response) =
        form.ui.allocate_exact_size(vec2(form.width, PLOT_HEIGHT), Sense::hover());
    let plot = Plot {
        rect: whole.with_min_x(whole.left() + AXIS_WIDTH),
        length: report.outbound().last().map_or(0.0, |sample| sample.distance).max(1.0),
    };
    form.register("Graph plot".into(), plot.rect);
    if let Some(pointer) = form.ui.pointer_latest_pos().filter(|_| response.contains_pointer()) {
        let distance = report.route_distance(plot.distance_at(pointer.x));
        form.output.graph_pointer = Some(distance);
        form.set_help("This place is marked on the track. Select it to ride from there.");
        if form.ui.input(|input| input.pointer.primary_down()) {
            form.output.commands.push(EditCommand::Mark(distance).into());
        }
    }

    let painter = form.ui.painter();
    axis(painter, &plot);
    curves(painter, &plot, report);
    for warning in
        report.warnings.iter().filter(|warning| (0.0..=plot.length).contains(&warning.distance))
    {
        let dot = pos2(plot.x(warning.distance), plot.rect.top() + 6.0);
        painter.circle_filled(dot, 4.0, theme::colour(Colour::ALERT));
    }
    let of_interest =
        state.view().distance_of_interest().and_then(|distance| report.passing(distance));
    if let Some(sample) = of_interest {
        painter.vline(plot.x(sample.distance), plot.rect.y_range(), (2.0, theme::NOTICE));
    }
    names(painter, key.with_min_x(plot.rect.left()), of_interest.as_ref(), state.units());
}

fn controls(form: &mut Form, state: &UiState, report: &Report) {
    let settings = state.settings();
    let colourings = [
        ("Paint", Colouring::Paint),
        ("Speed", Colouring::Speed),
        ("Vertical", Colouring::Vertical),
        ("Lateral", Colouring::Lateral),
    ];
    let width = if state.game.is_headset() { 60.0 } else { 70.0 };
    let ghost = Button::new("Ghost", SettingChange::Ghost(!settings.ghost))
        .width(GHOST_WIDTH)
        .chosen(settings.ghost)
        .help("Run a ghost train on track that is unfinished or being changed.");
    let mark = state.view().mark();
    let ride = Button::new(
        "Ride from here",
        Destination::Train { coaster: state.view().coaster().id, at: mark },
    )
    .width(RIDE_WIDTH)
    .enabled(mark.is_some_and(|distance| report.passing(distance).is_some()))
    .help("Select a place on the graph or the track, and start there at the right speed.");

    form.row(|form| {
        for (name, colouring) in colourings {
            let button = Button::new(name, SettingChange::Colouring(colouring))
                .named(format!("Colour by {name}"))
                .width(width)
                .chosen(settings.colouring == colouring)
                .help("What the colour of the track shows.");
            form.button(button);
        }
        let taken = form.ui.min_rect().width() + GHOST_WIDTH + RIDE_WIDTH + 3.0 * theme::GAP;
        let between = form.space(form.width - taken, theme::ROW);
        if let Some(scale) = settings.colour_scale() {
            legend(form.ui.painter(), between.shrink2(vec2(8.0, 2.0)), &scale);
        }
        form.button(ghost);
        form.button(ride);
    });
}

fn legend(painter: &Painter, rect: Rect, scale: &ColourScale) {
    const STEPS: u8 = 32;
    for step in 0..STEPS {
        let share = f32::from(step) / f32::from(STEPS);
        let swatch = rect.with_min_x(lerp(rect.x_range(), share)).with_max_y(rect.top() + 12.0);
        painter.rect_filled(swatch, 0, theme::colour(scale.at(share + 0.5 / f32::from(STEPS))));
    }
    let [least, _, middle, _, most] = scale.stops;
    let label = |align: Align2, text: String| {
        painter.text(align.pos_in_rect(&rect), align, text, theme::SMALL, theme::QUIET)
    };
    label(Align2::LEFT_BOTTOM, least.to_string());
    label(Align2::CENTER_BOTTOM, format!("{middle} {}", scale.unit));
    label(Align2::RIGHT_BOTTOM, most.to_string());
}

fn axis(painter: &Painter, plot: &Plot) {
    painter.rect_filled(plot.rect, 4, theme::PANEL.lerp_to_gamma(Color32::BLACK, 0.35));
    for g in [0.0, 2.0, 4.0] {
        painter.hline(plot.rect.x_range(), plot.y(g), (1.0, theme::BUTTON));
        let at = pos2(plot.rect.left() - 4.0, plot.y(g));
        painter.text(at, Align2::RIGHT_CENTER, format!("{g} g"), theme::SMALL, theme::QUIET);
    }
}

fn curves(painter: &Painter, plot: &Plot, report: &Report) {
    let samples = report.outbound();
    let stride = samples.len().div_ceil(MOST_POINTS);
    let top_speed = report.statistics.top_speed.max(LEAST_TOP_SPEED);
    for curve in CURVES.iter().rev() {
        let scale = if curve.is_speed { TOP_SPEED_G / top_speed } else { 1.0 };
        let point =
            |sample: &Sample| pos2(plot.x(sample.distance), plot.y((curve.value)(sample) * scale));
        let mut points: Vec<_> = samples.iter().step_by(stride).map(point).collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.5);
        painter.line(points, (1.6, curve.colour));
    }
}

/// The curves' names, with their values at the place that is pointed at.
fn names(painter: &Painter, rect: Rect, sample: Option<&Sample>, units: Units) {
    for (index, curve) in CURVES.iter().enumerate() {
        let figure = match sample.map(curve.value) {
            Some(speed) if curve.is_speed => units.speed(speed),
            Some(g) => Units::force(g),
            None => String::new(),
        };
        let at = pos2(lerp(rect.x_range(), index as f32 / CURVES.len() as f32), rect.center().y);
        painter.hline(at.x..=at.x + 14.0, at.y, (3.0, curve.colour));
        let text = format!("{} {figure}", curve.name);
        painter.text(at + vec2(19.0, 0.0), Align2::LEFT_CENTER, text, theme::SMALL, theme::TEXT);
    }
}
