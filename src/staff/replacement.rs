//! Ways to put a machine with a crew into a gap, each priced by trying it on a copy of the campaign.

use super::{depot, personnel};
use crate::campaign::{Campaign, Command, Gap, MarketCommand};
use crate::force::FormationId;
use crate::money::Itemised;
use crate::roster::{Availability, MachineId};
use crate::unit::{BattleValue, Design, UnitKind};

const MOST_SPARES: usize = 2;
/// The cheapest used machine is offered beside this many that are nearest to the force's usual strength.
const MOST_USED: usize = 2;

/// One way to make a unit ready, as commands to give in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Replacement {
    pub machine: String,
    pub value: BattleValue,
    pub source: MachineSource,
    /// The machine comes in this many days.
    pub days_to_wait: u8,
    /// Money that goes out is positive here.
    pub price: Itemised,
    pub commands: Vec<Command>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MachineSource {
    Owned,
    Used,
    New,
}

/// Lists the ways to fill a formation's gap that the force can pay for. The one that the staff advises comes first.
pub fn replacements(campaign: &Campaign, formation: FormationId) -> Vec<Replacement> {
    let Some(gap) = campaign.gaps().into_iter().find(|gap| gap.formation == formation) else {
        return Vec::new();
    };
    let mut ways = Vec::new();
    for command in spares(campaign, gap) {
        ways.extend(fill(campaign, gap, MachineSource::Owned, command));
    }
    for command in used_machines(campaign, gap) {
        ways.extend(fill(campaign, gap, MachineSource::Used, command));
    }
    if let Some(command) = cheapest_new_mek(campaign, gap) {
        ways.extend(fill(campaign, gap, MachineSource::New, command));
    }
    ways
}

/// Gives the way to crew a machine that has nobody in it, if the force can pay for that.
pub fn crew_for(campaign: &Campaign, machine: MachineId) -> Option<Replacement> {
    Rehearsal::of(campaign).finish(machine, MachineSource::Owned)
}

fn spares(campaign: &Campaign, gap: Gap) -> Vec<Command> {
    let spares = depot::spares(campaign).into_iter();
    spares
        .filter(|(_, machine)| !machine.is_wreck() && gap.has_room_for(campaign, &machine.design))
        .take(MOST_SPARES)
        .map(|(id, _)| gap.command_to_take(id).into())
        .collect()
}

fn used_machines(campaign: &Campaign, gap: Gap) -> Vec<Command> {
    let force = campaign.force();
    let values: Vec<_> = force.counted().map(|machine| machine.design.value()).collect();
    let usual_value = values.iter().map(|value| u64::from(value.0)).sum::<u64>() / values.len().max(1) as u64;
    let suits = |design: &Design| {
        let is_own_kind = force.counted().any(|machine| machine.design.kind() == design.kind());
        (design.kind() == UnitKind::Mek || is_own_kind) && gap.has_room_for(campaign, design)
    };
    let mut lots: Vec<_> = campaign.stock().lots.iter().collect();
    lots.retain(|(_, lot)| suits(&lot.design) && campaign.can_pay(lot.price));
    lots.sort_by_key(|(_, lot)| u64::from(lot.design.value().0).abs_diff(usual_value));
    let cheapest = lots.iter().min_by_key(|(_, lot)| lot.price).map(|&(&id, _)| id);
    let mut commands = Vec::new();
    for (place, &(&id, _)) in lots.iter().enumerate() {
        if place < MOST_USED || Some(id) == cheapest {
            commands.push(MarketCommand::Buy(id, Some(gap.formation)).into());
        }
    }
    commands
}

fn cheapest_new_mek(campaign: &Campaign, gap: Gap) -> Option<Command> {
    let designs = campaign.common_designs(UnitKind::Mek);
    let cheapest = designs.into_iter().min_by_key(|design| design.price())?;
    Some(MarketCommand::Order(cheapest, Some(gap.formation)).into())
}

/// Sells a write-off that takes up the place, brings the machine in by `command`, and crews it.
fn fill(campaign: &Campaign, gap: Gap, source: MachineSource, command: Command) -> Option<Replacement> {
    let formation = campaign.toe().get(gap.formation)?;
    let mut rehearsal = Rehearsal::of(campaign);
    let mut members = campaign.force().members(formation);
    if let Some((id, scrap)) = members.find(|(_, machine)| machine.is_write_off()) {
        let label = format!("The {}, sold for scrap", scrap.design.name());
        rehearsal.give(&label, MarketCommand::Sell(id).into())?;
    }
    rehearsal.give("The machine", command)?;
    let members = rehearsal.campaign.toe().get(gap.formation)?.members();
    let newcomer = *members.iter().find(|id| !formation.members().contains(id))?;
    rehearsal.finish(newcomer, source)
}

/// A copy of the campaign with the commands that it has taken. The real one will take them alike, ids and all.
struct Rehearsal {
    campaign: Campaign,
    price: Itemised,
    commands: Vec<Command>,
}

impl Rehearsal {
    fn of(campaign: &Campaign) -> Self {
        Self {
            campaign: campaign.scratch_copy(),
            price: Itemised::default(),
            commands: Vec::new(),
        }
    }

    /// Returns `None` if the command is refused.
    fn give(&mut self, label: &str, command: Command) -> Option<()> {
        self.price.add(label, "", self.campaign.check(&command).ok()?);
        self.commands.push(command.clone());
        self.campaign.apply(command).ok()
    }

    fn finish(mut self, id: MachineId, source: MachineSource) -> Option<Replacement> {
        if let Some(command) = personnel::command_to_crew(&self.campaign, id) {
            self.give("Its crew", command.into())?;
            let roster = self.campaign.roster();
            let crew = roster.crew_of(roster.machine(id)?)?;
            self.price.lines.last_mut()?.working = format!("{}, {}", crew.name, crew.skill_figures());
        }
        let roster = self.campaign.roster();
        let machine = roster.machine(id)?;
        let days_to_wait = match machine.availability {
            Availability::Awaited(days) => days,
            Availability::InService | Availability::Mothballed => 0,
        };
        Some(Replacement {
            machine: machine.design.name(),
            value: roster.value(machine),
            source,
            days_to_wait,
            price: self.price,
            commands: self.commands,
        })
    }
}
