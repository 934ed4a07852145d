//! Every element, both ways round, over its speeds and settings, judged by test runs.

use std::sync::LazyLock;

use glam::DVec3;
use proptest::prelude::*;

use super::{entry_values, first_curves, least_speed};
use crate::math::{Pose, wrap};
use crate::shaping::testing::{
    adding, edited, felt_in, find, full_report, left, poses, propose, right, station_at,
    with_elements,
};
use crate::shaping::{Refusal, snap};
use crate::track::ElementKind::{self, *};
use crate::track::testing::{WIDE_PROFILE, assert_near, bend, seeded};
use crate::track::{
    Channel, Easing, Element, Family, ForceKey, LaidElement, Layout, Parameter, Side,
};
use crate::train::{Losses, Report, TestRun};

/// A station, and a launch to `speed`.
fn launched(height: f64, speed: f64) -> Layout {
    let launch = left(Launch)
        .with(Parameter::Speed, speed)
        .with(Parameter::Length, 20.0 + speed * speed / 14.0);
    with_elements(station_at(height), [launch])
}

/// An element after a launch.
struct Specimen {
    layout: Layout,
    laid: LaidElement,
    /// The element and the speed, for a failure's message.
    name: String,
}

impl Specimen {
    fn new(mut element: Element, speed: f64) -> Self {
        if element.kind == ForceSection {
            element.curves = first_curves(speed);
        }
        let name = format!(
            "{:?} {:?} {:?} at {speed:.1}",
            element.kind,
            element.side,
            element.set.values().flatten().collect::<Vec<_>>()
        );
        let before = launched(
            if element.kind.is_a_drop() || element.kind == Straight { 75.0 } else { 3.5 },
            speed,
        );
        let height = element
            .kind
            .is_a_drop()
            .then_some(45.0)
            .filter(|_| element.set[Parameter::Height].is_none());
        let element =
            height.map_or(element.clone(), |height| element.with(Parameter::Height, height));
        let layout = edited(&before, &adding(&before, element));
        Self { laid: layout.track().elements().last().unwrap().clone(), layout, name }
    }

    fn kind(&self) -> ElementKind {
        self.laid.kind()
    }

    fn poses(&self) -> Vec<Pose> {
        poses(&self.layout, &self.laid)
    }

    fn exit(&self) -> Pose {
        *self.poses().last().unwrap()
    }

    fn rise(&self) -> f64 {
        self.exit().position.y - self.poses()[0].position.y
    }
}

fn palette() -> impl Iterator<Item = ElementKind> {
    ElementKind::all().filter(|kind| kind.is_parametric())
}

/// From about the least that it takes to a high one. Lifts and drops come after slow track.
fn speeds(kind: ElementKind) -> [f64; 3] {
    let least = if kind == Helix { 15.0 } else { least_speed(&right(kind)).max(6.0) } + 0.4;
    match kind {
        LiftAndDrop | Lift | CurvedLift | Drop | CurvedDrop | VerticalDrop | DoubleDown => {
            [5.2, 6.5, 8.0]
        }
        _ => [least, least.midpoint(34.0), 34.0],
    }
}

fn both_ways(kind: ElementKind) -> [Element; 2] {
    [left(kind), right(kind)]
}

static SPECIMENS: LazyLock<Vec<Specimen>> = LazyLock::new(|| {
    let of_kind = |kind| {
        speeds(kind)
            .into_iter()
            .flat_map(move |speed| both_ways(kind).map(|element| Specimen::new(element, speed)))
    };
    palette().flat_map(of_kind).collect()
});

#[test]
fn every_element_rides_cleanly_at_any_speed_that_it_accepts() {
    for Specimen { layout, name, .. } in &*SPECIMENS {
        let Report { warnings, statistics, .. } = full_report(layout);
        assert!(warnings.is_empty(), "{name}: {warnings:?}");
        assert!(statistics.max_vertical_g < 4.9, "{name}: {statistics:?}");
        assert!(statistics.max_lateral_g < 1.3, "{name}: {statistics:?}");
    }
}

#[test]
fn every_element_ends_level() {
    for specimen in SPECIMENS.iter().filter(|specimen| specimen.kind() != ForceSection) {
        assert!(specimen.exit().up.distance(DVec3::Y) < 0.003, "{}", specimen.name);
    }
}

