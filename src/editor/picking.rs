//! Finds what the pointer is on.

use glam::DVec3;

use super::end_handle::EndHandle;
use super::gizmo::{Gizmo, GizmoHandle};
use super::quantity::Quantity;
use crate::document::{CompiledCoaster, CompiledPark};
use crate::input::Pointer;
use crate::park::land::PropId;
use crate::park::{CoasterId, Terrain};
use crate::sim::GuestId;

const TRACK_RADIUS: f64 = 1.1;
/// Metres between the points of a piece that are tried.
const TRACK_SAMPLING: f64 = 0.4;
/// Track up to this much farther off than the nearest, as a share and in metres, is not hidden by it.
const DEPTH_SHARE: f64 = 0.1;
const DEPTH_METRES: f64 = 5.0;
/// Ground is too far to work on beyond these: metres of room from a hand, and heights of the
/// camera. It is always near enough within the last, in metres.
const HAND_REACH: f64 = 6.0;
const MOUSE_REACH: f64 = 12.0;
const LEAST_REACH: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Handle(GizmoHandle),
    Arrow(Quantity),
    End(EndHandle),
    /// `along` is in metres from the piece's start.
    Piece {
        coaster: CoasterId,
        piece: usize,
        along: f64,
    },
    Joint {
        coaster: CoasterId,
        joint: usize,
    },
    /// Of the coaster in hand, `along` metres from its piece's start.
    Support {
        piece: usize,
        along: f64,
    },
    Prop(PropId),
    Gate(usize),
    Guest(GuestId),
    Ground,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub target: Target,
    pub point: DVec3,
}

/// A ball that stands for all or part of something.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub target: Target,
    pub point: DVec3,
    pub radius: f64,
}

impl Candidate {
    pub fn of_end(end: EndHandle) -> Self {
        Self { target: Target::End(end), point: end.middle(), radius: end.length / 2.0 }
    }
}

/// Of the things that the pointer is on, the one that `miss` says it is most exactly on.
pub fn least_missed<T>(things: impl IntoIterator<Item = T>, miss: impl Fn(&T) -> f64) -> Option<T> {
    let scored = things.into_iter().map(|thing| (miss(&thing), thing));
    let best = scored.filter(|(miss, _)| *miss <= 1.0).min_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, thing)| thing)
}

pub fn best(pointer: &Pointer, candidates: impl IntoIterator<Item = Candidate>) -> Option<Hit> {
    let best = least_missed(candidates, |each| pointer.miss(each.point, each.radius))?;
    Some(Hit { target: best.target, point: best.point })
}

pub fn gizmo_handles(gizmo: Option<Gizmo>) -> impl Iterator<Item = Candidate> {
    let spots = gizmo.into_iter().flat_map(|gizmo| gizmo.hot_spots());
    spots.map(|spot| Candidate {
        target: Target::Handle(spot.handle),
        point: spot.point,
        radius: spot.radius,
    })
}

/// The piece that is best pointed at, among those at the front.
pub fn piece(pointer: &Pointer, park: &CompiledPark) -> Option<Hit> {
    let mut candidates = Vec::new();
    for coaster in &park.coasters {
        let near = coaster.track_model.modules_in(pointer.beam(3.0 * TRACK_RADIUS));
        let mut pieces: Vec<usize> = near.map(|module| module.piece).collect();
        pieces.dedup();
        candidates.extend(pieces.into_iter().flat_map(|piece| points_along(coaster, piece)));
    }
    candidates.retain(|each| pointer.miss(each.point, each.radius) <= 1.0);

    let depth = |candidate: &Candidate| pointer.ray.nearest_along(candidate.point);
    let front = candidates.iter().map(depth).fold(f64::INFINITY, f64::min);
    candidates.retain(|each| depth(each) < front * (1.0 + DEPTH_SHARE) + DEPTH_METRES);
    best(pointer, candidates)
}

/// The track that is nearest to a point, if any is within some metres.
pub fn piece_near(point: DVec3, reach: f64, park: &CompiledPark) -> Option<Hit> {
    let modules = park.coasters.iter().flat_map(|coaster| {
        coaster.track_model.modules.iter().map(move |module| (coaster, module))
    });
    let (coaster, module) =
        least_missed(modules, |(_, module)| module.centre.as_dvec3().distance(point) / reach)?;
    let target = Target::Piece { coaster: coaster.id, piece: module.piece, along: module.along };
    Some(Hit { target, point: module.centre.as_dvec3() })
}

fn points_along(coaster: &CompiledCoaster, piece: usize) -> impl Iterator<Item = Candidate> {
    let layout = coaster.layout();
    // Its very start is the end of the piece before.
    let frames = layout.walk_along(&(piece..piece + 1), TRACK_SAMPLING).skip(1);
    frames.map(move |step| Candidate {
        target: Target::Piece { coaster: coaster.id, piece, along: step.distance },
        point: step.frame.rails(layout.profile()).position,
        radius: TRACK_RADIUS,
    })
}

pub fn ground(pointer: &Pointer, park: &CompiledPark) -> Option<Hit> {
    Some(Hit { target: Target::Ground, point: ground_point(pointer, park.ground())? })
}

/// Where the pointer meets the ground, if that is near enough to work on.
pub fn ground_point(pointer: &Pointer, ground: &Terrain) -> Option<DVec3> {
    ground.raycast(pointer.ray.origin, pointer.ray.direction, reach(pointer))
}

/// How far off the ground may be worked on.
pub fn reach(pointer: &Pointer) -> f64 {
    let reach = match pointer.hand {
        Some(hand) => hand.scale * HAND_REACH,
        None => pointer.ray.origin.y * MOUSE_REACH,
    };
    reach.max(LEAST_REACH)
}
