//! Finds the size of something for which an element ends where it is to.

const MAX_TRIALS: usize = 24;
/// A miss of this many metres or radians is none.
const TOLERANCE: f64 = 1e-3;

/// The bounds of an unknown, the first two values to try.
#[derive(Clone, Copy)]
pub struct Search {
    pub least: f64,
    pub most: f64,
    pub guess: f64,
    pub step: f64,
}

impl Search {
    /// The value at which `excess`, which grows with it, is zero; or else the bound that is
    /// nearest to that. It is the secant method, held within a bracket.
    pub fn solve(self, mut excess: impl FnMut(f64) -> f64) -> f64 {
        let mut below: Option<f64> = None;
        let mut above: Option<f64> = None;
        let mut last: Option<(f64, f64)> = None;
        let mut value = self.guess.clamp(self.least, self.most);
        for _ in 0..MAX_TRIALS {
            let miss = excess(value);
            let is_at_bound = value == if miss > 0.0 { self.least } else { self.most };
            if miss.abs() < TOLERANCE || is_at_bound {
                break;
            }
            *(if miss > 0.0 { &mut above } else { &mut below }) = Some(value);

            let slope = last.map(|(before, its_miss)| (miss - its_miss) / (value - before));
            let stride = last.map_or(self.step, |(before, _)| 2.0 * (value - before).abs());
            last = Some((value, miss));
            let next = match slope {
                Some(slope) if slope > 0.0 => {
                    value - (miss / slope).clamp(-4.0 * stride, 4.0 * stride)
                }
                _ => value - stride * miss.signum(),
            };
            value = match below.zip(above) {
                Some((low, high)) if next <= low || next >= high => low.midpoint(high),
                _ => next.clamp(self.least, self.most),
            };
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEARCH: Search = Search { least: -1.0, most: 100.0, guess: 0.0, step: 0.5 };

    #[test]
    fn it_finds_a_root_beyond_a_flat_stretch() {
        let root = SEARCH.solve(|value| value.max(20.0).powi(2) - 1600.0);
        assert!((root - 40.0).abs() < 1e-4, "{root}");
    }

    #[test]
    fn with_no_root_it_gives_the_nearer_bound() {
        assert_eq!(SEARCH.solve(|value| value + 5.0), -1.0);
        assert_eq!(SEARCH.solve(|value| value - 500.0), 100.0);
    }
}
