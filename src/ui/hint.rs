//! The line that says what can be done now, and the labels at the hands.

use super::form::Help;
use super::game_view::GameView;
use crate::catalog::CraftPhysics;
use crate::input::{LabelLine, ToolLabels};
use crate::player::Mode;

/// `help` is that of the button under the pointer.
pub fn hint(game: &GameView, help: Option<Help>) -> String {
    let bindings = &game.input.bindings;
    if let Some(template) = in_the_park(game.player.mode()) {
        bindings.fill(template)
    } else if let Some(help) = help {
        let key = help.action.and_then(|action| bindings.desktop_control(action));
        match key {
            Some(key) if !game.is_headset() => {
                format!("{} ({key}).", help.text.trim_end_matches('.'))
            }
            _ => help.text.into(),
        }
    } else if let Some(refusal) = game.view.refusal() {
        format!("No: {refusal}.")
    } else {
        let prompt = game.editor.prompt(&game.view);
        bindings.fill(if game.is_headset() { prompt.in_headset } else { prompt.with_mouse })
    }
}

/// Only the desktop shows these. In a headset the controllers' labels say as much.
fn in_the_park(mode: &Mode) -> Option<&'static str> {
    Some(match mode {
        Mode::Build => return None,
        Mode::Walk(_) => {
            "{Move} or a click walks. Drag to look around. {Walk} changes the view, and {Cancel} goes back to building."
        }
        Mode::Ride(ride) if ride.has_stalled() => {
            "The train has stalled. {Restart} returns it, and {Cancel} leaves. Then {MakeItWork} makes it work."
        }
        Mode::Ride(ride) if ride.is_waiting => {
            "Press {Go} to go. Drag to look around. {Cancel} leaves."
        }
        Mode::Ride(_) => {
            "Drag to look around. {Restart} returns to the station, and {Cancel} leaves."
        }
        Mode::Drive(drive) if drive.is_waiting => "Press {Go} to take off. {Cancel} leaves.",
        Mode::Drive(drive) => match drive.attraction.craft.physics {
            CraftPhysics::Boat => {
                "{Move} drives, or hold the {GoThere} button to go there. {Boost} boosts. {Restart} resets, and {Cancel} leaves."
            }
            CraftPhysics::Tank => {
                "{Move} drives, or hold the {GoThere} button to go there. {Restart} resets, and {Cancel} leaves."
            }
            CraftPhysics::Bird => {
                "Hold the {GoThere} button to fly there, or steer with {Move}. {Boost} flaps. {Cancel} leaves."
            }
        },
    })
}

/// What each controller's buttons do. The hand that drags shows its figures instead.
pub fn hand_labels(game: &GameView) -> [Option<Vec<LabelLine>>; 2] {
    let readout = game.editor.readout(&game.view);
    let Some(hands) = game.input.hands() else { return [None, readout] };
    let label = |side: usize, select| {
        let hand = &hands.hands[side];
        let tool = ToolLabels { select, adjust: game.editor.adjust_label() };
        // A label would hide the buttons that the hand is pointing at.
        if hand.context.panel.is_some() {
            return None;
        }
        let mut lines = game.input.bindings.label(&hand.controller?, &hand.context, tool);
        if hand.is_bare() && game.is_building() {
            lines.push(LabelLine { name: "Tools", text: "Other palm up".into() });
        }
        (!lines.is_empty()).then_some(lines)
    };

    let mut labels = [None, None];
    labels[hands.active] =
        readout.or_else(|| label(hands.active, game.editor.prompt(&game.view).action));
    // While building, the other hand has the palette.
    if !game.is_building() {
        let other = 1 - hands.active;
        labels[other] = label(other, "Use this hand");
    }
    labels
}
