//! Whether the riders' envelope, a tube round the heartline, meets anything.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::land::{Path, Prop};
use super::{Cloud, Land};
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

/// Track must pass this far above a path, except in a station.
const HEADROOM: f64 = 2.2;

/// What stands round one coaster.
pub struct Site<'a> {
    pub others: Vec<&'a Survey>,
    pub land: &'a Land,
    /// The numbers of the props, and of each path's stretches, by their places at height zero.
    props: Cloud<usize>,
    paths: Cloud<(usize, usize)>,
}

impl<'a> Site<'a> {
    pub fn new(others: Vec<&'a Survey>, land: &'a Land) -> Self {
        let level = |place: DVec2| DVec3::new(place.x, 0.0, place.y);
        let props =
            land.props.iter().enumerate().map(|(index, prop)| (level(prop.place), index)).collect();
        let paths = land.paths.iter().enumerate().flat_map(|(index, path)| {
            path.points.windows(2).enumerate().flat_map(move |(stretch, pair)| {
                let count = (pair[0].distance(pair[1]) / 8.0).ceil();
                (0..count as usize).map(move |part| {
                    (level(pair[0].lerp(pair[1], (part as f64 + 0.5) / count)), (index, stretch))
                })
            })
        });
        Self { others, land, props, paths: paths.collect() }
    }

    /// For one of a park's coasters.
    pub fn around(all: &'a [Survey], index: usize, land: &'a Land) -> Self {
        Self::new(all[..index].iter().chain(&all[index + 1..]).collect(), land)
    }

    /// Level, empty ground.
    #[cfg(test)]
    pub fn bare(others: &[&'a Survey]) -> Self {
        static BARE: std::sync::LazyLock<Land> = std::sync::LazyLock::new(Land::default);
        Self::new(others.to_vec(), &BARE)
    }

    /// Whether a rider at this point of a heartline, or the track below, would meet a prop.
    pub fn meets_scenery(&self, point: DVec3, margin: f64) -> bool {
        self.props
            .near(point.with_y(0.0), Prop::REACH + margin)
            .map(|index| &self.land.props[index])
            .any(|prop| {
                prop.place.distance(point.xz()) < 0.8 * prop.radius() + margin
                    && point.y - margin - 0.6 < self.land.terrain.height(prop.place) + prop.height()
            })
    }

    /// Whether rails at this point would be in the way of people on a path.
    pub fn blocks_path(&self, rails: DVec3) -> bool {
        let is_on = |(path, stretch): (usize, usize)| {
            let path = &self.land.paths[path];
            Path::offset_from(&path.points[stretch..], rails.xz()).length() < path.width / 2.0 + 0.5
        };
        self.land.terrain.headroom(rails) < HEADROOM + 0.6
            && self.paths.near(rails.with_y(0.0), Path::WIDTHS[1]).any(is_on)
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

    /// The test run, with warnings of what its riders would meet.
    pub fn report(&self, site: &Site) -> Report {
        let (others, terrain) = (&site.others, &site.land.terrain);
        let (layout, mut warnings) = (&self.layout, Vec::new());
        let mut report = Report::new(layout, self.fleet);
        let (length, route_end) = (layout.length(), layout.extent().end);
        for (along, section, frame) in layout.walk(1.0) {
            let rails = frame.pose.lowered().position;
            let position = frame.pose.position;
            let is_own =
                |other: f64| (other - along).abs().min(length - (other - along).abs()) < OWN_TRACK;
            let meets = |cloud: &Cloud, radius| cloud.near(position, radius).next().is_some();
            let troubles = [
                (WarningKind::TightCurve, frame.curvature.length() * TIGHTEST_RADIUS > 1.0),
                (
                    WarningKind::Underground,
                    terrain.headroom(position) < GROUND_CLEARANCE || terrain.headroom(rails) < 0.0,
                ),
                (WarningKind::HitsScenery, site.meets_scenery(position, 1.0)),
                (WarningKind::BlocksPath, !section.is_station() && site.blocks_path(rails)),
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track::testing::{START, bend, track_of};
    use crate::track::{Bend, Pose, Track};

    fn kinds(track: Track, others: &[&Survey]) -> Vec<WarningKind> {
        let geometric = |kind: &WarningKind| *kind as u8 >= WarningKind::TightCurve as u8;
        Survey::of(Layout::new(track))
            .report(&Site::bare(others))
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
    fn hills_water_scenery_and_paths_are_in_the_way_of_low_track_only() {
        use crate::park::land::{Kind, Terrain};
        let kinds = |land: &Land, height| {
            let track =
                Track::station(Pose { position: DVec3::new(0.0, height, 20.0), ..START }, 40.0);
            let survey = Survey::of(Layout::new(
                track.with_section(0, Some(crate::track::Section::TYRES)).unwrap(),
            ));
            survey
                .report(&Site::new(Vec::new(), land))
                .warnings
                .iter()
                .skip(1)
                .map(|warning| warning.kind)
                .collect::<Vec<_>>()
        };
        let hill = Land {
            terrain: Terrain::from_fn(|place| 5.0 - place.length() / 2.0),
            ..Land::default()
        };
        let (mut wood, mut walk) = (Land::default(), Land::default());
        wood.plant(Prop::new(Kind::Oak, DVec2::X, 0.0, 1.0));
        walk.paths_mut().push(Path::along(&[DVec2::X * -90.0, DVec2::X * 50.0], 3.0));
        for (land, kind) in [
            (hill, WarningKind::Underground),
            (wood, WarningKind::HitsScenery),
            (walk, WarningKind::BlocksPath),
        ] {
            assert_eq!((kinds(&land, 3.5), kinds(&land, 11.0)), (vec![kind], vec![]));
        }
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
