//! How long frames are taking, for the overlay.

use std::collections::VecDeque;

const FRAMES_KEPT: usize = 120;

/// What a front end measured of one frame.
#[derive(Clone, Copy, Default)]
pub struct FrameTimes {
    /// From the frame before, from input to submit, and on the GPU.
    pub frame_ms: f64,
    pub cpu_ms: f64,
    pub gpu_ms: f64,
    pub render_scale: f32,
    pub draws: u32,
    pub triangles: u32,
}

/// The last frames, oldest first.
pub struct Pace(pub VecDeque<FrameTimes>);

impl Default for Pace {
    fn default() -> Self {
        Self(VecDeque::with_capacity(FRAMES_KEPT))
    }
}

impl Pace {
    pub fn add(&mut self, times: FrameTimes) {
        if self.0.len() == FRAMES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(times);
    }

    /// The mean and the worst of a time.
    pub fn of(&self, time: impl Fn(&FrameTimes) -> f64) -> [f64; 2] {
        let times = || self.0.iter().map(&time);
        [times().sum::<f64>() / self.0.len().max(1) as f64, times().fold(0.0, f64::max)]
    }
}
