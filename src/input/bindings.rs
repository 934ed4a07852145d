//! The one table of what each control does, and when.

use super::action::{Action, Caret, Direction};
use super::context::InputContext as When;
use super::control::Control;
use super::devices::Key;

#[derive(Clone, Copy)]
pub struct Binding {
    pub when: fn(&When) -> bool,
    pub control: Control,
    pub action: Action,
    /// What a controller's label says of it. Where it is empty, the tool in hand has the word,
    /// or there is nothing to say.
    pub label: &'static str,
}

/// A control does what the first of its rows says whose condition holds. A hint names the control
/// in an action's first row.
#[derive(Clone)]
pub struct Bindings(pub(super) Vec<Binding>);

impl Default for Bindings {
    fn default() -> Self {
        Self(TABLE.to_vec())
    }
}

impl Bindings {
    pub fn find(&self, control: Control, context: &When) -> Option<&Binding> {
        self.0.iter().find(|binding| binding.control == control && (binding.when)(context))
    }

    pub fn action(&self, control: Control, context: &When) -> Option<Action> {
        self.find(control, context).map(|binding| binding.action)
    }

    pub fn rows(&self) -> &[Binding] {
        &self.0
    }

    /// Moves everything that one control does to another.
    #[cfg(test)]
    pub fn rebind(&mut self, from: Control, to: Control) {
        for binding in self.0.iter_mut().filter(|binding| binding.control == from) {
            binding.control = to;
        }
    }
}

const fn bind(when: fn(&When) -> bool, control: Control, action: Action) -> Binding {
    Binding { when, control, action, label: "" }
}

const fn key(when: fn(&When) -> bool, key: Key, action: Action) -> Binding {
    bind(when, Control::Key(key), action)
}

const fn place(when: fn(&When) -> bool, key: Key, action: Action) -> Binding {
    bind(when, Control::Place(key), action)
}

impl Binding {
    const fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }
}

