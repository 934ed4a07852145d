//! Laying pieces by hand at an open end.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};

use super::bridge::bridge;
use super::limits::lowest_heartline;
use super::{Proposal, Refusal};
use crate::math::Pose;
use crate::park::Terrain;
use crate::track::{Bend, Layout, OpenEnd, Profile, Section, Track};

/// Track that ends this near to the far side of its gap, in metres, snaps shut.
const CLOSING_REACH: f64 = 7.0;
/// New track that rises by more metres than this is a climb.
const MIN_CLIMB: f64 = 0.5;
/// In metres: how far a pull reaches, how tightly it turns, and how far it stays above the
/// lowest that track may go.
const MIN_PULL: f64 = 4.0;
const MAX_PULL: f64 = 120.0;
const MIN_PULL_RADIUS: f64 = 6.0;
const PULL_FLOOR_MARGIN: f64 = 0.2;

/// Snaps a piece onto an open end. `section` is `None` for a new piece.
pub fn snap(
    layout: &Layout,
    end: OpenEnd,
    shape: Bend,
    section: Option<Section>,
) -> Result<Proposal, Refusal> {
    let poses = shape.lay(&layout.track().outward(end));
    lay(layout, end, &poses, section)
}

/// Pulls track out of an open end, in one sweep that arrives level at `target`.
pub fn pull(
    layout: &Layout,
    end: OpenEnd,
    target: DVec3,
    terrain: &Terrain,
) -> Result<Proposal, Refusal> {
    let from = layout.track().outward(end);
    let to = arrival(&from, layout.profile(), target, terrain);
    let poses = bridge(&from, &to).ok_or(Refusal::TooTight)?;
    lay(layout, end, &poses, None)
}

/// Joins an open end to the far side of its gap.
pub fn close(layout: &Layout, end: OpenEnd) -> Result<Proposal, Refusal> {
    let track = layout.track();
    let far_side = track.outward(end.opposite()).reversed();
    let mut poses = bridge(&track.outward(end), &far_side).ok_or(Refusal::NoWayRound)?;
    // The far side has its joint already.
    poses.pop();
    Ok(Proposal::judge(layout, track.extended(end, &poses, Section::Plain, true)?))
}

/// Adds track through `poses`, or closes the gap if that is where they lead.
fn lay(
    layout: &Layout,
    end: OpenEnd,
    poses: &[Pose],
    section: Option<Section>,
) -> Result<Proposal, Refusal> {
    let track = layout.track();
    let last = poses[poses.len() - 1];
    let far_side = track.outward(end.opposite()).reversed();
    if last.position.distance(far_side.position) < CLOSING_REACH
        && last.forward.dot(far_side.forward) > 0.0
        && let Ok(closed) = close(layout, end)
        && closed.refusal.is_none()
    {
        return Ok(closed);
    }
    let section = section.unwrap_or_else(|| natural_section(track, end, &last));
    Ok(Proposal::judge(layout, track.extended(end, poses, section, false)?))
}

/// That of new track from an open end to a pose. Nothing climbs out of a station by itself, and
/// a lift runs to the top of its hill.
fn natural_section(track: &Track, end: OpenEnd, to: &Pose) -> Section {
    let climbs = !end.backward && to.position.y > track.outward(end).position.y + MIN_CLIMB;
    match track.section(track.end_piece(end)) {
        Some(Section::Station { .. }) if climbs => Section::LIFT,
        Some(lift @ Section::Lift { .. }) if climbs => lift,
        _ => Section::Plain,
    }
}

