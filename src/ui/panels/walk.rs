//! The panel for a walk.

use super::ride;
use crate::input::Action;
use crate::park::Park;
use crate::player::{Destination, Person, Walk};
use crate::ui::button::Button;
use crate::ui::dialog_stack::DialogCommand;
use crate::ui::form::Form;
use crate::ui::icons::Icon;
use crate::ui::state::UiState;

pub fn walk(form: &mut Form, state: &UiState, walk: &Walk) {
    form.set_width(ride::WIDTH);
    let persons = if state.game.is_headset() {
        [("Life size", Person::First), ("Miniature", Person::Third)]
    } else {
        [("First person", Person::First), ("Third person", Person::Third)]
    };
    form.choice(walk.person, &persons, Destination::Walk);
    form.buttons([
        Button::new("Settings", DialogCommand::ShowSettings),
        Button::new("Back to building", Action::Cancel),
    ]);
    form.button(Button::new("Shoo the gulls", Action::Shoo));
    if let Some(label) =
        walk.nearby_ride.and_then(|ride| invitation(ride, &state.view().park.design))
    {
        form.button(Button::tile(label, Icon::Ride, Action::Ride).primary());
    }
}

fn invitation(ride: Destination, park: &Park) -> Option<String> {
    match ride {
        Destination::Train { coaster, .. } => {
            Some(format!("Ride {}", park.coasters[park.coaster_index(coaster)?].name))
        }
        Destination::Craft(id) => {
            Some(format!("Ride the {}", park.attraction(id)?.craft.name.to_lowercase()))
        }
        _ => None,
    }
}
