//! Which autosaves are worth keeping: the newest, and fewer and fewer of the older ones.

const MINUTE: u64 = 60_000;
const NEWEST_KEPT: usize = 3;
/// Time is cut into periods of each of these lengths, in milliseconds.
const PERIODS: [u64; 5] = [MINUTE, 5 * MINUTE, 15 * MINUTE, 60 * MINUTE, 180 * MINUTE];
const PERIODS_KEPT: usize = 2;

/// Those of some times, the oldest first, that can go. The first in a period is the one that is
/// kept, so that a newer one never takes its place and it can grow old.
pub fn outdated(times: &[u64]) -> Vec<u64> {
    let mut kept = Vec::from_iter(times.iter().rev().take(NEWEST_KEPT));
    for length in PERIODS {
        let periods = times.chunk_by(|a, b| a / length == b / length);
        kept.extend(periods.rev().take(PERIODS_KEPT).map(|period| &period[0]));
    }
    times.iter().filter(|time| !kept.contains(time)).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The age in minutes of each that is left, after one every three seconds.
    fn ages_after(minutes: u64) -> Vec<u64> {
        let start = 1_798_278_120_256;
        let end = start + minutes * MINUTE;
        let mut times = Vec::new();
        for time in (start..=end).step_by(3000) {
            times.push(time);
            let outdated = outdated(&times);
            times.retain(|time| !outdated.contains(time));
        }
        times.iter().map(|time| (end - time) / MINUTE).collect()
    }

    #[test]
    fn after_a_long_day_some_are_seconds_some_minutes_and_some_hours_old() {
        for minutes in [400, 433, 481] {
            let ages = ages_after(minutes);
            for wanted in [0..1, 1..3, 5..11, 15..31, 60..121, 180..361] {
                assert!(
                    ages.iter().any(|age| wanted.contains(age)),
                    "none of {wanted:?} in {ages:?}"
                );
            }
        }
    }

    #[test]
    fn however_long_the_day_there_are_few() {
        assert!(ages_after(1000).len() <= NEWEST_KEPT + PERIODS_KEPT * PERIODS.len());
    }
}
