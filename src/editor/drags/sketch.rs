//! A stroke of the Draw tool. Track grows behind it, and on release it becomes a ride.

use glam::{DVec2, DVec3};

use super::nib::Nib;
use crate::editor::context::EditContext;
use crate::editor::end_handle::EndHandle;
use crate::editor::markers::{add_arrows, add_bead};
use crate::editor::picking::{self, Candidate, Hit, Target};
use crate::editor::preview::NoDraft;
use crate::editor::rework::Occasion;
use crate::editor::tool::{Drag, Prompt};
use crate::editor::view::EditView;
use crate::input::{LabelLine, Pointer};
use crate::math::Colour;
use crate::park::{Coaster, CoasterId, Trains};
use crate::scene::Scene;
use crate::shaping::{self, Faired, Refusal, hills_along, with_hills};

/// A hand is at an arrow within the larger of these metres of park and of room, and on track
/// within half that.
const NEAR_END: f64 = 6.0;
const NEAR_END_IN_ROOM: f64 = 0.06;
/// A stroke from track to track whose ends are nearer than these metres is a circuit of its own.
const MIN_REDRAW_SPAN: f64 = 18.0;
/// Of the beads at the stroke's start and at the nib, as a fraction of their distance from the eye.
const BEAD_RADIUS: f64 = 0.008;

/// The arrow or the track that a stroke would start or end on. A hand has to be there itself,
/// since it draws where it is and not where it points.
pub fn anchor(pointer: &Pointer, view: &EditView) -> Option<Hit> {
    let Some(hand) = pointer.hand else {
        let arrow = |end: EndHandle| Candidate { radius: end.length, ..Candidate::of_end(end) };
        let on_arrow = picking::best(pointer, view.end_handles().map(arrow));
        return on_arrow.or_else(|| picking::piece(pointer, view.park));
    };
    let nib = hand.pose.position;
    let reach = NEAR_END.max(NEAR_END_IN_ROOM * hand.scale);
    let arrow = picking::least_missed(view.end_handles(), |end| end.middle().distance(nib) / reach);
    let on_arrow = arrow.map(|end| Hit { target: Target::End(end), point: end.middle() });
    on_arrow.or_else(|| picking::piece_near(nib, reach / 2.0, view.park))
}

#[derive(Clone, Copy)]
pub enum SketchStart {
    Anywhere,
    Arrow(EndHandle),
    Track { coaster: CoasterId, point: DVec3 },
}

/// What a stroke would do if it were let go of now.
#[derive(Clone, Copy, PartialEq)]
enum Intent {
    Circuit,
    OpenCoaster,
    CloseGap(EndHandle),
    /// Just as the hand goes, with no drives.
    Extend(EndHandle),
    /// As far as a point of its track.
    Redraw(CoasterId, DVec3),
}

pub struct Sketch {
    start: SketchStart,
    nib: Nib,
    intent: Intent,
    /// The coaster that a stroke of its own becomes.
    fresh: Coaster,
    /// Whether it is the mouse's, which has no heights unless the wheel gives it some.
    is_plan: bool,
}

impl Sketch {
    pub fn begin(start: SketchStart, pointer: &Pointer, context: &mut EditContext) -> Self {
        let level = match start {
            SketchStart::Anywhere => None,
            SketchStart::Arrow(end) => {
                context.workspace.work_on(end.coaster);
                Some(context.view().coaster().track().outward(end.end).position.y)
            }
            SketchStart::Track { point, .. } => Some(point.y),
        };
        let view = context.view();
        // A station with nothing on it has only been waiting for a coaster.
        let fresh = if is_bare(view.design()) {
            view.design().clone()
        } else {
            let mut next = view.park.design.next_coaster_at(DVec2::ZERO);
            next.change_type(view.design().kind.clone(), view.design().look.style.clone());
            next
        };
        let fresh = Coaster { trains: Trains { shuttle: false, ..fresh.trains }, ..fresh };
        let is_plan = pointer.hand.is_none();
        let mut sketch =
            Self { start, nib: Nib::new(level), intent: Intent::Circuit, fresh, is_plan };
        sketch.follow(pointer, context);
        sketch
    }

    fn intent(&self, pointer: &Pointer, view: &EditView) -> Intent {
        let ending = anchor(pointer, view);
        match (self.start, ending.map(|hit| (hit.target, hit.point))) {
            (SketchStart::Arrow(from), ending) => {
                let is_at_far_side = matches!(ending, Some((Target::End(to), _)) if to.coaster == from.coaster && to.end == from.end.opposite());
                let has_one_gap = view.coaster().track().open_ends().count() == 2;
                // A bare station need not be steered back to, since the circuit will get its own.
                if is_bare(view.design()) && view.closes_strokes() && !is_at_far_side {
                    return Intent::Circuit;
                }
                let closes = has_one_gap && (view.closes_strokes() || is_at_far_side);
                if closes { Intent::CloseGap(from) } else { Intent::Extend(from) }
            }
            (
                SketchStart::Track { coaster, point: from },
                Some((Target::Piece { coaster: on, .. }, to)),
            ) if on == coaster && from.distance(to) > MIN_REDRAW_SPAN => {
                Intent::Redraw(coaster, to)
            }
            _ if view.closes_strokes() => Intent::Circuit,
            _ => Intent::OpenCoaster,
        }
    }

