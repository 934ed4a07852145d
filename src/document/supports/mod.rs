//! Supports. Each is the first of several designs that stands clear of all track and all riders in
//! the park; where none does, the next is tried a little farther on.

mod landmarks;
mod member;
mod mount;
mod steel;
#[cfg(test)]
mod tests;
mod timber;
mod tower;

use std::sync::Arc;

use glam::{DVec3, dvec3};

pub use self::member::SupportMember;
use self::mount::{MAX_HEIGHT, Mount};
use crate::catalog::TrackStyle;
use crate::math::Area;
use crate::park::{Obstacles, ground_of};
use crate::track::Piece;

/// Where a place is blocked, those this many metres along from it are tried.
const RETRY_SHIFTS: [f64; 5] = [0.0, 1.5, -1.5, 3.0, -3.0];
/// A support is left out if it would follow the last by less than this share of the spacing.
const MIN_SPACING_SHARE: f64 = 0.7;
/// A support reaches less far aside than this many metres, and this share of its height.
const MAX_ARM_REACH: f64 = 10.0;
const MAX_LEAN: f64 = 0.5;

/// What a piece's supports need to know of those before them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SupportCursor {
    /// Metres from the piece's start to the first place where one is worth having.
    next_due: f64,
    /// The last support, if it was a bent that the next can be tied to.
    last_bent: Option<timber::Bent>,
}

impl SupportCursor {
    /// With no track before it.
    pub const START: Self = Self { next_due: 0.0, last_bent: None };
}

/// What a piece's supports are worked out from.
#[derive(Clone, Copy)]
pub(super) struct SupportBrief<'a> {
    pub piece: &'a Piece,
    pub cursor: SupportCursor,
    pub style: &'a TrackStyle,
    /// The shares of its length at which the player has put them.
    pub by_hand: Option<&'a Arc<[f64]>>,
}

/// The supports of one piece.
pub(super) struct SupportPlacement {
    pub members: Vec<SupportMember>,
    /// Metres along the piece to each.
    pub places: Vec<f64>,
    /// For the next piece.
    pub cursor: SupportCursor,
    /// Holds every member that was tried.
    pub probed: Area,
}

pub(super) fn place_supports(brief: SupportBrief, obstacles: &mut Obstacles) -> SupportPlacement {
    cover(brief.piece, obstacles);
    let automatic = place_automatically(brief, obstacles);
    let Some(shares) = brief.by_hand else { return automatic };
    let mut placement = SupportPlacement::after(brief.cursor);
    for (number, share) in shares.iter().enumerate() {
        let mount = Mount::new(brief.piece, share * brief.piece.span.length(), obstacles);
        placement.add_support(mount, brief.style, number);
    }
    // The next piece's supports stay where they were.
    placement.cursor.next_due = automatic.cursor.next_due;
    placement.probed = placement.probed.with(automatic.probed);
    placement
}

/// Whether there is room for a support some metres along a piece.
pub(super) fn can_stand(
    piece: &Piece,
    along: f64,
    style: &TrackStyle,
    obstacles: &mut Obstacles,
) -> bool {
    cover(piece, obstacles);
    let mut placement = SupportPlacement::after(SupportCursor::START);
    placement.add_support(Mount::new(piece, along, obstacles), style, 0)
}

fn cover(piece: &Piece, obstacles: &mut Obstacles) {
    let points = &piece.span.table().clearance_points;
    let top = points.iter().map(|point| point.heart.y).fold(0.0, f64::max);
    obstacles.cover(ground_of(piece).widened(MAX_ARM_REACH + top.min(MAX_HEIGHT) * MAX_LEAN));
}

/// Supports stand only at landmarks and at even divisions of a piece, skipping those that come too
/// soon, so that moving one piece does not shift every support after it.
fn place_automatically(brief: SupportBrief, obstacles: &Obstacles) -> SupportPlacement {
    let SupportBrief { piece, style, .. } = brief;
    let mut placement = SupportPlacement::after(brief.cursor);
    let length = piece.span.length();
    let spacing = if style.timber { timber::SPACING } else { style.steel.spacing };
    let divisions = (length / spacing).round().max(1.0);
    for division in 0..divisions as usize {
        let middle = length * (division as f64 + 0.5) / divisions;
        for shift in RETRY_SHIFTS {
            let along = middle + shift;
            let is_in_division = shift.abs() <= length / divisions / 2.0;
            if !is_in_division || along < placement.cursor.next_due {
                continue;
            }
            let mount = Mount::new(piece, along, obstacles);
            if mount.is_held_from_a_landmark(style) || placement.add_support(mount, style, division)
            {
                break;
            }
        }
    }
    let cursor = placement.cursor;
    for along in landmarks::candidates(piece) {
        let mount = Mount::new(piece, along, obstacles);
        if mount.is_held_from_a_landmark(style) {
            placement.add_support(mount, style, 0);
        }
    }
    placement.cursor = SupportCursor { next_due: (cursor.next_due - length).max(0.0), ..cursor };
    placement
}

impl SupportPlacement {
    fn after(cursor: SupportCursor) -> Self {
        Self { members: Vec::new(), places: Vec::new(), cursor, probed: Area::NOWHERE }
    }

    /// Says whether there was room for one.
    fn add_support(&mut self, mut mount: Mount, style: &TrackStyle, number: usize) -> bool {
        // The earthworks hold it there.
        let spacing = if mount.is_in_the_ground() {
            None
        } else {
            self.add_members(&mut mount, style, number)
        };
        if let Some(spacing) = spacing {
            self.places.push(mount.along);
            self.cursor.next_due = mount.along + MIN_SPACING_SHARE * spacing;
            if mount.section.is_station() {
                self.add_platform_posts(&mut mount);
            }
        }
        self.probed = self.probed.with(mount.probed);
        spacing.is_some()
    }

    /// Gives the metres to the next support.
    fn add_members(&mut self, mount: &mut Mount, style: &TrackStyle, number: usize) -> Option<f64> {
        let previous = self.cursor.last_bent.take();
        if style.timber
            && let Some(bent) = timber::add_bent(mount, number, previous, &mut self.members)
        {
            self.cursor.last_bent = Some(bent);
            return Some(timber::SPACING);
        }
        steel::add_support(mount, &style.steel, &mut self.members)
    }

    /// Adds a post under each of a station's platforms.
    fn add_platform_posts(&mut self, mount: &mut Mount) {
        /// A post meets its platform this far inside the fence, and below the floor.
        const INSET: f64 = 0.4;
        const DEPTH: f64 = 0.22;
        const RADIUS: f64 = 0.13;
        let station = mount.profile.station;
        let rails = mount.heartline.rails(mount.profile);
        for side in [-1.0, 1.0] {
            let top =
                rails.point(dvec3(side * (station.half_width - INSET), station.floor - DEPTH, 0.0));
            let post = mount.leg(top, DVec3::ZERO, RADIUS);
            if mount.has_room_for(&post) {
                self.members.push(post);
            }
        }
    }
}
