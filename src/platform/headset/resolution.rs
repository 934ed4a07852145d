//! Lowers the resolution when the GPU is about to miss the headset's refresh, and raises it again.

/// The share of a refresh from which the GPU is too busy. The runtime needs the rest.
const HIGH_LOAD: f64 = 0.82;
/// The share of a refresh below which the GPU can do more.
const LOW_LOAD: f64 = 0.7;
const MIN_SCALE: f64 = 0.6;

// What the scale is multiplied by in one frame. It falls quickly and rises slowly, since a late
// frame is worse than a soft one.
const RISE: f64 = 1.002;
const GENTLEST_FALL: f64 = 0.99;
const STEEPEST_FALL: f64 = 0.93;

/// A render scale that follows the GPU's load.
pub struct DynamicResolution {
    scale: f64,
}

impl DynamicResolution {
    /// Every pixel is drawn.
    pub const FULL: Self = Self { scale: 1.0 };

    /// Takes in how long the GPU took over one frame.
    pub fn adapt(&mut self, gpu_ms: f64, refresh_ms: f64) {
        let factor = match gpu_ms / refresh_ms {
            ..LOW_LOAD => RISE,
            ..HIGH_LOAD => 1.0,
            // The load goes with the number of pixels, and so with the square of the scale.
            load => (HIGH_LOAD / load).sqrt().clamp(STEEPEST_FALL, GENTLEST_FALL),
        };
        self.scale = (self.scale * factor).clamp(MIN_SCALE, 1.0);
    }

    /// How much of each side of the picture is drawn.
    pub fn scale(&self) -> f32 {
        self.scale as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const REFRESH_MS: f64 = 11.1;

    /// A GPU whose times are known two frames late, as a real one's are.
    struct SimulatedGpu {
        resolution: DynamicResolution,
        last_frame_ms: f64,
        frame_before_ms: f64,
    }

    impl SimulatedGpu {
        fn new() -> Self {
            Self { resolution: DynamicResolution::FULL, last_frame_ms: 0.0, frame_before_ms: 0.0 }
        }

        fn draw(&mut self, frames: usize, full_resolution_ms: f64) {
            for _ in 0..frames {
                self.resolution.adapt(self.frame_before_ms, REFRESH_MS);
                self.frame_before_ms = self.last_frame_ms;
                self.last_frame_ms = full_resolution_ms * self.resolution.scale.powi(2);
            }
        }

        fn load(&self) -> f64 {
            self.last_frame_ms / REFRESH_MS
        }
    }

    #[test]
    fn a_heavy_scene_fits_the_refresh_within_eight_frames() {
        let mut gpu = SimulatedGpu::new();
        gpu.draw(8, 16.0);
        assert!(gpu.load() < HIGH_LOAD, "{}", gpu.load());
    }

    #[test]
    fn a_heavy_scene_settles_with_little_time_to_spare() {
        let mut gpu = SimulatedGpu::new();
        gpu.draw(308, 16.0);
        assert!((LOW_LOAD..HIGH_LOAD).contains(&gpu.load()), "{}", gpu.load());
    }

    #[test]
    fn a_hopeless_scene_stops_at_the_least_scale() {
        let mut gpu = SimulatedGpu::new();
        gpu.draw(50, 500.0);
        assert_eq!(gpu.resolution.scale, MIN_SCALE);
    }

    #[test]
    fn a_light_scene_gets_the_full_resolution_back() {
        let mut gpu = SimulatedGpu::new();
        gpu.draw(50, 500.0);
        gpu.draw(300, 5.0);
        assert_eq!(gpu.resolution.scale, 1.0);
    }
}
