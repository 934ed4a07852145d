//! The questions that saving and loading ask. None needs a keyboard.

use egui::Align2;

use super::form::{Button, Form};
use super::{State, settings_panel, theme};
use crate::formats::exchange::Format;
use crate::game::command::{Command, FileCommand};
use crate::game::files::shelf::{Entry, PLAN_CELLS};
use crate::game::files::{Dialog, Purpose};
use crate::math::Colour;

const KEY: f32 = 44.0;
const WIDTH: f32 = 10.0 * KEY + 9.0 * theme::GAP;
const LETTERS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm-!&"];

pub fn dialog(form: &mut Form, state: &State) {
    let Some(dialog) = &state.files.dialog else { return };
    let cancel = ("Cancel", Command::Cancel);
    let confirm = |label| (label, FileCommand::Confirm.into());
    form.width(WIDTH);
    match dialog {
        Dialog::Entry { purpose, text, suggested } => {
            entry(form, state, *purpose, text, *suggested)
        }
        Dialog::Settings => settings_panel::settings(form, state, WIDTH),
        Dialog::Welcome => settings_panel::welcome(form, state),
        Dialog::Load { entries, page, pages } => load(form, entries, *page, *pages),
        Dialog::Importing(percent) => {
            let percent = percent.load(std::sync::atomic::Ordering::Relaxed);
            question(form, "Importing", &format!("Tracing the track: {percent}%"));
        }
        Dialog::Recover(park) => {
            question(
                form,
                "Take up your unsaved work?",
                &format!(
                    "Airtime ended before “{}” was saved. If not now, it will be under Load.",
                    park.name
                ),
            );
            answers(form, &[("Not now", Command::Cancel), confirm("Recover")]);
        }
        Dialog::Export => export(form, state),
        Dialog::Report(title, text) => {
            question(form, title, text);
            answers(form, &[confirm("OK")]);
        }
        Dialog::Replace { name } => {
            question(
                form,
                "Replace that park?",
                &format!("There is already a park called “{name}”."),
            );
            // Cancel is where Save was, in case of a double click.
            answers(form, &[confirm("Replace"), cancel]);
        }
        Dialog::Unsaved(_) => {
            question(
                form,
                "Save your changes?",
                &format!("“{}” has changes that are not saved.", state.document.park().name),
            );
            answers(form, &[cancel, ("Don't save", FileCommand::Discard.into()), confirm("Save")]);
        }
        Dialog::Error(message) => {
            question(form, "That did not work", &message.chars().take(900).collect::<String>());
            answers(form, &[confirm("OK")]);
        }
    }
}

fn entry(form: &mut Form, state: &State, purpose: Purpose, text: &str, suggested: bool) {
    let (title, answer) = match purpose {
        Purpose::ParkName => ("Save the park as".into(), "Save"),
        Purpose::CoasterName => ("Name the coaster".into(), "OK"),
        Purpose::Number(quantity) => {
            (format!("{}, in {}", quantity.name(), quantity.unit(state.units()).0), "OK")
        }
    };
    form.text(&title, theme::TITLE, theme::TEXT);
    name_field(form, text, suggested);
    if state.scale.is_some() {
        let rows: &[&str] =
            if matches!(purpose, Purpose::Number(_)) { &["1234567890", "-."] } else { &LETTERS };
        keyboard(form, rows, suggested || text.is_empty());
    }
    answers(form, &[("Cancel", Command::Cancel), (answer, FileCommand::Confirm.into())]);
}

fn export(form: &mut Form, state: &State) {
    question(form, "Export", "The coaster in hand for NoLimits 2, or the whole park for Blender.");
    for (label, format) in [
        ("Track CSV", Format::Csv),
        ("Element (.nl2elem)", Format::Element),
        ("Whole park (.glb)", Format::Glb),
    ] {
        form.button(
            Button::text(label, WIDTH),
            FileCommand::Export(format, state.editor.coaster()),
        );
    }
    answers(form, &[("Cancel", Command::Cancel)]);
}

fn question(form: &mut Form, title: &str, detail: &str) {
    form.text(title, theme::TITLE, theme::TEXT);
    form.text(detail, theme::BODY, theme::QUIET);
}

/// A row of equal buttons, the last of which is the expected answer.
fn answers(form: &mut Form, answers: &[(&str, Command)]) {
    let width = (WIDTH + theme::GAP) / answers.len() as f32 - theme::GAP;
    form.ui.add_space(theme::GAP);
    form.row(|form| {
        for (index, (label, command)) in answers.iter().enumerate() {
            form.button(
                Button::text(label, width).chosen(index + 1 == answers.len()),
                command.clone(),
            );
        }
    });
}

