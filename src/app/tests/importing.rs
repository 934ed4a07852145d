//! A spline's preview, and what can be done from it.

use std::f64::consts::TAU;

use super::tester::{Tester, assert_says, both};

/// A level arc of 60 m radius, in a file that is dropped on the window.
fn drop_arc(tester: &mut Tester, name: &str, units_a_metre: f64, metres: u32) -> serde_json::Value {
    let row = |metre: u32| {
        let (sine, cosine) = (f64::from(metre) / 60.0).sin_cos();
        let [x, y, z] = [60.0 * cosine, 3.0, 60.0 * sine].map(|value| value * units_a_metre);
        format!("{x},{y},{z}\n")
    };
    let path = tester.folder.path().join(name);
    std::fs::write(&path, String::from_iter((0..=metres).map(row))).unwrap();
    tester.game.open_dropped(&path);
    tester.settle()
}

#[test]
fn a_file_in_other_units_is_mended_in_its_preview() {
    for mut tester in both() {
        let before = tester.park().clone();
        assert_says(&drop_arc(&mut tester, "Ring.txt", 100.0, 376)["dialog"], "Import a track");
        assert!(!tester.has_place("Open as a park"));
        tester.select(&["Units cm"]);
        assert!(*tester.park() == before);

        tester.select(&["Open as a park"]);
        let layout = tester.park().coasters[0].layout();
        assert!(layout.is_closed() && (layout.length() - TAU * 60.0).abs() < 2.0);
    }
}

#[test]
fn an_element_is_placed_at_the_open_end() {
    for mut tester in both() {
        let length = |tester: &Tester| tester.park().coasters[0].layout().length();
        tester.build_elements(&["Launch"]);
        let before = length(&tester);
        drop_arc(&mut tester, "Bend.csv", 1.0, 30);
        tester.select(&["Add to my coaster", "Build"]);
        assert!((29.0..60.0).contains(&(length(&tester) - before)), "{}", length(&tester) - before);
    }
}
