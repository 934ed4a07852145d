//! The headset's refresh period, from the display periods that the runtime asks for.
//!
//! A runtime asks for a longer one when it has lowered its refresh rate, as Virtual Desktop and
//! WiVRn do in mid-session. But it also asks for a multiple of the true one while frames are late,
//! and to budget for that would keep them late.

/// Runtimes have given wild periods, and no headset refreshes faster than this.
const SHORTEST_MS: f64 = 4.0;
/// Two periods that differ by less than this share are the same.
const JITTER: f64 = 0.04;
/// A longer period is believed after it has held for this long.
const STEADY_MS: f64 = 2000.0;

#[derive(Default)]
pub struct RefreshPeriod {
    believed_ms: Option<f64>,
    /// A longer period, and how long it has held.
    candidate_ms: f64,
    held_ms: f64,
}

impl RefreshPeriod {
    /// Takes in one frame's period, and the GPU's time for a recent frame.
    pub fn follow(&mut self, period_ms: f64, gpu_ms: Option<f64>) {
        if period_ms <= SHORTEST_MS {
            return;
        }
        let believed = self.believed_ms.map_or(period_ms, |believed| believed.min(period_ms));
        self.believed_ms = Some(believed);

        let refreshes = (period_ms / believed).round();
        let is_a_multiple = refreshes > 1.0 && is_same(period_ms, refreshes * believed);
        let is_due_to_lateness = is_a_multiple && gpu_ms.is_some_and(|gpu_ms| gpu_ms > believed);
        if is_due_to_lateness || !is_same(period_ms, self.candidate_ms) {
            self.candidate_ms = period_ms;
            self.held_ms = 0.0;
            return;
        }
        self.held_ms += period_ms;
        if self.held_ms > STEADY_MS {
            self.believed_ms = Some(period_ms);
        }
    }

    /// `None` until the runtime has given a possible one.
    pub fn milliseconds(&self) -> Option<f64> {
        self.believed_ms
    }
}

fn is_same(a: f64, b: f64) -> bool {
    (a - b).abs() < JITTER * a
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIGHT_MS: f64 = 5.0;

    /// Some frames at one refresh rate.
    struct Spell {
        hertz: f64,
        frames: usize,
        gpu_ms: f64,
    }

    fn light(hertz: f64, frames: usize) -> Spell {
        Spell { hertz, frames, gpu_ms: LIGHT_MS }
    }

    fn hertz_after(spells: &[Spell]) -> f64 {
        let mut refresh = RefreshPeriod::default();
        for spell in spells {
            for _ in 0..spell.frames {
                refresh.follow(1000.0 / spell.hertz, Some(spell.gpu_ms));
            }
        }
        (1000.0 / refresh.milliseconds().unwrap()).round()
    }

    #[test]
    fn a_rate_that_is_lowered_for_good_is_followed() {
        assert_eq!(hertz_after(&[light(120.0, 100), light(72.0, 200)]), 72.0);
    }

    #[test]
    fn a_rate_that_is_halved_while_the_gpu_keeps_up_is_followed() {
        assert_eq!(hertz_after(&[light(120.0, 100), light(60.0, 200)]), 60.0);
    }

    #[test]
    fn a_rate_that_is_halved_because_the_gpu_is_late_is_not() {
        let late = Spell { hertz: 45.0, frames: 1000, gpu_ms: 14.0 };
        assert_eq!(hertz_after(&[light(90.0, 100), late]), 90.0);
    }

    #[test]
    fn a_few_long_frames_change_nothing() {
        assert_eq!(hertz_after(&[light(90.0, 1000), light(72.0, 30)]), 90.0);
    }

    #[test]
    fn a_rate_that_is_raised_is_followed_at_once() {
        assert_eq!(hertz_after(&[light(72.0, 1000), light(120.0, 1)]), 120.0);
    }

    #[test]
    fn one_wild_period_is_forgotten() {
        assert_eq!(hertz_after(&[light(90.0, 10), light(230.0, 1), light(90.0, 200)]), 90.0);
    }
}
