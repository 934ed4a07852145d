//! Comfort, sound and units, and the presets that the first start in a headset offers.

use egui::Align2;

use super::form::{Button, Form};
use super::{State, theme};
use crate::formats::{Comfort, Horizon, Units, Volumes};
use crate::game::command::{Command, RideCommand, Setting};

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

pub fn settings(form: &mut Form, state: &State, width: f32) {
    let (comfort, volumes) = (state.files.settings.comfort, state.files.settings.volumes);
    let rest = width - LABEL - theme::GAP;
    let set = Setting::Comfort;
    form.text("Settings", theme::TITLE, theme::TEXT);
    let horizons =
        [("Full motion", Horizon::Full), ("No roll", Horizon::NoRoll), ("Level", Horizon::Level)];
    labelled(form, "Horizon", |form| {
        form.choice(rest, comfort.horizon, horizons, |horizon| set(Comfort { horizon, ..comfort }))
    });
    percent(form, width, "Vignette", comfort.vignette, |vignette| {
        set(Comfort { vignette, ..comfort })
    });
    if state.scale.is_some() {
        let mut either =
            |name, current, [no, yes]: [&str; 2], with: fn(Comfort, bool) -> Comfort| {
                labelled(form, name, |form| {
                    form.choice(rest, current, [(no, false), (yes, true)], |value| {
                        set(with(comfort, value))
                    })
                });
            };
        either("Posture", comfort.seated, ["Standing", "Seated"], |c, seated| Comfort {
            seated,
            ..c
        });
        either("Hand", comfort.left_handed, ["Right-handed", "Left-handed"], |c, left_handed| {
            Comfort { left_handed, ..c }
        });
        either(
            "Walking",
            comfort.smooth_movement,
            ["Teleport", "Stick too"],
            |c, smooth_movement| Comfort { smooth_movement, ..c },
        );
        either("Turning", comfort.smooth_turning, ["Snap", "Smooth"], |c, smooth_turning| {
            Comfort { smooth_turning, ..c }
        });
    }
    labelled(form, "Units", |form| {
        form.choice(
            rest,
            state.units(),
            [("Metric", Units::Metric), ("Imperial", Units::Imperial)],
            Setting::Units,
        )
    });
    time_of_day(form, state, width);
    percent(form, width, "Ride volume", volumes.rides, |rides| {
        Setting::Volumes(Volumes { rides, ..volumes })
    });
    percent(form, width, "Interface volume", volumes.interface, |interface| {
        Setting::Volumes(Volumes { interface, ..volumes })
    });
    form.buttons(
        width,
        [
            (Button::label("Recentre"), RideCommand::Recentre.into()),
            (Button::label("Done").chosen(true), Command::Cancel),
        ],
    );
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

fn labelled(form: &mut Form, name: &str, contents: impl FnOnce(&mut Form)) {
    form.row(|form| {
        form.cell(name, LABEL, Align2::LEFT_CENTER, theme::TEXT);
        contents(form);
    });
}

fn percent(form: &mut Form, width: f32, name: &str, value: u8, set: impl Fn(u8) -> Setting) {
    let steps = [
        (value > 0).then(|| value.saturating_sub(10)),
        (value < 100).then(|| (value + 10).min(100)),
    ];
    form.counter(width, name, &format!("{value}%"), steps.map(|step| Some(set(step?).into())));
}
