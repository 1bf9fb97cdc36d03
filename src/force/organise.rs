//! Builds a tree in the organisation's sizes.

use std::cmp::Reverse;

use super::{Duty, FormationId, FormationLevel, Organisation, Points, Toe};
use crate::roster::{MachineId, Roster};

const CALL_SIGNS: [&str; 12] = [
    "Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliet", "Kilo", "Lima",
];

impl Toe {
    /// Sorts the combat formations' units and the hangar's into base formations, like with like and heaviest first.
    /// Support formations are kept, units that score nothing join them, and write-offs go to the hangar.
    pub fn organise(&mut self, roster: &Roster, organisation: &Organisation) {
        self.clear_combat_formations();
        let support_formations = self.get(Self::ROOT).map_or(Vec::new(), |root| root.children().to_vec());
        let mut loose: Vec<_> = self
            .hangar(roster)
            .into_iter()
            .filter_map(|id| Some((id, roster.machine(id)?)))
            .filter(|(_, machine)| !machine.is_write_off())
            .collect();
        loose.sort_by_key(|(_, machine)| (machine.kind(), Reverse(machine.design.tons().whole())));
        let mut fighting = Vec::new();
        let mut non_combatants = Vec::new();
        for (id, machine) in loose {
            // A placeholder is taken to be armed, so that it is in its place when its design is found.
            let points = if machine.is_placeholder() {
                organisation.tenths.of(machine.kind())
            } else {
                organisation.tenths.of_design(&machine.design)
            };
            match points {
                Points::ZERO => non_combatants.push(id),
                points => fighting.push((id, points)),
            }
        }

        // The top formation stands for the lowest level that holds everything, so only those below it are built.
        let groups = cut_into_groups(&fighting, organisation.base().points());
        let mut levels = nesting_levels(organisation);
        levels.retain(|level| ((level.size / organisation.base().size) as usize) < groups.len());
        self.build(Self::ROOT, &groups, &levels, &mut vec![0; levels.len()]);

        // Moving the support formations to where they are already puts them after the new ones.
        for &id in &support_formations {
            self.move_formation(id, Self::ROOT);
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

    /// Leaves the root empty but for the support formations.
    fn clear_combat_formations(&mut self) {
        let below_root = |duty| -> Vec<FormationId> {
            let all = self
                .all()
                .filter(|&(id, formation)| id != Self::ROOT && formation.duty == duty);
            all.map(|(id, _)| id).collect()
        };
        let combat = below_root(Duty::Combat);
        let support = below_root(Duty::Support);
        for &id in &support {
            let is_under_support = self.parent_of(id).is_some_and(|parent| support.contains(&parent));
            if !is_under_support {
                self.move_formation(id, Self::ROOT);
            }
        }
        for id in combat {
            self.delete(id);
        }
        let Some(root) = self.get_mut(Self::ROOT) else { return };
        root.duty = Duty::Combat;
        let members = root.members().to_vec();
        for machine in members {
            self.move_machine(machine, None, None);
        }
    }

    /// Puts the groups under `parent` in formations of the last of `levels`. `made` counts those of each level so far.
    fn build(
        &mut self,
        parent: FormationId,
        groups: &[Vec<MachineId>],
        levels: &[&FormationLevel],
        made: &mut [usize],
    ) {
        let Some((level, lower_levels)) = levels.split_last() else {
            return self.fill_with(parent, &groups.concat());
        };
        let groups_in_each = (level.size / levels[0].size) as usize;
        let level_index = lower_levels.len();
        for share in groups.chunks(groups_in_each) {
            let formation = self.create(parent, formation_name(level, made[level_index]));
            made[level_index] += 1;
            self.build(formation, share, lower_levels, made);
        }
    }

    fn fill_with(&mut self, formation: FormationId, machines: &[MachineId]) {
        for &machine in machines {
            self.move_machine(machine, Some(formation), None);
        }
    }
}

/// Gives "Alpha Lance" for the first, and "Alpha Lance 2" once the call signs have all been used.
fn formation_name(level: &FormationLevel, index: usize) -> String {
    let call_sign = CALL_SIGNS[index % CALL_SIGNS.len()];
    match index / CALL_SIGNS.len() {
        0 => format!("{call_sign} {}", level.name),
        laps => format!("{call_sign} {} {}", level.name, laps + 1),
    }
}

/// Cuts the list into groups of at most `size`.
fn cut_into_groups(machines: &[(MachineId, Points)], size: Points) -> Vec<Vec<MachineId>> {
    let mut groups: Vec<Vec<MachineId>> = Vec::new();
    let mut filled = Points::ZERO;
    for &(machine, points) in machines {
        match groups.last_mut() {
            Some(group) if filled + points <= size => {
                group.push(machine);
                filled = filled + points;
            }
            _ => {
                groups.push(vec![machine]);
                filled = points;
            }
        }
    }
    groups
}

/// Lists the levels that nest. A Binary is passed over, since a Trinary is not made of them.
fn nesting_levels(organisation: &Organisation) -> Vec<&FormationLevel> {
    let mut nesting = Vec::new();
    for (index, level) in organisation.levels.iter().enumerate() {
        let next = organisation.levels.get(index + 1);
        if index == 0 || next.is_none_or(|next| next.size % level.size == 0) {
            nesting.push(level);
        }
    }
    nesting
}
