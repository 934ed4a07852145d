//! The page that says how the park is doing, and why.

use std::sync::Arc;

use super::listing::challenges_button;
use crate::editor::GuestCommand;
use crate::formats::Colouring;
use crate::park::prices::in_dollars;
use crate::sim::{Digest, Farewell, Tempo, Thought};
use crate::storage::SettingChange;
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

/// Of complaints, and likewise of praise.
const THOUGHTS_SHOWN: usize = 3;
pub const THOUGHT_HELP: &str =
    "Select it to see its place, and what to do. The list holds still meanwhile.";
const CLOSURES_SHOWN: usize = 2;

pub fn guests(form: &mut Form, state: &UiState) {
    let is_sandbox = state.game.cash().is_none();
    if is_sandbox {
        let has_guests = state.settings().guests;
        let switch = Button::new(
            if has_guests { "Guests: on" } else { "Guests: off" },
            SettingChange::Guests(!has_guests),
        );
        form.buttons([
            switch
                .named("Switch guests")
                .chosen(has_guests)
                .help("Let guests into the park, or keep it to yourself."),
            challenges_button(|command| Button::new("Challenges", command))
                .named("Try a challenge"),
        ]);
        tempo(form, state);
    }
    colouring(form, state);
    let Some(digest) = state.digest else { return };
    figures(form, digest);
    closures(form, digest);
    for is_good in [false, true] {
        let thoughts = digest.thoughts.iter().filter(|(thought, _)| thought.is_good() == is_good);
        for (each, count) in thoughts.take(THOUGHTS_SHOWN) {
            thought(form, &count.to_string(), each);
        }
    }
}

pub fn tempo(form: &mut Form, state: &UiState) {
    let tempos = [("Pause", Tempo::Paused), ("Play", Tempo::Normal), ("Fast", Tempo::Fast)];
    form.choice(state.game.tempo, &tempos, |tempo| tempo);
}

/// Pressing the one that is lit goes back to the paint.
fn colouring(form: &mut Form, state: &UiState) {
    let button = |name, colouring| {
        let is_chosen = state.settings().colouring == colouring;
        Button::new(
            name,
            SettingChange::Colouring(if is_chosen { Colouring::Paint } else { colouring }),
        )
        .chosen(is_chosen)
    };
    form.buttons([
        button("Delight", Colouring::Delight)
            .help("Colour the track by delight: the brighter, the better."),
        button("Discomfort", Colouring::Discomfort)
            .help("Colour the track by discomfort: blue is easy, and orange hurts."),
    ]);
}

fn figures(form: &mut Form, digest: &Digest) {
    let Digest { totals, earlier, .. } = digest;
    let [now, then] = [totals, earlier].map(|totals| totals.accounts);
    let heading = |form: &mut Form, text: String| form.text(&text, theme::BODY, theme::TEXT);

    heading(form, format!("{} guests", digest.guests));
    let mut comings = format!(
        "Your rides can draw about {} guests. In the last {} minutes {} came",
        digest.draw,
        Digest::MINUTES,
        totals.came - earlier.came
    );
    for (farewell, count) in totals.left {
        if count > earlier.left[farewell] {
            comings += &format!(", {} {}", count - earlier.left[farewell], reason(farewell));
        }
    }
    form.note(&(comings + "."));

    heading(form, format!("{} taken in all", in_dollars(now.takings())));
    let [tickets, stalls, upkeep] =
        [now.tickets - then.tickets, now.stalls - then.stalls, now.upkeep - then.upkeep]
            .map(in_dollars);
    form.note(&format!(
        "In the last {} minutes tickets made {tickets} and stalls {stalls}, and upkeep cost {upkeep}.", Digest::MINUTES
    ));

    if let Some(happiness) = totals.happiness {
        heading(form, format!("{:.0}% happy", 100.0 * happiness));
        let change = (100.0 * (happiness - earlier.happiness.unwrap_or(happiness))).round();
        let trend = match change {
            1.0.. => format!("That is up {change}%."),
            ..=-1.0 => format!("That is down {}%.", -change),
            _ => "That is steady.".into(),
        };
        form.note(&if digest.thoughts.is_empty() {
            trend
        } else {
            format!("{trend} It follows what they think:")
        });
    }
}

fn reason(farewell: Farewell) -> &'static str {
    match farewell {
        Farewell::DayOver => "ended their day",
        Farewell::OutOfMoney => "ran out of money",
        Farewell::Unhappy => "left unhappy",
        Farewell::NothingToRide => "left with nothing to ride",
    }
}

fn closures(form: &mut Form, digest: &Digest) {
    let closed = digest.rides.iter().filter_map(|ride| Some((&ride.name, ride.closure?)));
    for (name, closure) in closed.take(CLOSURES_SHOWN) {
        form.text(&format!("{name} is closed. {}", closure.reason()), theme::SMALL, theme::WARNING);
    }
}

pub fn thought(form: &mut Form, figure: &str, thought: &Arc<Thought>) {
    let ink = if thought.is_good() { theme::GOOD } else { theme::WARNING };
    form.quotation(
        figure,
        &thought.text,
        ink,
        Button::new("", GuestCommand::Show(Arc::clone(thought))).help(THOUGHT_HELP),
    );
}
