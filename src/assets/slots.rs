//! A table whose ids go stale when what they name is removed.
//!
//! `slotmap` counts generations within each map, so two clones of one map would give the same key
//! to different things. Here every id has a serial number from one counter for the whole process.

use std::sync::atomic::{AtomicU32, Ordering};

/// Names one thing in [`Slots`].
pub trait SlotId: Copy + PartialEq {
    /// An id for a slot that differs from every id before it.
    fn fresh(slot: usize) -> Self;

    /// A small number for indexing arrays, which is given out again after a removal.
    fn slot(self) -> usize;

    /// What tells it from other ids of that slot.
    fn serial(self) -> u32;
}

/// Declares a [`SlotId`], so that the id of one kind of thing cannot stand for another's.
macro_rules! slot_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name {
            slot: u32,
            serial: u32,
        }

        impl $crate::assets::slots::SlotId for $name {
            fn fresh(slot: usize) -> Self {
                Self { slot: slot as u32, serial: $crate::assets::slots::next_serial() }
            }

            fn slot(self) -> usize {
                self.slot as usize
            }

            fn serial(self) -> u32 {
                self.serial
            }
        }
    };
}

pub(super) use slot_id;

pub(super) fn next_serial() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Things by id. The lowest free slot is filled first, so arrays indexed by slot stay short.
#[derive(Clone)]
pub struct Slots<I, T> {
    slots: Vec<Option<Entry<I, T>>>,
}

#[derive(Clone)]
struct Entry<I, T> {
    id: I,
    value: T,
}

impl<I, T> Default for Slots<I, T> {
    fn default() -> Self {
        Self { slots: Vec::new() }
    }
}

impl<I: SlotId, T> Slots<I, T> {
    /// Adds a value, which may hold its own id.
    pub(super) fn insert_with(&mut self, make: impl FnOnce(I) -> T) -> I {
        let slot = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
        if slot == self.slots.len() {
            self.slots.push(None);
        }
        let id = I::fresh(slot);
        self.slots[slot] = Some(Entry { id, value: make(id) });
        id
    }

    pub(super) fn insert(&mut self, value: T) -> I {
        self.insert_with(|_| value)
    }

    pub(super) fn remove(&mut self, id: I) -> Option<T> {
        let entry = self.slots.get_mut(id.slot())?.take_if(|entry| entry.id == id)?;
        Some(entry.value)
    }

    /// `None` for an id that is stale, or is from another table.
    pub fn get(&self, id: I) -> Option<&T> {
        let entry = self.slots.get(id.slot())?.as_ref()?;
        (entry.id == id).then_some(&entry.value)
    }

    /// Whatever is in a slot now.
    pub(super) fn in_slot(&self, slot: usize) -> Option<&T> {
        let entry = self.slots.get(slot)?.as_ref()?;
        Some(&entry.value)
    }

    /// Everything, in the order of the slots.
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.slots.iter().flatten().map(|entry| (entry.id, &entry.value))
    }

    /// What this has and `other` lacks.
    pub fn difference(&self, other: &Self) -> impl Iterator<Item = (I, &T)> {
        self.iter().filter(|(id, _)| other.get(*id).is_none())
    }

    /// How long an array must be for every id's slot to index it.
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }
}
