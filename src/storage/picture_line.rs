//! The line through which a small picture of track is drawn.

use std::ops::Range;

use crate::math::Pose;
use crate::track::{Layout, Section};

const PICTURE_POINTS: u32 = 300;

/// Along the route, so that track which leads up to the first joint comes first.
pub(super) fn picture_line(layout: &Layout) -> Vec<(Pose, Section)> {
    let Range { start, end } = layout.extent();
    let distances = (0..=PICTURE_POINTS)
        .map(|index| start + (end - start) * f64::from(index) / f64::from(PICTURE_POINTS));
    distances.map(|distance| (layout.frame(distance).pose, layout.section_at(distance))).collect()
}