#[test]
fn every_element_turns_riders_over_as_often_as_its_kind_does() {
    for specimen in &*SPECIMENS {
        let expected = match specimen.kind() {
            CobraRoll | Batwing | PretzelLoop => 2,
            kind => u32::from(kind.family() == Some(Family::Inversions)),
        };
        assert_eq!(
            Report::of(&specimen.layout).statistics.inversions,
            expected,
            "{}",
            specimen.name
        );
    }
}

#[test]
fn an_element_that_need_not_change_height_leaves_at_the_height_that_it_came_in_at() {
    let changes_height = |kind: ElementKind| {
        kind.is_a_drop() || matches!(kind, Lift | CurvedLift | Helix | ForceSection)
    };
    for specimen in SPECIMENS.iter().filter(|specimen| !changes_height(specimen.kind())) {
        assert!(specimen.rise().abs() < 0.1, "{}: {}", specimen.name, specimen.rise());
    }
}

#[test]
fn left_and_right_elements_are_mirror_images_with_equal_ratings() {
    let ratings = |specimen: &Specimen| {
        let rated = Report::of(&specimen.layout).statistics.rated;
        DVec3::from(
            [rated.excitement(), rated.intensity(), rated.nausea()].map(|each| each.score()),
        )
    };
    for [left, right] in SPECIMENS.as_chunks::<2>().0 {
        assert_near(right.exit().position, left.exit().position.reflect(DVec3::X), 1e-3);
        assert_near(ratings(right), ratings(left), 0.01);
    }
}

#[test]
fn a_right_hand_element_leaves_on_the_heading_that_it_was_given() {
    let turning = |specimen: &&Specimen| {
        specimen.laid.element.side == Side::Right && specimen.kind() != SBend
    };
    for specimen in SPECIMENS.iter().filter(turning) {
        if let Some(turn) = specimen.laid.element.asked(Parameter::Turn) {
            assert!(
                wrap(specimen.exit().heading() - turn.to_radians()).abs() < 0.01,
                "{}",
                specimen.name
            );
        }
    }
}

/// Each of an element's parameters alone, at each end of its range and in the middle.
fn settings_of(kind: ElementKind) -> impl Iterator<Item = Element> {
    kind.knobs().iter().flat_map(move |knob| {
        let values = [knob.least, knob.least.midpoint(knob.most), knob.most];
        values.into_iter().flat_map(move |value| {
            both_ways(kind).map(|element| element.with(knob.parameter, value))
        })
    })
}

#[test]
fn no_setting_at_any_speed_fails_to_give_track() {
    for kind in palette() {
        for speed in [speeds(kind)[0], speeds(kind)[2]] {
            let before = launched(60.0, speed);
            for element in settings_of(kind) {
                let proposal = propose(&before, &adding(&before, element.clone()));
                let layout =
                    proposal.unwrap_or_else(|why| panic!("{element:?} at {speed}: {why}")).layout;
                assert!(layout.length().is_finite(), "{element:?} at {speed}");
            }
        }
    }
}

