//! Auto-complete from seeded open ends. `AIRTIME_ENDS=1000` runs the full survey.

use std::cell::Cell;
use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3};
use proptest::prelude::*;

use super::*;
use crate::math::{Area, Pose};
use crate::park::{Obstacles, Park, Part, own_track_reach};
use crate::shaping::bridge::bridge;
use crate::shaping::testing::{described_ride, left, station_at, with_elements};
use crate::track::testing::{START, WIDE_PROFILE, example_coaster, seeded};
use crate::track::{Profile, Track, WalkStep};
use crate::train::{GRAVITY, TrainConfig, speed_after};

fn geometry_of(track: Track) -> CoasterGeometry {
    CoasterGeometry::of(Layout::standard(track))
}

fn report_of(layout: &Layout) -> Report {
    CoasterGeometry::of(layout.clone()).report(&Site::bare(&[]))
}

fn completed(track: Track) -> Result<Proposal, Refusal> {
    complete(&geometry_of(track), &Site::bare(&[]))
}

/// A station, and track from it to `end` that is launched at `speed`, by the best of some ways.
fn track_to(end: &Pose, speed: f64) -> Track {
    let station = Park::new("").coasters.remove(0).track;
    let tip = station.open_ends().next().unwrap();
    let start = station.outward(tip);
    let by_way = |way: f64| {
        let turn = DQuat::from_rotation_y(way);
        let place = start.position.midpoint(end.position) + turn * DVec3::X * (30.0 + 2.0 * way);
        let via = Pose::new(place.with_y(end.position.y + 15.0), turn * DVec3::Z, DVec3::Y);
        let poses = [bridge(&start, &via)?, bridge(&via, &end.advanced(-6.0))?, vec![*end]];
        let edit = station.extended(tip, &poses.concat(), Section::launch(speed), false).ok()?;
        Some(edit.track)
    };
    (0..60).map(f64::from).filter_map(by_way).take(6).min_by_key(flaws).unwrap()
}

/// Track that runs through itself is far worse than track with any other warning.
fn flaws(track: &Track) -> u32 {
    let weight = |warning: &Warning| if warning.kind == WarningKind::HitsTrack { 100 } else { 1 };
    report_of(&Layout::standard(track.clone())).warnings.iter().map(weight).sum()
}

/// Whether a 4 g pull-out, begun at once, would take the riders into the ground or the track.
fn is_doomed(layout: &Layout, end: &Pose) -> bool {
    const STRIDE: f64 = 0.1;
    let site = Site::bare(&[]);
    let obstacles = Obstacles::within(Area::EVERYWHERE, layout, &site);
    let heartline = obstacles.own.of(Part::Heartline);
    let gap_at = layout.extent().end;
    let right = end.forward.cross(DVec3::Y).normalize();
    let mut pose = *end;
    let mut speed = report_of(layout).passing(gap_at).unwrap().speed;
    let mut along = 0.0;
    while pose.forward.y < 0.0 {
        let curvature = ((4.0 - pose.slope().cos()) * GRAVITY / (speed * speed)).min(1.0 / 3.5);
        pose = pose.advanced(STRIDE).rotated(DQuat::from_axis_angle(right, curvature * STRIDE));
        speed = speed_after(Section::Plain, pose.forward.y, speed, STRIDE);
        along += STRIDE;
        let is_far_back = |other| gap_at - other + along > own_track_reach(layout.profile());
        if pose.position.y < 1.8 || heartline.near(pose.position, 3.0).any(is_far_back) {
            return true;
        }
    }
    false
}

/// Up to 250 m from the station and 50 m high, with any heading and bank, and slopes to 60°.
fn any_end() -> impl Strategy<Value = Pose> {
    let place = (0.0..250.0, 0.0..TAU, 2.0..50.0).prop_map(|(distance, bearing, height)| {
        DQuat::from_rotation_y(bearing) * DVec3::X * distance + DVec3::new(0.0, height, 20.0)
    });
    let attitude = (0.0..TAU, -PI / 3.0..PI / 3.0, -PI..PI).prop_map(|(heading, slope, bank)| {
        START.rotated(DQuat::from_rotation_y(heading) * DQuat::from_rotation_x(slope)).rolled(bank)
    });
    (place, attitude).prop_map(|(position, attitude)| Pose { position, ..attitude })
}

/// Whether the train gets round, with no warning from where the new track starts.
fn is_sound(proposal: &Proposal) -> bool {
    let report = report_of(&proposal.layout);
    let new_from = report.run_distance(proposal.layout.leg(proposal.pieces.start).unwrap().start);
    report.completes && report.warnings.iter().all(|warning| warning.distance < new_from)
}

