//! What is on sale, and at what price.

use std::sync::Arc;

use super::setting::founded;
use crate::campaign::{Campaign, MarketCommand, Refusal};
use crate::money::CBills;
use crate::unit::{Catalogue, Design, Tech, UnitKind};

fn design(chassis: &str) -> &'static Arc<Design> {
    let mut designs = Catalogue::built_in().designs().iter();
    designs.find(|design| design.blueprint().chassis == chassis).unwrap()
}

fn percent_of_list(campaign: &Campaign, chassis: &str) -> i64 {
    let design = design(chassis);
    let price = campaign.price_to_order(design).unwrap();
    (100.0 * price.0 as f64 / design.price().0 as f64).round() as i64
}

#[test]
fn a_design_costs_more_where_it_is_rare_or_foreign() {
    // The Voulge is the Combine's commonest Mek, and the Suns have none. The Dray is seven points below the
    // Commonwealth's commonest, or more.
    let prices = ["DC", "FS"].map(|faction| percent_of_list(&founded(faction, 3025, None), "Voulge"));
    assert_eq!(prices, [100, 250]);
    assert_eq!(percent_of_list(&founded("LA", 3025, None), "Dray"), 150);
}

#[test]
fn mercenaries_buy_a_states_own_designs_at_list_price_on_its_worlds() {
    // Only the Confederation and its allies field the Misericord.
    let prices = ["Luthien", "Sian"].map(|world| percent_of_list(&founded("MERC", 3075, Some(world)), "Misericord"));
    assert_eq!(prices, [250, 100]);
}

#[test]
fn an_order_is_billed_at_the_price_that_was_shown() {
    let mut campaign = founded("FS", 3025, None);
    campaign.set_cash(CBills(100_000_000));
    campaign.must(MarketCommand::Order(Arc::clone(design("Voulge")), None));
    assert_eq!(
        campaign.cash(),
        CBills(100_000_000) - design("Voulge").price().percent(250)
    );
}

#[test]
fn nobody_sells_a_design_before_its_time_or_the_clans_work_far_from_a_clan() {
    let early = founded("MERC", 3025, None);
    assert!(matches!(
        early.price_to_order(design("Spadroon")),
        Err(Refusal::NotYetBuilt { .. })
    ));
    let mut designs = Catalogue::built_in()
        .fielded_in(3025, UnitKind::Mek, Tech::Clan)
        .into_iter();
    let clan_mek = designs.next().unwrap();
    assert_eq!(
        early.price_to_order(clan_mek),
        Err(Refusal::NoClanDealer(clan_mek.name()))
    );
    let price_at = |world| founded("MERC", 3055, Some(world)).price_to_order(clan_mek);
    assert_eq!(price_at("Arc-Royal"), Ok(clan_mek.price().percent(250)));
    assert!(price_at("Taurus").is_err());
}

#[test]
fn markets_and_new_forces_have_only_what_exists_in_that_year() {
    let mut campaign = founded("DC", 3025, None);
    let mut designs: Vec<_> = campaign
        .roster()
        .machines()
        .map(|(_, machine)| machine.design.clone())
        .collect();
    for _ in 0..30 {
        campaign.restock();
        designs.extend(campaign.stock().lots.values().map(|lot| lot.design.clone()));
    }
    assert!(designs.len() > 150);
    for design in designs {
        let blueprint = design.blueprint();
        assert!(
            blueprint.tech == Tech::InnerSphere && blueprint.year <= 3026,
            "{}",
            design.name()
        );
        // The Star League's Meks are lost to the Houses by then.
        assert!(
            !["Acolyte", "Prelate", "Reliquary"].contains(&&*blueprint.chassis),
            "{}",
            design.name()
        );
    }
}

#[test]
fn a_great_hiring_hall_has_twice_the_candidates_and_always_four_offers() {
    let mut at_the_hall = founded("MERC", 3025, Some("Galatea"));
    let elsewhere = founded("MERC", 3025, Some("Tamar"));
    assert_eq!(
        at_the_hall.stock().candidates.len(),
        2 * elsewhere.stock().candidates.len()
    );
    for _ in 0..10 {
        at_the_hall.roll_offers();
        assert_eq!(at_the_hall.offers().len(), 4);
    }
}
