//! Changing one's mind about a ride.

use glam::DVec3;

use super::{ElementEdit, Place, follow_hand_edit};
use crate::park::{CoasterGeometry, Site};
use crate::shaping::testing::{
    closed, described_ride, edited, find, full_report, kinds, left, poses, propose, right,
    station_at, with_elements,
};
use crate::shaping::{Refusal, snap};
use crate::track::ElementKind::{self, *};
use crate::track::testing::{assert_near, bend, example_coaster};
use crate::track::{Bend, Layout, Parameter, Section};

fn circuit() -> Layout {
    closed(described_ride())
}

fn first_piece(layout: &Layout, kind: ElementKind) -> usize {
    find(layout, kind).pieces.start
}

fn with_lift_of(layout: &Layout, metres: f64) -> Layout {
    edited(
        layout,
        &ElementEdit::Change(first_piece(layout, Lift), left(Lift).with(Parameter::Height, metres)),
    )
}

fn top_of(layout: &Layout, kind: ElementKind) -> f64 {
    poses(layout, &find(layout, kind)).iter().map(|pose| pose.position.y).fold(0.0, f64::max)
}

#[track_caller]
fn assert_rides_cleanly(layout: &Layout) {
    let report = full_report(layout);
    assert!(report.completes);
    assert!(report.warnings.is_empty(), "{:?}", report.warnings);
}

#[test]
fn the_ride_of_a_description_runs_with_no_warning() {
    assert_rides_cleanly(&circuit());
}

#[test]
fn with_its_lift_raised_it_is_still_closed_and_still_runs_with_no_warning() {
    assert_rides_cleanly(&with_lift_of(&circuit(), 45.0));
}

#[test]
fn what_was_set_stays_when_the_lift_is_raised() {
    assert_near(top_of(&with_lift_of(&circuit(), 45.0), Loop), 3.5 + 28.0, 0.05);
}

#[test]
fn what_was_not_set_grows_with_the_lift() {
    let before = circuit();
    assert!(top_of(&with_lift_of(&before, 45.0), AirtimeHill) > top_of(&before, AirtimeHill) + 2.0);
}

#[test]
fn changing_it_back_gives_the_same_track() {
    let before = described_ride();
    assert_eq!(with_lift_of(&with_lift_of(&before, 45.0), 40.0).track(), before.track());
}

#[test]
fn a_change_leaves_the_track_before_it_alone() {
    let before = circuit();
    let helix = first_piece(&before, Helix);
    let after =
        edited(&before, &ElementEdit::Change(helix, left(Helix).with(Parameter::Turn, 450.0)));
    assert_eq!(after.track().joints()[..helix - 20], before.track().joints()[..helix - 20]);
}

#[test]
fn a_lift_that_is_too_low_loses_no_element_and_the_loop_says_what_it_needs() {
    let before = circuit();
    let after = with_lift_of(&before, 20.0);
    assert_eq!(kinds(&after), kinds(&before));
    assert!(find(&after, Loop).outcome.needs > Some(25.0));
}

#[test]
fn raising_it_again_mends_that() {
    assert_rides_cleanly(&with_lift_of(&with_lift_of(&circuit(), 20.0), 40.0));
}

#[test]
fn elements_are_inserted_replaced_moved_and_removed_in_the_middle_of_a_circuit() {
    let before = circuit();
    let at = |kind| first_piece(&before, kind);
    let edits = [
        (
            ElementEdit::Insert(Place::After(at(Loop)), right(ZeroGRoll)),
            [Loop, ZeroGRoll, Immelmann],
        ),
        (ElementEdit::Replace(at(Immelmann), right(DiveLoop)), [Loop, DiveLoop, AirtimeHill]),
        (ElementEdit::MoveLater(at(Immelmann)), [Loop, AirtimeHill, Immelmann]),
        (ElementEdit::MoveEarlier(at(AirtimeHill)), [Loop, AirtimeHill, Immelmann]),
        (ElementEdit::Remove(at(Loop)), [Immelmann, AirtimeHill, AirtimeHill]),
    ];
    for (edit, expected) in edits {
        let after = edited(&before, &edit);
        assert_eq!(kinds(&after)[3..6], expected, "{edit:?}");
        assert_rides_cleanly(&after);
    }
}

#[test]
fn a_mirrored_element_leaves_the_other_way() {
    let before = with_elements(station_at(3.5), [left(LiftAndDrop)]);
    let after = edited(&before, &ElementEdit::Mirror(1));
    let exit = |layout: &Layout| layout.frame(layout.length()).pose.position;
    assert_near(exit(&after), exit(&before).reflect(DVec3::X), 1e-6);
}

#[test]
fn a_kind_with_no_shape_of_its_own_is_not_added() {
    let layout = described_ride();
    let lift = first_piece(&layout, Lift);
    for kind in [Station, HandShaped, ClosingStretch] {
        let insert = ElementEdit::Insert(Place::After(lift), left(kind));
        for edit in [insert, ElementEdit::Replace(lift, left(kind))] {
            assert_eq!(propose(&layout, &edit).err(), Some(Refusal::Shapeless));
        }
    }
}

#[test]
fn the_station_is_not_removed() {
    assert_eq!(propose(&circuit(), &ElementEdit::Remove(0)).err(), Some(Refusal::IsTheStation));
}

#[test]
fn without_its_closing_stretch_a_circuit_is_open() {
    let before = circuit();
    assert!(
        !edited(&before, &ElementEdit::Remove(first_piece(&before, ClosingStretch))).is_closed()
    );
}

