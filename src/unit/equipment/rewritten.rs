//! For tests: the equipment table as some later version might have it.

use std::cell::Cell;

use super::Item;
use crate::unit::{Catalogue, built_in_table};

thread_local! {
    static ROWS: Cell<&'static [Item]> = const { Cell::new(&[]) };
}

/// While `work` runs, this thread finds these rows ahead of the table's own.
pub fn with_rewritten_items<T>(rows: &str, work: impl FnOnce() -> T) -> T {
    // Every test shares the built-in designs, so they must be made from the real table.
    Catalogue::built_in();
    let rows: Vec<Item> = built_in_table(rows);
    ROWS.set(rows.leak());
    let result = work();
    ROWS.set(&[]);
    result
}

pub(super) fn find(name: &str) -> Option<&'static Item> {
    ROWS.get().iter().find(|item| item.keys.iter().any(|key| key == name))
}
