//! Which input of each kind of controller does what.

use crate::input::ButtonNames;

/// Which of the player's hands.
#[derive(Clone, Copy)]
pub enum HandSide {
    Left,
    Right,
}

impl HandSide {
    /// What OpenXR calls the hand.
    pub fn user_path(self) -> &'static str {
        match self {
            Self::Left => "/user/hand/left",
            Self::Right => "/user/hand/right",
        }
    }
}

/// One kind of controller. Its inputs' paths are under the hand's `input/`.
pub struct InteractionProfile {
    pub path: &'static str,
    pub select: AnalogueButton,
    pub grab: Option<AnalogueButton>,
    pub stick: Option<LabelledInput>,
    /// `None` for a bare hand, which has neither buttons nor a motor.
    buttons: Option<ButtonPair>,
}

#[derive(Clone, Copy)]
struct ButtonPair {
    left: FaceButtons,
    right: FaceButtons,
}

/// The buttons that may differ between a pair of controllers.
#[derive(Clone, Copy)]
pub struct FaceButtons {
    pub menu: LabelledInput,
    pub shortcut: Option<LabelledInput>,
}

/// An input, and what the game's hints call it.
#[derive(Clone, Copy, PartialEq)]
pub struct LabelledInput {
    pub path: &'static str,
    label: &'static str,
}

/// An input that is read as a value from 0 to 1, and used as a button.
#[derive(Clone, Copy)]
pub struct AnalogueButton {
    pub path: &'static str,
    thresholds: Hysteresis,
}

/// The gap between the two values keeps a trembling finger from clicking.
#[derive(Clone, Copy)]
pub struct Hysteresis {
    press_above: f32,
    release_at: f32,
}

impl Hysteresis {
    /// For an input that measures how far it has moved.
    const TRAVEL: Self = Self { press_above: 0.6, release_at: 0.35 };
    /// For an input that measures how hard it is squeezed.
    const FORCE: Self = Self { press_above: 0.35, release_at: 0.15 };

    /// For how nearly a hand has made a gesture.
    const GESTURE: Self = Self { press_above: 0.9, release_at: 0.6 };

    /// Whether a button is down at this value.
    pub fn is_down(self, value: f32, was_down: bool) -> bool {
        let threshold = if was_down { self.release_at } else { self.press_above };
        value > threshold
    }
}

const fn by_travel(path: &'static str) -> AnalogueButton {
    AnalogueButton { path, thresholds: Hysteresis::TRAVEL }
}

const TRIGGER: AnalogueButton = by_travel("trigger/value");
const THUMBSTICK: LabelledInput = LabelledInput { path: "thumbstick", label: "Stick" };
const TRACKPAD: LabelledInput = LabelledInput { path: "trackpad", label: "Pad" };
const TRACKPAD_CLICK: LabelledInput = LabelledInput { path: "trackpad/click", label: "Pad" };
const MENU: LabelledInput = LabelledInput { path: "menu/click", label: "Menu" };
const A: LabelledInput = LabelledInput { path: "a/click", label: "A" };
const B: LabelledInput = LabelledInput { path: "b/click", label: "B" };
const X: LabelledInput = LabelledInput { path: "x/click", label: "X" };
const Y: LabelledInput = LabelledInput { path: "y/click", label: "Y" };

/// The controllers are taken to be these until the runtime says what they are.
pub const OCULUS_TOUCH: InteractionProfile = InteractionProfile {
    path: "/interaction_profiles/oculus/touch_controller",
    select: TRIGGER,
    grab: Some(by_travel("squeeze/value")),
    stick: Some(THUMBSTICK),
    buttons: Some(ButtonPair {
        left: FaceButtons { menu: Y, shortcut: Some(X) },
        right: FaceButtons { menu: B, shortcut: Some(A) },
    }),
};

