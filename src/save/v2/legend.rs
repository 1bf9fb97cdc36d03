//! A battle's events and orders name slots, bins and guns by number. A legend says what one unit's numbers stand for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Change, Event, Layout, Order, PartKey, Section, Source, Turn};

/// It holds only what the events mention.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Legend {
    slots: BTreeMap<u8, PartKey>,
    bins: BTreeMap<u8, PartKey>,
    guns: BTreeMap<u8, GunKey>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GunKey {
    part: PartKey,
    attacks: BTreeMap<u8, AttackKey>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AttackKey {
    /// The first of the bins that it drew on.
    ammo: Option<PartKey>,
    rounds: u8,
    /// It gave its target heat in place of damage.
    heats: bool,
}

/// One unit's gear, and the numbers that some equipment table gives to it.
pub struct Numbering<'a> {
    pub sections: &'a [Section],
    pub layout: Layout,
}

/// The numbers in an event that depend on the equipment table.
enum Mention<'a> {
    Slot(&'a mut u8),
    Bin(&'a mut u8),
    Gun(&'a mut u8),
    Attack { gun: &'a mut u8, attack: &'a mut u8 },
}

impl<'a> Mention<'a> {
    /// It comes with the place of its unit among the entrants.
    fn in_event(event: &'a mut Event) -> Option<(usize, Self)> {
        let (unit, mention) = match event {
            Event::Critical { unit, slot }
            | Event::Exploded { unit, slot, .. }
            | Event::PodFired { unit, slot }
            | Event::Status {
                unit,
                change: Change::Dented(slot),
            } => (unit, Self::Slot(slot)),
            Event::AmmoSpent { unit, bin } | Event::DumpBegan { unit, bin } => (unit, Self::Bin(bin)),
            Event::Status {
                unit,
                change: Change::Jammed { gun, .. } | Change::Charged(gun) | Change::Discharged(gun),
            } => (unit, Self::Gun(gun)),
            Event::Fired { unit, shot, .. } => (
                unit,
                Self::Attack {
                    gun: &mut shot.gun,
                    attack: &mut shot.attack,
                },
            ),
            _ => return None,
        };
        Some((usize::from(*unit), mention))
    }

    fn in_turn(turn: &'a mut Turn) -> Vec<(usize, Self)> {
        let (Turn::Decided(Order::Fire(unit, order)) | Turn::Given(Order::Fire(unit, order))) = turn else {
            return Vec::new();
        };
        let shots = order.shots.iter_mut().map(|shot| Self::Attack {
            gun: &mut shot.gun,
            attack: &mut shot.attack,
        });
        let mentions = shots.chain(order.dumps.iter_mut().map(Self::Bin));
        mentions.map(|mention| (usize::from(*unit), mention)).collect()
    }
}

impl Legend {
    /// Gives a legend for each unit. The events are left as they are.
    pub fn of_events(events: &mut [Event], units: &[Numbering]) -> Vec<Self> {
        Self::of_mentions(events.iter_mut().filter_map(Mention::in_event), units)
    }

    pub fn of_turns(turns: &mut [Turn], units: &[Numbering]) -> Vec<Self> {
        Self::of_mentions(turns.iter_mut().flat_map(Mention::in_turn), units)
    }

    fn of_mentions<'a>(mentions: impl Iterator<Item = (usize, Mention<'a>)>, units: &[Numbering]) -> Vec<Self> {
        let mut legends: Vec<_> = units.iter().map(|_| Self::default()).collect();
        for (unit, mention) in mentions {
            // A number that stands for nothing gets no entry, and is found out when the replay is read.
            if let Some(numbering) = units.get(unit) {
                legends[unit].add(mention, numbering);
            }
        }
        legends
    }

    /// Changes the numbers in the events from those of the legends to those of `units`.
    pub fn renumber(legends: &[Self], events: &mut [Event], units: &[Numbering]) -> Result<(), String> {
        for (index, event) in events.iter_mut().enumerate() {
            if let Some(mention) = Mention::in_event(event) {
                Self::renumber_one(legends, mention, units).map_err(|fault| format!("event {} {fault}", index + 1))?;
            }
        }
        Ok(())
    }

    pub fn renumber_turns(legends: &[Self], turns: &mut [Turn], units: &[Numbering]) -> Result<(), String> {
        for (index, turn) in turns.iter_mut().enumerate() {
            for mention in Mention::in_turn(turn) {
                Self::renumber_one(legends, mention, units).map_err(|fault| format!("turn {} {fault}", index + 1))?;
            }
        }
        Ok(())
    }

    fn renumber_one(legends: &[Self], (unit, mention): (usize, Mention), units: &[Numbering]) -> Result<(), String> {
        match (legends.get(unit), units.get(unit)) {
            (Some(legend), Some(numbering)) => legend.translate(mention, numbering),
            _ => Err("names a unit that is not there".into()),
        }
    }

    fn add(&mut self, mention: Mention, unit: &Numbering) -> Option<()> {
        match mention {
            Mention::Slot(&mut slot) => {
                self.slots.insert(slot, unit.slot_key(slot)?);
            }
            Mention::Bin(&mut bin) => {
                self.bins.insert(bin, unit.bin_key(bin.into())?);
            }
            Mention::Gun(&mut gun) => {
                self.add_gun(gun, unit)?;
            }
            Mention::Attack {
                gun: &mut gun,
                attack: &mut attack,
            } => {
                let layout = unit
                    .layout
                    .guns
                    .get(usize::from(gun))?
                    .attacks
                    .get(usize::from(attack))?;
                self.add_gun(gun, unit)?
                    .attacks
                    .entry(attack)
                    .or_insert_with(|| AttackKey {
                        ammo: layout.bins.first().map(|&bin| unit.key(bin)),
                        rounds: layout.rounds,
                        heats: layout.heats,
                    });
            }
        }
        Some(())
    }

    fn add_gun(&mut self, gun: u8, unit: &Numbering) -> Option<&mut GunKey> {
        let source = unit.layout.guns.get(usize::from(gun))?.source;
        Some(self.guns.entry(gun).or_insert_with(|| GunKey {
            part: unit.key(source),
            attacks: BTreeMap::new(),
        }))
    }

    fn translate(&self, mention: Mention, unit: &Numbering) -> Result<(), String> {
        match mention {
            Mention::Slot(slot) => {
                let key = self.slots.get(slot).ok_or("names a slot that the unit does not have")?;
                *slot = unit
                    .slot(key)
                    .ok_or_else(|| format!("strikes {key}, which cannot be hit"))?;
            }
            Mention::Bin(bin) => {
                let key = self.bins.get(bin).ok_or("names a bin that the unit does not have")?;
                *bin = unit
                    .bin(key)
                    .ok_or_else(|| format!("draws on {key}, which holds no ammunition"))?;
            }
            Mention::Gun(gun) => *gun = self.gun(*gun, unit)?.0,
            Mention::Attack { gun, attack } => {
                let (number, key) = self.gun(*gun, unit)?;
                let found = key.attacks.get(attack).and_then(|attack| unit.attack(number, attack));
                *attack = found.ok_or_else(|| format!("fires {} in a way that it cannot be fired", key.part))?;
                *gun = number;
            }
        }
        Ok(())
    }

    /// Gives the gun's number in `unit`, and its key.
    fn gun(&self, gun: u8, unit: &Numbering) -> Result<(u8, &GunKey), String> {
        let key = self
            .guns
            .get(&gun)
            .ok_or("fires a weapon that the unit does not have")?;
        let number = unit
            .gun(&key.part)
            .ok_or_else(|| format!("fires {}, which is no weapon", key.part))?;
        Ok((number, key))
    }
}

