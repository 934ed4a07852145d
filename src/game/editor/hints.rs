//! What the editor tells the player: what can be done now, and the selected piece's figures.

use super::bending::stretch;
use super::gizmo::Handle;
use super::{Axis, Editor, Gesture, Target, Tool};
use crate::formats::Settings;
use crate::game::document::Document;
use crate::track::Bend;

/// What can be done now.
pub struct Hint {
    /// What the select button does, in a word or two.
    pub action: &'static str,
    pub text: String,
}

impl Editor {
    pub fn hint(&self, document: &Document, headset: bool) -> Hint {
        let pick = |hand: &'static str, mouse: &'static str| if headset { hand } else { mouse };
        let (action, text) = match &self.gesture {
            Some(Gesture::Bending(_)) => (
                "Release to keep",
                pick(
                    "Let go to keep the bend.",
                    "Let go to keep the bend. The wheel sets the length, and Esc cancels.",
                ),
            ),
            Some(Gesture::Pulling(pulling)) if pulling.closing => {
                ("Release to join", "Let go to join the two ends.")
            }
            Some(Gesture::Pulling(_)) => (
                "Release to build",
                pick(
                    "Let go to build. Point at the other arrow to close the circuit.",
                    "Let go to build. The wheel sets the height. Drag to the other arrow to close the circuit.",
                ),
            ),
            Some(Gesture::Carrying(carrying)) if carrying.snapped_at().is_some() => (
                "Snap it on",
                pick("Select to snap it on.", "Click to snap it on. Esc puts it away."),
            ),
            Some(Gesture::Carrying(_)) => (
                "Point at an arrow",
                pick(
                    "Bring the piece to an arrow, or point at one.",
                    "Bring the piece to an arrow, or press Enter to add it at the open end. Esc puts it away.",
                ),
            ),
            Some(Gesture::Sliding { .. }) => ("Slide the park", "Drag to slide the park."),
            None => self.idle_hint(document, headset),
        };
        let text = self.refusal.map_or_else(|| text.into(), |refusal| format!("No: {refusal}."));
        Hint { action, text }
    }

    fn idle_hint(&self, document: &Document, headset: bool) -> (&'static str, &'static str) {
        let pick = |hand, mouse| if headset { hand } else { mouse };
        match (self.hover.map(|hit| hit.target), self.tool) {
            (Some(Target::Handle(Handle::Bone(_))), _) => (
                "Grab the bone",
                pick(
                    "Hold the bone and turn your wrist. Move along the track to stretch it.",
                    "Drag the bone to bend the piece.",
                ),
            ),
            (Some(Target::Handle(Handle::Axis(axis))), _) => match axis {
                Axis::Turn => ("Turn", "Drag round this ring to turn the piece left or right."),
                Axis::Incline => ("Incline", "Drag round this ring to bend the piece up or down."),
                Axis::Bank => ("Bank", "Drag round this ring to bank the piece."),
                Axis::Length => ("Stretch", "Drag this arrow to lengthen or shorten the piece."),
            },
            (Some(Target::End(_)), _) => {
                ("Pull out track", "Drag the arrow to pull out new track.")
            }
            (Some(Target::Piece(_)), Tool::Shape) => {
                ("Select piece", "Select this piece to bend it, or to make it a lift or a brake.")
            }
            (Some(Target::Piece(_)), Tool::Move) => {
                ("Pull it off", "Take the piece off its end, and snap it on at another.")
            }
            (Some(Target::Piece(_)), Tool::Erase) => ("Erase", "Erase this piece."),
            (target, tool) => (
                if target.is_some() { "Slide the park" } else { "Select" },
                match tool {
                    Tool::Move => "Choose a piece at an open end to pull it off.",
                    Tool::Erase => "Choose a piece to erase it.",
                    Tool::Shape if self.selected.is_some() => pick(
                        "Hold a bone and turn your wrist, or drag a ring.",
                        "Drag a ring or a bone to bend the piece.",
                    ),
                    Tool::Shape if self.open_end(document).is_some() => pick(
                        "Take a piece from the palette, or pull track out of the arrow.",
                        "Take a piece from the palette, or pull track out of the arrow. Right-drag orbits; the wheel zooms.",
                    ),
                    Tool::Shape => pick(
                        "Ride it, select a piece to bend it, or start a new park.",
                        "Ride it, click a piece to bend it, or start a new park. Right-drag orbits; the wheel zooms.",
                    ),
                },
            ),
        }
    }

    pub fn is_refusing(&self) -> bool {
        self.refusal.is_some()
    }

    pub fn is_bending(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Bending(_)))
    }

    /// The selected piece's shape, live while it is bent, and its length correction.
    pub fn selected_shape(&self, document: &Document, settings: &Settings) -> Option<(Bend, f64)> {
        let grip = document.layout(self.coaster).track().grip(self.selected?);
        let shape = match &self.gesture {
            Some(Gesture::Bending(bending)) => bending.shape,
            _ => None,
        };
        let shape = shape.unwrap_or_else(|| grip.shape());
        Some((shape, stretch(&grip, &shape, settings)))
    }
}

impl Axis {
    /// A shape's figure on this axis, in words.
    pub fn describe(self, shape: &Bend) -> String {
        let (angle, [positive, negative]) = match self {
            Self::Turn => (shape.turn, ["right", "left"]),
            Self::Incline => (shape.incline, ["up", "down"]),
            Self::Bank => (shape.bank, ["right", "left"]),
            Self::Length => return format!("{:.1} m", shape.length),
        };
        match angle.to_degrees().round() {
            0.0 => "0°".into(),
            degrees => {
                format!("{}° {}", degrees.abs(), if degrees > 0.0 { positive } else { negative })
            }
        }
    }
}