pub(super) const TABLE: &[Binding] = &[
    key(When::always, Key::Escape, Action::Cancel),
    key(When::always, Key::F3, Action::ToggleFrameTimes),
    bind(When::always, Control::Ctrl(Key::Q), Action::Quit),
    key(When::in_dialog, Key::Enter, Action::Confirm),
    key(When::typing, Key::Backspace, Action::Erase(Caret::Left)),
    key(When::typing, Key::Delete, Action::Erase(Caret::Right)),
    key(When::typing, Key::ArrowLeft, Action::MoveCaret(Caret::Left)),
    key(When::typing, Key::ArrowRight, Action::MoveCaret(Caret::Right)),
    key(When::typing, Key::Home, Action::MoveCaret(Caret::Start)),
    key(When::typing, Key::End, Action::MoveCaret(Caret::End)),
    bind(When::typing, Control::Ctrl(Key::Backspace), Action::Erase(Caret::WordLeft)),
    bind(When::typing, Control::Ctrl(Key::Delete), Action::Erase(Caret::WordRight)),
    bind(When::typing, Control::Ctrl(Key::ArrowLeft), Action::MoveCaret(Caret::WordLeft)),
    bind(When::typing, Control::Ctrl(Key::ArrowRight), Action::MoveCaret(Caret::WordRight)),
    bind(When::typing, Control::Ctrl(Key::X), Action::Cut),
    key(When::in_dialog, Key::Tab, Action::NextAnswer),
    key(When::in_dialog, Key::ArrowRight, Action::NextAnswer),
    key(When::in_dialog, Key::ArrowLeft, Action::PreviousAnswer),
    bind(When::playing, Control::Ctrl(Key::S), Action::Save),
    bind(When::playing, Control::CtrlShift(Key::S), Action::SaveAs),
    // Keys, while building.
    bind(When::building, Control::Ctrl(Key::N), Action::NewPark),
    bind(When::building, Control::Ctrl(Key::O), Action::Load),
    bind(When::building_or_typing, Control::Ctrl(Key::Z), Action::Undo),
    bind(When::building, Control::Ctrl(Key::Y), Action::Redo),
    bind(When::building, Control::CtrlShift(Key::Z), Action::Redo),
    bind(When::building_or_typing, Control::Ctrl(Key::A), Action::SelectAll),
    bind(When::building_or_typing, Control::Ctrl(Key::C), Action::Copy),
    bind(When::building, Control::Ctrl(Key::V), Action::Paste),
    // Those that go by place come first, since on AZERTY the sixth key says "-".
    place(When::building, Key::Num1, Action::Tool(1)),
    place(When::building, Key::Num2, Action::Tool(2)),
    place(When::building, Key::Num3, Action::Tool(3)),
    place(When::building, Key::Num4, Action::Tool(4)),
    place(When::building, Key::Num5, Action::Tool(5)),
    place(When::building, Key::Num6, Action::Tool(6)),
    place(When::building, Key::Num7, Action::Tool(7)),
    place(When::building, Key::Num8, Action::Tool(8)),
    place(When::building, Key::Num9, Action::Tool(9)),
    place(When::building, Key::Num0, Action::Tool(10)),
    place(When::building, Key::W, Action::Pan(Direction::Forward)),
    place(When::building, Key::A, Action::Pan(Direction::Left)),
    place(When::building, Key::S, Action::Pan(Direction::Back)),
    place(When::building, Key::D, Action::Pan(Direction::Right)),
    key(When::building, Key::Delete, Action::Delete),
    key(When::building, Key::Backspace, Action::Delete),
    key(When::building, Key::B, Action::AutoBank),
    key(When::building, Key::C, Action::AutoComplete),
    key(When::building, Key::M, Action::MakeItWork),
    key(When::building, Key::Enter, Action::Build),
    key(When::building, Key::Space, Action::Build),
    key(When::building, Key::J, Action::JoinEnds),
    key(When::building, Key::R, Action::Ride),
    key(When::building, Key::V, Action::Walk),
    key(When::building, Key::E, Action::ShowOpenEnd),
    key(When::building, Key::F, Action::ShowWholePark),
    key(When::building, Key::P, Action::TogglePlan),
    key(When::building, Key::O, Action::ToggleSide),
    key(When::building, Key::G, Action::ToggleGraph),
    key(When::building, Key::Home, Action::ShowWholePark),
    key(When::building, Key::ArrowUp, Action::Pan(Direction::Forward)),
    key(When::building, Key::ArrowLeft, Action::Pan(Direction::Left)),
    key(When::building, Key::ArrowDown, Action::Pan(Direction::Back)),
    key(When::building, Key::ArrowRight, Action::Pan(Direction::Right)),
    key(When::building, Key::Plus, Action::ZoomIn),
    key(When::building, Key::Equals, Action::ZoomIn),
    key(When::building, Key::Minus, Action::ZoomOut),
    // Keys, on a ride.
    key(When::aboard, Key::R, Action::Restart),
    key(When::aboard, Key::C, Action::NextCamera),
    key(When::riding, Key::Space, Action::Go),
    key(When::riding, Key::Enter, Action::Go),
    key(When::riding, Key::F, Action::Recentre),
    key(When::riding, Key::Home, Action::Recentre),
    key(When::riding, Key::ArrowUp, Action::ChangeSeat(Direction::Forward)),
    key(When::riding, Key::ArrowLeft, Action::ChangeSeat(Direction::Left)),
    key(When::riding, Key::ArrowDown, Action::ChangeSeat(Direction::Back)),
    key(When::riding, Key::ArrowRight, Action::ChangeSeat(Direction::Right)),
    key(When::driving, Key::Enter, Action::Go),
    key(When::driving, Key::T, Action::ToggleTour),
    bind(When::driving, Control::Held(Key::Space), Action::Boost),
    // Keys, on foot or at the helm.
    key(When::walking, Key::V, Action::Walk),
    key(When::near_ride, Key::R, Action::Ride),
    key(When::near_ride, Key::Enter, Action::Ride),
    key(When::in_the_park, Key::G, Action::Shoo),
    bind(When::in_the_park, Control::Held(Key::W), Action::Move(Direction::Forward)),
    bind(When::in_the_park, Control::Held(Key::A), Action::Move(Direction::Left)),
    bind(When::in_the_park, Control::Held(Key::S), Action::Move(Direction::Back)),
    bind(When::in_the_park, Control::Held(Key::D), Action::Move(Direction::Right)),
    bind(When::in_the_park, Control::Held(Key::ArrowUp), Action::Move(Direction::Forward)),
    bind(When::in_the_park, Control::Held(Key::ArrowLeft), Action::Move(Direction::Left)),
    bind(When::in_the_park, Control::Held(Key::ArrowDown), Action::Move(Direction::Back)),
    bind(When::in_the_park, Control::Held(Key::ArrowRight), Action::Move(Direction::Right)),
    // The mouse.
    bind(When::building, Control::LeftButton, Action::Select),
    bind(When::in_the_park, Control::LeftButton, Action::GoThere),
    bind(When::riding, Control::LeftButton, Action::Look),
    bind(When::building, Control::MiddleButton, Action::DragPark),
    bind(When::building, Control::ShiftRightButton, Action::DragPark),
    bind(When::building, Control::RightButton, Action::Orbit),
    bind(When::playing, Control::RightButton, Action::Look),
    bind(When::adjusting, Control::Wheel, Action::Adjust),
    bind(When::building, Control::Wheel, Action::Zoom),
    // Controllers.
    bind(When::on_panel_bar, Control::Trigger, Action::MovePanel).labelled("Move panel"),
    bind(When::on_panel, Control::Trigger, Action::PressPanel).labelled("Press"),
    bind(When::building, Control::Trigger, Action::Select),
    bind(When::in_the_park, Control::Trigger, Action::GoThere).labelled("Go there"),
    bind(When::waiting_to_go, Control::Trigger, Action::Go).labelled("Go"),
    bind(When::on_panel, Control::Grip, Action::MovePanel).labelled("Move panel"),
    bind(When::building_empty_handed, Control::Grip, Action::DragPark).labelled("Move the park"),
    bind(When::building, Control::Grip, Action::DragPark),
    bind(When::following, Control::Grip, Action::DragPark).labelled("Move the park"),
    bind(When::in_boat, Control::Grip, Action::Boost).labelled("Boost"),
    bind(When::in_tank, Control::Grip, Action::HoldLever).labelled("Hold the lever"),
    bind(When::on_bird, Control::Grip, Action::Boost).labelled("Flap"),
    bind(When::dragging, Control::Stick, Action::Adjust),
    bind(When::building_empty_handed, Control::Stick, Action::Zoom).labelled("Spin, resize"),
    bind(When::building, Control::Stick, Action::Zoom),
    bind(When::walking_by_stick, Control::Stick, Action::Steer).labelled("Walk"),
    bind(When::walking, Control::Stick, Action::Turn).labelled("Turn"),
    bind(When::driving, Control::Stick, Action::Steer).labelled("Steer"),
    bind(When::waiting_to_go, Control::ShortcutButton, Action::Go).labelled("Go"),
    bind(When::riding, Control::ShortcutButton, Action::Restart).labelled("To the station"),
    bind(When::driving, Control::ShortcutButton, Action::Restart).labelled("Reset"),
    bind(When::near_ride, Control::ShortcutButton, Action::Ride).labelled("Ride"),
    bind(When::building_with_main_hand, Control::ShortcutButton, Action::ShowOpenEnd)
        .labelled("To the open end"),
    bind(When::building_without_drag, Control::ShortcutButton, Action::Undo).labelled("Undo"),
    bind(When::in_dialog, Control::MenuButton, Action::Cancel).labelled("Cancel"),
    bind(When::dragging, Control::MenuButton, Action::Cancel).labelled("Cancel"),
    bind(When::aboard, Control::MenuButton, Action::Cancel).labelled("Leave the ride"),
    bind(When::walking, Control::MenuButton, Action::Cancel).labelled("Back to building"),
    bind(When::busy, Control::MenuButton, Action::Cancel).labelled("Put it away"),
    bind(When::building, Control::MenuButton, Action::OpenMenu).labelled("Tools"),
];
