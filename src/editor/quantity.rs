//! The figures that the player can step or type exactly. Values are in metres, seconds, degrees
//! and g.

use super::gizmo::Axis;
use super::reshape::length_correction;
use super::selection::Selection;
use super::view::EditView;
use crate::formats::{Settings, Unit, Units};
use crate::input::LabelLine;
use crate::track::Bend;

/// Track of a larger radius than this, in metres, is called straight.
const STRAIGHT_RADIUS: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    /// Of the selected piece.
    Bend(Axis),
    /// Of the selected lift, launch or brake.
    Speed,
    /// Of the selected joint.
    X,
    Height,
    Z,
    Heading,
    Slope,
    Bank,
    /// Of the track that is being shaped by force.
    VerticalForce,
    LateralForce,
    Roll,
    Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum Dimension {
    Length,
    Speed,
    Force,
    Time,
    Pitch,
    /// An angle that is positive to the right.
    Sideways,
}

impl Quantity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bend(axis) => axis.name(),
            Self::Speed => "Speed",
            Self::X => "X",
            Self::Height => "Height",
            Self::Z => "Z",
            Self::Heading => "Heading",
            Self::Slope => "Slope",
            Self::Bank => "Bank",
            Self::VerticalForce => "Vertical",
            Self::LateralForce => "Lateral",
            Self::Roll => "Roll",
            Self::Duration => "Time",
        }
    }

    fn dimension(self) -> Dimension {
        match self {
            Self::Bend(Axis::Length) | Self::X | Self::Height | Self::Z => Dimension::Length,
            Self::Speed => Dimension::Speed,
            Self::VerticalForce | Self::LateralForce => Dimension::Force,
            Self::Duration => Dimension::Time,
            Self::Bend(Axis::Incline) | Self::Slope => Dimension::Pitch,
            Self::Bend(_) | Self::Heading | Self::Bank | Self::Roll => Dimension::Sideways,
        }
    }

    /// The unit that it is shown and typed in.
    pub fn unit(self, units: Units) -> Unit {
        match self.dimension() {
            Dimension::Length => units.of_length(),
            Dimension::Speed => units.of_speed(),
            Dimension::Force => Unit::plain("g"),
            Dimension::Time => Unit::plain("s"),
            Dimension::Pitch => Unit::plain("degrees up"),
            Dimension::Sideways => Unit::plain("degrees to the right"),
        }
    }

    /// A value in its unit, to two decimals.
    pub fn in_unit(self, value: f64, units: Units) -> f64 {
        (value * self.unit(units).factor * 100.0).round() / 100.0 + 0.0
    }

    pub fn describe(self, value: f64, units: Units) -> String {
        let value = self.in_unit(value, units);
        let unit = self.unit(units).name;
        let angle = |positive: &str, negative: &str| match value.round() {
            0.0 => "0°".into(),
            degrees => {
                format!("{}° {}", degrees.abs(), if degrees > 0.0 { positive } else { negative })
            }
        };
        match self.dimension() {
            Dimension::Speed => format!("{value:.0} {unit}"),
            Dimension::Length | Dimension::Force | Dimension::Time => format!("{value:.1} {unit}"),
            Dimension::Pitch => angle("up", "down"),
            Dimension::Sideways => angle("right", "left"),
        }
    }

    /// The value after some presses of + or −.
    pub(super) fn stepped(self, value: f64, steps: f64, settings: &Settings) -> f64 {
        let step = match self.dimension() {
            Dimension::Length => return value + steps,
            Dimension::Speed => 2.0 / settings.units.of_speed().factor,
            Dimension::Force => 0.1,
            Dimension::Time => 0.2,
            _ if self == Self::Roll => 15.0,
            Dimension::Pitch | Dimension::Sideways => settings.angle_snap.degrees().unwrap_or(1.0),
        };
        ((value / step).round() + steps) * step
    }

    fn line(self, value: f64, units: Units) -> LabelLine {
        LabelLine { name: self.name(), text: self.describe(value, units) }
    }
}

