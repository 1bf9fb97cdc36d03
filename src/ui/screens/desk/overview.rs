//! What the Desk and the frame round it show. It is worked out when the campaign changes, so that a frame's own work
//! does not grow with the force or its history.

use super::next_step::NextStep;
use super::sightings::Sightings;
use crate::campaign::{BattleResult, Campaign, long_date};
use crate::force::Points;
use crate::money::CBills;
use crate::report::{self, Warning, count};
use crate::ui::widgets::{C_BILLS, POINTS, SUCCESS, Tile};

pub struct Overview {
    pub warnings: Vec<Warning>,
    pub monthly_costs: CBills,
    pub months_of_cash: Option<i64>,
    pub(super) next: NextStep,
    pub(super) sightings: Vec<Sightings>,
    /// They show the cash, the contract, the forces and the battles.
    pub(super) tiles: [Tile; 4],
    pub(super) is_short: bool,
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
        let warnings = report::warnings(campaign);
        Self {
            monthly_costs,
            months_of_cash: campaign.months_of_cash(),
            next: NextStep::of(campaign, &warnings),
            warnings,
            sightings: Sightings::all(campaign),
            tiles: [cash, contract, forces.explained(POINTS), battles],
            is_short: campaign
                .contract()
                .is_some_and(|contract| campaign.coming_shortfall(contract).is_some()),
        }
    }
}

fn work_tiles(campaign: &Campaign) -> [Tile; 2] {
    let Some(contract) = campaign.contract() else {
        let force = campaign.force();
        let units: Vec<_> = force
            .toe
            .all()
            .flat_map(|(_, formation)| force.members(formation))
            .collect();
        let ready = units
            .iter()
            .filter(|(_, machine)| force.fitness(machine).is_ok())
            .count();
        let points = force.points();
        // A force that has no points is offered nothing.
        let offered = if points == Points::ZERO {
            0
        } else {
            campaign.offers().len()
        };
        let offers = match campaign.journey() {
            Some(journey) => format!("on the way to {}", journey.to),
            None => format!("{} on {}", count(offered, "offer"), campaign.location()),
        };
        return [
            Tile::new(format!("No {}", campaign.vocabulary().contract), offers),
            Tile::new(format!("{ready} of {} ready", units.len()), format!("{points} points")),
        ];
    };
    let fulfilment = campaign.fulfilment(contract);
    [
        Tile::new(
            format!("Score {:+}", contract.score),
            format!("until {}", long_date(contract.end())),
        )
        .explained(format!("{}. {SUCCESS}", contract.offer.title())),
        Tile::new(
            format!("{} of {} points", fulfilment.ready, fulfilment.needed),
            "assigned and ready, against required",
        ),
    ]
}
