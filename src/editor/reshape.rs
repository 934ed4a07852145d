//! What handles and typed numbers ask of the selection: to bend a piece, or to move some joints.

use std::f64::consts::PI;

use glam::{DQuat, DVec3};

use super::gizmo::{Axis, AxisChange, Gizmo};
use super::selection::Selection;
use crate::formats::Settings;
use crate::shaping::{Proposal, Refusal};
use crate::track::{Bend, Grip, Layout};

/// Metres, before the length correction.
pub const SHORTEST_PIECE: f64 = 2.0;
pub const LONGEST_PIECE: f64 = 60.0;
/// The step in metres that lengths and places move in while angles snap.
const LENGTH_STEP: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Reshape {
    Bend(Bend),
    /// `rotation` is about the selection's pivot.
    Move {
        rotation: DQuat,
        shift: DVec3,
    },
}

/// The steps that a change moves in, if any.
#[derive(Clone, Copy, Default)]
pub struct Snap {
    angle: Option<f64>,
    length: Option<f64>,
}

impl Snap {
    pub fn of(settings: &Settings) -> Self {
        let angle = settings.angle_snap.degrees().map(f64::to_radians);
        Self { angle, length: angle.map(|_| LENGTH_STEP) }
    }

    pub fn is_on(self) -> bool {
        self.angle.is_some()
    }
}

/// `value + by`, on a multiple of `step`, unless `by` is too small to be meant.
fn snapped(value: f64, by: f64, step: Option<f64>) -> f64 {
    match step {
        Some(step) if by.abs() < step / 2.0 => value,
        Some(step) => ((value + by) / step).round() * step,
        None => value + by,
    }
}

/// The factor by which a piece is longer than its nominal length.
pub fn length_correction(grip: &Grip, shape: &Bend, settings: &Settings) -> f64 {
    if settings.keep_reach { shape.reach_stretch(&grip.root) } else { 1.0 }
}

impl Reshape {
    /// A piece's shape after a change, with the length correction.
    pub fn bending(grip: &Grip, change: AxisChange, snap: Snap, settings: &Settings) -> Self {
        let old = grip.shape();
        let angle = |old: f64, axis: Axis| snapped(old, change[axis], snap.angle).clamp(-PI, PI);
        let nominal = old.length / length_correction(grip, &old, settings);
        let length = snapped(nominal, change[Axis::Length], snap.length);
        let shape = Bend {
            turn: angle(old.turn, Axis::Turn),
            incline: angle(old.incline, Axis::Incline),
            bank: angle(old.bank, Axis::Bank),
            length: length.clamp(SHORTEST_PIECE.min(nominal), LONGEST_PIECE.max(nominal)),
        };
        Self::Bend(Bend {
            length: shape.length * length_correction(grip, &shape, settings),
            ..shape
        })
    }

    /// About a gizmo's rings, and up by its arrow.
    pub fn moving(gizmo: &Gizmo, change: AxisChange, shift: DVec3, snap: Snap) -> Self {
        let about = |axis: Axis| {
            DQuat::from_axis_angle(gizmo.axes[axis], snapped(0.0, change[axis], snap.angle))
        };
        let shift = shift + DVec3::Y * change[Axis::Length];
        Self::Move {
            rotation: about(Axis::Turn) * about(Axis::Incline) * about(Axis::Bank),
            shift: shift.map(|metres| snapped(0.0, metres, snap.length)),
        }
    }

    pub fn propose(self, layout: &Layout, selection: &Selection) -> Result<Proposal, Refusal> {
        let track = layout.track();
        let edit = match self {
            Self::Bend(shape) => track.bent(selection.pieces().start, shape)?,
            Self::Move { rotation, shift } => {
                let pivot = track.joints()[selection.pivot()].pose.position;
                track.moved(selection.joints(), rotation, pivot, pivot + shift)?
            }
        };
        Ok(Proposal::judge(layout, edit))
    }
}
