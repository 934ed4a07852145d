//! Where the panels stand in a headset, and how hands move and resize them.

use egui::Rect;
use glam::{DAffine3, DQuat, DVec2, DVec3, Vec2};

use super::Panel;
use crate::math::{Pose, Ray};

/// The height in points of the strip that a panel is carried by.
pub const GRAB_BAR: f32 = 34.0;
const DISTANCE: f64 = 1.25;
/// Metres a point, which makes the smallest text a degree tall at [`DISTANCE`].
const POINT: f64 = 0.0016;
const SIZES: [f64; 2] = [POINT / 3.0, POINT * 3.0];

/// Each free-standing panel's top edge, in degrees to the right of and above the eyes.
const SPOTS: [(Panel, f64, f64); 10] = [
    (Panel::Park, 0.0, 16.0),
    (Panel::Status, 0.0, 8.0),
    (Panel::Graph, 0.0, -0.5),
    (Panel::Tutorial, 0.0, -0.5),
    (Panel::Build, -36.0, 10.0),
    (Panel::View, -58.0, 0.0),
    (Panel::Inspector, 37.5, 10.0),
    (Panel::Ride, 0.0, -29.0),
    (Panel::Pace, 32.0, 24.0),
    (Panel::Dialog, 0.0, 6.0),
];

pub fn is_movable(panel: Panel) -> bool {
    SPOTS.iter().any(|spot| spot.0 == panel)
}

#[derive(Clone, Copy)]
struct Placement {
    /// The middle of the top edge, facing away from the viewer.
    top: Pose,
    /// Metres a point.
    size: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct PanelHit {
    pub panel: Panel,
    /// On the canvas.
    pub point: Vec2,
    pub distance: f64,
    pub on_bar: bool,
}

#[derive(Default)]
pub struct Room {
    pub head: DVec3,
    /// Swaps the panels on the left with those on the right.
    pub left_handed: bool,
    placements: [Option<Placement>; Panel::ALL.len()],
    rects: [Option<Rect>; Panel::ALL.len()],
}

impl Room {
    pub(super) fn set_rects(&mut self, rects: &[Option<Rect>; Panel::ALL.len()]) {
        self.rects = *rects;
    }

    /// Sets some of the free-standing panels out before a level head.
    pub fn arrange(&mut self, head: &Pose, which: impl Fn(Panel) -> bool) {
        for (panel, right, above) in SPOTS.into_iter().filter(|spot| which(spot.0)) {
            let right = if self.left_handed { -right } else { right };
            let outward = DQuat::from_rotation_y(-right.to_radians()) * head.forward;
            let (rise, run) = above.to_radians().sin_cos();
            let top = head.position + (outward * run + DVec3::Y * rise) * DISTANCE;
            let lean = DVec3::Y * rise.min(0.0) * 1.3;
            let size = self.placements[panel as usize].map_or(POINT, |placed| placed.size);
            self.placements[panel as usize] =
                Some(Placement { top: Pose::new(top, outward + lean, DVec3::Y), size });
        }
    }

    /// Puts a panel's middle at `middle`, facing the head, at the usual apparent size.
    pub fn float(&mut self, panel: Panel, middle: DVec3, head: &Pose) {
        let size = POINT * middle.distance(head.position).clamp(0.35, 0.9) / DISTANCE;
        let mut top = Pose::new(middle, middle - head.position, head.up + DVec3::Y);
        top.position += top.up
            * size
            * self.rects[panel as usize].map_or(0.0, |rect| f64::from(rect.height()) / 2.0);
        self.placements[panel as usize] = Some(Placement { top, size });
    }

    /// Carries a panel's point `from` to `to`, growing the panel about it.
    pub fn carry(&mut self, panel: Panel, from: DVec3, to: DVec3, growth: f64, head: &Pose) {
        let Some(Placement { top, size }) = &mut self.placements[panel as usize] else { return };
        let grown = (*size * growth).clamp(SIZES[0], SIZES[1]);
        let heading = |point: DVec3| (point - head.position).with_y(0.0).normalize_or(head.forward);
        let turn = DQuat::from_rotation_y(heading(from).cross(heading(to)).y.asin());
        *top = Pose {
            position: to + turn * (top.position - from) * grown / *size,
            ..top.rotated(turn)
        };
        *size = grown;
    }

    /// From the canvas to the stage, for a panel that is showing.
    pub fn stage_from_canvas(&self, panel: Panel) -> Option<DAffine3> {
        let (Placement { top, size }, rect) =
            self.placements[panel as usize].zip(self.rects[panel as usize])?;
        let origin = DVec3::new(-f64::from(rect.center().x), -f64::from(rect.top()), 0.0);
        Some(
            top.affine()
                * DAffine3::from_scale(DVec3::new(size, -size, size))
                * DAffine3::from_translation(origin),
        )
    }

    /// Where a ray meets a panel's plane: on the canvas, and how far along the ray.
    fn meet(&self, panel: Panel, ray: &Ray) -> Option<(DVec2, f64)> {
        let transform = self.stage_from_canvas(panel)?;
        let top = self.placements[panel as usize]?.top;
        let point = ray.on_plane(top.position, top.forward)?;
        Some((transform.inverse().transform_point3(point).truncate(), point.distance(ray.origin)))
    }

    /// Where a ray points from a panel's middle, in points, and how far off that is.
    pub fn aim_at_middle(&self, panel: Panel, ray: &Ray) -> Option<(Vec2, f64)> {
        let ((point, distance), middle) =
            (self.meet(panel, ray)?, self.rects[panel as usize]?.center());
        Some((point.as_vec2() - Vec2::new(middle.x, middle.y), distance))
    }

    /// The nearest free-standing panel along a ray.
    pub fn hit(&self, ray: &Ray) -> Option<PanelHit> {
        let hits = SPOTS.iter().filter_map(|&(panel, ..)| {
            let ((point, distance), rect) = (self.meet(panel, ray)?, self.rects[panel as usize]?);
            let point = point.as_vec2();
            let on_bar = point.y < rect.top() + GRAB_BAR;
            rect.contains(egui::pos2(point.x, point.y)).then_some(PanelHit {
                panel,
                point,
                distance,
                on_bar,
            })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// How far a panel is from the head, for drawing them from back to front.
    pub(super) fn depth(&self, panel: Panel) -> f64 {
        self.placements[panel as usize]
            .map_or(0.0, |placed| placed.top.position.distance(self.head))
    }
}
