//! The panel for a ride, with its gauges and the choice of seat and camera, and that for a walk.

use egui::Align2;

use super::form::{Button, Form};
use super::icons::Icon;
use super::{State, theme};
use crate::game::command::{Command, DriveCommand, FileCommand, RideCommand};
use crate::game::ride::{Camera, Seat};
use crate::game::units::g;
use crate::game::walk::{Offer, Person};

pub const WIDTH: f32 = 3.0 * 100.0 + 2.0 * theme::GAP;

pub fn ride(form: &mut Form, state: &State) {
    let Some(ride) = state.ride else { return walk(form, state) };
    let (speed, seat) = (ride.service.train.speed.abs(), ride.seat);
    form.width(WIDTH);
    form.row(|form| {
        for figure in [
            state.units().speed(speed),
            g(ride.forces.vertical),
            g(ride.forces.lateral.abs()) + " side",
        ] {
            form.cell(&figure, 100.0, Align2::CENTER_CENTER, theme::TEXT);
        }
    });
    form.buttons(
        WIDTH,
        [
            (
                Button::tile("Go", Icon::Ride).primary().enabled(ride.waiting),
                RideCommand::Go.into(),
            ),
            (
                Button::tile("To station", Icon::Station).enabled(!ride.waiting || speed > 0.0),
                RideCommand::BackToStation.into(),
            ),
            (Button::tile("Leave", Icon::Leave), RideCommand::Leave.into()),
        ],
    );
    if state.scale.is_none() {
        let cameras =
            [("Seat", Camera::Seat), ("Chase", Camera::Chase), ("Trackside", Camera::Trackside)];
        form.choice(WIDTH, ride.camera, cameras, RideCommand::Camera);
    } else if ride.stalled {
        form.text("The train has stalled.", theme::BODY, theme::WARNING);
    }
    // Under way, the panel keeps out of the view.
    if !ride.waiting {
        return;
    }
    let cars = state.document.park().coasters[ride.coaster].trains.cars;
    let step = |row: usize| (row < cars).then(|| RideCommand::Seat(Seat { row, ..seat }).into());
    form.counter(
        WIDTH,
        "Row",
        &format!("{} of {cars}", seat.row + 1),
        [seat.row.wrapping_sub(1), seat.row + 1].map(step),
    );
    form.choice(WIDTH, seat.right, [("Left seat", false), ("Right seat", true)], |right| {
        RideCommand::Seat(Seat { right, ..seat })
    });
    form.buttons(
        WIDTH,
        [
            (Button::label("Recentre"), RideCommand::Recentre.into()),
            (Button::label("Settings"), FileCommand::ShowSettings.into()),
        ],
    );
}

fn walk(form: &mut Form, state: &State) {
    let Some(person) = state.walk else { return };
    form.width(WIDTH);
    let names = if state.scale.is_some() {
        ["Life size", "Miniature"]
    } else {
        ["First person", "Third person"]
    };
    form.choice(
        WIDTH,
        person,
        [(names[0], Person::First), (names[1], Person::Third)],
        Command::Walk,
    );
    form.buttons(
        WIDTH,
        [
            (Button::label("Settings"), FileCommand::ShowSettings.into()),
            (Button::label("Back to building"), Command::Cancel),
        ],
    );
    form.button(Button::text("Shoo the gulls", WIDTH), DriveCommand::Shoo);
    if let Some(offer) = state.offer {
        let label = match offer {
            Offer::Coaster(coaster) => {
                format!("Ride {}", state.document.park().coasters[coaster].name)
            }
            Offer::Craft(craft) => format!("Ride the {}", craft.name()),
        };
        form.button(Button::tile(&label, Icon::Ride).width(WIDTH).primary(), offer);
    }
}
