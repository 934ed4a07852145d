//! Setting a figure exactly.

use std::ops::RangeInclusive;

use glam::{DQuat, DVec3};

use super::{coaster, element};

use super::selection::SelectionCommand;
use crate::editor::context::EditContext;
use crate::editor::gizmo::{Axis, AxisChange};
use crate::editor::quantity::{Placing, Quantity};
use crate::editor::reshape::{LONGEST_PIECE, Reshape, SHORTEST_PIECE, Snap};
use crate::editor::transaction::SelectAfter;
use crate::editor::view::EditView;
use crate::park::Overrides;
use crate::park::limits::SECTION_ACCELERATIONS;
use crate::track::{ForceKey, Parameter, Section};

/// Metres a second.
const SLOWEST_SECTION: f64 = 1.0;
const FASTEST_SECTION: f64 = 60.0;

pub fn step(quantity: Quantity, steps: f64, context: &mut EditContext) {
    let view = context.view();
    if let Some(value) = view.value(quantity) {
        set(quantity, quantity.stepped(value, steps, view.settings), context);
    }
}

/// A value that is out of range is brought into it, and the player is told.
pub fn set(quantity: Quantity, value: f64, context: &mut EditContext) {
    let view = context.view();
    let range = range(quantity, &view);
    let held = value.clamp(*range.start(), *range.end());
    if (held - value).abs() > 1e-6 {
        let [least, most] =
            [range.start(), range.end()].map(|&end| quantity.describe(end, view.settings.units));
        context.workspace.notify(format!("{} goes from {least} to {most}.", quantity.name()));
    }
    match quantity {
        Quantity::Speed => change_section(context, |section| section.with_speed(held)),
        Quantity::Acceleration => {
            change_section(context, |section| section.with_acceleration(held))
        }
        Quantity::Heartline => coaster::change(context, |coaster| {
            coaster.overrides.heartline = departure(held, coaster.kind.heartline);
        }),
        Quantity::RowSpacing => coaster::change(context, |coaster| {
            coaster.overrides.row_spacing = departure(held, coaster.kind.row_spacing);
        }),
        Quantity::Bend(_) | Quantity::Joint(_) | Quantity::Slope | Quantity::Bank => {
            set_shape(quantity, held, context)
        }
        Quantity::Element(_) | Quantity::KeyTime | Quantity::KeyValue(_) | Quantity::Coaster(_) => {
            preview(quantity, held, context);
            context.keep_unless_on_offer();
        }
    }
}

fn range(quantity: Quantity, view: &EditView) -> RangeInclusive<f64> {
    let any = f64::MIN..=f64::MAX;
    match quantity {
        Quantity::Speed => SLOWEST_SECTION..=FASTEST_SECTION,
        Quantity::Acceleration => SECTION_ACCELERATIONS,
        Quantity::Heartline => Overrides::HEARTLINES,
        Quantity::RowSpacing => Overrides::ROW_SPACINGS,
        Quantity::Bend(Axis::Length) => {
            let correction = view.length_correction().unwrap_or(1.0);
            let now = view.value(quantity).unwrap_or(SHORTEST_PIECE);
            (SHORTEST_PIECE * correction).min(now)..=(LONGEST_PIECE * correction).max(now)
        }
        Quantity::Bend(_) => -180.0..=180.0,
        Quantity::Element(parameter) => view
            .element()
            .and_then(|element| element.kind.knob(parameter))
            .map_or(any, |knob| knob.least..=knob.most),
        Quantity::KeyTime => {
            0.0..=view.value(Quantity::Element(Parameter::Duration)).unwrap_or(0.0)
        }
        Quantity::KeyValue(channel) => channel.range(),
        Quantity::Joint(_) | Quantity::Slope | Quantity::Bank | Quantity::Coaster(_) => any,
    }
}

/// Shows an element or a coaster with one of its figures changed.
pub fn preview(quantity: Quantity, value: f64, context: &mut EditContext) {
    match quantity {
        Quantity::Element(parameter) => {
            element::preview(context, |element| *element = element.clone().with(parameter, value))
        }
        Quantity::KeyValue(_) => element::preview_key(context, |key| ForceKey { value, ..key }),
        Quantity::KeyTime => {
            let seconds =
                context.view().value(Quantity::Element(Parameter::Duration)).unwrap_or(1.0);
            element::preview_key(context, |key| ForceKey { at: value / seconds, ..key });
        }
        Quantity::Coaster(placing) => {
            let design = context.view().design().clone();
            let anchor = design.track.anchor();
            let (turn, place) = match placing {
                Placing::Heading => (value.to_radians() - anchor.heading(), anchor.position),
                Placing::Height => (0.0, anchor.position.with_y(value)),
                Placing::X => (0.0, anchor.position.with_x(value)),
                Placing::Z => (0.0, anchor.position.with_z(value)),
            };
            context.propose_placed(design, move |track| track.placed(turn, place));
        }
        _ => {}
    }
}

/// A length to the millimetre, unless it is the type's own.
fn departure(metres: f64, usual: f64) -> Option<f64> {
    Some((metres * 1000.0).round() / 1000.0).filter(|&metres| metres != usual)
}

fn change_section(context: &mut EditContext, change: impl FnOnce(Section) -> Section) {
    let view = context.view();
    let first = view.selection().map(|selection| selection.pieces().start);
    if let Some(section) = first.and_then(|piece| view.coaster().track().section(piece)) {
        SelectionCommand::Section(change(section)).apply(context);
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
        Quantity::Joint(Placing::X) => along(DVec3::X),
        Quantity::Joint(Placing::Height) => along(DVec3::Y),
        Quantity::Joint(Placing::Z) => along(DVec3::Z),
        Quantity::Joint(Placing::Heading) => about(DVec3::NEG_Y),
        Quantity::Slope => about(pivot.forward.cross(DVec3::Y).normalize_or(pivot.right())),
        Quantity::Bank => about(pivot.forward),
        _ => return None,
    })
}
