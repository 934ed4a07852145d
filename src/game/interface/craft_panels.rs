//! The panels for placing the boat, the tank and the seagull, and for driving and tuning them.

use egui::Align2;

use super::form::{Button, Form};
use super::icons::Icon;
use super::{State, build_panels, ride_panel, theme};
use crate::game::command::{Command, CourseCommand, DriveCommand, EditCommand, FileCommand};
use crate::game::editor::Tool;
use crate::game::ride::Camera;
use crate::park::{Attraction, Craft};

fn best(attraction: &Attraction) -> String {
    attraction.best_seconds.map_or("No best yet".into(), |best| format!("Best {best:.2} s"))
}

pub fn attractions(form: &mut Form, state: &State) {
    const WIDTH: f32 = build_panels::WIDTH;
    let (Tool::Course(craft) | Tool::Site(craft)) = state.editor.tool() else { return };
    let crafts = [("Boat", Craft::Boat), ("Tank", Craft::Tank), ("Seagull", Craft::Seagull)];
    form.choice(WIDTH, craft, crafts, |craft| EditCommand::Tool(Tool::Course(craft)));
    let attraction = state.document.park().attraction(craft);
    let label = format!(
        "{} the {}",
        if attraction.is_some() { "Move" } else { "Place" },
        craft.home_name().to_lowercase()
    );
    form.button(
        Button::text(&label, WIDTH)
            .named("Place".into())
            .chosen(state.editor.tool() == Tool::Site(craft)),
        EditCommand::Tool(Tool::Site(craft)),
    );
    let Some(attraction) = attraction else { return };
    let (count, [fewest, most]) = (attraction.gates.len(), Attraction::GATE_COUNTS);
    let steps =
        [(count > fewest, CourseCommand::RemoveGate), (count < most, CourseCommand::AddGate)];
    form.counter(
        WIDTH,
        "Gates",
        &count.to_string(),
        steps.map(|(can, command)| can.then(|| EditCommand::Course(craft, command).into())),
    );
    form.heading(&best(attraction));
    form.buttons(
        WIDTH,
        [
            (
                Button::tile("Take it out", Icon::Erase),
                EditCommand::Course(craft, CourseCommand::Remove).into(),
            ),
            (Button::tile("Board", Icon::Ride).primary(), DriveCommand::Board(craft).into()),
        ],
    );
}

pub fn helm(form: &mut Form, state: &State) {
    const WIDTH: f32 = ride_panel::WIDTH;
    let Some((outing, course)) = state.outing else { return };
    form.width(WIDTH);
    form.row(|form| {
        let lap = course.lap.map_or("Not timing".into(), |lap| format!("{lap:.1} s"));
        for figure in [state.units().speed(outing.speed()), lap, best(&course.attraction)] {
            form.cell(&figure, 100.0, Align2::CENTER_CENTER, theme::TEXT);
        }
    });
    form.buttons(
        WIDTH,
        [
            (
                Button::tile("Tour", Icon::Circuit).chosen(outing.touring),
                DriveCommand::Tour(!outing.touring).into(),
            ),
            (
                Button::tile("Tune", Icon::Settings).chosen(outing.tuning),
                DriveCommand::ShowTuning(!outing.tuning).into(),
            ),
            (Button::tile("Reset", Icon::Undo), DriveCommand::Reset.into()),
            (Button::tile("Leave", Icon::Leave), Command::Cancel),
        ],
    );
    if state.scale.is_none() {
        form.choice(
            WIDTH,
            outing.camera,
            [("Cockpit", Camera::Seat), ("Chase", Camera::Chase)],
            DriveCommand::Camera,
        );
    }
    if !outing.tuning {
        return;
    }
    for (index, (knob, value)) in
        outing.craft.knobs().into_iter().zip(course.attraction.tuning).enumerate()
    {
        let step = |by: f64| {
            Some(((value + by) * 10.0).round() / 10.0 + 0.0)
                .filter(|to| (knob.range[0]..=knob.range[1]).contains(to))
        };
        form.counter(
            WIDTH,
            knob.name,
            &format!("{value:.1}"),
            [-0.1, 0.1].map(|by| Some(DriveCommand::Tune(index, step(by)?).into())),
        );
    }
    form.buttons(
        WIDTH,
        [
            (Button::label("Shoo the gulls"), DriveCommand::Shoo.into()),
            (Button::label("Settings"), FileCommand::ShowSettings.into()),
        ],
    );
}
