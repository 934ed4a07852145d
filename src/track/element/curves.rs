//! The curves of a force section: what riders are to feel, over time.

use std::ops::RangeInclusive;

use enum_map::{Enum, EnumMap};

/// Keys are at least this share of the section's time apart.
const LEAST_KEY_GAP: f64 = 0.02;

#[derive(Clone, Copy, Debug, Default, PartialEq, Enum)]
pub enum Channel {
    /// In g.
    #[default]
    Vertical,
    Lateral,
    /// In degrees a second, to the right.
    RollRate,
}

impl Channel {
    pub const ALL: [Self; 3] = [Self::Vertical, Self::Lateral, Self::RollRate];

    pub fn name(self) -> &'static str {
        match self {
            Self::Vertical => "Vertical",
            Self::Lateral => "Lateral",
            Self::RollRate => "Roll rate",
        }
    }

    pub fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::Vertical => -2.0..=6.0,
            Self::Lateral => -2.0..=2.0,
            Self::RollRate => -240.0..=240.0,
        }
    }
}

/// How a curve gets from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Easing {
    /// Gently at both ends.
    #[default]
    Smooth,
    Linear,
    /// Gently at first.
    In,
    /// Gently at last.
    Out,
}

impl Easing {
    fn apply(self, share: f64) -> f64 {
        match self {
            Self::Smooth => share * share * (3.0 - 2.0 * share),
            Self::Linear => share,
            Self::In => share * share,
            Self::Out => share * (2.0 - share),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ForceKey {
    /// A share of the section's time, above 0 and at most 1.
    pub at: f64,
    pub value: f64,
    /// Of the way here from the key before.
    pub easing: Easing,
}

impl ForceKey {
    pub fn smooth(at: f64, value: f64) -> Self {
        Self { at, value, easing: Easing::Smooth }
    }
}

/// Each starts from what the riders feel as they enter, and holds its last key's value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ForceCurves {
    keys: EnumMap<Channel, Vec<ForceKey>>,
}

impl ForceCurves {
    /// In order of time.
    pub fn keys(&self, channel: Channel) -> &[ForceKey] {
        &self.keys[channel]
    }

    /// At a share of the section's time, for a curve that starts from `entry`.
    pub fn value(&self, channel: Channel, entry: f64, at: f64) -> f64 {
        let mut from = ForceKey::smooth(0.0, entry);
        for &to in self.keys(channel) {
            if at < to.at {
                let share = (at - from.at) / (to.at - from.at);
                return from.value + (to.value - from.value) * to.easing.apply(share);
            }
            from = to;
        }
        from.value
    }

    /// Gives the key's number. One that is at about the same time is replaced.
    pub fn add(&mut self, channel: Channel, key: ForceKey) -> usize {
        let key = held_to_range(channel, key);
        let keys = &mut self.keys[channel];
        keys.retain(|old| (old.at - key.at).abs() > LEAST_KEY_GAP / 2.0);
        let number = keys.partition_point(|old| old.at < key.at);
        keys.insert(number, key);
        number
    }

    /// Changes a key, as far as its neighbours let it move.
    pub fn set(&mut self, channel: Channel, number: usize, key: ForceKey) {
        let keys = &mut self.keys[channel];
        let Some(old) = keys.get(number) else { return };
        let earliest = keys[..number].last().map_or(0.0, |before| before.at) + LEAST_KEY_GAP;
        let latest = keys.get(number + 1).map_or(1.0, |after| after.at - LEAST_KEY_GAP);
        let at = key.at.clamp(earliest.min(old.at), latest.max(old.at));
        keys[number] = held_to_range(channel, ForceKey { at, ..key });
    }

    pub fn remove(&mut self, channel: Channel, number: usize) {
        if number < self.keys[channel].len() {
            self.keys[channel].remove(number);
        }
    }

    pub(super) fn mirrored(&self) -> Self {
        let mut mirrored = self.clone();
        for channel in [Channel::Lateral, Channel::RollRate] {
            for key in &mut mirrored.keys[channel] {
                key.value = -key.value;
            }
        }
        mirrored
    }
}

fn held_to_range(channel: Channel, key: ForceKey) -> ForceKey {
    let value = key.value.clamp(*channel.range().start(), *channel.range().end());
    ForceKey { at: key.at.clamp(LEAST_KEY_GAP, 1.0), value, ..key }
}
