use super::*;
use crate::campaign::{BattleResult, Charter, ForceSize};
use crate::dice::Seed;
use crate::money::Account;

#[test]
fn the_staff_signs_fights_and_repairs_for_every_organisation() {
    for (faction, size) in
        [("MERC", ForceSize::Company), ("CW", ForceSize::Company), ("CS", ForceSize::Lance), ("MH", ForceSize::Lance)]
    {
        let mut campaign = Charter::new("Staffed", faction.parse().unwrap(), size, Seed(2)).found().unwrap();
        let end = campaign.date() + 26.months();
        play(&mut campaign, 26, || {}).unwrap();
        let history = campaign.history();
        assert_eq!((campaign.date(), campaign.audit()), (end, Ok(())));
        assert!(
            !history.contracts.is_empty() && history.battles.iter().any(|it| it.result == BattleResult::Victory),
            "{faction}"
        );
        for account in [Account::ContractPay, Account::Salaries, Account::Repairs] {
            assert!(history.ledger.entries().iter().any(|entry| entry.account == account), "{faction} {account}");
        }
    }
}
