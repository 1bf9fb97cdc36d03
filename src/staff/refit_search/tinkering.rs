//! Changes to a design at random, of the kinds that a technician would try.

use super::Supplier;
use crate::dice::Dice;
use crate::unit::{Category, Component, Draft, DraftItem, Item, ItemId, RulesLevel, Tons, Weighed};

const MOST_EDITS_IN_A_CHANGE: usize = 3;
const MOST_GUNS_ADDED_AT_ONCE: usize = 3;

/// The parts that are to be had for one machine.
pub(super) struct Tinkerer {
    guns: Vec<&'static Item>,
    components: Vec<Component>,
}

impl Tinkerer {
    pub fn new(draft: &Draft, supplier: &Supplier) -> Self {
        let tech = draft.base().blueprint().tech;
        let mut guns = Vec::new();
        for choice in draft.choices() {
            let is_usual = choice.level <= RulesLevel::Standard && choice.tech.is_none_or(|own| own == tech);
            if is_gun(choice.category) && is_usual && choice.damage > 0 && supplier.has_soon(&choice) {
                guns.push(choice.item);
            }
        }
        let mut components = draft.component_choices();
        components.retain(|&component| supplier.has_component_soon(component, draft));
        Self { guns, components }
    }

    /// Makes a few edits, and gives the armour whatever weight is left. The result need not be legal.
    pub fn change(&self, from: &Draft, dice: &mut Dice) -> Option<Draft> {
        let mut draft = from.clone();
        for _ in 0..=dice.below(MOST_EDITS_IN_A_CHANGE) {
            self.edit(&mut draft, dice)?;
        }
        remove_useless_bins(&mut draft)?;
        if !draft.place_all() {
            return None;
        }
        let budget = draft.budget();
        if budget.spare().0 != 0.0 && !draft.is_pods_only() {
            let armor = budget.weights[Weighed::Armor].0 + budget.spare().0;
            draft.spread_armor(Tons(armor.max(0.0))).ok()?;
        }
        Some(draft)
    }

    /// Gives `None` where the edit that is rolled cannot be made.
    fn edit(&self, draft: &mut Draft, dice: &mut Dice) -> Option<()> {
        match dice.below(16) {
            0..=3 => {
                remove_one(draft, is_gun, dice)?;
                self.add_guns(draft, dice)
            }
            4..=5 => self.add_guns(draft, dice),
            6..=8 => remove_one(draft, is_gun, dice),
            9 => remove_one(draft, |category| category == Category::Ammunition, dice),
            10 => {
                let gun = draft.item(pick(draft, is_gun, dice)?)?.item()?;
                add_bin(draft, gun)
            }
            11..=12 => {
                let sinks = draft.heat_sinks().checked_add_signed(dice.between(-3, 3) as i8)?;
                draft.set_heat_sinks(sinks).ok()
            }
            13 => {
                let jets = if draft.jets() > 0 { 0 } else { draft.walk() };
                draft.set_jets(jets).ok()
            }
            14 => draft.set_component(*dice.pick(&self.components)?).ok(),
            _ => {
                let backward = draft.items().iter().find(|item| item.is_rear())?.id;
                draft.set_rear(backward, false).ok()
            }
        }
    }

    fn add_guns(&self, draft: &mut Draft, dice: &mut Dice) -> Option<()> {
        let gun = *dice.pick(&self.guns)?;
        let is_new = !draft.items().iter().any(|item| item.item() == Some(gun));
        // One gun is far more likely to fit than several.
        let count = 1 + dice
            .below(MOST_GUNS_ADDED_AT_ONCE)
            .min(dice.below(MOST_GUNS_ADDED_AT_ONCE));
        for _ in 0..count {
            draft.add(gun).ok()?;
        }
        if is_new && !draft.ammunition_for(gun).is_empty() {
            add_bin(draft, gun)?;
        }
        Some(())
    }
}

fn is_gun(category: Category) -> bool {
    matches!(category, Category::Energy | Category::Ballistic | Category::Missile)
}

fn pick(draft: &Draft, is_wanted: fn(Category) -> bool, dice: &mut Dice) -> Option<ItemId> {
    let items = draft.items().iter();
    let wanted: Vec<_> = items
        .filter(|item| is_wanted(item.category()) && draft.can_remove(item.id))
        .collect();
    Some(dice.pick(&wanted)?.id)
}

fn remove_one(draft: &mut Draft, is_wanted: fn(Category) -> bool, dice: &mut Dice) -> Option<()> {
    draft.remove(pick(draft, is_wanted, dice)?).ok()
}

fn add_bin(draft: &mut Draft, gun: &Item) -> Option<()> {
    let standard = draft.ammunition_for(gun).first()?.item;
    draft.add(standard).ok().map(drop)
}

fn remove_useless_bins(draft: &mut Draft) -> Option<()> {
    let (bins, others): (Vec<_>, Vec<_>) = draft
        .items()
        .iter()
        .partition(|item| item.category() == Category::Ammunition);
    let mut usable = Vec::new();
    for other in others {
        if !matches!(
            other.category(),
            Category::System | Category::HeatSink | Category::Structure
        ) && let Some(item) = other.item()
        {
            usable.extend(draft.ammunition_for(item).into_iter().map(|choice| choice.item));
        }
    }
    let is_useless = |bin: &&DraftItem| bin.item().is_some_and(|item| !usable.contains(&item));
    let useless: Vec<_> = bins.into_iter().filter(is_useless).map(|bin| bin.id).collect();
    for bin in useless {
        draft.remove(bin).ok()?;
    }
    Some(())
}