#[test]
fn an_immelmann_and_a_dive_loop_keep_every_rider_in_their_seat_and_upright_in_it() {
    for kind in [Immelmann, DiveLoop] {
        for speed in [21.2, 23.0, 26.0, 30.0, 34.0, 40.0] {
            let height = 0.66 * speed * speed / 19.6;
            let settings = [
                (Parameter::Turn, 110.0),
                (Parameter::Turn, 135.0),
                (Parameter::Turn, 150.0),
                (Parameter::Height, height),
            ];
            for (parameter, value) in settings {
                for element in both_ways(kind) {
                    let Specimen { layout, laid, name } =
                        Specimen::new(element.with(parameter, value), speed);
                    for sample in felt_in(&layout, &laid) {
                        assert!(sample.forces.vertical >= 0.0, "{name}: {sample:?}");
                        assert!(sample.forces.lateral.abs() < 0.5, "{name}: {sample:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn an_element_is_as_high_as_was_asked() {
    let sized =
        palette().filter(|kind| kind.knob(Parameter::Height).is_some() && !kind.is_a_drop());
    for kind in sized {
        let height = if kind == TopHat { 36.0 } else { 28.0 };
        let specimen = Specimen::new(
            right(kind).with(Parameter::Height, height),
            speeds(kind)[1]
                .min(29.0)
                .max(least_speed(&right(kind).with(Parameter::Height, height)) + 0.5),
        );
        let top = specimen.poses().iter().map(|pose| pose.position.y).fold(0.0, f64::max);
        assert!((top - 3.5 - height).abs() < 0.1, "{}: {top}", specimen.name);
    }
}

#[test]
fn a_drop_is_as_deep_and_as_steep_as_was_asked() {
    for (kind, degrees) in [(Drop, 35.0), (Drop, 80.0), (CurvedDrop, 70.0), (VerticalDrop, 90.0)] {
        let specimen = Specimen::new(
            right(kind).with(Parameter::Height, 42.0).with(Parameter::Steepness, degrees),
            5.2,
        );
        let steepest = specimen.poses().iter().map(|pose| -pose.slope()).fold(0.0, f64::max);
        assert_near(specimen.rise(), -42.0, 0.05);
        assert_near(steepest.to_degrees(), degrees, 0.5);
    }
}

#[test]
fn an_airtime_hill_holds_the_force_that_was_asked_over_its_crest() {
    for g in [-1.0, -0.5, 0.0] {
        let Specimen { layout, laid, .. } =
            Specimen::new(right(AirtimeHill).with(Parameter::Force, g), 26.0);
        let report = Report::of(&layout);
        let middle = layout.leg(laid.pieces.start).unwrap().start.midpoint(layout.length());
        for distance in [middle - 6.0, middle, middle + 6.0] {
            assert_near(report.passing(distance).unwrap().forces.vertical, g, 0.05);
        }
    }
}

#[test]
fn a_banked_turn_holds_the_force_that_was_asked_and_none_sideways() {
    let turn = right(BankedTurn).with(Parameter::Turn, 180.0).with(Parameter::Force, 3.0);
    let Specimen { layout, laid, .. } = Specimen::new(turn, 26.0);
    let middle = layout.leg(laid.pieces.start).unwrap().start.midpoint(layout.length());
    let forces = Report::of(&layout).passing(middle).unwrap().forces;
    assert_near(forces.vertical, 3.0, 0.05);
    assert_near(forces.lateral, 0.0, 0.02);
}

#[test]
fn an_element_leaves_at_the_slope_and_the_height_that_were_asked() {
    for kind in palette().filter(|kind| kind.knob(Parameter::ExitSlope).is_some()) {
        for degrees in [-10.0, 20.0] {
            let specimen =
                Specimen::new(right(kind).with(Parameter::ExitSlope, degrees), speeds(kind)[1]);
            assert!(
                (specimen.exit().slope().to_degrees() - degrees).abs() < 0.2,
                "{}",
                specimen.name
            );
        }
    }
    for kind in palette().filter(|kind| kind.knob(Parameter::Rise).is_some()) {
        let specimen = Specimen::new(right(kind).with(Parameter::Rise, 3.0), speeds(kind)[1]);
        assert!((specimen.rise() - 3.0).abs() < 0.1, "{}: {}", specimen.name, specimen.rise());
    }
}

#[test]
fn a_valley_carries_its_force_from_one_element_into_the_next_at_one_height() {
    let elements = [LiftAndDrop, Loop, Immelmann, DiveLoop, BankedTurn].map(left);
    let layout = with_elements(station_at(3.5), elements);
    let report = Report::of(&layout);
    for laid in &layout.track().elements()[1..] {
        let start = layout.leg(laid.pieces.start).unwrap().start;
        assert_near(layout.frame(start).pose.position.y, 3.5, 0.05);
        for metres in -6..=6 {
            let force = report.passing(start + f64::from(metres)).unwrap().forces.vertical;
            assert!(force > 2.3, "{force} g, {metres} m into {:?}", laid.kind());
        }
    }
}

#[test]
fn every_element_leaves_room_for_a_wide_envelope() {
    for kind in palette() {
        let start = launched(if kind.is_a_drop() { 45.0 } else { 5.0 }, speeds(kind)[1]);
        let before = Layout::new(start.track().clone(), WIDE_PROFILE);
        let warnings = full_report(&edited(&before, &adding(&before, right(kind)))).warnings;
        assert!(warnings.is_empty(), "{kind:?}: {warnings:?}");
    }
}

/// A launch, and a piece by hand.
fn askew(speed: f64, turn: f64, incline: f64, bank: f64) -> Layout {
    let before = launched(60.0, speed);
    let end = before.track().open_ends().next().unwrap();
    snap(&before, end, bend(turn, incline, bank, 40.0), None).unwrap().layout
}

#[test]
fn an_element_rights_the_track_first_from_any_attitude() {
    seeded(
        40,
        (-40.0..40.0, -45.0..30.0, -170.0..170.0, 0..4_usize),
        |(turn, incline, bank, kind)| {
            let before = askew(30.0, turn, incline, bank);
            let element = left([Loop, AirtimeHill, BankedTurn, BrakeRun][kind]);
            let after = propose(&before, &adding(&before, element)).unwrap().layout;
            assert_near(after.frame(after.length()).pose.up, DVec3::Y, 0.01);
        },
    );
}

#[test]
fn an_element_says_what_speed_it_needs_when_the_train_is_too_slow() {
    let before = launched(3.5, 10.0);
    let Some(Refusal::TooSlow(needs)) =
        propose(&before, &adding(&before, left(Loop))).unwrap().refusal
    else {
        panic!()
    };
    assert_near(needs, 19.0, 0.01);
}

#[test]
fn a_force_section_can_be_built_at_a_new_station() {
    let element = Element { curves: first_curves(4.0), ..left(ForceSection) };
    assert!(full_report(&with_elements(station_at(3.5), [element])).warnings.is_empty());
}

#[test]
fn a_force_section_gives_the_forces_and_the_roll_of_its_curves() {
    let easing =
        prop::sample::select(vec![Easing::Smooth, Easing::Linear, Easing::In, Easing::Out]);
    let key = (-0.8..3.5, -0.8..0.8, -70.0..70.0, easing);
    seeded(
        60,
        (25.0..35.0, 1.6..3.0, [key.clone(), key.clone(), key], any::<bool>()),
        |(speed, seconds, keys, is_after_a_hill)| {
            let mut element = left(ForceSection).with(Parameter::Duration, seconds);
            for (at, (vertical, lateral, roll, easing)) in [0.35, 0.65, 1.0].into_iter().zip(keys) {
                for (channel, value) in Channel::ALL.into_iter().zip([vertical, lateral, roll]) {
                    element.curves.add(channel, ForceKey { at, value, easing });
                }
            }
            let start = if is_after_a_hill {
                with_elements(launched(60.0, speed), [left(AirtimeHill)])
            } else {
                askew(speed, 10.0, 5.0, 10.0)
            };
            let forced = propose(&start, &adding(&start, element.clone())).unwrap();
            if let Some(refusal) = forced.refusal {
                return assert!(matches!(refusal, Refusal::TooSlow(_)));
            }
            let forced = forced.layout;
            let layout = propose(&forced, &adding(&forced, left(Straight))).unwrap().layout;
            let laid = find(&layout, ForceSection);
            let from = layout.leg(laid.pieces.start).unwrap().start;
            let report = Report::of(&layout);
            let entered = report.passing(from).unwrap();
            let entry = entry_values(&layout.frame(from), entered.speed);

            // A test run's table of the track rounds off the corner that a sharp easing leaves at a key.
            let is_at_a_key = |time: f64| {
                [0.0, 0.35, 0.65, 1.0].iter().any(|at| (time - at * seconds).abs() < 0.02)
            };
            let samples = TestRun::from_station(&report.line, Losses::DEFAULT);
            let samples = samples.filter(|sample| !is_at_a_key(sample.time - entered.time));
            for sample in
                samples.filter(|sample| (0.0..seconds).contains(&(sample.time - entered.time)))
            {
                let curve = |channel| {
                    element.curves.value(
                        channel,
                        entry[channel],
                        (sample.time - entered.time) / seconds,
                    )
                };
                let roll_rate =
                    layout.frame(report.route_distance(sample.distance)).roll_rate * sample.speed;
                assert_near(sample.forces.vertical, curve(Channel::Vertical), 0.05);
                assert_near(sample.forces.lateral, curve(Channel::Lateral), 0.05);
                assert_near(roll_rate.to_degrees(), curve(Channel::RollRate), 12.0);
            }
        },
    );
}