/// With a hill and a brake run that lead home to the station.
fn with_a_homeward_end() -> Layout {
    let braked = edited(&described_ride(), &ElementEdit::Insert(Place::Before(0), left(BrakeRun)));
    let brakes = first_piece(&braked, BrakeRun);
    edited(&braked, &ElementEdit::Insert(Place::Before(brakes), right(BankedTurn)))
}

#[test]
fn elements_at_the_home_end_lead_into_the_station_and_leave_it_where_it_is() {
    let layout = with_a_homeward_end();
    assert_eq!(kinds(&layout)[8..], [BankedTurn, BrakeRun]);
    assert_eq!(layout.track().joints()[0].pose, station_at(3.5).track().joints()[0].pose);
    assert_near(layout.frame(layout.extent().start).pose.heading().to_degrees(), -90.0, 0.1);
}

#[test]
fn a_ride_that_was_built_from_both_ends_closes_in_the_middle_and_runs() {
    let layout = closed(with_a_homeward_end());
    assert_eq!(kinds(&layout)[8..], [ClosingStretch, BankedTurn, BrakeRun]);
    assert_rides_cleanly(&with_lift_of(&layout, 43.0));
}

fn with_a_bent_loop(layout: &Layout) -> Layout {
    let piece = first_piece(layout, Loop) + 3;
    let shape = layout.track().grip(piece).shape();
    layout.edited(
        layout.track().bent(piece, Bend { length: shape.length + 0.5, ..shape }).unwrap().track,
    )
}

#[test]
fn an_element_that_is_bent_by_hand_is_hand_shaped_and_the_others_are_not() {
    assert_eq!(
        kinds(&with_a_bent_loop(&described_ride()))[2..5],
        [CurvedDrop, HandShaped, Immelmann]
    );
}

#[test]
fn hand_shaped_track_keeps_its_shape_when_what_comes_before_it_changes() {
    let before = with_a_bent_loop(&described_ride());
    let after = with_lift_of(&before, 43.0);
    let shape = |layout: &Layout| {
        let poses = poses(layout, &find(layout, HandShaped));
        let own_from_world = poses[0].affine().inverse();
        poses.iter().map(|pose| own_from_world.transform_point3(pose.position)).collect::<Vec<_>>()
    };
    for (now, then) in shape(&after).into_iter().zip(shape(&before)) {
        assert_near(now, then, 0.01);
    }
}

#[test]
fn elements_that_a_bend_has_tilted_are_laid_upright_again() {
    let start = station_at(3.5);
    let end = start.track().open_ends().next().unwrap();
    let by_hand = snap(&start, end, Bend::straight(12.0), Some(Section::LIFT)).unwrap().layout;
    let before = with_elements(by_hand, [left(LiftAndDrop), left(Loop)]);
    let bent = before.edited(before.track().bent(1, bend(0.0, 10.0, 0.0, 12.0)).unwrap().track);
    let after = follow_hand_edit(&before, &CoasterGeometry::of(bent), &Site::bare(&[])).unwrap();
    assert_near(after.frame(after.length()).pose.up, DVec3::Y, 1e-3);
}

#[test]
fn track_from_the_first_release_is_hand_shaped() {
    assert_eq!(kinds(&example_coaster("Meadow Run").layout()), [Station, HandShaped]);
}

#[test]
fn it_takes_an_element_in_its_middle_and_stays_closed() {
    let before = example_coaster("High Ridge").layout();
    let is_a_valley =
        |piece: &usize| before.track().joints()[piece + 1].pose.up.y > 0.9999 && *piece > 8;
    let piece = (0..before.pieces().len()).find(is_a_valley).unwrap();
    let after = edited(&before, &ElementEdit::Insert(Place::After(piece), right(Loop)));
    assert_eq!(kinds(&after)[..5], [Station, HandShaped, Loop, HandShaped, ClosingStretch]);
    assert!(after.is_closed());
}

#[test]
fn a_pasted_stretch_brings_its_elements_whole() {
    let before = described_ride();
    let part_of_both = first_piece(&before, Loop) + 2..first_piece(&before, Immelmann) + 2;
    let start = with_elements(station_at(3.5), [left(LiftAndDrop).with(Parameter::Height, 44.0)]);
    let after = edited(
        &start,
        &ElementEdit::Paste(Place::After(1), before.excerpt(&part_of_both).unwrap()),
    );
    assert_eq!(kinds(&after), [Station, LiftAndDrop, Loop, Immelmann]);
    assert_near(top_of(&after, Loop), 3.5 + 28.0, 0.05);
}

#[test]
fn a_coaster_that_has_been_moved_and_mirrored_is_laid_again_just_as_it_stands() {
    let before = described_ride();
    let moved = before.edited(
        before.track().placed(1.0, DVec3::new(40.0, 3.5, -20.0)).unwrap().mirror_image().unwrap(),
    );
    let again = with_lift_of(&moved, 40.0);
    let exit = |layout: &Layout| layout.frame(layout.length()).pose.position;
    assert_near(exit(&again), exit(&moved), 1e-3);
}

#[test]
fn a_hill_whose_height_is_not_set_keeps_clear_of_the_lift_that_it_crosses() {
    let before = described_ride();
    let crossing = closed(edited(&before, &ElementEdit::Mirror(first_piece(&before, CurvedDrop))));
    for metres in [38.0, 40.0, 43.0, 45.0] {
        assert_rides_cleanly(&with_lift_of(&crossing, metres));
    }
}
