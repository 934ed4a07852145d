//! How a coaster looks.

/// The kind of track, which also settles the kind of supports.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    #[default]
    Tubular,
    BoxSpine,
    Wooden,
}

/// What can be painted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Part {
    #[default]
    Rails,
    Spine,
    Supports,
    Train,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub style: Style,
    /// `0xRRGGBB` in sRGB, in the order of [`Part`].
    pub colours: [u32; 4],
}

/// The colours on offer. A file may name any other.
pub const PAINTS: [u32; 14] = [
    0xe8452f, 0xf58a1b, 0xffc933, 0x7cc23c, 0x1f8a55, 0x14a8b0, 0x2f7fe0, 0x23408e, 0x9a55d6,
    0xf06fa8, 0xf2eee4, 0x8b95a1, 0x33373f, 0xb9834f,
];

impl Default for Look {
    fn default() -> Self {
        Self::of_coaster(0)
    }
}

impl Look {
    /// What a park's new coaster of this number starts with.
    pub fn of_coaster(number: usize) -> Self {
        let schemes = [[0, 0, 10, 5], [7, 6, 10, 0], [8, 8, 11, 2], [1, 1, 7, 10]];
        Self {
            style: Style::default(),
            colours: schemes[number % schemes.len()].map(|paint| PAINTS[paint]),
        }
    }

    pub fn colour(&self, part: Part) -> u32 {
        self.colours[part as usize]
    }

    pub fn painted(mut self, part: Part, colour: u32) -> Self {
        self.colours[part as usize] = colour;
        self
    }
}
