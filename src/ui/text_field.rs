//! A line of text that is being typed, with its caret and its selection.

use std::ops::Range;

use crate::input::Caret;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextEdit {
    Type(char),
    /// Takes away the selection, or else from the caret to here.
    Erase(Caret),
    Move {
        to: Caret,
        selects: bool,
    },
    /// Puts the caret before the letter with this number.
    Place {
        at: usize,
        selects: bool,
    },
    SelectAll,
    /// Back to the text that it began with.
    Revert,
}

/// Places in it are counted in letters.
pub struct TextField {
    letters: Vec<char>,
    pub caret: usize,
    /// The selection's other end.
    anchor: usize,
    first_text: String,
    most_letters: usize,
}

impl TextField {
    /// With all of it selected, so that typing replaces it.
    pub fn new(text: String, most_letters: usize) -> Self {
        let letters: Vec<char> = text.chars().collect();
        Self { caret: letters.len(), anchor: 0, letters, first_text: text, most_letters }
    }

    pub fn text(&self) -> String {
        self.letters.iter().collect()
    }

    /// Whether it has any text other than what it began with.
    pub fn has_news(&self) -> bool {
        let text = self.text();
        !text.trim().is_empty() && text != self.first_text
    }

    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub fn selected_text(&self) -> String {
        self.letters[self.selection()].iter().collect()
    }

    pub fn apply(&mut self, edit: TextEdit) {
        let selection = self.selection();
        match edit {
            TextEdit::Type(letter) if self.letters.len() - selection.len() < self.most_letters => {
                self.letters.splice(selection.clone(), [letter]);
                self.place(selection.start + 1, false);
            }
            TextEdit::Type(_) => {}
            TextEdit::Erase(to) => {
                if selection.is_empty() {
                    self.place(self.find(to), true);
                }
                let erased = self.selection();
                self.letters.drain(erased.clone());
                self.place(erased.start, false);
            }
            TextEdit::Move { to: Caret::Left, selects: false } if !selection.is_empty() => {
                self.place(selection.start, false)
            }
            TextEdit::Move { to: Caret::Right, selects: false } if !selection.is_empty() => {
                self.place(selection.end, false)
            }
            TextEdit::Move { to, selects } => self.place(self.find(to), selects),
            TextEdit::Place { at, selects } => self.place(at, selects),
            TextEdit::SelectAll => {
                self.anchor = 0;
                self.caret = self.letters.len();
            }
            TextEdit::Revert => *self = Self::new(self.first_text.clone(), self.most_letters),
        }
    }

    fn place(&mut self, at: usize, selects: bool) {
        self.caret = at.min(self.letters.len());
        if !selects {
            self.anchor = self.caret;
        }
    }

    fn find(&self, to: Caret) -> usize {
        let starts_a_word =
            |&at: &usize| self.letters[at - 1].is_whitespace() && !self.letters[at].is_whitespace();
        match to {
            Caret::Left => self.caret.saturating_sub(1),
            Caret::Right => self.caret + 1,
            Caret::WordLeft => (1..self.caret).rfind(starts_a_word).unwrap_or(0),
            Caret::WordRight => (self.caret + 1..self.letters.len())
                .find(starts_a_word)
                .unwrap_or(self.letters.len()),
            Caret::Start => 0,
            Caret::End => self.letters.len(),
        }
    }
}
