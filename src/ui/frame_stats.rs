//! How long frames are taking, for the overlay.

use std::collections::VecDeque;

const FRAMES_KEPT: usize = 120;

/// What a front end measured of one frame.
#[derive(Clone, Copy, Default)]
pub struct FrameTimes {
    /// Since the frame before.
    pub frame_ms: f64,
    /// From input to submit.
    pub cpu_ms: f64,
    pub gpu_ms: f64,
    pub render_scale: f32,
    pub draws: u32,
    pub triangles: u32,
}

pub struct FrameStats {
    /// The last ones, oldest first.
    pub frames: VecDeque<FrameTimes>,
}

pub struct Spread {
    pub mean: f64,
    pub worst: f64,
}

impl Default for FrameStats {
    fn default() -> Self {
        Self { frames: VecDeque::with_capacity(FRAMES_KEPT) }
    }
}

impl FrameStats {
    pub fn add(&mut self, times: FrameTimes) {
        if self.frames.len() == FRAMES_KEPT {
            self.frames.pop_front();
        }
        self.frames.push_back(times);
    }

    pub fn spread(&self, time: fn(&FrameTimes) -> f64) -> Spread {
        let times = self.frames.iter().map(time);
        let total: f64 = times.clone().sum();
        Spread { mean: total / self.frames.len().max(1) as f64, worst: times.fold(0.0, f64::max) }
    }
}
