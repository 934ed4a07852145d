//! The panel for a whole coaster: its figures and warnings, its trains, and its look.

use egui::Align2;

use super::form::{Button, Form};
use super::inspector::WIDTH;
use super::{State, Tabs, theme};
use crate::game::command::{CoasterCommand, FileCommand, ViewCommand};
use crate::game::files::Purpose;
use crate::park::{PaintedPart, Trains, paints};
use crate::train::TrainConfig;

const MOST_WARNINGS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Figures,
    Trains,
    Look,
}

pub fn coaster(form: &mut Form, state: &State) {
    let coasters = &state.document.park().coasters;
    let name = &coasters[state.editor.coaster()].name;
    form.row(|form| {
        let title = Button::text(name, WIDTH - 60.0 - theme::GAP)
            .named("Rename".into())
            .help("Rename this coaster.");
        form.button(title, FileCommand::Ask(Purpose::CoasterName, name.clone()));
        form.button(
            Button::text("Next", 60.0)
                .enabled(coasters.len() > 1)
                .help("Work on the park's next coaster."),
            CoasterCommand::Next,
        );
    });
    let tabs = [("Figures", Tab::Figures), ("Trains", Tab::Trains), ("Look", Tab::Look)];
    form.choice(WIDTH, state.tabs.coaster, tabs, |coaster| Tabs { coaster, ..state.tabs });
    match state.tabs.coaster {
        Tab::Figures => overview(form, state),
        Tab::Trains => trains(form, state),
        Tab::Look => look(form, state),
    }
}

fn overview(form: &mut Form, state: &State) {
    figures(form, state);
    form.buttons(
        WIDTH,
        [
            (
                Button::label("Select all")
                    .help("Select the whole coaster, to bank, mirror or move it (Ctrl+A)."),
                CoasterCommand::SelectAll.into(),
            ),
            (
                Button::label("Add one").help("Add another coaster to the park."),
                CoasterCommand::Add.into(),
            ),
            (
                Button::label("Remove")
                    .enabled(state.document.coasters().len() > 1)
                    .help("Take this coaster out of the park."),
                CoasterCommand::Remove.into(),
            ),
        ],
    );
    form.button(
        Button::text("Export", WIDTH)
            .help("Write this coaster for NoLimits 2, or the park for Blender."),
        FileCommand::ShowExport,
    );
    let warnings = &state.document.coasters()[state.editor.coaster()].report.warnings;
    for (index, warning) in warnings.iter().enumerate().take(MOST_WARNINGS) {
        form.row(|form| {
            form.button(
                Button::text("Show", 56.0)
                    .named(format!("Warning {index}"))
                    .help(warning.kind.remedy()),
                ViewCommand::Warning(index),
            );
            form.text(
                &format!(
                    "At {}: {}",
                    state.units().length(warning.distance),
                    warning.kind.message()
                ),
                theme::SMALL,
                theme::WARNING,
            );
        });
    }
    if warnings.len() > MOST_WARNINGS {
        form.text(
            &format!("and {} more, marked on the track", warnings.len() - MOST_WARNINGS),
            theme::SMALL,
            theme::WARNING,
        );
    }
}

pub fn figures(form: &mut Form, state: &State) {
    const LINE: f32 = 20.0;
    let built = state.editor.shown(state.document, state.editor.coaster());
    let s = built.report.statistics;
    let cells = [
        ("Length", state.units().length(built.layout().length())),
        ("Airtime", format!("{:.1} s", s.airtime)),
        ("Height", state.units().length(s.height)),
        ("Inversions", s.inversions.to_string()),
        ("Drop", state.units().length(s.drop)),
        ("Excitement", format!("{:.1}", s.excitement)),
        ("Speed", state.units().speed(s.top_speed)),
        ("Intensity", format!("{:.1}", s.intensity)),
        ("Duration", format!("{:.0} s", s.duration)),
        ("Nausea", format!("{:.1}", s.nausea)),
    ];
    let (rect, _) = form.ui.allocate_exact_size(
        egui::vec2(WIDTH, LINE * cells.len() as f32 / 2.0),
        egui::Sense::hover(),
    );
    for (index, (name, value)) in cells.into_iter().enumerate() {
        let at = rect.min
            + egui::vec2(
                4.0 + (index % 2) as f32 * (WIDTH / 2.0 + 8.0),
                LINE * ((index / 2) as f32 + 0.5),
            );
        form.ui.painter().text(at, Align2::LEFT_CENTER, name, theme::SMALL, theme::QUIET);
        form.ui.painter().text(
            at + egui::vec2(WIDTH / 2.0 - 16.0, 0.0),
            Align2::RIGHT_CENTER,
            value,
            theme::SMALL,
            theme::TEXT,
        );
    }
}

fn trains(form: &mut Form, state: &State) {
    let built = &state.document.coasters()[state.editor.coaster()];
    let (config, blocks) =
        (state.document.park().coasters[state.editor.coaster()].trains, &built.report.blocks);
    let mut counter = |name, count: usize, most, with: fn(Trains, usize) -> Trains| {
        let step = |to: usize| {
            (1..=most).contains(&to).then(|| CoasterCommand::Trains(with(config, to)).into())
        };
        form.counter(WIDTH, name, &count.to_string(), [count - 1, count + 1].map(step));
    };
    counter("Cars", config.cars, TrainConfig::MOST_CARS, |config, cars| Trains { cars, ..config });
    counter("Trains", config.count, TrainConfig::MOST_TRAINS, |config, trains| Trains {
        count: trains,
        ..config
    });
    form.choice(WIDTH, config.shuttle, [("Circuit", false), ("Shuttle", true)], |shuttle| {
        CoasterCommand::Trains(Trains { shuttle, ..config })
    });
    let text = match config.shuttle {
        true => "One train runs out, stops on a slope, and rolls back to the station.".into(),
        false => format!(
            "There is room for {}: the station, each lift and each block brake ends a block, and one block must stay empty.",
            blocks.most_trains()
        ),
    };
    form.text(
        &text,
        theme::SMALL,
        if config.count > blocks.most_trains() { theme::WARNING } else { theme::QUIET },
    );
}

fn look(form: &mut Form, state: &State) {
    let (look, part) =
        (&state.document.park().coasters[state.editor.coaster()].look, state.tabs.part);
    let styles = &crate::catalog::Catalog::builtin().track_styles;
    form.buttons(
        WIDTH,
        [0, 1, 2].map(|index| {
            (
                Button::label(&styles[index].name).chosen(styles[index] == look.style),
                CoasterCommand::Style(index).into(),
            )
        }),
    );
    form.heading("Paint");
    let parts = [
        ("Rails", PaintedPart::Rails),
        ("Spine", PaintedPart::Spine),
        ("Supports", PaintedPart::Supports),
        ("Train", PaintedPart::Train),
    ];
    form.choice(WIDTH, part, parts, |part| Tabs { part, ..state.tabs });
    for row in paints::ALL.as_chunks::<7>().0 {
        form.buttons(
            WIDTH,
            row.map(|paint| {
                let swatch =
                    Button::label(if paint == look.livery.colour(part) { "•" } else { "" })
                        .named(format!("Paint {}", &String::from(paint)[1..]));
                (swatch.filled(theme::colour(paint)), CoasterCommand::Paint(part, paint).into())
            }),
        );
    }
}
