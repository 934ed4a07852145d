//! Enter takes the answer that is highlighted.

use serde_json::Value;

use super::tester::Tester;
use crate::input::Key;

/// They have asked to save a new park under the name of one that has many pieces.
fn about_to_replace_a_park() -> Tester {
    let mut tester = Tester::at_a_desk();
    tester.save_as("One");
    tester.select(&["New"]);
    tester.save_as("One");
    tester
}

fn pieces_saved(tester: &Tester) -> usize {
    tester.saved("One.ron").coasters[0].track.piece_count()
}

#[test]
fn a_second_enter_does_not_replace_a_park() {
    let mut tester = about_to_replace_a_park();
    assert_eq!(tester.settle()["highlighted"], "Cancel");
    assert_eq!(tester.key(Key::Enter)["dialog"], Value::Null);
    assert!(pieces_saved(&tester) > 1);
}

#[test]
fn an_arrow_moves_the_highlight_and_enter_follows_it() {
    let mut tester = about_to_replace_a_park();
    assert_eq!(tester.key(Key::ArrowLeft)["highlighted"], "Replace");
    tester.key(Key::Enter);
    assert_eq!(pieces_saved(&tester), 1);
}

#[test]
fn tab_goes_round_the_answers() {
    let mut tester = Tester::at_a_desk();
    tester.build(&["Straight"]);
    tester.select(&["New"]);
    let highlights = [(); 3].map(|()| tester.key(Key::Tab)["highlighted"].take());
    assert_eq!(highlights, ["Cancel", "Don't save", "Save"]);
}

#[test]
fn enter_closes_each_dialog_whose_highlighted_answer_only_closes_it() {
    let mut tester = Tester::at_a_desk();
    for (button, highlighted) in [("Load", "Cancel"), ("Export", "Cancel"), ("Settings", "Done")] {
        assert_eq!(tester.select(&[button])["highlighted"], highlighted);
        assert_eq!(tester.key(Key::Enter)["dialog"], Value::Null, "{button}");
    }
}

#[test]
fn an_empty_name_is_not_taken() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Save as"]);
    tester.key(Key::Backspace);
    assert_eq!(tester.key(Key::Enter)["dialog"], "Save the park as");
}
