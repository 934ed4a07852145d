//! The tools, judged by test runs of what they make.

use glam::{DQuat, DVec3};
use proptest::prelude::*;

use super::banking::BANK_LEAD;
use super::by_force::LEAD_IN;
use super::*;
use crate::math::Pose;
use crate::park::{CoasterGeometry, Site, Terrain};
use crate::track::testing::{
    START, WIDE_PROFILE, assert_near, bend, seeded, track_of, with_sections,
};
use crate::track::{Bend, Layout, Section};
use crate::train::{Losses, Report, STEP, Sample, TestRun, WarningKind};

/// The station, the launch and the short straight after it that [`launched`] begins with.
const RUN_UP: [Bend; 3] = [Bend::straight(10.0), Bend::straight(120.0), Bend::straight(2.0)];
const RUN_UP_LENGTH: f64 = 132.0;

/// A station, and a launch to `speed`, followed by `rest`.
fn launched(speed: f64, rest: &[Bend]) -> Layout {
    let track = track_of(&[&RUN_UP, rest].concat());
    Layout::standard(with_sections(track, &[(0, Section::STATION), (1, Section::Launch { speed })]))
}

fn added(layout: &Layout, addition: Addition) -> Result<Layout, Refusal> {
    let proposal = addition.propose(layout, &Report::of(layout), &Terrain::default())?;
    proposal.refusal.map_or(Ok(proposal.layout), Err)
}

fn end_of(layout: &Layout) -> Pose {
    layout.frame(layout.length()).pose
}

fn full_report(layout: &Layout) -> Report {
    CoasterGeometry::of(layout.clone()).report(&Site::bare(&[]))
}

/// An element after a launch.
struct Specimen {
    element: Element,
    layout: Layout,
    /// The element and the speed, for a failure's message.
    name: String,
}

/// Every element, from its least speed to a high one.
fn specimens() -> Vec<Specimen> {
    let mut specimens = Vec::new();
    for element in Element::ALL {
        for speed in [element.least_speed().max(4.0) + 0.6, 24.0, 32.0] {
            let name = format!("{element:?} at {speed}");
            let layout = added(&launched(speed, &[]), Addition::Element(element, Side::Right))
                .unwrap_or_else(|why| panic!("{name}: {why}"));
            specimens.push(Specimen { element, layout, name });
        }
    }
    specimens
}

#[test]
fn every_element_rides_cleanly_at_any_speed_that_it_accepts() {
    for Specimen { layout, name, .. } in specimens() {
        let Report { warnings, statistics, .. } = full_report(&layout);
        assert!(warnings.is_empty(), "{name}: {warnings:?}");
        assert!(statistics.max_vertical_g < 4.3, "{name}: {statistics:?}");
        assert!(statistics.max_lateral_g < 1.3, "{name}: {statistics:?}");
    }
}

#[test]
fn every_element_ends_level() {
    for Specimen { layout, name, .. } in specimens() {
        assert!(end_of(&layout).up.distance(DVec3::Y) < 0.01, "{name}");
    }
}

#[test]
fn every_element_turns_riders_over_as_often_as_its_kind_does() {
    use Element::*;
    for Specimen { element, layout, name } in specimens() {
        let expected = match element {
            LiftAndDrop | AirtimeHill | BankedTurn | Helix => 0,
            Loop | Corkscrew | ZeroGRoll | Immelmann | DiveLoop => 1,
            CobraRoll => 2,
        };
        assert_eq!(Report::of(&layout).statistics.inversions, expected, "{name}");
    }
}

#[test]
fn an_airtime_hill_gives_airtime() {
    for hill in specimens().iter().filter(|specimen| specimen.element == Element::AirtimeHill) {
        assert!(Report::of(&hill.layout).statistics.airtime > 0.4, "{}", hill.name);
    }
}

#[test]
fn only_a_drop_or_a_helix_ends_lower_than_it_began() {
    for Specimen { element, layout, name } in specimens() {
        if !matches!(element, Element::LiftAndDrop | Element::Helix) {
            assert!(end_of(&layout).position.y > START.position.y - 0.1, "{name}");
        }
    }
}

