//! A coaster as it stands in the park. It is worked out piece by piece, so that an edit redoes
//! only the pieces that it can have touched, and gives the same result as starting afresh.

use std::sync::Arc;

use super::supports::{SupportBrief, SupportCursor, SupportMember, place_supports};
use crate::catalog::{Handle, TrackStyle};
use crate::math::Area;
use crate::park::{Coaster, CoasterGeometry, Obstacles, Site, Violation, ground_of, violations};
use crate::track::{Layout, Piece, counterparts};
use crate::train::{Blocks, Report};

/// One piece, with its supports and what is wrong with it.
pub struct PieceSupports {
    piece: Piece,
    pub members: Vec<SupportMember>,
    /// Metres along the piece to each support.
    places: Vec<f64>,
    /// As in a [`SupportBrief`].
    by_hand: Option<Arc<[f64]>>,
    violations: Vec<Violation>,
    /// How the supports were spaced as they reached it, and as they leave it.
    entry: SupportCursor,
    exit: SupportCursor,
    /// What lies outside this had no say in it.
    consulted: Area,
}

impl PieceSupports {
    fn new(brief: SupportBrief, obstacles: &mut Obstacles) -> Self {
        let placement = place_supports(brief, obstacles);
        let SupportBrief { piece, cursor: entry, by_hand, .. } = brief;
        let under_riders = piece.span.table().area.widened(piece.profile.envelope);
        Self {
            piece: piece.clone(),
            members: placement.members,
            places: placement.places,
            by_hand: by_hand.cloned(),
            violations: violations(piece, obstacles),
            entry,
            exit: placement.cursor,
            consulted: placement.probed.with(under_riders),
        }
    }

    fn depends_on(&self, changed: &[Area]) -> bool {
        changed.iter().any(|area| area.meets(self.consulted))
    }

    /// Whether working a piece out afresh would give this again.
    fn holds_for(&self, brief: SupportBrief, changed: &[Area]) -> bool {
        self.piece.is_same_as(brief.piece)
            && self.entry == brief.cursor
            && self.by_hand.as_ref() == brief.by_hand
            && !self.depends_on(changed)
    }
}

/// The supports and the clearance of a whole coaster.
pub struct Structure {
    style: Handle<TrackStyle>,
    /// One for each of the layout's pieces.
    pub(super) pieces: Vec<Arc<PieceSupports>>,
}

impl Structure {
    /// `layout` stands in for the track of `design`. `old` is the coaster before an edit, with the
    /// areas in which track or land has changed.
    pub fn new(
        layout: &Layout,
        site: &Site,
        design: &Coaster,
        old: Option<(&Self, &[Area])>,
    ) -> Self {
        let style = &design.look.style;
        let count = layout.pieces().len();
        let old = old.filter(|(old, _)| old.style == *style);
        let mut obstacles = Obstacles::within(Area::NOWHERE, layout, site);
        let mut cursor = SupportCursor::START;
        let mut pieces = Vec::with_capacity(count);
        for (place, piece) in layout.pieces().iter().enumerate() {
            let follows_a_gap = layout.span(layout.track().before(piece.index)).is_none();
            if follows_a_gap {
                cursor = SupportCursor::START;
            }
            let by_hand = design.supports.of_piece(layout.track(), piece.index);
            let brief = SupportBrief { piece, cursor, style, by_hand };
            let kept = old.and_then(|(old, changed)| {
                let mut candidates = counterparts(&old.pieces, place, count);
                candidates.find(|candidate| candidate.holds_for(brief, changed))
            });
            let supports = match kept {
                Some(kept) => Arc::clone(kept),
                None => Arc::new(PieceSupports::new(brief, &mut obstacles)),
            };
            cursor = supports.exit;
            pieces.push(supports);
        }
        Self { style: style.clone(), pieces }
    }

    /// Whether a change in any of these areas could change it.
    pub fn depends_on(&self, changed: &[Area]) -> bool {
        self.pieces.iter().any(|piece| piece.depends_on(changed))
    }

    /// The metres along each of the layout's pieces at which a support stands.
    pub fn places(&self) -> impl Iterator<Item = &[f64]> {
        self.pieces.iter().map(|piece| &piece.places[..])
    }

    /// Every part of every support.
    pub fn members(&self) -> impl Iterator<Item = &SupportMember> {
        self.pieces.iter().flat_map(|piece| &piece.members)
    }

