//! Each price is shown before it is paid: of negotiating, of a reserve, of a lost battle and of a bid.

use strum::IntoEnumIterator;

use super::driver::{OfferTerms, Window, example, number, numbers};
use super::operation::{TWO_SECTORS, landed, sector_name};
use crate::campaign::{Campaign, Command, ContractCommand, ForceSize, NewCampaign};
use crate::contract::{Bid, Clause, SalvageClause, SupportClause, TERMS};
use crate::dice::Seed;
use crate::operation::BattleCause;

const QUIET: OfferTerms = OfferTerms {
    battle_chance: 0,
    ..OfferTerms::PLAIN
};

/// Opens the briefing of a battle in the first sector. `more` can add to the war before that.
fn briefed(mut campaign: Campaign, more: impl FnOnce(&mut Campaign)) -> Window {
    campaign.rig_sighting(0, 1, BattleCause::Attack);
    more(&mut campaign);
    campaign.apply(Command::AdvanceDay).unwrap();
    let mut window = Window::with_campaign(&campaign);
    window.go("Battles");
    window
}

fn clan_with_a_trial(terms: OfferTerms) -> Campaign {
    let clan = NewCampaign::new("Harrow Lancers", "CW".parse().unwrap(), ForceSize::Company, Seed(1));
    let mut campaign = clan.create().unwrap();
    terms.write_into(&mut campaign.rigged_offers()[0]);
    campaign
}

#[test]
fn an_offer_states_its_goal_and_its_whole_enemy() {
    let mut window = Window::offered(TWO_SECTORS);
    let campaign = window.snapshot();
    let priced = campaign.priced_offers().remove(0);
    window.go("Contracts");
    window.assert_shows(&["Hold 2 sectors on the last day"]);
    window.click("Terms");
    let figures = |label| numbers(&window.lines(label).pop().unwrap()[1..].join(" "));
    assert_eq!(figures("Sectors")[0], 2);
    assert_eq!(
        figures("Battles to expect")[0],
        priced.offer.battles_to_expect(&priced.quote.requirement) as i64
    );
    let whole = priced.offer.whole_enemy_value(&priced.quote);
    assert_eq!(
        figures("The whole enemy")[..2],
        [priced.offer.enemy_formations(2) as i64, whole.0.into()]
    );
    window.assert_shows(&[&format!("your reach is {}", campaign.reach())]);
}

#[test]
fn a_try_at_a_clause_gives_up_the_pay_that_stood_beside_it() {
    let mut window = Window::offered(OfferTerms {
        salvage: SalvageClause::Share(40),
        support: SupportClause::Costs(40),
        ..QUIET
    });
    window.go("Contracts");
    let before = window.sum_beside("Profit before losses");
    window.click("Negotiate…");
    // With no battles, no salvage could repay a try at that clause.
    let line = window.lines("Better: 50%").remove(0);
    // The line may also hold text of the screen behind the dialog.
    assert!(line.iter().any(|cell| cell.starts_with("Leave it")), "{line:?}");
    assert_eq!(window.texts(" it, ").len(), Clause::iter().count());
    let price = line.iter().find_map(|cell| number(cell)).unwrap();
    window.click_each(&["Try Salvage", "Done"]);
    assert!(price > 0 && window.sum_beside("Profit before losses") == before - price);
}

#[test]
fn a_reserve_shows_its_fee_and_the_battles_that_it_would_miss() {
    let campaign = landed(example(), TWO_SECTORS);
    let mut window = briefed(campaign.clone(), |campaign| {
        campaign.rig_sighting(1, TERMS.days_spent, BattleCause::Attack);
        campaign.rig_sighting(1, TERMS.days_spent + 1, BattleCause::Attack);
    });
    let days = TERMS.days_spent - 1;
    window.assert_shows(&[&format!(
        "It would miss the battle at {} in {days} days.",
        sector_name(&campaign, 1)
    )]);
    let fee = numbers(&window.text("can fight · fee")).pop().unwrap();
    window.click("Deploy Charlie Lance");
    window.hover("Fight");
    assert!(fee > 0 && numbers(&window.text("Costs ")) == [fee]);
    let cash = window.cash();
    window.begin_result("Draw");
    window.click("Apply the result");
    assert_eq!(window.cash(), cash - fee);
}

#[test]
fn the_briefing_says_what_a_loss_or_declining_does_to_the_sector_and_the_goal() {
    let campaign = landed(example(), TWO_SECTORS);
    let place = sector_name(&campaign, 0);
    let mut window = briefed(campaign, |_| {});
    let loss = format!("The enemy takes {place}. Goal: 1 held, 2 needed.");
    window.assert_shows(&[&format!("You keep {place}."), &loss]);
    window.click("Decline…");
    assert!(window.texts("You are docked").last().unwrap().ends_with(&loss));
    window.click("Decline");
    window.go("Operation");
    window.assert_shows(&["1 held, 2 needed"]);
}

#[test]
fn a_clan_commander_sees_the_pay_the_honour_and_the_odds_of_each_bid() {
    let mut window = Window::offered(QUIET);
    window.go("Contracts");
    assert!(window.controls("Bid").is_empty());

    let campaign = clan_with_a_trial(QUIET);
    let bid = Bid::all().last().unwrap();
    let name = format!("{} points", bid.points(campaign.organisation().base()));
    let mut window = Window::with_campaign(&campaign);
    window.go("Trials");
    window.click("Bid…");
    assert_eq!(window.controls("Choose ").len(), Bid::all().count());
    let line = |window: &Window, name: &str| window.lines(name).pop().unwrap();
    window.wait_until("the odds", |window| {
        line(window, &name).iter().any(|cell| cell.ends_with('%'))
    });
    let [plain, bold] = ["No bid", &name].map(|name| line(&window, name));
    assert!(number(&bold[1]) > number(&plain[1]), "{bold:?} against {plain:?}");
    assert!(bold.contains(&format!("+{}", bid.reward().honour)), "{bold:?}");
    window.click(&format!("Choose {name}"));
    let campaign = window.snapshot();
    let priced = campaign.priced_offers().remove(0);
    assert_eq!(priced.offer.bid, Some(bid));
    assert!(bold.contains(&priced.quote.pay.total().to_string()), "{bold:?}");
    assert!(!window.is_disabled(&format!("Bid: {name}…")));
}

#[test]
fn the_briefing_names_the_units_that_a_bid_leaves_out() {
    let mut campaign = clan_with_a_trial(TWO_SECTORS);
    let id = campaign.offers()[0].id;
    campaign.apply(ContractCommand::Bid(id, Bid::all().last())).unwrap();
    let mut window = briefed(landed(campaign, TWO_SECTORS), |_| {});
    let campaign = window.snapshot();
    let sent = campaign.sent_units();
    let (_, formation) = campaign.deployed_formations().next().unwrap();
    let left_out = campaign.fighting_units(formation).filter(|(id, _)| !sent.contains(id));
    let names: Vec<_> = left_out.map(|(_, machine)| machine.design.name()).collect();
    assert!(!names.is_empty());
    window.assert_shows(&[
        &format!("These are left out: {}.", names.join(", ")),
        &format!("{} units, BV {}", sent.len(), campaign.deployed_value()),
    ]);
}
