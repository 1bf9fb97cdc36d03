//! The spares that are on the shelves, and those that are on their way there.

use crate::money::CBills;
use crate::roster::Spare;
use crate::unit::Item;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Store {
    /// Each kind is listed once, with a count of at least 1.
    pub(crate) shelves: Vec<(Spare, u32)>,
    pub(crate) deliveries: Vec<Delivery>,
}

/// Spares that have been paid for, or a damaged engine or gyro that is being rebuilt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Delivery {
    pub spare: Spare,
    pub count: u32,
    pub days: u16,
}

impl Store {
    pub fn shelves(&self) -> &[(Spare, u32)] {
        &self.shelves
    }

    pub fn deliveries(&self) -> &[Delivery] {
        &self.deliveries
    }

    pub fn count(&self, spare: Spare) -> u32 {
        let shelf = self.shelves.iter().find(|&&(kept, _)| kept == spare);
        shelf.map_or(0, |&(_, count)| count)
    }

    /// Counts those of every size.
    pub fn count_of_item(&self, item: &'static Item) -> u32 {
        let shelves = self.shelves.iter().filter(|(spare, _)| spare.item() == Some(item));
        shelves.fold(0, |sum, &(_, count)| sum.saturating_add(count))
    }

    pub fn count_on_order(&self, spare: Spare) -> u32 {
        let deliveries = self.deliveries.iter().filter(|delivery| delivery.spare == spare);
        deliveries.fold(0, |sum, delivery| sum.saturating_add(delivery.count))
    }

    /// What is on its way counts too.
    pub fn sale_value(&self) -> CBills {
        let coming = self.deliveries.iter().map(|delivery| (delivery.spare, delivery.count));
        let all = self.shelves.iter().copied().chain(coming);
        all.map(|(spare, count)| spare.sale_price().times(count)).sum()
    }

    pub fn add(&mut self, spare: Spare, count: u32) {
        match self.shelves.iter_mut().find(|(kept, _)| *kept == spare) {
            Some((_, kept)) => *kept = kept.saturating_add(count),
            None => self.shelves.push((spare, count)),
        }
    }

    /// Takes all of them or none, and returns whether there were enough.
    pub fn take(&mut self, spare: Spare, count: u32) -> bool {
        let mut shelves = self.shelves.iter_mut();
        let Some((_, kept)) = shelves.find(|(kept, kept_count)| *kept == spare && *kept_count >= count) else {
            return false;
        };
        *kept -= count;
        self.shelves.retain(|&(_, count)| count > 0);
        true
    }

    /// What takes no days is shelved at once.
    pub fn expect(&mut self, delivery: Delivery) {
        let is_alike = |other: &&mut Delivery| other.spare == delivery.spare && other.days == delivery.days;
        if delivery.days == 0 {
            self.add(delivery.spare, delivery.count);
        } else if let Some(other) = self.deliveries.iter_mut().find(is_alike) {
            other.count = other.count.saturating_add(delivery.count);
        } else {
            self.deliveries.push(delivery);
        }
    }

    /// Brings every delivery a day nearer. Returns those that have come, and are now on the shelves.
    pub(super) fn pass_a_day(&mut self) -> Vec<Delivery> {
        for delivery in &mut self.deliveries {
            delivery.days = delivery.days.saturating_sub(1);
        }
        let arrivals: Vec<_> = self.deliveries.extract_if(.., |delivery| delivery.days == 0).collect();
        for delivery in &arrivals {
            self.add(delivery.spare, delivery.count);
        }
        arrivals
    }
}
