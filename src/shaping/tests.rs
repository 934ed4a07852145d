//! The tools, judged by test runs of what they make.

use glam::{DQuat, DVec3};

use super::banking::BANK_LEAD;
use super::by_force::LEAD_IN;
use super::*;
use crate::park::{CoasterGeometry, Site};
use crate::track::testing::{START, bend, seeded, track_of};
use crate::track::{Bend, Section, Track};
use crate::train::{Losses, Report, Run, Sample, WarningKind};

/// A station, and a launch to `speed`, followed by `rest`.
fn launched(speed: f64, rest: &[Bend]) -> Layout {
    let track = track_of(
        &[&[Bend::straight(10.0), Bend::straight(120.0), Bend::straight(2.0)], rest].concat(),
    );
    let set = |track: Track, (piece, section)| track.with_section(piece, Some(section)).unwrap();
    Layout::standard(
        [(0, Section::STATION), (1, Section::Launch { speed })].into_iter().fold(track, set),
    )
}

fn added(layout: &Layout, addition: Addition) -> Result<Layout, Refusal> {
    let proposal = addition.propose(layout, &Report::of(layout), &Default::default())?;
    proposal.refusal.map_or(Ok(proposal.layout), Err)
}

/// The samples of a run from where `before` ended.
fn beyond(before: &Layout, report: &Report) -> Vec<Sample> {
    let every_step = Run::from_station(&report.line, Losses::DEFAULT);
    every_step
        .skip_while(|sample| report.route_distance(sample.distance) < before.length())
        .collect()
}

#[test]
fn every_element_rides_cleanly_at_any_speed_that_it_accepts_and_ends_level() {
    for element in Element::ALL {
        for speed in [element.least_speed().max(4.0) + 0.6, 24.0, 32.0] {
            let before = launched(speed, &[]);
            let layout = added(&before, Addition::Element(element, Side::Right))
                .unwrap_or_else(|why| panic!("{element:?} at {speed}: {why}"));
            let report = CoasterGeometry::of(layout.clone()).report(&Site::bare(&[]));
            let (figures, end) = (report.statistics, layout.frame(layout.length()).pose);
            let about =
                format!("{element:?} at {speed}: {:?} {figures:?} {end:?}", report.warnings);
            assert!(
                report.warnings.is_empty()
                    && figures.max_vertical_g < 4.3
                    && figures.max_lateral_g < 1.3,
                "{about}"
            );
            assert!(end.up.distance(DVec3::Y) < 0.01, "{about}");
            let inversions = match element {
                Element::LiftAndDrop
                | Element::AirtimeHill
                | Element::BankedTurn
                | Element::Helix => 0,
                Element::CobraRoll => 2,
                _ => 1,
            };
            assert_eq!(figures.inversions, inversions, "{about}");
            assert!(element != Element::AirtimeHill || figures.airtime > 0.4, "{about}");
            assert!(
                matches!(element, Element::LiftAndDrop | Element::Helix)
                    || end.position.y > START.position.y - 0.1,
                "{about}"
            );
        }
    }
}

#[test]
fn left_and_right_elements_are_mirror_images_with_equal_ratings() {
    for element in Element::ALL {
        let [left, right] = [Side::Left, Side::Right]
            .map(|side| added(&launched(24.0, &[]), Addition::Element(element, side)).unwrap());
        let [a, b] = [&left, &right].map(|layout| layout.frame(layout.length()).pose.position);
        assert!(
            a.with_x(-a.x).distance(b) < 1e-3 && (b.x > 0.0 || element == Element::ZeroGRoll),
            "{element:?}: {a} {b}"
        );
        let [a, b] = [&left, &right]
            .map(|layout| Report::of(layout).statistics)
            .map(|s| DVec3::new(s.excitement, s.intensity, s.nausea));
        assert!(a.distance(b) < 0.01, "{element:?}");
    }
}

#[test]
fn an_element_levels_out_first_and_says_when_the_cart_is_too_slow() {
    let askew = launched(24.0, &[bend(30.0, -20.0, 100.0, 40.0)]);
    assert_eq!(
        Report::of(&added(&askew, Addition::Element(Element::Loop, Side::Left)).unwrap())
            .statistics
            .inversions,
        1
    );
    assert_eq!(
        added(&launched(10.0, &[]), Addition::Element(Element::Loop, Side::Left)).unwrap_err(),
        Refusal::TooSlow(18.0)
    );
}

