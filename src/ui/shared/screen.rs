//! The screens of a campaign, by name.

use lucide_icons::Icon;

use crate::campaign::Campaign;
use crate::report::WarningTopic;
use crate::ui::widgets::TOE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Screen {
    Desk,
    Toe,
    Contracts,
    StarMap,
    Operation,
    Battles,
    Repairs,
    Refit,
    People,
    Market,
    Finances,
    History,
    Rules,
}

impl Screen {
    /// Returns the name in the words of the campaign's faction.
    pub fn name(self, campaign: &Campaign) -> &'static str {
        match self {
            Self::Contracts => &campaign.vocabulary().screen,
            _ => self.usual_name(),
        }
    }

    pub fn usual_name(self) -> &'static str {
        match self {
            Self::Desk => "Desk",
            Self::Toe => "TO&E",
            Self::Contracts => "Contracts",
            Self::StarMap => "Star map",
            Self::Operation => "Operation",
            Self::Battles => "Battles",
            Self::Repairs => "Repairs",
            Self::Refit => "Refit",
            Self::People => "People",
            Self::Market => "Market",
            Self::Finances => "Finances",
            Self::History => "History",
            Self::Rules => "Rules",
        }
    }

    pub fn symbol(self) -> Icon {
        match self {
            Self::Desk => Icon::LayoutDashboard,
            Self::Toe => Icon::ListTree,
            Self::Contracts => Icon::ScrollText,
            Self::StarMap => Icon::Orbit,
            Self::Operation => Icon::Map,
            Self::Battles => Icon::Swords,
            Self::Repairs => Icon::Wrench,
            Self::Refit => Icon::DraftingCompass,
            Self::People => Icon::Users,
            Self::Market => Icon::Store,
            Self::Finances => Icon::Coins,
            Self::History => Icon::Hourglass,
            Self::Rules => Icon::BookOpen,
        }
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Desk => "What needs you now, and the next step.",
            Self::Toe => TOE,
            Self::Contracts => "The work that is on offer, and that in hand.",
            Self::StarMap => "Where you are, who holds what, and where the work is.",
            Self::Operation => "The goal, the front, the enemy, and the battles that are coming.",
            Self::Battles => "Today's briefing, and how past battles went.",
            Self::Repairs => "What is damaged, and when it will be whole.",
            Self::Refit => "Change a machine, and see whether that is worth it.",
            Self::People => "Your crews and your support staff.",
            Self::Market => "Machines to buy and people to hire.",
            Self::Finances => "Cash, the ledger and loans.",
            Self::History => "Past work and battles, and those who fell.",
            Self::Rules => "How your faction organises, and the optional rules.",
        }
    }

    /// Returns where a warning on this topic is put right.
    pub fn for_topic(topic: WarningTopic) -> Self {
        match topic {
            WarningTopic::Organisation => Self::Toe,
            WarningTopic::Contract => Self::Contracts,
            WarningTopic::Battle => Self::Battles,
            WarningTopic::Repairs => Self::Repairs,
            WarningTopic::People => Self::People,
            WarningTopic::Money => Self::Finances,
        }
    }
}
