//! The player's words for the orders: what each choice is called, what it does, and a unit's orders in one line.

use super::Named;
use crate::battle::{BattleRole, Entrant, KeptRange, Priority, Stance, StandingOrders, StartPlace, Withdrawal};

/// One of the choices that an order offers.
pub trait Explained: Named + Copy + PartialEq {
    /// A sentence that says what a unit does under it.
    fn explanation(self) -> String;
}

impl Named for BattleRole {
    fn words(self) -> &'static str {
        match self {
            Self::FireSupport => "fire support",
            _ => self.name(),
        }
    }
}

impl Explained for BattleRole {
    fn explanation(self) -> String {
        let text = match self {
            Self::Line => "It keeps with its friends, and fights wherever it does best.",
            Self::Assault => "It closes at full speed, and stays close.",
            Self::Hold => "It takes the best ground near its start, and lets the enemy come.",
            Self::Skirmish => "It keeps moving, and stays out of the enemy's reach.",
            Self::FireSupport => "It stays behind its friends and fires from afar, over cover where a friend can spot.",
            Self::Scout => "It finds the enemy and spots for its friends, and keeps out of harm's way.",
            Self::Guard => "It stays by one friend, and fires first on any enemy that closes in on that friend.",
        };
        text.into()
    }
}

impl Named for Stance {
    fn words(self) -> &'static str {
        self.name()
    }
}

impl Explained for Stance {
    fn explanation(self) -> String {
        let text = match self {
            Self::Cautious => "It gives up some damage to the enemy in order to take less.",
            Self::Balanced => "It weighs the damage that it deals against the damage that it takes.",
            Self::Aggressive => "It takes more damage in order to deal more.",
        };
        text.into()
    }
}

impl Named for StartPlace {
    fn words(self) -> &'static str {
        match self {
            Self::Together => "together",
            Self::West => "in the west",
            Self::Centre => "in the centre",
            Self::East => "in the east",
            Self::HighGround => "on high ground",
            Self::Cover => "in cover",
        }
    }
}

impl Explained for StartPlace {
    fn explanation(self) -> String {
        let text = match self {
            Self::Together => "It starts wherever its side gathers.",
            Self::West => "It starts toward the left of the map.",
            Self::Centre => "It starts in the middle of its side's edge.",
            Self::East => "It starts toward the right of the map.",
            Self::HighGround => "It starts on the highest ground near its side's edge.",
            Self::Cover => "It starts in woods, if there are any near its side's edge.",
        };
        text.into()
    }
}

impl Named for Priority {
    fn words(self) -> &'static str {
        match self {
            Self::Any => "any enemy",
            Self::Leader => "the leader",
            Self::Strongest => "the strongest",
            Self::Weakest => "the weakest",
            Self::Fastest => "the fastest",
            Self::LongRange => "long-range units",
        }
    }
}

impl Explained for Priority {
    fn explanation(self) -> String {
        let text = match self {
            Self::Any => "It picks its own targets.",
            Self::Leader => "It goes first for the best tactician or, among equals, the best gunner.",
            Self::Strongest => "It goes first for the strongest enemy.",
            Self::Weakest => "It goes first for the enemy that is nearest to being destroyed.",
            Self::Fastest => "It goes first for the fastest enemy.",
            Self::LongRange => "It goes first for the enemy that does most at long range.",
        };
        text.into()
    }
}

impl Named for KeptRange {
    fn words(self) -> &'static str {
        match self {
            Self::Any => "any range",
            Self::Short => "short range",
            Self::Medium => "medium range",
            Self::Long => "long range",
        }
    }
}

impl Explained for KeptRange {
    fn explanation(self) -> String {
        match self.hexes().map(|hexes| hexes.into_inner()) {
            None => "It fights at whatever range suits it.".into(),
            Some((0, most)) => format!("It tries to stay within {most} hexes of the nearest enemy."),
            Some((least, most)) => format!("It tries to stay {least} to {most} hexes from the nearest enemy."),
        }
    }
}

impl Named for Withdrawal {
    fn words(self) -> &'static str {
        match self {
            Self::Early => "withdraw early",
            Self::Crippled => "withdraw if crippled",
            Self::Never => "never withdraw",
        }
    }
}

impl Explained for Withdrawal {
    fn explanation(self) -> String {
        let text = match self {
            Self::Early => {
                "It leaves once it is badly worn, its pilot has two hits, or half its side is out or leaving."
            }
            Self::Crippled => "It leaves once it is crippled, under the forced withdrawal rule.",
            Self::Never => "It fights to the end.",
        };
        text.into()
    }
}

/// Gives the role and the stance, and then whatever else differs from the `usual` orders. It begins in lower case.
pub fn orders_in_brief(orders: StandingOrders, usual: StandingOrders) -> String {
    let mut parts = vec![
        format!("{} role", orders.role.words()),
        format!("{} stance", orders.stance.words()),
    ];
    if orders.start != usual.start {
        parts.push(format!("start {}", orders.start.words()));
    }
    if orders.priority != usual.priority {
        parts.push(format!("{} first", orders.priority.words()));
    }
    if orders.range != usual.range {
        parts.push(orders.range.words().into());
    }
    if orders.withdrawal != usual.withdrawal {
        parts.push(orders.withdrawal.words().into());
    }
    if orders.eject != usual.eject {
        parts.push(if orders.eject { "may eject" } else { "no ejecting" }.into());
    }
    if orders.takes_salvage {
        parts.push("take salvage".into());
    }
    if !orders.rides {
        parts.push("troops walk".into());
    }
    parts.join(", ")
}

/// Says what a unit was told, unless that was only what a campaign or a skirmish starts with. There is a name for each
/// of the battle's entrants.
pub fn describe_orders(unit: &Entrant, names: &[String]) -> Option<String> {
    let mut sentences = Vec::new();
    if ![StandingOrders::default(), StandingOrders::TO_THE_END].contains(&unit.orders) {
        let orders = orders_in_brief(unit.orders, StandingOrders::default());
        sentences.push(format!("Orders: {orders}."));
    }
    if let Some(ward) = unit.tasking.ward.and_then(|id| names.get(id.index())) {
        sentences.push(format!("Guards: {ward}."));
    }
    if let Some(quarry) = unit.tasking.quarry.and_then(|id| names.get(id.index())) {
        sentences.push(format!("Priority target: {quarry}."));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::{Side, UnitId};
    use crate::unit::Catalogue;

    #[test]
    fn a_units_orders_are_told_only_as_far_as_they_are_unusual() {
        let names = ["Glaive", "Maul", "Pipit"].map(String::from);
        let design = Catalogue::built_in().named("Glaive GL-5").unwrap();
        let mut unit = Entrant::fresh(Side::Blue, design.clone());
        assert_eq!(describe_orders(&unit, &names), None);
        unit.orders = StandingOrders::default();
        assert_eq!(describe_orders(&unit, &names), None);

        unit.orders.role = BattleRole::Guard;
        unit.orders.start = StartPlace::Cover;
        unit.orders.takes_salvage = true;
        unit.tasking.ward = Some(UnitId(1));
        unit.tasking.quarry = Some(UnitId(2));
        assert_eq!(
            describe_orders(&unit, &names).unwrap(),
            "Orders: guard role, balanced stance, start in cover, take salvage. Guards: Maul. Priority target: Pipit."
        );
    }
}