    /// Shows the track that has been drawn so far.
    fn grow(&self, context: &mut EditContext) {
        let stroke = self.nib.stroke.clone();
        match self.intent {
            Intent::Circuit | Intent::OpenCoaster => {
                context.propose_ride(self.fresh.clone(), Occasion::Growing, move |sketcher, _| {
                    sketcher.open(&stroke)
                });
            }
            Intent::CloseGap(from) if !from.end.backward => {
                let view = context.view();
                let layout = view.coaster().layout().clone();
                context.propose_ride(
                    view.design().clone(),
                    Occasion::Growing,
                    move |sketcher, _| sketcher.onward(&layout, &stroke),
                );
            }
            Intent::CloseGap(from) | Intent::Extend(from) => self.extend(from, context),
            Intent::Redraw(coaster, end) => self.redraw(coaster, end, Occasion::Growing, context),
        }
    }

    /// Asks for the finished ride. If there is none, what has grown so far is built instead.
    fn finish(&self, context: &mut EditContext) {
        let stroke = self.nib.stroke.clone();
        let wants_hills = self.is_plan && !self.nib.was_raised;
        match self.intent {
            Intent::Circuit => {
                context.propose_ride(self.fresh.clone(), Occasion::Drawn, move |sketcher, park| {
                    if !wants_hills {
                        return sketcher.circuit(&stroke);
                    }
                    sketcher.circuit(&with_hills(&stroke, park.ground())).map(Faired::into_plan)
                })
            }
            Intent::OpenCoaster => {
                context.propose_ride(self.fresh.clone(), Occasion::Drawn, move |sketcher, _| {
                    sketcher.open(&stroke)
                });
            }
            Intent::CloseGap(from) => {
                let view = context.view();
                let layout = view.coaster().layout().clone();
                let has_hills = wants_hills && is_bare(view.design()) && !from.end.backward;
                context.propose_ride(view.design().clone(), Occasion::Drawn, move |sketcher, _| {
                    if !has_hills {
                        return sketcher.across_gap(&layout, from.end, &stroke);
                    }
                    sketcher
                        .across_gap(&layout, from.end, &hills_along(&stroke))
                        .map(Faired::into_plan)
                });
            }
            Intent::Extend(from) => self.extend(from, context),
            Intent::Redraw(coaster, end) => self.redraw(coaster, end, Occasion::Redrawn, context),
        }
    }

    fn extend(&self, from: EndHandle, context: &mut EditContext) {
        let stroke = self.nib.stroke.clone();
        let work = context.drafting(from.coaster, move |coaster, _| {
            // What was drawn before the stroke doubled back stays in view.
            let drawn = shaping::draw(coaster.layout(), from.end, &stroke)
                .ok_or(NoDraft::KeepLast(None))?;
            drawn.map_err(|refusal| NoDraft::KeepLast(Some(refusal)))
        });
        context.request_track(work);
    }

    fn redraw(
        &self,
        coaster: CoasterId,
        end: DVec3,
        occasion: Occasion,
        context: &mut EditContext,
    ) {
        let Some(design) = context.view().park.design.coaster(coaster).cloned() else { return };
        let stroke = self.nib.stroke.ending_at(end);
        context.propose_ride(design, occasion, move |sketcher, park| {
            sketcher.over(park.coaster(coaster).ok_or(Refusal::NoStation)?.layout(), &stroke)
        });
    }
}

fn is_bare(coaster: &Coaster) -> bool {
    coaster.track.piece_count() == 1 && coaster.track.is_station(0)
}

impl Drag for Sketch {
    fn follow(&mut self, pointer: &Pointer, context: &mut EditContext) {
        let view = context.view();
        let has_grown = self.nib.follow(pointer, view.park.ground());
        self.intent = self.intent(pointer, &view);
        if has_grown && !self.nib.stroke.is_a_click() {
            self.grow(context);
        }
    }

    fn release(self: Box<Self>, context: &mut EditContext) {
        if self.nib.stroke.is_a_click() {
            return context.workspace.notify("Keep holding while you sweep out a circuit.");
        }
        self.finish(context);
        context.commit_track();
    }

    fn prompt(&self) -> Prompt {
        let prompt = match self.intent {
            Intent::Circuit | Intent::CloseGap(_) => Prompt::new(
                "Release to finish",
                "Let go, and it is closed for you. A flick of the wrist makes a roll.",
            ),
            Intent::OpenCoaster => Prompt::new("Release to build", "Let go to build."),
            Intent::Extend(_) => {
                Prompt::new("Release to build", "Let go to build. Twist your wrist to bank.")
            }
            Intent::Redraw(..) => Prompt::new("Release to replace", "Let go to replace that part."),
        };
        prompt.or_with_mouse(
            "Let go to finish. The {Adjust} sets your own heights, and {Cancel} cancels.",
        )
    }

    fn adjust_label(&self) -> Option<&'static str> {
        Some("Higher, lower")
    }

    fn readout(&self, view: &EditView) -> Option<Vec<LabelLine>> {
        if let Intent::Extend(from) = self.intent {
            return view.tip_readout(from.end.backward);
        }
        let units = view.settings.units;
        Some(vec![
            LabelLine { name: "Length", text: units.length(self.nib.stroke.length()) },
            LabelLine { name: "Height", text: units.length(self.nib.tip?.y) },
        ])
    }

    fn draw(&self, view: &EditView, scene: &mut Scene) {
        if let SketchStart::Arrow(from) = self.start {
            let is_far_side =
                |end: &EndHandle| end.coaster == from.coaster && end.end == from.end.opposite();
            add_arrows(view.end_handles().filter(is_far_side), view, scene);
        }
        for point in self.nib.stroke.positions().take(1).chain(self.nib.tip) {
            add_bead(point, BEAD_RADIUS, Colour::PREVIEW, view, scene);
        }
    }
}
