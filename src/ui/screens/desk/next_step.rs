//! The one thing that the Desk tells the player to do next. It follows from the Desk's own warnings.

use super::replacement::ReplacementDialog;
use crate::campaign::{Campaign, ContractCommand};
use crate::force::Points;
use crate::money::CBills;
use crate::report::{Remedy, Warning, WarningTopic};
use crate::ui::shared::action::{Action, SessionAction};
use crate::ui::shared::screen::Screen;

pub(super) struct NextStep {
    pub title: String,
    pub advice: String,
    pub button: String,
    pub action: StepAction,
    pub stage: Option<FirstBattleStage>,
}

#[derive(Clone)]
pub(super) enum StepAction {
    Session(SessionAction),
    Dialog(ReplacementDialog),
}

/// The steps that lead a newcomer to a first battle, with the numbers that the Desk gives them.
#[derive(Clone, Copy, strum::EnumCount)]
pub(super) enum FirstBattleStage {
    Sign = 1,
    Assign,
    Wait,
    Fight,
}

impl From<SessionAction> for StepAction {
    fn from(action: SessionAction) -> Self {
        Self::Session(action)
    }
}

impl From<Screen> for StepAction {
    fn from(screen: Screen) -> Self {
        SessionAction::Go(screen).into()
    }
}

impl From<StepAction> for Action {
    fn from(action: StepAction) -> Self {
        match action {
            StepAction::Session(action) => action.into(),
            StepAction::Dialog(dialog) => dialog.into(),
        }
    }
}

impl NextStep {
    /// What stops time comes first, and then what the work in hand needs. Lesser warnings wait until there is work.
    pub fn of(campaign: &Campaign, warnings: &[Warning]) -> Self {
        let is_of_readiness = |warning: &&Warning| {
            warning.topic == WarningTopic::Contract || matches!(warning.remedy, Remedy::Replace(_) | Remedy::Crew(_))
        };
        let remedy = |warning| Self::remedy(campaign, warning);
        Self::emergency(campaign)
            .or_else(|| Self::assigning(campaign))
            .or_else(|| Self::repairing(campaign))
            .or_else(|| warnings.iter().filter(is_of_readiness).find_map(remedy))
            .or_else(|| Self::signing(campaign))
            .or_else(|| warnings.iter().find_map(remedy))
            .or_else(|| Self::side_work(campaign))
            .unwrap_or_else(|| Self::waiting(campaign, warnings))
    }

    fn new(title: impl Into<String>, advice: impl Into<String>, button: &str, action: impl Into<StepAction>) -> Self {
        Self {
            title: title.into(),
            advice: advice.into(),
            button: button.into(),
            action: action.into(),
            stage: None,
        }
    }

    fn at_stage(self, stage: FirstBattleStage) -> Self {
        Self {
            stage: Some(stage),
            ..self
        }
    }

    fn emergency(campaign: &Campaign) -> Option<Self> {
        let step = if campaign.is_bankrupt() {
            let advice = "The receivers will settle your debts, and leave you enough to begin again.";
            Self::new("You are bankrupt", advice, "Open Finances", Screen::Finances)
        } else if campaign.pending_salvage().is_some() {
            let title = format!("Pick your {}", campaign.vocabulary().salvage);
            let advice = "You hold the field. Claim wrecks within your share, or leave them.";
            let debrief = SessionAction::ShowBattle(campaign.history().battles.len().saturating_sub(1));
            Self::new(title, advice, "Go to the debrief", debrief)
        } else if let (Some(battle), Some(_)) = (campaign.pending_battle(), campaign.battle_in_progress()) {
            let title = format!("The battle at {} is under way", battle.place);
            let advice = "Nothing else can be done until it is over. Your commander can fight the rest of it for you.";
            Self::new(title, advice, "Go to the battle", Screen::Battles)
        } else if let Some(battle) = campaign.pending_battle() {
            let formations = &campaign.organisation().base().plural;
            let title = format!("The enemy is at {}", battle.place);
            let advice = format!("See what you face, check the {formations} to send, and press “Fight”, or decline.");
            Self::new(title, advice, "Go to the briefing", Screen::Battles).at_stage(FirstBattleStage::Fight)
        } else if campaign.is_failing() {
            let advice = "Borrow against your machines or sell one, before your creditors close in.";
            Self::new("Find money", advice, "Open Finances", Screen::Finances)
        } else if campaign.force().points() == Points::ZERO && campaign.contract().is_none() {
            let advice = "Employers count the units in your combat formations, and there are none.";
            Self::new("Build a force", advice, "Open the TO&E", Screen::Toe)
        } else {
            return None;
        };
        Some(step)
    }

