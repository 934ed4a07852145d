//! The keys that a player may change, and what their changes do to the bindings.

use std::collections::BTreeMap;

use super::action::Action::{self, *};
use super::action::Direction::{Back, Forward, Left, Right};
use super::bindings::{Binding, Bindings, TABLE};
use super::context::{Activity, InputContext};
use super::control::Control;
use super::devices::{Key, KeyPress};
use crate::catalog::CraftPhysics;
use crate::formats::KeyChord;

/// Something that has a key of its own. Its first key is the one that can be changed; any other,
/// such as an arrow, stays until it is given to something else.
#[derive(Debug, PartialEq)]
pub struct Shortcut {
    /// In the settings file.
    pub id: &'static str,
    pub name: &'static str,
    actions: &'static [Action],
}

/// A page of the settings.
pub struct ShortcutGroup {
    pub name: &'static str,
    pub shortcuts: &'static [Shortcut],
}

const fn shortcut(id: &'static str, name: &'static str, actions: &'static [Action]) -> Shortcut {
    Shortcut { id, name, actions }
}

pub const SHORTCUT_GROUPS: [ShortcutGroup; 4] = [
    ShortcutGroup {
        name: "Moving",
        shortcuts: &[
            shortcut("forward", "Forward", &[Pan(Forward), Move(Forward)]),
            shortcut("back", "Back", &[Pan(Back), Move(Back)]),
            shortcut("left", "Left", &[Pan(Left), Move(Left)]),
            shortcut("right", "Right", &[Pan(Right), Move(Right)]),
            shortcut("zoom-in", "Zoom in", &[ZoomIn]),
            shortcut("zoom-out", "Zoom out", &[ZoomOut]),
            shortcut("open-end", "Open end", &[ShowOpenEnd]),
            shortcut("whole-park", "Whole park", &[ShowWholePark]),
            shortcut("plan", "Plan", &[TogglePlan]),
            shortcut("side", "Side view", &[ToggleSide]),
            shortcut("graph", "Graph", &[ToggleGraph]),
            shortcut("walk", "Walk", &[Walk]),
            shortcut("shoo", "Shoo gulls", &[Shoo]),
        ],
    },
    ShortcutGroup {
        name: "Building",
        shortcuts: &[
            shortcut("tool-1", "Shape", &[Tool(1)]),
            shortcut("tool-2", "Joints", &[Tool(2)]),
            shortcut("tool-3", "Stretch", &[Tool(3)]),
            shortcut("tool-4", "Draw", &[Tool(4)]),
            shortcut("tool-5", "Move", &[Tool(5)]),
            shortcut("tool-6", "Erase", &[Tool(6)]),
            shortcut("tool-7", "Hills", &[Tool(7)]),
            shortcut("tool-8", "Rider", &[Tool(8)]),
            shortcut("tool-9", "Elements", &[Tool(9)]),
            shortcut("tool-10", "Coaster", &[Tool(10)]),
            shortcut("make-it-work", "Make it work", &[MakeItWork]),
            shortcut("build", "Build", &[Build]),
            shortcut("delete", "Delete", &[Delete]),
            shortcut("auto-bank", "Auto-bank", &[AutoBank]),
            shortcut("auto-complete", "Auto-complete", &[AutoComplete]),
            shortcut("join-ends", "Join ends", &[JoinEnds]),
        ],
    },
    ShortcutGroup {
        name: "Riding",
        shortcuts: &[
            shortcut("ride", "Ride", &[Ride]),
            shortcut("go", "Go", &[Go]),
            shortcut("restart", "Start again", &[Restart]),
            shortcut("camera", "Camera", &[NextCamera]),
            shortcut("recentre", "Look ahead", &[Recentre]),
            shortcut("boost", "Boost, flap", &[Boost]),
            shortcut("seat-forward", "Seat forward", &[ChangeSeat(Forward)]),
            shortcut("seat-back", "Seat back", &[ChangeSeat(Back)]),
            shortcut("seat-left", "Seat left", &[ChangeSeat(Left)]),
            shortcut("seat-right", "Seat right", &[ChangeSeat(Right)]),
            shortcut("tour", "Tour", &[ToggleTour]),
        ],
    },
    ShortcutGroup {
        name: "Park",
        shortcuts: &[
            shortcut("undo", "Undo", &[Undo]),
            shortcut("redo", "Redo", &[Redo]),
            shortcut("select-all", "Select all", &[SelectAll]),
            shortcut("copy", "Copy", &[Copy]),
            shortcut("paste", "Paste", &[Paste]),
            shortcut("new", "New", &[NewPark]),
            shortcut("load", "Load", &[Load]),
            shortcut("save", "Save", &[Save]),
            shortcut("save-as", "Save as", &[SaveAs]),
            shortcut("frame-times", "Frame times", &[ToggleFrameTimes]),
            shortcut("quit", "Quit", &[Quit]),
        ],
    },
];

/// Two shortcuts may share a key unless both apply in one of these.
const ACTIVITIES: [Activity; 4] = [
    Activity::Building,
    Activity::Walking { is_followed: false, is_near_ride: true },
    Activity::Riding { is_waiting: true },
    Activity::Driving(CraftPhysics::Boat),
];

