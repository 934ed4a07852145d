//! Drawing, auto-complete and Make it work obey a coaster's type.

use glam::DVec3;

use super::strokes::{Figure, hand_drawn};
use super::testing::{adding, left, station_at, with_elements};
use super::{Grounds, Sketcher, Stroke, complete, repair};
use crate::catalog::{Catalog, Record};
use crate::math::Pose;
use crate::park::{Coaster, CoasterGeometry, Land, Site};
use crate::track::testing::coaster_of;
use crate::track::{Element, ElementKind, Family, Layout, Parameter, Track};

fn geometry(coaster: &Coaster) -> CoasterGeometry {
    CoasterGeometry::new(coaster.layout(), coaster.train_config())
}

fn has_a_launch(layout: &Layout) -> bool {
    layout.pieces().iter().any(|piece| piece.section.is_launch())
}

fn long_station() -> Track {
    Track::station(Pose { position: DVec3::Y * 4.5, ..Pose::ORIGIN }, 20.0)
}

#[test]
fn auto_complete_closes_every_type_and_launches_only_those_that_may_be() {
    for kind in Catalog::builtin().coaster_types.iter() {
        let open = geometry(&coaster_of(kind.id(), long_station()));
        let closed = complete(&open, &Site::bare(&[])).unwrap().layout;
        assert_eq!(has_a_launch(&closed), kind.limits.launches, "{kind:?}");
        let report = CoasterGeometry::new(closed, open.config).report(&Site::bare(&[]));
        assert!(report.completes && report.warnings.is_empty(), "{kind:?}: {:?}", report.warnings);
    }
}

#[test]
fn a_stroke_becomes_a_ride_of_any_type_with_no_warning() {
    let land = Land::default();
    for kind in Catalog::builtin().coaster_types.iter() {
        for (figure, seed) in [(Figure::Circuit, 0), (Figure::Eight, 1), (Figure::OpenEnds, 5)] {
            let coaster = coaster_of(kind.id(), long_station());
            let profile = coaster.profile();
            let grounds = Grounds::new(Vec::new(), &land, profile);
            let sketcher = Sketcher { grounds, profile, config: coaster.train_config() };
            let ride = sketcher.circuit(&Stroke::through(hand_drawn(figure, seed))).unwrap();
            assert_eq!(ride.fault_count(), 0, "{kind:?}, {seed}: {:?}", ride.report.warnings);
            assert!(kind.limits.launches || !has_a_launch(&ride.proposal.layout));
        }
    }
}

#[test]
fn make_it_work_takes_the_launch_off_a_coaster_that_has_become_wooden() {
    let launch = left(ElementKind::Launch).with(Parameter::Speed, 18.0);
    let steel = super::testing::closed(with_elements(
        station_at(3.5),
        [launch, left(ElementKind::AirtimeHill)],
    ));
    let wooden = geometry(&coaster_of("wooden", steel.track().clone()));
    let land = Land::default();
    let grounds = Grounds::new(Vec::new(), &land, wooden.layout.profile());
    let report = wooden.report(&grounds.site());
    let mended = repair(&wooden, &report, &grounds, Some(report.warnings[0])).unwrap();
    assert!(!has_a_launch(&mended.proposal.layout));
    assert_eq!(mended.fault_count(), 0, "{:?}", mended.report.warnings);
}

/// Laid on from a coaster's station, for its own train.
fn laid_for(coaster: &Coaster, elements: impl IntoIterator<Item = Element>) -> CoasterGeometry {
    let site = Site::bare(&[]);
    elements.into_iter().fold(geometry(coaster), |before, element| {
        let edit = adding(&before.layout, element);
        let proposal = edit.propose(&before, &before.report(&site), &site).unwrap();
        CoasterGeometry::new(proposal.layout, before.config)
    })
}

#[test]
fn every_element_that_a_type_is_offered_is_within_its_limits_after_a_usual_drop() {
    let mut faults = Vec::new();
    for kind in Catalog::builtin().coaster_types.iter() {
        let coaster = coaster_of(kind.id(), long_station());
        let is_offered =
            |element: &ElementKind| element.is_parametric() && kind.suits(element.code());
        for element in ElementKind::all().filter(is_offered) {
            let lift = left(ElementKind::Lift).with(Parameter::Height, 34.0);
            let run_up = match element {
                ElementKind::ForceSection | ElementKind::LiftAndDrop => continue,
                _ if element.is_a_drop() || element.family() == Some(Family::Basics) => vec![lift],
                _ => vec![lift, left(ElementKind::Drop)],
            };
            let laid = laid_for(&coaster, run_up.into_iter().chain([left(element)]));
            let warnings = laid.report(&Site::bare(&[])).warnings.into_iter();
            faults
                .extend(warnings.map(|warning| format!("{kind:?} {element:?} {:?}", warning.kind)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn what_follows_a_launch_that_fires_both_ways_is_laid_for_its_full_speed() {
    let coaster = coaster_of("sit-down", long_station());
    let height_after = |both_ways| {
        let launch =
            Element { both_ways, ..left(ElementKind::Launch).with(Parameter::Speed, 32.0) };
        let laid = laid_for(&coaster, [launch, left(ElementKind::TopHat)]).layout;
        let lengths = laid
            .pieces()
            .iter()
            .filter(|piece| piece.section.is_launch())
            .map(|piece| piece.span.length());
        let top = laid.walk(1.0).map(|step| step.frame.pose.position.y).fold(0.0, f64::max);
        (lengths.sum::<f64>(), top)
    };
    let (one_way_length, one_way_top) = height_after(false);
    let (length, top) = height_after(true);
    assert!(length < 0.5 * one_way_length, "{length}");
    assert!((top - one_way_top).abs() < 2.0, "{top} and {one_way_top}");
}