fn name_field(form: &mut Form, name: &str, suggested: bool) {
    let (field, _) =
        form.ui.allocate_exact_size(egui::vec2(WIDTH, theme::ROW + 6.0), egui::Sense::hover());
    let painter = form.ui.painter().with_clip_rect(field);
    painter.rect_filled(
        field,
        theme::ROUNDING,
        theme::PANEL.lerp_to_gamma(egui::Color32::BLACK, 0.5),
    );
    let text = painter.layout_no_wrap(name.into(), theme::TITLE, theme::TEXT);
    let left = (field.left() + 10.0).min(field.right() - 12.0 - text.size().x);
    let place = Align2::LEFT_CENTER.anchor_size(egui::pos2(left, field.center().y), text.size());
    if suggested {
        painter.rect_filled(place, 2, theme::CHOSEN);
    }
    painter.galley(place.min, text, theme::TEXT);
    painter.vline(place.right() + 2.0, field.y_range().shrink(9.0), (2.0, theme::NOTICE));
}

fn keyboard(form: &mut Form, rows: &[&str], capitals: bool) {
    for keys in rows {
        form.row(|form| {
            for key in keys.chars().map(|key| if capitals { key.to_ascii_uppercase() } else { key })
            {
                form.button(Button::text(&key.to_string(), KEY), FileCommand::Type(key));
            }
        });
    }
    form.row(|form| {
        let keys = |count: f32| count * (KEY + theme::GAP) - theme::GAP;
        form.button(Button::text("Space", keys(7.0)), FileCommand::Type(' '));
        form.button(Button::text("Backspace", keys(3.0)), FileCommand::Backspace);
    });
}

fn shelf_entry(form: &mut Form, entry: &Entry) {
    const PLAN: f32 = 56.0;
    let row = egui::Rect::from_min_size(form.ui.cursor().min, egui::vec2(WIDTH, PLAN + 6.0));
    form.button(
        Button::text("", WIDTH).height(row.height()).named(entry.name.clone()),
        FileCommand::Load(entry.shelved.clone()),
    );
    let painter = form.ui.painter().with_clip_rect(row);
    let at = |point: glam::DVec2| {
        row.min + egui::vec2(point.x as f32, point.y as f32) * PLAN + egui::Vec2::splat(3.0)
    };
    let square =
        |corner: glam::DVec2, side: f64| egui::Rect::from_min_max(at(corner), at(corner + side));
    let colour = |hex| theme::colour(Colour::hex(hex));
    painter.rect_filled(square(glam::DVec2::ZERO, 1.0), 4, colour(0x3f7534));
    for &cell in &entry.plan.water {
        painter.rect_filled(square(cell, 1.0 / PLAN_CELLS as f64), 0, colour(0x3f8fc4));
    }
    for (paint, line) in &entry.plan.tracks {
        painter.line(line.iter().copied().map(at).collect(), (2.0, theme::colour(*paint)));
    }
    let left = row.left_center() + egui::vec2(PLAN + 16.0, 0.0);
    painter.text(
        left - egui::vec2(0.0, 10.0),
        Align2::LEFT_CENTER,
        &entry.name,
        theme::BODY,
        theme::TEXT,
    );
    painter.text(
        left + egui::vec2(0.0, 12.0),
        Align2::LEFT_CENTER,
        &entry.date,
        theme::SMALL,
        theme::QUIET,
    );
}

fn load(form: &mut Form, entries: &[Entry], page: usize, pages: usize) {
    form.text("Load a park", theme::TITLE, theme::TEXT);
    entries.iter().for_each(|entry| shelf_entry(form, entry));
    form.heading(
        "To import a NoLimits 2 track, put it in the saves folder or drop it on the window.",
    );
    if pages > 1 {
        form.row(|form| {
            let third = (WIDTH - 2.0 * theme::GAP) / 3.0;
            form.button(
                Button::text("Back", third).enabled(page > 0),
                FileCommand::ShowLoad { page: page.saturating_sub(1) },
            );
            form.cell(
                &format!("{} of {pages}", page + 1),
                third,
                Align2::CENTER_CENTER,
                theme::QUIET,
            );
            form.button(
                Button::text("More", third).enabled(page + 1 < pages),
                FileCommand::ShowLoad { page: page + 1 },
            );
        });
    }
    answers(form, &[("Cancel", Command::Cancel)]);
}
