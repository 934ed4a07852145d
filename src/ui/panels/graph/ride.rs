//! The graph of speed and forces along a ride, with its elements and the limits of force.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, Painter, Rect, lerp, pos2, vec2};
use glam::DVec2;

use super::controls::{ZOOM_A_STEP, controls, legend};
use super::curves::{Curve, LATERAL, OF_A_PRONE_RIDE, OF_THE_RIDE, OF_TWO_SEATS, VERTICAL};
use super::plot_rect;
use crate::editor::{EditCommand, ElementCommand};
use crate::formats::Units;
use crate::math::Colour;
use crate::train::{Bearable, Report, Sample};
use crate::ui::command::UiCommand;
use crate::ui::form::Form;
use crate::ui::galleys::WriteText;
use crate::ui::panels::plot::Plot;
use crate::ui::state::UiState;
use crate::ui::tabs::Tabs;
use crate::ui::theme;

/// In points.
const PLOT_HEIGHT: f32 = 86.0;
const HEADSET_PLOT_HEIGHT: f32 = 170.0;
const KEY_HEIGHT: f32 = 14.0;
const BAND_HEIGHT: f32 = 16.0;
const LEGEND_WIDTH: f32 = 120.0;
/// It shows at least these forces, and more for a ride that has more.
const LEAST_G: f64 = -1.8;
const MOST_G: f64 = 4.6;
/// The dashed lines are what riders can take for these seconds.
const LIMIT_SECONDS: f64 = 2.0;
/// Speed has no axis of its own: the top speed is drawn at the top, unless it is a crawl.
const LEAST_TOP_SPEED: f64 = 8.0;
const MOST_POINTS: usize = 400;
/// A notch of the wheel is this share of a press of +.
const STEPS_A_NOTCH: f64 = 0.4;

/// A test run, along time or distance.
struct Run<'a> {
    report: &'a Report,
    is_by_time: bool,
}

impl Run<'_> {
    fn along(&self, sample: &Sample) -> f64 {
        if self.is_by_time { sample.time } else { sample.distance }
    }

    /// In the order of [`Run::along`].
    fn samples(&self) -> &[Sample] {
        if self.is_by_time { self.report.outbound_with_swings() } else { self.report.outbound() }
    }

    fn length(&self) -> f64 {
        self.report.outbound().last().map_or(0.0, |sample| self.along(sample)).max(1.0)
    }

    /// Where a distance on the run is on the graph.
    fn of_distance(&self, distance: f64) -> f64 {
        let samples = self.report.outbound();
        self.along(
            &samples[samples
                .partition_point(|sample| sample.distance < distance)
                .min(samples.len() - 1)],
        )
    }

    /// The distance on the route, short of the very end, which on a circuit is the start again.
    fn route_distance(&self, along: f64) -> f64 {
        let samples = self.samples();
        let index =
            samples.partition_point(|sample| self.along(sample) < along).min(samples.len() - 1);
        self.report.route_distance(samples[index].distance * 0.9999)
    }
}

pub fn ride(form: &mut Form, state: &UiState) {
    let report = &state.view().shown_coaster().report;
    let view = state.tabs.graph;
    let run = Run { report, is_by_time: view.is_by_time };
    let across = view.hidden[0] * run.length()..=(1.0 - view.hidden[1]) * run.length();
    let marked = state.view().mark().map(|mark| run.of_distance(report.run_distance(mark)));
    controls(
        form,
        state,
        marked.map_or(0.5, |mark| egui::remap_clamp(mark, across.clone(), 0.0..=1.0)),
    );

    let key = form.space(form.width, KEY_HEIGHT);
    let whole =
        plot_rect(form, if state.game.is_headset() { HEADSET_PLOT_HEIGHT } else { PLOT_HEIGHT });
    let figures = report.statistics.rated;
    let is_prone = report.line.config.seating.is_prone();
    let up = LEAST_G.min(figures.least_load).min(-figures.most_lateral)
        ..=MOST_G.max(figures.most_load + 0.1);
    let plot = Plot { rect: whole.with_min_y(whole.top() + BAND_HEIGHT), across, up };
    follow_pointer(form, state, &run, &plot);
    elements(form, state, &run, &plot);

    let painter = form.ui.painter();
    let unit = state.units().of_length();
    let (factor, name) = if view.is_by_time { (1.0, "s") } else { (unit.factor, unit.name) };
    plot.rule_across(painter, 64.0, factor, &format!(" {name}"));
    plot.rule_up(painter, 16.0, 1.0, " g");
    let inside = painter.with_clip_rect(plot.rect);
    limits(&inside, &plot, is_prone);
    let curves = match (view.compares_seats, is_prone) {
        (true, _) => &OF_TWO_SEATS,
        (false, true) => &OF_A_PRONE_RIDE,
        (false, false) => &OF_THE_RIDE,
    };
    for curve in curves.iter().rev() {
        draw(&inside, &plot, &run, curve);
    }
    for warning in &report.warnings {
        let dot = pos2(plot.x(run.of_distance(warning.distance)), plot.rect.top() + 5.0);
        inside.circle_filled(dot, 4.0, theme::colour(Colour::ALERT));
    }

    let of_interest = state.view().distance_of_interest();
    if let Some(sample) = of_interest.and_then(|distance| report.passing(distance)) {
        inside.vline(plot.x(run.along(&sample)), plot.rect.y_range(), (2.0, theme::NOTICE));
    }
    let key = key.with_min_x(plot.rect.left());
    names(
        painter,
        key.with_max_x(key.right() - LEGEND_WIDTH),
        curves,
        |curve| curve.value_at(of_interest?, report),
        state.units(),
    );
    if let Some(scale) = state.settings().colour_scale() {
        legend(painter, key.with_min_x(key.right() - LEGEND_WIDTH), &scale);
    }
}

