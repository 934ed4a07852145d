//! What the handles do: they bend a piece, or move a joint or a stretch.

use std::f64::consts::PI;

use glam::{DQuat, DVec3};

use super::gizmo::{Axis, Gizmo, Handle};
use super::grab::{Change, Grab};
use super::{Context, Editor, Selection};
use crate::formats::Settings;
use crate::game::pointer::Pointer;
use crate::shaping::{Proposal, Refusal};
use crate::track::{Bend, Grip, Layout};

const LENGTHS: [f64; 2] = [2.0, 60.0];
/// The step in metres that lengths and places move in while angles snap.
const LENGTH_STEP: f64 = 0.5;

/// What a handle is asking of the selection.
#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    Bend(Bend),
    /// A turn about the selection's pivot, and a shift.
    Move(DQuat, DVec3),
}

pub struct Handling {
    pub grab: Grab,
    /// The last request that could be met.
    pub met: Option<Request>,
}

impl Handling {
    pub fn new(gizmo: Gizmo, handle: Handle, point: DVec3, pointer: &Pointer) -> Self {
        Self { grab: Grab::new(gizmo, handle, point, pointer), met: None }
    }
}

/// The factor by which a piece is longer than its nominal length.
pub fn stretch(grip: &Grip, shape: &Bend, settings: &Settings) -> f64 {
    if settings.keep_reach { shape.reach_stretch(&grip.root) } else { 1.0 }
}

/// `value + by`, on a multiple of `step`, unless `by` is too small to be meant.
fn snapped(value: f64, by: f64, step: Option<f64>) -> f64 {
    match step {
        Some(step) if by.abs() < step / 2.0 => value,
        Some(step) => ((value + by) / step).round() * step,
        None => value + by,
    }
}

/// A piece's shape after a change, with the length correction. `step` is the angle to snap to.
pub fn changed(grip: &Grip, change: Change, step: Option<f64>, settings: &Settings) -> Bend {
    let old = grip.shape();
    let [turn, incline, bank] = [(old.turn, 0), (old.incline, 1), (old.bank, 2)]
        .map(|(angle, axis)| snapped(angle, change[axis], step).clamp(-PI, PI));
    let nominal = old.length / stretch(grip, &old, settings);
    let length = snapped(nominal, change[3], step.map(|_| LENGTH_STEP))
        .clamp(LENGTHS[0].min(nominal), LENGTHS[1].max(nominal));
    let shape = Bend { turn, incline, bank, length };
    Bend { length: length * stretch(grip, &shape, settings), ..shape }
}

impl Request {
    pub fn propose(self, layout: &Layout, selection: &Selection) -> Result<Proposal, Refusal> {
        let (track, first) = (layout.track(), *selection.joints().start());
        let edit = match self {
            Self::Bend(shape) => track.bent(first, shape),
            Self::Move(rotation, shift) => {
                let pivot = track.joints()[selection.pivot()].pose.position;
                track.moved(selection.joints(), rotation, pivot, pivot + shift)
            }
        };
        Ok(Proposal::judge(layout, edit?))
    }
}

impl Editor {
    pub(super) fn handle(&mut self, handling: &mut Handling, pointer: &Pointer, context: &Context) {
        let Some(selection) = self.selection.clone() else { return };
        let (layout, grab) = (context.document.layout(self.coaster), &mut handling.grab);
        let step = context.settings.angle_snap.degrees().map(f64::to_radians);
        let [asked, untouched] = [(grab.change(pointer), grab.shift(pointer)), Default::default()]
            .map(|(change, shift)| {
                if let Selection::Piece(piece) = selection {
                    return Request::Bend(changed(
                        &layout.track().grip(piece),
                        change,
                        step,
                        context.settings,
                    ));
                }
                let turn = |axis: Axis| {
                    DQuat::from_axis_angle(
                        grab.gizmo.axis(axis),
                        snapped(0.0, change[axis as usize], step),
                    )
                };
                let shift = (shift + DVec3::Y * change[3])
                    .map(|metres| snapped(0.0, metres, step.map(|_| LENGTH_STEP)));
                Request::Move(turn(Axis::Turn) * turn(Axis::Incline) * turn(Axis::Bank), shift)
            });
        if asked == handling.met.unwrap_or(untouched) {
            self.refusal = None;
            return;
        }
        match asked.propose(layout, &selection) {
            _ if asked == untouched => {
                (self.preview, self.refusal, handling.met) = (None, None, None)
            }
            // Past a limit, the track holds the last shape that could be built.
            Ok(Proposal { refusal: Some(refusal), .. }) | Err(refusal) => {
                self.refusal = Some(refusal)
            }
            proposal => {
                self.propose(context.document, self.coaster, proposal);
                handling.met = Some(asked);
                self.feedback.tick |= step.is_some();
            }
        }
    }
}
