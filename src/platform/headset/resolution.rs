//! Lowers the resolution when the GPU is about to miss the headset's refresh, and raises it again.

/// The shares of a refresh above which the GPU is too busy, and below which it can do more. The
/// runtime needs the rest.
const BUSY: f64 = 0.82;
const EASY: f64 = 0.7;
const LEAST: f64 = 0.6;

/// How much of each side of the picture is drawn.
pub struct Resolution(f64);

impl Resolution {
    pub const FULL: Self = Self(1.0);

    /// It falls quickly and rises slowly, since a late frame is worse than a soft one.
    pub fn follow(&mut self, gpu_ms: f64, refresh_ms: f64) {
        self.0 *= match gpu_ms / refresh_ms {
            ..EASY => 1.002,
            ..BUSY => 1.0,
            load => (BUSY / load).sqrt().clamp(0.93, 0.99),
        };
        self.0 = self.0.clamp(LEAST, 1.0);
    }

    pub fn scale(&self) -> f32 {
        self.0 as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_settles_within_the_refresh_though_times_come_two_frames_late_and_recovers() {
        let (mut resolution, mut late) = (Resolution::FULL, [0.0; 2]);
        let mut play = |full_ms: f64, frames| {
            for _ in 0..frames {
                resolution.follow(late[0], 11.1);
                late = [late[1], full_ms * resolution.0.powi(2)];
            }
            (late[1], resolution.0)
        };
        assert!(play(16.0, 8).0 < 11.1 * BUSY);
        assert!((11.1 * EASY..11.1 * BUSY).contains(&play(16.0, 300).0));
        assert_eq!(play(500.0, 50).1, LEAST);
        assert_eq!(play(5.0, 300).1, 1.0);
    }
}
