//! Finding what an item of a list was before an edit.

/// What the item at `index` of a list of `count` may have been in the `old` list. An edit leaves
/// the items before it at the same place from the start, and those after it from the end.
pub fn counterparts<T>(old: &[T], index: usize, count: usize) -> impl Iterator<Item = &T> {
    let from_start = old.get(index);
    let from_end = (index + old.len()).checked_sub(count).and_then(|index| old.get(index));
    from_start.into_iter().chain(from_end)
}
