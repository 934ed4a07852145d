//! The units and the up axis of a file's points.

use glam::DVec3;

use crate::shaping::tracing::LinePoint;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum LengthUnit {
    #[value(aliases = ["metres", "meters"])]
    M,
    Cm,
    Mm,
    #[value(alias = "feet")]
    Ft,
    #[value(alias = "inches")]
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

    /// Turns a point, without mirroring it, so that this axis becomes Y.
    pub(super) fn stood_up(self, point: LinePoint) -> LinePoint {
        let turned = |vector: DVec3| DVec3::new(vector.x, vector.z, -vector.y);
        match self {
            Self::Y => point,
            Self::Z => LinePoint {
                position: turned(point.position),
                up: turned(point.up),
                rounding: turned(point.rounding).abs(),
            },
        }
    }
}