/// Why a key cannot be given to a shortcut.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum KeyRefusal {
    #[error("{chord} is the key for {owner}. Change that one first, or press another.")]
    Taken { chord: KeyChord, owner: &'static str },
    #[error("This one is held down, so it takes a key without Ctrl.")]
    NeedsPlainKey,
}

impl Shortcut {
    fn all() -> impl Iterator<Item = &'static Self> {
        SHORTCUT_GROUPS.iter().flat_map(|group| group.shortcuts)
    }

    fn usual_rows(&self) -> impl Iterator<Item = &'static Binding> {
        let is_its_key =
            |row: &&Binding| self.actions.contains(&row.action) && row.control.chord().is_some();
        let mut rows = TABLE.iter().filter(is_its_key).peekable();
        let first_key = rows.peek().and_then(|row| row.control.chord());
        rows.filter(move |row| row.control.chord() == first_key)
    }

    fn applies_with(&self, other: &Self) -> bool {
        ACTIVITIES.into_iter().any(|activity| {
            let context = InputContext { activity, ..InputContext::default() };
            let applies = |shortcut: &Self| shortcut.usual_rows().any(|row| (row.when)(&context));
            applies(self) && applies(other)
        })
    }

    /// What a press is, to this shortcut.
    fn chord_of(&self, press: KeyPress) -> Result<KeyChord, KeyRefusal> {
        let controls = Vec::from_iter(self.usual_rows().map(|row| row.control));
        let is_held = controls.iter().any(|control| matches!(control, Control::Held(_)));
        let goes_by_place = is_held || matches!(controls[..], [Control::Place(_)]);
        Ok(match (press.ctrl, press.shift) {
            (true, _) if is_held => return Err(KeyRefusal::NeedsPlainKey),
            (true, true) => KeyChord::CtrlShift(press.key),
            (true, false) => KeyChord::Ctrl(press.key),
            (false, _) if goes_by_place => KeyChord::Plain(press.place),
            (false, _) => KeyChord::Plain(press.key),
        })
    }
}

impl Bindings {
    /// With the player's own keys, by the ids of their shortcuts. An id from a later Airtime is
    /// passed over.
    pub fn with_keys(keys: &BTreeMap<String, KeyChord>) -> Self {
        let mut changed = Vec::new();
        let mut rest = TABLE.to_vec();
        for shortcut in Shortcut::all() {
            // Esc always backs out.
            let Some(&chord) =
                keys.get(shortcut.id).filter(|&&chord| chord != KeyChord::Plain(Key::Escape))
            else {
                continue;
            };
            for usual in shortcut.usual_rows() {
                rest.retain(|row| row.action != usual.action || row.control != usual.control);
                changed.push(moved(usual, chord));
            }
        }
        // Coming first, they outrank the spare keys of other shortcuts.
        changed.append(&mut rest);
        Self(changed)
    }

    pub fn chord_for(&self, shortcut: &Shortcut) -> Option<KeyChord> {
        self.desktop_control(shortcut.actions[0])?.chord()
    }

    /// The key that a press would give a shortcut, if it is free.
    pub fn offer_key(&self, shortcut: &Shortcut, press: KeyPress) -> Result<KeyChord, KeyRefusal> {
        let chord = shortcut.chord_of(press)?;
        for other in
            Shortcut::all().filter(|&other| other != shortcut && other.applies_with(shortcut))
        {
            if let Ok(chord) = other.chord_of(press)
                && self.chord_for(other) == Some(chord)
            {
                return Err(KeyRefusal::Taken { chord, owner: other.name });
            }
        }
        Ok(chord)
    }
}

fn moved(usual: &Binding, chord: KeyChord) -> Binding {
    let control = usual.control.moved_to(chord);
    let dialog = InputContext { activity: Activity::Dialog, ..InputContext::default() };
    // In a dialog a plain key is for typing.
    if matches!(chord, KeyChord::Plain(_)) && (usual.when)(&dialog) {
        return Binding { control, when: InputContext::playing, ..*usual };
    }
    Binding { control, ..*usual }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_outside_dialogs_belongs_to_a_shortcut() {
        let dialog = InputContext { activity: Activity::Typing, ..InputContext::default() };
        for row in TABLE.iter().filter(|row| row.control.chord().is_some() && !(row.when)(&dialog))
        {
            let is_listed = Shortcut::all().any(|shortcut| shortcut.actions.contains(&row.action));
            assert!(is_listed, "{:?}", row.action);
        }
    }

    #[test]
    fn each_shortcut_may_keep_its_usual_key() {
        let bindings = Bindings::default();
        for shortcut in Shortcut::all() {
            let chord = bindings.chord_for(shortcut).unwrap();
            let press = match chord {
                KeyChord::Plain(key) => KeyPress::of(key),
                KeyChord::Ctrl(key) => KeyPress { ctrl: true, ..KeyPress::of(key) },
                KeyChord::CtrlShift(key) => {
                    KeyPress { ctrl: true, shift: true, ..KeyPress::of(key) }
                }
            };
            assert_eq!(bindings.offer_key(shortcut, press), Ok(chord), "{}", shortcut.id);
        }
    }
}
