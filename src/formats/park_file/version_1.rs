//! The migration from version 1, which named things with enum variants where later versions have
//! the catalog's ids. These lists are frozen.

use serde::Deserialize;

use crate::catalog::Catalog;
use crate::park::{Coaster, Overrides};
use crate::track::Section;

/// Every coaster had these, in metres.
const HEARTLINE: f64 = 1.1;
const ROW_SPACING: f64 = 1.6;

/// Wooden was only a style of track. It becomes the type, and rides as it did.
pub fn migrate(coaster: &mut Coaster) {
    if !coaster.look.style.timber {
        return;
    }
    let mut sections = coaster.track.joints().iter().filter_map(|joint| joint.piece);
    coaster.kind = Catalog::builtin().coaster_types.stock("wooden");
    coaster.overrides = Overrides {
        heartline: Some(HEARTLINE),
        row_spacing: Some(ROW_SPACING),
        keeps_launches: sections.any(Section::is_launch),
    };
}

/// Something that version 1 named.
pub trait Version1Name: for<'de> Deserialize<'de> {
    /// What the catalog calls it.
    fn id(self) -> &'static str;
}

macro_rules! version_1_names {
    ($(#[$doc:meta])* $name:ident { $($variant:ident => $id:literal,)* }) => {
        $(#[$doc])*
        #[derive(Deserialize)]
        pub enum $name {
            $($variant,)*
        }

        impl Version1Name for $name {
            fn id(self) -> &'static str {
                match self {
                    $(Self::$variant => $id,)*
                }
            }
        }
    };
}

version_1_names! {
    /// Version 1 had one type of coaster and no theme, and no field to name either in.
    Unnamed {}
}

version_1_names! {
    Style {
        Tubular => "tubular",
        BoxSpine => "box-spine",
        Wooden => "wooden",
    }
}

version_1_names! {
    Craft {
        Boat => "boat",
        Tank => "tank",
        Seagull => "seagull",
    }
}

version_1_names! {
    Scenery {
        Oak => "oak",
        Maple => "maple",
        Cherry => "cherry",
        Fir => "fir",
        Poplar => "poplar",
        Bush => "bush",
        Rock => "rock",
        Boulders => "boulders",
        Flowers => "flowers",
        Planter => "planter",
        Lamp => "lamp",
        Bench => "bench",
        Fence => "fence",
        Bin => "bin",
        Table => "table",
        Snacks => "snacks",
        Ices => "ices",
        Fountain => "fountain",
        Steps => "steps",
        Gate => "gate",
    }
}
