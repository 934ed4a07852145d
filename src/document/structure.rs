//! A coaster as it stands in the park. It is worked out piece by piece, so that an edit redoes
//! only the pieces that it can have touched, and gives the same result as starting afresh.

use std::sync::Arc;

use super::supports::{Pacing, SupportMember, hold_up};
use crate::catalog::{Handle, TrackStyle};
use crate::math::Area;
use crate::park::{CoasterGeometry, Obstacles, Site, Violation, ground_of, violations};
use crate::track::{Layout, Piece, counterparts};
use crate::train::{Blocks, Report};

/// One piece, with its supports and what is wrong with it.
pub struct PieceSupports {
    piece: Piece,
    pub members: Vec<SupportMember>,
    violations: Vec<Violation>,
    /// How the supports were spaced as they reached it, and as they leave it.
    pacing: [Pacing; 2],
    /// What lies outside this had no say in it.
    consulted: Area,
}

pub struct Structure {
    style: Handle<TrackStyle>,
    /// One for each of the layout's pieces.
    pub bays: Vec<Arc<PieceSupports>>,
}

impl Structure {
    /// `old` is the coaster before an edit, with the areas in which track or land has changed.
    pub fn new(
        layout: &Layout,
        site: &Site,
        style: &Handle<TrackStyle>,
        old: Option<(&Self, &[Area])>,
    ) -> Self {
        let (old, changed) = old
            .filter(|(old, _)| old.style == *style)
            .map_or((&[][..], &[][..]), |(old, changed)| (&old.bays[..], changed));
        let (mut obstacles, mut pacing) =
            (Obstacles::within(Area::NOWHERE, layout, site), Pacing::START);
        let bay = |(place, piece): (usize, &Piece)| {
            if layout.span(layout.track().before(piece.index)).is_none() {
                pacing = Pacing::START;
            }
            let still_holds = |bay: &&Arc<PieceSupports>| {
                bay.piece.is_same_as(piece) && bay.pacing[0] == pacing && !bay.depends_on(changed)
            };
            let kept = counterparts(old, place, layout.all().len()).find(still_holds).cloned();
            let bay = kept.unwrap_or_else(|| {
                Arc::new(PieceSupports::new(piece, pacing, style, &mut obstacles))
            });
            pacing = bay.pacing[1];
            bay
        };
        Self { style: style.clone(), bays: layout.all().iter().enumerate().map(bay).collect() }
    }

    pub fn depends_on(&self, changed: &[Area]) -> bool {
        self.bays.iter().any(|bay| bay.depends_on(changed))
    }

    pub fn members(&self) -> impl Iterator<Item = &SupportMember> {
        self.bays.iter().flat_map(|bay| &bay.members)
    }

    /// The same as [`CoasterGeometry::report`], for the coaster that this is of.
    pub fn report(&self, geometry: &CoasterGeometry, blocks: Option<&Blocks>) -> Report {
        geometry.report_with(self.bays.iter().map(|bay| &bay.violations), blocks)
    }
}

impl PieceSupports {
    fn depends_on(&self, changed: &[Area]) -> bool {
        changed.iter().any(|area| area.meets(self.consulted))
    }

    fn new(
        piece: &Piece,
        entry: Pacing,
        style: &Handle<TrackStyle>,
        obstacles: &mut Obstacles,
    ) -> Self {
        let (members, exit, probed) = hold_up(piece, entry, style, obstacles);
        Self {
            piece: piece.clone(),
            members,
            violations: violations(piece, obstacles),
            pacing: [entry, exit],
            consulted: probed.with(piece.span.table().area),
        }
    }
}

/// The areas in which two layouts differ.
pub fn track_changes<'a>(old: &'a Layout, new: &'a Layout) -> impl Iterator<Item = Area> {
    old.apart_from(new).chain(new.apart_from(old)).map(ground_of)
}

#[cfg(test)]
mod tests {
    use glam::{DQuat, DVec3};

    use super::*;
    use crate::formats::Shelved;

    #[test]
    fn an_edit_redoes_few_bays_and_gives_the_same_as_starting_afresh() {
        let (park, mut random) = (Shelved::example("Lakeside Park"), fastrand::Rng::with_seed(8));
        let (geometries, mut redone, mut all) = (park.geometries(), 0, 0);
        for (index, coaster) in park.coasters.iter().enumerate().cycle().take(60) {
            let (site, before) =
                (Site::around(&geometries, index, &park.land), &geometries[index].layout);
            let stand = |layout, old| Structure::new(layout, &site, &coaster.look.style, old);
            let joint = random.usize(..coaster.track.joints().len());
            let place = coaster.track.joints()[joint].pose.position;
            let shift = DVec3::from([(); 3].map(|()| random.f64() * 8.0 - 4.0));
            let Ok(edit) =
                coaster.track.moved(joint..=joint, DQuat::IDENTITY, place, place + shift)
            else {
                continue;
            };
            let (after, afresh) = (before.edited(edit.track.clone()), Layout::standard(edit.track));
            let (old, changed) =
                (stand(before, None), track_changes(before, &after).collect::<Vec<_>>());
            let new = stand(&after, Some((&old, &changed[..])));
            for ((bay, fresh), old) in
                new.bays.iter().zip(&stand(&afresh, None).bays).zip(&old.bays)
            {
                assert!(bay.members == fresh.members && bay.violations == fresh.violations);
                (redone, all) = (redone + usize::from(!Arc::ptr_eq(bay, old)), all + 1);
            }
        }
        assert!(redone > 0 && redone * 3 < all, "{redone} of {all}");
    }
}
