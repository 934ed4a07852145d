//! Ids for the things in a park. Unlike an index, an id is unmoved by the deletion of other
//! things, and is never given out again. Files do not hold them: they last while the game runs.

use std::sync::atomic::{AtomicU64, Ordering};

/// A number that has not been given out before.
pub fn next() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Declares an id type, so that the id of one kind of thing cannot stand for another's.
macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u64);

        impl $name {
            /// An id that nothing has had before.
            pub fn fresh() -> Self {
                Self($crate::id::next())
            }
        }
    };
}

pub(crate) use id_type;