    /// The same as [`CoasterGeometry::report`], for the coaster that this is of.
    pub fn report(&self, geometry: &CoasterGeometry, blocks: Option<&Blocks>) -> Report {
        geometry.report_with(self.pieces.iter().map(|piece| &piece.violations), blocks)
    }
}

/// The areas in which two layouts differ.
pub fn track_changes<'a>(old: &'a Layout, new: &'a Layout) -> impl Iterator<Item = Area> {
    old.apart_from(new).chain(new.apart_from(old)).map(ground_of)
}

#[cfg(test)]
mod tests {
    use glam::{DQuat, DVec2, DVec3};

    use super::*;
    use crate::catalog::Catalog;
    use crate::math::Pose;
    use crate::park::Land;
    use crate::park::land::Prop;
    use crate::track::Track;
    use crate::track::testing::{START, WIDE_PROFILE, showcase, steady};
    use crate::train::WarningKind;

    /// A coaster's structure before an edit and after it, both by editing and afresh.
    struct Rebuild {
        old: Structure,
        edited: Structure,
        afresh: Structure,
    }

    fn with_a_joint_moved(track: &Track, random: &mut fastrand::Rng) -> Option<Track> {
        let joint = random.usize(..track.joints().len());
        let place = track.joints()[joint].pose.position;
        let shift = DVec3::new(random.f64(), random.f64(), random.f64()) * 8.0 - 4.0;
        Some(track.moved(joint..=joint, DQuat::IDENTITY, place, place + shift).ok()?.track)
    }

    /// For each of many moves of a random joint in the showcase.
    fn rebuilds() -> Vec<Rebuild> {
        let park = showcase();
        let geometries = park.geometries();
        let mut random = fastrand::Rng::with_seed(8);
        let mut rebuilds = Vec::new();
        for (index, coaster) in park.coasters.iter().enumerate().cycle().take(60) {
            let Some(track) = with_a_joint_moved(&coaster.track, &mut random) else { continue };
            let site = Site::around(&geometries, index, &park.land);

            let before = &geometries[index].layout;
            let after = before.edited(track.clone());
            let changed: Vec<Area> = track_changes(before, &after).collect();
            let old = Structure::new(before, &site, coaster, None);
            let edited = Structure::new(&after, &site, coaster, Some((&old, &changed)));
            let afresh =
                Structure::new(&Layout::new(track, before.profile()), &site, coaster, None);
            rebuilds.push(Rebuild { old, edited, afresh });
        }
        rebuilds
    }

    #[test]
    fn an_edit_gives_the_same_as_starting_afresh() {
        for Rebuild { edited, afresh, .. } in rebuilds() {
            for (edited, afresh) in edited.pieces.iter().zip(&afresh.pieces) {
                assert_eq!(edited.members, afresh.members);
                assert_eq!(edited.violations, afresh.violations);
            }
        }
    }

    #[test]
    fn an_edit_redoes_under_a_third_of_the_pieces() {
        let mut redone = 0;
        let mut all = 0;
        for Rebuild { old, edited, .. } in rebuilds() {
            let pairs = old.pieces.iter().zip(&edited.pieces);
            redone += pairs.filter(|(old, edited)| !Arc::ptr_eq(old, edited)).count();
            all += old.pieces.len();
        }
        assert!(redone > 0);
        assert!(redone * 3 < all, "{redone} of {all}");
    }

    #[test]
    fn scenery_planted_within_reach_of_the_riders_is_noticed() {
        let start = Pose { position: DVec3::Y * 3.0, ..START };
        let track = steady(start, crate::track::Bend::straight(40.0), 2);
        let geometry = CoasterGeometry::of(Layout::new(track, WIDE_PROFILE));
        let coaster = &Coaster::new("Wide", geometry.layout.track().clone());
        let old = Structure::new(&geometry.layout, &Site::bare(&[]), coaster, None);

        let lamp = Catalog::builtin().scenery.stock("lamp");
        let mut land = Land::default();
        land.plant(Prop::new(lamp, DVec2::new(1.9, -10.0), 0.0, 1.0));
        let changed = [land.changes(&Land::default())];
        let site = Site::among(Vec::new(), &land);
        let edited = Structure::new(&geometry.layout, &site, coaster, Some((&old, &changed)));
        let warnings = edited.report(&geometry, None).warnings;
        assert!(warnings.iter().any(|warning| warning.kind == WarningKind::HitsScenery));
    }
}
