//! What each action asks for, as things stand.

use super::command::{Command, UiCommand};
use super::dialog::{Dialog, Entry, EntryPurpose};
use super::dialog_stack::DialogCommand;
use super::game_view::GameView;
use super::tabs::Projection;
use super::text_field::TextEdit;
use super::toolbar::TRACK_TOOLS;
use crate::editor::{CoasterCommand, EditCommand, Offer, SelectionCommand, ToolKind};
use crate::formats::Graphics;
use crate::input::{Action, Direction};
use crate::player::{
    CameraMode, Destination, Mode, Person, PlayerCommand, Ride, Seat, ViewCommand,
};
use crate::storage::{SettingChange, Shelf, StorageCommand};

/// `None` for an action that means nothing just now, or that lasts while its control is held.
pub fn command_for(action: Action, game: &GameView, dialog: Option<&Dialog>) -> Option<Command> {
    let has_dialog = dialog.is_some();
    if let Some(Dialog::Entry(entry)) = dialog
        && let Some(command) = while_typing(action, entry)
    {
        return Some(command);
    }
    Some(match action {
        Action::Cancel if has_dialog => DialogCommand::Dismiss.into(),
        Action::Cancel if game.is_building() => EditCommand::Cancel.into(),
        Action::Cancel => Destination::Back.into(),
        Action::Confirm => DialogCommand::Confirm.into(),
        Action::NextAnswer => DialogCommand::MoveHighlight(1).into(),
        Action::PreviousAnswer => DialogCommand::MoveHighlight(-1).into(),
        Action::NameKey(press) => UiCommand::NameKey(press).into(),

        Action::ToggleFrameTimes => {
            let graphics = game.view.settings.graphics;
            SettingChange::Graphics(Graphics { overlay: !graphics.overlay, ..graphics }).into()
        }
        Action::NewPark => StorageCommand::New.into(),
        Action::Load => StorageCommand::List { shelf: Shelf::Parks, page: 0 }.into(),
        Action::Save => StorageCommand::Save.into(),
        Action::SaveAs => StorageCommand::SuggestName.into(),
        Action::Quit => StorageCommand::Quit.into(),
        _ if game.is_building() => while_building(action, game)?,
        _ => in_the_park(action, game.player.mode())?.into(),
    })
}

fn while_typing(action: Action, entry: &Entry) -> Option<Command> {
    Some(match action {
        Action::Type(letter) => TextEdit::Type(letter).into(),
        Action::Erase(to) => TextEdit::Erase(to).into(),
        Action::MoveCaret(to) => TextEdit::Move { to, selects: false }.into(),
        Action::SelectTo(to) => TextEdit::Move { to, selects: true }.into(),
        Action::SelectAll => TextEdit::SelectAll.into(),
        Action::Undo => TextEdit::Revert.into(),
        Action::Copy => DialogCommand::Copy.into(),
        Action::Cut => DialogCommand::Cut.into(),
        Action::NextAnswer if matches!(entry.purpose, EntryPurpose::Number(_)) => {
            DialogCommand::Confirm.into()
        }
        _ => return None,
    })
}

fn while_building(action: Action, game: &GameView) -> Option<Command> {
    Some(match action {
        Action::Undo => EditCommand::Undo.into(),
        Action::Redo => EditCommand::Redo.into(),
        Action::Tool(number) => TRACK_TOOLS.get(number.checked_sub(1)?)?.tool.clone().into(),
        Action::SelectAll => CoasterCommand::SelectAll.into(),
        Action::Copy => SelectionCommand::Copy.into(),
        Action::Paste => ToolKind::Offer(Offer::Paste).into(),
        Action::Delete => SelectionCommand::Delete.into(),
        Action::AutoBank => SelectionCommand::AutoBank.into(),
        Action::AutoComplete => ToolKind::Offer(Offer::Completion).into(),
        Action::MakeItWork => ToolKind::Offer(Offer::Repair(None)).into(),
        Action::Build => EditCommand::Build.into(),
        Action::JoinEnds => EditCommand::JoinEnds.into(),
        Action::ShowOpenEnd => EditCommand::ShowOpenEnd.into(),
        Action::ShowWholePark => Destination::WholePark.into(),
        Action::TogglePlan => UiCommand::ToggleDrawing(Projection::Plan).into(),
        Action::ToggleSide => UiCommand::ToggleDrawing(Projection::Side).into(),
        Action::ToggleGraph => SettingChange::Graph(!game.view.settings.graph).into(),
        Action::Pan(direction) => {
            let by = direction.vector();
            ViewCommand::Slide { right: by.x, ahead: by.y }.into()
        }
        Action::ZoomIn => ViewCommand::Zoom(1.0).into(),
        Action::ZoomOut => ViewCommand::Zoom(-1.0).into(),
        Action::Ride => Destination::Train { coaster: game.view.coaster().id, at: None }.into(),
        Action::Walk => Destination::Walk(Person::First).into(),
        _ => return None,
    })
}

/// On foot, or aboard anything.
fn in_the_park(action: Action, mode: &Mode) -> Option<PlayerCommand> {
    use PlayerCommand::Travel;
    Some(match (action, mode) {
        (Action::Go, _) => PlayerCommand::Go,
        (Action::Shoo, _) => PlayerCommand::Shoo,
        (Action::Restart, _) => Travel(mode.restart()?),
        (Action::Recentre, _) => Travel(Destination::Recentre),
        (Action::Ride, Mode::Walk(walk)) => Travel(walk.nearby_ride?),
        (Action::Walk, Mode::Walk(walk)) => Travel(Destination::Walk(match walk.person {
            Person::First => Person::Third,
            Person::Third => Person::First,
        })),
        (Action::ChangeSeat(direction), Mode::Ride(ride)) => {
            Travel(Destination::Seat(seat_toward(direction, ride)?))
        }
        (Action::NextCamera, Mode::Ride(ride)) => PlayerCommand::Camera(match ride.camera {
            CameraMode::Seat => CameraMode::Chase,
            CameraMode::Chase => CameraMode::Trackside,
            CameraMode::Trackside => CameraMode::Seat,
        }),
        (Action::NextCamera, Mode::Drive(drive)) => PlayerCommand::Camera(match drive.camera {
            CameraMode::Seat => CameraMode::Chase,
            CameraMode::Chase | CameraMode::Trackside => CameraMode::Seat,
        }),
        (Action::ToggleTour, Mode::Drive(drive)) => PlayerCommand::Tour(!drive.is_touring),
        _ => return None,
    })
}

fn seat_toward(direction: Direction, ride: &Ride) -> Option<Seat> {
    let seat = ride.seat;
    Some(match direction {
        Direction::Forward => Seat { row: seat.row.checked_sub(1)?, ..seat },
        Direction::Back => Seat { row: seat.row + 1, ..seat },
        Direction::Left => Seat { column: seat.column.checked_sub(1)?, ..seat },
        Direction::Right => Seat { column: seat.column + 1, ..seat },
    })
}
