//! Coasters of elements, for tests.

use glam::DVec3;

use super::{ElementEdit, Place, Proposal, Refusal, complete};
use crate::math::Pose;
use crate::park::{CoasterGeometry, Site};
use crate::track::{Element, ElementKind, LaidElement, Layout, Parameter, Side, Track};
use crate::train::{Report, Sample};

/// Facing -Z, with its heartline this high.
pub fn station_at(height: f64) -> Layout {
    Layout::standard(Track::station(Pose { position: DVec3::Y * height, ..Pose::ORIGIN }, 16.0))
}

pub fn right(kind: ElementKind) -> Element {
    Element::new(kind, Side::Right)
}

pub fn left(kind: ElementKind) -> Element {
    Element::new(kind, Side::Left)
}

/// With the usual train, on bare, level ground.
pub fn propose(layout: &Layout, edit: &ElementEdit) -> Result<Proposal, Refusal> {
    edit.propose(&CoasterGeometry::of(layout.clone()), &Report::of(layout), &Site::bare(&[]))
}

#[track_caller]
pub fn edited(layout: &Layout, edit: &ElementEdit) -> Layout {
    let proposal = propose(layout, edit).unwrap();
    assert_eq!(proposal.refusal, None, "{edit:?}");
    proposal.layout
}

pub fn adding(layout: &Layout, element: Element) -> ElementEdit {
    ElementEdit::Insert(Place::usual(layout.track()).unwrap(), element)
}

#[track_caller]
pub fn with_elements(start: Layout, elements: impl IntoIterator<Item = Element>) -> Layout {
    elements.into_iter().fold(start, |layout, element| edited(&layout, &adding(&layout, element)))
}

pub fn closed(layout: Layout) -> Layout {
    complete(&CoasterGeometry::of(layout), &Site::bare(&[])).unwrap().layout
}

/// A 40 m lift, a 70° curved drop, a 28 m loop, an Immelmann, two hills and a 540° helix.
pub fn described_ride() -> Layout {
    use ElementKind::*;
    let elements = [
        left(Lift).with(Parameter::Height, 40.0),
        right(CurvedDrop).with(Parameter::Steepness, 70.0),
        left(Loop).with(Parameter::Height, 28.0),
        left(Immelmann),
        left(AirtimeHill),
        left(AirtimeHill),
        left(Helix).with(Parameter::Turn, 540.0),
    ];
    with_elements(station_at(3.5), elements)
}

pub fn full_report(layout: &Layout) -> Report {
    CoasterGeometry::of(layout.clone()).report(&Site::bare(&[]))
}

pub fn kinds(layout: &Layout) -> Vec<ElementKind> {
    layout.track().outline().iter().map(LaidElement::kind).collect()
}

/// The first of a kind.
#[track_caller]
pub fn find(layout: &Layout, kind: ElementKind) -> LaidElement {
    layout.track().outline().into_iter().find(|laid| laid.kind() == kind).unwrap()
}

/// Along an element, a tenth of a metre apart.
pub fn poses(layout: &Layout, laid: &LaidElement) -> Vec<Pose> {
    layout.walk_along(&laid.pieces, 0.1).map(|step| step.frame.pose).collect()
}

/// Every seat, for as long as it is in an element. Each has its own place and forces.
pub fn felt_in(layout: &Layout, laid: &LaidElement) -> Vec<Sample> {
    let report = Report::of(layout);
    let on_it =
        layout.leg(laid.pieces.start).unwrap().start..layout.leg(laid.pieces.end - 1).unwrap().end;
    let mut felt = Vec::new();
    for row in 0..report.line.config.cars {
        for sample in report.outbound() {
            if on_it.contains(
                &(report.route_distance(sample.distance) + report.line.config.offset(row)),
            ) {
                felt.push(Sample { forces: report.forces_in_row(row, sample), ..*sample });
            }
        }
    }
    felt
}
