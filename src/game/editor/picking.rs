//! Finds what the pointer is on.

use glam::DVec3;

use super::arranging::pick_prop;
use super::courses::pick_gate;
use super::gestures::ground_point;
use super::gizmo::{Gizmo, Handle};
use super::{Context, Editor, LandTool, PieceId, Tool};
use crate::game::document::Document;
use crate::game::pointer::Pointer;
use crate::math::Pose;
use crate::track::{Layout, OpenEnd};

/// An open end's arrow, as a fraction of its distance from the eye.
const ARROW_SIZE: f64 = 0.065;
const TRACK_RADIUS: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Handle(Handle),
    End(EndHandle),
    /// A piece, and how many metres along it.
    Piece(PieceId, f64),
    Joint {
        coaster: usize,
        joint: usize,
    },
    Prop(usize),
    Gate(usize),
    Ground,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub target: Target,
    pub point: DVec3,
}

/// The arrow at an open end, which track is pulled out by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EndHandle {
    pub coaster: usize,
    pub end: OpenEnd,
    /// Between the rails, facing outward.
    pub pose: Pose,
    pub length: f64,
}

impl EndHandle {
    pub fn of(layout: &Layout, coaster: usize, eye: DVec3) -> impl Iterator<Item = Self> {
        layout.track().open_ends().map(move |end| {
            let pose = layout.track().outward(end).lowered(layout.profile().heartline);
            Self { coaster, end, pose, length: (pose.position.distance(eye) * ARROW_SIZE).max(1.5) }
        })
    }

    pub fn all(document: &Document, eye: DVec3) -> impl Iterator<Item = Self> {
        (0..document.coasters().len())
            .flat_map(move |coaster| Self::of(document.layout(coaster), coaster, eye))
    }

    pub fn middle(&self) -> DVec3 {
        self.pose.advanced(self.length * 0.7).position
    }
}

/// The candidate with the least score, among those that miss by at most 1.
pub fn best<T>(candidates: impl Iterator<Item = (T, f64)>) -> Option<T> {
    candidates
        .filter(|(_, miss)| *miss <= 1.0)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(item, _)| item)
}

impl Editor {
    /// Handles come before track, as they are drawn over it.
    pub(super) fn pick(&self, pointer: &Pointer, context: &Context) -> Option<Hit> {
        let (document, eye) = (&*context.document, context.eye);
        let scored = |target, point, radius| (Hit { target, point }, pointer.miss(point, radius));

        let gizmo = self.gizmo(document, eye);
        let handles = gizmo
            .iter()
            .flat_map(Gizmo::points)
            .map(|(handle, point, radius)| scored(Target::Handle(handle), point, radius));
        let ends = EndHandle::all(document, eye)
            .filter(|_| self.tool == Tool::Shape)
            .map(|handle| scored(Target::End(handle), handle.middle(), handle.length * 0.5));
        let joints = joints(document)
            .filter(|_| self.tool == Tool::Joints)
            .map(|(target, point)| scored(target, point, 1.8));
        let on_track = || {
            best(handles.chain(ends))
                .or_else(|| best(joints))
                .or_else(|| pick_piece(pointer, document))
        };
        let hit = match self.tool {
            Tool::Land(LandTool::Arrange) => pick_prop(pointer, document.land()),
            Tool::Course(_) => self
                .course(document)
                .and_then(|course| pick_gate(pointer, course, &document.land().terrain)),
            Tool::Land(_) | Tool::Draw | Tool::Site(_) => None,
            _ => self.offer.is_none().then(on_track).flatten(),
        };
        hit.or_else(|| {
            Some(Hit {
                target: Target::Ground,
                point: ground_point(pointer, &document.land().terrain)?,
            })
        })
    }
}

/// Every joint in the park, and where it is.
pub fn joints(document: &Document) -> impl Iterator<Item = (Target, DVec3)> {
    document.park().coasters.iter().enumerate().flat_map(|(coaster, c)| {
        c.track
            .joints()
            .iter()
            .enumerate()
            .map(move |(joint, j)| (Target::Joint { coaster, joint }, j.pose.position))
    })
}

/// The piece that is best pointed at, among those at the front.
fn pick_piece(pointer: &Pointer, document: &Document) -> Option<Hit> {
    let points = document.coasters().iter().enumerate().flat_map(|(coaster, built)| {
        built
            .model
            .modules
            .iter()
            .map(|module| (module.piece, module.centre))
            .map(move |(piece, point)| (PieceId { coaster, piece }, point.as_dvec3()))
    });
    let near = points.filter(|(_, point)| pointer.miss(*point, 3.0 * TRACK_RADIUS) <= 1.0);
    let mut pieces: Vec<PieceId> = near.map(|(id, _)| id).collect();
    pieces.dedup();

    let hits = pieces.into_iter().flat_map(|id| {
        let walk = document.layout(id.coaster).walk_along(&(id.piece..id.piece + 1), 0.4).skip(1);
        walk.map(move |(along, _, frame)| Hit {
            target: Target::Piece(id, along),
            point: frame.rails(document.layout(id.coaster).profile()).position,
        })
    });
    let hits: Vec<_> = hits
        .map(|hit| (hit, pointer.miss(hit.point, TRACK_RADIUS)))
        .filter(|hit| hit.1 <= 1.0)
        .collect();
    let depth = |hit: &Hit| pointer.ray.distance_to(hit.point);
    let front = hits.iter().map(|(hit, _)| depth(hit)).fold(f64::INFINITY, f64::min);
    best(hits.into_iter().filter(|(hit, _)| depth(hit) < front * 1.1 + 5.0))
}
