//! The settings, and the presets that the first start in a headset offers.

use egui::Align2;

use super::form::{Button, Form};
use super::{State, Tabs, theme};
use crate::formats::{Comfort, Graphics, Horizon, Units, Volumes};
use crate::game::command::{Command, RideCommand, Setting, TutorialCommand};
use crate::scene::Quality;

const LABEL: f32 = 130.0;
const PRESETS: [(&str, Horizon, u8, &str); 3] = [
    (
        "Gentle",
        Horizon::Level,
        100,
        "The horizon stays level, and the view narrows in motion. Best if you are new to VR.",
    ),
    (
        "Normal",
        Horizon::NoRoll,
        50,
        "The view climbs and dives but does not roll, and narrows a little.",
    ),
    ("Intense", Horizon::Full, 0, "Every roll and inversion, with nothing held back."),
];

pub fn welcome(form: &mut Form, state: &State) {
    form.text("How would you like to ride?", theme::TITLE, theme::TEXT);
    for (name, horizon, vignette, description) in PRESETS {
        form.row(|form| {
            form.button(
                Button::text(name, LABEL),
                Setting::Comfort(Comfort { horizon, vignette, ..state.files.settings.comfort }),
            );
            form.text(description, theme::SMALL, theme::QUIET);
        });
    }
    form.heading("You can change this at any time, under Settings.");
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Comfort,
    Picture,
    Other,
}

pub fn settings(form: &mut Form, state: &State, width: f32) {
    form.text("Settings", theme::TITLE, theme::TEXT);
    let tabs =
        [("Comfort", Tab::Comfort), ("Picture", Tab::Picture), ("Sound and units", Tab::Other)];
    form.choice(width, state.tabs.settings, tabs, |settings| Tabs { settings, ..state.tabs });
    form.ui.add_space(theme::GAP);
    [comfort, picture, other][state.tabs.settings as usize](form, state, width);
    form.ui.add_space(theme::GAP);
    form.buttons(
        width,
        [
            (Button::label("Tutorial").enabled(state.is_building()), TutorialCommand::Start.into()),
            (Button::label("Recentre"), RideCommand::Recentre.into()),
            (Button::label("Done").chosen(true), Command::Cancel),
        ],
    );
}

fn comfort(form: &mut Form, state: &State, width: f32) {
    let (comfort, set) = (state.files.settings.comfort, Setting::Comfort);
    let horizons =
        [("Full motion", Horizon::Full), ("No roll", Horizon::NoRoll), ("Level", Horizon::Level)];
    labelled(form, width, "Horizon", comfort.horizon, horizons, |horizon| {
        set(Comfort { horizon, ..comfort })
    });
    percent(form, width, "Vignette", (0, comfort.vignette), |vignette| {
        set(Comfort { vignette, ..comfort })
    });
    if state.scale.is_none() {
        return;
    }
    let mut either = |name, current, [no, yes]: [&str; 2], with: &dyn Fn(bool) -> Comfort| {
        labelled(form, width, name, current, [(no, false), (yes, true)], |value| set(with(value)));
    };
    either("Posture", comfort.seated, ["Standing", "Seated"], &|seated| Comfort {
        seated,
        ..comfort
    });
    either("Hand", comfort.left_handed, ["Right-handed", "Left-handed"], &|left_handed| Comfort {
        left_handed,
        ..comfort
    });
    either("Walking", comfort.smooth_movement, ["Teleport", "Stick too"], &|smooth_movement| {
        Comfort { smooth_movement, ..comfort }
    });
    either("Turning", comfort.smooth_turning, ["Snap", "Smooth"], &|smooth_turning| Comfort {
        smooth_turning,
        ..comfort
    });
}

fn picture(form: &mut Form, state: &State, width: f32) {
    let (graphics, set) = (state.files.settings.graphics, Setting::Graphics);
    let presets = [
        ("Auto", None),
        ("Low", Some(Quality::Low)),
        ("Medium", Some(Quality::Medium)),
        ("High", Some(Quality::High)),
    ];
    labelled(form, width, "Quality", graphics.quality, presets, |quality| {
        set(Graphics { quality, ..graphics })
    });
    let scale = (Graphics::LEAST_SCALE, graphics.render_scale);
    percent(form, width, "Render scale", scale, |render_scale| {
        set(Graphics { render_scale, ..graphics })
    });
    let shown = [("Hidden", false), ("Shown", true)];
    labelled(form, width, "Frame times", graphics.overlay, shown, |overlay| {
        set(Graphics { overlay, ..graphics })
    });
    time_of_day(form, state, width);
}

fn other(form: &mut Form, state: &State, width: f32) {
    let (volumes, set) = (state.files.settings.volumes, Setting::Volumes);
    percent(form, width, "Ride volume", (0, volumes.rides), |rides| {
        set(Volumes { rides, ..volumes })
    });
    percent(form, width, "Interface volume", (0, volumes.interface), |interface| {
        set(Volumes { interface, ..volumes })
    });
    let units = [("Metric", Units::Metric), ("Imperial", Units::Imperial)];
    labelled(form, width, "Units", state.units(), units, Setting::Units);
}

pub fn time_of_day(form: &mut Form, state: &State, width: f32) {
    let hour = state.files.settings.hour.round();
    form.counter(
        width,
        "Time",
        &format!("{hour}:00"),
        [-1.0, 1.0].map(|by| Some(Setting::Hour((hour + by).rem_euclid(24.0)).into())),
    );
}

fn labelled<T: Copy + PartialEq, const N: usize>(
    form: &mut Form,
    width: f32,
    name: &str,
    current: T,
    options: [(&str, T); N],
    set: impl Fn(T) -> Setting,
) {
    form.row(|form| {
        form.cell(name, LABEL, Align2::LEFT_CENTER, theme::TEXT);
        form.choice(width - LABEL - theme::GAP, current, options, set);
    });
}

fn percent(
    form: &mut Form,
    width: f32,
    name: &str,
    (least, value): (u8, u8),
    set: impl Fn(u8) -> Setting,
) {
    let steps = [
        (value > least).then(|| value.saturating_sub(10).max(least)),
        (value < 100).then(|| (value + 10).min(100)),
    ];
    form.counter(width, name, &format!("{value}%"), steps.map(|step| Some(set(step?).into())));
}
