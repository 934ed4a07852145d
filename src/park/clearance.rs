//! Whether the riders' envelope, a tube round the heartline, meets anything.

use glam::DVec3;

use crate::track::Layout;
use crate::train::{Fleet, Report, Warning, WarningKind};

/// The least distances from a heartline to the ground, to the middle of other track and to the
/// middle of a station's parts: the envelope's one metre, and the thing's own half width.
const GROUND_CLEARANCE: f64 = 1.0;
pub const TRACK_CLEARANCE: f64 = 1.9;
const STATION_CLEARANCE: f64 = 1.2;
/// Points of a station's platforms, posts and roof: to the side of the rails, and above them.
const STATION_OUTLINE: [(f64, f64); 6] =
    [(2.2, 0.2), (3.2, 0.2), (3.2, 1.8), (3.3, 3.4), (2.0, 3.9), (0.6, 4.4)];
/// Track this near along the line is the riders' own.
pub const OWN_TRACK: f64 = 7.0;
/// The tightest curve that the train's wheels follow.
pub const TIGHTEST_RADIUS: f64 = 3.5;

/// Points, each with its distance along the track, sorted so that near ones are quickly found.
#[derive(Clone, Debug, Default)]
pub struct Cloud(Vec<(DVec3, f64)>);

/// A level direction that track seldom runs square to.
const SORTED_ALONG: DVec3 = DVec3::new(0.8, 0.0, 0.6);

impl FromIterator<(DVec3, f64)> for Cloud {
    fn from_iter<I: IntoIterator<Item = (DVec3, f64)>>(points: I) -> Self {
        let mut points: Vec<_> = points.into_iter().collect();
        points.sort_unstable_by(|a, b| a.0.dot(SORTED_ALONG).total_cmp(&b.0.dot(SORTED_ALONG)));
        Self(points)
    }
}

impl Cloud {
    /// The distances along the track of the points within `radius`.
    pub fn near(&self, centre: DVec3, radius: f64) -> impl Iterator<Item = f64> {
        let key = centre.dot(SORTED_ALONG);
        let first = self.0.partition_point(|(point, _)| point.dot(SORTED_ALONG) < key - radius);
        let slab = self.0[first..]
            .iter()
            .take_while(move |(point, _)| point.dot(SORTED_ALONG) <= key + radius);
        slab.filter(move |(point, _)| point.distance_squared(centre) < radius * radius)
            .map(|(_, along)| *along)
    }
}

/// A coaster's curves and trains, and the space that it takes.
#[derive(Clone, Debug)]
pub struct Survey {
    pub layout: Layout,
    pub fleet: Fleet,
    /// Distances in these run through all the pieces in order, from the first joint.
    pub heartline: Cloud,
    pub rails: Cloud,
    pub station: Cloud,
}

impl Survey {
    pub fn new(layout: Layout, fleet: Fleet) -> Self {
        let frames: Vec<_> =
            layout.walk(1.0).map(|(along, section, frame)| (along, section, frame.pose)).collect();
        let heartline = frames.iter().map(|(along, _, pose)| (pose.position, *along)).collect();
        let rails = frames
            .iter()
            .map(|(along, _, pose)| (pose.lowered().position - pose.up * 0.2, *along))
            .collect();
        let station = (frames.iter().filter(|(_, section, _)| section.is_station()))
            .flat_map(|&(along, _, pose)| {
                let point = move |side: f64, above: f64| {
                    (pose.lowered().position + pose.right() * side + pose.up * above, along)
                };
                STATION_OUTLINE
                    .into_iter()
                    .flat_map(move |(side, above)| [point(side, above), point(-side, above)])
            })
            .collect();
        Self { layout, fleet, heartline, rails, station }
    }

    /// With the usual train.
    #[cfg(test)]
    pub fn of(layout: Layout) -> Self {
        Self::new(layout, Fleet::default())
    }

