//! Automatic supports. Each is the first of several designs that stands clear of all track and
//! all riders in the park; where none does, the next is tried a little farther on.

mod steel;
mod timber;

use std::cell::Cell;

use glam::{DVec3, Vec3Swizzles};

use crate::catalog::TrackStyle;
use crate::math::{Area, Pose};
use crate::park::{Obstacles, ground_of};
use crate::track::Piece;

/// How far the spine lies below the rails.
const SPINE_DEPTH: f64 = 0.42;
/// A member keeps this far, and its own radius, from heartlines and from the middle of track.
const FROM_RIDERS: f64 = 1.15;
const FROM_TRACK: f64 = 0.9;
/// Track this near along the line is what the support holds.
const HELD_TRACK: f64 = 3.0;
/// Where a place is blocked, those this many metres along from it are tried.
const RETRIES: [f64; 5] = [0.0, 1.5, -1.5, 3.0, -3.0];
/// Track that is higher than this is left to float.
const TALLEST: f64 = 250.0;

/// A straight tube, or a square beam.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SupportMember {
    pub from: DVec3,
    pub to: DVec3,
    pub radius: f64,
    pub timber: bool,
    /// Whether `to` stands on the ground, on a footer.
    pub footed: bool,
}

impl SupportMember {
    fn tube(from: DVec3, to: DVec3, radius: f64) -> Self {
        Self { from, to, radius, timber: false, footed: false }
    }

    /// The point of it that is at `height`.
    fn at_height(&self, height: f64) -> DVec3 {
        self.from.lerp(self.to, (height - self.from.y) / (self.to.y - self.from.y))
    }
}

/// One place on the track that is to be held up.
struct Spot<'a> {
    rails: Pose,
    along: f64,
    /// The level direction that points out of the turn.
    outward: DVec3,
    obstacles: &'a Obstacles<'a>,
    /// Grows to hold every member that is tried.
    probed: &'a Cell<Area>,
}

impl Spot<'_> {
    fn spine(&self) -> DVec3 {
        self.rails.position - self.rails.up * SPINE_DEPTH
    }

    /// A tube from `top` to the ground, leaning out by `splay` for each metre that it falls.
    fn leg(&self, top: DVec3, splay: DVec3, radius: f64) -> SupportMember {
        let terrain = &self.obstacles.land.terrain;
        let foot = (0..3).fold(top, |foot, _| {
            terrain.on_ground((top + splay * (top.y - terrain.height(foot.xz()))).xz())
        });
        SupportMember { footed: true, ..SupportMember::tube(top, foot, radius) }
    }

    fn is_clear(&self, member: &SupportMember) -> bool {
        let (ends, around) = ([member.from, member.to], self.obstacles);
        self.probed.set(self.probed.get().with(Area::under(ends)));
        let is_held = |whose| around.is_own(whose, self.along, HELD_TRACK);
        (!member.footed || (0.0..TALLEST).contains(&(member.from.y - member.to.y)))
            && around.heartlines.beside(ends, FROM_RIDERS + member.radius).next().is_none()
            && around.rails.beside(ends, FROM_TRACK + member.radius).all(is_held)
            && around.stations.beside(ends, FROM_TRACK).all(is_held)
    }

    /// Posts under a station's platforms.
    fn platform_posts(&self) -> impl Iterator<Item = SupportMember> {
        let top = |side| self.rails.position + self.rails.right() * side + self.rails.up * 0.1;
        let posts = [-2.8, 2.8].map(|side| self.leg(top(side), DVec3::ZERO, 0.13));
        posts.into_iter().filter(|post| self.is_clear(post))
    }
}

/// What a piece's supports need to know of those before them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pacing {
    /// Metres from the piece's start to the first place where one is worth having.
    due: f64,
    last_bent: Option<timber::Bent>,
}

impl Pacing {
    pub const START: Self = Self { due: 0.0, last_bent: None };
}

