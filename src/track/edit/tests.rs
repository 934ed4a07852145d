//! What each edit does to a track's shape.

use glam::{DAffine3, DQuat, DVec3};

use super::Edit;
use super::bending::INSERTED_LENGTH;
use crate::track::testing::{assert_near, bend, circle, track_of};
use crate::track::{Bend, Fault, Layout, Section, Track};

fn three_pieces() -> Track {
    track_of(&[Bend::straight(10.0), bend(30.0, 10.0, 0.0, 12.0), bend(-40.0, 0.0, 20.0, 12.0)])
}

fn winding() -> Track {
    track_of(&[
        Bend::straight(10.0),
        bend(40.0, 10.0, 30.0, 15.0),
        bend(-50.0, -10.0, -30.0, 15.0),
        Bend::straight(10.0),
    ])
}

fn length_of(track: Track) -> f64 {
    Layout::standard(track).length()
}

fn turn_degrees(track: &Track, piece: usize) -> f64 {
    track.grip(piece).shape().turn.to_degrees()
}

/// A piece's end, as seen from its start.
fn end_from_start(track: &Track, piece: usize) -> DAffine3 {
    track.joints()[piece].pose.affine().inverse() * track.joints()[piece + 1].pose.affine()
}

/// [`three_pieces`], with a turn of 10 m built backward from its start.
fn built_backward() -> Edit {
    let track = three_pieces();
    let end = track.open_ends().find(|end| end.backward).unwrap();
    let poses = bend(45.0, 0.0, 0.0, 10.0).lay(&track.outward(end));
    track.extended(end, &poses, Section::Plain, false).unwrap()
}

/// A circuit with its fourth joint raised by 6 m and turned.
fn with_a_joint_raised(track: &Track) -> Track {
    let pivot = track.joints()[3].pose.position;
    track.moved(3..=3, DQuat::from_rotation_y(0.2), pivot, pivot + DVec3::Y * 6.0).unwrap().track
}

#[test]
fn a_bent_piece_has_the_shape_that_was_asked_for() {
    let after = three_pieces().bent(1, bend(-60.0, 25.0, 0.0, 15.0)).unwrap().track;
    assert_near(turn_degrees(&after, 1), -60.0, 1e-6);
}

#[test]
fn bending_leaves_the_track_before_and_swings_the_rest_rigidly() {
    let before = three_pieces();
    let after = before.bent(1, bend(-60.0, 25.0, 0.0, 15.0)).unwrap().track;
    assert_eq!(after.joints()[..2], before.joints()[..2]);
    assert!(end_from_start(&after, 2).abs_diff_eq(end_from_start(&before, 2), 1e-9));
}

#[test]
fn banking_leaves_the_heartline_where_it_is() {
    let before = Layout::standard(three_pieces());
    let banked = before.track().bent(1, bend(30.0, 10.0, 70.0, 12.0)).unwrap().track;
    assert_near(banked.joints()[2].pose.bank().to_degrees(), 70.0, 1e-6);
    let after = Layout::standard(banked);
    for metre in (0..34).map(f64::from) {
        assert_near(after.frame(metre).pose.position, before.frame(metre).pose.position, 1e-5);
    }
}

#[test]
fn a_bend_past_a_right_angle_becomes_two_pieces() {
    let edit = three_pieces().bent(1, bend(150.0, 0.0, 0.0, 30.0)).unwrap();
    assert_eq!(edit.pieces, 1..3);
    assert_eq!(edit.track.piece_count(), 4);
}

#[test]
fn a_circuit_stays_closed_and_keeps_its_start_whichever_piece_is_bent() {
    let before = circle(30.0, 0.0);
    for piece in 0..before.piece_count() {
        let shape = Bend { incline: 0.2, ..before.grip(piece).shape() };
        let after = before.bent(piece, shape).unwrap().track;
        assert!(after.is_closed());
        assert_eq!(after.joints()[0], before.joints()[0]);
        assert_near(after.grip(piece).shape().incline, 0.2, 1e-6);
    }
}

