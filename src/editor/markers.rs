//! What the editor lays over the park: glows on track, arrows, beads, rings and warnings.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::end_handle::EndHandle;
use super::picking::Target;
use super::rework::Occasion;
use super::view::EditView;
use crate::assets::stock;
use crate::math::{Colour, Pose};
use crate::park::CoasterId;
use crate::scene::{Instance, Scene, glowing_ball, glowing_handle};

pub const ARROW: Colour = Colour::hex(0x2fe0ff);
pub const REFUSED: Colour = Colour::ALERT.amount(0.9);
const HELD: Colour = Colour::HIGHLIGHT.amount(0.3);
const PROPOSED: Colour = Colour::PREVIEW.amount(0.75);
/// Sizes, as fractions of the distance from the eye.
const MARK_SIZE: f64 = 0.04;
const WARNING_SIZE: f64 = 0.007;
const RING_THICKNESS: f32 = 0.0016;
const RING_SEGMENTS: u32 = 40;
pub const LINE_THICKNESS: f64 = 0.0016;
/// Departures within these metres of each other are of one stretch.
const MAX_DEPARTURE_GAP: f64 = 5.0;
const DEPARTURES_A_TIE: usize = 4;

/// The glows that a tool gives to pieces of track.
#[derive(Clone, Copy)]
pub struct Highlights {
    pub hovered: Colour,
    pub selected: Colour,
    /// Whether a whole element lights up under the pointer, and misfits are marked.
    pub shows_elements: bool,
}

impl Highlights {
    pub const USUAL: Self =
        Self { hovered: Colour::HIGHLIGHT.amount(0.7), selected: HELD, shows_elements: false };
    pub const OF_ELEMENTS: Self = Self {
        hovered: Colour::WHITE.amount(0.55),
        selected: Colour::HIGHLIGHT.amount(0.75),
        shows_elements: true,
    };
}

pub fn glow(coaster: CoasterId, piece: usize, highlights: Highlights, view: &EditView) -> Colour {
    let is_a_misfit = highlights.shows_elements
        && coaster == view.workspace.coaster
        && view.shown_coaster().misfits.iter().any(|misfit| misfit.pieces.contains(&piece));
    if is_a_misfit {
        return REFUSED;
    }
    if let Some(draft) = view.draft() {
        return match draft.refusal {
            _ if draft.coaster != coaster || !draft.pieces.contains(&piece) => Colour::NONE,
            Some(_) => REFUSED,
            None if draft.is_held => HELD,
            None => PROPOSED,
        };
    }
    let is_selected = view.selection().is_some_and(|selection| selection.pieces().contains(&piece));
    match view.target() {
        _ if is_selected && coaster == view.workspace.coaster => highlights.selected,
        Some(Target::Piece { coaster: on, piece: hovered, .. })
            if on == coaster
                && (hovered == piece
                    || highlights.shows_elements && is_one_element(view, on, hovered, piece)) =>
        {
            highlights.hovered
        }
        _ => Colour::NONE,
    }
}

/// Whether two pieces are of one element. Hand-shaped track has no end that is quick to find, so
/// it lights up a piece at a time.
fn is_one_element(view: &EditView, coaster: CoasterId, first: usize, second: usize) -> bool {
    let elements = view.park.coaster(coaster).map_or(&[][..], |coaster| coaster.track().elements());
    elements.iter().any(|laid| laid.pieces.contains(&first) && laid.pieces.contains(&second))
}

/// A ball whose radius is a fraction of its distance from the eye.
pub fn add_bead(
    point: DVec3,
    apparent_radius: f64,
    colour: Colour,
    view: &EditView,
    scene: &mut Scene,
) {
    scene.handles.push(glowing_ball(point, point.distance(view.eye) * apparent_radius, colour));
}

pub fn add_arrows(ends: impl Iterator<Item = EndHandle>, view: &EditView, scene: &mut Scene) {
    for end in ends {
        add_end_arrow(&end, if end.end.backward { Colour::WHITE } else { ARROW }, view, scene);
    }
}

