//! For tests: a draft edited at random.

use std::sync::Arc;

use super::{Arm, Category, Draft, EditRefusal};
use crate::dice::Dice;
use crate::unit::construction::Sort;
use crate::unit::{Design, Location, Tons};

/// Makes a few random changes, and mends what is easily mended. Gives `None` if the result is not legal.
pub fn random_refit(design: &Arc<Design>, dice: &mut Dice) -> Option<Design> {
    let year = design.blueprint().year.max(*dice.pick(&[3025, 3055, 3075, 3145])?);
    let mut draft = Draft::of(design, year).ok()?;
    if design.is_omni() && dice.percent(50) {
        draft = draft.pods_only().ok()?;
    }
    for _ in 0..dice.between(3, 12) {
        // Many random edits are refused, which leaves the draft as it was.
        _ = draft.edit_at_random(dice);
    }
    draft.feed_weapons(dice);
    draft.make_light_enough(dice);
    draft.place_all();
    if !draft.is_changed() {
        return None;
    }
    draft.finish(&format!("R-{}", dice.below(1_000_000))).ok()
}

impl Draft {
    /// The location is as often one of another kind of unit as not, and the figures are often out of range.
    pub(super) fn edit_wildly(&mut self, dice: &mut Dice) -> Option<Result<(), EditRefusal>> {
        use Location::*;
        let anywhere = [
            Head,
            LeftTorso,
            LeftArm,
            CenterTorso,
            RightLeg,
            Front,
            Turret,
            Rotor,
            Body,
            Nose,
        ];
        let (location, other) = (*dice.pick(&anywhere)?, *dice.pick(&anywhere)?);
        let id = dice.pick(&self.items)?.id;
        let number = *dice.pick(&[0, 1, 2, 5, 11, 30, 60, 255])?;
        let item = dice.pick(crate::unit::Item::all())?;
        Some(match dice.below(12) {
            0 => self.add_at(item, location).map(drop),
            1 => self.place_at(id, location, number),
            2 => self.split(id, location, number, other),
            3 => self.set_ammo(id, item),
            4 => self.set_walk(number),
            5 => self.set_heat_sinks(number),
            6 => self.set_jets(number),
            7 => self.set_armor(location, dice.percent(50), 257 * u16::from(number)),
            8 => self.spread_armor(Tons(*dice.pick(&[-1.0, 0.2, 1e9, f64::NAN, f64::INFINITY])?)),
            9 => self.set_arm(location, Arm::Hand),
            10 => self.unplace(id),
            _ => self.add(item).map(drop),
        })
    }

    /// Gives `None` if there was nothing to choose from.
    pub(super) fn edit_at_random(&mut self, dice: &mut Dice) -> Option<Result<(), EditRefusal>> {
        let location = *dice.pick(&self.locations())?;
        let mut movable = self.items.clone();
        movable.retain(|item| self.can_move(item.id));
        let entry = dice.pick(&movable).cloned();
        let nudge = |value: u8, dice: &mut Dice| value.saturating_add_signed(dice.between(-2, 2) as i8);
        Some(match dice.below(20) {
            0..=3 => self.remove(entry?.id),
            4..=7 => {
                let mut choices = self.choices();
                let (is_equipment, any_tech) = (dice.percent(35), dice.percent(15));
                choices.retain(|choice| {
                    let is_weapon = choice.category < Category::Melee;
                    is_weapon != is_equipment && (any_tech || choice.tech.is_none_or(|tech| tech == self.shell.tech))
                });
                self.add(dice.pick(&choices)?.item).map(drop)
            }
            8 | 9 => self.place(entry?.id, location),
            10 => self.set_rear(entry?.id, true),
            11 => {
                movable.retain(|item| item.category() == Category::Ammunition);
                let bin = dice.pick(&movable)?;
                self.set_ammo(bin.id, dice.pick(&self.ammunition_for(bin.item()?))?.item)
            }
            12 | 13 => self.set_component(*dice.pick(&self.component_choices())?),
            14 => self.set_walk(nudge(self.walk(), dice)),
            15 => self.set_heat_sinks(nudge(self.heat_sinks(), dice)),
            16 => self.set_jets(nudge(self.jets(), dice)),
            17 => {
                let large = movable.iter().max_by_key(|item| item.size)?;
                self.split(large.id, location, 2, location.transfers_to()?)
            }
            18 if self.is_mek() => self.set_arm(location, *dice.pick(&[Arm::UpperOnly, Arm::Lower, Arm::Hand])?),
            18 => self.set_turret(!self.has_turret()),
            _ => self.set_armor(location, false, dice.below(30) as u16),
        })
    }

    fn feed_weapons(&mut self, dice: &mut Dice) {
        let items: Vec<_> = self.items.iter().filter_map(|item| item.item()).collect();
        for weapon in items.into_iter().filter(|item| item.needs_ammo().is_some()) {
            let is_fed = self
                .design()
                .bins()
                .any(|(_, bin)| Some(bin.ammo.feeds) == weapon.needs_ammo());
            if !is_fed && let Some(ammo) = dice.pick(&self.ammunition_for(weapon)) {
                _ = self.add(ammo.item);
            }
        }
    }

    fn make_light_enough(&mut self, dice: &mut Dice) {
        if dice.percent(50) && self.fill_armor().is_ok() {
            return;
        }
        while self.budget().spare().0 < 0.0 {
            let mut spare = self.items.clone();
            spare.retain(|item| self.can_remove(item.id) && !item.is(Sort::Sink));
            spare.retain(|item| item.category() != Category::Ammunition);
            if dice.pick(&spare).is_none_or(|item| self.remove(item.id).is_err()) {
                return;
            }
        }
    }
}
