//! Track as it is saved and edited: a ring of joints, with pieces or gaps between them.

use std::collections::HashSet;
use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::{LaidElement, Section, TrackFrame};
use crate::id::id_type;
use crate::math::Pose;

/// The farthest that a joint may lie from the park's centre along each axis.
const MAX_COORDINATE: f64 = 10_000.0;
/// The least and the most metres from one end of a piece straight to the other.
const MIN_CHORD: f64 = 0.1;
const MAX_CHORD: f64 = 500.0;
/// Radians a metre, of bend or roll.
const MAX_RATE: f64 = 10.0;
/// A pinned curvature times its piece's chord. Past this the piece would fly far from its joints.
const MAX_SWING: f64 = 20.0;

/// How track bends and rolls at a joint, as in a [`TrackFrame`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    /// Points to the centre of curvature; its length is one over the radius.
    pub curvature: DVec3,
    /// Radians a metre.
    pub roll: f64,
}

id_type! {
    /// Names a piece of a track, through edits that renumber it.
    PieceId
}

/// A point on the heartline. Neighbouring pieces share it, so they cannot come apart.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub pose: Pose,
    /// The piece from here to the next joint, or `None` for a gap.
    pub piece: Option<Section>,
    /// Set by a tool that knows them. Otherwise they follow from the neighbouring joints.
    pub rates: Option<Rates>,
    /// The id of `piece`, which it is given when it joins a [`Track`].
    pub piece_id: Option<PieceId>,
}

/// Joints of one shape are equal, whatever their ids.
impl PartialEq for Joint {
    fn eq(&self, other: &Self) -> bool {
        self.pose == other.pose && self.piece == other.piece && self.rates == other.rates
    }
}

impl Joint {
    /// A joint whose rates follow from its neighbours.
    pub fn new(pose: Pose, piece: Option<Section>) -> Self {
        Self { pose, piece, rates: None, piece_id: None }
    }

    /// A joint that holds the curve to `frame` exactly.
    pub fn pinned(frame: &TrackFrame, piece: Option<Section>) -> Self {
        let rates = Rates { curvature: frame.curvature, roll: frame.roll_rate };
        Self { rates: Some(rates), ..Self::new(frame.pose, piece) }
    }

    /// The frame of one that is pinned.
    pub fn frame(&self) -> TrackFrame {
        let Rates { curvature, roll } =
            self.rates.unwrap_or(Rates { curvature: DVec3::ZERO, roll: 0.0 });
        TrackFrame { pose: self.pose, curvature, roll_rate: roll }
    }

    /// Turned about `pivot`, which is then put at `place`.
    pub fn swung(&self, rotation: DQuat, pivot: DVec3, place: DVec3) -> Self {
        let position = place + rotation * (self.pose.position - pivot);
        let rates =
            self.rates.map(|rates| Rates { curvature: rotation * rates.curvature, ..rates });
        Self { pose: Pose { position, ..self.pose.rotated(rotation) }, rates, ..*self }
    }

    /// Moved rigidly, as `from` would be to become `to`.
    pub fn carried(&self, from: &Pose, to: &Pose) -> Self {
        self.swung(to.rotation() * from.rotation().inverse(), from.position, to.position)
    }

    /// Its mirror image in the plane through `origin`.
    pub fn reflected(&self, origin: DVec3, normal: DVec3) -> Self {
        let Pose { position, forward, up } = self.pose;
        let position = origin + (position - origin).reflect(normal);
        let pose = Pose::new(position, forward.reflect(normal), up.reflect(normal));
        let reflect_rates =
            |rates: Rates| Rates { curvature: rates.curvature.reflect(normal), roll: -rates.roll };
        Self { pose, rates: self.rates.map(reflect_rates), ..*self }
    }

    /// Checks that this joint can be followed by `next`.
    pub fn check_before(&self, next: &Joint) -> Result<(), Fault> {
        if !self.is_in_bounds() || !next.is_in_bounds() {
            return Err(Fault::OutOfBounds);
        }
        let chord = next.pose.position - self.pose.position;
        let max_curvature = match self.piece {
            Some(_) => MAX_RATE.min(MAX_SWING / chord.length()),
            None => MAX_RATE,
        };
        if !self.has_tame_rates(max_curvature) || !next.has_tame_rates(max_curvature) {
            return Err(Fault::WildRates);
        }
        let headway = chord.dot(self.pose.forward).min(chord.dot(next.pose.forward));
        match self.piece {
            None => Ok(()),
            Some(_) if chord.length() < MIN_CHORD => Err(Fault::TooShort),
            Some(_) if chord.length() > MAX_CHORD => Err(Fault::TooLong),
            Some(_) if headway < -1e-6 => Err(Fault::DoublesBack),
            Some(_) => Ok(()),
        }
    }

    fn is_in_bounds(&self) -> bool {
        self.pose.position.abs().cmple(DVec3::splat(MAX_COORDINATE)).all()
    }

    fn has_tame_rates(&self, max_curvature: f64) -> bool {
        let Some(rates) = self.rates else { return true };
        rates.curvature.length() <= max_curvature && rates.roll.abs() <= MAX_RATE
    }

    fn starts_a_piece(&self) -> bool {
        self.piece.is_some()
    }

    fn starts_a_station(&self) -> bool {
        self.piece.is_some_and(Section::is_station)
    }
}

