//! What an import makes of a curve, however finely and in whatever columns it was saved.

use std::f64::consts::{PI, TAU};

use glam::{DVec3, dvec3};

use super::{export_text, import_text, imported};
use crate::formats::examples::example;
use crate::formats::exchange::{ImportOptions, Imported, TrackFormat};
use crate::math::ease;
use crate::shaping::tracing::Reference;
use crate::track::testing::assert_near;
use crate::track::{Layout, Section};
use crate::train::{GRAVITY, Report, WarningKind};

struct Ride {
    layout: Layout,
    report: Report,
    notes: String,
}

impl Ride {
    fn of(Imported { park, notes }: Imported) -> Self {
        let layout = park.coasters[0].layout();
        let report = Report::new(&layout, park.coasters[0].train_config());
        Self { layout, report, notes: notes.join(" ") }
    }

    fn from_csv(text: &str) -> Self {
        Self::of(imported(text, TrackFormat::Csv).unwrap())
    }

    /// Where each stretch of machinery of some kind starts.
    fn starts(&self, is_kind: fn(Section) -> bool) -> Vec<f64> {
        let zones = self.report.line.zones.iter().filter(|zone| is_kind(zone.section));
        zones.map(|zone| zone.distances.start).collect()
    }

    fn peaks(&self) -> DVec3 {
        let figures = &self.report.statistics;
        dvec3(figures.max_vertical_g, figures.min_vertical_g, figures.max_lateral_g)
    }
}

fn looping_coaster(spacing: f64) -> String {
    let coaster = example("Loop Garden").coasters.remove(0);
    export_text(&coaster, TrackFormat::Csv, Reference::Rails, spacing).unwrap()
}

/// Each row's fields, changed.
fn rewritten(csv: &str, change: impl Fn(&[&str]) -> Vec<String>) -> String {
    let row = |line: &str| change(&Vec::from_iter(line.split('\t'))).join("\t") + "\n";
    csv.lines().map(row).collect()
}

/// A row a metre, unbanked, of a line whose heading and slope are given for each metre.
fn steered(metres: u32, height: f64, heading_and_slope: impl Fn(f64) -> [f64; 2]) -> Vec<String> {
    let mut place = DVec3::Y * height;
    let row = |metre: u32| {
        let axes = |metres: f64| {
            let [heading, slope] = heading_and_slope(metres);
            let level = dvec3(heading.cos(), 0.0, heading.sin());
            [
                level * slope.cos() + DVec3::Y * slope.sin(),
                DVec3::Y * slope.cos() - level * slope.sin(),
            ]
        };
        let [_, up] = axes(metre.into());
        let row = format!("{} {} {} {} {} {}\n", place.x, place.y, place.z, up.x, up.y, up.z);
        place += axes(f64::from(metre) + 0.5)[0];
        row
    };
    (0..metres).map(row).collect()
}

fn table(rows: &[String]) -> String {
    "PosX PosY PosZ UpX UpY UpZ\n".to_owned() + &rows.concat()
}

/// Two straights of 170 m, one with a hill from 60 to 150 m, between two half turns.
fn oval_with_a_hill() -> Vec<String> {
    steered(541, 3.0, |metres| {
        let heading = PI * (ease((metres - 170.0) / 100.0) + ease((metres - 440.7) / 100.0));
        let on_hill = ((metres - 60.0) / 90.0).clamp(0.0, 1.0);
        [heading, 0.5 * (TAU * on_hill).sin()]
    })
}

#[test]
fn one_curve_gives_one_ride_at_any_spacing() {
    let fine = Ride::from_csv(&looping_coaster(0.05));
    for spacing in [0.7, 3.0] {
        let coarse = Ride::from_csv(&looping_coaster(spacing));
        assert_near(coarse.peaks(), fine.peaks(), 0.2);
        let [coarse, fine] =
            [&coarse, &fine].map(|ride| ride.starts(|section| section != Section::Plain));
        assert_eq!(coarse.len(), fine.len());
        for (coarse, fine) in coarse.into_iter().zip(fine) {
            assert_near(coarse, fine, 1.5);
        }
    }
}

#[test]
fn three_digits_a_number_give_a_smooth_ride_and_a_note() {
    let csv = looping_coaster(0.5);
    let round = |field: &&str| {
        field.parse::<f64>().map_or(field.to_string(), |value| format!("{value:.2E}"))
    };
    let rounded =
        Ride::from_csv(&rewritten(&csv, |fields| fields[1..].iter().map(round).collect()));
    assert!(rounded.notes.contains("rounded"), "{}", rounded.notes);
    assert!(rounded.report.completes);
    assert_near(rounded.peaks(), Ride::from_csv(&csv).peaks(), 1.2);
}

