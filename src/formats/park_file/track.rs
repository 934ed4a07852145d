//! A track's joints in a park file.

use std::fmt;

use glam::DVec3;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::checked::within;
use crate::math::Pose;
use crate::park::limits::{MOST_SECTION_SPEED, SECTION_ACCELERATIONS};
use crate::track::{Joint, Rates, Section, Track};

/// The sine of the least angle between a joint's `forward` and its `up`.
const LEAST_ANGLE_TO_UP: f64 = 1e-3;
/// What arithmetic may have done to a unit vector.
const ROUNDING: f64 = 1e-9;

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
    Station {
        speed: f64,
    },
    Lift {
        speed: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        acceleration: Option<f64>,
    },
    Launch {
        speed: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        acceleration: Option<f64>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        both_ways: bool,
    },
    Brake {
        speed: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        acceleration: Option<f64>,
    },
    Block {
        speed: f64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        acceleration: Option<f64>,
    },
    Tyres {
        speed: f64,
    },
}

/// What a missing `acceleration` means, which is part of the format.
const LIFT_G: f64 = 0.35;
const LAUNCH_G: f64 = 1.0;
const BRAKE_G: f64 = 0.9;

impl From<Option<Section>> for PieceRecord {
    fn from(piece: Option<Section>) -> Self {
        let unless = |usual: f64| piece?.acceleration().filter(|&own| own != usual);
        match piece {
            None => Self::Gap,
            Some(Section::Plain) => Self::Plain,
            Some(Section::Station { speed }) => Self::Station { speed },
            Some(Section::Lift { speed, .. }) => Self::Lift { speed, acceleration: unless(LIFT_G) },
            Some(Section::Launch { speed, both_ways, .. }) => {
                Self::Launch { speed, acceleration: unless(LAUNCH_G), both_ways }
            }
            Some(Section::Brake { speed, .. }) => {
                Self::Brake { speed, acceleration: unless(BRAKE_G) }
            }
            Some(Section::Block { speed, .. }) => {
                Self::Block { speed, acceleration: unless(BRAKE_G) }
            }
            Some(Section::Tyres { speed }) => Self::Tyres { speed },
        }
    }
}

impl PieceRecord {
    /// `None` for a gap.
    fn section(self) -> Result<Option<Section>, String> {
        let section = match self {
            Self::Gap => return Ok(None),
            Self::Plain => Section::Plain,
            Self::Station { speed } => Section::Station { speed },
            Self::Lift { speed, acceleration } => {
                Section::Lift { speed, acceleration: acceleration.unwrap_or(LIFT_G) }
            }
            Self::Launch { speed, acceleration, both_ways } => {
                Section::Launch { speed, acceleration: acceleration.unwrap_or(LAUNCH_G), both_ways }
            }
            Self::Brake { speed, acceleration } => {
                Section::Brake { speed, acceleration: acceleration.unwrap_or(BRAKE_G) }
            }
            Self::Block { speed, acceleration } => {
                Section::Block { speed, acceleration: acceleration.unwrap_or(BRAKE_G) }
            }
            Self::Tyres { speed } => Section::Tyres { speed },
        };
        let is_possible = |speed: f64| speed > 0.0 && speed <= MOST_SECTION_SPEED;
        if !section.speed().is_none_or(is_possible) {
            return Err(format!("`speed` must be above 0 and at most {MOST_SECTION_SPEED} m/s"));
        }
        if let Some(acceleration) = section.acceleration() {
            within("`acceleration`", acceleration, SECTION_ACCELERATIONS)?;
        }
        Ok(Some(section))
    }
}

impl From<Rates> for RatesRecord {
    fn from(rates: Rates) -> Self {
        Self { curvature: rates.curvature.into(), roll: rates.roll }
    }
}

impl From<RatesRecord> for Rates {
    fn from(record: RatesRecord) -> Self {
        Self { curvature: record.curvature.into(), roll: record.roll }
    }
}

impl From<&Joint> for JointRecord {
    fn from(joint: &Joint) -> Self {
        Self {
            piece: joint.piece.into(),
            position: joint.pose.position.into(),
            forward: joint.pose.forward.into(),
            up: joint.pose.up.into(),
            rates: joint.rates.map(RatesRecord::from),
        }
    }
}

impl TryFrom<JointRecord> for Joint {
    type Error = String;

    fn try_from(record: JointRecord) -> Result<Self, String> {
        let piece = record.piece.section()?;
        let pose = checked_pose(record.position.into(), record.forward.into(), record.up.into())?;
        Ok(Self { rates: record.rates.map(Rates::from), ..Self::new(pose, piece) })
    }
}

fn checked_pose(position: DVec3, forward: DVec3, up: DVec3) -> Result<Pose, String> {
    if !position.is_finite() {
        return Err("`position` must be three finite numbers".into());
    }
    if forward.normalize_or_zero().cross(up.normalize_or_zero()).length() < LEAST_ANGLE_TO_UP {
        return Err("`forward` and `up` must be two different directions".into());
    }
    // Directions that are true already are kept to the last bit, so saving changes nothing.
    let squared = Pose::new(position, forward, up);
    let is_true =
        squared.forward.abs_diff_eq(forward, ROUNDING) && squared.up.abs_diff_eq(up, ROUNDING);
    Ok(if is_true { Pose { position, forward, up } } else { squared })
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
        if let [first, .., last] = &joints[..]
            && let Err(fault) = last.check_before(first)
        {
            return Err(de::Error::custom(format!(
                "the last joint's piece leads back to the first, and {fault}; \
                 open track ends with `piece: Gap`"
            )));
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
