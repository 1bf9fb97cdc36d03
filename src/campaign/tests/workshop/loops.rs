//! No loop of buying, refitting, stripping and selling makes money.

use std::sync::Arc;

use super::*;
use crate::roster::RATES;
use crate::unit::{Design, Draft};

/// A list price is that of the parts times a factor, which is highest for heavy omnis, hovercraft and VTOLs.
const DESIGNS: [&str; 6] = [
    "Aurochs Prime",
    "Sambar Prime",
    "Skua Hovertank",
    "Robberfly Gunship",
    HALBERD,
    "Pipit PP-1",
];
const STEPS: usize = 30;

/// This is net worth with what a machine would regain if the parts that were taken off it were put back. It is never
/// less than net worth, so if no step raises it, no series of steps makes money.
fn potential(campaign: &Campaign) -> CBills {
    let machines = campaign.roster().machines();
    let held_back = machines.filter_map(|(_, machine)| Some(machine.resale? - machine.whole_sale_price()));
    campaign.net_worth() + held_back.sum()
}

fn random_design(campaign: &Campaign, base: &Arc<Design>, dice: &mut Dice) -> Option<Arc<Design>> {
    let mut draft = Draft::of(base, campaign.year()).ok()?;
    for _ in 0..dice.d6() {
        let fitted = dice.pick(draft.items())?.id;
        let location = *dice.pick(&draft.locations())?;
        let shelved = dice.pick(campaign.workshop().store().shelves());
        let shelved = shelved.and_then(|(spare, _)| spare.item());
        // An edit that is refused changes nothing.
        match dice.two_d6() {
            ..=6 => drop(draft.remove(fitted)),
            7 => drop(draft.place(fitted, location)),
            8 if let Some(item) = shelved => drop(draft.add(item)),
            8 | 9 => drop(draft.add(dice.pick(&draft.choices())?.item)),
            10 => drop(draft.set_armor(location, false, dice.two_d6() as u16)),
            _ => drop(draft.set_component(*dice.pick(&draft.component_choices())?)),
        }
    }
    draft.place_all();
    draft.finish("Loop").ok().map(Arc::new)
}

/// Buys it at the lowest price that a market asks. Some have been in a fight since, which is no gain to the player.
fn buy_a_machine(campaign: &mut Campaign, dice: &mut Dice) {
    let design = design(dice.pick(&DESIGNS).unwrap());
    campaign.set_cash(campaign.cash() - design.price().percent(RATES.lowest_market_percent));
    let mut machine = Machine::new(Arc::clone(&design));
    if dice.percent(40) {
        let slots: Vec<_> = design.hittable().iter().collect();
        machine.condition.hit(&design, *dice.pick(&slots).unwrap());
        machine
            .condition
            .set_armor(design.locations().next().unwrap(), false, 0);
    }
    campaign.add_machine(machine, None);
}

fn random_command(campaign: &Campaign, dice: &mut Dice) -> Option<Command> {
    let machines: Vec<_> = campaign.roster().machines().collect();
    let &(id, machine) = dice.pick(&machines)?;
    let spares: Vec<_> = Spare::all_in(&machine.design).collect();
    let workshop = campaign.workshop();
    Some(match dice.two_d6() {
        2 => MarketCommand::Sell(id).into(),
        3 => WorkshopCommand::Strip(id).into(),
        4 => WorkshopCommand::Cancel(dice.pick(workshop.orders())?.id()).into(),
        5 => {
            let mut designs = DESIGNS.into_iter().map(design);
            let stock = designs.find(|stock| stock.blueprint().chassis == machine.design.blueprint().chassis)?;
            WorkshopCommand::Refit(id, stock).into()
        }
        6..=9 => WorkshopCommand::Refit(id, random_design(campaign, &machine.design, dice)?).into(),
        10 => WorkshopCommand::BuySpares(*dice.pick(&spares)?, 1).into(),
        _ => WorkshopCommand::SellSpares(dice.pick(workshop.store().shelves())?.0, 1).into(),
    })
}

#[test]
fn no_step_of_buying_refitting_stripping_or_selling_makes_money() {
    // A Clan can buy the most, and on an industrial world it can do every class of refit.
    let mut empty = force_of("CW", &[(UnitKind::Mek, 5)]);
    empty.live.setting.location = company(1).location().clone();
    for id in Vec::from_iter(empty.roster().machines().map(|(id, _)| id)) {
        empty.remove_machine(id);
    }
    let start = CBills(500_000_000);
    empty.set_cash(start);
    assert_eq!(empty.worksite(), Worksite::Industrial);
    let mut news = Vec::new();
    for seed in 0..if is_full_sweep() { 1_000 } else { 30 } {
        let mut dice = Dice::new(Seed(seed));
        let mut campaign = empty.clone();
        for step in 0..STEPS {
            let before = potential(&campaign);
            if campaign.roster().machines().count() < 2 {
                buy_a_machine(&mut campaign, &mut dice);
            } else if let Some(command) = random_command(&campaign, &mut dice) {
                campaign.apply(command).ok();
            }
            // The calendar stands still, so that no salary hides a gain.
            for _ in 0..dice.two_d6() {
                campaign.run_workshop();
                assert!(potential(&campaign) <= before, "seed {seed}, step {step}");
            }
            assert_eq!(campaign.audit(), Ok(()), "seed {seed}, step {step}");
        }
        campaign.sell_off_workshop();
        assert!(campaign.cash() + campaign.roster().sale_value() <= start, "seed {seed}");
        news.extend(campaign.history.journal);
    }
    let times = |words| news.iter().filter(|entry| entry.text.contains(words)).count();
    assert!(times("is refitted") >= 100 && times("is stripped") >= 10);
}
