//! The block system. A block ends wherever a train can be stopped and sent on again, and a train
//! waits there until the next block is empty.

use super::drives::can_hold;
use super::line::Zone;
use super::{Event, Line, Losses, STEP, Train};
use crate::track::Section;

/// How far short of its block's end a waiting train's nose is.
const MARGIN: f64 = 0.3;
/// A lift can hold a train where it climbs by at least this much a metre.
const HOLDING_RISE: f64 = 0.15;
const LONGEST_TRIAL: usize = (600.0 / STEP) as usize;

#[derive(Clone, Debug, Default)]
pub struct Blocks {
    /// Where a train's middle waits in each block, from the station's mark. The station's own
    /// comes last, at a whole lap. Empty unless a train gets round and parks.
    pub(super) stops: Vec<f64>,
    /// How far beyond its stop each block ends.
    overlap: f64,
    /// The distances from the mark of the block brakes that failed their trial.
    pub(super) faulty: Vec<f64>,
}

impl Blocks {
    /// Tries each place that might hold a train: it must stop there from full speed, and get
    /// from rest to the next such place.
    pub(super) fn of_circuit(line: &Line, lap: f64) -> Self {
        let start = Train::at_station(line, Losses::DEFAULT);
        let half = line.config.half_length();
        let from_mark = |distance: f64| (distance - start.origin).rem_euclid(lap);
        let candidate = |zone: &Zone| {
            let stop = stop_in(line, zone)?;
            let entry = from_mark(stop) - (stop - zone.distances.start + half);
            let is_home = (from_mark(zone.distances.end) < from_mark(zone.distances.start))
                && zone.section.is_station();
            (!is_home).then_some((entry, from_mark(stop), zone.section))
        };
        let mut candidates: Vec<_> = line.zones.iter().filter_map(candidate).collect();
        candidates.sort_by(|a, b| a.1.total_cmp(&b.1));

        let mut train = start;
        let arrivals: Vec<Train> = candidates
            .iter()
            .map(|&(entry, ..)| {
                (0..LONGEST_TRIAL).any(|_| {
                    train.distance - start.origin > entry - 2.5
                        || train.stride(line, None).1.is_some()
                });
                train
            })
            .collect();

        let mut blocks = Self { stops: vec![lap], overlap: half + MARGIN, faulty: Vec::new() };
        for ((_, stop, section), arrival) in candidates.into_iter().zip(arrivals).rev() {
            let next = blocks.stops[0];
            let has_room = stop.min(next - stop) > 2.0 * (half + MARGIN);
            let held = has_room.then(|| run_to(line, arrival, Some(stop))).flatten();
            if held.and_then(|held| run_to(line, held, (next < lap).then_some(next))).is_some() {
                blocks.stops.insert(0, stop);
            } else if matches!(section, Section::Block { .. }) {
                blocks.faulty.push(stop);
            }
        }
        blocks
    }

    pub fn count(&self) -> usize {
        self.stops.len().max(1)
    }

    /// One block has to stay empty, or no train could move.
    pub fn most_trains(&self) -> usize {
        (self.count() - 1).max(1)
    }

    /// The block that holds a point, at a distance from the mark.
    pub(super) fn at(&self, from_mark: f64) -> usize {
        let along = (from_mark - self.overlap).rem_euclid(self.stops[self.stops.len() - 1]);
        self.stops.partition_point(|&stop| stop < along).min(self.stops.len() - 1)
    }
}

/// Where a train's middle would wait in a zone: with its nose at the end, or near a lift's top.
fn stop_in(line: &Line, zone: &Zone) -> Option<f64> {
    let last = zone.distances.end - line.config.half_length() - MARGIN;
    if !matches!(zone.section, Section::Lift { .. }) {
        return can_hold(zone.section).then_some(last);
    }
    let places = (0..).map(|step| last - 0.5 * f64::from(step));
    places
        .take_while(|&place| place > zone.distances.start)
        .find(|&place| line.mean_height_and_rise(place).y > HOLDING_RISE)
}

/// The train once it has stopped at a distance from the mark, or with `None` in the station.
fn run_to(line: &Line, mut train: Train, stop: Option<f64>) -> Option<Train> {
    let signal = stop.map(|stop| train.origin + stop);
    for _ in 0..LONGEST_TRIAL {
        let (_, event) = train.stride(line, signal);
        if event == Some(Event::Parked) || Some(train.distance) == signal && train.speed == 0.0 {
            return Some(train);
        }
        if event.is_some()
            || train.has_rolled_back()
            || signal.is_some_and(|signal| train.distance > signal + 0.01)
        {
            break;
        }
    }
    None
}
