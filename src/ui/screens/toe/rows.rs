//! Which rows the tree and the hangar have, after folding, searching and sorting.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::hangar::{HangarFilter, HangarOrder, HangarShelf};
use super::list::Pane;
use super::selection::ToeItem;
use crate::campaign::Campaign;
use crate::force::{FormationId, Toe};
use crate::roster::{Machine, Person};

#[derive(Clone, Copy)]
pub struct ListRow {
    pub item: ToeItem,
    pub depth: usize,
    /// The formation itself, or the one that holds the unit. The hangar has none.
    pub formation: Option<FormationId>,
    /// The search finds the row itself, and not only one above or beneath it. With no search, it finds all.
    pub is_match: bool,
}

pub struct Listing {
    tree: Vec<ListRow>,
    hangar: Vec<ListRow>,
    /// These two count the whole hangar, whatever is shown of it.
    pub spare_machines: usize,
    pub spare_pilots: usize,
}

/// The words that were typed, each of which must be found.
struct Query(Vec<String>);

impl Listing {
    pub fn of(campaign: &Campaign, search: &str, collapsed: &BTreeSet<FormationId>, filter: &HangarFilter) -> Self {
        let machines = sorted_machines(campaign, filter.order);
        let pilots = sorted_pilots(campaign, filter.order);
        let mut listing = Self {
            tree: tree_rows(campaign, &Query::new(search), collapsed),
            hangar: Vec::new(),
            spare_machines: machines.len(),
            spare_pilots: pilots.len(),
        };
        let items = match filter.shelf {
            HangarShelf::All => [machines, pilots].concat(),
            HangarShelf::Machines => machines,
            HangarShelf::Pilots => pilots,
        };
        // The tree's search looks in the hangar too, unless that has one of its own.
        let query = Query::new(if filter.search.trim().is_empty() {
            search
        } else {
            &filter.search
        });
        for item in items.into_iter().filter(|&item| query.finds(campaign, item)) {
            listing.hangar.push(ListRow {
                item,
                depth: 0,
                formation: None,
                is_match: true,
            });
        }
        listing
    }

    pub fn rows(&self, pane: Pane) -> &[ListRow] {
        match pane {
            Pane::Force => &self.tree,
            Pane::Hangar => &self.hangar,
        }
    }

    pub fn index_of(&self, pane: Pane, item: ToeItem) -> Option<usize> {
        self.rows(pane).iter().position(|row| row.item == item)
    }
}

impl Query {
    fn new(search: &str) -> Self {
        Self(search.split_whitespace().map(str::to_lowercase).collect())
    }

    fn finds(&self, campaign: &Campaign, item: ToeItem) -> bool {
        if self.0.is_empty() {
            return true;
        }
        let roster = campaign.roster();
        let mut text = item.name(campaign).unwrap_or_default();
        if let Some(machine) = item.machine().and_then(|id| roster.machine(id)) {
            let crew = roster.crew_of(machine).map_or("no pilot".into(), Person::full_name);
            let state = if machine.is_undamaged() { "" } else { "damaged" };
            text = format!("{text} {crew} {} {state}", machine.design.class());
        } else if let ToeItem::Person(id) = item
            && let Some(person) = roster.person(id)
        {
            text = format!("{text} {}", person.trade);
        }
        let text = text.to_lowercase();
        self.0.iter().all(|word| text.contains(word))
    }
}

/// Returns the rows that are not folded away or, in a search, those that match with all above and beneath them.
fn tree_rows(campaign: &Campaign, query: &Query, collapsed: &BTreeSet<FormationId>) -> Vec<ListRow> {
    let is_searching = !query.0.is_empty();
    let mut rows = Vec::new();
    let mut folded_below = usize::MAX;
    for (id, formation, depth) in campaign.toe().walk(Toe::ROOT) {
        if depth > folded_below {
            continue;
        }
        let row = |item, depth| ListRow {
            item,
            depth,
            formation: Some(id),
            is_match: query.finds(campaign, item),
        };
        rows.push(row(ToeItem::Formation(id), depth));
        folded_below = usize::MAX;
        if !is_searching && collapsed.contains(&id) {
            folded_below = depth;
        } else {
            rows.extend(
                formation
                    .members()
                    .iter()
                    .map(|&id| row(ToeItem::Machine(id), depth + 1)),
            );
        }
    }
    if is_searching { around_matches(rows) } else { rows }
}

fn around_matches(rows: Vec<ListRow>) -> Vec<ListRow> {
    let mut kept = Vec::new();
    // These are the formations above the present row that nothing has yet called for.
    let mut waiting: Vec<ListRow> = Vec::new();
    let mut found_below = usize::MAX;
    for row in rows {
        if row.depth > found_below {
            kept.push(row);
            continue;
        }
        found_below = usize::MAX;
        while waiting.last().is_some_and(|above| above.depth >= row.depth) {
            waiting.pop();
        }
        waiting.push(row);
        if row.is_match {
            kept.append(&mut waiting);
            // The force's own name would otherwise bring in everything.
            if row.depth > 0 {
                found_below = row.depth;
            }
        }
    }
    kept
}

fn sorted_machines(campaign: &Campaign, order: HangarOrder) -> Vec<ToeItem> {
    let roster = campaign.roster();
    let hangar = campaign.toe().hangar(roster).into_iter();
    let mut machines: Vec<(_, &Machine)> = hangar.filter_map(|id| Some((id, roster.machine(id)?))).collect();
    match order {
        HangarOrder::Kind => machines.sort_by_key(|(_, unit)| (unit.kind(), Reverse(unit.design.tons().whole()))),
        HangarOrder::Name => machines.sort_by_cached_key(|(_, machine)| machine.design.name()),
        HangarOrder::Strength => machines.sort_by_cached_key(|(_, machine)| Reverse(roster.value(machine))),
    }
    machines.into_iter().map(|(id, _)| ToeItem::Machine(id)).collect()
}

fn sorted_pilots(campaign: &Campaign, order: HangarOrder) -> Vec<ToeItem> {
    let mut pilots: Vec<_> = campaign.roster().unseated().collect();
    match order {
        HangarOrder::Kind => pilots.sort_by_key(|(_, pilot)| pilot.trade),
        HangarOrder::Name => pilots.sort_by_key(|&(_, pilot)| &pilot.name),
        HangarOrder::Strength => pilots.sort_by_cached_key(|(_, pilot)| Reverse(pilot.skills.value_percent())),
    }
    pilots.into_iter().map(|(id, _)| ToeItem::Person(id)).collect()
}
