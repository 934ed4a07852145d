//! The park file, as `docs/park-format.md` describes it.
//!
//! These records are the format. They stand apart from the game's own types so that those can
//! change freely. Values are checked while they are parsed, which gives each error its line.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use glam::DVec3;
use ron::ser::PrettyConfig;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::text_file::{parse_versioned, read_text, ron_options, write_atomically};
use crate::park::{Coaster, Park};
use crate::track::{Joint, Pose, Rates, Section, Track};

const VERSION: u32 = 1;
const MAX_SECTION_SPEED: f64 = 100.0;

pub fn read(path: &Path) -> Result<Park> {
    parse(&read_text(path)?, &path.display().to_string())
}

/// Parses a park; errors call it `source`.
pub fn parse(text: &str, source: &str) -> Result<Park> {
    let record: ParkRecord = parse_versioned(text, source, VERSION)?;
    let coasters = record.coasters.into_iter().map(|c| Coaster { name: c.name, track: c.track });
    Ok(Park { name: record.name, coasters: coasters.collect() })
}

pub fn write(park: &Park, path: &Path) -> Result<()> {
    write_atomically(path, to_text(park)?.as_bytes())
}

fn to_text(park: &Park) -> Result<String> {
    let coaster = |c: &Coaster| CoasterRecord { name: c.name.clone(), track: c.track.clone() };
    let record = ParkRecord {
        version: VERSION,
        name: park.name.clone(),
        coasters: park.coasters.iter().map(coaster).collect(),
    };
    let one_joint_a_line = PrettyConfig::new().depth_limit(4).indentor("  ").new_line("\n");
    Ok(ron_options().to_string_pretty(&record, one_joint_a_line)? + "\n")
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Park", deny_unknown_fields)]
struct ParkRecord {
    version: u32,
    name: String,
    #[serde(deserialize_with = "read_coasters")]
    coasters: Vec<CoasterRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Coaster", deny_unknown_fields)]
struct CoasterRecord {
    name: String,
    #[serde(serialize_with = "write_track", deserialize_with = "read_track")]
    track: Track,
}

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
    Station,
    Lift { speed: f64 },
    Launch { speed: f64 },
    Brake { speed: f64 },
}

impl From<&Joint> for JointRecord {
    fn from(joint: &Joint) -> Self {
        let piece = match joint.piece {
            None => PieceRecord::Gap,
            Some(Section::Plain) => PieceRecord::Plain,
            Some(Section::Station) => PieceRecord::Station,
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
            PieceRecord::Station => Some(Section::Station),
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
            pose: if is_true { Pose { position, forward, up } } else { squared },
            piece,
            rates,
        })
    }
}

fn read_coasters<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<CoasterRecord>, D::Error> {
    let coasters = Vec::deserialize(input)?;
    if coasters.is_empty() {
        return Err(de::Error::custom("a park needs at least one coaster"));
    }
    Ok(coasters)
}

fn write_track<S: serde::Serializer>(track: &Track, output: S) -> Result<S::Ok, S::Error> {
    output.collect_seq(track.joints().iter().map(JointRecord::from))
}

fn read_track<'de, D: Deserializer<'de>>(input: D) -> Result<Track, D::Error> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::testing::{any_track, seeded};

    const SMALL: &str = r#"(
  version: 1,
  name: "Small",
  coasters: [(name: "Line", track: [
    (piece: Lift(speed: 4), position: (0, 5, 0), forward: (0, 0, -2), up: (0, 1, 0)),
    (piece: Gap, position: (0, 5, -10), forward: (0, 0, -1), up: (0, 1, 0.1)),
  ])],
)"#;

    fn error_after(from: &str, to: &str) -> String {
        parse(&SMALL.replace(from, to), "small.ron").unwrap_err().to_string()
    }

    #[test]
    fn saving_and_loading_gives_exactly_the_same_park() {
        seeded(50, any_track(), |track| {
            let track = track.with_section(0, Some(Section::LIFT)).unwrap();
            let park = Park {
                name: "\"Ünï\"\n/..".into(),
                coasters: vec![Coaster { name: "A".into(), track }],
            };
            assert_eq!(parse(&to_text(&park).unwrap(), "").unwrap(), park);
        });
    }

    #[test]
    fn a_hand_written_park_opens_with_its_directions_squared_up() {
        let text = format!("\u{feff}// Mine\r\n{}", SMALL.replace('\n', "\r\n"));
        let track = parse(&text, "").unwrap().coasters.remove(0).track;
        assert_eq!(track.section(0), Some(Section::Lift { speed: 4.0 }));
        assert!(
            track.joints().iter().all(|j| j.pose.forward == DVec3::NEG_Z && j.pose.up == DVec3::Y)
        );
    }

    #[test]
    fn errors_name_the_file_the_place_and_the_cause() {
        for (from, to, line, cause) in [
            ("name: \"Small\"", "name \"Small\"", 3, "colon"),
            ("piece: Gap", "piece: Gop", 6, "Gop"),
            ("speed: 4", "speed: -4", 5, "`speed`"),
            ("speed: 4", "sped: 4", 5, "sped"),
            ("(0, 5, -10)", "(0, NaN, -10)", 6, "finite"),
            ("(0, 5, -10)", "(0, 5, 0)", 6, "at least 0.1 m"),
            ("(0, 5, -10)", "(0, 5, 10)", 6, "double back"),
            ("(0, 5, 0)", "(1e9, 5, 0)", 5, "within 10000 m"),
            ("(0, 1, 0.1)", "(0, 0, 1)", 6, "different directions"),
            ("piece: Gap", "piece: Plain", 7, "`piece: Gap`"),
        ] {
            let error = error_after(from, to);
            assert!(error.starts_with(&format!("small.ron, line {line}, column ")), "{error}");
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_newer_version_is_refused_as_such() {
        assert!(error_after("version: 1,", "version: 2, lakes: [],").contains("newer Airtime"));
    }

    #[test]
    fn no_truncation_of_a_park_is_accepted() {
        assert!((0..SMALL.len()).all(|length| parse(&SMALL[..length], "").is_err()));
    }
}
