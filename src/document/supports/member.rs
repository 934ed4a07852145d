//! The part that every support is made of.

use glam::DVec3;

/// A straight tube, or a square beam.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SupportMember {
    pub from: DVec3,
    pub to: DVec3,
    pub radius: f64,
    pub timber: bool,
    /// Whether `to` stands on the ground, on a footer.
    pub footed: bool,
}

impl SupportMember {
    pub(super) fn tube(from: DVec3, to: DVec3, radius: f64) -> Self {
        Self { from, to, radius, timber: false, footed: false }
    }

    pub(super) fn beam(from: DVec3, to: DVec3, radius: f64) -> Self {
        Self { timber: true, ..Self::tube(from, to, radius) }
    }

    /// How far `from` is above `to`.
    pub(super) fn height(&self) -> f64 {
        self.from.y - self.to.y
    }

    /// The point of it that is at `height`.
    pub(super) fn at_height(&self, height: f64) -> DVec3 {
        self.from.lerp(self.to, (height - self.from.y) / (self.to.y - self.from.y))
    }
}