#[test]
fn track_shaped_by_force_gives_that_force() {
    seeded(
        60,
        (22.0..35.0, -0.8..3.5, -1.0..1.0, -2.0..2.0, 1.6..2.6),
        |(speed, vertical, lateral, roll, seconds)| {
            let before = launched(speed, &[bend(10.0, 5.0, 10.0, 25.0)]);
            let request = ForceRequest { vertical, lateral, roll, seconds };
            let report = match added(&before, Addition::Force(request)) {
                Err(why) => {
                    return assert!(why == Refusal::TooTight && vertical > 2.0 && speed < 28.0);
                }
                Ok(layout) => Report::of(&layout),
            };
            let samples = beyond(&before, &report);
            assert!((samples.len() as f64 / 100.0 - seconds).abs() < 0.04);
            for sample in &samples[(LEAD_IN * 100.0) as usize..] {
                assert!(
                    (sample.forces.vertical - vertical).abs() < 0.05
                        && (sample.forces.lateral - lateral).abs() < 0.05,
                    "{request:?}: {sample:?}"
                );
            }
        },
    );
}

#[test]
fn auto_bank_leaves_under_a_tenth_of_a_g_sideways_and_the_heartline_alone() {
    let curve = (-60.0..60.0, -15.0..15.0, -30.0..30.0, 22.0..35.0)
        .prop_map(|(turn, incline, bank, length)| bend(turn, incline, bank, length));
    use proptest::prelude::*;
    seeded(40, (19.0..26.0, prop::collection::vec(curve, 4)), |(speed, curves)| {
        let before = launched(speed, &curves);
        let banked = auto_bank(&before, &Report::of(&before), &(3..7)).unwrap().layout;
        let (report, inner) = (Report::of(&banked), 132.0 + BANK_LEAD..banked.length() - BANK_LEAD);
        for sample in report
            .outbound()
            .iter()
            .filter(|sample| inner.contains(&report.route_distance(sample.distance)))
        {
            assert!(sample.forces.lateral.abs() < 0.1, "{sample:?}");
            assert!(
                before
                    .frame(report.route_distance(sample.distance))
                    .pose
                    .position
                    .distance(sample.position)
                    < 0.03
            );
        }
    });
}

#[test]
fn a_shaky_stroke_becomes_a_smooth_banked_curve() {
    let (layout, mut stroke) =
        (Layout::standard(track_of(&[Bend::straight(10.0)])), Stroke::default());
    let ideal = |along: f64| {
        DQuat::from_rotation_y(-along / 30.0) * DVec3::NEG_X * 30.0 + DVec3::new(30.0, 60.0, -10.0)
    };
    for step in 0..900 {
        let along = f64::from(step) / 10.0;
        // Half a metre is 5 mm of hand at 1:100.
        let tremor =
            DVec3::new((along * 2.3).sin(), (along * 1.7).sin(), (along * 3.1).sin()) * 0.5;
        stroke
            .add(ideal(along) + tremor, (along / 40.0).min(1.0) * 0.8 + 0.05 * (along * 2.0).sin());
    }
    let drawn =
        draw(&layout, layout.track().open_ends().next().unwrap(), &stroke).unwrap().unwrap().layout;
    for along in 45..75 {
        let frame = drawn.frame(10.0 + f64::from(along));
        assert!(frame.pose.position.distance(ideal(f64::from(along))) < 2.5);
        assert!(
            (frame.curvature.length() * 30.0 - 1.0).abs() < 0.3
                && (frame.pose.bank() - 0.8).abs() < 0.08,
            "{frame:?}"
        );
    }
}

#[test]
fn smoothing_lowers_the_forces_and_keeps_the_ends() {
    let kink = |angle| bend(angle, 0.0, 0.0, 6.0);
    let before = launched(
        15.0,
        &[Bend::straight(15.0), kink(25.0), kink(-50.0), kink(25.0), Bend::straight(15.0)],
    );
    let after = smoothen(&before, &(3..8)).unwrap().layout;
    assert!(
        Report::of(&before)
            .warnings
            .iter()
            .any(|warning| warning.kind == WarningKind::LateralForce)
    );
    assert!(
        Report::of(&after).statistics.max_lateral_g
            < 0.6 * Report::of(&before).statistics.max_lateral_g
    );
    assert_eq!(
        after.track().joints().last().unwrap().pose,
        before.track().joints().last().unwrap().pose
    );
}

#[test]
fn a_copy_has_the_shape_of_the_stretch() {
    let before = launched(15.0, &[bend(40.0, 10.0, 20.0, 25.0), bend(-20.0, -10.0, -20.0, 25.0)]);
    let after = added(&before, Addition::Copy(before.pinned_run(&(3..5), |_| 1).into())).unwrap();
    assert!((3..5).all(|piece| {
        (before.span(piece).unwrap().length() - after.span(piece + 2).unwrap().length()).abs()
            < 1e-6
    }));
    assert!((after.frame(after.length()).pose.heading().to_degrees() - 40.0).abs() < 1e-6);
}
