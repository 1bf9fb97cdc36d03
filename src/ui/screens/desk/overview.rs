//! What the Desk and the frame round it show. It is worked out when the campaign changes, so that a frame's own work
//! does not grow with the force or its history.

use crate::campaign::{BattleResult, Campaign, Command, ContractCommand, long_date};
use crate::force::{Points, Toe};
use crate::money::CBills;
use crate::report::{self, Warning, count};
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::screen::Screen;
use crate::ui::widgets::{C_BILLS, POINTS, Tile};

pub struct Overview {
    pub warnings: Vec<Warning>,
    pub monthly_costs: CBills,
    pub months_of_cash: Option<i64>,
    pub(super) next: NextStep,
    /// They show the cash, the contract, the forces and the battles.
    pub(super) tiles: [Tile; 4],
    pub(super) is_short: bool,
}

pub(super) struct NextStep {
    pub title: String,
    pub advice: String,
    pub button: &'static str,
    pub action: SessionAction,
    pub stage: Option<FirstBattleStage>,
}

/// The steps that lead a newcomer to a first battle, with the numbers that the Desk gives them.
#[derive(Clone, Copy, strum::EnumCount)]
pub(super) enum FirstBattleStage {
    Sign = 1,
    Assign,
    Wait,
    Fight,
}

impl Overview {
    pub fn of(campaign: &Campaign) -> Self {
        let monthly_costs = campaign.monthly_costs();
        let cash = Tile::new(campaign.cash(), format!("C-bills; {monthly_costs} leave each month")).explained(C_BILLS);
        let battles_with = |result| {
            campaign
                .history()
                .battles
                .iter()
                .filter(|battle| battle.result == result)
                .count()
        };
        let battles = Tile::new(
            format!("{} won", battles_with(BattleResult::Victory)),
            format!(
                "{} lost, {} drawn",
                battles_with(BattleResult::Defeat),
                battles_with(BattleResult::Draw)
            ),
        );
        let [contract, forces] = work_tiles(campaign);
        Self {
            warnings: report::warnings(campaign),
            monthly_costs,
            months_of_cash: campaign.months_of_cash(),
            next: NextStep::of(campaign),
            tiles: [cash, contract, forces.explained(POINTS), battles],
            is_short: campaign
                .contract()
                .is_some_and(|contract| campaign.fulfilment(contract).short > 0),
        }
    }
}

fn work_tiles(campaign: &Campaign) -> [Tile; 2] {
    let Some(contract) = campaign.contract() else {
        let whole = campaign.force().strengths().remove(&Toe::ROOT).unwrap_or_default();
        let offers = count(campaign.priced_offers().len(), "offer") + " this month";
        return [
            Tile::new(format!("No {}", campaign.vocabulary().contract), offers),
            Tile::new(
                format!("{} of {} ready", whole.ready, whole.units),
                format!("{} points", whole.points),
            ),
        ];
    };
    let fulfilment = campaign.fulfilment(contract);
    [
        Tile::new(
            format!("Score {:+}", contract.score),
            format!("until {}", long_date(contract.end())),
        )
        .explained(format!(
            "{}. It succeeds with a score of 0 or more.",
            contract.offer.title()
        )),
        Tile::new(
            format!("{} of {} points", fulfilment.ready, fulfilment.needed),
            "assigned and ready, against required",
        ),
    ]
}

impl NextStep {
    fn new(title: impl Into<String>, advice: impl Into<String>, button: &'static str, action: SessionAction) -> Self {
        Self {
            title: title.into(),
            advice: advice.into(),
            button,
            action,
            stage: None,
        }
    }

    fn at_stage(self, stage: FirstBattleStage) -> Self {
        Self {
            stage: Some(stage),
            ..self
        }
    }

    fn of(campaign: &Campaign) -> Self {
        let formations = &campaign.organisation().base().plural;
        let words = campaign.vocabulary();
        if campaign.is_bankrupt() {
            let advice = "The receivers will settle your debts, and leave you enough to begin again.";
            Self::new(
                "You are bankrupt",
                advice,
                "Open Finances",
                SessionAction::Go(Screen::Finances),
            )
        } else if campaign.pending_salvage().is_some() {
            let advice = "You hold the field. Claim wrecks within your share, or leave them.";
            let debrief = SessionAction::ShowBattle(campaign.history().battles.len().saturating_sub(1));
            Self::new(
                format!("Pick your {}", words.salvage),
                advice,
                "Go to the debrief",
                debrief,
            )
        } else if let Some(battle) = campaign.pending_battle() {
            let advice = format!("See what you face, tick the {formations} to send, and press “Fight”, or decline.");
            let title = format!("The enemy is at {}", battle.place);
            Self::new(title, advice, "Go to the briefing", SessionAction::Go(Screen::Battles))
                .at_stage(FirstBattleStage::Fight)
        } else if campaign.is_failing() {
            let advice = "Borrow against your machines or sell one, before your creditors close in.";
            Self::new(
                "Find money",
                advice,
                "Open Finances",
                SessionAction::Go(Screen::Finances),
            )
        } else if campaign.force().points() == Points::ZERO && campaign.contract().is_none() {
            let advice = "Employers count the units in your combat formations, and there are none.";
            Self::new("Build a force", advice, "Open the TO&E", SessionAction::Go(Screen::Toe))
        } else if campaign
            .check(&Command::Contract(ContractCommand::AssignEnough))
            .is_ok()
        {
            let advice = format!(
                "Battles come to the {formations} that you assign, and the rest are your reserve. Press “Assign \
                 enough” \
                 to have them picked for you."
            );
            let title = format!("Assign forces to the {}", words.contract);
            Self::new(title, advice, "Assign forces", SessionAction::Go(Screen::Contracts))
                .at_stage(FirstBattleStage::Assign)
        } else if campaign.roster().awaiting_repair().next().is_some() {
            let advice = "Damage stays until you order it put right, which takes money and days.";
            Self::new(
                "Repair your machines",
                advice,
                "Open the workshop",
                SessionAction::Go(Screen::Repairs),
            )
        } else if campaign.contract().is_none() && !campaign.priced_offers().is_empty() {
            let advice = format!(
                "Salaries leave every month, so find work. Pick an offer, press “{}”, and come back to the Desk for \
                 the \
                 next step.",
                words.accept
            );
            let title = format!("Choose a {}", words.contract);
            Self::new(title, advice, "See the offers", SessionAction::Go(Screen::Contracts))
                .at_stage(FirstBattleStage::Sign)
        } else {
            let advice = "Time will run until a battle, new offers or the end of the work needs you.";
            let wait = Self::new(
                "All is in order",
                advice,
                "Let time pass",
                SessionAction::AdvanceToDecision,
            );
            if campaign.contract().is_some() {
                wait.at_stage(FirstBattleStage::Wait)
            } else {
                wait
            }
        }
    }
}
