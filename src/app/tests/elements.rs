//! Building with elements and changing them, each with a mouse and with a pointer and select.

use glam::DVec3;
use serde_json::json;

use super::tester::{Tester, assert_says, both};
use crate::editor::Quantity;
use crate::input::{Key, Panels, RIGHT};
use crate::math::Ray;
use crate::track::{Channel, Easing, Element, Parameter};

impl Tester {
    fn element(&self) -> Element {
        self.game.view().view.element().unwrap()
    }

    fn figure(&self, parameter: Parameter) -> f64 {
        self.game.view().view.value(Quantity::Element(parameter)).unwrap()
    }

    /// Takes hold of something and moves it up the view, without letting go.
    fn lift_up(&mut self, name: &str) {
        let way = if self.headset.is_some() { DVec3::Y * 0.04 } else { DVec3::NEG_Y * 20.0 };
        let to = self.place(name) + way;
        self.point(name);
        self.press();
        self.aim(RIGHT, to);
    }

    fn build_a_circuit(&mut self) {
        self.build_elements(&["Lift and drop", "Loop", "Airtime hill"]);
        self.select(&["Auto-complete", "Build", "Whole park"]);
    }
}

#[test]
fn a_described_ride_is_built_by_its_numbers_and_follows_its_lift() {
    for mut tester in both() {
        tester.select(&["New", "Elements", "Lift"]);
        tester.enter("Height", "40");
        tester.select(&["Build", "Curved drop"]);
        tester.enter("Steepness", "70");
        tester.select(&["Build", "Loop", "Left"]);
        tester.enter("Height", "28");
        tester.select(&["Build", "Inversions page", "Immelmann", "Build", "Basics page"]);
        tester.select(&["Airtime hill", "Build", "Airtime hill", "Build", "Helix"]);
        tester.enter("Turn", "540");
        let before = tester.select(&["Build", "Auto-complete", "Build", "Graph element 1"]);
        let after = tester.enter("Height", "45");
        assert_eq!(after["elements"], before["elements"]);
        assert_eq!(after["completes"], true);
        assert_eq!(after["warnings"], json!([]));
        assert!((tester.game.view().view.coaster().report.statistics.height - 48.5).abs() < 1.0);
    }
}

#[test]
fn the_rest_of_the_ride_follows_an_arrow_while_it_is_dragged() {
    for mut tester in both() {
        tester.build_a_circuit();
        let built = tester.track();
        tester.select(&["Graph element 1"]);
        tester.lift_up("Height handle");
        let view = tester.game.view().view;
        assert!(
            view.shown_coaster().report.statistics.top_speed
                > view.coaster().report.statistics.top_speed + 0.3
        );
        assert!(view.shown_layout().is_closed());
        assert_eq!(tester.track(), built);
    }
}

#[test]
fn undo_takes_a_drag_back_in_one_step_and_keeps_the_selection() {
    for mut tester in both() {
        tester.build_a_circuit();
        let built = tester.track();
        tester.select(&["Graph element 1"]);
        tester.lift_up("Height handle");
        tester.release();
        assert_ne!(tester.track(), built);
        assert_eq!(tester.select(&["Undo"])["element"], "lift_and_drop");
        assert_eq!(tester.track(), built);
    }
}

#[test]
fn an_element_on_offer_is_changed_by_its_arrow_and_is_still_only_offered() {
    for mut tester in both() {
        tester.select(&["New", "Elements", "Lift"]);

        tester.lift_up("Height handle");
        assert_eq!(tester.release()["pieces"], 1);
        assert!(tester.figure(Parameter::Height) > 30.4);
    }
}

#[test]
fn no_panel_hides_an_arrow_of_the_element_on_offer_in_a_headset() {
    let mut tester = Tester::in_a_headset();
    tester.select(&["New", "Elements"]);
    let head = tester.head().unwrap().position;
    for element in ["Lift", "Curved drop", "Loop", "Airtime hill", "Helix"] {
        tester.select(&[element]);
        for (name, arrow) in tester.game.places() {
            let sight = Ray { origin: head, direction: (arrow - head).normalize() };
            let is_covered = tester.game.ui.part_under(RIGHT, &sight).is_some();
            assert!(!(name.ends_with(" handle") && is_covered), "{name} of {element}");
        }
        tester.select(&["Build"]);
    }
}

#[test]
fn an_element_is_selected_on_the_track() {
    for mut tester in both() {
        tester.build_elements(&["Lift and drop", "Loop"]);
        assert_eq!(tester.select(&["element 1"])["element"], "lift_and_drop");
    }
}

