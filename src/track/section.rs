//! What a piece of track does to a train.

/// The machinery on a piece of track. Speeds are in metres a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    /// Leaves a train to run freely.
    Plain,
    /// Moves a train through at `speed`. The first one stops it.
    Station { speed: f64 },
    /// Pulls a slower train up to `speed`, and never lets it roll back.
    Lift { speed: f64 },
    /// Speeds a slower train up to `speed`, much harder than a lift does.
    Launch { speed: f64 },
    /// A trim: slows a faster train down to `speed`.
    Brake { speed: f64 },
    /// A brake that can also hold a train until the way is clear, and send it on.
    Block { speed: f64 },
    /// Brings a train gently to `speed`, from above or below.
    Tyres { speed: f64 },
}

/// Each constant is its kind of section at the usual speed.
impl Section {
    pub const STATION: Self = Self::Station { speed: 4.0 };
    pub const LIFT: Self = Self::Lift { speed: 5.0 };
    pub const LAUNCH: Self = Self::Launch { speed: 20.0 };
    pub const BRAKE: Self = Self::Brake { speed: 6.0 };
    pub const BLOCK: Self = Self::Block { speed: 6.0 };
    pub const TYRES: Self = Self::Tyres { speed: 4.0 };

    /// Whether it is a station, of any speed.
    pub fn is_station(self) -> bool {
        matches!(self, Self::Station { .. })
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
            | Self::Lift { speed }
            | Self::Launch { speed }
            | Self::Brake { speed }
            | Self::Block { speed }
            | Self::Tyres { speed } => Some(speed),
        }
    }
}
