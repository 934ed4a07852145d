//! Where the panels stand in a headset.

use egui::Rect;
use enum_map::EnumMap;
use glam::{DAffine3, DQuat, DVec3, Vec2};

use super::panel::{Panel, USUAL_DISTANCE};
use super::theme::GRAB_BAR;
use crate::math::{Pose, Ray};

/// Metres a point, which makes the smallest text a degree tall at [`USUAL_DISTANCE`].
const USUAL_SIZE: f64 = 0.0016;
const SMALLEST_SIZE: f64 = USUAL_SIZE / 3.0;
const LARGEST_SIZE: f64 = USUAL_SIZE * 3.0;
/// Between these distances from the head, a floating panel keeps its apparent size.
const NEAREST_FLOAT: f64 = 0.35;
const FARTHEST_FLOAT: f64 = 0.9;
/// How far a panel below the eyes leans back to face them.
const LEAN: f64 = 1.3;
const BASE_LEAN: f64 = 0.2;
/// A panel's foot is kept these metres above the ground, but it comes no nearer than those for it.
const GROUND_CLEARANCE: f64 = 0.09;
const NEAREST_PANEL: f64 = 0.55;
/// Likewise for one that travels with a hand.
const FLOAT_CLEARANCE: f64 = 0.02;
const NEAREST_LIFTED_FLOAT: f64 = 0.25;
/// A fingertip is over the palette from these metres in front of it to those behind.
const HOVER_HEIGHT: f64 = 0.07;
const HOVER_DEPTH: f64 = 0.04;

#[derive(Clone, Copy)]
struct Placement {
    /// The middle of the top edge, facing away from the viewer.
    top: Pose,
    /// Metres a point.
    size: f64,
    /// How much larger than usual the player has made it.
    growth: f64,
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
    /// The head that the building panels were set out before.
    pub front: Option<Pose>,
}

impl Room {
    /// Sets free-standing panels out before the head.
    pub fn arrange(&mut self, head: &Pose, panels: impl IntoIterator<Item = Panel>) {
        let head = head.levelled();
        for panel in panels {
            let Some(spot) = panel.spot() else { continue };
            if panel == Panel::Park {
                self.front = Some(head);
            }
            let right = if self.left_handed { -spot.right } else { spot.right };
            let outward = DQuat::from_rotation_y(-right.to_radians()) * head.forward;
            let (rise, run) = (-spot.below).to_radians().sin_cos();
            let position = head.position + (outward * run + DVec3::Y * rise) * spot.distance;
            let top = Pose::new(position, outward + DVec3::Y * (rise * LEAN - BASE_LEAN), DVec3::Y);
            let growth = self.placements[panel].map_or(1.0, |placed| placed.growth);
            let size = USUAL_SIZE * growth * spot.distance / USUAL_DISTANCE;
            self.placements[panel] = Some(Placement { top, size, growth });
        }
    }

    /// Brings panels straight toward the head until none stands in the ground, and shrinks them to
    /// look the same. They move together, or a hand could not point past one to the next.
    /// `ground_under` gives the ground's height in the room.
    pub fn keep_above(
        &mut self,
        panels: &[Panel],
        head: DVec3,
        ground_under: impl Fn(DVec3) -> f64,
    ) {
        let shares =
            panels.iter().filter_map(|&panel| self.clear_share(panel, head, &ground_under));
        let share = shares.fold(1.0, f64::min);
        for &panel in panels {
            if let Some(placement) = self.placements[panel].as_mut().filter(|_| share < 1.0) {
                placement.top.position = head.lerp(placement.top.position, share);
                placement.size *= share;
            }
        }
    }

