//! A coaster of 2 km, for timing edits and the analysis of forces.

use std::hint::black_box;

use anyhow::{Result, ensure};
use glam::{DQuat, DVec3};

use crate::assets::Assets;
use crate::document::{ColourScale, CompiledCoaster, CompiledPark};
use crate::formats::examples;
use crate::math::Pose;
use crate::park::Park;
use crate::shaping::Proposal;
use crate::track::{Joint, Rates, Track};
use crate::train::Report;

const LENGTH: f64 = 2000.0;
/// How far one step of a drag moves a joint, in metres.
const NUDGE: DVec3 = DVec3::new(0.5, 0.3, 0.0);

pub struct LongCoaster {
    park: CompiledPark,
}

impl LongCoaster {
    /// The tallest example, enlarged, among the coasters and scenery of `park`.
    pub fn in_park(mut park: Park) -> Result<Self> {
        let mut coaster = examples::HIGH_RIDGE.read()?.coasters.remove(0);
        let growth = LENGTH / coaster.layout().length();
        let grown = |joint: &Joint| Joint {
            pose: Pose { position: joint.pose.position * growth, ..joint.pose },
            rates: joint.rates.map(|rates| Rates {
                curvature: rates.curvature / growth,
                roll: rates.roll / growth,
            }),
            ..*joint
        };
        coaster.track = Track::new(coaster.track.joints().iter().map(grown).collect())?;
        park.coasters[0] = coaster;
        let long = Self { park: CompiledPark::new(park, Assets::builtin().clone()) };
        ensure!(long.coaster().report.completes, "the benchmark's train does not get round");
        Ok(long)
    }

    fn coaster(&self) -> &CompiledCoaster {
        &self.park.coasters[0]
    }

    pub fn kilometres(&self) -> f64 {
        self.coaster().layout().length() / 1000.0
    }

    /// All that the worker does for one step of a drag. Each step moves another joint, another way.
    pub fn drag(&self, step: usize) -> Result<()> {
        let layout = self.coaster().layout();
        let joint = step % layout.track().joints().len();
        let place = layout.track().joints()[joint].pose.position;
        let shift = DQuat::from_rotation_y(step as f64) * NUDGE;
        let edit = layout.track().moved(joint..=joint, DQuat::IDENTITY, place, place + shift)?;
        let edited = Proposal::judge(layout, edit).above(self.park.ground(), layout).layout;
        let model = self.park.draft_model(self.coaster(), &edited);
        black_box(self.park.preview(self.coaster(), edited, model).readings(ColourScale::VERTICAL));
        Ok(())
    }

    /// From the curves to every row's forces, the figures and the warnings of force.
    pub fn analyse(&self) {
        black_box(Report::of_forces(self.coaster().layout(), self.coaster().config()));
    }
}
