//! How a car's seats move on its bogies.

use anyhow::Result;
use glam::{DQuat, DVec3};
use serde::Deserialize;

use super::record::ensure_positive;

/// Lengths are in metres. `docs/physics.md` has the equations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Articulation {
    #[default]
    Rigid,
    /// Tilted face down for the whole ride.
    Prone,
    /// A damped pendulum about the line between the rails.
    Swinging {
        arm: f64,
        damping_ratio: f64,
        /// To either side.
        stop_degrees: f64,
    },
    /// A tub that turns freely about its upright.
    Spinning {
        /// The least and the most that a tub's centre of mass lies off its axis.
        imbalance: (f64, f64),
        /// Its radius of gyration.
        gyration: f64,
        /// The share of its spin that it loses in a second.
        damping: f64,
    },
}

impl Articulation {
    /// Whether forces move it.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Swinging { .. } | Self::Spinning { .. })
    }

    /// In the bogie's space. A positive angle tilts forward, and swings or spins to the left.
    pub fn axis(self) -> DVec3 {
        match self {
            Self::Rigid | Self::Prone => DVec3::NEG_X,
            Self::Swinging { .. } => DVec3::NEG_Z,
            Self::Spinning { .. } => DVec3::Y,
        }
    }

    pub fn rotation(self, angle: f64) -> DQuat {
        DQuat::from_axis_angle(self.axis(), angle)
    }

    pub(super) fn validate(self) -> Result<()> {
        match self {
            Self::Rigid | Self::Prone => Ok(()),
            Self::Swinging { arm, damping_ratio, stop_degrees } => {
                ensure_positive("arm", arm)?;
                ensure_positive("damping_ratio", damping_ratio)?;
                ensure_positive("stop_degrees", stop_degrees)
            }
            Self::Spinning { gyration, damping, .. } => {
                ensure_positive("gyration", gyration)?;
                ensure_positive("damping", damping)
            }
        }
    }
}
