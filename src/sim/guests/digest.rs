//! How the park is doing, in figures.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::journal::{MEMORY, Totals};
use super::thought::Thought;
use super::{Crowd, arrivals, stars};
use crate::document::{Closure, RideOffer};

pub struct Digest {
    pub guests: usize,
    /// Those who have made no progress toward a goal for a minute, outside queues and rides.
    pub stuck: usize,
    /// How many the rides draw.
    pub draw: usize,
    pub totals: Totals,
    /// As they stood [`Digest::MINUTES`] ago.
    pub earlier: Totals,
    /// Each of that time's, with how often it was had. The commonest is first.
    pub thoughts: Vec<(Arc<Thought>, usize)>,
    pub rides: Vec<RideFigures>,
    /// Toward each of a challenge's stars.
    pub progress: [f64; 3],
}

pub struct RideFigures {
    pub name: String,
    pub closure: Option<Closure>,
    pub queueing: usize,
    /// Those who have had a whole ride, and their mean time in the queue.
    pub riders: u32,
    pub mean_wait: f64,
}

impl Digest {
    pub const MINUTES: usize = MEMORY / 60;

    pub(super) fn of(crowd: &Crowd) -> Self {
        let Crowd { park, journal, population, stations, .. } = crowd;
        let mut tally: BTreeMap<&str, (&Arc<Thought>, usize)> = BTreeMap::new();
        for (thought, _) in &journal.thoughts {
            tally.entry(&thought.text).or_insert((thought, 0)).1 += 1;
        }
        let mut thoughts = Vec::from_iter(
            tally.into_values().map(|(thought, count)| (Arc::clone(thought), count)),
        );
        thoughts.sort_by_key(|(_, count)| Reverse(*count));
        let figures = |ride: &RideOffer| {
            let station = &stations[&ride.id];
            RideFigures {
                name: ride.name.clone(),
                closure: ride.closure,
                queueing: station.queue.waiters.len(),
                riders: station.riders,
                mean_wait: station.seconds_waited / f64::from(station.riders.max(1)),
            }
        };
        Self {
            guests: population.guests.len(),
            stuck: population.guests.values().filter(|guest| guest.is_stuck()).count(),
            draw: arrivals::draw(&park.access, journal.totals.happiness),
            totals: journal.totals,
            earlier: *journal.earlier(),
            thoughts,
            rides: park.access.rides.iter().map(figures).collect(),
            progress: stars::progress(park, journal).unwrap_or_default(),
        }
    }
}
