//! The dialog that is open, those that wait for it, and what the player can do to it.

use std::collections::VecDeque;

use super::dialog::{Answer, Choice, Dialog, EntryPurpose};
use super::text_field::{TextEdit, TextField};
use crate::input::{Caret, Shortcut};

#[derive(Clone, Debug, PartialEq)]
pub enum DialogCommand {
    ShowSettings,
    ShowExport,
    /// Asks for some text, suggesting this.
    Ask(EntryPurpose, String),
    AskForKey(&'static Shortcut),
    Text(TextEdit),
    /// Of the selected text.
    Copy,
    Cut,
    /// Takes the choice with this number.
    Choose(usize),
    /// Takes the highlighted one.
    Confirm,
    /// Moves the highlight this many to the right, and round.
    MoveHighlight(isize),
    Dismiss,
}

struct Stacked {
    dialog: Dialog,
    /// The number of one of its choices.
    highlight: usize,
}

impl From<Dialog> for Stacked {
    fn from(dialog: Dialog) -> Self {
        Self { highlight: dialog.choices().len().saturating_sub(1), dialog }
    }
}

/// The first is open, and the others wait for it to close.
#[derive(Default)]
pub struct DialogStack {
    dialogs: VecDeque<Stacked>,
    /// Text that is on its way to the system's clipboard.
    pub copied: Option<String>,
}

impl DialogStack {
    pub fn open(&self) -> Option<&Dialog> {
        self.dialogs.front().map(|open| &open.dialog)
    }

    /// The number of the choice that is drawn highlighted, and that Enter takes.
    pub fn highlight(&self) -> usize {
        self.dialogs.front().map_or(0, |open| open.highlight)
    }

    pub fn highlighted(&self) -> Option<Choice> {
        self.open()?.choices().into_iter().nth(self.highlight())
    }

    /// In place of the one that is open, unless that must be answered.
    pub fn show(&mut self, dialog: Dialog) {
        self.close_if(|open| !open.must_be_answered());
        self.show_over(dialog);
    }

    pub fn show_over(&mut self, dialog: Dialog) {
        self.dialogs.push_front(dialog.into());
    }

    pub fn show_later(&mut self, dialog: Dialog) {
        self.dialogs.push_back(dialog.into());
    }

    /// Open or waiting.
    pub fn any(&self, is_wanted: impl Fn(&Dialog) -> bool) -> bool {
        self.dialogs.iter().any(|stacked| is_wanted(&stacked.dialog))
    }

    /// Open or waiting.
    pub fn remove(&mut self, is_done: impl Fn(&Dialog) -> bool) {
        self.dialogs.retain(|stacked| !is_done(&stacked.dialog));
    }

    pub fn close_if(&mut self, is_done: impl FnOnce(&Dialog) -> bool) -> Option<Dialog> {
        self.dialogs.pop_front_if(|open| is_done(&open.dialog)).map(|closed| closed.dialog)
    }

    /// Closes the open one with no answer, since the player has turned to something else.
    pub fn make_way(&mut self) {
        if !self.open().is_some_and(Dialog::must_be_answered) {
            self.close();
        }
    }

    /// An import cannot be called off, so its dialog stays.
    fn close(&mut self) -> Option<Dialog> {
        self.close_if(|dialog| !matches!(dialog, Dialog::Importing(_)))
    }

    pub fn apply(&mut self, command: DialogCommand) -> Option<Answer> {
        match command {
            DialogCommand::ShowSettings => self.show(Dialog::Settings),
            DialogCommand::ShowExport => self.show(Dialog::Export),
            DialogCommand::Ask(purpose, suggestion) => {
                self.show(Dialog::asking(purpose, suggestion))
            }
            DialogCommand::AskForKey(shortcut) => {
                self.show_over(Dialog::NameKey { shortcut, refusal: None })
            }
            DialogCommand::Text(edit) => self.field_to_edit()?.apply(edit),
            DialogCommand::Copy | DialogCommand::Cut => {
                let field = self.field_to_edit()?;
                let text = Some(field.selected_text()).filter(|text| !text.is_empty())?;
                if command == DialogCommand::Cut {
                    field.apply(TextEdit::Erase(Caret::Left));
                }
                self.copied = Some(text);
            }
            DialogCommand::Choose(number) => return self.choose(number),
            DialogCommand::Confirm => return self.choose(self.highlight()),
            DialogCommand::MoveHighlight(by) => {
                let open = self.dialogs.front_mut()?;
                let count = open.dialog.choices().len() as isize;
                open.highlight = (open.highlight as isize + by).checked_rem_euclid(count)? as usize;
            }
            DialogCommand::Dismiss => return self.close()?.dismissed(),
        }
        None
    }

    fn choose(&mut self, number: usize) -> Option<Answer> {
        let choice = self.open()?.choices().into_iter().nth(number)?;
        self.close_if(|_| choice.is_enabled)?;
        choice.answer
    }

    /// Typing brings the highlight back to the answer that takes the text.
    fn field_to_edit(&mut self) -> Option<&mut TextField> {
        let open = self.dialogs.front_mut()?;
        let last_choice = open.dialog.choices().len().saturating_sub(1);
        let Dialog::Entry(entry) = &mut open.dialog else { return None };
        open.highlight = last_choice;
        Some(&mut entry.field)
    }
}