    /// The share of its distance from the head at which a panel would just clear the ground.
    fn clear_share(
        &self,
        panel: Panel,
        head: DVec3,
        ground_under: impl Fn(DVec3) -> f64,
    ) -> Option<f64> {
        let Placement { top, size, .. } = self.placements[panel]?;
        let foot = top.lowered(size * f64::from(self.rects[panel]?.height())).position;
        let is_set_out = panel.is_free_standing();
        let clearance = if is_set_out { GROUND_CLEARANCE } else { FLOAT_CLEARANCE };
        let nearest = if is_set_out { NEAREST_PANEL } else { NEAREST_LIFTED_FLOAT };
        let share = (head.y - ground_under(foot) - clearance) / (head.y - foot.y);
        (foot.y < head.y).then(|| share.max(nearest / top.position.distance(head)))
    }

    /// Puts a panel's middle at `middle`, facing the head, at the usual apparent size. Only a menu
    /// follows a hand above the eyes.
    pub fn float(&mut self, panel: Panel, middle: DVec3, head: &Pose) {
        let distance = middle.distance(head.position).clamp(NEAREST_FLOAT, FARTHEST_FLOAT);
        let size = USUAL_SIZE * distance / USUAL_DISTANCE;
        let height = self.rects[panel].map_or(0.0, |rect| f64::from(rect.height()));
        let mut top = Pose::new(middle, middle - head.position, head.up + DVec3::Y);
        top.position += top.up * size * height / 2.0;
        if panel != Panel::Radial {
            top.position.y = top.position.y.min(head.position.y);
        }
        self.placements[panel] = Some(Placement { top, size, growth: 1.0 });
    }

    /// Carries a panel's point `from` to `to`, growing the panel about it.
    pub fn carry(&mut self, panel: Panel, from: DVec3, to: DVec3, growth: f64, head: &Pose) {
        let Some(Placement { top, size, growth: all_growth }) = &mut self.placements[panel] else {
            return;
        };
        let grown = (*size * growth).clamp(SMALLEST_SIZE, LARGEST_SIZE);
        let heading = |point: DVec3| (point - head.position).with_y(0.0).normalize_or(head.forward);
        let turn = DQuat::from_rotation_y(heading(from).cross(heading(to)).y.asin());
        let position = to + turn * (top.position - from) * grown / *size;
        *top = Pose { position, ..top.rotated(turn) };
        *all_growth *= grown / *size;
        *size = grown;
    }

    /// For a panel that is showing.
    pub fn stage_from_canvas(&self, panel: Panel) -> Option<DAffine3> {
        let Placement { top, size, .. } = self.placements[panel]?;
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
            is_on_bar: panel.is_free_standing() && point.y < rect.top() + GRAB_BAR,
        })
    }

    /// The point of the palette under a fingertip that is just over it. Its distance is negative
    /// for one that has gone through.
    pub fn under_fingertip(&self, tip: DVec3) -> Option<PanelHit> {
        let inward = self.placements[Panel::Palette]?.top.forward;
        let hit = self
            .meet(Panel::Palette, &Ray { origin: tip - inward * HOVER_DEPTH, direction: inward })?;
        let distance = hit.distance - HOVER_DEPTH;
        (hit.is_inside && distance < HOVER_HEIGHT).then_some(PanelHit { distance, ..hit })
    }

    /// The nearest panel along a ray: one that stands free, or the palette if that counts.
    pub fn hit(&self, ray: &Ray, counts_palette: bool) -> Option<PanelHit> {
        Panel::all()
            .filter(|&panel| panel.is_free_standing() || counts_palette && panel == Panel::Palette)
            .filter_map(|panel| self.meet(panel, ray))
            .filter(|hit| hit.is_inside)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The corners of each panel that is showing.
    #[cfg(test)]
    pub fn outlines(&self) -> impl Iterator<Item = [DVec3; 4]> {
        Panel::all().filter_map(|panel| {
            let rect = self.rects[panel]?;
            let transform = self.stage_from_canvas(panel)?;
            let corners =
                [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
            Some(corners.map(|corner| {
                transform.transform_point3(DVec3::new(corner.x.into(), corner.y.into(), 0.0))
            }))
        })
    }

    /// For drawing the panels from back to front.
    pub fn distance_from(&self, panel: Panel, head: DVec3) -> f64 {
        self.placements[panel].map_or(0.0, |placed| placed.top.position.distance(head))
    }
}
