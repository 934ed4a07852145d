//! A spline's preview, and the choices that its file leaves open.

use egui::{Align2, vec2};

use crate::formats::Units;
use crate::formats::exchange::{ImportOptions, LengthUnit, UpAxis};
use crate::shaping::tracing::Reference;
use crate::storage::{ImportPreview, PreviewedRide, SplineImport, StorageCommand};
use crate::ui::button::Button;
use crate::ui::form::{Counter, Form};
use crate::ui::line_picture::LinePicture;
use crate::ui::theme;

/// In points.
const PICTURE_HEIGHT: f32 = 130.0;
const CAPTION_HEIGHT: f32 = 56.0;
const NAME_WIDTH: f32 = 86.0;
/// More would not fit on the panel.
const MOST_LETTERS: usize = 420;
/// Metres a second.
const USUAL_ENTRY_SPEED: f64 = 20.0;
const SPEED_STEP: f64 = 2.0;

const UNITS: [(&str, LengthUnit); 5] = [
    ("m", LengthUnit::M),
    ("cm", LengthUnit::Cm),
    ("mm", LengthUnit::Mm),
    ("ft", LengthUnit::Ft),
    ("in", LengthUnit::In),
];
const AXES: [(&str, UpAxis); 2] = [("Y", UpAxis::Y), ("Z", UpAxis::Z)];
const LINES: [(&str, Reference); 2] =
    [("Rails", Reference::Rails), ("Heartline", Reference::Heart)];

pub fn import(form: &mut Form, preview: &ImportPreview, units: Units) {
    match &preview.ride {
        Ok(ride) => show_ride(form, ride, units),
        Err(cause) => {
            // As tall as a picture, so that the choices stay under the pointer.
            let room = form.space(form.width, PICTURE_HEIGHT + CAPTION_HEIGHT);
            form.within(room, |form| form.text(&shortened(cause), theme::BODY, theme::WARNING));
        }
    }
    let options = &preview.import.options;
    let with = |options| {
        StorageCommand::PreviewImport(SplineImport { options, path: preview.import.path.clone() })
    };
    let now = || options.clone();
    choice(form, "Units", options.units, &UNITS, |units| with(ImportOptions { units, ..now() }));
    choice(form, "Up", options.up, &AXES, |up| with(ImportOptions { up, ..now() }));
    choice(form, "Points", options.line, &LINES, |line| with(ImportOptions { line, ..now() }));

    let shape = |label: &str, closed: Option<bool>, entry_speed: Option<f64>| {
        let is_chosen =
            closed == options.closed && entry_speed.is_some() == options.entry_speed.is_some();
        Button::new(label, with(ImportOptions { closed, entry_speed, ..now() })).chosen(is_chosen)
    };
    let element = shape("Element", None, options.entry_speed.or(Some(USUAL_ENTRY_SPEED)))
        .help("Part of a ride. A launch brings the train to its start.");
    row(
        form,
        "It is",
        [
            shape("Auto", None, None),
            shape("Circuit", Some(true), None),
            shape("Open", Some(false), None),
            element,
        ],
    );
    if let Some(speed) = options.entry_speed {
        let at = |speed: f64| {
            ImportOptions::ENTRY_SPEEDS
                .contains(&speed)
                .then(|| with(ImportOptions { entry_speed: Some(speed), ..now() }))
        };
        form.counter(Counter {
            name: "Entry speed",
            figure: units.speed(speed),
            less: at(speed - SPEED_STEP),
            more: at(speed + SPEED_STEP),
        });
    }
}

fn show_ride(form: &mut Form, ride: &PreviewedRide, units: Units) {
    let picture = form.space(form.width, PICTURE_HEIGHT);
    LinePicture::of(&ride.line).paint(form.ui.painter(), picture.shrink2(vec2(8.0, 8.0)));
    let figures = &ride.statistics;
    let summary = format!(
        "{} high, up to {} and {}",
        units.length(figures.height),
        units.speed(figures.top_speed),
        Units::force(figures.max_vertical_g)
    );
    form.text(&summary, theme::BODY, theme::TEXT);
    if let Some(warning) = ride.warning {
        form.text(warning.message(), theme::SMALL, theme::WARNING);
    }
    form.note(&shortened(&ride.notes.join(" ")));
}

fn shortened(text: &str) -> String {
    text.chars().take(MOST_LETTERS).collect()
}

/// With **Auto** before the named values.
fn choice<T: Copy + PartialEq>(
    form: &mut Form,
    name: &str,
    current: Option<T>,
    values: &[(&str, T)],
    choose: impl Fn(Option<T>) -> StorageCommand,
) {
    let named = values.iter().map(|&(label, value)| (label, Some(value)));
    let button = |(label, value): (&str, Option<T>)| {
        Button::new(label, choose(value)).chosen(value == current)
    };
    row(form, name, [("Auto", None)].into_iter().chain(named).map(button));
}

fn row(form: &mut Form, name: &str, buttons: impl IntoIterator<Item = Button>) {
    form.row(|form| {
        form.cell(name, NAME_WIDTH, Align2::LEFT_CENTER, theme::QUIET);
        form.width -= NAME_WIDTH + theme::GAP;
        form.buttons(buttons.into_iter().map(|button| {
            let full_name = format!("{name} {}", button.label);
            button.named(full_name)
        }));
    });
}