#[test]
fn nearly_every_open_end_is_completed_with_no_warning_on_the_new_track() {
    let count = std::env::var("AIRTIME_ENDS").map_or(100, |count| count.parse().unwrap());
    let tried = Cell::new(0_u32);
    let failed = Cell::new(0_u32);
    seeded(count, (any_end(), 5.0..25.0), |(end, speed)| {
        let track = track_to(&end, speed);
        if is_doomed(&Layout::standard(track.clone()), &end) {
            return;
        }
        tried.update(|tried| tried + 1);
        let outcome = completed(track);
        if !outcome.as_ref().is_ok_and(is_sound) {
            failed.update(|failed| failed + 1);
            println!("{:?} from {end:.2?}, launched at {speed:.0}", outcome.err());
        }
    });
    let tried = tried.get();
    let failed = failed.get();
    println!("{} left out; {} of {tried} completed", count - tried, tried - failed);
    // One in a hundred may fail, which a short survey rounds up.
    let allowed = if tried < 500 { tried.div_ceil(100) } else { tried / 100 };
    assert!(tried > 0);
    assert!(failed <= allowed, "{failed} of {tried} failed");
}

#[test]
fn a_gap_in_the_middle_of_a_ride_is_mended() {
    let whole = example_coaster("Meadow Run").track;
    for first in (whole.piece_count() / 4..whole.piece_count() - 4).step_by(5) {
        let broken = whole.without(&(first..first + 3)).unwrap();
        let mended = completed(broken).unwrap_or_else(|why| panic!("at {first}: {why}"));
        assert!(Report::of(&mended.layout).completes);
    }
}

#[test]
fn a_type_with_a_wide_envelope_is_completed_clear_of_the_ground_and_of_itself() {
    let profile = Profile { envelope: 2.2, ..WIDE_PROFILE };
    for heading in (0..6).map(f64::from) {
        let forward = DQuat::from_rotation_y(heading) * DVec3::X;
        let end = Pose::new(DVec3::new(90.0, 6.0, -40.0), forward, DVec3::Y);
        let geometry = CoasterGeometry::of(Layout::new(track_to(&end, 12.0), profile));
        let proposal = complete(&geometry, &Site::bare(&[])).unwrap();
        assert!(is_sound(&proposal), "{:?}", report_of(&proposal.layout).warnings);
    }
}

#[test]
fn a_closed_circuit_is_refused() {
    assert_eq!(completed(example_coaster("Meadow Run").track).unwrap_err(), Refusal::Closed);
}

#[test]
fn track_with_two_gaps_is_refused() {
    let whole = example_coaster("Meadow Run").track;
    let broken = whole.with_section(9, None).unwrap().with_section(5, None).unwrap();
    assert_eq!(completed(broken).unwrap_err(), Refusal::SeveralGaps);
}

#[test]
fn a_dive_too_low_to_pull_out_of_is_refused() {
    let nosedive = Pose::new(DVec3::new(90.0, 3.0, 0.0), DVec3::new(1.0, -1.5, 0.0), DVec3::Y);
    assert_eq!(completed(track_to(&nosedive, 25.0)).unwrap_err(), Refusal::NoPullOut);
}

/// The brakes of the track that closed a circuit, in order, each with its heartline.
fn brakes_of(proposal: &Proposal) -> Vec<WalkStep> {
    let steps = proposal.layout.walk_along(&proposal.pieces, 1.0);
    steps
        .filter(|step| matches!(step.section, Section::Brake { .. } | Section::Block { .. }))
        .collect()
}

fn four_in_a_row(trains: usize) -> CoasterGeometry {
    use ElementKind::{DiveLoop, Immelmann, LiftAndDrop, Loop};
    let layout = with_elements(station_at(3.5), [LiftAndDrop, Loop, Immelmann, DiveLoop].map(left));
    CoasterGeometry::new(layout, TrainConfig { trains, ..TrainConfig::default() })
}

#[test]
fn it_brakes_only_on_a_level_straight_that_leads_into_the_station() {
    for open in [four_in_a_row(1), CoasterGeometry::of(described_ride())] {
        let proposal = complete(&open, &Site::bare(&[])).unwrap();
        let station = proposal.layout.track().joints()[0].pose;
        let brakes = brakes_of(&proposal);
        assert!(brakes.len() > 10);
        for WalkStep { frame, .. } in brakes {
            assert!(
                (frame.pose.position - station.position).cross(station.forward).length() < 0.05
            );
        }
    }
}

#[test]
fn it_adds_a_block_for_each_train_that_needs_one() {
    for trains in 1..=4 {
        let open = four_in_a_row(trains);
        let layout = complete(&open, &Site::bare(&[])).unwrap().layout;
        let report = CoasterGeometry::new(layout, open.config).report(&Site::bare(&[]));
        // A long brake run may hold one more.
        assert!((trains..=trains.max(2) + 1).contains(&report.blocks.most_trains()), "{trains}");
        assert!(report.warnings.is_empty(), "{:?}", report.warnings);
    }
}

#[test]
fn a_train_that_would_stall_on_three_straights_is_driven_round() {
    let station = station_at(3.5).track().clone();
    let end = station.open_ends().next().unwrap();
    let poses = [12.0, 24.0, 36.0].map(|metres| station.outward(end).advanced(metres));
    let report = report_of(
        &completed(station.extended(end, &poses, Section::Plain, false).unwrap().track)
            .unwrap()
            .layout,
    );
    assert!(report.completes);
    assert!(report.warnings.is_empty(), "{:?}", report.warnings);
}