/// The level pose at the end of a steady turn toward `target`, held to what can be built.
fn arrival(from: &Pose, profile: Profile, target: DVec3, terrain: &Terrain) -> Pose {
    let offset = (target - from.position).with_y(0.0);
    let ahead = from.forward.with_y(0.0).normalize_or(offset.normalize_or(DVec3::X));
    let bearing = ahead.cross(offset).y.atan2(ahead.dot(offset)).clamp(-FRAC_PI_2, FRAC_PI_2);
    let shortest = MIN_PULL.max(2.0 * MIN_PULL_RADIUS * bearing.sin().abs());
    let reach = offset.length().clamp(shortest, MAX_PULL);
    let position = from.position + DQuat::from_rotation_y(bearing) * ahead * reach;

    let floor = position.y - terrain.headroom(position);
    let height = target.y.max(lowest_heartline(profile, floor) + PULL_FLOOR_MARGIN);
    // An arc turns through twice the angle to its chord.
    let forward = DQuat::from_rotation_y(2.0 * bearing) * ahead;
    Pose::new(position.with_y(height), forward, DVec3::Y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::park::Park;
    use crate::shaping::PieceKind::{self, *};
    use crate::track::testing::{START, WIDE_PROFILE, assert_near, bend, seeded, track_of};

    fn tip(layout: &Layout) -> OpenEnd {
        layout.track().open_ends().next().unwrap()
    }

    fn bare_station() -> Layout {
        Park::new("").coasters[0].layout()
    }

    /// The last of some pieces, snapped one after another onto a station.
    fn snapped(kinds: &[PieceKind]) -> Proposal {
        let mut proposal = Proposal { layout: bare_station(), pieces: 0..1, refusal: None };
        for kind in kinds {
            proposal = snap(&proposal.layout, tip(&proposal.layout), kind.shape(), None).unwrap();
        }
        proposal
    }

    #[test]
    fn an_oval_of_palette_pieces_snaps_shut_though_it_does_not_quite_meet() {
        let half_turn = [TurnLeft; 4];
        let oval = snapped(&[&half_turn[..], &[Straight], &half_turn[..]].concat());
        assert!(oval.layout.is_closed());
        assert_eq!(oval.refusal, None);
    }

    #[test]
    fn a_piece_into_the_ground_is_refused() {
        let on_land = snapped(&[HillDown]).above(&Terrain::default(), &bare_station());
        assert_eq!(on_land.refusal, None);
        let lake = Terrain::from_fn(|_| -5.0);
        let dive = snapped(&[HillDown, Straight]).above(&lake, &bare_station());
        assert_eq!(dive.refusal, Some(Refusal::Underground));
    }

    #[test]
    fn a_climb_from_the_station_is_a_lift_as_far_as_the_top() {
        let layout = snapped(&[HillUp, Straight, HillDown, HillDown]).layout;
        let sections: Vec<Section> =
            layout.pieces()[1..].iter().map(|piece| piece.section).collect();
        assert_eq!(sections, [Section::LIFT, Section::LIFT, Section::LIFT, Section::Plain]);
    }

    #[test]
    fn pulled_track_arrives_level_and_upright_at_the_target() {
        let layout = Layout::standard(track_of(&[bend(20.0, 15.0, 30.0, 15.0)]));
        seeded(200, (-40.0..40.0, -10.0..15.0, 45.0..90.0), |(x, y, ahead)| {
            let target = START.advanced(ahead).position + DVec3::new(x, y, 0.0);
            let pulled = pull(&layout, tip(&layout), target, &Terrain::default()).unwrap();
            let end = pulled.layout.track().outward(tip(&pulled.layout));
            assert_eq!(pulled.refusal, None);
            assert_near(end.position, target, 1e-6);
            assert_near(end.up, DVec3::Y, 1e-9);
        });
    }

    #[test]
    fn track_pulled_into_the_ground_stops_where_its_type_still_fits() {
        let height_for = |profile: Profile| {
            let layout = Layout::new(track_of(&[Bend::straight(10.0)]), profile);
            let target = DVec3::new(0.0, -5.0, -120.0);
            let pulled = pull(&layout, tip(&layout), target, &Terrain::default()).unwrap().layout;
            pulled.track().outward(tip(&pulled)).position.y
        };
        assert_near(height_for(WIDE_PROFILE), 1.5 + 0.7 + 0.2, 1e-9);
        assert_near(height_for(Profile { envelope: 3.0, ..WIDE_PROFILE }), 3.0 + 0.1 + 0.2, 1e-9);
    }

    #[test]
    fn a_gap_closes_from_either_side_and_from_vertical_track() {
        let quarter_loop = bend(0.0, 90.0, 0.0, 25.0);
        let open = Layout::standard(track_of(&[quarter_loop; 3]));
        for end in open.track().open_ends() {
            let closed = close(&open, end).unwrap();
            assert!(closed.layout.is_closed());
            assert_eq!(closed.refusal, None);
            for metre in 0..100 {
                assert!(closed.layout.frame(f64::from(metre)).pose.right().x > 0.999);
            }
        }
    }

    #[test]
    fn a_bare_station_cannot_be_closed_on_itself() {
        let layout = bare_station();
        assert_eq!(close(&layout, tip(&layout)).unwrap_err(), Refusal::NoWayRound);
    }
}