    fn assigning(campaign: &Campaign) -> Option<Self> {
        campaign.check(&ContractCommand::AssignEnough.into()).ok()?;
        let formations = &campaign.organisation().base().plural;
        let title = format!("Assign forces to the {}", campaign.vocabulary().contract);
        let advice = format!(
            "Battles come to the {formations} that you assign, and the rest are your reserve. Press “Assign enough” \
             to have them picked for you."
        );
        Some(Self::new(title, advice, "Assign forces", Screen::Contracts).at_stage(FirstBattleStage::Assign))
    }

    fn repairing(campaign: &Campaign) -> Option<Self> {
        campaign.awaiting_repair().next()?;
        let advice = "Damage stays until you order it put right, which takes money and days.";
        Some(Self::new(
            "Repair your machines",
            advice,
            "Open the workshop",
            Screen::Repairs,
        ))
    }

    fn remedy(campaign: &Campaign, warning: &Warning) -> Option<Self> {
        let (title, button, dialog) = match warning.remedy {
            // What concerns one person has its own button, and is never in the way of the work.
            Remedy::Nothing | Remedy::Answer | Remedy::Person(_) => return None,
            Remedy::OnItsScreen => {
                let screen = Screen::for_topic(warning.topic);
                let button = format!("Open {}", screen.name(campaign));
                return Some(Self::new(title_for(warning.topic), &warning.text, &button, screen));
            }
            Remedy::Replace(id) => (
                "Replace your loss",
                "Choose a replacement…",
                ReplacementDialog::for_gap(campaign, id),
            ),
            Remedy::Crew(id) => (
                "Fill an empty seat",
                "Choose a pilot…",
                ReplacementDialog::for_seat(campaign, id),
            ),
        };
        if let Some(way) = dialog.advised() {
            let advice = format!(
                "{} The staff's choice costs {} C-bills.",
                warning.text,
                way.price.total()
            );
            return Some(Self::new(title, advice, button, StepAction::Dialog(dialog)));
        }
        // Borrowing is advised only where a contract depends on it.
        if warning.topic != WarningTopic::Contract || campaign.credit_left() == CBills::ZERO {
            return None;
        }
        let advice = format!("{} Your cash does not reach, so borrow or sell first.", warning.text);
        Some(Self::new("Find money", advice, "Open Finances", Screen::Finances))
    }

    fn signing(campaign: &Campaign) -> Option<Self> {
        if campaign.contract().is_some() || campaign.offers().is_empty() || campaign.force().points() == Points::ZERO {
            return None;
        }
        let words = campaign.vocabulary();
        let title = format!("Choose a {}", words.contract);
        let advice = format!(
            "Salaries leave every month, so find work. Pick an offer, press “{}”, and come back to the Desk for the \
             next step.",
            words.accept
        );
        Some(Self::new(title, advice, "See the offers", Screen::Contracts).at_stage(FirstBattleStage::Sign))
    }

    fn side_work(campaign: &Campaign) -> Option<Self> {
        let mut subcontracts = campaign.offers().iter().filter(|offer| offer.is_subcontract);
        let offer = subcontracts.find(|offer| campaign.price_offer(offer).is_ok_and(|priced| !priced.is_short()))?;
        let title = format!("Weigh up a {}", campaign.vocabulary().subcontract);
        let advice = format!(
            "{} is on offer until the end of the month. Take it, turn it down, or advance and let it lapse.",
            offer.title()
        );
        Some(Self::new(
            title,
            advice,
            "See the offer",
            SessionAction::ShowOffer(offer.id),
        ))
    }

    fn waiting(campaign: &Campaign, warnings: &[Warning]) -> Self {
        let until = "Time will run until a battle, new offers or the end of the work needs you.";
        let (title, advice) = match warnings.first() {
            Some(warning) => ("Carry on, with a warning", warning.text.as_str()),
            None if campaign.contract().is_none() && campaign.journey().is_some() => (
                "You are on your way",
                "Time will run until you land. There are no offers until then.",
            ),
            None => ("All is in order", until),
        };
        let wait = Self::new(title, advice, "Let time pass", SessionAction::AdvanceToDecision);
        if campaign.contract().is_some() {
            wait.at_stage(FirstBattleStage::Wait)
        } else {
            wait
        }
    }
}

fn title_for(topic: WarningTopic) -> &'static str {
    match topic {
        WarningTopic::Organisation => "Put your force in order",
        WarningTopic::Contract => "Make up the required forces",
        WarningTopic::Battle => "See to the battle",
        WarningTopic::Repairs => "See to your machines",
        WarningTopic::People => "Hire whom you lack",
        WarningTopic::Money => "Find money",
    }
}
