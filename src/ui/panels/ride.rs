//! The panel for a ride, with its gauges and the choice of seat and camera.

use egui::Align2;

use crate::formats::Units;
use crate::input::Action;
use crate::player::{CameraMode, Destination, PlayerCommand, Ride, Seat};
use crate::ui::button::Button;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::{Counter, Form};
use crate::ui::icons::Icon;
use crate::ui::state::UiState;
use crate::ui::theme;

/// In metres.
const COMPANION_REACH: f64 = 1.2;
const GAUGE_WIDTH: f32 = 100.0;
pub const WIDTH: f32 = 3.0 * GAUGE_WIDTH + 2.0 * theme::GAP;

pub fn ride(form: &mut Form, state: &UiState, ride: &Ride) {
    form.set_width(WIDTH);
    let sideways = Units::force(ride.forces.lateral.abs()) + " side";
    let seating = ride.coaster.config().seating;
    let load = Units::force(ride.forces.vertical) + if seating.is_prone() { " chest" } else { "" };
    gauges(form, [state.units().speed(ride.speed()), load, sideways]);
    form.buttons([
        Button::tile("Go", Icon::Ride, Action::Go).primary().enabled(ride.is_waiting),
        Button::tile("To station", Icon::Station, Action::Restart)
            .enabled(!ride.is_waiting || ride.speed() > 0.0),
        Button::tile("Leave", Icon::Leave, Action::Cancel),
    ]);
    if !state.game.is_headset() {
        let cameras = [
            ("Seat", CameraMode::Seat),
            ("Chase", CameraMode::Chase),
            ("Trackside", CameraMode::Trackside),
        ];
        form.choice(ride.camera, &cameras, PlayerCommand::Camera);
    } else if ride.has_stalled() {
        form.text(
            "The train has stalled. Leave, and take Mend from the palette.",
            theme::BODY,
            theme::WARNING,
        );
    }
    if seating.spins() && (ride.is_waiting || !state.game.is_headset()) {
        super::settings::spin(form, state);
    }
    // Under way, the panel keeps out of the view.
    if ride.is_waiting {
        companion(form, state, ride);
        seats(form, ride);

        form.buttons([
            Button::new("Recentre", Action::Recentre),
            Button::new("Settings", DialogCommand::ShowSettings),
        ]);
    }
}

/// A flat screen does not show who is alongside.
fn companion(form: &mut Form, state: &UiState, ride: &Ride) {
    let place =
        state.view().selected_guest().and_then(|guest| state.view().world.place_of(guest.id));
    if let Some(offset) = place
        .map(|place| place - ride.view.position)
        .filter(|offset| offset.length() < COMPANION_REACH)
    {
        let side = if offset.dot(ride.view.right()) > 0.0 { "right" } else { "left" };
        form.text(&format!("Look to your {side} for your guest."), theme::BODY, theme::NOTICE);
    }
}

pub fn gauges(form: &mut Form, figures: [String; 3]) {
    form.row(|form| {
        for figure in figures {
            form.cell(&figure, GAUGE_WIDTH, Align2::CENTER_CENTER, theme::TEXT);
        }
    });
}

fn seats(form: &mut Form, ride: &Ride) {
    let Seat { row, column } = ride.seat;
    let rows = ride.coaster.config().cars;
    form.counter(Counter {
        name: "Row",
        figure: format!("{} of {rows}", row + 1),
        less: (row > 0).then(|| Destination::Seat(Seat { row: row - 1, column })),
        more: (row + 1 < rows).then_some(Destination::Seat(Seat { row: row + 1, column })),
    });

    let columns = ride.coaster.kind.columns();
    form.grid(
        columns.min(4),
        (0..columns).map(|each| {
            let label = match (columns, each) {
                (2, 0) => "Left seat".into(),
                (2, _) => "Right seat".into(),
                _ => format!("Seat {}", each + 1),
            };
            Button::new(label, Destination::Seat(Seat { row, column: each })).chosen(each == column)
        }),
    );
}