#[test]
fn plain_points_keep_their_line_and_are_banked_through_their_loops() {
    let csv = looping_coaster(0.5);
    let whole = Ride::from_csv(&csv);
    let points = rewritten(&csv, |fields| {
        fields[1..4].iter().map(|field| field.replace("Pos", "")).collect()
    });
    let without_header = points.split_once('\n').unwrap().1;
    for text in [&points, without_header] {
        let plain = Ride::from_csv(text);
        assert!(
            plain.report.completes && plain.report.warnings.is_empty(),
            "{:?}",
            plain.report.warnings
        );
        assert!(plain.peaks().z < 1.5, "{}", plain.peaks());
        // Its third inversion is a roll, which points alone do not call for.
        assert!(plain.report.statistics.inversions >= 2);
        assert!(!plain.notes.contains("differs"), "{}", plain.notes);
        assert_near(plain.layout.rails(0.0).position, whole.layout.rails(0.0).position, 0.02);
    }
}

#[test]
fn a_circuit_that_starts_on_its_drop_gets_its_station_on_the_level_and_one_lift() {
    let mut rows = oval_with_a_hill();
    rows.rotate_left(125);
    let first: Vec<f64> = rows[0].split(' ').take(3).map(|field| field.parse().unwrap()).collect();
    let ride = Ride::from_csv(&table(&rows));
    assert!(ride.report.completes);
    assert_near(ride.layout.rails(0.0).position, DVec3::from_slice(&first), 0.02);
    let station = ride.report.line.station().unwrap().middle();
    assert_near(ride.layout.frame(station).pose.up, DVec3::Y, 0.01);
    assert_eq!(ride.starts(Section::is_lift).len(), 1);
    assert!(ride.starts(Section::is_launch).is_empty());
}

#[test]
fn a_top_hat_gets_one_launch_that_clears_it() {
    let rows = steered(480, 3.0, |metres| {
        let turns = ease((metres - 120.0) / 110.0) - 2.0 * ease((metres - 225.0) / 50.0)
            + ease((metres - 270.0) / 110.0);
        [0.0, turns * PI / 2.0]
    });
    let ride = Ride::from_csv(&table(&rows));
    assert_eq!(ride.starts(Section::is_launch).len(), 1);
    assert!(ride.starts(Section::is_lift).is_empty());
    assert!(ride.report.passing(470.0).is_some());
}

#[test]
fn an_element_is_entered_at_the_speed_that_is_given_whatever_its_slope() {
    for slope in [0.0, 0.5, -0.5] {
        let rows = steered(40, 30.0, |metres| [0.0, slope + metres / 50.0]);
        let options = ImportOptions { entry_speed: Some(25.0), ..ImportOptions::default() };
        let ride =
            Ride::of(import_text(&table(&rows), TrackFormat::Csv, "Dip", options, |_| {}).unwrap());
        assert_near(ride.report.passing(0.0).unwrap().speed, 25.0, 0.4);
        assert_near(ride.layout.frame(0.0).pose.slope(), slope, 0.01);
        assert!(ride.starts(|section| section != Section::Plain).iter().all(|&start| start < 0.0));

        let middle = ride.report.passing(20.0).unwrap();
        let radius = 50.0 - ride.layout.profile().heartline;
        let weight = ride.layout.frame(20.0).pose.up.y;
        assert_near(middle.forces.vertical, weight + middle.speed.powi(2) / radius / GRAVITY, 0.1);
    }
}

#[test]
fn a_rattle_is_warned_of_though_each_jolt_is_brief() {
    let ripple = |metres: f64| {
        if (150.0..156.0).contains(&metres) { 0.25 * (TAU * metres / 2.0).sin() } else { 0.0 }
    };
    let pose = |half_metres: u32| {
        let metres = f64::from(half_metres) / 2.0;
        crate::math::Pose::new(dvec3(metres, 5.0, 0.0), dvec3(1.0, ripple(metres), 0.0), DVec3::Y)
    };
    let section = |half_metres| match half_metres {
        0..40 => Some(Section::STATION),
        40..280 => Some(Section::launch(30.0)),
        400 => None,
        _ => Some(Section::Plain),
    };
    let joints = (0..=400).map(|index| crate::track::Joint::new(pose(index), section(index)));
    let report = Report::of(&Layout::standard(crate::track::Track::new(joints.collect()).unwrap()));
    assert!(report.statistics.max_vertical_g > 20.0);
    assert!(report.warnings.iter().any(|warning| warning.kind == WarningKind::VerticalForce));
}
