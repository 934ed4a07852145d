//! Shows the two corrections at work on a piece that is being bent: the outer rail's stretch, and
//! the reach that its length keeps.

use super::markers::{LINE_THICKNESS, add_line};
use super::reshape::length_correction;
use super::view::EditView;
use crate::assets::stock;
use crate::math::{Colour, Pose};
use crate::scene::{Scene, glowing_handle};
use crate::track::Span;

/// Each rail of a piece is shown as this many dashes, which part as it stretches.
const DASHES: usize = 12;
/// The share of its place that a dash fills on straight track.
const DASH_SHARE: f64 = 0.7;
/// A rail's stretch is shown this many times over, and at its brightest from this share of it.
const EXAGGERATION: f64 = 8.0;
const FULL_STRETCH: f64 = 0.04;
const STRETCHED: Colour = Colour::hex(0xff8a1e);
const SQUEEZED: Colour = Colour::hex(0x4fa8f0);
const GHOST: Colour = Colour::hex(0xd8f4ff);
/// The hoop at the end of the reach has this radius, in gauges.
const HOOP_RADIUS: f64 = 1.2;

pub fn add_corrections(piece: usize, view: &EditView, scene: &mut Scene) {
    let layout = view.shown_layout();
    let pieces = view.draft().map_or(piece..piece + 1, |draft| draft.pieces.clone());
    for bent in layout.stretch(&pieces) {
        for side in [-0.5, 0.5] {
            add_rail(&bent.span, side * layout.profile().gauge, view, scene);
        }
    }
    if view.settings.keep_reach {
        add_reach(piece, view, scene);
    }
}

/// `aside` is in metres to the right.
fn add_rail(span: &Span, aside: f64, view: &EditView, scene: &mut Scene) {
    let profile = view.shown_layout().profile();
    let pitch = span.length() / DASHES as f64;
    for dash in 0..DASHES {
        let frame = span.frame((dash as f64 + 0.5) * pitch);
        let rails = frame.rails(profile);
        let stretch = -frame.curvature.dot(rails.right()) * aside;
        let share = (DASH_SHARE - stretch * EXAGGERATION).clamp(0.2, 1.0);
        let middle = rails.position + rails.right() * aside;
        let half = rails.forward * pitch * share / 2.0;
        let tint = if stretch > 0.0 { STRETCHED } else { SQUEEZED };
        let colour = Colour::WHITE.mix(tint, (stretch.abs() / FULL_STRETCH).min(1.0) as f32);
        add_line(middle - half, middle + half, 2.0 * LINE_THICKNESS, colour, view, scene);
    }
}

/// The piece as it would be if straight, to a hoop that the bent piece still reaches as far as.
fn add_reach(piece: usize, view: &EditView, scene: &mut Scene) {
    let layout = view.coaster().layout();
    let profile = layout.profile();
    let grip = layout.track().grip(piece);
    let shape = view.workspace.preview.track.bend.unwrap_or_else(|| grip.shape());
    let root = grip.root.lowered(profile.heartline);
    let end: Pose = root.advanced(shape.length / length_correction(&grip, &shape, view.settings));
    for side in [-0.5, 0.5] {
        let aside = root.right() * side * profile.gauge;
        add_line(root.position + aside, end.position + aside, LINE_THICKNESS, GHOST, view, scene);
    }
    let radius = HOOP_RADIUS * profile.gauge;
    scene.handles.push(glowing_handle(&stock::RING, &end, radius, radius, GHOST));
}
