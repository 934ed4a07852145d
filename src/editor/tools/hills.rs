//! Pushes and pulls whole hills of a coaster, with a soft, wide grab.

use glam::DVec3;

use crate::editor::context::EditContext;
use crate::editor::markers::{ARROW, add_bead};
use crate::editor::picking::{self, Candidate, Hit, Target};
use crate::editor::rework::Occasion;
use crate::editor::tool::{Drag, Press, Prompt, Tool};
use crate::editor::view::EditView;
use crate::input::{LabelLine, Pointer};
use crate::math::Colour;
use crate::scene::Scene;
use crate::shaping::SoftGrab;

/// Metres along the track that a grab reaches each way: at first, and at the least and the most.
const USUAL_REACH: f64 = 50.0;
const MIN_REACH: f64 = 20.0;
const MAX_REACH: f64 = 200.0;
/// Each notch of the wheel widens it by this factor.
const REACH_A_NOTCH: f64 = 1.12;
/// The track is worked out again once the grab has moved these metres.
const MIN_SHIFT: f64 = 0.25;
/// A ray that grazes its plane would carry the track for kilometres.
const MAX_SHIFT: f64 = 120.0;
/// A hand touches track within this many metres of room.
const TOUCH_REACH: f64 = 0.035;
/// Radians by which a pointer may miss the track.
const NEAR_MISS: f64 = 0.05;
/// Of the bead on each crest, as a fraction of its distance from the eye.
const BEAD_RADIUS: f64 = 0.009;
/// A crest is the highest of the points within this many modules of track on each side, and
/// stands these metres above the lowest of them.
const CREST_MODULES: usize = 8;
const MIN_PROMINENCE: f32 = 0.4;

pub struct HillsTool;

/// The tops of the hills of the coaster in hand.
fn crests<'a>(view: &EditView<'a>) -> impl Iterator<Item = Candidate> + use<'a> {
    let coaster = view.coaster();
    let eye = view.eye;
    coaster.track_model.modules.windows(2 * CREST_MODULES + 1).filter_map(move |modules| {
        let middle = &modules[CREST_MODULES];
        let drops = || modules.iter().map(|module| middle.centre.y - module.centre.y);
        let is_a_crest =
            drops().all(|drop| drop >= 0.0) && drops().any(|drop| drop > MIN_PROMINENCE);
        let point = middle.centre.as_dvec3();
        let target =
            Target::Piece { coaster: coaster.id, piece: middle.piece, along: middle.along };
        is_a_crest.then(|| Candidate {
            target,
            point,
            radius: 2.0 * BEAD_RADIUS * point.distance(eye),
        })
    })
}

/// A soft grab needs no exact aim.
fn near_miss(pointer: &Pointer, view: &EditView) -> Option<Hit> {
    let coaster = view.coaster();
    let candidates = coaster.track_model.modules.iter().map(|module| {
        let point = module.centre.as_dvec3();
        let target =
            Target::Piece { coaster: coaster.id, piece: module.piece, along: module.along };
        Candidate { target, point, radius: NEAR_MISS * point.distance(view.eye) }
    });
    picking::best(pointer, candidates)
}

impl Tool for HillsTool {
    fn pick(&self, pointer: &Pointer, view: &EditView) -> Option<Hit> {
        let touched = pointer.hand.and_then(|hand| {
            picking::piece_near(hand.pose.position, TOUCH_REACH * hand.scale, view.park)
        });
        touched
            .or_else(|| picking::best(pointer, crests(view)))
            .or_else(|| picking::piece(pointer, view.park))
            .or_else(|| near_miss(pointer, view))
    }

    fn press(&mut self, hit: Option<Hit>, pointer: &Pointer, context: &mut EditContext) -> Press {
        let Some(Hit { target: Target::Piece { coaster, .. }, point }) = hit else {
            return Press::Ignored;
        };
        context.workspace.work_on(coaster);
        Press::drag(Push {
            grab: SoftGrab { point, reach: USUAL_REACH },
            start: *pointer,
            shift: DVec3::ZERO,
        })
    }

    fn prompt(&self, view: &EditView) -> Prompt {
        match view.target() {
            Some(Target::Piece { .. }) => Prompt::new(
                "Push or pull",
                "Hold the track and move your hand. The whole hill follows.",
            )
            .or_with_mouse("Drag the track up, down or aside. The whole hill follows."),
            _ => Prompt::idle(view, "Take hold of a hilltop, or any track, and move it.")
                .or_with_mouse("Drag a blue hilltop, or any track, up or down. {Ride} rides it."),
        }
    }

    fn draw(&self, view: &EditView, is_dragging: bool, scene: &mut Scene) {
        if is_dragging {
            return;
        }
        for crest in crests(view) {
            let colour =
                if view.target() == Some(crest.target) { Colour::HIGHLIGHT } else { ARROW };
            add_bead(crest.point, BEAD_RADIUS, colour, view, scene);
        }
    }
}

struct Push {
    grab: SoftGrab,
    start: Pointer,
    /// What was last asked for.
    shift: DVec3,
}

impl Push {
    /// A hand carries the track anywhere. The mouse moves it up, down and across the view.
    fn shift(&self, pointer: &Pointer) -> Option<DVec3> {
        if pointer.hand.is_some() {
            return Some(pointer.carried_since(&self.start, self.grab.point));
        }
        let first_ray = self.start.ray;
        let grabbed = first_ray.at(first_ray.nearest_along(self.grab.point));
        Some(
            pointer.ray.on_plane(grabbed, first_ray.direction.with_y(0.0).try_normalize()?)?
                - grabbed,
        )
    }
}

impl Drag for Push {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        let Some(shift) = self.shift(pointer) else { return };
        let shift = shift.clamp_length_max(MAX_SHIFT);
        self.grab.reach =
            (self.grab.reach * REACH_A_NOTCH.powf(pointer.push)).clamp(MIN_REACH, MAX_REACH);
        if shift.distance(self.shift) < MIN_SHIFT && pointer.push == 0.0 {
            return;
        }
        self.shift = shift;
        let grab = self.grab;
        let index = context.view().coaster_index();
        context.propose_ride(
            context.view().design().clone(),
            Occasion::Pushed,
            move |sketcher, park| {
                let coaster = &park.coasters[index];
                grab.moved(&coaster.geometry, &coaster.report, shift, &sketcher.grounds)
            },
        );
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        context.commit_track();
    }

    fn prompt(&self) -> Prompt {
        Prompt::new("Release to keep", "Let go to keep it.")
            .or_with_mouse("Let go to keep it. The {Adjust} makes the hill wider or narrower.")
    }

    fn adjust_label(&self) -> Option<&'static str> {
        Some("Wider, narrower")
    }

    fn readout(&self, view: &EditView) -> Option<Vec<LabelLine>> {
        let units = view.settings.units;
        Some(vec![
            LabelLine { name: "Height", text: units.length(self.grab.point.y + self.shift.y) },
            LabelLine { name: "Width", text: units.length(2.0 * self.grab.reach) },
        ])
    }

    fn point(&self) -> Option<DVec3> {
        Some(self.grab.point + self.shift)
    }

    fn draw(&self, view: &EditView, scene: &mut Scene) {
        add_bead(self.grab.point + self.shift, BEAD_RADIUS, Colour::HIGHLIGHT, view, scene);
    }
}
