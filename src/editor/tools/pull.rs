//! Pulling new track out of an open end, with the Shape tool.

use glam::{DVec3, Vec3Swizzles};

use crate::editor::context::EditContext;
use crate::editor::end_handle::EndHandle;
use crate::editor::markers::{ARROW, add_arrows, add_bead};
use crate::editor::tool::{Drag, Prompt};
use crate::editor::view::EditView;
use crate::input::{LabelLine, Pointer};
use crate::park::land::WATER_LEVEL;
use crate::scene::{Instance, Scene};
use crate::shaping;
use crate::track::Layout;

/// For each notch: metres of height from the wheel, and a share of its reach from a hand's stick.
const RISE_A_NOTCH: f64 = 2.0;
const REACH_A_NOTCH: f64 = 0.05;
/// A hand cannot hold a height exactly, so within this many metres of room it counts as level.
const LEVEL_DETENT: f64 = 0.025;
/// Pointing within this many metres of the far side of the gap closes the circuit.
const CLOSING_RADIUS: f64 = 4.0;
/// Of the ball that is pulled and of its plumb line, as fractions of the distance from the eye.
const BALL_RADIUS: f64 = 0.007;
const PLUMB_LINE_RADIUS: f64 = 0.0012;

pub struct Pull {
    from: EndHandle,
    /// How far along its ray a hand holds the track.
    reach: f64,
    /// How far the wheel has raised the track above where the mouse points.
    rise: f64,
    /// Where the rails are being pulled to, and whether track has been asked for to there.
    target: DVec3,
    has_asked: bool,
    is_closing: bool,
}

impl Pull {
    pub fn new(from: EndHandle, point: DVec3, pointer: &Pointer) -> Self {
        let reach = pointer.ray.nearest_along(point);
        Self { from, reach, rise: 0.0, target: point, has_asked: false, is_closing: false }
    }

    fn aim(&mut self, pointer: &Pointer) -> DVec3 {
        let level = self.from.pose.position;
        let Some(hand) = pointer.hand else {
            self.rise = (self.rise + pointer.push * RISE_A_NOTCH).max(WATER_LEVEL - level.y);
            let point = pointer.ray.on_plane(level, DVec3::Y).unwrap_or(pointer.ray.at(self.reach));
            return point + DVec3::Y * self.rise;
        };
        self.reach =
            (self.reach + pointer.push * REACH_A_NOTCH * self.reach.max(hand.scale)).max(0.0);
        let point = pointer.ray.at(self.reach);
        let detent = LEVEL_DETENT * self.reach.max(hand.scale);
        if (point.y - level.y).abs() < detent { point.with_y(level.y) } else { point }
    }

    /// The arrow across the gap.
    fn far_side(&self, view: &EditView) -> Option<EndHandle> {
        let opposite = EndHandle { end: self.from.end.opposite(), ..self.from };
        view.end_handles().find(|end| end.is_same_end(&opposite))
    }
}

fn open_ends(layout: &Layout) -> usize {
    layout.track().open_ends().count()
}

impl Drag for Pull {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        let view = context.view();
        let miss = |end: &EndHandle| pointer.miss(end.middle(), CLOSING_RADIUS.max(end.length));
        let far_side = self.far_side(&view).filter(|far| miss(far) < miss(&self.from).min(1.0));
        let aim = self.aim(pointer);
        let target = far_side.map_or(aim, |far| far.pose.position);

        let is_closing = view.refusal().is_none()
            && open_ends(view.shown_layout()) < open_ends(view.coaster().layout());
        context.workspace.feedback.tick |= is_closing && !self.is_closing;
        self.is_closing = is_closing;
        if self.has_asked && target == self.target {
            return;
        }
        self.target = target;
        self.has_asked = true;
        let end = self.from.end;
        context.propose(self.from.coaster, move |coaster, park| {
            let layout = coaster.layout();
            if far_side.is_some() {
                return shaping::close(layout, end);
            }
            shaping::pull(
                layout,
                end,
                target + DVec3::Y * layout.profile().heartline,
                park.ground(),
            )
        });
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        context.commit_track();
    }

    fn prompt(&self) -> Prompt {
        if self.is_closing {
            return Prompt::new("Release to join", "Let go to join the two ends.");
        }
        Prompt::new(
            "Release to build",
            "Let go to build. Point at the other arrow to close the circuit.",
        )
        .or_with_mouse(
            "Let go to build. The {Adjust} sets the height. \
                 Drag to the other arrow to close the circuit.",
        )
    }

    fn adjust_label(&self) -> Option<&'static str> {
        Some("Farther, nearer")
    }

    fn readout(&self, view: &EditView) -> Option<Vec<LabelLine>> {
        view.tip_readout(self.from.end.backward)
    }

    fn point(&self) -> Option<DVec3> {
        Some(self.target)
    }

    fn draw(&self, view: &EditView, scene: &mut Scene) {
        add_arrows(self.far_side(view).into_iter(), view, scene);
        add_bead(self.target, BALL_RADIUS, ARROW, view, scene);
        let below = view.park.ground().on_ground(self.target.xz());
        let radius = self.target.distance(view.eye) * PLUMB_LINE_RADIUS;
        scene.solids.push(
            Instance::rod(below.as_vec3(), self.target.as_vec3(), radius as f32, ARROW).glowing(),
        );
    }
}
