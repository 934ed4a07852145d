use std::path::Path;

use super::control::Control;
use super::*;
use crate::math::{Pose, Ray};

struct NoPanels;

impl Panels for NoPanels {
    fn covers_pixel(&self, _: glam::Vec2) -> bool {
        false
    }

    fn part_under(&self, _: usize, _: &Ray) -> Option<PanelPart> {
        None
    }

    fn is_menu_open(&self) -> bool {
        false
    }
}

const RIDING: Activity = Activity::Riding { is_waiting: true };

fn during(activity: Activity) -> InputContext {
    InputContext { activity, ..InputContext::default() }
}

fn triggered(input: &mut Input, press: KeyPress, activity: Activity) -> Vec<Action> {
    let events = vec![KeyboardEvent::Press(press)];
    let devices = Devices::Desktop(DesktopInput { events, ..DesktopInput::default() });
    let frame = FrameInput { seconds: 0.01, focused: true, devices };
    input.read(&frame, during(activity), &NoPanels).triggered
}

#[test]
fn a_key_does_what_suits_the_moment() {
    let mut input = Input::new(Bindings::default());
    assert_eq!(
        triggered(&mut input, KeyPress::of(Key::Enter), Activity::Building),
        [Action::Build]
    );
    assert_eq!(triggered(&mut input, KeyPress::of(Key::Enter), RIDING), [Action::Go]);
    assert_eq!(
        triggered(&mut input, KeyPress::of(Key::Enter), Activity::Dialog),
        [Action::Confirm]
    );
}

#[test]
fn a_held_key_answers_only_one_question() {
    let held = KeyPress { repeat: true, ..KeyPress::of(Key::Enter) };
    assert_eq!(triggered(&mut Input::new(Bindings::default()), held, Activity::Dialog), []);
}

#[test]
fn a_changed_key_changes_both_what_is_done_and_what_the_hint_says() {
    let mut input = Input::new(Bindings::default());
    input.bindings.rebind(Control::Key(Key::Space), Control::Key(Key::X));
    assert_eq!(triggered(&mut input, KeyPress::of(Key::X), RIDING), [Action::Go]);
    assert_eq!(triggered(&mut input, KeyPress::of(Key::Space), RIDING), []);
    assert_eq!(input.bindings.fill("Press {Go} to go."), "Press X to go.");
}

#[test]
fn on_azerty_the_top_row_picks_tools() {
    let mut input = Input::new(Bindings::default());
    let legends = [(Key::Quote, Key::Num4, 4), (Key::Minus, Key::Num6, 6)];
    for (key, place, tool) in legends {
        let press = KeyPress { place, ..KeyPress::of(key) };
        assert_eq!(triggered(&mut input, press, Activity::Building), [Action::Tool(tool)]);
    }
}

#[test]
fn on_azerty_the_key_that_walks_forward_pans_forward_and_still_undoes_with_ctrl() {
    let mut input = Input::new(Bindings::default());
    let z = KeyPress { place: Key::W, ..KeyPress::of(Key::Z) };
    assert_eq!(triggered(&mut input, z, Activity::Building), [Action::Pan(Direction::Forward)]);
    assert_eq!(
        triggered(&mut input, KeyPress { ctrl: true, ..z }, Activity::Building),
        [Action::Undo]
    );
}

#[test]
fn a_changed_button_changes_the_controllers_label() {
    let mut bindings = Bindings::default();
    bindings.rebind(Control::MenuButton, Control::Grip);
    let tool = ToolLabels { select: "Select", adjust: None };
    let label = bindings.label(&Controller::at_rest(Pose::ORIGIN), &during(RIDING), tool);
    assert!(
        label.contains(&LabelLine { name: "Grip", text: "Leave the ride".into() }),
        "{label:?}"
    );
}

#[test]
fn a_hint_names_chords_buttons_and_the_four_keys() {
    let text = Bindings::default().fill("{Orbit}-drag orbits, {Move} walks, and {SaveAs} saves.");
    assert_eq!(text, "Right-drag orbits, WASD walks, and Ctrl+Shift+S saves.");
}

/// The actions that are named in braces, in the strings of the files under a folder.
fn placeholders(folder: &Path, found: &mut Vec<String>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            placeholders(&path, found);
            continue;
        }
        let source = std::fs::read_to_string(path).unwrap();
        let strings = source.lines().flat_map(|line| line.split('"').skip(1).step_by(2));
        let braced = strings
            .flat_map(|text| text.split('{').skip(1))
            .filter_map(|rest| rest.split_once('}'));
        let is_action =
            |name: &&str| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        found.extend(
            braced.map(|(name, _)| name).filter(is_action).map(|name| format!("{{{name}}}")),
        );
    }
}

#[test]
fn every_action_that_a_hint_names_has_a_control() {
    let mut found = Vec::new();
    placeholders(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut found);
    assert!(found.len() > 20);
    for placeholder in found {
        assert_ne!(Bindings::default().fill(&placeholder), placeholder);
    }
}
