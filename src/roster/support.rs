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

    pub fn technicians(&self) -> u32 {
        self.on_duty(Trade::Technician).count() as u32
    }

    /// Gives the mean over all the patients, of whom the best doctors take as many as they can.
    pub fn days_to_heal_a_hit(&self) -> u8 {
        let mut wounded = 0;
        let mut doctors = Vec::new();
        for person in self.people.values() {
            wounded += usize::from(person.wounds > 0);
            if person.trade == Trade::Doctor && person.is_fit() {
                doctors.push(person.experience());
            }
        }
        let patients = wounded.max(1);
        doctors.sort_by_key(|&experience| Reverse(experience));
        let mut untended = patients;
        let mut total_days = 0;
        for doctor in doctors {
            let tended = untended.min(RATES.patients_for_a_doctor);
            total_days += tended * usize::from(RATES.days_to_heal_a_hit.of(doctor));
            untended -= tended;
        }
        total_days += untended * usize::from(RATES.days_to_heal_untended);
        total_days.div_ceil(patients) as u8
    }

    /// Gives the days until all their wounds have healed, with the care that there is today.
    pub fn days_to_heal(&self, person: &Person) -> u32 {
        let days_for_a_hit = self.days_to_heal_a_hit();
        let days_done = person.days_rested.min(days_for_a_hit - 1);
        (u32::from(person.wounds) * u32::from(days_for_a_hit)).saturating_sub(days_done.into())
    }

    /// A day on which nobody is wounded takes one pass over the people.
    pub(super) fn rest_for_a_day(&mut self) {
        let mut has_patients = false;
        for person in self.people.values_mut() {
            person.fatigue = person.fatigue.saturating_sub(1);
            has_patients |= person.wounds > 0;
        }
        if has_patients {
            self.heal_for_a_day();
        }
    }

    fn heal_for_a_day(&mut self) {
        let days_for_a_hit = self.days_to_heal_a_hit();
        for patient in self.people.values_mut().filter(|person| person.wounds > 0) {
            patient.days_rested = patient.days_rested.saturating_add(1);
            if patient.days_rested >= days_for_a_hit {
                patient.wounds -= 1;
                patient.days_rested = 0;
            }
        }
    }

    /// Counts the machines that no administrator has room for.
    pub fn unmanaged(&self) -> usize {
        let room = self
            .on_duty(Trade::Administrator)
            .map(|experience| RATES.machines_for_an_administrator.of(experience));
        self.machines.len().saturating_sub(room.sum())
    }

    /// Counts how many more of this support trade a force with these machines should have.
    pub fn vacancies(&self, trade: Trade) -> usize {
        let employed = self.people.values().filter(|person| person.trade == trade).count();
        trade.wanted_for(self.machines.len()).saturating_sub(employed)
    }

    pub fn monthly_salaries(&self) -> CBills {
        self.people.values().map(Person::salary).sum()
    }

    /// A month's upkeep, and the salaries of only those whom the machines need. A new start is paid by this, so that
    /// nothing is gained by hiring for a day.
    pub fn necessary_costs(&self) -> CBills {
        let crews = self.machines.values().filter_map(|machine| self.crew_of(machine));
        let support = Trade::SUPPORT.into_iter().flat_map(|trade| {
            self.people
                .values()
                .filter(move |person| person.trade == trade)
                .take(trade.wanted_for(self.machines.len()))
        });
        crews.chain(support).map(Person::salary).sum::<CBills>() + self.monthly_upkeep()
    }

    pub fn monthly_upkeep(&self) -> CBills {
        let upkeep: CBills = self.machines.values().map(Machine::monthly_upkeep).sum();
        let unmanaged_upkeep = upkeep.share(self.unmanaged() as i64, self.machines.len() as i64);
        upkeep + unmanaged_upkeep.percent(RATES.unmanaged_percent)
    }
}
