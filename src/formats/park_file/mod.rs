//! The park file, as `docs/park-format.md` describes it.
//!
//! These records are the format. They stand apart from the game's own types so that those can
//! change freely. Values are checked while they are parsed, which gives each error its line.

mod attraction;
mod checked;
mod coaster;
mod land;
mod track;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ron::ser::PrettyConfig;
use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize};

use self::checked::Checked;
use self::coaster::CoasterRecord;
use self::land::LandRecord;
use super::text_file::{parse_versioned, read_text, ron_options, version_of, write_atomically};
use crate::park::{Attraction, Coaster, Park};

const VERSION: u32 = 1;
const MOST_MEGABYTES: u64 = 16;
/// Of all the track, and of all the paths.
pub const MOST_METRES: f64 = 100_000.0;
const MOST_PROPS: usize = 100_000;

pub fn read(path: &Path) -> Result<Park> {
    parse(&read_text(path, MOST_MEGABYTES)?, &path.display().to_string())
}

/// Parses a park; errors call it `source`.
pub fn parse(text: &str, source: &str) -> Result<Park> {
    let record: ParkRecord = parse_versioned(text, source, VERSION)?;
    let coasters = record.coasters.into_iter().map(Coaster::from);
    let park = Park {
        name: record.name,
        coasters: coasters.collect(),
        land: record.land.into(),
        attractions: record.attractions.into_iter().map(|attraction| attraction.0).collect(),
    };
    check_limits(&park).with_context(|| source.to_owned())?;
    Ok(park)
}

fn check_limits(park: &Park) -> Result<()> {
    let chords = park.coasters.iter().flat_map(|coaster| {
        let joints = coaster.track.joints();
        joints
            .iter()
            .zip(joints.iter().cycle().skip(1))
            .filter(|(from, _)| from.piece.is_some())
            .map(|(from, to)| from.pose.position.distance(to.pose.position))
    });
    let paths = park
        .land
        .paths
        .iter()
        .flat_map(|path| path.points.windows(2))
        .map(|pair| pair[0].distance(pair[1]).max(1.0));
    for (what, amount, most) in [
        ("coasters", park.coasters.len() as f64, Park::MOST_COASTERS as f64),
        ("metres of track", chords.sum(), MOST_METRES),
        ("metres of path", paths.sum(), MOST_METRES),
        ("pieces of scenery", park.land.props.len() as f64, MOST_PROPS as f64),
    ] {
        ensure!(amount <= most, "the park has {amount:.0} {what}, and the limit is {most}");
    }
    Ok(())
}

/// Never replaces a newer Airtime's park, nor writes one that could not be read back.
pub fn write(park: &Park, path: &Path) -> Result<()> {
    let refusal = || format!("cannot write {}", path.display());
    let old = path.is_file().then(|| version_of(&read_text(path, MOST_MEGABYTES).ok()?)).flatten();
    ensure!(old <= Some(VERSION), "{}: it holds a park from a newer Airtime", refusal());
    check_limits(park).with_context(refusal)?;
    let text = to_text(park)?;
    ensure!(
        text.len() as u64 <= MOST_MEGABYTES << 20,
        "{}: the park is larger than {MOST_MEGABYTES} MB",
        refusal()
    );
    write_atomically(path, text.as_bytes())
}

fn to_text(park: &Park) -> Result<String> {
    let record = ParkRecord {
        version: VERSION,
        name: park.name.clone(),
        coasters: park.coasters.iter().map(CoasterRecord::from).collect(),
        attractions: park.attractions.iter().cloned().map(Checked).collect(),
        land: (&park.land).into(),
    };
    // A joint is four levels down, and a prop three, but as a tuple that also stays on one line.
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
    #[serde(default, deserialize_with = "read_attractions")]
    attractions: Vec<Checked<Attraction>>,
    #[serde(default)]
    land: LandRecord,
}

fn read_coasters<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<CoasterRecord>, D::Error> {
    let coasters = Vec::deserialize(input)?;
    if coasters.is_empty() {
        return Err(de::Error::custom("a park needs at least one coaster"));
    }
    Ok(coasters)
}

fn read_attractions<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Vec<Checked<Attraction>>, D::Error> {
    let mut attractions = Vec::<Checked<Attraction>>::deserialize(input)?;
    attractions.sort_by_key(|attraction| attraction.0.craft as u8);
    if attractions.windows(2).any(|pair| pair[0].0.craft == pair[1].0.craft) {
        return Err(de::Error::custom("a park has at most one attraction of each kind"));
    }
    Ok(attractions)
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::park::Look;
    use crate::track::Section;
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
                coasters: vec![Coaster {
                    trains: crate::park::Trains { cars: 9, count: 3, shuttle: true },
                    look: Look::of_coaster(2),
                    ..Coaster::new("A", track)
                }],
                land: Default::default(),
                attractions: Vec::new(),
            };
            assert_eq!(parse(&to_text(&park).unwrap(), "").unwrap(), park);
        });
    }

    #[test]
    fn land_is_saved_exactly_and_compactly() {
        let park = crate::formats::Shelved::Example(0).read().unwrap();
        let bare = to_text(&Park { land: Default::default(), ..park.clone() }).unwrap();
        let text = to_text(&park).unwrap();
        assert!(parse(&text, "").unwrap() == park);
        assert!(text.len() - bare.len() < 40_000 + 45 * park.land.props.len());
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
            (
                "coasters:",
                "attractions: [(kind: Tank, place: (0, 0), turn: 0, gates: [])], coasters:",
                4,
                "from 2 to 24",
            ),
            ("coasters:", "land: (scenery: [(Oak, 999, 0, 0, 1)]), coasters:", 4, "within 320 m"),
            ("coasters:", "land: (scenery: [(Oak, 9, 0, 0, NaN)]), coasters:", 4, "scale"),
            ("coasters:", "land: (paths: [(width: 3, points: [])]), coasters:", 4, "two points"),
            ("coasters:", "land: (terrain: [\"eJwDAAAAAAE=\"]), coasters:", 4, "number of heights"),
            ("track:", "trains: (cars: 11), track:", 4, "from 1 to 10"),
            ("track:", "colours: (rails: \"red\"), track:", 4, "#e8452f"),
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
