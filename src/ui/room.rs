//! Where the panels stand in a headset.

use egui::Rect;
use enum_map::EnumMap;
use glam::{DAffine3, DQuat, DVec3, Vec2};

use super::panel::Panel;
use super::theme::GRAB_BAR;
use crate::math::{Pose, Ray};

/// From the head to a panel that is set out, in metres.
const DISTANCE: f64 = 1.25;
/// Metres a point, which makes the smallest text a degree tall at [`DISTANCE`].
const USUAL_SIZE: f64 = 0.0016;
const SMALLEST_SIZE: f64 = USUAL_SIZE / 3.0;
const LARGEST_SIZE: f64 = USUAL_SIZE * 3.0;
/// Between these distances from the head, a floating panel keeps its apparent size.
const NEAREST_FLOAT: f64 = 0.35;
const FARTHEST_FLOAT: f64 = 0.9;
/// How far a panel below the eyes leans back to face them.
const LEAN: f64 = 1.3;

#[derive(Clone, Copy)]
struct Placement {
    /// The middle of the top edge, facing away from the viewer.
    top: Pose,
    /// Metres a point.
    size: f64,
}

/// Where a ray meets a panel's plane.
#[derive(Clone, Copy, Debug)]
pub struct PanelHit {
    pub panel: Panel,
    /// On the canvas, and from the panel's middle.
    pub point: Vec2,
    pub from_middle: Vec2,
    pub distance: f64,
    pub is_inside: bool,
    pub is_on_bar: bool,
}

#[derive(Default)]
pub struct Room {
    /// Swaps the panels on the left with those on the right.
    pub left_handed: bool,
    /// Where on the canvas each panel that is showing is.
    pub rects: EnumMap<Panel, Option<Rect>>,
    placements: EnumMap<Panel, Option<Placement>>,
}

impl Room {
    /// Sets free-standing panels out before the head.
    pub fn arrange(&mut self, head: &Pose, panels: impl IntoIterator<Item = Panel>) {
        let head = head.levelled();
        for panel in panels {
            let Some(spot) = panel.spot() else { continue };
            let right = if self.left_handed { -spot.right } else { spot.right };
            let outward = DQuat::from_rotation_y(-right.to_radians()) * head.forward;
            let (rise, run) = spot.above.to_radians().sin_cos();
            let position = head.position + (outward * run + DVec3::Y * rise) * DISTANCE;
            let lean = DVec3::Y * rise.min(0.0) * LEAN;
            let size = self.placements[panel].map_or(USUAL_SIZE, |placed| placed.size);
            self.placements[panel] =
                Some(Placement { top: Pose::new(position, outward + lean, DVec3::Y), size });
        }
    }

    /// Puts a panel's middle at `middle`, facing the head, at the usual apparent size.
    pub fn float(&mut self, panel: Panel, middle: DVec3, head: &Pose) {
        let distance = middle.distance(head.position).clamp(NEAREST_FLOAT, FARTHEST_FLOAT);
        let size = USUAL_SIZE * distance / DISTANCE;
        let height = self.rects[panel].map_or(0.0, |rect| f64::from(rect.height()));
        let mut top = Pose::new(middle, middle - head.position, head.up + DVec3::Y);
        top.position += top.up * size * height / 2.0;
        self.placements[panel] = Some(Placement { top, size });
    }

    /// Carries a panel's point `from` to `to`, growing the panel about it.
    pub fn carry(&mut self, panel: Panel, from: DVec3, to: DVec3, growth: f64, head: &Pose) {
        let Some(Placement { top, size }) = &mut self.placements[panel] else { return };
        let grown = (*size * growth).clamp(SMALLEST_SIZE, LARGEST_SIZE);
        let heading = |point: DVec3| (point - head.position).with_y(0.0).normalize_or(head.forward);
        let turn = DQuat::from_rotation_y(heading(from).cross(heading(to)).y.asin());
        let position = to + turn * (top.position - from) * grown / *size;
        *top = Pose { position, ..top.rotated(turn) };
        *size = grown;
    }

    /// For a panel that is showing.
    pub fn stage_from_canvas(&self, panel: Panel) -> Option<DAffine3> {
        let Placement { top, size } = self.placements[panel]?;
        let anchor = self.rects[panel]?.center_top();
        let to_anchor =
            DAffine3::from_translation(-DVec3::new(anchor.x.into(), anchor.y.into(), 0.0));
        Some(top.affine() * DAffine3::from_scale(DVec3::new(size, -size, size)) * to_anchor)
    }

    pub fn meet(&self, panel: Panel, ray: &Ray) -> Option<PanelHit> {
        let rect = self.rects[panel]?;
        let top = self.placements[panel]?.top;
        let on_stage = ray.on_plane(top.position, top.forward)?;
        let canvas_from_stage = self.stage_from_canvas(panel)?.inverse();
        let point = canvas_from_stage.transform_point3(on_stage).truncate().as_vec2();
        Some(PanelHit {
            panel,
            point,
            from_middle: point - Vec2::new(rect.center().x, rect.center().y),
            distance: on_stage.distance(ray.origin),
            is_inside: rect.contains(egui::pos2(point.x, point.y)),
            is_on_bar: point.y < rect.top() + GRAB_BAR,
        })
    }

    /// The nearest free-standing panel along a ray.
    pub fn hit(&self, ray: &Ray) -> Option<PanelHit> {
        Panel::all()
            .filter(|panel| panel.is_free_standing())
            .filter_map(|panel| self.meet(panel, ray))
            .filter(|hit| hit.is_inside)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// For drawing the panels from back to front.
    pub fn distance_from(&self, panel: Panel, head: DVec3) -> f64 {
        self.placements[panel].map_or(0.0, |placed| placed.top.position.distance(head))
    }
}