/// In its colour, unless it is pointed at.
pub fn add_end_arrow(end: &EndHandle, colour: Colour, view: &EditView, scene: &mut Scene) {
    let is_hovered =
        matches!(view.target(), Some(Target::End(hovered)) if hovered.is_same_end(end));
    let colour = if is_hovered { Colour::HIGHLIGHT } else { colour };
    scene.handles.push(glowing_handle(&stock::ARROW, &end.tail(), end.length, end.length, colour));
}

/// A circle that follows the ground as it is shown.
pub fn add_ground_ring(
    centre: DVec2,
    radius: f64,
    colour: Colour,
    view: &EditView,
    scene: &mut Scene,
) {
    let ground = &view.landscape().land.terrain;
    let point = |segment: u32| {
        let angle = f64::from(segment) * TAU / f64::from(RING_SEGMENTS);
        ground.on_ground(centre + DVec2::from_angle(angle) * radius).as_vec3()
    };
    let thickness = point(0).distance(view.eye.as_vec3()) * RING_THICKNESS;
    for segment in 0..RING_SEGMENTS {
        scene
            .handles
            .push(Instance::rod(point(segment), point(segment + 1), thickness, colour).glowing());
    }
}

/// An arrow down to the place that is pointed at on the graph, or else marked.
pub fn add_mark(view: &EditView, scene: &mut Scene) {
    let marked = view.mark().filter(|_| view.selection().is_none());
    let Some(distance) = view.workspace.on_graph.or(marked) else { return };
    let point = view.shown_layout().frame(distance).pose.position;
    let size = point.distance(view.eye) * MARK_SIZE;
    let downward = Pose::new(point + DVec3::Y * size, DVec3::NEG_Y, DVec3::X);
    scene.handles.push(glowing_handle(&stock::ARROW, &downward, size, size, Colour::HIGHLIGHT));
}

/// The player's own line wherever track has had to leave it, with a tie across to the track.
pub fn add_departures(view: &EditView, scene: &mut Scene) {
    let departures = view.rework().map_or(&view.workspace.departures, |rework| &rework.departures);
    for (index, [from, to]) in departures.array_windows().enumerate() {
        if from.asked.distance(to.asked) < MAX_DEPARTURE_GAP {
            add_line(from.asked, to.asked, LINE_THICKNESS, Colour::HIGHLIGHT, view, scene);
        }
        if index % DEPARTURES_A_TIE == 0 {
            add_line(from.asked, from.built, LINE_THICKNESS / 2.0, Colour::HIGHLIGHT, view, scene);
        }
    }
}

/// A rod whose radius is a fraction of its distance from the eye.
pub fn add_line(
    from: DVec3,
    to: DVec3,
    apparent_radius: f64,
    colour: Colour,
    view: &EditView,
    scene: &mut Scene,
) {
    let radius = from.distance(view.eye) * apparent_radius;
    scene
        .handles
        .push(Instance::rod(from.as_vec3(), to.as_vec3(), radius as f32, colour).glowing());
}

/// An exclamation mark over each place that a test run warned of.
pub fn add_warnings(view: &EditView, scene: &mut Scene) {
    let growing = view.rework().filter(|rework| rework.occasion == Occasion::Growing);
    let is_settled = |id: CoasterId| growing.is_none_or(|rework| rework.design.id != id);
    let coasters = view.park.coasters.iter().filter(|coaster| is_settled(coaster.id));
    let warnings = coasters.flat_map(|coaster| &view.shown(coaster).report.warnings);
    for warning in warnings {
        let dot = warning.position.distance(view.eye) * WARNING_SIZE;
        let above = |dots: f64| warning.position.with_y(warning.position.y.max(0.0) + dot * dots);
        let stroke = Pose::new(above(8.5), DVec3::NEG_Y, DVec3::X);
        scene.handles.push(glowing_ball(above(2.0), dot, Colour::ALERT));
        scene.handles.push(glowing_handle(
            &stock::BONE,
            &stroke,
            dot * 1.2,
            dot * 5.4,
            Colour::ALERT,
        ));
    }
}