impl Numbering<'_> {
    pub fn slot_key(&self, slot: u8) -> Option<PartKey> {
        let &(_, source) = self.layout.slots.iter().find(|&&(number, _)| number == slot)?;
        Some(self.key(source))
    }

    pub fn bin_key(&self, bin: usize) -> Option<PartKey> {
        Some(self.key(*self.layout.bins.get(bin)?))
    }

    pub fn slot(&self, key: &PartKey) -> Option<u8> {
        let wanted = key.source(self.sections)?;
        let &(number, _) = self.layout.slots.iter().find(|&&(_, source)| source == wanted)?;
        Some(number)
    }

    pub fn bin(&self, key: &PartKey) -> Option<u8> {
        let wanted = key.source(self.sections)?;
        self.layout
            .bins
            .iter()
            .position(|&source| source == wanted)?
            .try_into()
            .ok()
    }

    fn key(&self, source: Source) -> PartKey {
        PartKey::of(source, self.sections)
    }

    fn gun(&self, key: &PartKey) -> Option<u8> {
        let wanted = key.source(self.sections)?;
        self.layout
            .guns
            .iter()
            .position(|gun| gun.source == wanted)?
            .try_into()
            .ok()
    }

    fn attack(&self, gun: u8, key: &AttackKey) -> Option<u8> {
        let bin = match &key.ammo {
            Some(ammo) => Some(ammo.source(self.sections)?),
            None => None,
        };
        let attacks = &self.layout.guns.get(usize::from(gun))?.attacks;
        let place = attacks.iter().position(|attack| {
            let has_ammo = bin.is_none_or(|bin| attack.bins.contains(&bin));
            has_ammo && attack.rounds == key.rounds && attack.heats == key.heats
        })?;
        place.try_into().ok()
    }
}
