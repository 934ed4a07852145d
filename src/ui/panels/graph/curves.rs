//! The curves that the graph of a ride can show.

use egui::Color32;

use crate::train::{Report, Sample};
use crate::ui::theme;

/// The colour-blind can tell these apart.
pub const VERTICAL: Color32 = Color32::from_rgb(0xff, 0xb0, 0x2e);
pub const LATERAL: Color32 = Color32::from_rgb(0x56, 0xb4, 0xff);
pub const ALONG: Color32 = Color32::from_rgb(0xc0, 0x6c, 0xa8);
const BACK_LATERAL: Color32 = Color32::from_rgb(0xd8, 0xf0, 0xff);

#[derive(Clone, Copy, PartialEq)]
pub enum GraphedSeat {
    Middle,
    Front,
    Back,
}

impl GraphedSeat {
    /// Its row, from the front.
    pub fn row(self, report: &Report) -> Option<usize> {
        match self {
            Self::Middle => None,
            Self::Front => Some(0),
            Self::Back => Some(report.line.config.cars - 1),
        }
    }
}

pub struct Curve {
    pub name: &'static str,
    pub colour: Color32,
    pub seat: GraphedSeat,
    pub value: fn(&Sample) -> f64,
    pub is_speed: bool,
}

const fn force(
    name: &'static str,
    colour: Color32,
    seat: GraphedSeat,
    value: fn(&Sample) -> f64,
) -> Curve {
    Curve { name, colour, seat, value, is_speed: false }
}

/// Earlier ones are drawn over later ones.
pub const OF_THE_RIDE: [Curve; 4] = of_the_middle("Vertical");
pub const OF_A_PRONE_RIDE: [Curve; 4] = of_the_middle("Chest");

const fn of_the_middle(weight: &'static str) -> [Curve; 4] {
    [
        Curve {
            name: "Speed",
            colour: theme::TEXT,
            seat: GraphedSeat::Middle,
            value: |sample| sample.speed.abs(),
            is_speed: true,
        },
        force(weight, VERTICAL, GraphedSeat::Middle, |sample| sample.forces.vertical),
        force("Lateral", LATERAL, GraphedSeat::Middle, |sample| sample.forces.lateral),
        force("Along", ALONG, GraphedSeat::Middle, |sample| sample.forces.longitudinal),
    ]
}

pub const OF_TWO_SEATS: [Curve; 4] = [
    force("Front", VERTICAL, GraphedSeat::Front, |sample| sample.forces.vertical),
    force("Back", ALONG, GraphedSeat::Back, |sample| sample.forces.vertical),
    force("Front lat.", LATERAL, GraphedSeat::Front, |sample| sample.forces.lateral),
    force("Back lat.", BACK_LATERAL, GraphedSeat::Back, |sample| sample.forces.lateral),
];

impl Curve {
    /// A sample of the train's middle, as this curve's seat has it: where that is, and what it feels.
    pub fn in_seat(&self, sample: &Sample, report: &Report) -> Sample {
        let in_seat = self.seat.row(report).map_or(*sample, |row| Sample {
            distance: sample.distance + report.line.config.offset(row),
            forces: report.forces_in_row(row, sample),
            ..*sample
        });
        Sample { forces: report.line.config.seating.as_shown(in_seat.forces), ..in_seat }
    }

    /// Its value as its seat passes a distance on the route.
    pub fn value_at(&self, distance: f64, report: &Report) -> Option<f64> {
        let offset = self.seat.row(report).map_or(0.0, |row| report.line.config.offset(row));
        Some((self.value)(&self.in_seat(&report.passing(distance - offset)?, report)))
    }
}
