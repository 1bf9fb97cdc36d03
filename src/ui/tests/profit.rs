//! Profit is the change in net worth, in the debrief, on a contract's books and in History.

use super::driver::{OfferTerms, Window, number};
use crate::campaign::{Command, MarketCommand};

fn net_worth(window: &mut Window) -> i64 {
    window.go("Finances");
    window.sum_above("net worth")
}

#[test]
fn the_debrief_and_history_follow_net_worth_through_a_loss_and_its_replacement() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    let at_founding = net_worth(&mut window);
    window.go("Contracts");
    window.sign();
    window.click("Alpha Lance");
    window.advance_to_battle();
    let before_battle = net_worth(&mut window);
    window.go("Battles");
    window.begin_result("Victory");
    window.give_fate(0, "Blown apart by an explosion");
    window.click("Apply the result");
    let of_battle = window.sum_beside("Profit of the battle");
    assert!(of_battle < 0 && of_battle == net_worth(&mut window) - before_battle);

    let campaign = window.snapshot();
    let (&id, lot) = campaign.stock().lots.iter().min_by_key(|(_, lot)| lot.price).unwrap();
    let before_buying = net_worth(&mut window);
    window.request(Command::Market(MarketCommand::Buy(id, None)));
    let mark_up = net_worth(&mut window) - before_buying;
    assert!(-lot.price.0 < mark_up && mark_up < 0);
    window.serve_out("Victory");
    let result = net_worth(&mut window) - at_founding;
    window.go("History");
    assert_eq!(number(&window.cells(0)[5]), Some(result));
    assert_eq!(window.sum_beside("Bought above resale"), mark_up);

    window.advance_until("A new month has brought new offers", |_| {});
    let change = net_worth(&mut window) - at_founding;
    window.go("History");
    assert_eq!(window.sum_beside("Between jobs"), change - result);
    assert_eq!(window.sum_beside("Change in net worth"), change);
}
