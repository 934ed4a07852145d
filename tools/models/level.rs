//! Levels of detail.

/// A level of detail, from the finest to the coarsest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Near,
    Middle,
    Far,
    Distant,
    Speck,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::Near, Self::Middle, Self::Far, Self::Distant, Self::Speck];

    /// The value for this level. `far` serves the levels beyond it too.
    pub fn pick<T>(self, near: T, middle: T, far: T) -> T {
        match self {
            Self::Near => near,
            Self::Middle => middle,
            Self::Far | Self::Distant | Self::Speck => far,
        }
    }

    /// The game finds a mesh's levels by the endings of their names.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Near => "",
            Self::Middle => ".middle",
            Self::Far => ".far",
            Self::Distant => ".distant",
            Self::Speck => ".speck",
        }
    }
}
