//! The enemy's wrecks.

use super::driver::{OfferTerms, Window, number};
use crate::contract::{SalvageClause, TERMS};
use crate::money::CBills;

/// Every enemy is left on the field, unable to move.
fn strand_the_enemy(window: &mut Window, result: &str) {
    window.go("Battles");
    window.begin_result(result);
    for row in window.enemy_rows() {
        window.give_fate(row, "Unable to move");
    }
    window.click("Apply the result");
}

/// Returns what each wreck would sell for, while none is claimed.
fn values(window: &Window) -> Vec<i64> {
    window
        .lines("Claim the ")
        .iter()
        .map(|line| number(&line[line.len() - 2]).unwrap())
        .collect()
}

#[test]
fn wrecks_are_picked_within_the_running_share_and_go_to_the_hangar() {
    let mut window = Window::briefed(OfferTerms {
        salvage: SalvageClause::Share(50),
        ..OfferTerms::PLAIN
    });
    strand_the_enemy(&mut window, "Victory");
    let values = values(&window);
    let names = window.controls("Claim the ");
    let cash = window.cash();
    let mut room = window.sum_above("C-bills left to claim");
    let mut taken = Vec::new();
    assert!(room.abs_diff(values.iter().sum::<i64>() / 2) <= 1 && window.is_disabled("Advance to next decision"));
    for (index, &value) in values.iter().enumerate() {
        if value <= room {
            window.click_nth("Claim the ", index);
            room -= value;
            taken.push(names[index].replace("Claim the ", ""));
        }
        assert_eq!(
            window.sum_above("C-bills left to claim"),
            room,
            "wreck {index} of {values:?}"
        );
    }
    assert!((1..values.len()).contains(&taken.len()), "{taken:?}");
    window.assert_shows(&["A share that you do not use is paid in cash when the contract ends."]);
    window.click("Continue");
    window.go("Desk");
    assert!(window.texts("was taken as salvage").len() == taken.len() && window.cash() == cash);
    assert!(!window.is_disabled("Advance to next decision"));
    window.go("TO&E");
    assert!(taken.iter().all(|name| !window.controls(name).is_empty()), "{taken:?}");
    let campaign = window.snapshot();
    let hangar = campaign.toe().hangar(campaign.roster()).into_iter();
    let in_hangar: Vec<_> = hangar.map(|id| campaign.roster().machine(id).unwrap()).collect();
    assert!(in_hangar.len() == taken.len() && in_hangar.iter().all(|machine| machine.crew().is_none()));
}

#[test]
fn a_wreck_beyond_the_share_is_bought_out_for_the_price_that_was_shown() {
    let mut window = Window::briefed(OfferTerms {
        salvage: SalvageClause::Share(10),
        ..OfferTerms::PLAIN
    });
    window.change_campaign(|campaign| {
        let books = &mut campaign.rigged_contract().accounts;
        books.salvage_taken = CBills(90_000_000);
        books.salvage_found = CBills(90_000_000);
    });
    strand_the_enemy(&mut window, "Victory");
    assert!(window.sum_above("C-bills left to claim") == 0 && window.shows("running share, of 10% allowed"));
    let price = CBills(values(&window)[0]).percent(TERMS.buy_out);
    assert_eq!(window.lines("Claim the ")[0].last(), Some(&price.to_string()));
    let cash = window.cash();
    window.click_nth("Claim the ", 0);
    assert_eq!(window.sum_above("C-bills to buy out"), price.0);
    window.click(&format!("Continue, and pay {price}"));
    assert_eq!(window.cash(), cash - price.0);
    assert!(!window.is_disabled("Advance to next decision"));
}

#[test]
fn salvage_in_cash_pays_its_share_of_the_wrecks_and_a_field_that_is_not_held_gives_none() {
    let mut window = Window::briefed(OfferTerms {
        salvage: SalvageClause::Share(50),
        ..OfferTerms::PLAIN
    });
    let cash = window.cash();
    let mut paid_in_cash = window.snapshot();
    paid_in_cash.rigged_contract().offer.clauses.salvage = SalvageClause::Exchange(10);
    strand_the_enemy(&mut window, "Victory");
    let worth: i64 = values(&window).iter().sum();
    assert!(worth > 0);
    for (result, due) in [("Victory", worth / 10), ("Draw", 0)] {
        window.snapshot();
        window.load(&paid_in_cash);
        strand_the_enemy(&mut window, result);
        let paid = window.sum_above("cover and salvage");
        assert!(
            paid.abs_diff(due) <= 1 && window.cash() == cash + paid,
            "{result}: {paid} of {worth}"
        );
        assert!(window.controls("Claim the ").is_empty() && !window.is_disabled("Advance to next decision"));
    }
}

#[test]
fn a_wreck_that_is_ticked_for_stripping_is_claimed_and_joins_the_workshops_line() {
    let mut window = Window::briefed(OfferTerms {
        salvage: SalvageClause::Share(100),
        ..OfferTerms::PLAIN
    });
    strand_the_enemy(&mut window, "Victory");
    let claim = window.controls("Claim the ").remove(0);
    window.click_nth("Strip", 0);
    window.click("Continue");
    window.go("Repairs");
    assert_eq!(window.cells(0)[..2], [&claim.replace("Claim the ", ""), "Strip"]);
}
