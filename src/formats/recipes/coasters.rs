//! The example coasters, as the presses of the editor's tools that make them.

use self::Step::*;
use crate::catalog::Catalog;
use crate::park::{Coaster, CoasterGeometry, Livery, Look, Park, Site, Trains, paints};
use crate::shaping::Element::{self, *};
use crate::shaping::Side::{self, Left, Right};
use crate::shaping::{self, Addition};
use crate::track::testing::bend;
use crate::track::{Layout, Section, Track};
use crate::train::Report;

#[derive(Clone, Copy, Debug)]
enum Step {
    /// Its angles are in degrees.
    Piece {
        turn: f64,
        incline: f64,
        length: f64,
        section: Section,
    },
    Add(Element, Side),
    /// Auto-banks this many of the last pieces.
    Bank(usize),
}

const fn plain(turn: f64, incline: f64, length: f64) -> Step {
    Piece { turn, incline, length, section: Section::Plain }
}

const fn lift(incline: f64, length: f64) -> Step {
    Piece { turn: 0.0, incline, length, section: Section::LIFT }
}

const FAMILY: &[Step] = &[
    lift(26.0, 9.0),
    lift(0.0, 39.0),
    lift(-29.0, 9.0),
    plain(-60.0, 0.0, 14.0),
    plain(-60.0, -22.0, 16.0),
    plain(-40.0, 0.0, 27.0),
    plain(0.0, 25.0, 22.0),
    plain(0.0, 20.0, 18.0),
    plain(20.0, -36.0, 32.0),
    plain(0.0, 16.0, 18.0),
    Bank(7),
    Add(BankedTurn, Right),
    plain(0.0, 18.0, 12.0),
    plain(0.0, -36.0, 22.0),
    plain(0.0, 18.0, 12.0),
    Add(BankedTurn, Right),
    plain(0.0, 20.0, 12.0),
    plain(0.0, -40.0, 22.0),
    plain(0.0, 20.0, 12.0),
    Add(BankedTurn, Right),
];

const LOOPING: &[Step] = &[
    Add(LiftAndDrop, Left),
    Add(Loop, Left),
    Add(Immelmann, Left),
    Add(BankedTurn, Right),
    Add(Corkscrew, Left),
    Add(BankedTurn, Left),
];

const TALL: &[Step] = &[
    lift(38.0, 12.0),
    lift(0.0, 38.0),
    lift(0.0, 38.0),
    lift(-42.0, 12.0),
    plain(0.0, -58.0, 24.0),
    plain(0.0, 0.0, 17.0),
    Add(AirtimeHill, Left),
    Add(BankedTurn, Left),
    Add(BankedTurn, Left),
    Add(AirtimeHill, Right),
    Add(AirtimeHill, Left),
    Add(AirtimeHill, Right),
    Add(BankedTurn, Left),
];

fn follow(layout: Layout, step: &Step) -> Layout {
    let report = Report::of(&layout);
    let end = layout.track().open_ends().next().unwrap();
    let count = layout.track().piece_count();
    let proposal = match *step {
        Piece { turn, incline, length, section } => {
            shaping::snap(&layout, end, bend(turn, incline, 0.0, length), Some(section))
        }
        Add(element, side) => {
            Addition::Element(element, side).propose(&layout, &report, &Default::default())
        }
        Bank(pieces) => shaping::auto_bank(&layout, &report, &(count - pieces..count)),
    };
    let made = proposal.and_then(|proposal| proposal.refusal.map_or(Ok(proposal.layout), Err));
    made.unwrap_or_else(|why| panic!("{step:?}, after {:.0} m: {why}", layout.length()))
}

/// The steps, and then Auto-complete. For several trains, its brakes become one block brake.
fn coaster(name: &str, steps: &[Step], trains: Trains, style: &str, livery: Livery) -> Coaster {
    let look = Look { style: Catalog::builtin().track_styles.stock(style), livery };
    let station = Coaster { name: name.into(), trains, look, ..Park::new("").coasters.remove(0) };
    let config = station.train_config();
    let open = steps.iter().fold(station.layout(), follow);
    let closed = shaping::complete(&CoasterGeometry::new(open, config), &Site::bare(&[])).unwrap();
    let track = closed.layout.track();
    let track = if trains.count > 1 { with_a_block_brake(track) } else { track.clone() };
    Coaster { track, ..station }
}

fn with_a_block_brake(track: &Track) -> Track {
    let is_brake = |&piece: &usize| matches!(track.section(piece), Some(Section::Brake { .. }));
    let first = (0..track.piece_count()).find(is_brake).unwrap();
    let last = (0..track.piece_count()).rfind(is_brake).unwrap();
    track.with_sections(&(first..last + 1), Some(Section::BLOCK)).unwrap()
}

pub fn coasters() -> [Coaster; 3] {
    use paints::*;
    let trains = |count, cars| Trains { count, cars, shuttle: false };
    let red_kite = Livery { rails: CHARCOAL, spine: TIMBER, supports: CREAM, train: RED };
    let tumbler = Livery { rails: RED, spine: RED, supports: CREAM, train: YELLOW };
    let skylark = Livery { rails: YELLOW, spine: YELLOW, supports: CREAM, train: BLUE };
    [
        coaster("Red Kite", FAMILY, trains(1, 5), "wooden", red_kite),
        coaster("Tumbler", LOOPING, trains(1, 6), "tubular", tumbler),
        coaster("Skylark", TALL, trains(2, 8), "box-spine", skylark),
    ]
}
