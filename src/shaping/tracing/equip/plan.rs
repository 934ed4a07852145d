//! The station, the drives and the final brakes of a course.

use super::course::Course;
use super::drives::drives;
use super::station::{STATION_CELLS, sites};
use crate::track::Section;
use crate::train::BRAKING;

/// The speed at which a train may come back to its station.
const HOMING_SPEED: f64 = 6.0;
/// The braking that is counted on, which allows for easing in and out.
const PLANNED_BRAKING: f64 = 0.6 * BRAKING;
const SHORTEST_BRAKES: usize = 4;
/// Stations whose heights are within these metres are equally good.
const SAME_HEIGHT: f64 = 4.0;

pub struct Plan {
    /// Each cell's section, and a train's speed there.
    pub sections: Vec<Section>,
    pub speeds: Vec<f64>,
}

/// The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    twisted_lifts: usize,
    drives: usize,
    /// Where one lift would do as well, a launch was seldom meant.
    launches: usize,
    is_not_the_start: bool,
    /// A mid-course brake is level too, but high up.
    height: i64,
    /// Where the track is neither level nor straight.
    bent_brake_cells: usize,
}

impl Plan {
    pub fn of(course: &Course) -> Self {
        let plans = sites(course).into_iter().map(|station| Self::with_station(course, station));
        plans.min_by(|a, b| a.1.cmp(&b.1)).expect("there is always a site").0
    }

    fn with_station(whole: &Course, station: usize) -> (Self, Rank) {
        let course = whole.starting_at(station);
        let mut sections = vec![Section::Plain; course.len()];
        sections[..STATION_CELLS.min(course.len())].fill(Section::STATION);
        let drives = drives(&course);
        for drive in &drives {
            sections[drive.cells.clone()].fill(drive.section);
        }
        if course.is_closed {
            add_final_brakes(&course, &mut sections);
        }

        let brakes = course.cells.iter().zip(&sections).filter(|(_, section)| section.is_brake());
        let rank = Rank {
            twisted_lifts: drives.iter().filter(|drive| drive.is_a_twisted_lift(&course)).count(),
            drives: drives.len(),
            launches: drives.iter().filter(|drive| drive.section.is_launch()).count(),
            is_not_the_start: station != 0,
            height: (course.cells[0].frame.pose.position.y / SAME_HEIGHT).round() as i64,
            bent_brake_cells: brakes.filter(|(cell, _)| !cell.is(super::BRAKE_TRACK)).count(),
        };
        let mut speeds = course.speeds(&sections);
        sections.rotate_right(station);
        speeds.rotate_right(station);
        (Self { sections, speeds }, rank)
    }
}

/// Makes brakes of as much plain track at the course's end as slows a train for its station.
fn add_final_brakes(course: &Course, sections: &mut [Section]) {
    let speeds = course.speeds(sections);
    let arrival = speeds[speeds.len() - 1];
    let length = (arrival * arrival - HOMING_SPEED * HOMING_SPEED) / (2.0 * PLANNED_BRAKING);
    if length > 0.0 {
        let plain = sections.iter_mut().rev().take_while(|section| **section == Section::Plain);
        for section in plain.take((length.ceil() as usize).max(SHORTEST_BRAKES)) {
            *section = Section::BRAKE;
        }
    }
}
