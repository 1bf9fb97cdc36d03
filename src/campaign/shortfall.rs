//! Where the force lacks units, and when a contract will find it short.

use jiff::ToSpan;
use jiff::civil::Date;

use super::Campaign;
use crate::contract::{Contract, TERMS};
use crate::force::{Duty, Force, FormationId, Points};
use crate::unit::UnitKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shortfall {
    pub points: Points,
    /// The first day on which the employer finds them missing.
    pub from: Date,
}

/// A combat formation that has room for another Mek.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub formation: FormationId,
    pub room: Points,
}

impl Campaign {
    /// Gives the first shortfall that a contract will see if the player does nothing more. Excuses for losses run
    /// out, while repairs that are ordered get done, wounds heal and deliveries come.
    pub fn coming_shortfall(&self, contract: &Contract) -> Option<Shortfall> {
        let today = self.fulfilment(contract);
        if today.ready >= today.needed {
            return None;
        }
        let days_of_grace = i64::from(TERMS.grace_days) + 1;
        let last_day = self.date().saturating_add(days_of_grace.days()).max(contract.start());
        let mut roster = self.roster().clone();
        let mut workshop = self.workshop().clone();
        let yard = self.yard_for_orders();
        let mut cash = self.cash();
        let mut day = self.date();
        while day <= last_day && day < contract.end() {
            if contract.has_arrived(day) {
                let force = Force {
                    roster: &roster,
                    ..self.force()
                };
                let points = contract.fulfilment(force, day).missing();
                if points > Points::ZERO {
                    return Some(Shortfall { points, from: day });
                }
            }
            day = day.tomorrow().ok()?;
            roster.pass_a_day();
            cash += -workshop.rehearse_a_day(&mut roster, &yard, cash);
        }
        None
    }

    /// Lists the gaps in the order in which to fill them: assigned formations first, and then the fullest. A
    /// write-off fills no place.
    pub fn gaps(&self) -> Vec<Gap> {
        let force = self.force();
        let sizes = force.sizes();
        let mek_points = self.organisation().tenths.of(UnitKind::Mek);
        let mut gaps = Vec::new();
        for (id, formation) in self.toe().all() {
            let write_offs = force.members(formation).filter(|(_, machine)| machine.is_write_off());
            let room = sizes[&id].room() + write_offs.map(|(_, machine)| force.points_of(machine)).sum();
            let is_lowest_level = formation.children().is_empty();
            if formation.duty == Duty::Combat && is_lowest_level && mek_points > Points::ZERO && room >= mek_points {
                gaps.push(Gap { formation: id, room });
            }
        }
        gaps.sort_by_key(|gap| (self.post_of(gap.formation).is_none(), gap.room));
        gaps
    }
}
