//! Says when a file was written.

use std::time::SystemTime;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

/// By the player's own clock, and how long ago that was: `today at 14:03:27, 5 min ago`.
pub fn time_label(time: SystemTime) -> String {
    let Ok(time) = Timestamp::try_from(time) else { return String::new() };
    label(time, &Timestamp::now().to_zoned_datetime(TimeZone::system()))
}

fn label(time: Timestamp, now: &ZonedDateTime) -> String {
    let local = time.to_zoned_datetime(now.time_zone().clone());
    let when = if local.date() == now.date() {
        local.strftime("today at %H:%M:%S")
    } else {
        local.strftime("%Y-%m-%d at %H:%M:%S")
    };
    let minutes = now.timestamp().duration_since(time).as_mins();
    let hours = minutes / 60;
    match hours {
        _ if minutes <= 0 => format!("{when}, just now"),
        ..2 => format!("{when}, {minutes} min ago"),
        2..48 => format!("{when}, {hours} hours ago"),
        _ => format!("{when}, {} days ago", hours / 24),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_one_in_paris(time: &str) -> String {
        let now: Timestamp = "2026-03-02T00:00:00Z".parse().unwrap();
        label(time.parse().unwrap(), &now.to_zoned_datetime(TimeZone::fixed(jiff::tz::offset(1))))
    }

    #[test]
    fn a_time_is_told_by_the_local_clock() {
        assert_eq!(at_one_in_paris("2026-03-01T23:54:33Z"), "today at 00:54:33, 5 min ago");
    }

    #[test]
    fn an_earlier_day_is_named() {
        assert_eq!(at_one_in_paris("2026-03-01T20:00:00Z"), "2026-03-01 at 21:00:00, 4 hours ago");
    }
}
