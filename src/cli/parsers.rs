//! Parsers for the kinds of value that several commands take.

use std::ops::RangeInclusive;

const MAX_SIDE_PIXELS: u32 = 8192;

/// A parser for a number within `range`.
pub fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!("expected a number from {} to {}", range.start(), range.end())),
    }
}

/// Metres, with commas between them.
pub fn coordinates<const N: usize>(text: &str) -> Result<[f64; N], String> {
    const FARTHEST: f64 = 10_000.0;
    let numbers = text.split(',').map(|number| number_in(-FARTHEST..=FARTHEST)(number.trim()));
    let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| format!("it must be {N} numbers, with commas between them"))
}

/// A width and a height in pixels, from text such as `1280x720`.
pub fn picture_size(text: &str) -> Result<[u32; 2], String> {
    if let Some((width, height)) = text.split_once(['x', 'X'])
        && let Some(width) = picture_side(width)
        && let Some(height) = picture_side(height)
    {
        return Ok([width, height]);
    }
    Err(format!("expected a size such as 1280x720, with each side from 1 to {MAX_SIDE_PIXELS}"))
}

fn picture_side(text: &str) -> Option<u32> {
    text.parse().ok().filter(|pixels| (1..=MAX_SIDE_PIXELS).contains(pixels))
}

pub fn guest_count() -> clap::builder::RangedI64ValueParser<usize> {
    const MOST_GUESTS: i64 = 20_000;
    (0..=MOST_GUESTS).into()
}
