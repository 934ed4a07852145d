//! The figures of whatever is selected, as they are shown.

use super::gizmo::Axis;
use super::quantity::{Placing, Quantity};
use super::reshape::length_correction;
use super::selection::Selection;
use super::view::EditView;
use crate::input::LabelLine;
use crate::math::Pose;
use crate::track::{Bend, Parameter, Section};

/// Track of a larger radius than this, in metres, is called straight.
const STRAIGHT_RADIUS: f64 = 1000.0;

impl EditView<'_> {
    /// A figure as it is shown, live during a drag, if the selection has it.
    pub fn value(&self, quantity: Quantity) -> Option<f64> {
        let track = self.shown_layout().track();
        let joint = || Some(track.joints().get(self.selection()?.pivot())?.pose);

        Some(match quantity {
            Quantity::Bend(Axis::Turn) => self.selected_bend()?.turn.to_degrees(),
            Quantity::Bend(Axis::Incline) => self.selected_bend()?.incline.to_degrees(),
            Quantity::Bend(Axis::Bank) => self.selected_bend()?.bank.to_degrees(),
            Quantity::Bend(Axis::Length) => self.selected_bend()?.length,
            Quantity::Speed => track.section(self.selection()?.pieces().start)?.speed()?,
            Quantity::Acceleration => {
                track.section(self.selection()?.pieces().start)?.acceleration()?
            }
            Quantity::Heartline => self.design().profile().heartline,
            Quantity::RowSpacing => self.design().train_config().row_spacing,
            Quantity::Joint(placing) => placing_of(&joint()?, placing),
            Quantity::Coaster(placing) => placing_of(&track.anchor(), placing),
            Quantity::Slope => joint()?.slope().to_degrees(),
            Quantity::Bank => joint()?.bank().to_degrees(),
            Quantity::Element(parameter) => self.parameter(parameter)?,
            Quantity::KeyTime => self.force_key()?.at * self.parameter(Parameter::Duration)?,
            Quantity::KeyValue(_) => self.force_key()?.value,
        })
    }

    /// As it was asked for, or else as it has come out.
    fn parameter(&self, parameter: Parameter) -> Option<f64> {
        let element = self.element()?;
        element.kind.knob(parameter)?;
        element.asked(parameter).or_else(|| self.laid_element()?.outcome.figures[parameter])
    }

    /// The section of the selection, if all of it has the same one.
    pub fn selected_section(&self) -> Option<Section> {
        let track = self.coaster().track();
        let mut pieces = self.selection()?.pieces();
        let first = track.section(pieces.start);
        first.filter(|_| pieces.all(|piece| track.section(piece) == first))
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
            Quantity::Joint(Placing::Height).line(frame.pose.position.y, units),
            Quantity::Slope.line(frame.pose.slope().to_degrees(), units),
            Quantity::Bank.line(frame.pose.bank().to_degrees(), units),
            LabelLine { name: "Radius", text: radius },
            LabelLine { name: "Speed", text: speed },
        ]
    }
}

fn placing_of(pose: &Pose, placing: Placing) -> f64 {
    match placing {
        Placing::Height => pose.position.y,
        Placing::X => pose.position.x,
        Placing::Z => pose.position.z,
        Placing::Heading => pose.heading().to_degrees(),
    }
}
