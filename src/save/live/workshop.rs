//! Work orders, the store of spares and the player's designs.

use super::{SavedForm, same_fields, same_variants};
use crate::money::CBills;
use crate::roster::{Spare, SpareKind};
use crate::save::v2;
use crate::unit::{Item, Tech};
use crate::workshop;

same_fields!(Workshop for workshop::Workshop: orders, store, designs, minutes_advanced);
same_fields!(WorkOrder for workshop::WorkOrder: machine, task, minutes);
same_variants! {
    Task for workshop::Task:
    Repair(parts), Strip;
    except workshop::Task::Refit(refit) => Self::Refit(Box::new(SavedForm::save(refit))),
    Self::Refit(refit) => workshop::Task::Refit((*refit).restore()?),
}
same_fields!(RefitOrder for workshop::RefitOrder: design, has_kit, paid, from_store, days_to_wait);
same_fields!(PlannedPart for workshop::PlannedPart: spare, source);
same_variants!(PartSource for workshop::Source: Store, Dealer { days });
same_fields!(Store for workshop::Store: shelves, deliveries);
same_fields!(Delivery for workshop::Delivery: spare, count, days);
same_variants! {
    SpareKind for SpareKind:
    Gear(item), Engine { kind, tech, rating, unit_tons }, Gyro { kind, size },
}

impl SavedForm<&'static Item> for String {
    fn save(live: &&'static Item) -> Self {
        live.key().into()
    }

    fn restore(self) -> Result<&'static Item, String> {
        Item::named(&self, Tech::InnerSphere).ok_or_else(|| format!("no equipment is called \"{self}\""))
    }
}

impl SavedForm<Spare> for v2::Spare {
    fn save(live: &Spare) -> Self {
        let is_as_listed = live.item().is_some_and(|item| item.price == live.price);
        Self {
            kind: SavedForm::save(&live.kind),
            price: (!is_as_listed).then(|| SavedForm::save(&live.price)),
        }
    }

    fn restore(self) -> Result<Spare, String> {
        let kind = self.kind.restore()?;
        let price = match (self.price, kind) {
            (Some(price), _) => price.restore()?,
            (None, SpareKind::Gear(item)) => item.price,
            (None, _) => CBills::ZERO,
        };
        let spare = Spare { kind, price };
        if price <= CBills::ZERO {
            return Err(format!("the {spare} has no price"));
        }
        Ok(spare)
    }
}
