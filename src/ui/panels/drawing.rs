//! The drawing board: the track in plan or from the side, true to scale, on a grid and with a tape.

use egui::{Align2, Color32, Painter, Pos2, Rect, pos2, vec2};
use glam::{DVec2, DVec3};

use super::plot::Plot;
use super::toolbar::HEADSET_WIDTH;
use crate::editor::{ElementCommand, Quantity};
use crate::math::{Area, Colour};
use crate::track::{Layout, Parameter, Section};
use crate::ui::button::Button;
use crate::ui::command::UiCommand;
use crate::ui::form::Form;
use crate::ui::line_picture::colour_of;
use crate::ui::state::UiState;
use crate::ui::tabs::{DrawingView, Framing, Projection, Tabs};
use crate::ui::theme;

/// In points: its height in a headset; and in a window, what the other panels take of each side.
const HEADSET_HEIGHT: f32 = 330.0;
const TOOLBAR: f32 = 72.0;
const INSPECTOR: f32 = 322.0;
const STATUS: f32 = 72.0;
const GRAPH: f32 = 172.0;
const AXIS: egui::Vec2 = vec2(54.0, 18.0);
const GRID_SPACING: f32 = 56.0;
/// The tape's ends snap to track within these points, and a shorter drag is a click.
const SNAP_REACH: f32 = 9.0;
const SHORTEST_TAPE: f32 = 6.0;
const ZOOM_A_STEP: f64 = 1.5;
const STEPS_A_NOTCH: f64 = 0.35;
/// Points of the board to a metre.
const SCALES: std::ops::RangeInclusive<f64> = 0.02..=60.0;
const CHOSEN: Color32 = Color32::from_rgb(0x2f, 0xe0, 0xff);
const GROUND: Color32 = Color32::from_rgb(0x4f, 0x8f, 0x44);

/// A point of the track, on the board.
struct Spot {
    at: DVec2,
    piece: usize,
    section: Section,
    /// The height of the ground under it.
    ground: f64,
}

pub fn drawing(form: &mut Form, state: &UiState) {
    let Some(view) = state.tabs.drawing else { return };
    let layout = state.view().shown_layout();
    let project = projector(view.projection, layout);
    let spots = spots_of(layout, state, &project);
    let room = board(form, state);
    let rect = Rect::from_min_max(
        room.min + vec2(AXIS.x, form.row_height() + theme::GAP),
        room.max - vec2(0.0, AXIS.y),
    );
    let framing = view.framing.unwrap_or_else(|| framing_of(&spots, rect));
    let half = DVec2::new(rect.width().into(), rect.height().into()) / 2.0 / framing.points_a_metre;
    let (min, max) = (framing.middle - half, framing.middle + half);
    let plot = Plot { rect, across: min.x..=max.x, up: min.y..=max.y };

    let painter = form.ui.painter().clone();
    let unit = state.units().of_length();
    plot.rule_across(&painter, GRID_SPACING, unit.factor, &format!(" {}", unit.name));
    plot.rule_up(&painter, GRID_SPACING, unit.factor, &format!(" {}", unit.name));
    let painter = painter.with_clip_rect(rect);
    let others =
        state.view().park.coasters.iter().filter(|other| other.id != state.view().coaster().id);
    for other in others {
        line(&painter, &plot, other.layout(), &spots_of(other.layout(), state, &project), |_| {
            theme::HOVERED
        });
    }
    if view.projection != Projection::Plan {
        plot.curve(&painter, spots.iter().map(|spot| spot.at.with_y(spot.ground)), 1.5, GROUND);
    }
    track(&painter, &plot, state, &spots);
    for warning in &state.view().shown_coaster().report.warnings {
        painter.circle_filled(
            plot.point(project(warning.position)),
            5.0,
            theme::colour(Colour::ALERT),
        );
    }
    if let Some(ends) = view.tape {
        tape(&painter, &plot, ends, view.projection, state);
    }

    follow_pointer(form, state, &plot, &spots, view, framing);
    form.within(room, |form| controls(form, state, view, framing));
}

/// Takes the board's room, and gives the part of it that no other panel covers.
fn board(form: &mut Form, state: &UiState) -> Rect {
    let Some(screen) = state.input.screen else {
        form.set_width(HEADSET_WIDTH);
        return form.space(HEADSET_WIDTH, HEADSET_HEIGHT);
    };
    let whole = form.space(screen.size.x, screen.size.y);
    form.ui.painter().rect_filled(whole, 0, theme::PAPER);
    let below = STATUS + if state.settings().graph { GRAPH } else { 0.0 };
    Rect::from_min_max(whole.min + vec2(8.0, TOOLBAR), whole.max - vec2(INSPECTOR, below))
}

