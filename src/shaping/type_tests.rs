//! Drawing, auto-complete and Make it work obey a coaster's type.

use glam::DVec3;

use super::strokes::{Figure, hand_drawn};
use super::testing::{left, station_at, with_elements};
use super::{Grounds, Sketcher, Stroke, complete, repair};
use crate::catalog::{Catalog, Record};
use crate::math::Pose;
use crate::park::{Coaster, CoasterGeometry, Land, Site};
use crate::track::testing::coaster_of;
use crate::track::{ElementKind, Layout, Parameter, Track};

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
