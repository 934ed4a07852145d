//! Tracks, seeded generators and assertions for tests.

use std::f64::consts::TAU;
use std::fmt::Debug;

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{Bend, Joint, Profile, Section, Track};
use crate::catalog::{Catalog, StationSize};
use crate::math::Pose;
use crate::park::{Coaster, Park};

/// Level and facing -Z, well above the ground.
pub const START: Pose =
    Pose { position: DVec3::new(0.0, 60.0, 0.0), forward: DVec3::NEG_Z, up: DVec3::Y };

/// A made-up type of coaster, larger in every way than the catalog's first.
pub const WIDE_PROFILE: Profile = Profile {
    heartline: 1.5,
    gauge: 1.65,
    envelope: 2.0,
    hangs: false,
    min_radius: 3.5,
    station: StationSize { floor: 0.32, edge: 1.3, half_width: 4.8, eaves: 3.4 },
};

/// A coaster of the type that has this id, with its usual train.
pub fn coaster_of(kind: &str, track: Track) -> Coaster {
    let catalog = Catalog::builtin();
    let kind = catalog.coaster_types.stock(kind);
    let mut coaster = Coaster::new("Test", track);
    coaster.change_type(kind.clone(), catalog.usual_style(&kind));
    coaster
}

fn example_park(name: &str) -> Park {
    crate::formats::examples::example(name)
}

/// The example park that has some of everything.
pub fn showcase() -> Park {
    example_park("Lakeside Park")
}

/// The first coaster of an example park.
pub fn example_coaster(park: &str) -> Coaster {
    example_park(park).coasters.remove(0)
}

pub fn hand_shaped_examples() -> [Coaster; 3] {
    ["Meadow Run", "Loop Garden", "High Ridge"].map(example_coaster)
}

/// A bend, with its angles in degrees.
pub fn bend(turn: f64, incline: f64, bank: f64, length: f64) -> Bend {
    Bend { turn: turn.to_radians(), incline: incline.to_radians(), bank: bank.to_radians(), length }
}

/// Open, plain track from [`START`].
pub fn track_of(bends: &[Bend]) -> Track {
    let mut joints = vec![Joint::new(START, Some(Section::Plain))];
    for shape in bends {
        let poses = shape.lay(&joints[joints.len() - 1].pose);
        joints.extend(poses.into_iter().map(|pose| Joint::new(pose, Some(Section::Plain))));
    }
    joints.last_mut().unwrap().piece = None;
    Track::new(joints).unwrap()
}

/// A track with the sections of some pieces changed.
pub fn with_sections(mut track: Track, sections: &[(usize, Section)]) -> Track {
    for &(piece, section) in sections {
        track = track.with_section(piece, Some(section)).unwrap();
    }
    track
}

/// Open track that makes one steady bend in `count` equal pieces.
pub fn steady(start: Pose, whole: Bend, count: usize) -> Track {
    let joint = |index| {
        let pose = whole.pose_at(&start, index as f64 / count as f64);
        Joint::new(pose, (index < count).then_some(Section::Plain))
    };
    Track::new((0..=count).map(joint).collect()).unwrap()
}

/// A closed ring of eight pieces that together make `whole`.
pub fn ring(start: Pose, whole: Bend) -> Track {
    Track::new(steady(start, whole, 8).joints()[..8].to_vec()).unwrap()
}

/// A closed, level right-hand circle with a steady bank.
pub fn circle(radius: f64, bank: f64) -> Track {
    ring(START.rolled(bank), bend(360.0, 0.0, 0.0, TAU * radius))
}

/// Bends of up to 90 degrees, with radii from 5 m and roll up to 20 degrees a metre.
pub fn any_bend() -> impl Strategy<Value = Bend> {
    let choices = (0.0..TAU, 0.0..1.0, -1.0..1.0, 3.0..20.0_f64);
    choices.prop_map(|(direction, sharpness, roll, length)| {
        let angle = sharpness * (length / 5.0).to_degrees().min(89.0);
        let bank = roll * (20.0 * length).min(89.0);
        bend(angle * direction.cos(), angle * direction.sin(), bank, length)
    })
}

/// Open track that wanders freely, so it is often vertical or inverted.
pub fn any_track() -> impl Strategy<Value = Track> {
    prop::collection::vec(any_bend(), 2..8).prop_map(|bends| track_of(&bends))
}

/// Checks a property on the same cases every time.
pub fn seeded<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let rng_seed = RngSeed::Fixed(2026);
    let config = Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        check(value);
        Ok(())
    });
    outcome.unwrap();
}

/// A value that [`assert_near`] can compare.
pub trait Comparable: Copy + Debug {
    fn distance_to(self, other: Self) -> f64;
}

impl Comparable for f64 {
    fn distance_to(self, other: Self) -> f64 {
        (self - other).abs()
    }
}

impl Comparable for DVec3 {
    fn distance_to(self, other: Self) -> f64 {
        self.distance(other)
    }
}

/// Fails unless two values are less than `tolerance` apart.
#[track_caller]
pub fn assert_near<T: Comparable>(actual: T, expected: T, tolerance: f64) {
    let is_near = actual.distance_to(expected) < tolerance;
    assert!(is_near, "{actual:?} is not within {tolerance} of {expected:?}");
}
