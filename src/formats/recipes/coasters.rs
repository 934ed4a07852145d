//! The example coasters that are made of elements.

use crate::catalog::Catalog;
use crate::park::paints::{BLUE, CHARCOAL, CREAM, RED, YELLOW};
use crate::park::{Coaster, CoasterGeometry, Livery, Look, Park, Site, Trains};
use crate::shaping::complete;
use crate::shaping::testing::{adding, left, right};
use crate::track::ElementKind::*;
use crate::track::Parameter::{Height, Speed, Steepness, Turn};
use crate::track::{Element, Layout};
use crate::train::Report;

/// The elements, and then Auto-complete.
fn coaster(
    name: &str,
    elements: Vec<Element>,
    cars: usize,
    style: &str,
    livery: Livery,
) -> Coaster {
    let look =
        Look { style: Catalog::builtin().track_styles.stock(style), livery, ..Look::of_coaster(0) };
    let trains = Trains { count: 2, cars, shuttle: false };
    let station = Coaster { name: name.into(), trains, look, ..Park::new("").coasters.remove(0) };
    built_on(station, elements)
}

/// Lays elements on from a station, and closes the circuit. One that cannot be closed is left
/// open, to be looked at.
pub fn built_on(station: Coaster, elements: Vec<Element>) -> Coaster {
    let config = station.train_config();
    let site = Site::bare(&[]);
    let add = |layout: Layout, element: Element| {
        let report = Report::new(&layout, config);
        let proposal = adding(&layout, element.clone())
            .propose(&CoasterGeometry::new(layout, config), &report, &site)
            .unwrap();
        assert_eq!(proposal.refusal, None, "{element:?}");
        proposal.layout
    };
    let open = elements.into_iter().fold(station.layout(), add);
    let closed = complete(&CoasterGeometry::new(open.clone(), config), &site);
    let layout = closed.map_or(open, |closed| closed.layout);
    Coaster { track: layout.track().clone(), ..station }
}

/// A big multi-looper of the 1990s, with its classic run of seven inversions.
pub fn night_heron() -> Coaster {
    let elements = vec![
        left(Lift).with(Height, 44.0),
        right(CurvedDrop).with(Turn, 120.0),
        left(Loop),
        left(DiveLoop),
        right(ZeroGRoll),
        right(CobraRoll),
        left(Corkscrew),
        right(BankedTurn).with(Turn, 150.0),
        right(Corkscrew),
        left(Helix),
    ];
    coaster(
        "Night Heron",
        elements,
        8,
        "box-spine",
        Livery { rails: BLUE, spine: BLUE, supports: CREAM, train: YELLOW },
    )
}

/// An out-and-back hyper coaster, which is all speed and airtime.
pub fn albatross() -> Coaster {
    let elements = vec![
        left(Lift).with(Height, 62.0).with(Steepness, 40.0),
        right(Drop).with(Steepness, 75.0),
        left(AirtimeHill),
        left(OverbankedTurn).with(Turn, 180.0),
        left(AirtimeHill),
        right(WaveTurn),
        left(AirtimeHill),
        left(BankedTurn).with(Turn, 120.0),
        right(SBend),
    ];
    coaster(
        "Albatross",
        elements,
        8,
        "box-spine",
        Livery { rails: CREAM, spine: RED, supports: CREAM, train: CHARCOAL },
    )
}

/// A modern launched coaster, with a top hat and a long hang upside down.
pub fn peregrine() -> Coaster {
    let elements = vec![
        left(Launch).with(Speed, 33.0),
        right(TopHat),
        left(Immelmann),
        left(Stall),
        right(OverbankedTurn),
        left(Sidewinder),
        left(BrakeRun).with(Speed, 12.0),
        left(HeartlineRoll),
        left(Hairpin),
    ];
    coaster(
        "Peregrine",
        elements,
        5,
        "tubular",
        Livery { rails: YELLOW, spine: CHARCOAL, supports: CHARCOAL, train: RED },
    )
}
