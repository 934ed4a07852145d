//! The window's layout, its tool tips, its text fields and its views.

use glam::{DVec3, Vec2};

use super::tester::{PIECE, Tester, assert_says};
use crate::input::{Key, KeyPress, KeyboardEvent, Panels, RIGHT};

fn in_a_small_window() -> Tester {
    let mut tester = Tester::at_a_desk();
    tester.mouse.size = Vec2::new(1280.0, 720.0);
    tester.settle();
    tester
}

#[test]
fn the_interface_covers_at_most_a_quarter_of_a_small_window() {
    let mut tester = in_a_small_window();
    let journey = [
        "Whole park",
        PIECE,
        "Joints",
        "Stretch",
        "Draw",
        "Coaster",
        "Trains",
        "Look",
        "Position",
        "Land",
        "Scenery",
        "Rides",
        "New",
        "Elements",
        "Lift and drop",
        "Build",
        "Inversions page",
        "Immelmann",
        "Build",
        "Basics page",
        "Airtime hill",
        "Build",
        "By force",
        "Build",
        "Auto-complete",
        "Build",
        "Graph element 2",
        "Next element",
        "Next element",
    ];
    for button in journey {
        tester.select(&[button]);
        tester.mouse.cursor = None;
        tester.settle();
        let share = tester.game.ui.share_of_window();
        assert!(share <= 0.25, "{share} after {button}");
    }
}

#[test]
fn every_button_of_the_toolbar_is_in_a_small_window() {
    let tester = in_a_small_window();
    assert!(tester.place("New").x > 15.0);
    assert!(tester.place("Ride").x < 1255.0);
}

#[test]
fn a_button_has_a_tool_tip_with_its_key() {
    let mut tester = Tester::at_a_desk();
    tester.point("Save");
    assert_says(&tester.wait(1)["tool_tip"], "Save (Ctrl+S) Save this park.");
}

#[test]
fn the_second_click_of_a_double_click_removes_nothing() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift and drop", "Loop"]);
    tester.select(&["Graph element 2"]);
    let delete = tester.place("Delete");
    // A press on the palette, in the very place where Delete then comes back.
    tester.select(&["Insert after"]);
    tester.aim(RIGHT, delete + DVec3::new(-4.0, 0.0, 0.0));
    tester.press();
    tester.release();
    while !tester.game.places().contains_key("Delete") {
        tester.key(Key::Escape);
    }
    tester.press();
    assert_eq!(tester.release()["elements"][2], "loop");
}

impl Tester {
    fn shift(&mut self, key: Key) {
        self.mouse.events.push(KeyboardEvent::Press(KeyPress { shift: true, ..KeyPress::of(key) }));
        self.settle();
    }

    fn name_after_typing(keys: impl FnOnce(&mut Self)) -> String {
        let mut tester = Self::at_a_desk();
        tester.select(&["Rename"]);
        keys(&mut tester);
        tester.key(Key::Enter);
        tester.park().coasters[0].name.clone()
    }
}

#[test]
fn the_caret_moves_and_typing_goes_in_at_it() {
    let name = Tester::name_after_typing(|tester| {
        tester.key(Key::Home);
        tester.type_text("Thé ");
        tester.key(Key::Delete);
        tester.ctrl(Key::ArrowRight);
        tester.key(Key::Backspace);
    });
    assert_eq!(name, "Thé edKite");
}

#[test]
fn shift_selects_and_typing_replaces_the_selection() {
    let name = Tester::name_after_typing(|tester| {
        tester.key(Key::End);
        for _ in 0..4 {
            tester.shift(Key::ArrowLeft);
        }
        tester.type_text("Hawk");
    });
    assert_eq!(name, "Red Hawk");
}

#[test]
fn a_click_puts_the_caret_where_it_is() {
    let name = Tester::name_after_typing(|tester| {
        tester.select(&["Text field"]);
        tester.type_text("s");
    });
    assert_eq!(name, "Red Kites");
}

#[test]
fn cut_text_goes_to_the_clipboard_and_undo_brings_it_back() {
    let name = Tester::name_after_typing(|tester| {
        tester.ctrl(Key::X);
        assert_eq!(tester.game.take_copied_text().as_deref(), Some("Red Kite"));
        tester.ctrl(Key::Z);
    });
    assert_eq!(name, "Red Kite");
}

#[test]
fn a_figure_is_typed_in_place_with_the_graph_in_view_and_a_click_elsewhere_takes_it() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Elements", "Lift", "Height value"]);
    tester.type_text("22,5 m");
    assert!(tester.game.places().contains_key("Graph plot"));
    tester.select(&["Build"]);
    assert!((tester.track().joints().last().unwrap().pose.position.y - 26.0).abs() < 0.01);
}

#[test]
fn the_wheel_zooms_toward_the_track_that_it_points_at_and_never_through_it() {
    let mut tester = Tester::at_a_desk();
    let pixel = tester.place(PIECE);
    tester.point(PIECE);
    let point = tester.game.view().editor.pointed_at().unwrap();
    for _ in 0..60 {
        tester.mouse.wheel = 1.0;
        tester.settle();
    }
    assert!(
        (3.0..25.0).contains(&tester.eye().distance(point)),
        "{}",
        tester.eye().distance(point)
    );
    assert!(tester.place(PIECE).distance(pixel) < 150.0);
}

#[test]
fn the_whole_park_is_framed_clear_of_the_panels() {
    for example in ["Meadow Run", "Loop Garden", "High Ridge"] {
        let mut tester = in_a_small_window();
        tester.select(&["Load", &format!("{example} (example)")]);
        tester.key(Key::F);
        for (name, place) in
            tester.game.places().into_iter().filter(|(name, _)| name.starts_with("joint"))
        {
            assert!(
                !tester.game.ui.covers_pixel(place.truncate().as_vec2()),
                "{name} of {example}"
            );
        }
    }
}

#[test]
fn the_graph_zooms_in_on_part_of_the_ride() {
    let mut tester = Tester::at_a_desk();
    let distance_a_little_right = |tester: &mut Tester| {
        tester.aim(RIGHT, tester.place("Graph plot") + DVec3::X * 100.0);
        tester.game.view().view.distance_of_interest().unwrap()
    };
    let whole = distance_a_little_right(&mut tester);
    tester.select(&["Graph in"]);
    assert!(distance_a_little_right(&mut tester) < whole - 20.0);
}

#[test]
fn the_tape_measures_a_lift_from_the_side() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift"]);
    tester.select(&["Side"]);
    tester.drag("Board element 1", tester.place("Board end"));
    let [from, to] = tester.game.ui.tape().unwrap();
    assert!((to.y - from.y - 30.0).abs() < 0.05, "{from} to {to}");
}

#[test]
fn the_beads_of_the_joints_do_not_overlap() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Load", "Loop Garden (example)", "Joints"]);
    let eye = tester.eye().as_vec3a();
    let sights: Vec<_> = tester
        .game
        .scene()
        .handles
        .iter()
        .map(|bead| (bead.world_from_mesh.translation - eye).normalize())
        .collect();
    assert!(sights.len() > 15);
    for (index, sight) in sights.iter().enumerate() {
        assert!(sights[..index].iter().all(|other| other.distance(*sight) > 0.02));
    }
}