#[test]
fn elements_are_inserted_replaced_moved_and_deleted_from_the_panel() {
    let mut tester = Tester::at_a_desk();
    tester.build_a_circuit();
    let mut middle_after = |buttons: &[&str]| {
        let state = tester.select(buttons);
        assert_eq!(state["closed"], true);
        let all = state["elements"].as_array().unwrap();
        json!(all[2..all.len() - 1])
    };
    assert_eq!(
        middle_after(&["Graph element 2", "Insert after", "Banked turn", "Build", "Back"]),
        json!(["loop", "banked_turn", "airtime_hill"])
    );
    assert_eq!(middle_after(&["Later"]), json!(["loop", "airtime_hill", "banked_turn"]));
    assert_eq!(
        middle_after(&["Replace", "Helix", "Build"]),
        json!(["loop", "airtime_hill", "helix"])
    );
    assert_eq!(middle_after(&["Previous element", "Delete"]), json!(["loop", "helix"]));
}

#[test]
fn elements_are_added_at_the_home_end() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift and drop"]);
    let state = tester.select(&[
        "Which end",
        "Brake run",
        "Build",
        "Banked turn",
        "Build",
        "Auto-complete",
        "Build",
    ]);
    assert_eq!(
        state["elements"],
        json!(["station", "lift_and_drop", "closing_stretch", "banked_turn", "brake_run"])
    );
    assert_eq!(state["completes"], true);
}

#[test]
fn an_element_that_no_longer_fits_is_kept_and_marked() {
    let mut tester = Tester::at_a_desk();
    tester.build_a_circuit();
    let before = tester.select(&["Graph element 1"]);
    assert_eq!(tester.enter("Height", "12")["elements"], before["elements"]);
    assert_eq!(tester.game.view().view.coaster().misfits[0].kind.name(), "Loop");
}

#[test]
fn a_figure_that_is_out_of_range_is_brought_into_it_with_a_word() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift and drop"]);
    tester.select(&["Banked turn"]);
    assert_says(&tester.enter("Force", "9")["notice"], "Force goes from 1.1 g to 4.0 g");
    assert_eq!(tester.figure(Parameter::Force), 4.0);
}

#[test]
fn auto_gives_a_figure_back_to_the_speed() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift and drop"]);
    tester.select(&["Loop"]);
    let suited = tester.figure(Parameter::Height);
    tester.select(&["Height less", "Height auto"]);
    assert_eq!(tester.figure(Parameter::Height), suited);
}

#[test]
fn bending_an_element_by_hand_makes_it_hand_shaped_and_undo_turns_it_back() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift and drop", "Airtime hill"]);
    assert_eq!(tester.select(&["Shape", "element 2", "Bank more"])["elements"][2], "hand_shaped");
    assert_eq!(tester.select(&["Undo"])["elements"][2], "airtime_hill");
}

#[test]
fn elements_are_saved_and_loaded() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift and drop", "Loop", "By force"]);
    let built = tester.track();
    tester.select(&["Save"]);
    assert_eq!(tester.restarted().track(), built);
}

#[test]
fn the_track_follows_a_key_that_is_dragged_on_the_graph() {
    for mut tester in both() {
        tester.build_elements(&["Lift and drop", "By force"]);
        tester.select(&["Graph element 2"]);
        let before = tester.element().curves.keys(Channel::Vertical)[1];
        let tip = |tester: &Tester| {
            tester.game.view().view.shown_layout().track().joints().last().unwrap().pose.position.y
        };
        let tip_before = tip(&tester);
        tester.lift_up("Key 1");
        assert!(tip(&tester) > tip_before + 0.5);
        tester.release();
        assert!(
            tester.track().elements()[1].element.curves.keys(Channel::Vertical)[1].value
                > before.value
        );
    }
}

#[test]
fn a_key_is_added_eased_typed_and_deleted() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift and drop"]);
    tester.select(&["By force", "Roll rate curve", "Force plot", "Linear easing"]);
    tester.enter("Roll rate", "45");
    let key = tester.element().curves.keys(Channel::RollRate)[1];
    assert_eq!((key.value, key.easing), (45.0, Easing::Linear));
    tester.select(&["Delete key"]);
    assert_eq!(tester.element().curves.keys(Channel::RollRate).len(), 2);
}

#[test]
fn by_force_is_built_as_it_is_offered_at_a_new_station() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Elements", "By force"]);
    assert_eq!(tester.key(Key::Enter)["elements"], json!(["station", "force_section"]));
}

#[test]
fn an_offer_that_is_refused_stays_on_offer_with_its_figures() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New", "Elements", "Loop"]);
    tester.enter("Height", "17");
    assert_eq!(tester.key(Key::Enter)["element"], "loop");
    assert_eq!(tester.figure(Parameter::Height), 17.0);
}

#[test]
fn undo_takes_back_an_offer_and_leaves_what_is_built() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift and drop"]);
    assert_eq!(tester.select(&["Loop", "Undo"])["elements"], json!(["station", "lift_and_drop"]));
}

#[test]
fn a_figure_that_is_opened_and_left_as_it_was_stays_on_auto() {
    let mut tester = Tester::at_a_desk();
    tester.build_elements(&["Lift and drop"]);
    tester.select(&["Loop", "Height value", "Graph plot"]);
    assert_eq!(tester.element().set[Parameter::Height], None);
}
