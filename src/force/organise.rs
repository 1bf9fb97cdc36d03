//! Builds a tree in the organisation's sizes, round the formations that the player has made their own.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Duty, Force, FormationId, FormationLevel, FormationTable, Organisation, Points, Toe};
use crate::roster::{Machine, MachineId, Roster};

const CALL_SIGNS: [&str; 12] = [
    "Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliet", "Kilo", "Lima",
];

impl Force<'_> {
    /// Lists the combat formations that are the player's own: those with a name of the player's choosing or a level set
    /// by hand, and mixed ones. `table` has the words for formations, of which stock names are made.
    pub fn hand_made(self, table: &FormationTable) -> BTreeSet<FormationId> {
        let built_in = FormationTable::default();
        let words: BTreeSet<_> = table.names().chain(built_in.names()).map(String::as_str).collect();
        let sizes = self.sizes();
        let mut hand_made = BTreeSet::new();
        for (id, formation) in self.toe.all().skip(1) {
            let is_own = formation.level.is_some() || sizes[&id].is_mixed || !is_stock_name(&formation.name, &words);
            if formation.duty == Duty::Combat && is_own {
                hand_made.insert(id);
            }
        }
        hand_made
    }
}

impl Toe {
    /// Sorts the combat formations' units and the hangar's into base formations, like with like and heaviest first.
    /// Support formations are kept, units that score nothing join them, and write-offs go to the hangar.
    pub fn organise(&mut self, roster: &Roster, organisation: &Organisation) {
        self.organise_around(&BTreeSet::new(), roster, organisation);
    }

    /// Organises, but leaves the `kept` formations with all that they hold, and fills their gaps from the hangar.
    pub fn organise_around(&mut self, kept: &BTreeSet<FormationId>, roster: &Roster, organisation: &Organisation) {
        let spares = loose_machines(self, roster);
        let (mut pieces, support_formations) = self.clear_all_but(kept);
        self.fill_gaps(&pieces, spares, roster, organisation);

        let mut fighting = Vec::new();
        let mut non_combatants = Vec::new();
        for (id, machine) in loose_machines(self, roster) {
            match points_when_matched(machine, organisation) {
                Points::ZERO => non_combatants.push(id),
                points => fighting.push((id, points)),
            }
        }
        let mut names = StockNames::of(self);
        let groups = cut_into_groups(&fighting, organisation.base().points());
        if pieces.is_empty() && groups.len() == 1 {
            self.fill_with(Self::ROOT, &groups[0]);
        } else {
            for group in &groups {
                let formation = self.create(Self::ROOT, names.next(&organisation.base().name));
                self.fill_with(formation, group);
                pieces.push(formation);
            }
        }
        for level in nesting_levels(organisation) {
            pieces = self.gather(pieces, level, &mut names, roster, organisation);
        }

        if let Some(root) = self.get_mut(Self::ROOT) {
            root.children = [&pieces[..], &support_formations].concat();
        }
        if !non_combatants.is_empty() {
            let support = match support_formations.first() {
                Some(&id) => id,
                None => self.create(Self::ROOT, "Support".into()),
            };
            self.set_duty(support, Duty::Support);
            self.fill_with(support, &non_combatants);
        }
    }

    /// Suggests a name that no formation has, such as "Delta Lance".
    pub fn unused_name(&self, level: &str) -> String {
        StockNames::of(self).next(level)
    }

    /// Leaves the root with nothing but the kept formations and the support formations, and returns these two.
    fn clear_all_but(&mut self, kept: &BTreeSet<FormationId>) -> (Vec<FormationId>, Vec<FormationId>) {
        let mut combat = Vec::new();
        let mut support = Vec::new();
        let mut dissolved = Vec::new();
        let mut kept_below = usize::MAX;
        for (id, formation, depth) in self.walk(Self::ROOT).skip(1) {
            if depth > kept_below {
                continue;
            }
            kept_below = depth;
            if formation.duty == Duty::Support {
                support.push(id);
            } else if kept.contains(&id) {
                combat.push(id);
            } else {
                dissolved.push(id);
                kept_below = usize::MAX;
            }
        }
        for id in dissolved {
            self.formations.remove(&id);
        }
        if let Some(root) = self.get_mut(Self::ROOT) {
            root.duty = Duty::Combat;
            root.members.clear();
            root.children = [&combat[..], &support].concat();
        }
        (combat, support)
    }

    /// A formation takes only the kinds of unit that it has already, and an empty one the kind that it is given first.
    fn fill_gaps(
        &mut self,
        tops: &[FormationId],
        mut spares: Vec<(MachineId, &Machine)>,
        roster: &Roster,
        organisation: &Organisation,
    ) {
        let sizes = self.counted_by(roster, organisation).sizes();
        for id in tops.iter().flat_map(|&top| self.branch(top)).collect::<Vec<_>>() {
            let Some(formation) = self.get_mut(id) else { continue };
            if formation.duty == Duty::Support || !formation.children.is_empty() || sizes[&id].is_mixed {
                continue;
            }
            let members = formation.members.iter().filter_map(|&member| roster.machine(member));
            let mut kinds: BTreeSet<_> = members.map(Machine::kind).collect();
            let mut room = sizes[&id].room();
            spares.retain(|&(spare, machine)| {
                let points = organisation.tenths.of_design(&machine.design);
                let is_alike = kinds.is_empty() || kinds.contains(&machine.kind());
                let joins = is_alike && Points::ZERO < points && points <= room;
                if joins {
                    formation.members.push(spare);
                    kinds.insert(machine.kind());
                    room = room.saturating_sub(points);
                }
                !joins
            });
        }
    }

