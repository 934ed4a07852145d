//! A coaster at work: its trains load, are dispatched, and wait for one another.

use std::sync::Arc;

use super::{Blocks, Losses, Report, RouteTable, STEP, Train, TrainEvent};

/// The time that the lap bars take to open or to close.
const BAR_SECONDS: f64 = 1.0;
/// A train counts as past a stop once it is this many metres beyond it.
const PAST_STOP: f64 = 0.02;
/// The block that a train enters as it leaves the station.
const FIRST_BLOCK: usize = 0;

/// A train, and where it is in its round.
#[derive(Clone, Copy, Debug)]
pub struct TrainState {
    pub train: Train,
    /// The train's distance a step ago.
    pub before: f64,
    /// How far the lap bars are closed, from 0 to 1.
    pub bars: f64,
    /// Seconds until the bars may close, while it is in the station.
    pub dwell: Option<f64>,
    pub laps: u32,
}

impl TrainState {
    /// One step in the station. The bars open, and close once no `dwell` is left; then the
    /// train goes as soon as it may.
    fn wait(&mut self, dwell: f64, may_leave: bool) {
        let is_loading = dwell > 0.0;
        let closing = if is_loading { -STEP } else { STEP };
        self.bars = (self.bars + closing / BAR_SECONDS).clamp(0.0, 1.0);
        let stays = is_loading || self.bars < 1.0 || !may_leave;
        self.dwell = stays.then_some(dwell - STEP);
    }
}

/// All the trains of one coaster.
pub struct Operation {
    pub line: Arc<RouteTable>,
    blocks: Blocks,
    /// The first starts in the station, and the others queue behind it.
    pub trains: Vec<TrainState>,
}

impl Operation {
    /// With up to `trains` trains, of which the first waits `dwell` seconds.
    pub fn new(report: &Report, trains: usize, dwell: f64) -> Self {
        let line = Arc::clone(&report.line);
        let blocks = report.blocks.clone();
        let parked = Train::at_station(&line, Losses::DEFAULT);
        let mut states = vec![TrainState {
            train: parked,
            before: parked.distance,
            bars: 0.0,
            dwell: Some(dwell),
            laps: 0,
        }];
        for stop in blocks.stops.iter().rev().skip(1) {
            let mut train = parked;
            train.hold_at(&line, train.origin + stop);
            states.push(TrainState {
                train,
                before: train.distance,
                bars: 1.0,
                dwell: None,
                laps: 0,
            });
        }
        states.truncate(trains.min(blocks.most_trains()));
        Self { line, blocks, trains: states }
    }

    /// Moves on by [`STEP`], and says whether a train has run off an open end. `dwell` is asked
    /// how long the train of each number is to wait when it comes in.
    pub fn step(&mut self, mut dwell: impl FnMut(usize) -> f64) -> bool {
        let mut has_lost_a_train = false;
        for index in 0..self.trains.len() {
            self.trains[index].before = self.trains[index].train.distance;
            if let Some(dwell) = self.trains[index].dwell {
                let may_leave = self.is_free_for(index, FIRST_BLOCK);
                self.trains[index].wait(dwell, may_leave);
                continue;
            }
            let signal = self.signal(index);
            let state = &mut self.trains[index];
            match state.train.step(&self.line, signal) {
                Some(TrainEvent::Parked) => {
                    state.laps += 1;
                    state.dwell = Some(dwell(index));
                }
                Some(TrainEvent::Lapped) => state.laps += 1,
                Some(TrainEvent::OffTheEnd) => has_lost_a_train = true,
                None => {}
            }
        }
        has_lost_a_train
    }

    /// Where a train must stop, if the block after its own is taken. Only this train can enter
    /// that block, so a clear signal never turns against it.
    fn signal(&self, index: usize) -> Option<f64> {
        let train = &self.trains[index].train;
        let stops = &self.blocks.stops;
        let block = stops.partition_point(|stop| train.origin + stop + PAST_STOP < train.distance);
        let must_stop = block + 1 < stops.len() && !self.is_free_for(index, block + 1);
        must_stop.then(|| train.origin + stops[block])
    }

    /// Whether no other train than this one is in a block.
    fn is_free_for(&self, index: usize, block: usize) -> bool {
        (0..self.trains.len()).all(|other| other == index || !self.occupies(other, block))
    }

    /// Whether a train's tail or nose is in a block.
    pub(super) fn occupies(&self, index: usize, block: usize) -> bool {
        let train = &self.trains[index].train;
        let middle = train.distance - train.origin;
        let half_length = self.line.config.half_length();
        self.blocks.at(middle - half_length) == block
            || self.blocks.at(middle + half_length) == block
    }
}
