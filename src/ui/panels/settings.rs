//! The settings, and the presets that the first start in a headset offers.

use egui::Align2;

use crate::formats::{Comfort, Graphics, Horizon, Units, Volumes};

use crate::player::Destination;
use crate::scene::Quality;
use crate::storage::SettingChange;
use crate::ui::button::Button;
use crate::ui::command::UiCommand;
use crate::ui::form::{Counter, Form};
use crate::ui::state::UiState;
use crate::ui::tabs::{SettingsTab, Tabs};
use crate::ui::theme;

const NAME_WIDTH: f32 = 130.0;
const PERCENT_STEP: u8 = 10;

struct ComfortPreset {
    name: &'static str,
    horizon: Horizon,
    vignette: u8,
    description: &'static str,
}

const PRESETS: [ComfortPreset; 3] = [
    ComfortPreset {
        name: "Gentle",
        horizon: Horizon::Level,
        vignette: 100,
        description: "The horizon stays level, and the view narrows in motion. Best if you are new to VR.",
    },
    ComfortPreset {
        name: "Normal",
        horizon: Horizon::NoRoll,
        vignette: 50,
        description: "The view climbs and dives but does not roll, and narrows a little.",
    },
    ComfortPreset {
        name: "Intense",
        horizon: Horizon::Full,
        vignette: 0,
        description: "Every roll and inversion, with nothing held back.",
    },
];

pub fn welcome(form: &mut Form, state: &UiState) {
    posture_and_hand(form, state);
    form.ui.add_space(theme::GAP);
    form.note("Then choose one of these to begin:");
    for ComfortPreset { name, horizon, vignette, description } in PRESETS {
        let comfort = Comfort { horizon, vignette, ..state.settings().comfort };
        form.row(|form| {
            form.button(
                Button::new(name, SettingChange::ComfortPreset(comfort))
                    .primary()
                    .width(NAME_WIDTH),
            );
            form.note(description);
        });
    }
    form.note("You can change this at any time, under Settings.");
}

pub fn settings(form: &mut Form, state: &UiState) {
    let tabs = [
        ("Comfort", SettingsTab::Comfort),
        ("Picture", SettingsTab::Picture),
        ("Sound, units", SettingsTab::Other),
        ("Keys", SettingsTab::Keys),
    ];
    // A headset has no keyboard to change.
    let tabs = if state.game.is_headset() { &tabs[..tabs.len() - 1] } else { &tabs[..] };
    form.choice(state.tabs.settings, tabs, |settings| Tabs { settings, ..state.tabs });
    form.ui.add_space(theme::GAP);
    match state.tabs.settings {
        SettingsTab::Comfort => comfort(form, state),
        SettingsTab::Picture => picture(form, state),
        SettingsTab::Other => sound_and_units(form, state),
        SettingsTab::Keys => return super::keys::keys(form, state),
    }
    form.ui.add_space(theme::GAP);
    form.buttons([
        Button::new("Tutorial", UiCommand::StartTutorial).enabled(state.game.is_building()),
        Button::new("Recentre", Destination::Recentre),
    ]);
}

fn comfort(form: &mut Form, state: &UiState) {
    let comfort = state.settings().comfort;
    let set = SettingChange::Comfort;
    let preset = PRESETS.iter().position(|preset| {
        preset.horizon == comfort.horizon && preset.vignette == comfort.vignette
    });
    let presets = [0, 1, 2].map(|number| (PRESETS[number].name, Some(number)));
    named_choice(form, "Preset", preset, &presets, |number| {
        let ComfortPreset { horizon, vignette, .. } = PRESETS[number.unwrap_or_default()];
        set(Comfort { horizon, vignette, ..comfort })
    });
    let horizons =
        [("Full motion", Horizon::Full), ("No roll", Horizon::NoRoll), ("Level", Horizon::Level)];
    named_choice(form, "Horizon", comfort.horizon, &horizons, |horizon| {
        set(Comfort { horizon, ..comfort })
    });
    percentage(form, "Vignette", comfort.vignette, 0, |vignette| {
        set(Comfort { vignette, ..comfort })
    });
    spin(form, state);
    if !state.game.is_headset() {
        return;
    }
    posture_and_hand(form, state);
    let gaits = [("Teleport", false), ("Stick too", true)];
    named_choice(form, "Walking", comfort.smooth_movement, &gaits, |smooth_movement| {
        set(Comfort { smooth_movement, ..comfort })
    });
    let turns = [("Snap", false), ("Smooth", true)];
    named_choice(form, "Turning", comfort.smooth_turning, &turns, |smooth_turning| {
        set(Comfort { smooth_turning, ..comfort })
    });
}