/// From the park to the board. A side view looks across the station, or along it.
fn projector(projection: Projection, layout: &Layout) -> impl Fn(DVec3) -> DVec2 + use<> {
    let anchor = layout.track().anchor();
    move |point| match projection {
        Projection::Plan => DVec2::new(point.x, -point.z),
        Projection::Side => DVec2::new((point - anchor.position).dot(anchor.forward), point.y),
        Projection::End => DVec2::new((point - anchor.position).dot(anchor.right()), point.y),
    }
}

fn spots_of(layout: &Layout, state: &UiState, project: &impl Fn(DVec3) -> DVec2) -> Vec<Spot> {
    let terrain = state.view().park.ground();
    let mut spots = Vec::new();
    for piece in layout.pieces() {
        for point in piece
            .span
            .table()
            .clearance_points
            .iter()
            .step_by(2)
            .chain(piece.span.table().clearance_points.last())
        {
            let ground = point.heart.y - terrain.headroom(point.heart);
            spots.push(Spot {
                at: project(point.heart),
                piece: piece.index,
                section: piece.section,
                ground,
            });
        }
    }
    spots
}

fn framing_of(spots: &[Spot], rect: Rect) -> Framing {
    const MARGIN: f64 = 10.0;
    let Area { min, max } = spots.iter().map(|spot| Area::around(spot.at, MARGIN)).collect();
    let scale = (DVec2::new(rect.width().into(), rect.height().into()) / (max - min)).min_element();
    Framing {
        middle: min.midpoint(max),
        points_a_metre: scale.clamp(*SCALES.start(), *SCALES.end()),
    }
}

fn line(
    painter: &Painter,
    plot: &Plot,
    layout: &Layout,
    spots: &[Spot],
    colour: impl Fn(&Spot) -> Color32,
) {
    let runs_on = |a: &Spot, b: &Spot| {
        colour(a) == colour(b) && (a.piece == b.piece || layout.track().after(a.piece) == b.piece)
    };
    for run in spots.chunk_by(runs_on) {
        plot.curve(painter, run.iter().map(|spot| spot.at), 2.4, colour(&run[0]));
    }
}

/// The coaster in hand, with each element's name where there is room for it.
fn track(painter: &Painter, plot: &Plot, state: &UiState, spots: &[Spot]) {
    let layout = state.view().shown_layout();
    let chosen = state.view().laid_element().map_or(0..0, |laid| laid.pieces);
    let colour =
        |spot: &Spot| if chosen.contains(&spot.piece) { CHOSEN } else { colour_of(spot.section) };
    line(painter, plot, layout, spots, colour);

    let mut taken: Vec<Rect> = Vec::new();
    for laid in layout.track().outline() {
        let start_of = |piece: usize| spots.partition_point(|spot| spot.piece < piece);
        let own = &spots[start_of(laid.pieces.start)..start_of(laid.pieces.end)];
        let Some(first) = own.first() else { continue };
        painter.circle_filled(plot.point(first.at), 3.0, theme::QUIET);
        let name = painter.layout_no_wrap(laid.kind().name().into(), theme::SMALL, theme::QUIET);
        let place = Align2::CENTER_BOTTOM
            .anchor_size(plot.point(own[own.len() / 2].at) - vec2(0.0, 6.0), name.size());
        if !taken.iter().any(|other| other.intersects(place)) {
            painter.rect_filled(place, 3, theme::PANEL);
            painter.galley(place.min, name, theme::QUIET);
            taken.push(place);
        }
    }
}

fn tape(
    painter: &Painter,
    plot: &Plot,
    [from, to]: [DVec2; 2],
    projection: Projection,
    state: &UiState,
) {
    let ends = [plot.point(from), plot.point(to)];
    painter.line(vec![ends[0], pos2(ends[1].x, ends[0].y), ends[1]], (1.0, theme::DISABLED));
    painter.line_segment(ends, (2.0, theme::GOOD));
    for end in ends {
        painter.circle_filled(end, 4.0, theme::GOOD);
    }
    let text =
        painter.layout_no_wrap(reading(to - from, projection, state), theme::BODY, theme::GOOD);
    let place = Align2::CENTER_BOTTOM
        .anchor_size(ends[0].lerp(ends[1], 0.5) - vec2(0.0, 10.0), text.size());
    painter.rect_filled(place.expand(3.0), 4, theme::PANEL);
    painter.galley(place.min, text, theme::GOOD);
}

