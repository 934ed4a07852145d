//! Auto-complete from seeded open ends. `AIRTIME_ENDS=1000` runs the full geometry.

use std::cell::RefCell;
use std::f64::consts::{PI, TAU};
use std::time::Instant;

use glam::{DQuat, DVec3};

use super::*;
use crate::formats::Shelved;
use crate::math::Pose;
use crate::park::Park;
use crate::shaping::bridge::bridge;
use crate::track::Track;
use crate::track::testing::{START, seeded};
use crate::train::{GRAVITY, speed_after};

/// A station, and launched track from it to `end`, by way of the first waypoint that works.
fn track_to(end: &Pose, speed: f64) -> Track {
    let station = Park::new("").coasters.remove(0).track;
    let (tip, run_up) = (station.open_ends().next().unwrap(), end.advanced(-6.0));
    let start = station.outward(tip);
    let ways = (0..60).filter_map(|way| {
        let turn = DQuat::from_rotation_y(f64::from(way));
        let place = (start.position.midpoint(end.position)
            + turn * DVec3::X * (30.0 + 2.0 * f64::from(way)))
        .with_y(end.position.y + 15.0);
        let via = Pose::new(place, turn * DVec3::Z, DVec3::Y);
        let poses = [bridge(&start, &via)?, bridge(&via, &run_up)?, vec![*end]].concat();
        station.extended(tip, &poses, Section::Launch { speed }, false).ok()
    });
    let flaws = |track: &Track| {
        let report = CoasterGeometry::of(Layout::standard(track.clone())).report(&Site::bare(&[]));
        report
            .warnings
            .iter()
            .map(|warning| if warning.kind == WarningKind::HitsTrack { 100 } else { 1 })
            .sum::<u32>()
    };
    ways.take(6).map(|edit| edit.track).min_by_key(flaws).unwrap()
}

/// Whether a 4 g pull-out, begun at once, would take the riders into the ground or the track.
fn is_doomed(geometry: &CoasterGeometry, end: &Pose) -> bool {
    let (gap_at, site) = (geometry.layout.extent().end, Site::bare(&[]));
    let track = Obstacles::within(Area::EVERYWHERE, &geometry.layout, &site);
    let (mut pose, mut speed) =
        (*end, geometry.report(&Site::bare(&[])).passing(gap_at).unwrap().speed);
    let (right, mut along) = (pose.forward.cross(DVec3::Y).normalize(), 0.0);
    while pose.forward.y < 0.0 {
        let curvature = (4.0 - pose.slope().cos()) * GRAVITY / (speed * speed);
        pose = pose
            .advanced(0.1)
            .rotated(DQuat::from_axis_angle(right, curvature.min(1.0 / 3.5) * 0.1));
        (speed, along) = (speed_after(Section::Plain, pose.forward.y, speed, 0.1), along + 0.1);
        let meets_track = track
            .heartlines
            .near(pose.position, 3.0)
            .flatten()
            .any(|other| gap_at - other + along > OWN_TRACK);
        if pose.position.y < 1.8 || meets_track {
            return true;
        }
    }
    false
}

#[test]
fn nearly_every_open_end_is_completed_with_no_warning_on_the_new_track() {
    let count = std::env::var("AIRTIME_ENDS").map_or(100, |count| count.parse().unwrap());
    let outcomes = RefCell::new(Vec::new());
    let ends =
        ((0.0..250.0, 0.0..TAU, 2.0..50.0), (0.0..TAU, -PI / 3.0..PI / 3.0, -PI..PI), 5.0..25.0);
    seeded(count, ends, |((distance, bearing, height), (heading, slope, bank), speed)| {
        let place =
            DQuat::from_rotation_y(bearing) * DVec3::X * distance + DVec3::new(0.0, height, 20.0);
        let end = Pose {
            position: place,
            ..START.rotated(DQuat::from_rotation_y(heading) * DQuat::from_rotation_x(slope))
        }
        .rolled(bank);
        let geometry = CoasterGeometry::of(Layout::standard(track_to(&end, speed)));
        if is_doomed(&geometry, &end) {
            return;
        }
        let began = Instant::now();
        let outcome = complete(&geometry, &Site::bare(&[]));
        let took = began.elapsed();
        let sound = outcome.as_ref().is_ok_and(|proposal| {
            let report = CoasterGeometry::of(proposal.layout.clone()).report(&Site::bare(&[]));
            let new_from =
                report.run_distance(proposal.layout.leg(proposal.pieces.start).unwrap().start);
            report.completes && report.warnings.iter().all(|warning| warning.distance < new_from)
        });
        if !sound {
            println!(
                "{:?} from {place:.0}, slope {slope:.2}, bank {bank:.2}, launched at {speed:.0}",
                outcome.err()
            );
        }
        outcomes.borrow_mut().push((took, sound));
    });
    let mut outcomes = outcomes.into_inner();
    outcomes.sort();
    let (tried, sound) = (outcomes.len(), outcomes.iter().filter(|outcome| outcome.1).count());
    let (median, longest) = (outcomes[tried / 2].0, outcomes[tried - 1].0);
    println!(
        "{} left out; {sound} of {tried} completed; median {median:?}, longest {longest:?}",
        count as usize - tried
    );
    assert!(tried - sound <= tried.div_ceil(100) && (tried < 500 || sound * 100 >= tried * 99));
}

#[test]
fn a_gap_in_the_middle_of_a_ride_is_mended() {
    let whole = Shelved::example("Meadow Run").coasters.remove(0).track;
    for first in (whole.piece_count() / 4..whole.piece_count() - 4).step_by(5) {
        let broken = whole.without(&(first..first + 3)).unwrap();
        let mended = complete(&CoasterGeometry::of(Layout::standard(broken)), &Site::bare(&[]))
            .unwrap_or_else(|why| panic!("at {first}: {why}"));
        assert!(Report::of(&mended.layout).completes);
    }
}

#[test]
fn what_cannot_be_completed_is_explained() {
    let why = |track| {
        complete(&CoasterGeometry::of(Layout::standard(track)), &Site::bare(&[])).unwrap_err()
    };
    let whole = Shelved::example("Meadow Run").coasters.remove(0).track;
    assert_eq!(why(whole.clone()), Refusal::Closed);
    assert_eq!(
        why(whole.with_section(9, None).unwrap().with_section(5, None).unwrap()),
        Refusal::SeveralGaps
    );
    let nosedive = Pose::new(DVec3::new(90.0, 3.0, 0.0), DVec3::new(1.0, -1.5, 0.0), DVec3::Y);
    assert_eq!(why(track_to(&nosedive, 25.0)), Refusal::NoPullOut);
}
