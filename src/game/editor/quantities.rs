//! The figures that the player can step or type exactly. Values are in metres, seconds,
//! degrees and g.

use glam::{DQuat, DVec3};

use super::bending::{Request, changed, stretch};
use super::{Axis, Context, Editor, Selection};
use crate::formats::{Settings, Units};
use crate::game::command::{OfferCommand, SelectionCommand};
use crate::game::document::Document;
use crate::game::units::Unit;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    /// Of the selected piece.
    Bend(Axis),
    /// Of the selected lift, launch or brake.
    Speed,
    /// Of the selected joint, along X, Y or Z.
    Place(usize),
    Heading,
    Slope,
    Bank,
    /// Of the track that is being shaped by force.
    Vertical,
    Lateral,
    Roll,
    Seconds,
}

impl Quantity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bend(axis) => axis.name(),
            Self::Speed => "Speed",
            Self::Place(axis) => ["X", "Height", "Z"][axis],
            Self::Heading => "Heading",
            Self::Slope => "Slope",
            Self::Bank => "Bank",
            Self::Vertical => "Vertical",
            Self::Lateral => "Lateral",
            Self::Roll => "Roll",
            Self::Seconds => "Time",
        }
    }

    /// The unit that it is shown and typed in.
    pub fn unit(self, units: Units) -> Unit {
        match self {
            Self::Bend(Axis::Length) | Self::Place(_) => units.of_length(),
            Self::Speed => units.of_speed(),
            Self::Vertical | Self::Lateral => ("g", 1.0),
            Self::Seconds => ("s", 1.0),
            Self::Bend(Axis::Incline) | Self::Slope => ("degrees up", 1.0),
            Self::Bend(_) | Self::Heading | Self::Bank | Self::Roll => {
                ("degrees to the right", 1.0)
            }
        }
    }

    /// A value in its unit, to two decimals.
    pub fn shown(self, value: f64, units: Units) -> f64 {
        (value * self.unit(units).1 * 100.0).round() / 100.0 + 0.0
    }

    pub fn describe(self, value: f64, units: Units) -> String {
        let (value, unit) = (self.shown(value, units), self.unit(units).0);
        let sides = match self {
            Self::Speed => return format!("{value:.0} {unit}"),
            Self::Bend(Axis::Length)
            | Self::Place(_)
            | Self::Vertical
            | Self::Lateral
            | Self::Seconds => return format!("{value:.1} {unit}"),
            Self::Bend(Axis::Incline) | Self::Slope => ["up", "down"],
            Self::Bend(_) | Self::Heading | Self::Bank | Self::Roll => ["right", "left"],
        };
        match value.round() {
            0.0 => "0°".into(),
            degrees => format!("{}° {}", degrees.abs(), sides[usize::from(degrees < 0.0)]),
        }
    }

    /// The value after some presses of + or −.
    pub(super) fn stepped(self, value: f64, steps: f64, settings: &Settings) -> f64 {
        let step = match self {
            Self::Bend(Axis::Length) | Self::Place(_) => return value + steps,
            Self::Speed => 2.0 / settings.units.of_speed().1,
            Self::Vertical | Self::Lateral => 0.1,
            Self::Seconds => 0.2,
            Self::Roll => 15.0,
            _ => settings.angle_snap.degrees().unwrap_or(1.0),
        };
        ((value / step).round() + steps) * step
    }
}

impl Editor {
    /// A figure as it is shown, live during a drag, if the selection has it.
    pub fn value(
        &self,
        quantity: Quantity,
        document: &Document,
        settings: &Settings,
    ) -> Option<f64> {
        let track = self.shown(document, self.coaster).layout().track();
        let joint = || Some(track.joints().get(self.selection.as_ref()?.pivot())?.pose);
        Some(match quantity {
            Quantity::Bend(axis) => {
                let (shape, _) = self.selected_shape(document, settings)?;
                [
                    shape.turn.to_degrees(),
                    shape.incline.to_degrees(),
                    shape.bank.to_degrees(),
                    shape.length,
                ][axis as usize]
            }
            Quantity::Speed => track.section(self.selection.as_ref()?.pieces().start)?.speed()?,
            Quantity::Place(axis) => joint()?.position[axis],
            Quantity::Heading => joint()?.heading().to_degrees(),
            Quantity::Slope => joint()?.slope().to_degrees(),
            Quantity::Bank => joint()?.bank().to_degrees(),
            Quantity::Vertical => self.force.vertical,
            Quantity::Lateral => self.force.lateral,
            Quantity::Roll => self.force.roll.to_degrees(),
            Quantity::Seconds => self.force.seconds,
        })
    }

    pub(super) fn set(&mut self, quantity: Quantity, value: f64, context: &mut Context) {
        let Some(now) = self.value(quantity, context.document, context.settings) else { return };
        match quantity {
            Quantity::Vertical => self.force.vertical = value.clamp(-2.0, 6.0),
            Quantity::Lateral => self.force.lateral = value.clamp(-3.0, 3.0),
            Quantity::Roll => self.force.roll = value.clamp(-720.0, 720.0).to_radians(),
            Quantity::Seconds => self.force.seconds = value.clamp(0.4, 10.0),
            _ => return self.set_on_track(quantity, value, value - now, context),
        }
        self.make_offer(OfferCommand::Force, None, context.document);
    }

    fn set_on_track(&mut self, quantity: Quantity, value: f64, by: f64, context: &mut Context) {
        let Some(selection) = self.selection.clone() else { return };
        let layout = context.document.layout(self.coaster);
        let (first, pose) =
            (selection.pieces().start, layout.track().joints()[selection.pivot()].pose);
        let turn =
            |axis: DVec3| Request::Move(DQuat::from_axis_angle(axis, by.to_radians()), DVec3::ZERO);
        let request = match (quantity, &selection) {
            (Quantity::Bend(axis), Selection::Piece(_)) => {
                let (grip, mut change) = (layout.track().grip(first), [0.0; 4]);
                change[axis as usize] = if axis == Axis::Length {
                    by / stretch(&grip, &grip.shape(), context.settings)
                } else {
                    by.to_radians()
                };
                Request::Bend(changed(&grip, change, None, context.settings))
            }
            (Quantity::Place(axis), _) => Request::Move(DQuat::IDENTITY, DVec3::AXES[axis] * by),
            (Quantity::Heading, _) => turn(DVec3::NEG_Y),
            (Quantity::Slope, _) => turn(pose.forward.cross(DVec3::Y).normalize_or(pose.right())),
            (Quantity::Bank, _) => turn(pose.forward),
            _ => {
                let section = layout
                    .track()
                    .section(first)
                    .map(|section| section.with_speed(value.clamp(1.0, 60.0)));
                return section.into_iter().for_each(|section| {
                    self.change_selection(SelectionCommand::Section(section), context.document)
                });
            }
        };
        let proposal = request.propose(layout, &selection);
        self.make(context.document, proposal);
    }
}