/// A piece's supports, the pacing after them, and the area that was tried.
///
/// They stand only at even divisions of the piece, skipping those that come too soon, so that
/// moving one piece does not shift every support after it.
pub(super) fn hold_up(
    piece: &Piece,
    mut pacing: Pacing,
    style: &TrackStyle,
    obstacles: &mut Obstacles,
) -> (Vec<SupportMember>, Pacing, Area) {
    let top = piece.span.table().posts.iter().map(|post| post.heart.y).fold(0.0, f64::max);
    // Legs and rakers lean out by less than half of their height.
    obstacles.cover(ground_of(piece).widened(10.0 + top.min(TALLEST) / 2.0));
    let (length, probed, mut members) = (piece.span.length(), Cell::new(Area::NOWHERE), Vec::new());
    let spot = |along: f64| {
        let (frame, obstacles) = (piece.span.frame(along), &*obstacles);
        let rails = frame.rails(piece.profile);
        let side = rails.forward.cross(DVec3::Y).normalize_or(rails.right());
        let outward = side * -side.dot(frame.curvature).signum();
        Spot { rails, along: piece.start + along, outward, obstacles, probed: &probed }
    };
    let spacing = if style.timber { timber::SPACING } else { style.steel.spacing };
    let count = (length / spacing).round().max(1.0);
    for division in 0..count as usize {
        let middle = length * (division as f64 + 0.5) / count;
        let mut support = |along: f64| {
            let spot = spot(along);
            let bent = (style.timber)
                .then(|| timber::bent(&spot, division, pacing.last_bent, &mut members));
            pacing.last_bent = bent.flatten();
            let gap = pacing
                .last_bent
                .map(|_| spacing)
                .or_else(|| steel::support(&spot, &style.steel, &mut members))?;
            members.extend(
                piece.section.is_station().then(|| spot.platform_posts()).into_iter().flatten(),
            );
            Some(along + 0.7 * gap)
        };
        let shifts = RETRIES.into_iter().filter(|shift| shift.abs() <= length / count / 2.0);
        let mut places = shifts.map(|shift| middle + shift).filter(|&along| along >= pacing.due);
        pacing.due = places.find_map(&mut support).unwrap_or(pacing.due);
    }
    (members, Pacing { due: (pacing.due - length).max(0.0), ..pacing }, probed.get())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Structure;
    use crate::formats::Shelved;
    use crate::park::{CoasterGeometry, Land, Site, Terrain};
    use crate::track::Layout;

    fn distance_to(member: &SupportMember, point: DVec3) -> f64 {
        let axis = member.to - member.from;
        point.distance(
            member.from
                + axis * ((point - member.from).dot(axis) / axis.length_squared()).clamp(0.0, 1.0),
        )
    }

    #[test]
    fn supports_stand_on_the_ground_hold_all_the_track_and_miss_every_rider() {
        // One on top of the other, so that each is in the other's way.
        let both = ["Loop Garden", "High Ridge"].map(|name| {
            CoasterGeometry::of(Layout::standard(Shelved::example(name).coasters.remove(0).track))
        });
        let riders: Vec<DVec3> = both
            .iter()
            .flat_map(|coaster| coaster.layout.walk(0.5))
            .map(|(.., frame)| frame.pose.position)
            .collect();
        let land = Land {
            terrain: Terrain::from_fn(|place| (place.x / 30.0).sin() * 3.0 - 3.0),
            ..Land::default()
        };
        for style in crate::catalog::Catalog::builtin().track_styles.iter() {
            let stand = |site: Site| Structure::new(&both[0].layout, &site, style, None);
            for member in stand(Site::around(&both, 0, &land)).members() {
                assert!(!member.footed || member.to.y == land.terrain.height(member.to.xz()));
                assert!(
                    riders.iter().all(|&rider| distance_to(member, rider) > 0.95 + member.radius),
                    "{member:?}"
                );
            }
            let alone = stand(Site::bare(&[]));
            for (.., frame) in both[0].layout.walk(3.0) {
                assert!(
                    alone.members().any(|member| member.from.distance(frame.pose.position) < 12.0),
                    "{style:?} at {frame:?}"
                );
            }
        }
    }
}
