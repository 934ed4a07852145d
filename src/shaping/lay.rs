//! Adding track at an open end.

use std::f64::consts::FRAC_PI_2;
use std::rc::Rc;

use glam::{DQuat, DVec3};

use super::bridge::bridge;
use super::limits::MIN_RAIL_HEIGHT;
use super::{Element, ForceRequest, Proposal, Refusal, Side};
use crate::math::Pose;
use crate::park::Terrain;
use crate::track::{Bend, Joint, Layout, OpenEnd, Profile, Section};
use crate::train::Report;

/// Track that ends this near to the far side of its gap, in metres, snaps shut.
const CLOSING_REACH: f64 = 7.0;
const MIN_PULL: f64 = 4.0;
const MAX_PULL: f64 = 120.0;
const MIN_PULL_RADIUS: f64 = 6.0;

/// Track that is designed to go on from the end that the train runs off.
#[derive(Clone, Debug)]
pub enum Addition {
    Element(Element, Side),
    Force(ForceRequest),
    /// A run of joints from anywhere.
    Copy(Rc<[Joint]>),
}

impl Addition {
    /// `report` is the test run of `layout`.
    pub fn propose(
        &self,
        layout: &Layout,
        report: &Report,
        terrain: &Terrain,
    ) -> Result<Proposal, Refusal> {
        let track = layout.track();
        let end = track.open_ends().next().ok_or(Refusal::Closed)?;
        let start = layout.joint_frame(track.end_joint(end));
        let speed = report
            .passing(layout.extent().end)
            .map(|sample| sample.speed)
            .ok_or(Refusal::NotReached);
        let run = match self {
            Self::Element(element, side) => {
                // Elements are drawn over level ground. A drop is drawn again for the highest that it crosses.
                let design = |floor: f64| -> Result<Vec<Joint>, Refusal> {
                    let lowered =
                        Pose { position: start.pose.position - DVec3::Y * floor, ..start.pose };
                    let run = element.design(*side, &lowered, speed?)?;
                    Ok(run
                        .iter()
                        .map(|joint| {
                            joint.swung(DQuat::IDENTITY, lowered.position, start.pose.position)
                        })
                        .collect())
                };
                let ground =
                    |joint: &Joint| joint.pose.position.y - terrain.headroom(joint.pose.position);
                let floor = design(ground(&Joint::new(start.pose, None)))?
                    .iter()
                    .map(ground)
                    .fold(f64::MIN, f64::max);
                design(floor)?
            }
            Self::Force(request) => request.design(&start, speed?, report.line.config)?,
            Self::Copy(run) => {
                run.iter().map(|joint| joint.carried(&run[0].pose, &start.pose)).collect()
            }
        };
        Ok(Proposal::judge(layout, track.attached(end, &run, false)?))
    }
}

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
    let poses = bridge(&from, &arrival(&from, layout.profile(), target, terrain))
        .ok_or(Refusal::TooTight)?;
    lay(layout, end, &poses, None)
}

/// Joins an open end to the far side of its gap.
pub fn close(layout: &Layout, end: OpenEnd) -> Result<Proposal, Refusal> {
    let track = layout.track();
    let poses = bridge(&track.outward(end), &track.outward(end.opposite()).reversed());
    let poses = poses.ok_or(Refusal::NoWayRound)?;
    let edit = track.extended(end, &poses[..poses.len() - 1], Section::Plain, true)?;
    Ok(Proposal::judge(layout, edit))
}

fn lay(
    layout: &Layout,
    end: OpenEnd,
    poses: &[Pose],
    section: Option<Section>,
) -> Result<Proposal, Refusal> {
    let track = layout.track();
    let (from, last) = (track.outward(end), poses[poses.len() - 1]);
    let far_side = track.outward(end.opposite()).reversed();
    if last.position.distance(far_side.position) < CLOSING_REACH
        && last.forward.dot(far_side.forward) > 0.0
        && let Ok(closed) = close(layout, end)
        && closed.refusal.is_none()
    {
        return Ok(closed);
    }
    let climbs = !end.backward && last.position.y > from.position.y + 0.5;
    let section = section.unwrap_or(match track.section(track.end_piece(end)) {
        // Nothing climbs out of a station by itself, and a lift runs to the top of its hill.
        Some(Section::Station { .. }) if climbs => Section::LIFT,
        Some(lift @ Section::Lift { .. }) if climbs => lift,
        _ => Section::Plain,
    });
    Ok(Proposal::judge(layout, track.extended(end, poses, section, false)?))
}

