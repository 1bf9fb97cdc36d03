//! Keeps what a screen has sorted or summed over the whole roster or ledger, until either changes.

#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::sync::Arc;

use eframe::egui::{Button, Id, Ui};
use jiff::civil::Date;

use crate::campaign::{Campaign, Command};
use crate::money::CBills;
use crate::roster::Roster;
use crate::ui::action::Page;
use crate::ui::table::Sorting;

/// A campaign's roster and books as they were last seen. The ledger and the journal only grow.
struct Seen {
    roster: Roster,
    books: (Date, CBills, usize, usize),
}

/// `make` is called again only when the roster, the books or `key` have changed. It must go by nothing else.
pub fn remembered<Key, T>(ui: &Ui, campaign: &Campaign, key: Key, make: impl FnOnce() -> T) -> Arc<T>
where
    Key: PartialEq + Send + Sync + 'static,
    T: Send + Sync + 'static,
{
    // egui keeps a value for each type, so each kind of thing that is remembered has its own place.
    type Kept<Key, T> = Arc<(Arc<Seen>, Key, Arc<T>)>;
    let (id, seen) = (Id::unique("memo"), seen(ui, campaign));
    let kept = ui.data(|data| data.get_temp::<Kept<Key, T>>(id));
    if let Some(kept) = kept.filter(|kept| Arc::ptr_eq(&kept.0, &seen) && kept.1 == key) {
        return kept.2.clone();
    }
    let value = Arc::new(make());
    ui.data_mut(|data| data.insert_temp::<Kept<Key, T>>(id, Arc::new((seen, key, value.clone()))));
    value
}

impl Page<'_> {
    /// As [`Page::button`], for a command that goes by the roster, the books and `key`, and is slow to make or check.
    pub fn remembering_button<Key>(&mut self, ui: &mut Ui, button: Button, key: Key, command: impl Fn() -> Command)
    where
        Key: PartialEq + Send + Sync + 'static,
    {
        let refusal = remembered(ui, self.campaign, key, || self.campaign.check(&command()).err());
        let response = match &*refusal {
            Some(refusal) => ui.add_enabled(false, button).on_disabled_hover_text(refusal.to_string()),
            None => ui.add(button),
        };
        if response.clicked() {
            self.act(command());
        }
    }
}

/// The same one for as long as nothing has changed. It is looked into once in a frame.
fn seen(ui: &Ui, campaign: &Campaign) -> Arc<Seen> {
    let (id, pass, history) = (Id::unique("memo"), ui.ctx().cumulative_pass_nr(), campaign.history());
    let books = (campaign.date(), campaign.cash(), history.ledger.entries().len(), history.journal.len());
    let last = ui.data(|data| data.get_temp::<(u64, Arc<Seen>)>(id));
    let same = last.filter(|(then, seen)| *then == pass || seen.books == books && seen.roster == *campaign.roster());
    let seen = same.map_or_else(|| Arc::new(Seen { roster: campaign.roster().clone(), books }), |same| same.1);
    ui.data_mut(|data| data.insert_temp(id, (pass, seen.clone())));
    seen
}

/// Its column, and whether it is turned round.
pub fn order_of(sorting: &Sorting) -> (usize, bool) {
    let (column, mut pair) = (Cell::new(0), [false, true]);
    sorting.sort(&mut pair, |sorted_by, a, b| {
        column.set(sorted_by);
        a.cmp(b)
    });
    (column.get(), pair[0])
}
