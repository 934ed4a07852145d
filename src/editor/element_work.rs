//! What the editor keeps of the player's work on elements.

use crate::shaping::ElementEdit;
use crate::track::{Channel, Element, Side};

/// What an element from the palette does to the one that is selected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choosing {
    Follower,
    Replacement,
}

#[derive(Default)]
pub struct ElementWork {
    /// The edit that is on offer, or being dragged.
    pub pending: Option<ElementEdit>,
    /// Set while the palette is wanted although an element is selected.
    pub choosing: Option<Choosing>,
    /// Whether new elements go before the station, and not at the end that the train runs off.
    pub builds_backward: bool,
    /// The side that the last one was given.
    pub side: Side,
    /// The curve of a force section that is being worked on, and the number of its chosen key.
    pub channel: Channel,
    pub key: usize,
    pub is_key_held: bool,
}

impl ElementWork {
    pub fn pending_element(&self) -> Option<&Element> {
        match self.pending.as_ref()? {
            ElementEdit::Insert(_, element)
            | ElementEdit::Replace(_, element)
            | ElementEdit::Change(_, element) => Some(element),
            _ => None,
        }
    }
}
