//! The block system. A block ends wherever a train can be stopped and sent on again, and a train
//! waits there until the next block is empty.

use super::drives::can_hold;
use super::zone::Zone;
use super::{Losses, RouteTable, STEP, Train, TrainEvent};
use crate::track::Section;

/// Metres from a waiting train's nose to its block's end.
const MARGIN: f64 = 0.3;
/// A lift can hold a train where it climbs by at least this much a metre.
const HOLDING_RISE: f64 = 0.15;
/// Metres between the places on a lift that are tried.
const LIFT_SEARCH_STEP: f64 = 0.5;
/// A trial starts this many metres before the train reaches the zone, which is over two leaps.
const RUN_UP: f64 = 2.5;
/// A train that ends this many metres past its signal has failed to stop.
const OVERRUN: f64 = 0.01;
/// Ten minutes.
const MAX_TRIAL_STEPS: usize = (600.0 / STEP) as usize;

/// A circuit's blocks. Its distances are from the station's stop mark.
#[derive(Clone, Debug, Default)]
pub struct Blocks {
    /// Where a train's middle waits in each block. The station's own comes last, at a whole lap.
    /// Empty unless a train gets round and parks.
    pub(super) stops: Vec<f64>,
    /// How far beyond its stop each block ends.
    overlap: f64,
    /// The stops of the block brakes that failed their trial.
    pub(super) faulty: Vec<f64>,
}

/// A zone that might hold a train.
struct HoldingPlace {
    /// Whether the builder has asked for a block to end here, so that failing to is a fault.
    is_meant_to_hold: bool,
    /// Where a train's middle is as its nose enters the zone, and where it would wait.
    entry: f64,
    stop: f64,
}

impl Blocks {
    /// Tries each place that might hold a train: it must stop there from full speed, and get
    /// from rest to the next such place.
    pub(super) fn of_circuit(line: &RouteTable, lap: f64) -> Self {
        let mut train = Train::at_station(line, Losses::DEFAULT);
        let mark = train.origin;
        let candidates = candidates(line, mark, lap);
        let mut arrivals = Vec::with_capacity(candidates.len());
        for candidate in &candidates {
            run_past(line, &mut train, mark, candidate.entry - RUN_UP);
            arrivals.push(train);
        }

        let overlap = line.config.half_length() + MARGIN;
        let mut blocks = Self { stops: vec![lap], overlap, faulty: Vec::new() };
        // From the station backward, since each trial needs to know the next stop.
        for (HoldingPlace { is_meant_to_hold, stop, .. }, arrival) in
            candidates.into_iter().zip(arrivals).rev()
        {
            let next = blocks.stops[0];
            let has_room = stop.min(next - stop) > 2.0 * overlap;
            let next_signal = (next < lap).then_some(next);
            if has_room
                && let Some(held) = run_to_rest(line, arrival, Some(stop))
                && run_to_rest(line, held, next_signal).is_some()
            {
                blocks.stops.insert(0, stop);
            } else if is_meant_to_hold {
                blocks.faulty.push(stop);
            }
        }
        blocks
    }

    /// Track with no blocks of its own counts as one.
    pub fn count(&self) -> usize {
        self.stops.len().max(1)
    }

    /// One block has to stay empty, or no train could move.
    pub fn most_trains(&self) -> usize {
        (self.count() - 1).max(1)
    }

    /// The block that holds a point.
    pub(super) fn at(&self, from_mark: f64) -> usize {
        let last = self.stops.len() - 1;
        let along = (from_mark - self.overlap).rem_euclid(self.stops[last]);
        self.stops.partition_point(|&stop| stop < along).min(last)
    }
}

/// In the order in which a train meets them. The station that it starts from is not one.
fn candidates(line: &RouteTable, mark: f64, lap: f64) -> Vec<HoldingPlace> {
    let from_mark = |distance: f64| (distance - mark).rem_euclid(lap);
    let mut candidates = Vec::new();
    for zone in &line.zones {
        let holds_mark = from_mark(zone.distances.end) < from_mark(zone.distances.start);
        if holds_mark && zone.section.is_station() {
            continue;
        }
        let mut add = |stop: f64, is_meant_to_hold| {
            let approach = stop - zone.distances.start + line.config.half_length();
            let stop = from_mark(stop);
            candidates.push(HoldingPlace { is_meant_to_hold, entry: stop - approach, stop });
        };
        if let Some(stop) = stop_in(line, zone) {
            add(stop, matches!(zone.section, Section::Block { .. }));
        }
        // A long brake run is several blocks, if its pieces can each hold a whole train.
        let overlap = line.config.half_length() + MARGIN;
        let behind_a_train = zone.distances.start + 2.0 * overlap..zone.distances.end;
        for joint in line.block_joints.iter().filter(|joint| behind_a_train.contains(joint)) {
            add(joint - overlap, false);
        }
    }
    candidates.sort_by(|a, b| a.stop.total_cmp(&b.stop));
    candidates
}

/// Where a train's middle would wait in a zone: with its nose at the end, or near a lift's top.
fn stop_in(line: &RouteTable, zone: &Zone) -> Option<f64> {
    let last = zone.distances.end - line.config.half_length() - MARGIN;
    if !zone.section.is_lift() {
        return can_hold(zone.section).then_some(last);
    }
    let places = (0..).map(|step| last - LIFT_SEARCH_STEP * f64::from(step));
    places
        .take_while(|&place| place > zone.distances.start)
        .find(|&place| line.elevation(place).rise > HOLDING_RISE)
}

/// Runs a train on until it is more than `distance` from the mark, or its run ends.
fn run_past(line: &RouteTable, train: &mut Train, mark: f64, distance: f64) {
    for _ in 0..MAX_TRIAL_STEPS {
        if train.distance - mark > distance || train.leap_or_step(line, None).event.is_some() {
            return;
        }
    }
}

/// The train once it has stopped at a distance from the mark, or with `None` in the station.
fn run_to_rest(line: &RouteTable, mut train: Train, stop: Option<f64>) -> Option<Train> {
    let signal = stop.map(|stop| train.origin + stop);
    let swings = train.swings;
    for _ in 0..MAX_TRIAL_STEPS {
        let event = train.leap_or_step(line, signal).event;
        let is_held = Some(train.distance) == signal && train.speed == 0.0;
        if is_held || event == Some(TrainEvent::Parked) {
            return Some(train);
        }
        let has_overrun = signal.is_some_and(|signal| train.distance > signal + OVERRUN);
        // A train that swings goes back into the block that it has left.
        let has_gone_back = train.has_rolled_back() || train.swings > swings;
        if has_overrun || event.is_some() || has_gone_back {
            return None;
        }
    }
    None
}