#[test]
fn track_built_backward_leads_into_the_start() {
    assert_near(Layout::standard(built_backward().track).extent().start, -10.0, 0.2);
}

#[test]
fn track_built_backward_bends_away_from_the_start() {
    let Edit { track, pieces } = built_backward();
    let bent = track.bent(pieces.start, bend(-20.0, 0.0, 0.0, 10.0)).unwrap().track;
    assert_eq!(bent.joints()[..4], three_pieces().joints()[..4]);
    assert_near(turn_degrees(&bent, pieces.start), -20.0, 1e-6);
}

#[test]
fn deleting_opens_a_gap_that_can_be_closed_again() {
    let whole = circle(30.0, 0.0);
    let broken = whole.with_section(3, None).unwrap();
    let end = broken.open_ends().next().unwrap();
    assert_eq!(broken.extended(end, &[], Section::Plain, true).unwrap().track, whole);
}

#[test]
fn the_last_piece_cannot_be_deleted() {
    assert_eq!(track_of(&[Bend::straight(5.0)]).with_section(0, None), Err(Fault::Empty));
}

#[test]
fn a_moved_joint_goes_where_it_is_put_and_the_circuit_stays_closed() {
    let before = circle(60.0, 0.0);
    let after = with_a_joint_raised(&before);
    assert_eq!(after.joints()[3].pose.position, before.joints()[3].pose.position + DVec3::Y * 6.0);
    assert!(after.is_closed());
}

#[test]
fn moving_a_joint_leaves_far_pieces_as_they_were() {
    let before = Layout::standard(circle(60.0, 0.0));
    let after = Layout::standard(with_a_joint_raised(before.track()));
    for piece in [0, 5, 6, 7] {
        let middle = |layout: &Layout| layout.span(piece).unwrap().frame(20.0).pose.position;
        assert_near(middle(&after), middle(&before), 1e-9);
    }
}

#[test]
fn splitting_adds_a_piece_and_keeps_the_shape() {
    let before = Layout::standard(winding());
    let after = Layout::standard(before.split(1).unwrap().track);
    assert_eq!(after.track().piece_count(), 5);
    for metre in (0..50).map(f64::from) {
        assert_near(after.frame(metre).pose.position, before.frame(metre).pose.position, 0.005);
        assert_near(after.frame(metre).pose.up, before.frame(metre).pose.up, 0.02);
    }
}

#[test]
fn merging_takes_a_split_out_again() {
    let before = Layout::standard(winding());
    let split = before.split(1).unwrap().track;
    assert_near(length_of(split.merged(2).unwrap().track), before.length(), 1e-6);
}

#[test]
fn inserting_lengthens_open_track() {
    let longer = winding().inserted(1).unwrap().track;
    assert_near(length_of(longer) - length_of(winding()), INSERTED_LENGTH, 0.4);
}

#[test]
fn inserting_keeps_a_circuit_closed() {
    for piece in 0..8 {
        assert!(circle(30.0, 0.0).inserted(piece).unwrap().track.is_closed());
    }
}

#[test]
fn mirroring_turns_a_right_turn_into_a_left() {
    let mirrored = winding().mirrored(&(1..3)).unwrap().track;
    assert_near(turn_degrees(&mirrored, 1), -40.0, 1e-6);
}

#[test]
fn mirroring_twice_gives_the_track_back() {
    let once = winding().mirrored(&(1..3)).unwrap().track;
    let twice = once.mirrored(&(1..3)).unwrap().track;
    for (joint, original) in twice.joints().iter().zip(winding().joints()) {
        assert!(joint.pose.affine().abs_diff_eq(original.pose.affine(), 1e-9));
    }
}

#[test]
fn a_whole_circuit_stays_closed_when_it_is_mirrored() {
    assert!(circle(30.0, 0.3).mirrored(&(0..8)).unwrap().track.is_closed());
}

#[test]
fn a_mirrored_part_of_a_circuit_comes_away_and_leaves_one_gap() {
    assert_eq!(circle(30.0, 0.3).mirrored(&(2..4)).unwrap().track.open_ends().count(), 2);
}
