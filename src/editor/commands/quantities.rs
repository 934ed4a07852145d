//! Setting a figure exactly.

use glam::{DQuat, DVec3};

use super::selection::SelectionCommand;
use crate::editor::context::EditContext;
use crate::editor::gizmo::{Axis, AxisChange};
use crate::editor::quantity::Quantity;
use crate::editor::reshape::{Reshape, Snap};
use crate::editor::tool_kind::{Offer, ToolKind};
use crate::editor::transaction::SelectAfter;
use crate::editor::view::EditView;

/// Metres a second.
const SLOWEST_SECTION: f64 = 1.0;
const FASTEST_SECTION: f64 = 60.0;

pub fn step(quantity: Quantity, steps: f64, context: &mut EditContext) {
    let view = context.view();
    if let Some(value) = view.value(quantity) {
        set(quantity, quantity.stepped(value, steps, view.settings), context);
    }
}

pub fn set(quantity: Quantity, value: f64, context: &mut EditContext) {
    let force = &mut context.workspace.force;
    match quantity {
        Quantity::VerticalForce => force.vertical = value.clamp(-2.0, 6.0),
        Quantity::LateralForce => force.lateral = value.clamp(-3.0, 3.0),
        Quantity::Roll => force.roll = value.clamp(-720.0, 720.0).to_radians(),
        Quantity::Duration => force.seconds = value.clamp(0.4, 10.0),
        Quantity::Speed => return set_speed(value, context),
        _ => return set_shape(quantity, value, context),
    }
    context.workspace.selection = None;
    context.workspace.next_tool = Some(ToolKind::Offer(Offer::ByForce));
}

fn set_speed(speed: f64, context: &mut EditContext) {
    let view = context.view();
    let first = view.selection().map(|selection| selection.pieces().start);
    if let Some(section) = first.and_then(|piece| view.coaster().track().section(piece)) {
        let section = section.with_speed(speed.clamp(SLOWEST_SECTION, FASTEST_SECTION));
        SelectionCommand::Section(section).apply(context);
    }
}

fn set_shape(quantity: Quantity, value: f64, context: &mut EditContext) {
    let view = context.view();
    if let Some(selection) = view.selection().cloned()
        && let Some(reshape) = reshape_to(quantity, value, &view)
    {
        context.shape(SelectAfter::Same, move |coaster, _| {
            reshape.propose(coaster.layout(), &selection)
        });
    }
}

fn reshape_to(quantity: Quantity, value: f64, view: &EditView) -> Option<Reshape> {
    let by = value - view.value(quantity)?;
    let selection = view.selection()?;
    let track = view.coaster().track();
    let pivot = track.joints()[selection.pivot()].pose;
    let along =
        |direction: DVec3| Reshape::Move { rotation: DQuat::IDENTITY, shift: direction * by };
    let about = |axis: DVec3| Reshape::Move {
        rotation: DQuat::from_axis_angle(axis, by.to_radians()),
        shift: DVec3::ZERO,
    };
    Some(match quantity {
        Quantity::Bend(axis) => {
            let mut change = AxisChange::default();
            change[axis] =
                if axis == Axis::Length { by / view.length_correction()? } else { by.to_radians() };
            Reshape::bending(
                &track.grip(selection.pieces().start),
                change,
                Snap::default(),
                view.settings,
            )
        }
        Quantity::X => along(DVec3::X),
        Quantity::Height => along(DVec3::Y),
        Quantity::Z => along(DVec3::Z),
        Quantity::Heading => about(DVec3::NEG_Y),
        Quantity::Slope => about(pivot.forward.cross(DVec3::Y).normalize_or(pivot.right())),
        Quantity::Bank => about(pivot.forward),
        _ => return None,
    })
}
