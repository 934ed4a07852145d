//! The panels for placing craft and their courses, and for driving and tuning them.

use super::ride::{self, gauges};
use crate::editor::{CourseCommand, EditCommand, ToolKind};
use crate::input::Action;
use crate::park::Attraction;
use crate::player::{CameraMode, Destination, Drive, PlayerCommand};
use crate::ui::button::Button;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::{Counter, Form};
use crate::ui::icons::Icon;
use crate::ui::state::UiState;
use crate::ui::tabs::Tabs;

const KNOB_STEPS_A_UNIT: f64 = 10.0;

pub fn attractions(form: &mut Form, state: &UiState) {
    let tool = state.view().tool();
    let (ToolKind::Course(craft) | ToolKind::Site { craft, .. }) = tool else { return };
    let kinds = state.game.catalog.craft.iter();
    form.grid(
        3,
        kinds.map(|kind| {
            Button::new(&kind.name, ToolKind::Course(kind.clone())).chosen(kind == craft)
        }),
    );

    let home = craft.home_name.to_lowercase();
    let site = |label: String, adds| {
        let site = ToolKind::Site { craft: craft.clone(), adds };
        Button::new(label, site.clone()).chosen(*tool == site)
    };
    let attractions = &state.view().park.design.attractions;
    let of_kind = attractions.iter().filter(|each| each.craft == *craft);
    let count = of_kind.clone().count();
    let Some(attraction) = state.view().attraction().filter(|_| count > 0) else {
        return form.button(site(format!("Place the {home}"), true).named("Place"));
    };
    if count > 1 {
        let number = 1 + of_kind.take_while(|each| each.id != attraction.id).count();
        form.note(&format!("{} {number} of {count}, with its gates shown", craft.name));
    }
    form.button(site(format!("Move the {home}"), false).named("Place"));
    form.buttons([
        site("Add another".into(), true)
            .help("Put one more in the park, with a course of its own."),
        Button::new("Next one", CourseCommand::Next)
            .enabled(count > 1)
            .help("Work on the next of this kind."),
    ]);

    let gates = attraction.gates.len();
    form.counter(Counter {
        name: "Gates",
        figure: gates.to_string(),
        less: (gates > *Attraction::GATE_COUNTS.start()).then_some(CourseCommand::RemoveGate),
        more: (gates < *Attraction::GATE_COUNTS.end()).then_some(CourseCommand::AddGate),
    });
    form.note(&best_lap(attraction));
    form.buttons([
        Button::tile("Take it out", Icon::Erase, CourseCommand::Remove).destructive(),
        Button::tile("Board", Icon::Ride, Destination::Craft(attraction.id)).primary(),
    ]);
}

pub fn helm(form: &mut Form, state: &UiState, drive: &Drive) {
    // The world's copy is a step behind an edit.
    let attraction =
        state.view().park.design.attraction(drive.attraction.id).unwrap_or(&drive.attraction);
    let lap = drive.lap_seconds.map_or("Not timing".into(), |lap| format!("{lap:.1} s"));
    let shows_tuning = state.tabs.shows_tuning;
    form.set_width(ride::WIDTH);
    gauges(form, [state.units().speed(drive.speed()), lap, best_lap(attraction)]);
    if drive.is_waiting {
        form.button(Button::tile("Go", Icon::Ride, Action::Go).primary());
    }
    form.buttons([
        Button::tile("Tour", Icon::Circuit, Action::ToggleTour).chosen(drive.is_touring),
        Button::tile("Tune", Icon::Settings, Tabs { shows_tuning: !shows_tuning, ..state.tabs })
            .chosen(shows_tuning),
        Button::tile("Reset", Icon::Undo, Action::Restart),
        Button::tile("Leave", Icon::Leave, Action::Cancel),
    ]);
    if !state.game.is_headset() {
        let cameras = [("Cockpit", CameraMode::Seat), ("Chase", CameraMode::Chase)];
        form.choice(drive.camera, &cameras, PlayerCommand::Camera);
    }
    if shows_tuning {
        knobs(form, attraction);
        form.buttons([
            Button::new("Shoo the gulls", Action::Shoo),
            Button::new("Settings", DialogCommand::ShowSettings),
        ]);
    }
}

fn knobs(form: &mut Form, attraction: &Attraction) {
    for (index, knob) in attraction.craft.knobs.iter().enumerate() {
        let current = attraction.tuning[index];
        let step = |steps: f64| {
            let value = (current * KNOB_STEPS_A_UNIT + steps).round() / KNOB_STEPS_A_UNIT;
            let tune = EditCommand::Tune { attraction: attraction.id, knob: index, value };
            (knob.min..=knob.max).contains(&value).then_some(tune)
        };
        form.counter(Counter {
            name: &knob.name,
            figure: format!("{current:.1}"),
            less: step(-1.0),
            more: step(1.0),
        });
    }
}

fn best_lap(attraction: &Attraction) -> String {
    attraction.best_seconds.map_or("No best yet".into(), |best| format!("Best {best:.2} s"))
}
