//! A coaster as it stands in the park. It is worked out piece by piece, so that an edit redoes
//! only the pieces that it can have touched, and gives the same result as starting afresh.

use std::sync::Arc;

use super::clearance::{Trouble, troubles};
use super::obstacles::{Obstacles, ground_of};
use super::supports::{Member, Pacing, hold_up};
use super::{Site, Style, Survey};
use crate::track::{Area, Layout, Piece, counterparts};
use crate::train::{Blocks, Report};

/// One piece, with its supports and what is wrong with it.
pub struct Bay {
    piece: Piece,
    pub members: Vec<Member>,
    troubles: Vec<Trouble>,
    /// How the supports were spaced as they reached it, and as they leave it.
    pacing: [Pacing; 2],
    /// What lies outside this had no say in it.
    consulted: Area,
}

pub struct Structure {
    style: Style,
    /// One for each of the layout's pieces.
    pub bays: Vec<Arc<Bay>>,
}

impl Structure {
    /// `old` is the coaster before an edit, with the areas in which track or land has changed.
    pub fn new(layout: &Layout, site: &Site, style: Style, old: Option<(&Self, &[Area])>) -> Self {
        let (old, changed) = old
            .filter(|(old, _)| old.style == style)
            .map_or((&[][..], &[][..]), |(old, changed)| (&old.bays[..], changed));
        let (mut obstacles, mut pacing) =
            (Obstacles::within(Area::NOWHERE, layout, site), Pacing::START);
        let bay = |(place, piece): (usize, &Piece)| {
            if layout.span(layout.track().before(piece.index)).is_none() {
                pacing = Pacing::START;
            }
            let still_holds = |bay: &&Arc<Bay>| {
                bay.piece.is_same_as(piece) && bay.pacing[0] == pacing && !bay.depends_on(changed)
            };
            let kept = counterparts(old, place, layout.all().len()).find(still_holds).cloned();
            let bay =
                kept.unwrap_or_else(|| Arc::new(Bay::new(piece, pacing, style, &mut obstacles)));
            pacing = bay.pacing[1];
            bay
        };
        Self { style, bays: layout.all().iter().enumerate().map(bay).collect() }
    }

    pub fn depends_on(&self, changed: &[Area]) -> bool {
        self.bays.iter().any(|bay| bay.depends_on(changed))
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.bays.iter().flat_map(|bay| &bay.members)
    }

    /// The same as [`Survey::report`], for the coaster that this is of.
    pub fn report(&self, survey: &Survey, blocks: Option<&Blocks>) -> Report {
        survey.report_with(self.bays.iter().map(|bay| &bay.troubles), blocks)
    }
}

impl Bay {
    fn depends_on(&self, changed: &[Area]) -> bool {
        changed.iter().any(|area| area.meets(self.consulted))
    }

    fn new(piece: &Piece, entry: Pacing, style: Style, obstacles: &mut Obstacles) -> Self {
        let (members, exit, probed) = hold_up(piece, entry, style, obstacles);
        Self {
            piece: piece.clone(),
            members,
            troubles: troubles(piece, obstacles),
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
        let (surveys, mut redone, mut all) = (park.surveys(), 0, 0);
        for (index, coaster) in park.coasters.iter().enumerate().cycle().take(60) {
            let (site, before) =
                (Site::around(&surveys, index, &park.land), &surveys[index].layout);
            let stand = |layout, old| Structure::new(layout, &site, coaster.look.style, old);
            let joint = random.usize(..coaster.track.joints().len());
            let place = coaster.track.joints()[joint].pose.position;
            let shift = DVec3::from([(); 3].map(|()| random.f64() * 8.0 - 4.0));
            let Ok(edit) =
                coaster.track.moved(joint..=joint, DQuat::IDENTITY, place, place + shift)
            else {
                continue;
            };
            let (after, afresh) = (before.edited(edit.track.clone()), Layout::new(edit.track));
            let (old, changed) =
                (stand(before, None), track_changes(before, &after).collect::<Vec<_>>());
            let new = stand(&after, Some((&old, &changed[..])));
            for ((bay, fresh), old) in
                new.bays.iter().zip(&stand(&afresh, None).bays).zip(&old.bays)
            {
                assert!(bay.members == fresh.members && bay.troubles == fresh.troubles);
                (redone, all) = (redone + usize::from(!Arc::ptr_eq(bay, old)), all + 1);
            }
        }
        assert!(redone > 0 && redone * 3 < all, "{redone} of {all}");
    }
}
