//! Undo and redo, by keeping each state whole.

use std::mem::replace;

use super::Park;

#[derive(Debug)]
pub struct History {
    park: Park,
    past: Vec<Park>,
    future: Vec<Park>,
}

impl History {
    pub fn new(park: Park) -> Self {
        Self { park, past: Vec::new(), future: Vec::new() }
    }

    pub fn park(&self) -> &Park {
        &self.park
    }

    /// Makes one undoable step, unless `change` changes nothing.
    pub fn edit(&mut self, change: impl FnOnce(&mut Park)) {
        let mut park = self.park.clone();
        change(&mut park);
        if park != self.park {
            self.past.push(replace(&mut self.park, park));
            self.future.clear();
        }
    }

    /// Renames the park in every state, so that undoing cannot part it from its file.
    pub fn rename(&mut self, name: &str) {
        for park in self.past.iter_mut().chain(&mut self.future).chain([&mut self.park]) {
            name.clone_into(&mut park.name);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(park) = self.past.pop() {
            self.future.push(replace(&mut self.park, park));
        }
    }

    pub fn redo(&mut self) {
        if let Some(park) = self.future.pop() {
            self.past.push(replace(&mut self.park, park));
        }
    }
}
