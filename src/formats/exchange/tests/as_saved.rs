//! One ring of track, saved in other units, axes and encodings, and with a gap.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::formats::exchange::{ImportOptions, Imported, LengthUnit, import};
use crate::track::testing::assert_near;

const RADIUS: f64 = 60.0;
const HEADER: &str = "PosX\tPosY\tPosZ\tUpX\tUpY\tUpZ\n";

/// A row each metre, with some metres left out at the end. `saved` changes each position and up.
fn ring(gap: f64, saved: impl Fn([DVec3; 2]) -> [DVec3; 2]) -> String {
    let row = |metre: u32| {
        let (sine, cosine) = (f64::from(metre) / RADIUS).sin_cos();
        let [place, up] = saved([DVec3::new(RADIUS * cosine, 3.0, RADIUS * sine), DVec3::Y]);
        format!("{}\t{}\t{}\t{}\t{}\t{}\n", place.x, place.y, place.z, up.x, up.y, up.z)
    };
    (0..=(TAU * RADIUS - gap) as u32).map(row).collect()
}

fn from_file(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: ImportOptions,
) -> anyhow::Result<Imported> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join(name), bytes)?;
    import(&folder.path().join(name), options, |_| {})
}

fn from_text(text: String) -> Imported {
    from_file("ring.csv", text, ImportOptions::default()).unwrap()
}

#[track_caller]
fn assert_is_the_ring(imported: &Imported) {
    let layout = imported.park.coasters[0].layout();
    assert!(layout.is_closed());
    assert_near(layout.rails(TAU * RADIUS / 4.0).position, DVec3::new(0.0, 3.0, RADIUS), 0.05);
}

#[test]
fn any_table_ending_and_an_accent_in_an_old_encoding_are_accepted() {
    let bytes =
        [b"Monta\xf1a rusa\r\n", HEADER.as_bytes(), ring(0.0, |row| row).as_bytes()].concat();
    for name in ["ring.TXT", "ring.tsv"] {
        assert_is_the_ring(&from_file(name, &bytes, ImportOptions::default()).unwrap());
    }
}

#[test]
fn units_come_from_the_header_or_the_options_and_are_named_when_they_seem_wrong() {
    let in_feet = ring(0.0, |[place, up]| [place / 0.3048, up]);
    assert_is_the_ring(&from_text(format!(
        "PosX [ft]\tPosY [ft]\tPosZ [ft]\tUpX (-)\tUpY (-)\tUpZ (-)\n{in_feet}"
    )));

    let in_centimetres = HEADER.to_owned() + &ring(0.0, |[place, up]| [place * 100.0, up]);
    let options = ImportOptions { units: Some(LengthUnit::Cm), ..ImportOptions::default() };
    assert_is_the_ring(&from_file("ring.csv", &in_centimetres, options).unwrap());
    let error = from_file("ring.csv", &in_centimetres, ImportOptions::default()).err().unwrap();
    assert!(format!("{error:#}").contains("--units"), "{error:#}");
}

#[test]
fn track_with_z_up_is_stood_up_and_that_is_said() {
    let lying = ring(0.0, |row| row.map(|vector| DVec3::new(vector.x, -vector.z, vector.y)));
    let imported = from_text(HEADER.to_owned() + &lying);
    assert_is_the_ring(&imported);
    assert!(imported.notes.join(" ").contains("Z as the up axis"));
}

#[test]
fn ends_in_line_are_joined_across_up_to_thirty_metres_and_that_is_said() {
    let with_gap = |metres| from_text(HEADER.to_owned() + &ring(metres, |row| row));
    let joined = with_gap(28.0);
    assert_is_the_ring(&joined);
    assert!(joined.notes[1].starts_with("Closed a gap of 28."), "{:?}", joined.notes);
    assert!(!with_gap(32.0).park.coasters[0].track.is_closed());
}

#[test]
fn a_roll_that_is_too_quick_to_follow_is_told_of() {
    let snapped = ring(0.0, |[place, up]| {
        let is_tipped = place.x < 0.0 && place.z.abs() < 0.6;
        [place, if is_tipped { (up + DVec3::X).normalize() } else { up }]
    });
    let says_so = |text: String| {
        from_text(HEADER.to_owned() + &text).notes.join(" ").contains("it differs from the file")
    };
    assert!(says_so(snapped));
    assert!(!says_so(ring(0.0, |row| row)));
}
