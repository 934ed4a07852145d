//! Levels of detail, and the cross-fade from each to the next.

use crate::assets::LOD_COUNT;

/// A fade is counted in samples of a pixel, which alpha-to-coverage takes away one by one.
pub const FULLY_FADED: u8 = 4;

/// How many times its own size away a thing may be at each level. Past the last it is not drawn.
const MAX_DISTANCES: [f32; LOD_COUNT] = [6.0, 22.0, 70.0, 170.0, 420.0];
/// Over this last share of its distance, a level gives way to the next.
const TRANSITION_SHARE: f32 = 0.15;
/// The next level fades in, and then this one fades out, so that one of them is always whole.
const TRANSITION_STEPS: u8 = 2 * FULLY_FADED;

/// A level of detail, or a blend of it and the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lod {
    /// From 0 for the finest to [`LOD_COUNT`] for nothing.
    pub level: usize,
    /// How many steps it has taken toward the next.
    pub transition: u8,
}

impl Lod {
    /// For a thing that is this many times its own size away.
    #[inline]
    pub fn at(sizes_away: f32) -> Self {
        // Counted, and not searched for, since no branch predictor can guess it.
        let level = MAX_DISTANCES.iter().map(|&limit| usize::from(sizes_away >= limit)).sum();
        let Some(limit) = MAX_DISTANCES.get(level) else { return Self::exactly(LOD_COUNT) };
        let share_left = 1.0 - sizes_away / limit;
        let progress = 1.0 - share_left * TRANSITION_SHARE.recip();
        let steps = (progress * f32::from(TRANSITION_STEPS)) as u8;
        Self { level, transition: steps.min(TRANSITION_STEPS - 1) }
    }

    /// Nothing smaller is drawn at a distance.
    pub fn least_size_at(distance: f32) -> f32 {
        distance / MAX_DISTANCES[LOD_COUNT - 1]
    }

    /// One level, unblended.
    pub fn exactly(level: usize) -> Self {
        Self { level, transition: 0 }
    }

    /// How far its own level has faded. The last has the whole transition to fade out in.
    pub fn own_fade(self) -> u8 {
        if self.level == LOD_COUNT - 1 {
            self.transition / 2
        } else {
            self.transition.saturating_sub(FULLY_FADED)
        }
    }

    /// How faded the next level still is.
    pub fn next_fade(self) -> u8 {
        FULLY_FADED.saturating_sub(self.transition)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_from_finest(sizes_away: f32) -> usize {
        let lod = Lod::at(sizes_away);
        lod.level * usize::from(TRANSITION_STEPS) + usize::from(lod.transition)
    }

    #[test]
    fn with_distance_detail_falls_one_step_at_a_time() {
        let steps: Vec<_> = (0..10_000).map(|step| steps_from_finest(step as f32 * 0.05)).collect();
        for pair in steps.windows(2) {
            assert!((pair[0]..=pair[0] + 1).contains(&pair[1]), "{pair:?}");
        }
    }

    #[test]
    fn what_is_at_the_eye_has_the_finest_level() {
        assert_eq!(Lod::at(0.0), Lod::exactly(0));
    }

    #[test]
    fn what_is_far_enough_is_not_drawn() {
        assert_eq!(Lod::at(499.0).level, LOD_COUNT);
    }
}
