//! The example coasters, as the presses of the editor's tools that make them.

use self::Step::*;
use crate::park::{Coaster, Look, PAINTS, Park, Site, Style, Survey};
use crate::shaping::Element::{self, *};
use crate::shaping::Side::{self, Left, Right};
use crate::shaping::{self, Addition};
use crate::track::testing::bend;
use crate::track::{Layout, Section};
use crate::train::{Fleet, Report};

#[derive(Clone, Copy, Debug)]
enum Step {
    /// Turn, incline, length and section.
    Piece(f64, f64, f64, Section),
    Add(Element, Side),
    /// Auto-banks this many of the last pieces.
    Bank(usize),
}

const fn plain(turn: f64, incline: f64, length: f64) -> Step {
    Piece(turn, incline, length, Section::Plain)
}

const fn lift(incline: f64, length: f64) -> Step {
    Piece(0.0, incline, length, Section::LIFT)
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
    let (report, end) = (Report::of(&layout), layout.track().open_ends().next().unwrap());
    let count = layout.track().piece_count();
    let proposal = match *step {
        Piece(turn, incline, length, section) => {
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
fn coaster(name: &str, steps: &[Step], fleet: Fleet, style: Style, paints: [usize; 4]) -> Coaster {
    let open = steps.iter().fold(Layout::new(Park::new("").coasters.remove(0).track), follow);
    let mut track = shaping::complete(&Survey::new(open, fleet), &Site::bare(&[]))
        .unwrap()
        .layout
        .track()
        .clone();
    let is_brake = |&piece: &usize| matches!(track.section(piece), Some(Section::Brake { .. }));
    let brakes: Vec<usize> = (0..track.piece_count()).filter(is_brake).collect();
    if fleet.trains > 1 {
        track = track
            .with_sections(&(brakes[0]..brakes[brakes.len() - 1] + 1), Some(Section::BLOCK))
            .unwrap();
    }
    Coaster {
        name: name.into(),
        track,
        fleet,
        look: Look { style, colours: paints.map(|paint| PAINTS[paint]) },
    }
}

pub fn coasters() -> [Coaster; 3] {
    [
        coaster("Red Kite", FAMILY, Fleet::of(5), Style::Wooden, [12, 13, 10, 0]),
        coaster("Tumbler", LOOPING, Fleet::of(6), Style::Tubular, [0, 0, 10, 2]),
        coaster(
            "Skylark",
            TALL,
            Fleet { trains: 2, ..Fleet::of(8) },
            Style::BoxSpine,
            [2, 2, 10, 6],
        ),
    ]
}
