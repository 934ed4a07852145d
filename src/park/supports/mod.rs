//! Automatic supports. Each is the first of several designs that stands clear of all track and
//! all riders in the park; where none does, the next is tried a little farther on.

mod steel;
mod timber;

use glam::{DVec3, Vec3Swizzles};

use super::{Site, Style, Survey};
use crate::track::Pose;

/// How far the spine lies below the rails.
const SPINE_DEPTH: f64 = 0.42;
/// A member keeps this far, and its own radius, from heartlines and from the middle of track.
const FROM_RIDERS: f64 = 1.15;
const FROM_TRACK: f64 = 0.9;
/// Track this near along the line is what the support holds.
const HELD_TRACK: f64 = 3.0;
const RETRY: f64 = 1.5;
/// Track that is higher than this is left to float.
const TALLEST: f64 = 250.0;

/// A straight tube, or a square beam.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub from: DVec3,
    pub to: DVec3,
    pub radius: f64,
    pub timber: bool,
    /// Whether `to` stands on the ground, on a footer.
    pub footed: bool,
}

impl Member {
    fn tube(from: DVec3, to: DVec3, radius: f64) -> Self {
        Self { from, to, radius, timber: false, footed: false }
    }

    fn points(&self) -> impl Iterator<Item = DVec3> {
        let count = (self.from.distance(self.to) / 0.8).ceil().max(1.0);
        (0..=count as usize).map(move |index| self.from.lerp(self.to, index as f64 / count))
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
    coaster: &'a Survey,
    site: &'a Site<'a>,
}

impl Spot<'_> {
    fn spine(&self) -> DVec3 {
        self.rails.position - self.rails.up * SPINE_DEPTH
    }

    /// A tube from `top` to the ground, leaning out by `splay` for each metre that it falls.
    fn leg(&self, top: DVec3, splay: DVec3, radius: f64) -> Member {
        let terrain = &self.site.land.terrain;
        let foot = (0..3).fold(top, |foot, _| {
            terrain.on_ground((top + splay * (top.y - terrain.height(foot.xz()))).xz())
        });
        Member { footed: true, ..Member::tube(top, foot, radius) }
    }

    fn is_clear(&self, member: &Member) -> bool {
        let length = self.coaster.layout.length();
        let is_held = |along: f64| {
            (along - self.along).abs().min(length - (along - self.along).abs()) < HELD_TRACK
        };
        let misses = |point: DVec3| {
            let riders = |coaster: &Survey| {
                coaster.heartline.near(point, FROM_RIDERS + member.radius).next().is_some()
            };
            let track = |coaster: &Survey, own: bool| {
                let mut near = coaster
                    .rails
                    .near(point, FROM_TRACK + member.radius)
                    .chain(coaster.station.near(point, FROM_TRACK));
                !near.all(|along| own && is_held(along))
            };
            !(riders(self.coaster)
                || track(self.coaster, true)
                || self.site.others.iter().any(|other| riders(other) || track(other, false)))
        };
        (!member.footed || (0.0..TALLEST).contains(&(member.from.y - member.to.y)))
            && member.points().all(misses)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Supports(pub Vec<Member>);

impl Supports {
    pub fn under(coaster: &Survey, site: &Site, style: Style) -> Self {
        let layout = &coaster.layout;
        let (mut members, mut passed, mut next, mut last_bent) = (Vec::new(), 0.0, 1.5, None);
        for (piece, section, span) in layout.pieces() {
            if layout.span(layout.track().before(piece)).is_none() {
                (next, last_bent) = (span.length().min(3.0) / 2.0, None);
            }
            while next < span.length() {
                let frame = span.frame(next);
                let rails = frame.rails();
                let side = rails.forward.cross(DVec3::Y).normalize_or(rails.right());
                let outward = side * -side.dot(frame.curvature).signum();
                let spot = Spot { rails, along: passed + next, outward, coaster, site };
                last_bent = (style == Style::Wooden)
                    .then(|| timber::bent(&spot, last_bent, &mut members))
                    .flatten();
                next += match last_bent {
                    Some(_) => timber::SPACING,
                    None => steel::support(&spot, style, &mut members).unwrap_or(RETRY),
                };
                if section.is_station() {
                    let post = |side| {
                        spot.leg(
                            rails.position + rails.right() * side + rails.up * 0.1,
                            DVec3::ZERO,
                            0.13,
                        )
                    };
                    members.extend(
                        [-2.8, 2.8].map(post).into_iter().filter(|post| spot.is_clear(post)),
                    );
                }
            }
            (next, passed) = (next - span.length(), passed + span.length());
        }
        Self(members)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::Shelved;
    use crate::park::{Land, Terrain};
    use crate::track::Layout;

    fn distance_to(member: &Member, point: DVec3) -> f64 {
        let axis = member.to - member.from;
        point.distance(
            member.from
                + axis * ((point - member.from).dot(axis) / axis.length_squared()).clamp(0.0, 1.0),
        )
    }

    #[test]
    fn supports_stand_on_the_ground_hold_all_the_track_and_miss_every_rider() {
        // One on top of the other, so that each is in the other's way.
        let both = ["Loop Garden", "High Ridge"]
            .map(|name| Survey::of(Layout::new(Shelved::example(name).coasters.remove(0).track)));
        let riders: Vec<DVec3> = both
            .iter()
            .flat_map(|coaster| coaster.layout.walk(0.5))
            .map(|(.., frame)| frame.pose.position)
            .collect();
        let land = Land {
            terrain: Terrain::from_fn(|place| (place.x / 30.0).sin() * 3.0 - 3.0),
            ..Land::default()
        };
        for style in [Style::Tubular, Style::BoxSpine, Style::Wooden] {
            let Supports(members) =
                Supports::under(&both[0], &Site::around(&both, 0, &land), style);
            for member in &members {
                assert!(!member.footed || member.to.y == land.terrain.height(member.to.xz()));
                assert!(
                    riders.iter().all(|&rider| distance_to(member, rider) > 0.95 + member.radius),
                    "{member:?}"
                );
            }
            let Supports(alone) = Supports::under(&both[0], &Site::bare(&[]), style);
            for (.., frame) in both[0].layout.walk(3.0) {
                assert!(
                    alone.iter().any(|member| member.from.distance(frame.pose.position) < 12.0),
                    "{style:?} at {frame:?}"
                );
            }
        }
    }
}
