//! NoLimits 2's styles of coaster, by their numbers.

/// The nearest that we have to a style.
pub struct Likeness {
    /// The id of a type of coaster.
    pub kind: &'static str,
    /// Metres above the rails.
    pub heartline: f64,
}

impl Likeness {
    /// For a style that we do not know.
    pub const USUAL: Self = Self { kind: "sit-down", heartline: 1.1 };

    pub fn of(style: usize) -> Option<Self> {
        let (kind, heartline) = match style {
            0 | 8 | 33 | 36 | 38 | 39 | 42 | 49 | 63 | 64 => ("sit-down", 1.1),
            1 => ("sit-down", 0.65),
            3 | 34 | 35 => ("sit-down", 1.2),
            5 => ("sit-down", 0.9),
            6 | 50 => ("sit-down", 1.3),
            7 => ("sit-down", 1.6),
            13 => ("sit-down", 1.0),
            18 => ("sit-down", 0.8),
            62 => ("sit-down", 1.5),
            9..=12 | 71 => ("wooden", 1.0),
            2 | 14 => ("inverted", -0.9),
            4 => ("inverted", -1.1),
            15 => ("inverted", -1.16),
            16 => ("swinging", -1.7),
            20 => ("spinning", 1.15),
            41 | 55 => ("spinning", 1.1),
            21 => ("dive", 1.8),
            22 => ("wing", 0.95),
            76 => ("wing", 0.5),
            23 => ("flying", -1.1),
            _ => return None,
        };
        Some(Self { kind, heartline })
    }
}
