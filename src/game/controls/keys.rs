//! The keyboard's shortcuts.

use egui::{Event, Key, Modifiers};

use super::Situation;
use crate::game::command::{
    CoasterCommand, Command, DriveCommand, EditCommand, FileCommand, OfferCommand, RideCommand,
    SelectionCommand, Setting, ViewCommand,
};
use crate::game::editor::Tool;
use crate::game::ride::{Camera, Ride, Seat};
use crate::game::walk::Person;

pub fn commands(event: &Event, situation: Situation) -> Vec<Command> {
    match event {
        Event::Text(text) if situation.dialog => {
            text.chars().map(|letter| FileCommand::Type(letter).into()).collect()
        }
        // A held key must not answer the next question too.
        Event::Key { key: Key::Enter | Key::Escape | Key::Q, repeat: true, .. } => Vec::new(),
        Event::Key { key, modifiers, pressed: true, .. } => {
            command(*key, *modifiers, situation).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn command(key: Key, modifiers: Modifiers, situation: Situation) -> Option<Command> {
    Some(match key {
        Key::Escape => Command::Cancel,
        Key::F3 => Setting::Overlay.into(),
        Key::Q if modifiers.command => FileCommand::Quit.into(),
        Key::Enter if situation.dialog => FileCommand::Confirm.into(),
        Key::Backspace if situation.dialog => FileCommand::Backspace.into(),
        _ if situation.dialog => return None,
        Key::S if modifiers.command && modifiers.shift => FileCommand::ShowSaveAs.into(),
        Key::S if modifiers.command => FileCommand::Save.into(),
        _ if let Some(ride) = situation.ride => riding(key, ride)?.into(),
        Key::G if !situation.is_building() => DriveCommand::Shoo.into(),
        _ if let Some(outing) = situation.outing => match key {
            Key::R => DriveCommand::Reset.into(),
            Key::T => DriveCommand::Tour(!outing.touring).into(),
            Key::C => DriveCommand::Camera(if outing.camera == Camera::Seat {
                Camera::Chase
            } else {
                Camera::Seat
            })
            .into(),
            _ => return None,
        },
        Key::V if situation.walk == Some(Person::First) => Person::Third.into(),
        Key::V if !modifiers.command => Person::First.into(),
        Key::R | Key::Enter if situation.walk.is_some() => situation.offer?.into(),
        _ if situation.walk.is_some() => return None,
        _ if modifiers.command => return with_control(key, modifiers.shift),
        _ => return building(key),
    })
}

fn riding(key: Key, &Ride { seat, camera, .. }: &Ride) -> Option<RideCommand> {
    Some(match key {
        Key::Space | Key::Enter => RideCommand::Go,
        Key::R => RideCommand::BackToStation,
        Key::F | Key::Home => RideCommand::Recentre,
        Key::ArrowUp => RideCommand::Seat(Seat { row: seat.row.checked_sub(1)?, ..seat }),
        Key::ArrowDown => RideCommand::Seat(Seat { row: seat.row + 1, ..seat }),
        Key::ArrowLeft | Key::ArrowRight => {
            RideCommand::Seat(Seat { right: key == Key::ArrowRight, ..seat })
        }
        Key::C => {
            RideCommand::Camera([Camera::Chase, Camera::Trackside, Camera::Seat][camera as usize])
        }
        _ => return None,
    })
}

fn with_control(key: Key, shift: bool) -> Option<Command> {
    Some(match key {
        Key::Z if !shift => EditCommand::Undo.into(),
        Key::Z | Key::Y => EditCommand::Redo.into(),
        Key::A => CoasterCommand::SelectAll.into(),
        Key::C => SelectionCommand::Copy.into(),
        Key::V => OfferCommand::Paste.into(),
        Key::N => FileCommand::New.into(),
        Key::O => FileCommand::ShowLoad { page: 0 }.into(),
        _ => return None,
    })
}

fn building(key: Key) -> Option<Command> {
    Some(match key {
        Key::Num1 => EditCommand::Tool(Tool::Shape).into(),
        Key::Num2 => EditCommand::Tool(Tool::Joints).into(),
        Key::Num3 => EditCommand::Tool(Tool::Stretch).into(),
        Key::Num4 => EditCommand::Tool(Tool::Draw).into(),
        Key::Num5 => EditCommand::Tool(Tool::Move).into(),
        Key::Num6 => EditCommand::Tool(Tool::Erase).into(),
        Key::Delete | Key::Backspace => SelectionCommand::Delete.into(),
        Key::B => SelectionCommand::AutoBank.into(),
        Key::C => OfferCommand::Complete.into(),
        Key::Enter | Key::Space => EditCommand::Place.into(),
        Key::J => EditCommand::CloseCircuit.into(),
        Key::R => RideCommand::Board.into(),
        Key::E => ViewCommand::OpenEnd.into(),
        Key::F | Key::Home => ViewCommand::WholePark.into(),
        Key::W | Key::ArrowUp => ViewCommand::Slide(0.0, 1.0).into(),
        Key::S | Key::ArrowDown => ViewCommand::Slide(0.0, -1.0).into(),
        Key::A | Key::ArrowLeft => ViewCommand::Slide(-1.0, 0.0).into(),
        Key::D | Key::ArrowRight => ViewCommand::Slide(1.0, 0.0).into(),
        Key::Plus | Key::Equals => ViewCommand::Zoom(1.0).into(),
        Key::Minus => ViewCommand::Zoom(-1.0).into(),
        _ => return None,
    })
}
