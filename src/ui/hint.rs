//! The line that says what can be done now, and the labels at the hands.

use super::form::Help;
use super::game_view::GameView;
use crate::catalog::CraftPhysics;
use crate::document::{CompiledCoaster, Misfit};
use crate::editor::Quantity;
use crate::formats::Units;
use crate::input::{Grasp, LabelLine, ToolLabels};
use crate::park::prices::in_dollars;
use crate::player::Mode;

/// A button's name and key, and what it does.
pub struct ToolTip {
    pub title: String,
    pub text: &'static str,
}

impl ToolTip {
    pub fn of(help: &Help, game: &GameView) -> Option<Self> {
        let label = help.label.as_ref()?;
        let title = match help.action.and_then(|action| game.input.bindings.desktop_control(action))
        {
            Some(key) => format!("{label} ({key})"),
            None => label.clone(),
        };
        Some(Self { title, text: help.text })
    }
}

/// `help` is that of the thing under the pointer. In a window a button's is in its tool tip.
pub fn hint(game: &GameView, help: Option<&Help>) -> String {
    let help =
        help.filter(|help| !help.text.is_empty() && (game.is_headset() || help.label.is_none()));
    let bindings = &game.input.bindings;
    if let Some(template) = in_the_park(game.player.mode()) {
        bindings.fill(template)
    } else if let Some(help) = help {
        help.text.into()
    } else if let Some(refusal) = game.view.refusal() {
        format!("No: {refusal}.")
    } else if let Some(misfit) = misfit_in_a_drag(game) {
        misfit
    } else {
        let prompt = game.editor.prompt(&game.view);
        bindings.fill(if game.is_headset() { prompt.in_headset } else { prompt.with_mouse })
    }
}

/// In a headset the panels stand aside for a drag, so this is said at the hand.
pub fn misfit_in_a_drag(game: &GameView) -> Option<String> {
    let is_dragging = game.is_headset() && game.editor.grasp() == Grasp::Dragging;
    first_misfit(game.view.shown_coaster(), game.view.settings.units).filter(|_| is_dragging)
}

/// Which element does not fit, and why.
pub fn first_misfit(coaster: &CompiledCoaster, units: Units) -> Option<String> {
    let misfit = coaster.misfits.first()?;
    Some(format!("{} does not fit. {}", misfit.kind.name(), explain(misfit.why, units)))
}

/// Why an element does not fit, as a sentence.
pub fn explain(misfit: Misfit, units: Units) -> String {
    match misfit {
        Misfit::Unsuited => "It does not suit this type of coaster.".into(),
        Misfit::TooSlow { has, needs } => {
            format!("The train comes in at {}, and needs {}.", units.speed(has), units.speed(needs))
        }
        Misfit::OutOfReach(parameter, got) => {
            let got = Quantity::Element(parameter).describe(got, units);
            format!("At this speed its {} can only be {got}.", parameter.name().to_lowercase())
        }
        Misfit::Warning(kind) => kind.message().into(),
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
    let mut readout = game.editor.readout(&game.view);
    if let Some(price) = game.price().filter(|_| game.editor.grasp().is_holding()) {
        let name = if price > 0 { "Cost" } else { "Refund" };
        readout.get_or_insert_default().push(LabelLine { name, text: in_dollars(price.abs()) });
    }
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
