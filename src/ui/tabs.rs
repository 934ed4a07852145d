//! Which page of each panel is showing.

use crate::park::PaintedPart;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tabs {
    pub palette: PaletteTab,
    pub coaster: CoasterTab,
    pub settings: SettingsTab,
    /// The number of the group of shortcuts that the settings show.
    pub keys: usize,
    /// What the paints are for.
    pub part: PaintedPart,
    /// Whether the helm shows the craft's knobs.
    pub shows_tuning: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PaletteTab {
    #[default]
    Pieces,
    Elements,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CoasterTab {
    #[default]
    Figures,
    Trains,
    Look,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SettingsTab {
    #[default]
    Comfort,
    Picture,
    Other,
    Keys,
}