/// Why some joints do not make a track.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("a coaster needs at least one piece of track")]
    Empty,
    #[error("track must stay within {MAX_COORDINATE} m of the park's centre")]
    OutOfBounds,
    #[error("a piece must be at least {MIN_CHORD} m long")]
    TooShort,
    #[error("a piece must be at most {MAX_CHORD} m long")]
    TooLong,
    #[error("a piece cannot double back on itself")]
    DoublesBack,
    #[error(
        "track must bend and roll by at most {MAX_RATE} radians a metre, and less on a long piece"
    )]
    WildRates,
}

/// A ring of joints. Piece `i` runs from joint `i` to the next, and the last back to the first,
/// so a track with no gap is a closed circuit. The first joint always starts a piece.
#[derive(Clone, Debug)]
pub struct Track {
    /// Shared, so that undo keeps only the tracks that changed.
    joints: Arc<[Joint]>,
    /// In order. Stations and hand-shaped track are not listed.
    elements: Arc<[LaidElement]>,
}

impl PartialEq for Track {
    fn eq(&self, other: &Self) -> bool {
        let has_same_joints =
            Arc::ptr_eq(&self.joints, &other.joints) || self.joints == other.joints;
        has_same_joints && self.elements == other.elements
    }
}

impl Track {
    /// Checks the joints, and drops those that touch no piece.
    pub fn new(joints: Vec<Joint>) -> Result<Self, Fault> {
        let mut joints = without_strays(&joints);
        let first_piece = joints.iter().position(Joint::starts_a_piece).ok_or(Fault::Empty)?;
        joints.rotate_left(first_piece);
        // The train runs on the stretch through the first joint, so a station must be on it.
        if !has_station_on_route(&joints)
            && let Some(station) = joints.iter().position(Joint::starts_a_station)
        {
            joints.rotate_left(station);
        }
        for (joint, next) in joints.iter().zip(joints.iter().cycle().skip(1)) {
            joint.check_before(next)?;
        }
        Ok(Self::with_ids(joints))
    }

    /// Gives an id to each piece that is new, or is a copy of one before it.
    fn with_ids(mut joints: Vec<Joint>) -> Self {
        let mut taken = HashSet::with_capacity(joints.len());
        for joint in &mut joints {
            joint.piece_id = match joint.piece_id {
                _ if !joint.starts_a_piece() => None,
                Some(id) if taken.insert(id) => Some(id),
                _ => Some(PieceId::fresh()),
            };
        }
        Self { joints: joints.into(), elements: Arc::default() }
    }

    /// The track of some edited joints, which keeps the elements that the edit has left whole.
    pub fn with_joints(&self, joints: Vec<Joint>) -> Result<Self, Fault> {
        Ok(Self::new(joints)?.keeping_elements_of(self))
    }

    /// With these as its elements. Each must be a stretch of it, and none may overlap.
    pub fn with_elements(self, mut elements: Vec<LaidElement>) -> Self {
        elements.sort_by_key(|laid| laid.pieces.start);
        Self { elements: elements.into(), ..self }
    }

    /// Those that it remembers. [`Track::outline`] also has the track between them.
    pub fn elements(&self) -> &[LaidElement] {
        &self.elements
    }

    /// The id of piece `index`, if there is such a piece.
    pub fn piece_id(&self, index: usize) -> Option<PieceId> {
        self.joints.get(index)?.piece_id
    }

    /// The index of a piece, unless it has been deleted.
    pub fn piece_index(&self, id: PieceId) -> Option<usize> {
        self.joints.iter().position(|joint| joint.piece_id == Some(id))
    }

    /// One straight station piece, starting at `start`.
    pub fn station(start: Pose, length: f64) -> Self {
        let end = Joint::new(start.advanced(length), None);
        Self::with_ids(vec![Joint::new(start, Some(Section::STATION)), end])
    }

    /// In the direction of travel.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The section of piece `index`, if there is such a piece.
    pub fn section(&self, index: usize) -> Option<Section> {
        self.joints.get(index)?.piece
    }

    /// Whether there is such a piece, and it is a station.
    pub fn is_station(&self, piece: usize) -> bool {
        self.section(piece).is_some_and(Section::is_station)
    }

    /// Gaps are not counted.
    pub fn piece_count(&self) -> usize {
        self.joints.iter().filter(|joint| joint.starts_a_piece()).count()
    }

    /// Whether it is a circuit, with no gap.
    pub fn is_closed(&self) -> bool {
        self.piece_count() == self.joints.len()
    }

    /// The next index round the ring.
    pub fn after(&self, index: usize) -> usize {
        (index + 1) % self.joints.len()
    }

    /// The previous index round the ring.
    pub fn before(&self, index: usize) -> usize {
        (index + self.joints.len() - 1) % self.joints.len()
    }
}

/// The joints of a ring that start or end a piece.
fn without_strays(ring: &[Joint]) -> Vec<Joint> {
    let mut kept = Vec::with_capacity(ring.len());
    let mut ends_a_piece = ring.last().is_some_and(Joint::starts_a_piece);
    for joint in ring {
        if ends_a_piece || joint.starts_a_piece() {
            kept.push(*joint);
        }
        ends_a_piece = joint.starts_a_piece();
    }
    kept
}

/// Whether a station can be reached from the first joint, either way, without crossing a gap.
fn has_station_on_route(ring: &[Joint]) -> bool {
    let ahead = ring.iter().take_while(|joint| joint.starts_a_piece());
    let behind = ring.iter().rev().take_while(|joint| joint.starts_a_piece());
    ahead.chain(behind).any(Joint::starts_a_station)
}
