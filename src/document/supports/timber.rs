//! A wooden coaster's trestle: a row of bents, each two posts with ledgers and diagonals.
//!
//! Lengths are in metres.

use super::SupportMember;
use super::mount::Mount;

/// From one bent to the next.
pub(super) const SPACING: f64 = 3.0;
/// From the middle of track, as modelled, to each post.
const HALF_WIDTH: f64 = 1.25;
/// From the spine down to the cap that joins the posts.
const CAP_DEPTH: f64 = 0.1;
/// Posts lean outward by this much for each metre.
const BATTER: f64 = 0.07;
/// No bent fits under track whose up points up by this much or less.
const MIN_UPRIGHTNESS: f64 = 0.3;
const POST_RADIUS: f64 = 0.11;
const BRACE_RADIUS: f64 = 0.06;
/// Ledgers lie at the same heights on every bent: this far apart, from this height.
const STOREY: f64 = 3.2;
const GROUND_LEDGER_HEIGHT: f64 = 0.5;
/// No brace meets a post this near to its top, and a diagonal aims for a little lower.
const BARE_TOP: f64 = 0.6;
const DIAGONAL_DROP: f64 = 0.7;
const MIN_DIAGONAL_RISE: f64 = 0.5;
/// Along the track, one panel in this many has a diagonal.
const BRACED_PANELS_ONE_IN: i32 = 3;

/// The two posts of a bent.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bent {
    left: SupportMember,
    right: SupportMember,
}

/// Adds a bent, tied to the one before, unless the track is too steeply banked for one or
/// something is in its way. Its `number` sets the pattern of diagonals.
pub(super) fn add_bent(
    mount: &mut Mount,
    number: usize,
    previous: Option<Bent>,
    members: &mut Vec<SupportMember>,
) -> Option<Bent> {
    let bent = Bent::under(mount)?;
    let cap = SupportMember::beam(bent.left.from, bent.right.from, POST_RADIUS);
    let frame = [bent.left, bent.right, cap];
    if !frame.iter().all(|member| mount.has_room_for(member)) {
        return None;
    }
    members.extend(frame);
    members.extend(bent.braces(number, previous).iter().filter(|brace| mount.has_room_for(brace)));
    Some(bent)
}

impl Bent {
    fn under(mount: &Mount) -> Option<Self> {
        let rails = mount.rails;
        if rails.up.y <= MIN_UPRIGHTNESS {
            return None;
        }
        let level_right = rails.right().with_y(0.0).try_normalize()?;
        let middle = mount.spine() - rails.up * CAP_DEPTH;
        let half_width = HALF_WIDTH * mount.profile.width_scale();
        let post = |side: f64| {
            let top = middle + rails.right() * side * half_width;
            SupportMember {
                timber: true,
                ..mount.leg(top, level_right * side * BATTER, POST_RADIUS)
            }
        };
        Some(Self { left: post(-1.0), right: post(1.0) })
    }

    /// The ledgers and diagonals across it, and those back to the previous bent.
    fn braces(&self, number: usize, previous: Option<Self>) -> Vec<SupportMember> {
        let Self { left, right } = self;
        let lowest = (left.to.y / STOREY).floor() as i32;
        let highest = (left.from.y / STOREY) as i32;
        let mut braces = Vec::new();
        for storey in lowest..=highest {
            let height = f64::from(storey) * STOREY + GROUND_LEDGER_HEIGHT;
            braces.extend(brace(left, height, right, height));
            // The diagonals zigzag up the bent.
            if storey % 2 == 0 {
                braces.extend(diagonal(left, height, right));
            } else {
                braces.extend(diagonal(right, height, left));
            }

            let Some(previous) = &previous else { continue };
            let is_braced = (number as i32 + storey) % BRACED_PANELS_ONE_IN == 0;
            for (post, previous_post) in [(left, &previous.left), (right, &previous.right)] {
                braces.extend(brace(post, height, previous_post, height));
                if is_braced {
                    braces.extend(brace(post, height, previous_post, height + STOREY));
                }
            }
        }
        braces
    }
}

/// From a height on one post up to the next storey on the other, or as far as that goes.
fn diagonal(from: &SupportMember, height: f64, to: &SupportMember) -> Option<SupportMember> {
    let top = (height + STOREY).min(to.from.y - DIAGONAL_DROP).max(height + MIN_DIAGONAL_RISE);
    brace(from, height, to, top)
}

/// Between heights on two posts, if both reach them.
fn brace(
    from: &SupportMember,
    from_height: f64,
    to: &SupportMember,
    to_height: f64,
) -> Option<SupportMember> {
    let reaches =
        |post: &SupportMember, height| (post.to.y..post.from.y - BARE_TOP).contains(&height);
    if !reaches(from, from_height) || !reaches(to, to_height) {
        return None;
    }
    Some(SupportMember::beam(from.at_height(from_height), to.at_height(to_height), BRACE_RADIUS))
}
