//! A coaster at work: its trains load, are dispatched, and wait for one another.

use std::sync::Arc;

use super::swivel::{Guide, Swivel};
use super::{Blocks, Forces, Losses, Report, RouteTable, STEP, Train, TrainEvent};
use crate::catalog::{CoasterType, SeatPlace};
use crate::math::{approach, ease};

/// The time that restraints take to open or to close, and flying seats to tilt.
const BAR_SECONDS: f64 = 1.0;
const TILT_SECONDS: f64 = 2.0;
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
    /// How far the restraints are closed, and flying seats tilted, from 0 to 1.
    pub bars: f64,
    pub tilt: f64,
    /// One for each car, from the front.
    swivels: [Swivel; CoasterType::MOST_ROWS],
    /// Whether its tubs are kept facing forward, for its rider's comfort.
    pub is_spin_locked: bool,
    /// Seconds until the bars may close, while it is in the station.
    pub dwell: Option<f64>,
    pub laps: u32,
}

impl TrainState {
    fn new(train: Train) -> Self {
        Self {
            train,
            before: train.distance,
            bars: 0.0,
            tilt: 0.0,
            swivels: Default::default(),
            is_spin_locked: false,
            dwell: None,
            laps: 0,
        }
    }

    /// Sets it going at once, with its riders fastened in.
    pub fn skip_loading(&mut self, line: &RouteTable) {
        self.dwell = None;
        self.bars = 1.0;
        self.tilt = if line.config.seating.is_prone() { 1.0 } else { 0.0 };
        self.step_swivels(line);
    }

    /// One step in the station. Seats come upright and restraints open; once no `dwell` is left
    /// they close and tilt again, and the train goes as soon as it may.
    fn wait(&mut self, line: &RouteTable, dwell: f64, may_leave: bool) {
        let is_loading = dwell > 0.0;
        let tilts = line.config.seating.is_prone() && !is_loading;
        let wanted_tilt = if tilts { 1.0 } else { 0.0 };
        if self.bars == 1.0 && self.tilt != wanted_tilt {
            self.tilt = approach(self.tilt, wanted_tilt, STEP / TILT_SECONDS);
        } else {
            self.bars = approach(self.bars, if is_loading { 0.0 } else { 1.0 }, STEP / BAR_SECONDS);
        }
        let is_ready = !is_loading && self.bars == 1.0 && self.tilt == wanted_tilt;
        self.dwell = (!is_ready || !may_leave).then_some(dwell - STEP);
    }

    fn step_swivels(&mut self, line: &RouteTable) {
        let seating = line.config.seating;
        if seating.is_prone() {
            self.swivels.fill(Swivel::tilted(ease(self.tilt)));
        }
        if !seating.articulation.is_free() {
            return;
        }
        let progress = self.train.progress(line);
        for (row, swivel) in self.swivels[..line.config.cars].iter_mut().enumerate() {
            let hinge = line.hinge(row);
            let guide = if self.is_spin_locked && seating.spins() {
                Guide::Centred
            } else {
                hinge.guide_on(line.section_under(progress.distance, row))
            };
            hinge.step(swivel, &line.kinematics(row, progress), guide, STEP);
        }
    }

    /// How far a car has swung, spun or tilted, at a share of the way through the last step.
    pub fn angle(&self, row: usize, blend: f64) -> f64 {
        let Swivel { angle, rate, .. } = self.swivels[row];
        angle + rate * STEP * (blend - 1.0)
    }

    /// In one seat, along its rider's axes.
    pub fn forces(&self, line: &RouteTable, row: usize, seat: SeatPlace) -> Forces {
        let bogie = line.kinematics(row, self.train.progress(line));
        line.hinge(row).felt(&self.swivels[row], &bogie, seat).into()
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
        let mut states = vec![TrainState { dwell: Some(dwell), ..TrainState::new(parked) }];
        for stop in blocks.stops.iter().rev().skip(1) {
            let mut train = parked;
            train.hold_at(&line, train.origin + stop);
            let mut queued = TrainState::new(train);
            queued.skip_loading(&line);
            states.push(queued);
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
                self.trains[index].wait(&self.line, dwell, may_leave);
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
        for state in &mut self.trains {
            state.step_swivels(&self.line);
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
