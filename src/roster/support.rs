//! What doctors and administrators do: wounds heal sooner, and upkeep costs less.

use std::cmp::Reverse;

use super::{Machine, Person, RATES, Roster, Trade};
use crate::money::CBills;
use crate::unit::Experience;

impl Roster {
    /// The experience of each one of this trade who is fit for duty.
    pub fn on_duty(&self, trade: Trade) -> impl Iterator<Item = Experience> {
        self.people
            .values()
            .filter(move |person| person.trade == trade && person.is_fit())
            .map(Person::experience)
    }

    /// The mean over all the patients, of whom the best doctors take as many as they can.
    pub fn days_to_heal_a_hit(&self) -> u8 {
        let patients = self.people.values().filter(|person| person.wounds > 0).count().max(1);
        let mut doctors: Vec<_> = self.on_duty(Trade::Doctor).collect();
        doctors.sort_by_key(|&experience| Reverse(experience));
        let beds = doctors.into_iter().flat_map(|doctor| {
            std::iter::repeat_n(RATES.days_to_heal_a_hit[doctor as usize], RATES.patients_for_a_doctor)
        });
        let days = beds
            .chain(std::iter::repeat(RATES.days_to_heal_untended))
            .take(patients);
        days.map(usize::from).sum::<usize>().div_ceil(patients) as u8
    }

    /// With the care that there is today.
    pub fn days_to_heal(&self, person: &Person) -> u32 {
        let each = self.days_to_heal_a_hit();
        (u32::from(person.wounds) * u32::from(each)).saturating_sub(person.days_rested.min(each - 1).into())
    }

    pub(super) fn heal_for_a_day(&mut self) {
        let each = self.days_to_heal_a_hit();
        for patient in self.people.values_mut().filter(|person| person.wounds > 0) {
            patient.days_rested = patient.days_rested.saturating_add(1);
            if patient.days_rested >= each {
                (patient.wounds, patient.days_rested) = (patient.wounds - 1, 0);
            }
        }
    }

    /// The machines that no administrator has room for.
    pub fn unmanaged(&self) -> usize {
        let room = self
            .on_duty(Trade::Administrator)
            .map(|it| RATES.machines_for_an_administrator[it as usize]);
        self.machines.len().saturating_sub(room.sum())
    }

    pub fn monthly_salaries(&self) -> CBills {
        self.people.values().map(Person::salary).sum()
    }

    /// A month's upkeep, and the salaries of only those whom the machines need. Others pay by this, so that nothing is
    /// gained by hiring for a day.
    pub fn necessary_costs(&self) -> CBills {
        let crews = self.machines.values().filter_map(|machine| self.crew_of(machine));
        let support = Trade::SUPPORT.into_iter().flat_map(|trade| {
            self.people
                .values()
                .filter(move |it| it.trade == trade)
                .take(trade.wanted_for(self.machines.len()))
        });
        crews.chain(support).map(Person::salary).sum::<CBills>() + self.monthly_upkeep()
    }

    pub fn monthly_upkeep(&self) -> CBills {
        let upkeep: CBills = self.machines.values().map(Machine::monthly_upkeep).sum();
        upkeep
            + upkeep
                .share(self.unmanaged() as i64, self.machines.len() as i64)
                .percent(RATES.unmanaged_percent)
    }
}
