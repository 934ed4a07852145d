//! Drawing lots.

use std::ops::Range;

pub fn within(range: Range<f64>, random: &mut fastrand::Rng) -> f64 {
    range.start + (range.end - range.start) * random.f64()
}

/// One of some things, each as likely as its weight.
pub fn choose<T>(
    weighted: impl Iterator<Item = (T, f64)>,
    random: &mut fastrand::Rng,
) -> Option<T> {
    let mut total = 0.0;
    let mut chosen = None;
    for (thing, weight) in weighted.filter(|(_, weight)| *weight > 0.0) {
        total += weight;
        if random.f64() * total <= weight {
            chosen = Some(thing);
        }
    }
    chosen
}
