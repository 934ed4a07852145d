//! What `airtime simulate` prints.

use serde::Deserialize;

/// One row, in seconds, metres and g.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Sample {
    pub time: f64,
    pub distance: f64,
    pub speed: f64,
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub g_vertical: f64,
    pub g_lateral: f64,
    pub g_longitudinal: f64,
}

#[derive(Debug, PartialEq)]
pub struct Simulation {
    pub samples: Vec<Sample>,
}

impl Simulation {
    pub const SAMPLES_PER_SECOND: f64 = 100.0;

    pub fn parse(csv: &str) -> Self {
        let rows = csv::Reader::from_reader(csv.as_bytes()).into_deserialize();
        Self { samples: rows.map(Result::unwrap).collect() }
    }

    pub fn last(&self) -> Sample {
        *self.samples.last().unwrap()
    }

    /// The sample at a time, or the last if the run is over by then.
    pub fn at(&self, seconds: f64) -> Sample {
        let index = (seconds * Self::SAMPLES_PER_SECOND).round() as usize;
        self.samples[index.min(self.samples.len() - 1)]
    }
}
