//! How a coaster looks.

use crate::catalog::{Catalog, Handle, Theme, TrackStyle};
use crate::math::Colour;

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub style: Handle<TrackStyle>,
    pub livery: Livery,
    /// Of its station and its tunnels.
    pub theme: Handle<Theme>,
}

/// The paint on each part of a coaster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Livery {
    pub rails: Colour,
    pub spine: Colour,
    pub supports: Colour,
    pub train: Colour,
}

/// A field of a [`Livery`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PaintedPart {
    #[default]
    Rails,
    Spine,
    Supports,
    Train,
}

/// The colours on offer. A file may name any other.
pub mod paints {
    use super::Colour;

    pub const RED: Colour = Colour::hex(0xe8452f);
    pub const ORANGE: Colour = Colour::hex(0xf58a1b);
    pub const YELLOW: Colour = Colour::hex(0xffc933);
    pub const LIME: Colour = Colour::hex(0x7cc23c);
    pub const GREEN: Colour = Colour::hex(0x1f8a55);
    pub const TEAL: Colour = Colour::hex(0x14a8b0);
    pub const BLUE: Colour = Colour::hex(0x2f7fe0);
    pub const NAVY: Colour = Colour::hex(0x23408e);
    pub const PURPLE: Colour = Colour::hex(0x9a55d6);
    pub const PINK: Colour = Colour::hex(0xf06fa8);
    pub const CREAM: Colour = Colour::hex(0xf2eee4);
    pub const GREY: Colour = Colour::hex(0x8b95a1);
    pub const CHARCOAL: Colour = Colour::hex(0x33373f);
    pub const TIMBER: Colour = Colour::hex(0xb9834f);

    pub const ALL: [Colour; 14] = [
        RED, ORANGE, YELLOW, LIME, GREEN, TEAL, BLUE, NAVY, PURPLE, PINK, CREAM, GREY, CHARCOAL,
        TIMBER,
    ];
}

impl Look {
    /// What a park's new coaster of this number starts with.
    pub fn of_coaster(number: usize) -> Self {
        use paints::*;
        const LIVERIES: [Livery; 4] = [
            Livery { rails: RED, spine: RED, supports: CREAM, train: TEAL },
            Livery { rails: NAVY, spine: BLUE, supports: CREAM, train: RED },
            Livery { rails: PURPLE, spine: PURPLE, supports: GREY, train: YELLOW },
            Livery { rails: ORANGE, spine: ORANGE, supports: NAVY, train: CREAM },
        ];
        let style = Catalog::builtin().track_styles[0].clone();
        let theme = Catalog::builtin().themes.stock(Theme::PLAIN);
        Self { style, livery: LIVERIES[number % LIVERIES.len()], theme }
    }

    /// Supports that are still as they came are painted to suit.
    pub fn change_theme(&mut self, theme: Handle<Theme>) {
        if [paints::CREAM, self.theme.supports].contains(&self.livery.supports) {
            self.livery.supports = theme.supports;
        }
        self.theme = theme;
    }

    /// Timber starts bare, and steel that takes its place is painted.
    pub fn change_style(&mut self, style: Handle<TrackStyle>) {
        use paints::{CHARCOAL, TIMBER};
        let train = self.livery.train;
        if style.timber && !self.style.timber {
            self.livery = Livery { rails: CHARCOAL, spine: TIMBER, supports: TIMBER, train };
        } else if self.style.timber && !style.timber {
            self.livery = Livery { train, ..Self::of_coaster(0).livery };
        }
        self.style = style;
    }
}

impl Livery {
    pub fn colour(mut self, part: PaintedPart) -> Colour {
        *self.colour_mut(part)
    }

    pub fn colour_mut(&mut self, part: PaintedPart) -> &mut Colour {
        match part {
            PaintedPart::Rails => &mut self.rails,
            PaintedPart::Spine => &mut self.spine,
            PaintedPart::Supports => &mut self.supports,
            PaintedPart::Train => &mut self.train,
        }
    }
}
