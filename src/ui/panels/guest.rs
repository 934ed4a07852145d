//! The inspector's page for the selected guest.

use super::guests::thought;
use crate::editor::{EditCommand, GuestCommand};
use crate::park::prices::in_dollars;
use crate::sim::{Portrait, Taste};
use crate::ui::button::Button;
use crate::ui::form::Form;
use crate::ui::state::UiState;
use crate::ui::theme;

pub fn guest(form: &mut Form, state: &UiState, guest: &Portrait) {
    let is_following = state.view().is_following();
    let ride_beside = guest.coaster.map_or(EditCommand::Cancel, |coaster| {
        EditCommand::Guest(GuestCommand::RideBeside(coaster))
    });
    form.title(kind(guest));
    form.buttons([
        Button::new("Follow", GuestCommand::Follow(!is_following))
            .chosen(is_following)
            .help("Keep the view with them."),
        Button::new("Ride beside", ride_beside)
            .primary()
            .enabled(guest.coaster.is_some())
            .help("Take the next seat to theirs, with no queueing."),
        Button::new("Done", EditCommand::Cancel).width(60.0),
    ]);
    form.text(&guest.doing, theme::BODY, theme::TEXT);
    let company = match guest.party_size {
        1 => "Alone".into(),
        size => format!("In a party of {size}"),
    };
    let liked = guest.taste.intensities();
    form.note(&format!(
        "{company}, with {} to spend, and {:.0}% happy. Likes an intensity of {} to {}.",
        in_dollars(guest.wallet),
        100.0 * guest.happiness,
        liked.start,
        liked.end,
    ));
    for each in &guest.thoughts {
        thought(form, "“", each);
    }
}

fn kind(guest: &Portrait) -> &'static str {
    match guest.taste {
        Taste::Family if guest.appearance.is_child => "A child",
        Taste::Family => "A parent",
        Taste::Casual => "A day tripper",
        Taste::ThrillSeeker => "A thrill seeker",
    }
}
