//! All that the player does to the park, in the order in which they did it.

use std::collections::VecDeque;

use crate::input::Pointer;
use crate::ui::Command;

pub enum Request {
    /// In the park. `None` while there is none.
    Pointer(Option<Pointer>),
    Command(Command),
    /// The player has taken a seat, or stepped down into the park.
    StopBuilding,
}

/// Requests wait here while an edit is being made, so that each acts on the park that the last
/// one left.
#[derive(Default)]
pub struct RequestQueue(VecDeque<Request>);

impl RequestQueue {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, request: Request) {
        // Of a pointer that only hovers, the newest place is all that matters.
        if request.is_hover() {
            self.0.pop_back_if(|last| last.is_hover());
        }
        self.0.push_back(request);
    }

    pub fn push_commands(&mut self, commands: impl IntoIterator<Item = Command>) {
        self.0.extend(commands.into_iter().map(Request::Command));
    }

    pub fn pop(&mut self) -> Option<Request> {
        self.0.pop_front()
    }
}

impl Request {
    fn is_hover(&self) -> bool {
        matches!(self, Self::Pointer(Some(pointer)) if !pointer.select.down && !pointer.select.released)
    }
}
