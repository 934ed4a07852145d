//! A track's joints in a park file.

use std::fmt;

use glam::DVec3;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use crate::math::Pose;
use crate::track::{Joint, Rates, Section, Track};

const MAX_SECTION_SPEED: f64 = 100.0;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Joint", deny_unknown_fields)]
struct JointRecord {
    piece: PieceRecord,
    position: [f64; 3],
    forward: [f64; 3],
    up: [f64; 3],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rates: Option<RatesRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rates", deny_unknown_fields)]
struct RatesRecord {
    curvature: [f64; 3],
    roll: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Piece", deny_unknown_fields)]
enum PieceRecord {
    Gap,
    Plain,
    Station { speed: f64 },
    Lift { speed: f64 },
    Launch { speed: f64 },
    Brake { speed: f64 },
    Block { speed: f64 },
    Tyres { speed: f64 },
}

impl From<&Joint> for JointRecord {
    fn from(joint: &Joint) -> Self {
        let piece = match joint.piece {
            None => PieceRecord::Gap,
            Some(Section::Plain) => PieceRecord::Plain,
            Some(Section::Station { speed }) => PieceRecord::Station { speed },
            Some(Section::Block { speed }) => PieceRecord::Block { speed },
            Some(Section::Tyres { speed }) => PieceRecord::Tyres { speed },

            Some(Section::Lift { speed }) => PieceRecord::Lift { speed },
            Some(Section::Launch { speed }) => PieceRecord::Launch { speed },
            Some(Section::Brake { speed }) => PieceRecord::Brake { speed },
        };
        let Pose { position, forward, up } = joint.pose;
        let rates = joint
            .rates
            .map(|Rates { curvature, roll }| RatesRecord { curvature: curvature.into(), roll });
        Self { piece, position: position.into(), forward: forward.into(), up: up.into(), rates }
    }
}

impl TryFrom<JointRecord> for Joint {
    type Error = String;

    fn try_from(record: JointRecord) -> Result<Self, String> {
        let piece = match record.piece {
            PieceRecord::Gap => None,
            PieceRecord::Plain => Some(Section::Plain),
            PieceRecord::Station { speed } => Some(Section::Station { speed }),
            PieceRecord::Block { speed } => Some(Section::Block { speed }),
            PieceRecord::Tyres { speed } => Some(Section::Tyres { speed }),

            PieceRecord::Lift { speed } => Some(Section::Lift { speed }),
            PieceRecord::Launch { speed } => Some(Section::Launch { speed }),
            PieceRecord::Brake { speed } => Some(Section::Brake { speed }),
        };
        if piece
            .and_then(Section::speed)
            .is_some_and(|speed| !(speed > 0.0 && speed <= MAX_SECTION_SPEED))
        {
            return Err(format!("`speed` must be above 0 and at most {MAX_SECTION_SPEED} m/s"));
        }
        let [position, forward, up] = [record.position, record.forward, record.up].map(DVec3::from);
        if !position.is_finite() {
            return Err("`position` must be three finite numbers".into());
        }
        if forward.normalize_or_zero().cross(up.normalize_or_zero()).length() < 1e-3 {
            return Err("`forward` and `up` must be two different directions".into());
        }
        let rates = record
            .rates
            .map(|RatesRecord { curvature, roll }| Rates { curvature: curvature.into(), roll });
        // Directions that are true already are kept to the last bit, so saving changes nothing.
        let squared = Pose::new(position, forward, up);
        let is_true =
            squared.forward.abs_diff_eq(forward, 1e-9) && squared.up.abs_diff_eq(up, 1e-9);
        Ok(Self {
            piece_id: None,
            pose: if is_true { Pose { position, forward, up } } else { squared },
            piece,
            rates,
        })
    }
}

pub fn write<S: serde::Serializer>(track: &Track, output: S) -> Result<S::Ok, S::Error> {
    output.collect_seq(track.joints().iter().map(JointRecord::from))
}

pub fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Track, D::Error> {
    input.deserialize_seq(TrackVisitor)
}

struct TrackVisitor;

impl<'de> Visitor<'de> for TrackVisitor {
    type Value = Track;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of joints")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Track, A::Error> {
        let mut joints = Vec::new();
        while let Some(joint) = list.next_element_seed(NextJoint(&joints))? {
            joints.push(joint);
        }
        if let [first, .., last] = &joints[..] {
            last.check_before(first).map_err(|fault| {
                de::Error::custom(format!("the last joint's piece leads back to the first, and {fault}; open track ends with `piece: Gap`"))
            })?;
        }
        Track::new(joints).map_err(de::Error::custom)
    }
}

/// Reads the joint that follows these.
struct NextJoint<'a>(&'a [Joint]);

impl<'de> DeserializeSeed<'de> for NextJoint<'_> {
    type Value = Joint;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Joint, D::Error> {
        let fail =
            |cause: String| de::Error::custom(format!("joint {}: {cause}", self.0.len() + 1));
        let joint = Joint::try_from(JointRecord::deserialize(input)?).map_err(fail)?;
        let before = self.0.last().copied().unwrap_or(Joint { piece: None, ..joint });
        before.check_before(&joint).map_err(|fault| fail(fault.to_string()))?;
        Ok(joint)
    }
}