impl EditView<'_> {
    /// A figure as it is shown, live during a drag, if the selection has it.
    pub fn value(&self, quantity: Quantity) -> Option<f64> {
        let track = self.shown_layout().track();
        let joint = || Some(track.joints().get(self.selection()?.pivot())?.pose);
        let force = self.workspace.force;
        Some(match quantity {
            Quantity::Bend(Axis::Turn) => self.selected_bend()?.turn.to_degrees(),
            Quantity::Bend(Axis::Incline) => self.selected_bend()?.incline.to_degrees(),
            Quantity::Bend(Axis::Bank) => self.selected_bend()?.bank.to_degrees(),
            Quantity::Bend(Axis::Length) => self.selected_bend()?.length,
            Quantity::Speed => track.section(self.selection()?.pieces().start)?.speed()?,
            Quantity::X => joint()?.position.x,
            Quantity::Height => joint()?.position.y,
            Quantity::Z => joint()?.position.z,
            Quantity::Heading => joint()?.heading().to_degrees(),
            Quantity::Slope => joint()?.slope().to_degrees(),
            Quantity::Bank => joint()?.bank().to_degrees(),
            Quantity::VerticalForce => force.vertical,
            Quantity::LateralForce => force.lateral,
            Quantity::Roll => force.roll.to_degrees(),
            Quantity::Duration => force.seconds,
        })
    }

    /// The selected piece's shape, live while it is bent.
    pub fn selected_bend(&self) -> Option<Bend> {
        let &Selection::Piece(piece) = self.selection()? else { return None };
        let live = self.workspace.preview.track.bend;
        Some(live.unwrap_or_else(|| self.coaster().track().grip(piece).shape()))
    }

    /// The factor by which the selected piece is longer than its nominal length.
    pub fn length_correction(&self) -> Option<f64> {
        let shape = self.selected_bend()?;
        let grip = self.coaster().track().grip(self.selection()?.pieces().start);
        Some(length_correction(&grip, &shape, self.settings))
    }

    /// The figures of the selected piece, to show at the hand.
    pub(super) fn bend_readout(&self) -> Option<Vec<LabelLine>> {
        let line =
            |quantity: Quantity| Some(quantity.line(self.value(quantity)?, self.settings.units));
        Axis::ALL.map(Quantity::Bend).into_iter().map(line).collect()
    }

    /// The figures at the free end of the previewed track.
    pub(super) fn tip_readout(&self, is_backward: bool) -> Option<Vec<LabelLine>> {
        let draft = self.draft()?;
        let last = draft.pieces.end % draft.layout.track().joints().len();
        Some(self.joint_readout(if is_backward { draft.pieces.start } else { last }))
    }

    /// The figures at a joint of the coaster in hand.
    pub(super) fn joint_readout(&self, joint: usize) -> Vec<LabelLine> {
        let layout = self.shown_layout();
        let units = self.settings.units;
        let frame = layout.joint_frame(joint);
        let leaving = layout.leg(joint).map(|leg| leg.start);
        let distance = leaving.or(layout.leg(layout.track().before(joint)).map(|leg| leg.end));
        let sample = distance.and_then(|distance| self.shown_coaster().report.passing(distance));
        let speed = sample.map_or("not reached".into(), |sample| units.speed(sample.speed));
        let radius = frame.curvature.length_recip();
        let radius =
            if radius < STRAIGHT_RADIUS { units.length(radius) } else { "straight".into() };
        vec![
            Quantity::Height.line(frame.pose.position.y, units),
            Quantity::Slope.line(frame.pose.slope().to_degrees(), units),
            Quantity::Bank.line(frame.pose.bank().to_degrees(), units),
            LabelLine { name: "Radius", text: radius },
            LabelLine { name: "Speed", text: speed },
        ]
    }
}
