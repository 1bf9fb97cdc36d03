//! Which parts there are, and whether and when each can be had.

use crate::report::count;
use crate::ui::screens::refit::work::Venue;
use crate::ui::widgets::sentence;
use crate::unit::{Category, Choice, Draft, Item, Rarity, RulesLevel, Tech};

pub enum Supply {
    InStore(u32),
    /// A dealer has it in so many days.
    Dealer(u16),
    /// With no campaign there is no dealer, and all that is known is how rare it is in that year.
    Made(Rarity),
    /// The sentence says why.
    Unobtainable(String),
}

impl Supply {
    pub fn of_each(venue: Venue, draft: &Draft, choices: Vec<Choice>) -> Vec<(Choice, Self)> {
        let shop = venue
            .campaign()
            .map(|campaign| (campaign.workshop().store(), campaign.yard()));
        let mut supplied = Vec::new();
        for choice in choices {
            let supply = match &shop {
                None => Self::without_campaign(&choice, draft),
                Some((store, yard)) => match (store.count_of_item(choice.item), yard.wait_for_item(choice.item)) {
                    (0, Ok(days)) => Self::Dealer(days),
                    (0, Err(cause)) => Self::Unobtainable(sentence(cause)),
                    (in_store, _) => Self::InStore(in_store),
                },
            };
            supplied.push((choice, supply));
        }
        supplied
    }

    fn without_campaign(choice: &Choice, draft: &Draft) -> Self {
        let own = draft.base().blueprint().tech;
        match choice.tech {
            Some(Tech::Clan) if own != Tech::Clan => Self::Unobtainable("It is Clan technology.".into()),
            Some(Tech::InnerSphere) if own == Tech::Clan => Self::Unobtainable("It is Inner Sphere technology.".into()),
            _ if choice.rarity == Rarity::X => Self::Unobtainable(format!("Nobody makes it in {}.", draft.year())),
            _ => Self::Made(choice.rarity),
        }
    }

    pub fn can_be_had(&self) -> bool {
        !matches!(self, Self::Unobtainable(_))
    }

    /// Writes what follows the price in a list. It is empty for what needs no waiting.
    pub fn short(&self) -> String {
        match self {
            Self::InStore(number) => format!("· {number} in store"),
            Self::Dealer(0) | Self::Made(_) => String::new(),
            Self::Dealer(days) => format!("· {}", count(*days, "day")),
            Self::Unobtainable(_) => "· none".into(),
        }
    }

    pub fn sentence(&self) -> String {
        match self {
            Self::InStore(number) => format!("You have {number} in the store."),
            Self::Dealer(0) => "A dealer has it on the shelf.".into(),
            Self::Dealer(days) => format!("It takes {} to come.", count(*days, "day")),
            Self::Made(rarity) => format!("{} in this year.", rarity.name()),
            Self::Unobtainable(cause) => cause.clone(),
        }
    }
}

/// Lists every part that fits the draft in its year, with every kind of ammunition for the weapons aboard.
pub fn all_parts(venue: Venue, draft: &Draft) -> Vec<(Choice, Supply)> {
    let mut choices = draft.choices();
    choices.retain(|choice| choice.category != Category::Ammunition);
    // The sizes of one weapon go together, from the lightest up. What is advanced or experimental comes last.
    choices.sort_by(|a, b| a.tons.0.total_cmp(&b.tons.0));
    choices.sort_by_cached_key(|choice| (choice.level > RulesLevel::Standard, family_name(choice.item)));
    let mut ammunition: Vec<Choice> = Vec::new();
    for weapon in draft.items().iter().filter_map(|fitted| fitted.item()) {
        if weapon.role.ammo_family().is_none() {
            continue;
        }
        for kind in draft.ammunition_for(weapon) {
            if !ammunition.iter().any(|listed| listed.item == kind.item) {
                ammunition.push(kind);
            }
        }
    }
    choices.extend(ammunition);
    choices.extend(draft.heat_sink_choice());
    choices.sort_by_key(|choice| choice.category);
    Supply::of_each(venue, draft, choices)
}

fn family_name(item: &Item) -> String {
    let mut name = item.name.replace(|letter: char| letter.is_ascii_digit(), "");
    for size in ["Micro ", "Small ", "Medium ", "Large "] {
        name = name.replace(size, "");
    }
    name
}
