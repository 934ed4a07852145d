//! The inspector's page that says what raises and lowers each of a coaster's scores.

use crate::train::Rating;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

/// A factor of fewer points than this is not worth a word.
const NOTICEABLE: f64 = 0.05;

pub fn ratings(form: &mut Form, state: &UiState) {
    let rated = state.view().shown_coaster().report.statistics.rated;
    let rough = "Side force over 1.5 g, or an intensity over 9, would lower it.";
    rating(form, "Excitement", &rated.excitement(), rough);
    rating(form, "Intensity", &rated.intensity(), "Slower, wider curves lower it.");
    rating(form, "Nausea", &rated.nausea(), "Banked turns and gentler forces lower it.");
}

/// `advice` is said while nothing lowers it.
fn rating(form: &mut Form, name: &str, rating: &Rating, advice: &str) {
    form.text(&format!("{name} {:.1}", rating.score()), theme::BODY, theme::TEXT);
    let mut factors = rating.factors.clone();
    factors.sort_by(|a, b| b.points.abs().total_cmp(&a.points.abs()));
    let list = |sign: f64| {
        let counted = factors.iter().filter(|factor| factor.points * sign >= NOTICEABLE);
        let phrases = counted.map(|factor| format!("{} {:+.1}", factor.name, factor.points));
        phrases.collect::<Vec<_>>().join(", ")
    };
    let raising = list(1.0);
    let lowering = list(-1.0);
    let raised = if raising.is_empty() {
        "Nothing raises it yet".into()
    } else {
        format!("Raised by {raising}")
    };
    let lowered =
        if lowering.is_empty() { advice.into() } else { format!("Lowered by {lowering}.") };
    form.note(&format!("{raised}. {lowered}"));
}