/// Of the player's own tub, on a spinning coaster.
pub fn spin(form: &mut Form, state: &UiState) {
    let comfort = state.settings().comfort;
    let spins = [("Free", false), ("Locked", true)];
    named_choice(form, "Spinning cars", comfort.locks_spin(), &spins, |is_locked| {
        SettingChange::Comfort(Comfort { spin_lock: Some(is_locked), ..comfort })
    });
}

fn posture_and_hand(form: &mut Form, state: &UiState) {
    let comfort = state.settings().comfort;
    let set = SettingChange::Comfort;
    let postures = [("Standing", false), ("Seated", true)];
    named_choice(form, "Posture", comfort.seated, &postures, |seated| {
        set(Comfort { seated, ..comfort })
    });
    let hands = [("Right-handed", false), ("Left-handed", true)];
    named_choice(form, "Hand", comfort.left_handed, &hands, |left_handed| {
        set(Comfort { left_handed, ..comfort })
    });
}

fn picture(form: &mut Form, state: &UiState) {
    let graphics = state.settings().graphics;
    let set = SettingChange::Graphics;
    let presets = [
        ("Auto", None),
        ("Low", Some(Quality::Low)),
        ("Medium", Some(Quality::Medium)),
        ("High", Some(Quality::High)),
    ];
    named_choice(form, "Quality", graphics.quality, &presets, |quality| {
        set(Graphics { quality, ..graphics })
    });
    percentage(
        form,
        "Render scale",
        graphics.render_scale,
        Graphics::LEAST_SCALE,
        |render_scale| set(Graphics { render_scale, ..graphics }),
    );
    let shown = [("Hidden", false), ("Shown", true)];
    named_choice(form, "Frame times", graphics.overlay, &shown, |overlay| {
        set(Graphics { overlay, ..graphics })
    });
    time_of_day(form, state);
}

fn sound_and_units(form: &mut Form, state: &UiState) {
    let volumes = state.settings().volumes;
    let set = SettingChange::Volumes;
    percentage(form, "Ride volume", volumes.rides, 0, |rides| set(Volumes { rides, ..volumes }));
    percentage(form, "Interface volume", volumes.interface, 0, |interface| {
        set(Volumes { interface, ..volumes })
    });
    let units = [("Metric", Units::Metric), ("Imperial", Units::Imperial)];
    named_choice(form, "Units", state.units(), &units, SettingChange::Units);
}

pub fn time_of_day(form: &mut Form, state: &UiState) {
    let hour = state.settings().hour.round();
    let later = |hours: f64| Some(SettingChange::Hour((hour + hours).rem_euclid(24.0)));
    form.counter(Counter {
        name: "Time",
        figure: format!("{hour}:00"),
        less: later(-1.0),
        more: later(1.0),
    });
}

fn named_choice<T: Copy + PartialEq>(
    form: &mut Form,
    name: &str,
    current: T,
    options: &[(&str, T)],
    set: impl Fn(T) -> SettingChange,
) {
    form.row(|form| {
        form.cell(name, NAME_WIDTH, Align2::LEFT_CENTER, theme::TEXT);
        form.width -= NAME_WIDTH + theme::GAP;
        form.choice(current, options, set);
    });
}

fn percentage(
    form: &mut Form,
    name: &str,
    value: u8,
    least: u8,
    set: impl Fn(u8) -> SettingChange,
) {
    form.counter(Counter {
        name,
        figure: format!("{value}%"),
        less: (value > least).then(|| set(value.saturating_sub(PERCENT_STEP).max(least))),
        more: (value < 100).then(|| set((value + PERCENT_STEP).min(100))),
    });
}
