//! Where a station might be.

use super::course::{Cell, Course, Straightness};

pub const STATION_CELLS: usize = 16;
const LEVEL: Straightness = Straightness { least_upright: 0.996, most_curvature: 0.01 };
/// A station may overhang a straight that is shorter than it, down to this many metres.
const SHORTEST_STRAIGHT: usize = 10;
/// The metres of a long straight that are left for brakes, if the rest is to be a launch.
const BRAKE_ROOM: usize = 24;
/// Only the longest are tried. Each costs a plan of the whole course, so one that is longer than
/// these metres, as no real ride is, gets only one.
const MOST_STRAIGHTS: usize = 12;
const LONGEST_SEARCHED: usize = 5000;

/// The first cell of each place worth trying. There is always one.
pub fn sites(course: &Course) -> Vec<usize> {
    // A train cannot get to open track that is behind its station.
    if !course.is_closed || course.len() <= 2 * STATION_CELLS {
        return vec![0];
    }
    let count = course.len();
    let is_level = |cell: &Cell| cell.is(LEVEL);
    // Counted from a bend, no straight is cut in two.
    let bend = course.cells.iter().position(|cell| !is_level(cell)).unwrap_or(0);
    let mut straights = course.starting_at(bend).runs(0..count, is_level);
    straights.retain(|straight| straight.len() >= SHORTEST_STRAIGHT);
    straights.sort_by_key(|straight| std::cmp::Reverse(straight.len()));

    let mut sites = Vec::from_iter(starts_level(course).then_some(0));
    for straight in straights.into_iter().take(MOST_STRAIGHTS) {
        let start = bend + straight.start + count;
        match straight.len().checked_sub(STATION_CELLS) {
            Some(spare) => sites.extend([spare, spare.min(BRAKE_ROOM), 0].map(|gap| start + gap)),
            None => sites.push(start - (STATION_CELLS - straight.len()) / 2),
        }
    }
    if sites.is_empty() {
        sites.push(flattest(course));
    }
    if count > LONGEST_SEARCHED {
        sites.truncate(1);
    }
    sites.into_iter().map(|site| site % count).collect()
}

/// Most files begin in their station, so there it need not be quite as level.
fn starts_level(course: &Course) -> bool {
    course.cells.iter().take(SHORTEST_STRAIGHT).all(|cell| cell.is(super::BRAKE_TRACK))
}

/// For a circuit with no straight. Of places that are about as flat, it is the first.
fn flattest(course: &Course) -> usize {
    const GRADES: f64 = 20.0;
    let tilt = |first: &usize| {
        let cells = course.cells.iter().cycle().skip(*first).take(STATION_CELLS);
        let least_upright = cells.map(|cell| cell.frame.pose.up.y).fold(1.0, f64::min);
        (least_upright.acos() * GRADES) as u32
    };
    (0..course.len()).min_by_key(tilt).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::math::Pose;
    use crate::track::TrackFrame;
    use crate::train::TrainConfig;

    const BEND: usize = 100;

    /// A level circuit with a bend before each of these straights.
    fn circuit(straights: [usize; 2]) -> Course {
        let straight = TrackFrame { pose: Pose::ORIGIN, curvature: DVec3::ZERO, roll_rate: 0.0 };
        let bent = TrackFrame { curvature: DVec3::X / 30.0, ..straight };
        let mut frames = Vec::new();
        for length in straights {
            frames.extend([bent; BEND]);
            frames.extend(vec![straight; length]);
        }
        Course::new(&frames, true, TrainConfig::default())
    }

    #[test]
    fn each_straight_is_tried_at_its_end_after_brakes_and_at_its_start() {
        let places_on = |start: usize, length: usize| {
            [start + length - STATION_CELLS, start + BRAKE_ROOM, start]
        };
        let longest_first = [places_on(2 * BEND + 60, 200), places_on(BEND, 60)];
        assert_eq!(sites(&circuit([60, 200])), longest_first.concat());
    }

    #[test]
    fn a_very_long_course_is_tried_only_at_the_end_of_its_longest_straight() {
        let course = circuit([60, LONGEST_SEARCHED]);
        assert_eq!(sites(&course), [course.len() - STATION_CELLS]);
    }
}
