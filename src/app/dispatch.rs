//! Hands each request to the part that carries it out.

use super::queue::Request;
use super::systems::Systems;
use crate::editor::EditCommand;
use crate::input::Bindings;
use crate::player::{Destination, Mode, PlayerCommand};
use crate::storage::SettingChange;
use crate::ui::{Command, Dialog, Ui, UiCommand};

pub fn carry_out(request: Request, systems: &mut Systems, ui: &mut Ui) {
    match request {
        Request::Pointer(pointer) => {
            systems.with_editor(|editor, surroundings| editor.follow_pointer(pointer, surroundings))
        }
        Request::Command(command) => dispatch(command, systems, ui),
        Request::StopBuilding => {
            systems.editor.put_down();
            if let Mode::Ride(ride) = systems.player.mode() {
                systems.editor.work_on(ride.coaster.id);
            }
        }
    }
}

fn dispatch(command: Command, systems: &mut Systems, ui: &mut Ui) {
    match command {
        Command::Action(action) => {
            let Some(meant) = ui.command_for(action, &systems.view()) else { return };
            dispatch(meant, systems, ui);
        }
        Command::Edit(command) => edit(command, systems),
        Command::Player(command) => {
            if command == PlayerCommand::Travel(Destination::Recentre) {
                dispatch(UiCommand::ArrangePanels.into(), systems, ui);
            }
            systems.player.apply(command, &mut systems.simulation);
        }
        Command::Storage(command) => {
            // A question closes itself as it is answered, and a list stays up while the next is read.
            if !command.is_an_answer() && !command.turns_a_page() {
                ui.dialogs.make_way();
            }
            systems.editor.let_go();
            systems.storage.request(command);
        }
        Command::Tempo(tempo) => systems.tempo = tempo,
        Command::Setting(change) => change_setting(change, systems, ui),
        Command::Ui(command) => {
            for consequence in ui.apply(command, &systems.view()) {
                dispatch(consequence, systems, ui);
            }
        }
    }
    ui.refresh();
}

fn edit(command: EditCommand, systems: &mut Systems) {
    // A button can be pressed in the very frame that boarding ends in.
    if systems.player.mode().is_building() || command.may_come_from_a_ride() {
        systems.with_editor(|editor, surroundings| editor.apply(command, surroundings));
    }
}

fn change_setting(change: SettingChange, systems: &mut Systems, ui: &mut Ui) {
    let old = systems.storage.settings().comfort;
    systems.storage.change_setting(change);
    if let SettingChange::Key(..) | SettingChange::UsualKeys = change {
        systems.input.bindings = Bindings::with_keys(&systems.storage.settings().keys);
    }
    if let SettingChange::ComfortPreset(_) = change {
        ui.dialogs.close_if(|dialog| matches!(dialog, Dialog::Welcome));
    }
    if let SettingChange::Comfort(new) | SettingChange::ComfortPreset(new) = change {
        systems.player.change_comfort(old, new);
    }
}
