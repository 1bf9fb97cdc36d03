//! Builds a tree in the organisation's sizes.

use std::cmp::Reverse;

use super::{Duty, FormationId, Level, Organisation, Points, Toe};
use crate::roster::{MachineId, Roster};

const CALL_SIGNS: [&str; 12] = [
    "Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliet", "Kilo", "Lima",
];

impl Toe {
    /// Sorts the combat formations' units and the hangar's into base formations, like with like and heaviest first.
    /// Support formations are kept, units that score nothing join them, and write-offs go to the hangar.
    pub fn organise(&mut self, roster: &Roster, organisation: &Organisation) {
        self.clear_combat_formations();
        let loose = self
            .hangar(roster)
            .into_iter()
            .filter_map(|id| Some((id, roster.machine(id)?)));
        let mut loose: Vec<_> = loose.filter(|(_, machine)| !machine.is_write_off()).collect();
        loose.sort_by_key(|(_, machine)| (machine.kind(), Reverse(machine.design.tons().whole())));
        let scored = loose
            .into_iter()
            .map(|(id, machine)| (id, organisation.tenths.of(machine.kind())));
        let (idle, fighting): (Vec<_>, Vec<_>) = scored.partition(|&(_, points)| points == Points::ZERO);

        let support = self
            .get(Self::ROOT)
            .map(|root| root.children().to_vec())
            .unwrap_or_default();
        let groups = fill(&fighting, organisation.base().points());
        let levels = chain(organisation);
        let capacity = |level: &Level| (level.size / organisation.base().size) as usize;
        let top = levels
            .iter()
            .position(|level| capacity(level) >= groups.len())
            .unwrap_or(levels.len());
        match top {
            0 => self.fill_with(Self::ROOT, groups.iter().flatten()),
            _ => self.build(Self::ROOT, &groups, &levels[..top], &mut vec![0; top]),
        }
        support.iter().for_each(|&id| self.move_formation(id, Self::ROOT));
        if !idle.is_empty() {
            let home = support
                .first()
                .copied()
                .unwrap_or_else(|| self.create(Self::ROOT, "Support".into()));
            self.set_duty(home, Duty::Support);
            self.fill_with(home, idle.iter().map(|(id, _)| id));
        }
    }

    /// Leaves the root empty but for the support formations.
    fn clear_combat_formations(&mut self) {
        let below_root = || self.all().skip(1);
        let of_duty = |duty| {
            below_root()
                .filter(move |(_, formation)| formation.duty == duty)
                .map(|(id, _)| id)
        };
        let is_support = |id| id != Self::ROOT && self.get(id).is_some_and(|formation| formation.duty == Duty::Support);
        let stranded: Vec<_> = of_duty(Duty::Support)
            .filter(|&id| !self.parent_of(id).is_some_and(is_support))
            .collect();
        let combat: Vec<_> = of_duty(Duty::Combat).collect();
        stranded.into_iter().for_each(|id| self.move_formation(id, Self::ROOT));
        combat.into_iter().for_each(|id| self.delete(id));
        let Some(root) = self.get_mut(Self::ROOT) else { return };
        root.duty = Duty::Combat;
        root.members()
            .to_vec()
            .into_iter()
            .for_each(|machine| self.move_machine(machine, None, None));
    }

    /// Puts the groups under `parent` in formations of the last of `levels`. `made` counts those of each level.
    fn build(&mut self, parent: FormationId, groups: &[Vec<MachineId>], levels: &[&Level], made: &mut [usize]) {
        let Some((level, lower)) = levels.split_last() else {
            return self.fill_with(parent, groups.iter().flatten());
        };
        for share in groups.chunks((level.size / levels[0].size) as usize) {
            let nth = made[lower.len()];
            made[lower.len()] += 1;
            let lap = if nth < CALL_SIGNS.len() {
                String::new()
            } else {
                format!(" {}", nth / CALL_SIGNS.len() + 1)
            };
            let formation = self.create(
                parent,
                format!("{} {}{lap}", CALL_SIGNS[nth % CALL_SIGNS.len()], level.name),
            );
            self.build(formation, share, lower, made);
        }
    }

    fn fill_with<'a>(&mut self, formation: FormationId, machines: impl Iterator<Item = &'a MachineId>) {
        machines.for_each(|&machine| self.move_machine(machine, Some(formation), None));
    }
}

/// Cuts the list into groups of at most `size`.
fn fill(machines: &[(MachineId, Points)], size: Points) -> Vec<Vec<MachineId>> {
    let (mut groups, mut filled) = (Vec::<Vec<MachineId>>::new(), Points::ZERO);
    for &(machine, points) in machines {
        match groups.last_mut().filter(|_| filled + points <= size) {
            Some(group) => {
                group.push(machine);
                filled = filled + points;
            }
            None => {
                groups.push(vec![machine]);
                filled = points;
            }
        }
    }
    groups
}

/// The levels that nest. A Binary is passed over, since a Trinary is not made of them.
fn chain(organisation: &Organisation) -> Vec<&Level> {
    let levels = &organisation.levels;
    let nests = |index: usize| {
        index == 0
            || levels
                .get(index + 1)
                .is_none_or(|next| next.size % levels[index].size == 0)
    };
    (0..levels.len())
        .filter(|&index| nests(index))
        .map(|index| &levels[index])
        .collect()
}
