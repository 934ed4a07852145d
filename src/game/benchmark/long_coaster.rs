//! A coaster of 2 km, for timing edits and the analysis of forces.

use anyhow::{Result, ensure};
use glam::{DQuat, DVec3};

use crate::formats::{Colouring, Shelved, Units};
use crate::game::colouring::Scale;
use crate::game::document::Document;
use crate::math::Pose;
use crate::park::Park;
use crate::shaping::Proposal;
use crate::track::{Joint, Rates, Track};
use crate::train::Report;

const LENGTH: f64 = 2000.0;

pub struct LongCoaster {
    document: Document,
}

impl LongCoaster {
    /// The tallest example, enlarged, among the coasters and scenery of `park`.
    pub fn in_park(mut park: Park) -> Result<Self> {
        let mut coaster = Shelved::Example(3).read()?.coasters.remove(0);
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
        let document = Document::new(park);
        ensure!(
            document.coasters()[0].report.completes,
            "the benchmark's train does not get round"
        );
        Ok(Self { document })
    }

    pub fn kilometres(&self) -> f64 {
        self.document.layout(0).length() / 1000.0
    }

    /// All that one step of a drag does. Each step moves another joint, another way.
    pub fn drag(&self, step: usize) -> Result<()> {
        let (layout, terrain) = (self.document.layout(0), &self.document.land().terrain);
        let joint = step % layout.track().joints().len();
        let place = layout.track().joints()[joint].pose.position;
        let shift = DQuat::from_rotation_y(step as f64) * DVec3::new(0.5, 0.3, 0.0);
        let edit = layout.track().moved(joint..=joint, DQuat::IDENTITY, place, place + shift)?;
        let built =
            self.document.preview(0, Proposal::judge(layout, edit).above(terrain, layout).layout);
        std::hint::black_box(
            Scale::of(Colouring::Vertical, Units::Metric).map(|scale| built.readings(&scale)),
        );
        Ok(())
    }

    /// From the curves to every row's forces, the figures and the warnings of force.
    pub fn analyse(&self) {
        let built = &self.document.coasters()[0];
        std::hint::black_box(Report::of_forces(built.layout(), built.geometry.config));
    }
}
