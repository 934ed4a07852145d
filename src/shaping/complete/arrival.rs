//! How the train is to come to the far side of a gap.

use crate::track::{ElementKind, Layout, OpenEnd, Section};
use crate::train::{BRAKING, Report, speed_after};

/// The speeds to try arriving at, if the far side of the gap is not a station.
const SPEEDS: [f64; 8] = [6.0, 10.0, 14.0, 18.0, 22.0, 26.0, 31.0, 38.0];
/// A train that stays faster than this gets through.
const MIN_HOMEWARD_SPEED: f64 = 2.5;
/// An element is reached within this share of the speed that it was laid for.
const SPEED_TOLERANCE: f64 = 0.04;
/// Brakes are planned at this share of their strength, which allows for how they ease off.
pub const BRAKE_SHARE: f64 = 0.6;
/// Metres: what a block brake is longer than a train, and the tyres between two of them.
const SPARE_BLOCK: f64 = 3.0;
const BETWEEN_BLOCKS: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Arrival {
    /// The train needs the first of these speeds, and is braked if it has more than the second.
    pub least: f64,
    pub most: f64,
    /// The block brakes that are to come before a station, and the metres of each.
    pub blocks: usize,
    /// Whether the coaster's trains cannot all run without them.
    needs_blocks: bool,
    block_length: f64,
}

impl Arrival {
    /// `None` if no speed takes the train on to the station.
    pub fn at(far_side: OpenEnd, layout: &Layout, report: &Report) -> Option<Self> {
        let track = layout.track();
        let piece = track.end_piece(far_side);
        let config = report.line.config;
        let block_length = 2.0 * config.half_length() + SPARE_BLOCK;
        if track.is_station(piece) {
            // The station is a block too, and one block must stay empty.
            let holds =
                |section: Section| matches!(section, Section::Lift { .. } | Section::Block { .. });
            let held = report.line.zones.iter().filter(|zone| holds(zone.section)).count();
            let blocks = config.trains.saturating_sub(held).max(1);
            let needs_blocks = config.trains > held.max(1);
            return Some(Self {
                least: SPEEDS[0],
                most: SPEEDS[0],
                blocks,
                needs_blocks,
                block_length,
            });
        }
        let least = SPEEDS.into_iter().find(|&speed| gets_home(layout, speed))?;
        let laid = track
            .elements()
            .iter()
            .find(|laid| laid.pieces.start == piece && laid.kind().is_parametric());
        let (least, most) = match laid.map(|laid| (laid.kind(), laid.outcome.entry_speed)) {
            Some((ElementKind::BrakeRun, speed)) => (least, speed * (1.0 + SPEED_TOLERANCE)),
            Some((_, speed)) => (speed * (1.0 - SPEED_TOLERANCE), speed * (1.0 + SPEED_TOLERANCE)),
            None => (least, least + 1.0),
        };
        Some(Self { least, most: most.max(least), blocks: 0, needs_blocks: false, block_length })
    }

    /// For track that the train cannot get through.
    pub fn anyhow() -> Self {
        Self {
            least: SPEEDS[0],
            most: SPEEDS[2],
            blocks: 0,
            needs_blocks: false,
            block_length: 0.0,
        }
    }

    /// The metres of straight that a train with `speed` needs for its brakes.
    pub fn brake_run(self, speed: f64) -> f64 {
        let braking =
            (speed * speed - self.most * self.most).max(0.0) / (2.0 * BRAKE_SHARE * BRAKING);
        let blocks = self.blocks as f64 * (self.block_length + BETWEEN_BLOCKS) - BETWEEN_BLOCKS;
        // The first block does some of the braking.
        (braking + (blocks - self.block_length / 2.0).max(0.0)).max(blocks)
    }

    /// The metres of straight that there must be, however little room there is.
    pub fn least_brake_run(self) -> f64 {
        if self.needs_blocks { self.brake_run(0.0) } else { 0.0 }
    }

    /// The section of the brake run, some metres before the far side.
    pub fn section_before(self, left: f64) -> Section {
        let speed = self.most.round();
        let pitch = self.block_length + BETWEEN_BLOCKS;
        let block = (left / pitch) as usize;
        if self.blocks == 0 {
            Section::brake(speed)
        } else if block + 1 < self.blocks && left % pitch > self.block_length {
            Section::TYRES
        } else {
            Section::block(speed)
        }
    }
}

/// Whether a car that enters the route at `speed` reaches a station or the first joint.
fn gets_home(layout: &Layout, mut speed: f64) -> bool {
    for leg in layout.route() {
        if layout.track().is_station(leg.piece) || leg.distances.start >= 0.0 {
            break;
        }
        for metre in leg.distances.start.ceil() as i64..leg.distances.end.ceil() as i64 {
            let middle = metre as f64 + 0.5;
            speed = speed_after(layout.section_at(middle), layout.forward(middle).y, speed, 1.0);
            if speed <= MIN_HOMEWARD_SPEED {
                return false;
            }
        }
    }
    true
}
