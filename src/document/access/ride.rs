//! A ride, as guests know it.

use glam::{DVec2, Vec3Swizzles};

use super::RideId;
use super::links::RideLinks;
use super::walkway::Walkway;
use crate::document::{CompiledCoaster, Landscape};
use crate::park::{Attraction, Money, prices};
use crate::train::WarningKind;

/// What a guest makes of a ride on a craft.
const CRAFT_EXCITEMENT: f64 = 2.5;
const CRAFT_INTENSITY: f64 = 2.0;
const CRAFT_SECONDS: f64 = 60.0;

/// Why guests are not let on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Closure {
    Unfinished,
    Unsafe(WarningKind),
    Unreachable,
}

impl Closure {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Unfinished => "It is not yet a circuit.",
            Self::Unsafe(warning) => warning.message(),
            Self::Unreachable => "Guests cannot reach it.",
        }
    }
}

pub struct RideWays {
    pub queue: Walkway,
    pub exit: Walkway,
    /// Where the queue begins.
    pub entrance: DVec2,
}

pub struct RideOffer {
    pub id: RideId,
    pub name: String,
    pub closure: Option<Closure>,
    /// An open ride always has them.
    pub ways: Option<RideWays>,
    pub excitement: f64,
    pub intensity: f64,
    pub nausea: f64,
    /// Of one train.
    pub seats: usize,
    /// Between one train and the next.
    pub interval: f64,
    pub ticket: Money,
    /// For each minute that it is open.
    pub upkeep: Money,
}

impl RideWays {
    pub(super) fn new(links: &RideLinks, landscape: &Landscape) -> Self {
        let queue = Walkway::new(&links.queue, landscape);
        let entrance = queue.point(queue.length(), 0.0).xz();
        Self { queue, exit: Walkway::new(&links.exit, landscape), entrance }
    }
}

impl RideOffer {
    pub(super) fn of_coaster(coaster: &CompiledCoaster, ways: Option<RideWays>) -> Self {
        /// Seconds in the station.
        const LOADING: f64 = 14.0;
        let report = &coaster.report;
        let fault =
            report.warnings.iter().map(|warning| warning.kind).find(|kind| kind.closes_the_ride());
        let closure = match fault {
            Some(warning) => Some(Closure::Unsafe(warning)),
            None if !report.completes => Some(Closure::Unfinished),
            None => ways.is_none().then_some(Closure::Unreachable),
        };
        let rated = report.statistics.rated;
        let excitement = rated.excitement().score();
        let trains = coaster.config().trains.min(report.blocks.most_trains());
        Self {
            id: RideId::Coaster(coaster.id),
            name: coaster.design.name.clone(),
            closure,
            ways,
            excitement,
            intensity: rated.intensity().score(),
            nausea: rated.nausea().score(),
            seats: coaster.seat_count(),
            interval: (report.statistics.duration + LOADING) / trains as f64,
            ticket: prices::ticket(excitement),
            upkeep: prices::upkeep(coaster.layout().length()),
        }
    }

    pub(super) fn of_craft(attraction: &Attraction, ways: Option<RideWays>) -> Self {
        Self {
            id: RideId::Craft(attraction.id),
            name: attraction.craft.name.clone(),
            closure: ways.is_none().then_some(Closure::Unreachable),
            ways,
            excitement: CRAFT_EXCITEMENT,
            intensity: CRAFT_INTENSITY,
            nausea: 0.0,
            seats: attraction.craft.seats.len(),
            interval: CRAFT_SECONDS,
            ticket: prices::ticket(CRAFT_EXCITEMENT),
            upkeep: prices::upkeep(0.0),
        }
    }

    /// `None` while it is closed.
    pub fn open_ways(&self) -> Option<&RideWays> {
        self.ways.as_ref().filter(|_| self.closure.is_none())
    }
}
