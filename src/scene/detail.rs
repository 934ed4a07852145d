//! How finely things are drawn: the presets, and levels of detail.

use serde::{Deserialize, Serialize};

use crate::assets::LEVELS;

/// How many times its own size away a thing may be at each level of detail. Past the last it is
/// not drawn.
const REACHES: [f32; LEVELS] = [6.0, 22.0, 70.0, 170.0, 420.0];

/// Over this last share of its reach, a level gives way to the next.
const HANDOVER: f32 = 0.15;

/// These names are in settings files.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Quality {
    /// For drawing without a GPU: no multisampling, one small shadow map and plain shading
    Low,
    /// Smaller shadow maps, and simpler models sooner
    Medium,
    High,
}

/// A level of detail, or a blend of it and the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// From 0 for the finest to [`LEVELS`] for nothing.
    pub level: usize,
    /// How far it has given way to the next, in eighths.
    pub handed_over: u32,
}

impl Detail {
    pub fn at(sizes_away: f32) -> Self {
        let level = REACHES.iter().filter(|&&reach| sizes_away >= reach).count();
        let left = REACHES.get(level).map_or(1.0, |reach| 1.0 - sizes_away / reach);
        Self { level, handed_over: ((8.0 - 8.0 * left / HANDOVER) as u32).min(7) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_distance_detail_falls_by_an_eighth_of_a_level_at_a_time() {
        let steps: Vec<Detail> = (0..10_000).map(|step| Detail::at(step as f32 * 0.05)).collect();
        let eighths = |detail: Detail| 8 * detail.level + detail.handed_over as usize;
        assert!(
            steps.windows(2).all(|pair| (0..=1).contains(&(eighths(pair[1]) - eighths(pair[0]))))
        );
        assert_eq!((eighths(steps[0]), steps[9999].level), (0, LEVELS));
    }
}
