//! Whether the riders' envelope, a tube round the heartline, meets anything.

use glam::DVec3;

use super::Land;
use super::obstacles::{Obstacles, ground_of};
use crate::math::Area;
use crate::track::{Layout, Piece, Post};
use crate::train::{Blocks, Report, TrainConfig, Warning, WarningKind};

/// The least distances from a heartline to the ground, to the middle of other track and to the
/// middle of a station's parts: the envelope's one metre, and the thing's own half width.
const GROUND_CLEARANCE: f64 = 1.0;
const TRACK_CLEARANCE: f64 = 1.9;
const STATION_CLEARANCE: f64 = 1.2;
/// Track this near along the line is the riders' own.
pub const OWN_TRACK: f64 = 7.0;
/// The tightest curve that the train's wheels follow.
const TIGHTEST_RADIUS: f64 = 3.5;

/// What stands round one coaster.
pub struct Site<'a> {
    pub others: Vec<&'a CoasterGeometry>,
    pub land: &'a Land,
}

impl<'a> Site<'a> {
    /// For one of a park's coasters.
    pub fn around(
        all: impl IntoIterator<Item = &'a CoasterGeometry>,
        index: usize,
        land: &'a Land,
    ) -> Self {
        let others = all.into_iter().enumerate().filter(|(other, _)| *other != index);
        Self { others: others.map(|(_, geometry)| geometry).collect(), land }
    }

    /// Level, empty ground.
    #[cfg(test)]
    pub fn bare(others: &[&'a CoasterGeometry]) -> Self {
        static BARE: std::sync::LazyLock<Land> = std::sync::LazyLock::new(Land::default);
        Self { others: others.to_vec(), land: &BARE }
    }
}

/// A coaster's curves and trains, and the ground that it takes.
#[derive(Clone, Debug)]
pub struct CoasterGeometry {
    pub layout: Layout,
    pub config: TrainConfig,
    pub area: Area,
}

/// Something wrong with a piece, some metres along it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Violation(WarningKind, f64, DVec3);

impl CoasterGeometry {
    pub fn new(layout: Layout, config: TrainConfig) -> Self {
        Self { area: layout.all().iter().map(ground_of).collect(), layout, config }
    }

    /// With the usual train.
    #[cfg(test)]
    pub fn of(layout: Layout) -> Self {
        Self::new(layout, TrainConfig::default())
    }

    /// The test run, with warnings of what its riders would meet.
    pub fn report(&self, site: &Site) -> Report {
        let mut obstacles = Obstacles::within(Area::NOWHERE, &self.layout, site);
        self.report_with(
            self.layout.all().iter().map(|piece| violations(piece, &mut obstacles)),
            None,
        )
    }

    /// `violations` are each piece's, and `blocks` stand in for a trial.
    pub fn report_with(
        &self,
        violations: impl Iterator<Item = impl AsRef<[Violation]>>,
        blocks: Option<&Blocks>,
    ) -> Report {
        let (layout, mut warnings) = (&self.layout, Vec::new());
        let mut report = Report::of_forces(layout, self.config).with_blocks(blocks);
        for (piece, violations) in layout.all().iter().zip(violations) {
            // Past the route's end, pieces count back from the first joint.
            let is_behind = piece.start > layout.extent().end - 1e-6;
            let start = piece.start - if is_behind { layout.length() } else { 0.0 };
            warnings.extend(violations.as_ref().iter().map(|&Violation(kind, along, position)| {
                Warning { kind, distance: report.run_distance(start + along), position }
            }));
        }
        report.warn(warnings);
        report
    }
}

pub fn violations(piece: &Piece, obstacles: &mut Obstacles) -> Vec<Violation> {
    obstacles.cover(ground_of(piece));
    let terrain = &obstacles.land.terrain;
    let at = |post: &Post| {
        let Post { along, heart, curvature, .. } = *post;
        let rails = post.rails(piece.profile);
        let is_own = |whose| obstacles.is_own(whose, piece.start + along, OWN_TRACK);
        let is_buried = terrain.headroom(heart) < GROUND_CLEARANCE || terrain.headroom(rails) < 0.0;
        let found = [
            (WarningKind::TightCurve, curvature * TIGHTEST_RADIUS > 1.0),
            (WarningKind::Underground, is_buried),
            (WarningKind::HitsScenery, obstacles.meets_scenery(heart, 1.0)),
            (WarningKind::BlocksPath, !piece.section.is_station() && obstacles.blocks_path(rails)),
            (WarningKind::HitsTrack, !obstacles.rails.near(heart, TRACK_CLEARANCE).all(is_own)),
            (
                WarningKind::HitsSupport,
                obstacles.stations.near(heart, STATION_CLEARANCE).next().is_some(),
            ),
        ];
        found.into_iter().filter(|(_, is)| *is).map(move |(kind, _)| Violation(kind, along, heart))
    };
    piece.span.table().posts.iter().flat_map(at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Pose;
    use crate::track::testing::{START, bend, track_of};
    use crate::track::{Bend, Track};

    fn kinds(track: Track, others: &[&CoasterGeometry]) -> Vec<WarningKind> {
        let geometric = |kind: &WarningKind| *kind as u8 >= WarningKind::TightCurve as u8;
        CoasterGeometry::of(Layout::standard(track))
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
        let other = CoasterGeometry::of(Layout::standard(Track::station(START, 30.0)));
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
        use glam::DVec2;

        use crate::park::land::{Path, Prop, Terrain};
        let kinds = |land: &Land, height| {
            let track =
                Track::station(Pose { position: DVec3::new(0.0, height, 20.0), ..START }, 40.0);
            let geometry = CoasterGeometry::of(Layout::standard(
                track.with_section(0, Some(crate::track::Section::TYRES)).unwrap(),
            ));
            geometry
                .report(&Site { others: Vec::new(), land })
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
        wood.plant(Prop::new(
            crate::catalog::Catalog::builtin().scenery.stock("oak"),
            DVec2::X,
            0.0,
            1.0,
        ));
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