    /// Gathers the root's formations that are smaller than `level` into formations of that level. Returns what the root
    /// then holds. Where that would be only one of that level, none is made, since the root stands for it.
    fn gather(
        &mut self,
        pieces: Vec<FormationId>,
        level: &FormationLevel,
        names: &mut StockNames,
        roster: &Roster,
        organisation: &Organisation,
    ) -> Vec<FormationId> {
        let sizes = self.counted_by(roster, organisation).sizes();
        let mut gathered = Vec::new();
        let mut small = Vec::new();
        for &id in &pieces {
            let points = organisation.levels[sizes[&id].level].points();
            if points < level.points() {
                small.push((id, points));
            } else {
                gathered.push(id);
            }
        }
        let groups = cut_into_groups(&small, level.points());
        if gathered.len() + groups.iter().filter(|group| group.len() > 1).count() < 2 {
            return pieces;
        }
        let mut made = Vec::new();
        for group in groups {
            if let [alone] = group[..] {
                gathered.push(alone);
                continue;
            }
            let formation = self.create(Self::ROOT, String::new());
            for id in group {
                self.move_formation(id, formation);
            }
            made.push(formation);
            gathered.push(formation);
        }
        // Each is named for what it has turned out to be, since two Stars make a Binary and not a Trinary.
        let sizes = self.counted_by(roster, organisation).sizes();
        for id in made {
            if let Some(formation) = self.get_mut(id) {
                formation.name = names.next(&sizes[&id].label);
            }
        }
        gathered
    }

    fn counted_by<'a>(&'a self, roster: &'a Roster, organisation: &'a Organisation) -> Force<'a> {
        Force {
            toe: self,
            roster,
            organisation,
        }
    }

    /// The machines must be in the hangar.
    fn fill_with(&mut self, formation: FormationId, machines: &[MachineId]) {
        if let Some(formation) = self.get_mut(formation) {
            formation.members.extend(machines);
        }
    }
}

/// The names that are taken, so that none is given twice.
struct StockNames(BTreeSet<String>);

impl StockNames {
    fn of(toe: &Toe) -> Self {
        Self(toe.all().map(|(_, formation)| formation.name.clone()).collect())
    }

    /// Gives "Alpha Lance" for the first, and "Alpha Lance 2" once the call signs have all been used.
    fn next(&mut self, level: &str) -> String {
        let mut lap = 1;
        loop {
            for call_sign in CALL_SIGNS {
                let name = match lap {
                    1 => format!("{call_sign} {level}"),
                    _ => format!("{call_sign} {level} {lap}"),
                };
                if self.0.insert(name.clone()) {
                    return name;
                }
            }
            lap += 1;
        }
    }
}

/// Whether it is a call sign and one of `words`, with or without a number after them.
fn is_stock_name(name: &str, words: &BTreeSet<&str>) -> bool {
    let Some((call_sign, rest)) = name.split_once(' ') else {
        return false;
    };
    let unnumbered = rest.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    CALL_SIGNS.contains(&call_sign) && (words.contains(rest) || words.contains(unnumbered))
}

/// Lists what is in the hangar and can be mended, like with like and heaviest first.
fn loose_machines<'a>(toe: &Toe, roster: &'a Roster) -> Vec<(MachineId, &'a Machine)> {
    let mut loose: Vec<_> = toe
        .hangar(roster)
        .into_iter()
        .filter_map(|id| Some((id, roster.machine(id)?)))
        .filter(|(_, machine)| !machine.is_write_off())
        .collect();
    loose.sort_by_key(|(_, machine)| (machine.kind(), Reverse(machine.design.tons().whole())));
    loose
}

/// A placeholder is taken to be armed, so that it is in its place when its design is found.
fn points_when_matched(machine: &Machine, organisation: &Organisation) -> Points {
    if machine.is_placeholder() {
        organisation.tenths.of(machine.kind())
    } else {
        organisation.tenths.of_design(&machine.design)
    }
}

/// Cuts the list into groups of at most `size`.
fn cut_into_groups<Id: Copy>(parts: &[(Id, Points)], size: Points) -> Vec<Vec<Id>> {
    let mut groups: Vec<Vec<Id>> = Vec::new();
    let mut filled = Points::ZERO;
    for &(id, points) in parts {
        match groups.last_mut() {
            Some(group) if filled + points <= size => {
                group.push(id);
                filled = filled + points;
            }
            _ => {
                groups.push(vec![id]);
                filled = points;
            }
        }
    }
    groups
}

/// Lists the levels above the base that nest. A Binary is passed over, since a Trinary is not made of them.
fn nesting_levels(organisation: &Organisation) -> Vec<&FormationLevel> {
    let mut nesting = Vec::new();
    for (index, level) in organisation.levels.iter().enumerate().skip(1) {
        let next = organisation.levels.get(index + 1);
        if next.is_none_or(|next| next.size % level.size == 0) {
            nesting.push(level);
        }
    }
    nesting
}
