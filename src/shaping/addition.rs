//! Adding designed track where the train runs off the end.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::{Element, ForceRequest, Proposal, Refusal, Side};
use crate::math::Pose;
use crate::park::Terrain;
use crate::track::{Joint, Layout};
use crate::train::Report;

/// Track that is designed to go on from the end that the train runs off.
#[derive(Clone, Debug)]
pub enum Addition {
    Element(Element, Side),
    Force(ForceRequest),
    /// A chain of joints from anywhere.
    Copy(Arc<[Joint]>),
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
        let arrival = report.passing(layout.extent().end).ok_or(Refusal::NotReached);
        let chain = match self {
            Self::Element(element, side) => {
                let speed = arrival?.speed;
                let design = |from: &Pose| element.design_for(layout.profile(), *side, from, speed);
                over_terrain(design, &start.pose, terrain)?
            }
            Self::Force(request) => request.design(&start, arrival?.speed, report.line.config)?,
            Self::Copy(chain) => {
                chain.iter().map(|joint| joint.carried(&chain[0].pose, &start.pose)).collect()
            }
        };
        Ok(Proposal::judge(layout, track.attached(end, &chain, false)?))
    }
}

/// `design` draws over level ground at height zero. It is drawn once for the ground at its
/// start, and then again for the highest that it turns out to cross.
fn over_terrain(
    design: impl Fn(&Pose) -> Result<Vec<Joint>, Refusal>,
    start: &Pose,
    terrain: &Terrain,
) -> Result<Vec<Joint>, Refusal> {
    let over_floor = |floor: f64| -> Result<Vec<Joint>, Refusal> {
        let lowered = Pose { position: start.position - DVec3::Y * floor, ..*start };
        let raise = |joint: &Joint| joint.swung(DQuat::IDENTITY, lowered.position, start.position);
        Ok(design(&lowered)?.iter().map(raise).collect())
    };
    let floor_under = |pose: &Pose| pose.position.y - terrain.headroom(pose.position);
    let draft = over_floor(floor_under(start))?;
    let highest = draft.iter().map(|joint| floor_under(&joint.pose)).fold(f64::MIN, f64::max);
    over_floor(highest)
}
