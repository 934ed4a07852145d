//! Which input of each kind of controller does what.

use crate::game::input::ButtonNames;

/// An input's path under `input/`, and what a label calls it. Left hand, then right.
type Named = [Option<(&'static str, &'static str)>; 2];

pub struct Profile {
    pub path: &'static str,
    pub select: &'static str,
    pub grab: Option<&'static str>,
    pub stick: Named,
    pub menu: Named,
    pub shortcut: Named,
}

const fn both(path: &'static str, name: &'static str) -> Named {
    [Some((path, name)); 2]
}

pub const PROFILES: [Profile; 5] = [
    Profile {
        path: "/interaction_profiles/oculus/touch_controller",
        select: "trigger/value",
        grab: Some("squeeze/value"),
        stick: both("thumbstick", "Stick"),
        menu: [Some(("y/click", "Y")), Some(("b/click", "B"))],
        shortcut: [Some(("x/click", "X")), Some(("a/click", "A"))],
    },
    Profile {
        path: "/interaction_profiles/valve/index_controller",
        select: "trigger/value",
        // Its `squeeze/value` is full as soon as the fingers close round it.
        grab: Some("squeeze/force"),
        stick: both("thumbstick", "Stick"),
        menu: both("b/click", "B"),
        shortcut: both("a/click", "A"),
    },
    Profile {
        path: "/interaction_profiles/htc/vive_controller",
        select: "trigger/value",
        grab: Some("squeeze/click"),
        stick: both("trackpad", "Pad"),
        menu: both("menu/click", "Menu"),
        shortcut: [None; 2],
    },
    Profile {
        path: "/interaction_profiles/microsoft/motion_controller",
        select: "trigger/value",
        grab: Some("squeeze/click"),
        stick: both("thumbstick", "Stick"),
        menu: both("menu/click", "Menu"),
        shortcut: both("trackpad/click", "Pad"),
    },
    Profile {
        path: "/interaction_profiles/khr/simple_controller",
        select: "select/click",
        grab: None,
        stick: [None; 2],
        menu: both("menu/click", "Menu"),
        shortcut: [None; 2],
    },
];

impl Profile {
    pub fn names(&self, hand: usize) -> ButtonNames {
        let name = |input: &Named| input[hand].map_or("", |(_, name)| name);
        ButtonNames {
            menu: name(&self.menu),
            shortcut: name(&self.shortcut),
            stick: name(&self.stick),
        }
    }

    /// Select and grab each go down past their first value, and come up below their second.
    pub fn thresholds(&self) -> [[f32; 2]; 2] {
        let travel = [0.6, 0.35];
        [travel, if self.grab == Some("squeeze/force") { [0.35, 0.15] } else { travel }]
    }

    /// A thumb rests on a trackpad, so that counts as a stick only while it is pressed.
    pub fn stick_is_pad(&self) -> bool {
        self.stick[0].is_some_and(|(path, _)| path == "trackpad")
    }
}
