//! A coaster at work: its trains load, are dispatched, and wait for one another.

use std::sync::Arc;

use super::{Blocks, Event, Line, Losses, Report, STEP, Train};

const BAR_SECONDS: f64 = 1.0;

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

pub struct Operation {
    pub line: Arc<Line>,
    blocks: Blocks,
    /// The first starts in the station, and the others queue behind it.
    pub trains: Vec<TrainState>,
}

impl Operation {
    /// With up to `trains` trains, of which the first waits `dwell` seconds.
    pub fn new(report: &Report, trains: usize, dwell: f64) -> Self {
        let (line, blocks) = (Arc::clone(&report.line), report.blocks.clone());
        let train = Train::at_station(&line, Losses::DEFAULT);
        let first =
            TrainState { train, before: train.distance, bars: 0.0, dwell: Some(dwell), laps: 0 };
        let queued = blocks.stops.iter().rev().skip(1).map(|stop| {
            let mut train = train;
            train.hold_at(&line, train.origin + stop);
            TrainState { train, before: train.distance, bars: 1.0, dwell: None, laps: 0 }
        });
        let trains =
            [first].into_iter().chain(queued).take(trains.min(blocks.most_trains())).collect();
        Self { line, blocks, trains }
    }

    /// Moves on by [`STEP`], and says whether a train has run off an open end. `dwell` is asked
    /// how long the train of each number is to wait when it comes in.
    pub fn step(&mut self, mut dwell: impl FnMut(usize) -> f64) -> bool {
        let mut lost = false;
        for index in 0..self.trains.len() {
            let (signal, may_leave) = (self.signal(index), self.is_empty(0, index));
            let service = &mut self.trains[index];
            service.before = service.train.distance;
            if let Some(left) = service.dwell {
                let closing = if left > 0.0 { -STEP } else { STEP };
                service.bars = (service.bars + closing / BAR_SECONDS).clamp(0.0, 1.0);
                service.dwell =
                    (left > 0.0 || service.bars < 1.0 || !may_leave).then_some(left - STEP);
                continue;
            }
            match service.train.step(&self.line, signal) {
                Some(Event::OffTheEnd) => lost = true,
                Some(event) => {
                    service.laps += 1;
                    service.dwell = (event == Event::Parked).then(|| dwell(index));
                }
                None => {}
            }
        }
        lost
    }

    /// Where a train must stop, if the block after its own is taken. Only this train can enter
    /// that block, so a clear signal never turns against it.
    fn signal(&self, index: usize) -> Option<f64> {
        let train = &self.trains[index].train;
        let own =
            self.blocks.stops.partition_point(|stop| train.origin + stop + 0.02 < train.distance);
        (own + 1 < self.blocks.stops.len() && !self.is_empty(own + 1, index))
            .then(|| train.origin + self.blocks.stops[own])
    }

    fn is_empty(&self, block: usize, but_for: usize) -> bool {
        (0..self.trains.len())
            .all(|other| other == but_for || !self.blocks_of(other).contains(&block))
    }

    /// The blocks that a train's tail and nose are in.
    pub(super) fn blocks_of(&self, index: usize) -> [usize; 2] {
        let (train, half) = (&self.trains[index].train, self.line.config.half_length());
        [-half, half].map(|end| self.blocks.at(train.distance - train.origin + end))
    }
}