const VALVE_INDEX: InteractionProfile = InteractionProfile {
    path: "/interaction_profiles/valve/index_controller",
    select: TRIGGER,
    // Its `squeeze/value` is full as soon as the fingers close round it.
    grab: Some(AnalogueButton { path: "squeeze/force", thresholds: Hysteresis::FORCE }),
    stick: Some(THUMBSTICK),
    buttons: Some(ButtonPair {
        left: FaceButtons { menu: B, shortcut: Some(A) },
        right: FaceButtons { menu: B, shortcut: Some(A) },
    }),
};

const HTC_VIVE: InteractionProfile = InteractionProfile {
    path: "/interaction_profiles/htc/vive_controller",
    select: TRIGGER,
    grab: Some(by_travel("squeeze/click")),
    stick: Some(TRACKPAD),
    buttons: Some(ButtonPair {
        left: FaceButtons { menu: MENU, shortcut: None },
        right: FaceButtons { menu: MENU, shortcut: None },
    }),
};

const WINDOWS_MIXED_REALITY: InteractionProfile = InteractionProfile {
    path: "/interaction_profiles/microsoft/motion_controller",
    select: TRIGGER,
    grab: Some(by_travel("squeeze/click")),
    stick: Some(THUMBSTICK),
    buttons: Some(ButtonPair {
        left: FaceButtons { menu: MENU, shortcut: Some(TRACKPAD_CLICK) },
        right: FaceButtons { menu: MENU, shortcut: Some(TRACKPAD_CLICK) },
    }),
};

const KHRONOS_SIMPLE: InteractionProfile = InteractionProfile {
    path: "/interaction_profiles/khr/simple_controller",
    select: by_travel("select/click"),
    grab: None,
    stick: None,
    buttons: Some(ButtonPair {
        left: FaceButtons { menu: MENU, shortcut: None },
        right: FaceButtons { menu: MENU, shortcut: None },
    }),
};

/// A bare hand, where the runtime has `XR_EXT_hand_interaction`.
pub const HAND_INTERACTION: InteractionProfile = InteractionProfile {
    path: "/interaction_profiles/ext/hand_interaction_ext",
    select: AnalogueButton { path: "pinch_ext/value", thresholds: Hysteresis::GESTURE },
    grab: Some(AnalogueButton { path: "grasp_ext/value", thresholds: Hysteresis::GESTURE }),
    stick: None,
    buttons: None,
};

/// Every kind of controller that the game suggests bindings for.
pub const PROFILES: &[InteractionProfile] =
    &[OCULUS_TOUCH, VALVE_INDEX, HTC_VIVE, WINDOWS_MIXED_REALITY, KHRONOS_SIMPLE];

impl InteractionProfile {
    /// The buttons of the controller in one hand.
    pub fn buttons(&self, side: HandSide) -> Option<FaceButtons> {
        self.buttons.map(|pair| match side {
            HandSide::Left => pair.left,
            HandSide::Right => pair.right,
        })
    }

    /// Whether a runtime may give it for a bare hand.
    pub fn may_be_emulated(&self) -> bool {
        [HAND_INTERACTION.path, KHRONOS_SIMPLE.path].contains(&self.path)
    }

    /// An input that the controller lacks has an empty name.
    pub fn button_names(&self, side: HandSide) -> ButtonNames {
        let Some(buttons) = self.buttons(side) else { return ButtonNames::default() };
        ButtonNames {
            menu: buttons.menu.label,
            shortcut: buttons.shortcut.map_or("", |shortcut| shortcut.label),
            stick: self.stick.map_or("", |stick| stick.label),
        }
    }

    pub fn select_thresholds(&self) -> Hysteresis {
        self.select.thresholds
    }

    /// A player's own bindings can give a grab to a controller that has none.
    pub fn grab_thresholds(&self) -> Hysteresis {
        self.grab.map_or(Hysteresis::TRAVEL, |grab| grab.thresholds)
    }

    /// A thumb rests on a trackpad, so that counts as a stick only while it is pressed.
    pub fn stick_is_trackpad(&self) -> bool {
        self.stick == Some(TRACKPAD)
    }
}
