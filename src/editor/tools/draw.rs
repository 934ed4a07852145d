//! Draws track in the air, from an open end.

use glam::DVec3;

use super::NO_OPEN_END;
use crate::editor::context::EditContext;
use crate::editor::end_handle::EndHandle;
use crate::editor::markers::add_arrows;
use crate::editor::picking::{Hit, least_missed};
use crate::editor::preview::NoDraft;
use crate::editor::tool::{Drag, Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::{LabelLine, Pointer};
use crate::math::Pose;
use crate::scene::Scene;
use crate::shaping::{self, Stroke};

/// Metres of height for each notch of the wheel.
const RISE_A_NOTCH: f64 = 1.5;
/// Starting within this many metres of an arrow draws from that end, and not the usual one.
const NEAR_END: f64 = 8.0;

pub struct DrawTool;

impl Tool for DrawTool {
    fn press(&mut self, _: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        let view = context.view();
        let near = least_missed(view.end_handles(), |end| pointer.miss(end.middle(), NEAR_END));
        let usual = || view.end_handles().find(|end| end.coaster == view.coaster().id);
        let Some(from) = near.or_else(usual) else {
            context.workspace.notify(NO_OPEN_END);
            return Press::Handled;
        };
        context.workspace.work_on(from.coaster);
        let mut sketch =
            Sketch { from, stroke: Stroke::default(), wrist: None, twist: 0.0, rise: 0.0 };
        sketch.follow(pointer, context);
        Press::drag(sketch)
    }

    fn prompt(&self, _: &EditView) -> Prompt {
        Prompt::new("Draw", "Hold the trigger and sweep your hand. Twist your wrist to bank.")
            .or_with_mouse(
                "Drag from the arrow to draw track. While you do, the {Adjust} raises it.",
            )
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        if !is_dragging {
            add_arrows(view.end_handles(), view, scene);
        }
    }
}

struct Sketch {
    from: EndHandle,
    stroke: Stroke,
    /// The hand as it last was, and all its twist so far.
    wrist: Option<Pose>,
    twist: f64,
    rise: f64,
}

impl Sketch {
    /// A hand draws where it is, and the mouse on the level of the open end.
    fn nib(&mut self, pointer: &Pointer) -> Option<DVec3> {
        let Some(hand) = pointer.hand else {
            return pointer.ray.on_plane(self.from.pose.position, DVec3::Y);
        };
        if let Some(before) = self.wrist.replace(hand.pose) {
            self.twist += before.twist_to(&hand.pose);
        }
        Some(hand.pose.position)
    }
}

impl Drag for Sketch {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        self.rise += pointer.push * RISE_A_NOTCH;
        let Some(nib) = self.nib(pointer) else { return };
        let has_grown = self.stroke.add(nib + DVec3::Y * self.rise, self.twist);
        if !has_grown {
            return;
        }
        let stroke = self.stroke.clone();
        let end = self.from.end;
        let work = context.drafting(self.from.coaster, move |coaster, _| {
            // What was drawn before the stroke doubled back stays in view.
            let drawn =
                shaping::draw(coaster.layout(), end, &stroke).ok_or(NoDraft::KeepLast(None))?;
            drawn.map_err(|refusal| NoDraft::KeepLast(Some(refusal)))
        });
        context.request_track(work);
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        context.commit_track();
    }

    fn prompt(&self) -> Prompt {
        Prompt::new("Release to build", "Let go to build. Twist your wrist to bank.")
            .or_with_mouse("Let go to build. The {Adjust} sets the height, and {Cancel} cancels.")
    }

    fn adjust_label(&self) -> Option<&'static str> {
        Some("Higher, lower")
    }

    fn readout(&self, view: &EditView) -> Option<Vec<LabelLine>> {
        view.tip_readout(self.from.end.backward)
    }
}