fn follow_pointer(form: &mut Form, state: &UiState, run: &Run, plot: &Plot) {
    form.register("Graph plot".into(), plot.rect);
    let Some(pointer) = form.pointer_in(plot.rect) else { return };
    let distance = run.route_distance(plot.values_at(pointer).x);
    form.output.graph_pointer = Some(distance);
    form.set_help(
        "Select a place to ride from there. The dashed lines are what riders can take for 2 s.",
    );
    if form.drag_in(plot.rect).is_some() && state.view().mark() != Some(distance) {
        form.ask(EditCommand::Mark(distance));
    }
    let times = ZOOM_A_STEP.powf(f64::from(state.input.wheel) * STEPS_A_NOTCH);
    let about = f64::from((pointer.x - plot.rect.left()) / plot.rect.width());
    if state.input.wheel != 0.0 || state.input.pan.x != 0.0 {
        let graph =
            state.tabs.graph.moved(times, about, f64::from(-state.input.pan.x / plot.rect.width()));
        form.ask(UiCommand::Adjust(Tabs { graph, ..state.tabs }));
    }
}

/// A band over the plot with each element's name, which selects it.
fn elements(form: &mut Form, state: &UiState, run: &Run, plot: &Plot) {
    let coaster = state.view().shown_coaster();
    let layout = coaster.layout();
    let chosen = state.view().laid_element().map(|laid| laid.pieces.start);
    for (number, laid) in layout.track().outline().iter().enumerate() {
        let Some((first, last)) =
            layout.leg(laid.pieces.start).zip(layout.leg(laid.pieces.end - 1))
        else {
            continue;
        };
        let end = run.report.run_distance(last.end - 1e-6);
        let [left, right] =
            [end - (last.end - first.start), end].map(|distance| plot.x(run.of_distance(distance)));
        let band = Rect::from_x_y_ranges(
            left.max(plot.rect.left())..=right.min(plot.rect.right()) - 1.0,
            plot.rect.top() - BAND_HEIGHT..=plot.rect.top(),
        );
        if band.width() < 1.0 {
            continue;
        }
        let is_a_misfit = coaster.misfits.iter().any(|misfit| misfit.pieces == laid.pieces);
        let fill = match () {
            () if is_a_misfit => theme::PRIMARY,
            () if chosen == Some(laid.pieces.start) => theme::CHOSEN,
            () if form.pointer_in(band).is_some() => theme::HOVERED,
            () => theme::BUTTON,
        };
        let painter = form.ui.painter().with_clip_rect(band);
        painter.rect_filled(band, 3, fill);
        let mut name =
            LayoutJob::simple_singleline(laid.kind().name().into(), theme::SMALL, theme::TEXT);
        name.wrap = TextWrapping::truncate_at_width(band.width() - 4.0);
        let name = painter.galley_for(name);
        painter.galley(band.center() - name.size() / 2.0, name, theme::TEXT);
        if chosen == Some(laid.pieces.start) {
            form.ui.painter().rect_filled(
                band.with_max_y(plot.rect.bottom()),
                0,
                Color32::from_white_alpha(4),
            );
        }
        form.register(format!("Graph element {number}"), band);
        if form.drag_in(band).is_some_and(|drag| drag.has_just_begun)
            && state.view().draft_model(coaster.id).is_none()
        {
            form.ask(ElementCommand::Select(laid.pieces.start));
        }
    }
}

fn limits(painter: &Painter, plot: &Plot, is_prone: bool) {
    let bearable = if is_prone { Bearable::prone_for_seconds } else { Bearable::for_seconds };
    let Bearable { up, down, sideways } = bearable(LIMIT_SECONDS);
    for (g, colour) in [(up, VERTICAL), (down, VERTICAL), (sideways, LATERAL), (-sideways, LATERAL)]
    {
        plot.dashed(painter, g, colour);
    }
}

fn draw(painter: &Painter, plot: &Plot, run: &Run, curve: &Curve) {
    let samples = run.samples();
    let index_of = |along: f64| samples.partition_point(|sample| run.along(sample) < along);
    // A seat is up to half a train from the middle.
    let margin = 2 * run.report.line.config.cars;
    let shown = &samples[index_of(*plot.across.start()).saturating_sub(margin)
        ..(index_of(*plot.across.end()) + margin).min(samples.len())];
    let top_speed = run.report.statistics.top_speed.max(LEAST_TOP_SPEED);
    let scale = if curve.is_speed { 0.96 * plot.up.end() / top_speed } else { 1.0 };
    let values = shown.iter().step_by(shown.len().div_ceil(MOST_POINTS).max(1)).map(|sample| {
        let sample = curve.in_seat(sample, run.report);
        DVec2::new(run.along(&sample), (curve.value)(&sample) * scale)
    });
    plot.curve(painter, values, 1.6, curve.colour);
}

/// The curves' names, with their values at the place that is pointed at.
fn names(
    painter: &Painter,
    rect: Rect,
    curves: &[Curve],
    value: impl Fn(&Curve) -> Option<f64>,
    units: Units,
) {
    for (index, curve) in curves.iter().enumerate() {
        let figure = match value(curve) {
            Some(speed) if curve.is_speed => units.speed(speed),
            Some(g) => Units::force(g),
            None => String::new(),
        };
        let at = pos2(lerp(rect.x_range(), index as f32 / curves.len() as f32), rect.center().y);
        painter.hline(at.x..=at.x + 8.0, at.y, (3.0, curve.colour));
        painter.write(
            at + vec2(11.0, 0.0),
            Align2::LEFT_CENTER,
            format!("{} {figure}", curve.name),
            theme::SMALL,
            theme::TEXT,
        );
    }
}
