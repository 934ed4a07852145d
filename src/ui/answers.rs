//! What the player's answers to dialogs come to.

use super::Ui;
use super::command::Command;
use super::dialog::{Answer, Dialog, EntryPurpose};
use super::game_view::GameView;
use crate::editor::{CoasterCommand, EditCommand, PropCommand, ToolKind};
use crate::input::KeyPress;
use crate::storage::{SettingChange, StorageCommand};

impl Ui {
    /// A key that is refused leaves the dialog open, with the reason.
    pub(super) fn name_key(&mut self, press: KeyPress, game: &GameView) -> Option<Command> {
        let Some(&Dialog::NameKey { shortcut, .. }) = self.dialogs.open() else { return None };
        match game.input.bindings.offer_key(shortcut, press) {
            Ok(chord) => {
                self.dialogs.make_way();
                Some(SettingChange::Key(shortcut.id, chord).into())
            }
            Err(refusal) => {
                self.dialogs.show(Dialog::NameKey { shortcut, refusal: Some(refusal) });
                None
            }
        }
    }

    pub(super) fn act_on(&mut self, answer: Answer, game: &GameView) -> Option<Command> {
        let units = game.view.settings.units;
        Some(match answer {
            Answer::Storage(command) => command.into(),
            Answer::Entered(EntryPurpose::ParkName, name) => {
                StorageCommand::SaveAs { name, replace: false }.into()
            }
            Answer::Entered(EntryPurpose::CoasterName, name) => CoasterCommand::Rename(name).into(),
            Answer::Entered(EntryPurpose::ScenerySearch, words) => {
                self.search = words;
                self.tabs.scenery_page = 0;
                ToolKind::Arrange.into()
            }
            Answer::Entered(EntryPurpose::SignText, text) => PropCommand::Text(text).into(),
            Answer::Entered(EntryPurpose::BlueprintName, name) => {
                StorageCommand::SaveBlueprint(game.view.blueprint(name)?.into()).into()
            }
            Answer::Entered(EntryPurpose::Number(quantity), text) => {
                // Its unit may have been typed after it.
                let number =
                    text.trim_end_matches(quantity.unit(units).name).trim_end_matches([' ', '°']);
                match number.replace(',', ".").replace('−', "-").parse::<f64>() {
                    Ok(value) if value.is_finite() => {
                        EditCommand::Set(quantity, value / quantity.unit(units).factor).into()
                    }
                    _ => {
                        self.notify(format!("“{text}” is not a number."));
                        return None;
                    }
                }
            }
        })
    }
}