    /// The test run, with warnings of what its riders would meet of itself and of `others`.
    pub fn report(&self, others: &[&Survey]) -> Report {
        let (layout, mut warnings) = (&self.layout, Vec::new());
        let mut report = Report::new(layout, self.fleet);
        let (length, route_end) = (layout.length(), layout.extent().end);
        for (along, _, frame) in layout.walk(1.0) {
            let position = frame.pose.position;
            let is_own =
                |other: f64| (other - along).abs().min(length - (other - along).abs()) < OWN_TRACK;
            let meets = |cloud: &Cloud, radius| cloud.near(position, radius).next().is_some();
            let troubles = [
                (WarningKind::TightCurve, frame.curvature.length() * TIGHTEST_RADIUS > 1.0),
                (
                    WarningKind::Underground,
                    position.y < GROUND_CLEARANCE || frame.pose.lowered().position.y < 0.0,
                ),
                (
                    WarningKind::HitsTrack,
                    !self.rails.near(position, TRACK_CLEARANCE).all(is_own)
                        || others.iter().any(|other| meets(&other.rails, TRACK_CLEARANCE)),
                ),
                (
                    WarningKind::HitsSupport,
                    others
                        .iter()
                        .chain([&self])
                        .any(|coaster| meets(&coaster.station, STATION_CLEARANCE)),
                ),
            ];
            // Past the route's end, pieces count back from the first joint.
            let distance =
                report.run_distance(if along > route_end + 1e-6 { along - length } else { along });
            warnings.extend(troubles.into_iter().filter(|(_, is)| *is).map(|(kind, _)| Warning {
                kind,
                distance,
                position,
            }));
        }
        report.warn(warnings);
        report
    }

    /// The reports of all of a park's coasters.
    pub fn reports(all: &[Survey]) -> Vec<Report> {
        (0..all.len()).map(|index| all[index].report(&Self::others(all, index))).collect()
    }

    pub fn others(all: &[Survey], index: usize) -> Vec<&Survey> {
        all[..index].iter().chain(&all[index + 1..]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::testing::{START, bend, track_of};
    use crate::track::{Bend, Pose, Track};

    fn kinds(track: Track, others: &[&Survey]) -> Vec<WarningKind> {
        let geometric = |kind: &WarningKind| *kind as u8 >= WarningKind::TightCurve as u8;
        Survey::of(Layout::new(track))
            .report(others)
            .warnings
            .iter()
            .map(|w| w.kind)
            .filter(geometric)
            .collect()
    }

    #[test]
    fn track_that_crosses_itself_warns_unless_it_passes_well_above() {
        let crossing = |rise: f64| {
            let turn = bend(90.0, 0.0, 0.0, 15.0);
            track_of(&[
                Bend::straight(30.0),
                bend(0.0, rise, 0.0, 5.0),
                turn,
                turn,
                turn,
                Bend::straight(25.0),
            ])
        };
        assert_eq!(kinds(crossing(0.0), &[]), [WarningKind::HitsTrack; 2]);
        assert_eq!(kinds(crossing(5.0), &[]), []);
    }

    #[test]
    fn another_coasters_track_and_station_are_in_the_way() {
        let other = Survey::of(Layout::new(Track::station(START, 30.0)));
        let across = |above: f64| {
            Track::station(
                Pose::new(START.position + DVec3::new(-10.0, above, -15.0), DVec3::X, DVec3::Y),
                20.0,
            )
        };
        assert_eq!(kinds(across(3.0), &[&other]), [WarningKind::HitsSupport]);
        assert!(kinds(across(0.0), &[&other]).contains(&WarningKind::HitsTrack));
        assert_eq!(kinds(across(6.0), &[&other]), []);
    }

    #[test]
    fn a_tight_curve_and_the_ground_are_warned_of() {
        assert_eq!(kinds(track_of(&[bend(90.0, 0.0, 0.0, 5.0)]), &[]), [WarningKind::TightCurve]);
        assert_eq!(
            kinds(track_of(&[bend(0.0, -60.0, 0.0, 20.0), Bend::straight(70.0)]), &[]),
            [WarningKind::Underground]
        );
    }
}
