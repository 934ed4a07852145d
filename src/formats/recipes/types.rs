//! An example of each type of coaster but the sit-down.

use super::coasters::built_on;
use crate::park::paints::*;
use crate::park::{Coaster, Livery, Park};
use crate::shaping::testing::{left, right};
use crate::track::ElementKind::*;
use crate::track::Parameter::{Force, Height, Length, Radius, Rise, Speed, Steepness, Turn};
use crate::track::testing::coaster_of;
use crate::track::{Element, Track};

/// It holds a full train of any type.
const STATION_LENGTH: f64 = 21.0;
const STATION_HEIGHT: f64 = 4.5;

fn coaster(kind: &str, name: &str, elements: Vec<Element>, livery: Livery) -> Coaster {
    let mut start = Park::new("").coasters[0].track.joints()[0].pose;
    start.position.y = STATION_HEIGHT;
    let mut station = coaster_of(kind, Track::station(start, STATION_LENGTH));
    station.name = name.into();
    station.look.livery = livery;
    station.trains.count = 2;
    for element in &elements {
        assert!(station.kind.suits(element.kind.code()), "{kind}: {element:?}");
    }
    built_on(station, elements)
}

/// Out and back, over as many hills as there is speed for.
pub fn wooden() -> Coaster {
    let elements = vec![
        left(Lift).with(Height, 32.0).with(Steepness, 26.0),
        right(Drop).with(Steepness, 52.0).with(Force, 3.0),
        left(AirtimeHill).with(Force, -0.3),
        left(BankedTurn).with(Turn, 200.0).with(Force, 2.2),
        left(AirtimeHill).with(Force, -0.3),
        right(BankedTurn).with(Turn, 35.0).with(Force, 1.8),
        left(AirtimeHill).with(Force, -0.2),
    ];
    coaster(
        "wooden",
        "Woodpecker",
        elements,
        Livery { rails: CHARCOAL, spine: TIMBER, supports: TIMBER, train: BLUE },
    )
}

/// The classic run of a compact one: loop, zero-g roll, cobra roll and corkscrew.
pub fn inverted() -> Coaster {
    let elements = vec![
        left(Lift).with(Height, 38.0),
        left(CurvedDrop).with(Turn, 130.0),
        right(Loop),
        left(ZeroGRoll),
        left(CobraRoll),
        right(BankedTurn).with(Turn, 120.0),
        right(Corkscrew),
    ];
    coaster(
        "inverted",
        "Kestrel",
        elements,
        Livery { rails: YELLOW, spine: PURPLE, supports: CREAM, train: TEAL },
    )
}

/// Long, low swoops and rolls, which a prone rider can bear.
pub fn flying() -> Coaster {
    let elements = vec![
        left(Lift).with(Height, 30.0),
        right(CurvedDrop).with(Turn, 100.0).with(Steepness, 45.0).with(Force, 2.3),
        right(BankedTurn).with(Turn, 150.0).with(Force, 1.7).with(Rise, 10.0),
        left(HeartlineRoll),
        left(BankedTurn).with(Turn, 130.0).with(Force, 1.7).with(Rise, -8.0),
        right(HeartlineRoll),
    ];
    coaster(
        "flying",
        "Swift",
        elements,
        Livery { rails: BLUE, spine: NAVY, supports: CREAM, train: TEAL },
    )
}

/// Big, slow inversions, which suit seats that are far from the track.
pub fn wing() -> Coaster {
    let elements = vec![
        left(Lift).with(Height, 45.0),
        left(Drop).with(Steepness, 65.0),
        right(Immelmann),
        left(AirtimeHill).with(Force, 0.0),
        right(BankedTurn).with(Turn, 60.0).with(Force, 2.4),
        left(BrakeRun).with(Speed, 13.0),
        left(HeartlineRoll).with(Length, 50.0),
    ];
    coaster(
        "wing",
        "Condor",
        elements,
        Livery { rails: CREAM, spine: BLUE, supports: GREY, train: ORANGE },
    )
}

/// A turn at the top, the drop, and an Immelmann.
pub fn dive() -> Coaster {
    let elements = vec![
        left(Lift).with(Height, 55.0).with(Steepness, 45.0),
        left(VerticalDrop),
        left(Immelmann).with(Height, 34.0),
        left(BankedTurn).with(Turn, 30.0).with(Force, 2.6),
        right(AirtimeHill).with(Force, 0.0),
    ];
    coaster(
        "dive",
        "Gannet",
        elements,
        Livery { rails: RED, spine: RED, supports: CHARCOAL, train: YELLOW },
    )
}

/// A wild mouse: flat hairpins high up, and then dips and turns.
pub fn spinning() -> Coaster {
    let hairpin = |element: Element| element.with(Radius, 6.5).with(Turn, 180.0);
    let elements = vec![
        left(Lift).with(Height, 20.0),
        left(Drop).with(Height, 3.0).with(Steepness, 15.0).with(Force, 2.0),
        hairpin(left(Hairpin)),
        left(Straight),
        hairpin(right(Hairpin)),
        left(Straight),
        hairpin(left(Hairpin)),
        left(CurvedDrop).with(Steepness, 45.0).with(Force, 2.6),
        left(BankedTurn).with(Turn, 130.0).with(Force, 2.0),
        right(SBend),
    ];
    coaster(
        "spinning",
        "Dipper",
        elements,
        Livery { rails: PINK, spine: PURPLE, supports: CREAM, train: ORANGE },
    )
}

/// Quick changes of direction, close to the ground.
pub fn swinging() -> Coaster {
    let elements = vec![
        left(Lift).with(Height, 26.0).with(Steepness, 24.0),
        right(CurvedDrop).with(Turn, 110.0).with(Steepness, 35.0).with(Force, 2.3),
        right(BankedTurn).with(Turn, 90.0).with(Force, 1.9),
        left(Hairpin).with(Radius, 26.0).with(Turn, 150.0),
        right(Hairpin).with(Radius, 22.0).with(Turn, 160.0),
        right(SBend),
    ];
    coaster(
        "swinging",
        "Weaver",
        elements,
        Livery { rails: ORANGE, spine: ORANGE, supports: GREEN, train: NAVY },
    )
}
