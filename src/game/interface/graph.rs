//! The graph of speed and forces along the track, and the track's colouring with its legend.

use egui::{Align2, Color32, Painter, Rect, Sense, lerp, pos2, remap_clamp, vec2};

use super::form::{Button, Form};
use super::park_panels::middle_width;
use super::{State, theme};
use crate::formats::{Colouring, Units};
use crate::game::colouring::Scale;
use crate::game::command::{EditCommand, RideCommand, Setting};
use crate::game::units::g;
use crate::train::{Report, Sample};

const HEIGHT: f32 = 92.0;
/// The forces at the bottom and the top of the plot.
const G_RANGE: [f32; 2] = [-1.6, 5.0];
const MOST_POINTS: usize = 300;

/// A name, a colour that the colour-blind can tell from the others, and a value.
type Curve = (&'static str, Color32, fn(&Sample) -> f64);

const SPEED: Curve = ("Speed", Color32::from_rgb(0xfa, 0xf7, 0xee), |sample| sample.speed);
const FORCES: [Curve; 3] = [
    ("Vertical", Color32::from_rgb(0xff, 0xb0, 0x2e), |sample| sample.forces.vertical),
    ("Lateral", Color32::from_rgb(0x56, 0xb4, 0xff), |sample| sample.forces.lateral),
    ("Along", Color32::from_rgb(0xc0, 0x6c, 0xa8), |sample| sample.forces.longitudinal),
];

pub fn graph(form: &mut Form, state: &State) {
    let report = &state.editor.shown(state.document, state.editor.coaster()).report;
    let width = middle_width(state);
    form.width(width);
    controls(form, state, report);

    let (key, _) = form.ui.allocate_exact_size(vec2(width, 16.0), Sense::hover());
    let (whole, response) = form.ui.allocate_exact_size(vec2(width, HEIGHT), Sense::hover());
    let plot = whole.with_min_x(whole.left() + 28.0);
    let length = report.outbound().last().map_or(0.0, |sample| sample.distance).max(1.0);
    form.register("Graph plot".into(), plot);
    if let Some(pointer) = form.ui.pointer_latest_pos().filter(|_| response.contains_pointer()) {
        let share = remap_clamp(pointer.x, plot.x_range(), 0.0..=0.9999);
        let distance = report.route_distance(f64::from(share) * length);
        form.output.graph_pointer = Some(distance);
        form.output.help = Some("This place is marked on the track. Select it to ride from there.");
        if form.ui.input(|input| input.pointer.primary_down()) {
            form.output.commands.push(EditCommand::Mark(distance).into());
        }
    }

    let (painter, x) =
        (form.ui.painter(), |distance: f64| lerp(plot.x_range(), (distance / length) as f32));
    curves(painter, plot, report, x);
    let attended =
        state.editor.attended(state.document).and_then(|distance| report.passing(distance));
    for warning in
        report.warnings.iter().filter(|warning| (0.0..=length).contains(&warning.distance))
    {
        painter.circle_filled(
            pos2(x(warning.distance), plot.top() + 6.0),
            4.0,
            theme::colour(crate::math::Colour::ALERT),
        );
    }
    if let Some(sample) = attended {
        painter.vline(x(sample.distance), plot.y_range(), (2.0, theme::NOTICE));
    }
    names(painter, key.with_min_x(plot.left()), attended.as_ref(), state.units());
}

fn controls(form: &mut Form, state: &State, report: &Report) {
    let settings = &state.files.settings;
    let roomy = state.scale.is_none();
    form.row(|form| {
        for (name, colouring) in [
            ("Paint", Colouring::Paint),
            ("Speed", Colouring::Speed),
            ("Vertical", Colouring::Vertical),
            ("Lateral", Colouring::Lateral),
        ] {
            let button = Button::text(name, if roomy { 70.0 } else { 60.0 })
                .named(format!("Colour by {name}"))
                .help("What the colour of the track shows.");
            form.button(
                button.chosen(settings.colouring == colouring),
                Setting::Colouring(colouring),
            );
        }
        let ghost = Button::text("Ghost", 54.0)
            .chosen(settings.ghost)
            .help("Run a ghost train on track that is unfinished or being changed.");
        let reached =
            state.editor.mark().is_some_and(|distance| report.passing(distance).is_some());
        let ride = Button::text("Ride from here", 114.0)
            .enabled(reached)
            .help("Select a place on the graph or the track, and start there at the right speed.");
        let room = middle_width(state) - form.ui.min_rect().width() - 168.0 - 3.0 * theme::GAP;
        let (rect, _) = form.ui.allocate_exact_size(vec2(room, theme::ROW), Sense::hover());
        if let Some(scale) = Scale::of(settings.colouring, settings.units) {
            legend(form.ui.painter(), rect.shrink2(vec2(8.0, 2.0)), &scale);
        }
        form.button(ghost, Setting::Ghost(!settings.ghost));
        form.button(ride, RideCommand::FromMark);
    });
}

fn legend(painter: &Painter, rect: Rect, scale: &Scale) {
    const STEPS: usize = 32;
    let x = |share: f32| lerp(rect.x_range(), share);
    for step in (0..STEPS).map(|step| step as f32) {
        let swatch = Rect::from_x_y_ranges(
            x(step / STEPS as f32)..=rect.right(),
            rect.top()..=rect.top() + 12.0,
        );
        painter.rect_filled(swatch, 0, theme::colour(scale.at((step + 0.5) / STEPS as f32)));
    }
    let [least, _, middle, _, most] = scale.stops;
    for (share, align, text) in [
        (0.0, Align2::LEFT_BOTTOM, format!("{least}")),
        (0.5, Align2::CENTER_BOTTOM, format!("{middle} {}", scale.unit)),
        (1.0, Align2::RIGHT_BOTTOM, format!("{most}")),
    ] {
        painter.text(pos2(x(share), rect.bottom()), align, text, theme::SMALL, theme::QUIET);
    }
}

fn curves(painter: &Painter, plot: Rect, report: &Report, x: impl Fn(f64) -> f32) {
    let y = |g: f64| remap_clamp(g as f32, G_RANGE[0]..=G_RANGE[1], plot.bottom()..=plot.top());
    painter.rect_filled(plot, 4, theme::PANEL.lerp_to_gamma(Color32::BLACK, 0.35));
    for g in [0.0, 2.0, 4.0] {
        painter.hline(plot.x_range(), y(g), (1.0, theme::BUTTON));
        painter.text(
            pos2(plot.left() - 4.0, y(g)),
            Align2::RIGHT_CENTER,
            format!("{g} g"),
            theme::SMALL,
            theme::QUIET,
        );
    }
    let samples = report.outbound();
    // Speed has no axis of its own: it runs from the zero line up to the top.
    let fastest = report.statistics.top_speed.max(8.0) / f64::from(G_RANGE[1] - 0.2);
    for ((_, colour, value), unit) in
        FORCES.into_iter().rev().map(|curve| (curve, 1.0)).chain([(SPEED, fastest)])
    {
        let points = samples
            .iter()
            .step_by(samples.len().div_ceil(MOST_POINTS))
            .map(|sample| pos2(x(sample.distance), y(value(sample) / unit)));
        let mut points: Vec<_> = points.collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.5);
        painter.line(points, (1.6, colour));
    }
}

/// The curves' names, with their values at the place that is pointed at.
fn names(painter: &Painter, rect: Rect, sample: Option<&Sample>, units: Units) {
    for (index, (name, colour, value)) in [SPEED].into_iter().chain(FORCES).enumerate() {
        let figure = sample.map(|sample| match index {
            0 => units.speed(value(sample)),
            _ => g(value(sample)),
        });
        let at = pos2(lerp(rect.x_range(), index as f32 / 4.0), rect.center().y);
        painter.hline(at.x..=at.x + 14.0, at.y, (3.0, colour));
        painter.text(
            at + vec2(19.0, 0.0),
            Align2::LEFT_CENTER,
            format!("{name} {}", figure.unwrap_or_default()),
            theme::SMALL,
            theme::TEXT,
        );
    }
}