#[test]
fn every_element_leaves_room_for_a_wide_envelope() {
    for element in Element::ALL {
        let before = Layout::new(launched(24.0, &[]).track().clone(), WIDE_PROFILE);
        let layout = added(&before, Addition::Element(element, Side::Right)).unwrap();
        let warnings = full_report(&layout).warnings;
        assert!(warnings.is_empty(), "{element:?}: {warnings:?}");
    }
}

fn at_speed_24(element: Element, side: Side) -> Layout {
    added(&launched(24.0, &[]), Addition::Element(element, side)).unwrap()
}

#[test]
fn left_and_right_elements_are_mirror_images_with_equal_ratings() {
    let ratings = |layout: &Layout| {
        let figures = Report::of(layout).statistics;
        DVec3::new(figures.excitement, figures.intensity, figures.nausea)
    };
    for element in Element::ALL {
        let left = at_speed_24(element, Side::Left);
        let right = at_speed_24(element, Side::Right);
        let mirrored_end = end_of(&left).position.reflect(DVec3::X);
        assert_near(end_of(&right).position, mirrored_end, 1e-3);
        assert_near(ratings(&right), ratings(&left), 0.01);
    }
}

#[test]
fn a_right_hand_element_ends_to_the_right() {
    // A zero-g roll goes straight on.
    for element in Element::ALL.into_iter().filter(|&element| element != Element::ZeroGRoll) {
        assert!(end_of(&at_speed_24(element, Side::Right)).position.x > 0.0, "{element:?}");
    }
}

#[test]
fn an_element_levels_the_track_out_first() {
    let askew = launched(24.0, &[bend(30.0, -20.0, 100.0, 40.0)]);
    let looped = added(&askew, Addition::Element(Element::Loop, Side::Left)).unwrap();
    assert_eq!(Report::of(&looped).statistics.inversions, 1);
}

#[test]
fn an_element_says_what_speed_it_needs_when_the_train_is_too_slow() {
    let outcome = added(&launched(10.0, &[]), Addition::Element(Element::Loop, Side::Left));
    assert_eq!(outcome.unwrap_err(), Refusal::TooSlow(18.0));
}

/// Every step of a run on `after`, from where `before` ended.
fn samples_beyond(before: &Layout, after: &Layout) -> Vec<Sample> {
    let report = Report::of(after);
    let is_on_old_track =
        |sample: &Sample| report.route_distance(sample.distance) < before.length();
    TestRun::from_station(&report.line, Losses::DEFAULT).skip_while(is_on_old_track).collect()
}

#[test]
fn track_shaped_by_force_gives_that_force() {
    let choices = (22.0..35.0, -0.8..3.5, -1.0..1.0, -2.0..2.0, 1.6..2.6);
    seeded(60, choices, |(speed, vertical, lateral, roll, seconds)| {
        let before = launched(speed, &[bend(10.0, 5.0, 10.0, 25.0)]);
        let request = ForceRequest { vertical, lateral, roll, seconds };
        let after = match added(&before, Addition::Force(request)) {
            Ok(after) => after,
            Err(refusal) => {
                // Only a strong pull on a slow train may be refused.
                assert_eq!(refusal, Refusal::TooTight);
                assert!(vertical > 2.0);
                assert!(speed < 28.0);
                return;
            }
        };
        let samples = samples_beyond(&before, &after);
        assert_near(samples.len() as f64 * STEP, seconds, 0.04);
        for sample in &samples[(LEAD_IN / STEP).round() as usize..] {
            assert_near(sample.forces.vertical, vertical, 0.05);
            assert_near(sample.forces.lateral, lateral, 0.05);
        }
    });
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
        added(&before, Addition::Copy(before.pinned_joints(&(3..5), |_| 1).into())).unwrap();
    for piece in 3..5 {
        let copy = after.span(piece + 2).unwrap();
        assert_near(copy.length(), before.span(piece).unwrap().length(), 1e-6);
    }
    assert_near(end_of(&after).heading().to_degrees(), 40.0, 1e-6);
}
