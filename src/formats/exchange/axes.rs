//! The units and the up axis of a file's points.

use glam::DVec3;

use super::line::LinePoint;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum LengthUnit {
    M,
    Cm,
    Mm,
    Ft,
    In,
}

impl LengthUnit {
    pub(super) fn metres(self) -> f64 {
        match self {
            Self::M => 1.0,
            Self::Cm => 0.01,
            Self::Mm => 0.001,
            Self::Ft => 0.3048,
            Self::In => 0.0254,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum UpAxis {
    Y,
    Z,
}

impl UpAxis {
    /// Z, if the riders' heads point mostly that way and hardly toward Y.
    pub(super) fn of(points: &[LinePoint]) -> Self {
        let mean = points.iter().map(|point| point.up).sum::<DVec3>() / points.len() as f64;
        if mean.z > 0.5 && mean.y.abs() < 0.25 { Self::Z } else { Self::Y }
    }

    /// Turns a vector, without mirroring it, so that this axis becomes Y.
    pub(super) fn stood_up(self, vector: DVec3) -> DVec3 {
        match self {
            Self::Y => vector,
            Self::Z => DVec3::new(vector.x, vector.z, -vector.y),
        }
    }
}
