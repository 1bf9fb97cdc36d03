//! The screens of a campaign, by name.

use lucide_icons::Icon;

use crate::campaign::Campaign;
use crate::report::Topic;
use crate::ui::widgets::TOE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Desk,
    Toe,
    Contracts,
    Battles,
    Repairs,
    People,
    Market,
    Finances,
    History,
    Rules,
}

/// Each screen's name, symbol and purpose.
const ABOUT: [(&str, Icon, &str); 10] = [
    ("Desk", Icon::LayoutDashboard, "What needs you now, and the next step."),
    ("TO&E", Icon::ListTree, TOE),
    (
        "Contracts",
        Icon::ScrollText,
        "The work that is on offer, and that in hand.",
    ),
    ("Battles", Icon::Swords, "Today's briefing, and how past battles went."),
    ("Repairs", Icon::Wrench, "What is damaged, and when it will be whole."),
    ("People", Icon::Users, "Your crews and your support staff."),
    ("Market", Icon::Store, "Machines to buy and people to hire."),
    ("Finances", Icon::Coins, "Cash, the ledger and loans."),
    ("History", Icon::Hourglass, "Past work and battles, and those who fell."),
    (
        "Rules",
        Icon::BookOpen,
        "How your faction organises, and the optional rules.",
    ),
];

impl Screen {
    pub const ALL: [Self; 10] = {
        use Screen::*;
        [
            Desk, Toe, Contracts, Battles, Repairs, People, Market, Finances, History, Rules,
        ]
    };

    /// In the words of the campaign's faction.
    pub fn name(self, campaign: &Campaign) -> &'static str {
        if self == Self::Contracts {
            &campaign.words().screen
        } else {
            self.usual_name()
        }
    }

    pub fn usual_name(self) -> &'static str {
        ABOUT[self as usize].0
    }

    pub fn symbol(self) -> Icon {
        ABOUT[self as usize].1
    }

    pub fn purpose(self) -> &'static str {
        ABOUT[self as usize].2
    }

    /// Where a warning on this topic is put right.
    pub fn for_topic(topic: Topic) -> Self {
        match topic {
            Topic::Organisation => Self::Toe,
            Topic::Contract => Self::Contracts,
            Topic::Battle => Self::Battles,
            Topic::Repairs => Self::Repairs,
            Topic::People => Self::People,
            Topic::Money => Self::Finances,
        }
    }
}