fn reading(span: DVec2, projection: Projection, state: &UiState) -> String {
    let length =
        |metres: f64| Quantity::Element(Parameter::Length).describe(metres.abs(), state.units());
    let (whole, across, up) = (length(span.length()), length(span.x), length(span.y));
    match projection {
        Projection::Plan => format!("{whole}  ({across} by {up})"),
        _ => format!(
            "{whole}  ({across} along, {up} high, {:.0}°)",
            span.y.abs().atan2(span.x.abs()).to_degrees()
        ),
    }
}

fn follow_pointer(
    form: &mut Form,
    state: &UiState,
    plot: &Plot,
    spots: &[Spot],
    view: DrawingView,
    framing: Framing,
) {
    let adjust = |view: DrawingView| UiCommand::Adjust(Tabs { drawing: Some(view), ..state.tabs });
    let nearest = |point: Pos2| {
        let distance = |spot: &&Spot| plot.point(spot.at).distance(point);
        spots
            .iter()
            .filter(|spot| distance(spot) < SNAP_REACH)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    register(form, state, plot, spots);
    if let Some(drag) = form.drag_in(plot.rect) {
        let end = |point: Pos2| nearest(point).map_or(plot.values_at(point), |spot| spot.at);
        let tape =
            (drag.from.distance(drag.to) > SHORTEST_TAPE).then(|| [end(drag.from), end(drag.to)]);
        if tape != view.tape {
            form.ask(adjust(DrawingView { tape, ..view }));
        }
    }
    let Some(pointer) = form.pointer_in(plot.rect) else { return };
    let is_built = state.view().draft_model(state.view().coaster().id).is_none();
    let was_a_click =
        form.ui.input(|input| input.pointer.primary_released()) && view.tape.is_none();
    if let Some(spot) = nearest(pointer).filter(|_| was_a_click && is_built) {
        form.ask(ElementCommand::Select(spot.piece));
    }
    form.set_help("Drag to measure. Select track to change its element.");
    let pan = state.input.pan;
    if state.input.wheel != 0.0 || pan != glam::Vec2::ZERO {
        let mut framing =
            zoomed(framing, f64::from(state.input.wheel) * STEPS_A_NOTCH, plot.values_at(pointer));
        framing.middle += DVec2::new((-pan.x).into(), pan.y.into()) / framing.points_a_metre;
        form.ask(adjust(DrawingView { framing: Some(framing), ..view }));
    }
}

/// Lists where each element starts, and where the track ends.
fn register(form: &mut Form, state: &UiState, plot: &Plot, spots: &[Spot]) {
    let outline = state.view().shown_layout().track().outline();
    let starts =
        outline.iter().map(|laid| spots.iter().find(|spot| spot.piece == laid.pieces.start));
    let named = starts.enumerate().map(|(number, spot)| (format!("Board element {number}"), spot));
    for (name, spot) in named.chain([("Board end".into(), spots.last())]) {
        if let Some(spot) = spot {
            form.register(name, Rect::from_pos(plot.point(spot.at)));
        }
    }
}

/// By some steps, about a place that stays where it is.
fn zoomed(framing: Framing, steps: f64, about: DVec2) -> Framing {
    let points_a_metre =
        (framing.points_a_metre * ZOOM_A_STEP.powf(steps)).clamp(*SCALES.start(), *SCALES.end());
    Framing {
        middle: about.lerp(framing.middle, framing.points_a_metre / points_a_metre),
        points_a_metre,
    }
}

fn controls(form: &mut Form, state: &UiState, view: DrawingView, framing: Framing) {
    let with = |drawing| Tabs { drawing, ..state.tabs };
    let from = |name: &str, projection| {
        let button = Button::new(name, with(Some(DrawingView::new(projection))));
        button.width(116.0).chosen(projection == view.projection)
    };
    let about = view.tape.map_or(framing.middle, |[from, to]| from.midpoint(to));
    let framed = |name: &str, framing| {
        Button::new(name, with(Some(DrawingView { framing, ..view }))).width(44.0)
    };
    form.buttons([
        from("From above", Projection::Plan),
        from("From the side", Projection::Side),
        from("From the end", Projection::End),
        framed("−", Some(zoomed(framing, -1.0, about))).named("Board out").help("Zoom out."),
        framed("+", Some(zoomed(framing, 1.0, about)))
            .named("Board in")
            .help("Zoom in on the tape. The wheel zooms too, and a right drag pans."),
        framed("Fit", None).help("Show the whole coaster."),
        Button::new("Close", with(None)).width(70.0).help("Back to the park."),
    ]);
}
