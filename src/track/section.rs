//! What a piece of track does to a train.

/// The machinery on a piece of track. Speeds are in metres a second, and accelerations in g.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    /// Leaves a train to run freely.
    Plain,
    /// Moves a train through at `speed`. The first one stops it.
    Station { speed: f64 },
    /// Pulls a slower train up to `speed`, and never lets it roll back.
    Lift { speed: f64, acceleration: f64 },
    /// Speeds a slower train up to `speed`. If it fires `both_ways`, a train that rolls back is
    /// thrown backward, and then forward again, until it clears its hill.
    Launch { speed: f64, acceleration: f64, both_ways: bool },
    /// A trim: slows a faster train down to `speed`.
    Brake { speed: f64, acceleration: f64 },
    /// A brake that can also hold a train until the way is clear, and send it on.
    Block { speed: f64, acceleration: f64 },
    /// Brings a train gently to `speed`, from above or below.
    Tyres { speed: f64 },
}

impl Section {
    /// The usual accelerations.
    pub const LIFT_G: f64 = 0.35;
    pub const LAUNCH_G: f64 = 1.0;
    pub const BRAKE_G: f64 = 0.9;

    /// The speed at which the usual station sends a train out.
    pub const DISPATCH_SPEED: f64 = 4.0;

    /// Each of these is its kind of section at the usual speed.
    pub const STATION: Self = Self::Station { speed: Self::DISPATCH_SPEED };
    pub const LIFT: Self = Self::lift(5.0);
    pub const LAUNCH: Self = Self::launch(20.0);
    pub const BRAKE: Self = Self::brake(6.0);
    pub const BLOCK: Self = Self::block(6.0);
    pub const TYRES: Self = Self::Tyres { speed: 4.0 };

    pub const fn lift(speed: f64) -> Self {
        Self::Lift { speed, acceleration: Self::LIFT_G }
    }

    pub const fn launch(speed: f64) -> Self {
        Self::Launch { speed, acceleration: Self::LAUNCH_G, both_ways: false }
    }

    pub const fn brake(speed: f64) -> Self {
        Self::Brake { speed, acceleration: Self::BRAKE_G }
    }

    pub const fn block(speed: f64) -> Self {
        Self::Block { speed, acceleration: Self::BRAKE_G }
    }

    /// Whether it is a station, of any speed.
    pub fn is_station(self) -> bool {
        matches!(self, Self::Station { .. })
    }

    pub fn is_lift(self) -> bool {
        matches!(self, Self::Lift { .. })
    }

    pub fn is_launch(self) -> bool {
        matches!(self, Self::Launch { .. })
    }

    /// A trim or a block brake.
    pub fn is_brake(self) -> bool {
        matches!(self, Self::Brake { .. } | Self::Block { .. })
    }

    pub fn fires_both_ways(self) -> bool {
        matches!(self, Self::Launch { both_ways: true, .. })
    }

    /// The same kind of section at another speed, if it has one.
    pub fn with_speed(mut self, new: f64) -> Self {
        if let Some(speed) = self.speed_mut() {
            *speed = new;
        }
        self
    }

    /// The speed that it works toward; plain track has none.
    pub fn speed(mut self) -> Option<f64> {
        self.speed_mut().copied()
    }

    fn speed_mut(&mut self) -> Option<&mut f64> {
        match self {
            Self::Plain => None,
            Self::Station { speed }
            | Self::Lift { speed, .. }
            | Self::Launch { speed, .. }
            | Self::Brake { speed, .. }
            | Self::Block { speed, .. }
            | Self::Tyres { speed } => Some(speed),
        }
    }

    /// The same kind of section at another acceleration, if that can be set.
    pub fn with_acceleration(mut self, new: f64) -> Self {
        if let Some(acceleration) = self.acceleration_mut() {
            *acceleration = new;
        }
        self
    }

    /// The hardest that it speeds a train up or slows it down, if that can be set.
    pub fn acceleration(mut self) -> Option<f64> {
        self.acceleration_mut().copied()
    }

    fn acceleration_mut(&mut self) -> Option<&mut f64> {
        match self {
            Self::Plain | Self::Station { .. } | Self::Tyres { .. } => None,
            Self::Lift { acceleration, .. }
            | Self::Launch { acceleration, .. }
            | Self::Brake { acceleration, .. }
            | Self::Block { acceleration, .. } => Some(acceleration),
        }
    }
}
