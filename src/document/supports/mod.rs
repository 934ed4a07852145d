//! Automatic supports. Each is the first of several designs that stands clear of all track and
//! all riders in the park; where none does, the next is tried a little farther on.

mod member;
mod mount;
mod steel;
#[cfg(test)]
mod tests;
mod timber;

use glam::DVec3;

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

/// The supports of one piece.
pub(super) struct SupportPlacement {
    pub members: Vec<SupportMember>,
    /// For the next piece.
    pub cursor: SupportCursor,
    /// Holds every member that was tried.
    pub probed: Area,
}

/// Supports stand only at even divisions of a piece, skipping those that come too soon, so that
/// moving one piece does not shift every support after it.
pub(super) fn place_supports(
    piece: &Piece,
    cursor: SupportCursor,
    style: &TrackStyle,
    obstacles: &mut Obstacles,
) -> SupportPlacement {
    let top =
        piece.span.table().clearance_points.iter().map(|point| point.heart.y).fold(0.0, f64::max);
    obstacles.cover(ground_of(piece).widened(MAX_ARM_REACH + top.min(MAX_HEIGHT) * MAX_LEAN));

    let mut placement = SupportPlacement { members: Vec::new(), cursor, probed: Area::NOWHERE };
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
            let mut mount = Mount::new(piece, along, obstacles);
            let spacing = placement.add_support(&mut mount, style, division);
            if spacing.is_some() && piece.section.is_station() {
                placement.add_platform_posts(&mut mount);
            }
            placement.probed = placement.probed.with(mount.probed);
            if let Some(spacing) = spacing {
                placement.cursor.next_due = along + MIN_SPACING_SHARE * spacing;
                break;
            }
        }
    }
    placement.cursor.next_due = (placement.cursor.next_due - length).max(0.0);
    placement
}

impl SupportPlacement {
    /// Adds a support if there is room for one, and gives the metres to the next.
    fn add_support(&mut self, mount: &mut Mount, style: &TrackStyle, number: usize) -> Option<f64> {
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
        /// Where a post meets its platform, as modelled: beside the rails' middle, and above it.
        const ASIDE: f64 = 2.8;
        const ABOVE: f64 = 0.1;
        const RADIUS: f64 = 0.13;

        let rails = mount.rails;
        let aside = ASIDE * mount.profile.width_scale();
        for offset in [-aside, aside] {
            let top = rails.position + rails.right() * offset + rails.up * ABOVE;
            let post = mount.leg(top, DVec3::ZERO, RADIUS);
            if mount.has_room_for(&post) {
                self.members.push(post);
            }
        }
    }
}
