//! The tools, judged by test runs of what they make.

use glam::{DQuat, DVec3};
use proptest::prelude::*;

use super::banking::BANK_LEAD;
use super::testing::edited;
use super::*;
use crate::math::Pose;

use crate::track::testing::{assert_near, bend, seeded, track_of, with_sections};
use crate::track::{Bend, Layout, Section};
use crate::train::{Report, WarningKind};

/// The station, the launch and the short straight after it that [`launched`] begins with.
const RUN_UP: [Bend; 3] = [Bend::straight(10.0), Bend::straight(120.0), Bend::straight(2.0)];
const RUN_UP_LENGTH: f64 = 132.0;

/// A station, and a launch to `speed`, followed by `rest`.
fn launched(speed: f64, rest: &[Bend]) -> Layout {
    let track = track_of(&[&RUN_UP, rest].concat());
    Layout::standard(with_sections(track, &[(0, Section::STATION), (1, Section::launch(speed))]))
}

fn end_of(layout: &Layout) -> Pose {
    layout.frame(layout.length()).pose
}

#[test]
fn auto_bank_leaves_under_a_tenth_of_a_g_sideways_and_the_heartline_alone() {
    let curve = (-60.0..60.0, -15.0..15.0, -30.0..30.0, 22.0..35.0)
        .prop_map(|(turn, incline, bank, length)| bend(turn, incline, bank, length));
    seeded(40, (19.0..26.0, prop::collection::vec(curve, 4)), |(speed, curves)| {
        let before = launched(speed, &curves);
        let banked = auto_bank(&before, &Report::of(&before), &(3..7)).unwrap().layout;
        let report = Report::of(&banked);
        let fully_banked = RUN_UP_LENGTH + BANK_LEAD..banked.length() - BANK_LEAD;
        for sample in report.outbound() {
            let distance = report.route_distance(sample.distance);
            if fully_banked.contains(&distance) {
                assert_near(sample.forces.lateral, 0.0, 0.1);
                assert_near(sample.position, before.frame(distance).pose.position, 0.03);
            }
        }
    });
}

#[test]
fn a_shaky_stroke_becomes_a_smooth_banked_curve() {
    const RADIUS: f64 = 30.0;
    const BANK: f64 = 0.8;
    let layout = Layout::standard(track_of(&[Bend::straight(10.0)]));
    let centre = end_of(&layout).position + DVec3::X * RADIUS;
    let ideal =
        |along: f64| centre + DQuat::from_rotation_y(-along / RADIUS) * DVec3::NEG_X * RADIUS;
    let mut stroke = Stroke::default();
    for step in 0..900 {
        let along = f64::from(step) / 10.0;
        // Half a metre is 5 mm of hand at 1:100.
        let tremor = (DVec3::new(2.3, 1.7, 3.1) * along).map(f64::sin) * 0.5;
        let twist = (along / 40.0).min(1.0) * BANK + 0.05 * (along * 2.0).sin();
        stroke.add(ideal(along) + tremor, twist);
    }

    let end = layout.track().open_ends().next().unwrap();
    let drawn = draw(&layout, end, &stroke).unwrap().unwrap().layout;
    for along in (45..75).map(f64::from) {
        let frame = drawn.frame(10.0 + along);
        assert_near(frame.pose.position, ideal(along), 2.5);
        assert_near(frame.curvature.length() * RADIUS, 1.0, 0.3);
        assert_near(frame.pose.bank(), BANK, 0.08);
    }
}

fn kinked() -> Layout {
    let kink = |degrees| bend(degrees, 0.0, 0.0, 6.0);
    let straight = Bend::straight(15.0);
    launched(15.0, &[straight, kink(25.0), kink(-50.0), kink(25.0), straight])
}

#[test]
fn smoothing_lowers_the_forces() {
    let before = Report::of(&kinked());
    let after = Report::of(&smoothen(&kinked(), &(3..8)).unwrap().layout);
    assert!(before.warnings.iter().any(|warning| warning.kind == WarningKind::LateralForce));
    assert!(after.statistics.max_lateral_g < 0.6 * before.statistics.max_lateral_g);
}

#[test]
fn smoothing_keeps_the_ends() {
    let last_pose = |layout: &Layout| layout.track().joints().last().unwrap().pose;
    assert_eq!(last_pose(&smoothen(&kinked(), &(3..8)).unwrap().layout), last_pose(&kinked()));
}

#[test]
fn a_copy_has_the_shape_of_the_stretch() {
    let before = launched(15.0, &[bend(40.0, 10.0, 20.0, 25.0), bend(-20.0, -10.0, -20.0, 25.0)]);
    let after =
        edited(&before, &ElementEdit::Paste(Place::After(4), before.excerpt(&(3..5)).unwrap()));
    for piece in 3..5 {
        let copy = after.span(piece + 2).unwrap();
        assert_near(copy.length(), before.span(piece).unwrap().length(), 1e-6);
    }
    assert_near(end_of(&after).heading().to_degrees(), 40.0, 1e-6);
}