/// The level pose at the end of a steady turn toward `target`, held to what can be built.
fn arrival(from: &Pose, profile: Profile, target: DVec3, terrain: &Terrain) -> Pose {
    let level = |direction: DVec3| direction.with_y(0.0);
    let offset = level(target - from.position);
    let ahead = level(from.forward).try_normalize().or(offset.try_normalize()).unwrap_or(DVec3::X);
    let bearing = ahead.cross(offset).y.atan2(ahead.dot(offset)).clamp(-FRAC_PI_2, FRAC_PI_2);
    let shortest = MIN_PULL.max(2.0 * MIN_PULL_RADIUS * bearing.sin().abs());
    let reach = offset.length().clamp(shortest, MAX_PULL);
    let position = from.position + DQuat::from_rotation_y(bearing) * ahead * reach;
    let height = target
        .y
        .max(position.y - terrain.headroom(position) + MIN_RAIL_HEIGHT + profile.heartline + 0.2);
    Pose::new(position.with_y(height), DQuat::from_rotation_y(2.0 * bearing) * ahead, DVec3::Y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::park::Park;
    use crate::shaping::PieceKind::{self, *};
    use crate::track::testing::{START, bend, seeded, track_of};

    fn tip(layout: &Layout) -> OpenEnd {
        layout.track().open_ends().next().unwrap()
    }

    fn snapped(kinds: &[PieceKind]) -> Proposal {
        let layout = Layout::standard(Park::new("").coasters.remove(0).track);
        let start = Proposal { layout, pieces: 0..1, refusal: None };
        kinds
            .iter()
            .fold(start, |p, kind| snap(&p.layout, tip(&p.layout), kind.shape(), None).unwrap())
    }

    #[test]
    fn an_oval_of_palette_pieces_snaps_shut_though_it_does_not_quite_meet() {
        let half = [TurnLeft; 4];
        let oval = snapped(&[&half[..], &[Straight], &half[..]].concat());
        assert!(oval.layout.is_closed() && oval.refusal.is_none());
    }

    #[test]
    fn a_piece_into_the_ground_is_refused() {
        assert_eq!(
            snapped(&[HillDown]).above(&Terrain::default(), &snapped(&[]).layout).refusal,
            Some(Refusal::Underground)
        );
    }

    #[test]
    fn a_climb_from_the_station_is_a_lift_as_far_as_the_top() {
        let layout = snapped(&[HillUp, Straight, HillDown, HillDown]).layout;
        let sections: Vec<_> = layout.pieces().skip(1).map(|(_, section, _)| section).collect();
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
            assert!(end.position.distance(target) < 1e-6 && end.up.distance(DVec3::Y) < 1e-9);
        });
    }

    #[test]
    fn a_gap_closes_from_either_side_and_from_vertical_track() {
        let half_loop = bend(0.0, 90.0, 0.0, 25.0);
        let open = track_of(&[half_loop, half_loop, half_loop]);
        for end in open.open_ends() {
            let closed = close(&Layout::standard(open.clone()), end).unwrap();
            assert!(closed.layout.is_closed() && closed.refusal.is_none());
            assert!((0..100).all(|m| closed.layout.frame(m as f64).pose.right().x > 0.999));
        }
    }

    #[test]
    fn a_bare_station_cannot_be_closed_on_itself() {
        let layout = snapped(&[]).layout;
        assert_eq!(close(&layout, tip(&layout)).unwrap_err(), Refusal::NoWayRound);
    }
}
