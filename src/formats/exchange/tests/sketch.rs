//! Strokes, as people save them.

use std::f64::consts::TAU;

use glam::{DVec3, dvec3};

use crate::formats::exchange::sketch::sketch_text;
use crate::formats::exchange::track_csv::read_stroke;

fn points() -> Vec<DVec3> {
    let point = |step: u32| {
        let (sine, cosine) = (TAU * f64::from(step) / 100.0).sin_cos();
        (dvec3(90.0 * sine, 4.0 + 20.0 * sine * sine, 60.0 * cosine) * 4.0).round() / 4.0
    };
    (0..100).map(point).collect()
}

fn rows(row: impl Fn(DVec3) -> String) -> String {
    points().into_iter().map(row).collect()
}

fn plain() -> String {
    rows(|point| format!("{},{},{}\n", point.x, point.y, point.z))
}

fn error_of(text: &str) -> String {
    format!("{:#}", sketch_text(text, "Stroke", Default::default()).err().unwrap())
}

#[test]
fn every_way_of_saving_a_stroke_gives_the_same_points() {
    let variants = [
        plain(),
        format!("x,y,z\n{}", plain()),
        format!("# by hand\nMy stroke\n\"X (m)\", \"Y (m)\", \"Z (m)\"\n\n{}\n\n", plain()),
        format!("x,y,z\nm,m,m\n{}", plain()),
        plain().replace('\n', "\r\n"),
        plain().replace('\n', "\r"),
        plain().replace('\n', ",,\n"),
        plain().replace(',', "\t"),
        plain().replace(',', "   "),
        plain().replace(',', ";").replace('.', ","),
        "time,z,y,x\n".to_owned()
            + &rows(|point| format!("0,{},{},{}\n", point.z, point.y, point.x)),
    ];
    for (number, text) in variants.iter().enumerate() {
        assert_eq!(read_stroke(text).unwrap(), points(), "variant {number}");
    }
}

#[test]
fn a_bad_value_is_named_with_its_line() {
    assert_eq!(error_of("1,2,3\n4,NaN,6\n"), "line 2: y is \"NaN\", which is not a finite number");
}

#[test]
fn a_broken_first_row_is_not_taken_for_a_title() {
    for row in ["1,2", "NaN,2,3", ",2,3", "#N/A,2,3"] {
        let error = error_of(&format!("{row}\n{}", plain()));
        assert!(error.starts_with("line 1: expected a header"), "{row}");
    }
}

#[test]
fn a_spreadsheets_error_is_not_taken_for_a_comment() {
    assert!(error_of("1,2,3\n#N/A,5,6\n").starts_with("line 2: x is"));
}

#[test]
fn a_stroke_with_no_length_is_refused() {
    for text in ["x,y,z\n", "1,2,3\n", "1,2,3\n1,2,3\n"] {
        assert!(error_of(text).contains("too short"), "{text}");
    }
}

#[test]
fn a_stroke_far_underground_is_lifted_whole() {
    let sunk = rows(|point| format!("{},{},{}\n", point.x, point.y - 50.0, point.z));
    assert_eq!(
        sketch_text(&sunk, "Stroke", Default::default()).unwrap().notes[1],
        "Lifted it by 49 m, out of the ground."
    );
}
