//! Machines, people, the market, the TO&E and factions.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::condition::{restore_unit, save_unit};
use super::{SavedForm, bare_value, restore_part, same_fields, same_variants};
use crate::save::v2;
use crate::{force, roster, unit};

bare_value!(u32: roster::MachineId, roster::PersonId, roster::LotId, roster::CandidateId, force::FormationId);
bare_value!(BTreeMap<v2::UnitKind, u64>: force::PointsTable);

same_fields!(Roster for roster::Roster: machines, people, last_id);
same_variants!(Keeping for roster::Availability: InService, Awaited(days), Mothballed);
same_fields!(Unmatched for roster::Unmatched: kind, damage);
same_fields!(ListedDamage for roster::ListedDamage: locations, figures, is_turret_locked);
same_fields! {
    ListedLocation for roster::ListedLocation:
    index, label, is_lost, is_breached, is_unsteady, is_locked, points, slots,
}
same_variants!(Layer for roster::Layer: Front, Rear, Internal);
same_fields!(ListedSlot for roster::ListedSlot: number, item, shots, is_hit, is_destroyed);
same_fields!(Stock for roster::MarketStock: lots, candidates, last_id);
same_fields!(Lot for roster::Lot: design, price);

same_variants! {
    Trade for roster::Trade:
    Crew(kind), Technician, Doctor, Administrator, Hand(kind), Assistant, Inactive(why),
}
same_variants!(Inactive for roster::Inactive: Dependant, Prisoner, Missing, Departed, Dead);
same_variants!(Rank for roster::Rank: Civilian, Trooper, Corporal, Sergeant, Lieutenant, Captain, Major);
same_fields!(Skills for unit::Skills: gunnery, piloting);
same_variants!(Experience for unit::Experience: Green, Regular, Veteran, Elite);

same_fields!(Toe for force::Toe: formations, last_id);
same_fields!(Formation for force::Formation: name, duty, level, children, members);
same_variants!(Duty for force::Duty: Combat, Support);
same_fields!(FormationTable for force::FormationTable: organisations);
same_fields!(Organisation for force::Organisation: name, levels, mixed, tenths);
same_fields!(Level for force::FormationLevel: name, plural, size);

impl SavedForm<roster::Machine> for v2::Machine {
    fn save(live: &roster::Machine) -> Self {
        let (design, condition) = save_unit(&live.design, &live.condition);
        Self {
            design,
            condition,
            keeping: SavedForm::save(&live.availability),
            is_in_pieces: live.is_in_pieces,
            resale: SavedForm::save(&live.resale),
            nickname: live.nickname.clone(),
            crew: SavedForm::save(&live.crew),
            unmatched: SavedForm::save(&live.unmatched),
        }
    }

    fn restore(self) -> Result<roster::Machine, String> {
        let (design, condition) = restore_unit(&self.design, self.condition)?;
        Ok(roster::Machine {
            design: Arc::new(design),
            condition,
            availability: self.keeping.restore()?,
            is_in_pieces: self.is_in_pieces,
            resale: self.resale.restore()?,
            nickname: self.nickname,
            crew: self.crew.restore()?,
            unmatched: restore_part("unmatched", self.unmatched)?,
            known_value: Default::default(),
        })
    }
}

impl SavedForm<force::Points> for u64 {
    fn save(live: &force::Points) -> Self {
        live.tenths
    }

    fn restore(self) -> Result<force::Points, String> {
        Ok(force::Points { tenths: self })
    }
}

impl SavedForm<force::Faction> for String {
    fn save(live: &force::Faction) -> Self {
        live.key.to_string()
    }

    fn restore(self) -> Result<force::Faction, String> {
        self.parse::<force::Faction>().map_err(|error| error.to_string())
    }
}
