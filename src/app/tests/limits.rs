//! A park that is full refuses more, and can still be saved and opened.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::tester::{Tester, assert_says};
use crate::catalog::Catalog;
use crate::formats::park_file;
use crate::input::Key;
use crate::math::Pose;
use crate::park::land::{Path, Paving, Prop};
use crate::park::limits::{MOST_METRES, MOST_PROPS};
use crate::park::{Coaster, Park};
use crate::track::{Joint, Section, Track};

/// They have opened a new park to which `fill` has added.
fn in_a_park(fill: impl FnOnce(&mut Park)) -> Tester {
    let mut park = Park::new("Full");
    fill(&mut park);
    let mut tester = Tester::at_a_desk();
    let path = tester.folder.path().join("Full.ron");
    park_file::write(&park, &path).unwrap();
    tester.game.open_dropped(&path);
    assert_eq!(tester.settle()["park"], "Full");
    tester
}

#[test]
fn scenery_past_the_limit_is_refused() {
    let mut tester = in_a_park(|park| {
        let flowers = Catalog::builtin().scenery.stock("flowers");
        let place = |number: usize| {
            DVec2::new((number % 600) as f64 - 300.0, -300.0 + (number / 600) as f64)
        };
        let props =
            (0..MOST_PROPS).map(|number| Prop::new(flowers.clone(), place(number), 0.0, 0.3));
        park.land.scenery = props.collect();
    });
    let state = tester.select(&["Scenery", "Oak", "park centre"]);
    assert_says(&state["notice"], "The park is full: it may have 100000 pieces of scenery.");
    assert_eq!(state["unsaved"], false);
}

#[test]
fn path_past_the_limit_is_refused() {
    let mut tester = in_a_park(|park| {
        let points = Arc::from([DVec2::new(-250.0, -300.0), DVec2::new(250.0, -300.0)]);
        *park.land.paths_mut() = vec![
            Path { width: 1.0, points, paving: Paving::default() };
            (MOST_METRES / 500.0) as usize
        ];
    });
    tester.select(&["Land", "Path"]);
    let state = tester.drag("park centre", tester.place("start"));
    assert_says(&state["notice"], "metres of path");
    assert_eq!(state["unsaved"], false);
}

#[test]
fn track_past_the_limit_is_refused_and_the_park_still_saves() {
    let mut tester = in_a_park(|park| {
        // Too high for supports, which would only take time.
        let row = |row: u32| {
            (0..=25).map(move |step: u32| {
                let position = DVec3::new(10.0 * f64::from(row), 300.0, -399.93 * f64::from(step));
                Joint::new(Pose { position, ..Pose::ORIGIN }, (step < 25).then_some(Section::Plain))
            })
        };
        park.coasters
            .push(Coaster::new("Long", Track::new((0..10).flat_map(row).collect()).unwrap()));
    });
    tester.select(&["Straight"]);
    let state = tester.key(Key::Enter);
    assert_says(&state["notice"], "metres of track");
    assert_eq!(state["pieces"], 1);
    assert_says(&tester.ctrl(Key::S)["notice"], "Saved");
}
