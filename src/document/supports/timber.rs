//! A wooden coaster's trestle: a row of bents, each two posts with ledgers and diagonals.

use super::{Spot, SupportMember};

pub(super) const SPACING: f64 = 3.0;
const STOREY: f64 = 3.2;
const HALF_WIDTH: f64 = 1.25;
/// Posts lean outward by this much for each metre.
const BATTER: f64 = 0.07;

/// The left post and the right.
pub(super) type Bent = [SupportMember; 2];

/// Adds a bent, tied to the one before, unless the track is too steeply banked for one or
/// something is in its way. Its `number` sets the pattern of diagonals.
pub(super) fn bent(
    spot: &Spot,
    number: usize,
    before: Option<Bent>,
    members: &mut Vec<SupportMember>,
) -> Option<Bent> {
    let (right, beam) = (spot.rails.right(), |from, to, radius| SupportMember {
        timber: true,
        ..SupportMember::tube(from, to, radius)
    });
    let level = right.with_y(0.0).try_normalize().filter(|_| spot.rails.up.y > 0.3)?;
    let posts = [-1.0, 1.0].map(|side| {
        let top = spot.spine() - spot.rails.up * 0.1 + right * side * HALF_WIDTH;
        SupportMember { timber: true, ..spot.leg(top, level * side * BATTER, 0.11) }
    });
    let ledger = beam(posts[0].from, posts[1].from, 0.11);
    if !posts.iter().chain([&ledger]).all(|member| spot.is_clear(member)) {
        return None;
    }
    members.extend(posts);
    members.push(ledger);

    let spans =
        |post: &SupportMember, height: f64| (post.to.y..post.from.y - 0.6).contains(&height);
    let mut tie = |a: &SupportMember, from: f64, b: &SupportMember, to: f64| {
        let tie = (spans(a, from) && spans(b, to))
            .then(|| beam(a.at_height(from), b.at_height(to), 0.06));
        members.extend(tie.filter(|tie| spot.is_clear(tie)));
    };
    let lowest = (posts[0].to.y / STOREY).floor() as i32;
    for storey in lowest..=(posts[0].from.y / STOREY) as i32 {
        let (height, flip) = (f64::from(storey) * STOREY + 0.5, storey.rem_euclid(2) as usize);
        tie(&posts[0], height, &posts[1], height);
        tie(
            &posts[flip],
            height,
            &posts[1 - flip],
            (height + STOREY).min(posts[1 - flip].from.y - 0.7).max(height + 0.5),
        );
        for (post, earlier) in posts.iter().zip(before.iter().flatten()) {
            tie(post, height, earlier, height);
            if (number as i32 + storey) % 3 == 0 {
                tie(post, height, earlier, height + STOREY);
            }
        }
    }
    Some(posts)
}
