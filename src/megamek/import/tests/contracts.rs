use super::*;
use crate::contract::{Clauses, CommandRights, Morale, SalvageClause, SupportClause};
use crate::unit::Experience;

const STEPPED: &str = include_str!("../../../../tests/fixtures/megamek/new-contract-block.cpnx");
const MID_MONTH: &str = include_str!("../../../../tests/fixtures/megamek/month-paid-twice.cpnx");
const EXTENDED: &str = include_str!("../../../../tests/fixtures/megamek/extended-contract.cpnx");

/// The payments that are still to come, in C-bills.
fn payments_due(text: &str) -> Vec<i64> {
    let campaign = campaign(text);
    let payments = campaign.contract().unwrap().payments();
    payments
        .filter(|&(date, _)| date > campaign.date())
        .map(|(_, amount)| amount.0)
        .collect()
}

#[test]
fn a_contract_keeps_its_dates_clauses_and_monthly_pay() {
    let herons = campaign(HERONS);
    let contract = herons.contract().unwrap();
    let offer = &contract.offer;
    let lance = herons.toe().formation_of(unit(&herons, "Halberd").0).unwrap();
    assert_eq!(
        (&*offer.title(), &*offer.employer.key, &*offer.enemy.key),
        ("Riot duty on Tern Rock", "FS", "DC")
    );
    assert_eq!(
        (contract.start(), contract.end()),
        (date(3031, 1, 10), date(3031, 7, 10))
    );
    assert_eq!(
        (offer.enemy_experience, herons.operation(offer.id).unwrap().morale()),
        (Experience::Veteran, Morale::Weakened)
    );
    assert_eq!(
        offer.clauses,
        Clauses {
            command: CommandRights::Liaison,
            salvage: SalvageClause::Share(40),
            support: SupportClause::Costs(60),
            transport: 35
        }
    );
    // 2,400,000 and 300,000, less the fee and the advance, in six parts.
    assert!(contract.payments().all(|(_, amount)| amount == CBills(400_000)));
    assert!(
        contract.assigned.contains_key(&lance) && herons.fulfilment(contract).short == 0 && herons.offers().is_empty()
    );

    for today in ["3028-01-10", "3030-09-01", "3031-01-09"] {
        let early = campaign(herons_with(&[("3031-03-15", today)]));
        let contract = early.contract().unwrap();
        assert!(contract.signed <= early.date() && contract.start() == date(3031, 1, 10));
    }
}

#[test]
fn a_contract_that_cannot_be_carried_says_why() {
    for (changes, why) in [
        (&[("3031-03-15", "3031-07-10")][..], "its time has run out"),
        (&[("3031-03-15", "3028-01-09")], "it begins more than 3 years from now"),
        (
            &[(">FS<", ">XYZ<"), ("Federated Suns", "A baron")],
            "does not know its employer, \"A baron\"",
        ),
        (
            &[("<startDate>3031-01-10</startDate>", "")],
            "it is a mission, with no dates or pay",
        ),
        (&[("2400000 CSB", "lots")], "\"lots\" is not a sum of money"),
        (
            &[
                ("<name>Beak", "<forceType>1</forceType><name>Beak"),
                ("Force>true", "Force>false"),
            ],
            "scores points",
        ),
    ] {
        let import = read(herons_with(changes)).unwrap();
        assert!(
            import.notes().iter().any(|note| note.contains(why)),
            "{why}: {:?}",
            import.notes()
        );
        assert!(import.transfer.create().unwrap().contract().is_none());
    }
    let odd = read(herons_with(&[(">DC<", ">XYZ<"), ("RIOT_DUTY", "BAKING")])).unwrap();
    let offer = odd.transfer.create().unwrap().contract().unwrap().offer.clone();
    assert_eq!(
        (&*offer.title(), &*offer.enemy.key, odd.notes.len()),
        ("Security duty on Tern Rock", "PIR", 3)
    );
}

#[test]
fn a_contract_of_the_newest_layout_is_carried_from_either_place() {
    let (before, rest) = STEPPED.split_once("<contracts>").unwrap();
    let (block, after) = rest.split_once("</contracts>").unwrap();
    let within_info = before.replace("</info>", &format!("<contracts>{block}</contracts></info>")) + after;
    for text in [STEPPED, &within_info] {
        let herons = campaign(text);
        let contract = herons.contract().unwrap();
        assert_eq!(contract.offer.title(), "Garrison duty on Farhaven");
        assert_eq!(contract.offer.employer.key, "FS");
        assert_eq!(contract.offer.enemy.key, "DC");
        assert_eq!(contract.end(), date(3031, 2, 1));
        assert_eq!(payments_due(text), [900_000; 11]);
    }
    let finished = campaign(rewritten(
        STEPPED,
        &[("<missionStatus>ACTIVE", "<missionStatus>SUCCESS")],
    ));
    assert!(finished.contract().is_none());
}

#[test]
fn each_step_gives_the_clauses_of_its_row() {
    for (step, command, salvage, support, transport) in [
        (
            "ONE",
            CommandRights::Integrated,
            SalvageClause::Share(0),
            SupportClause::Costs(0),
            0,
        ),
        (
            "THREE",
            CommandRights::Integrated,
            SalvageClause::Exchange(25),
            SupportClause::Costs(40),
            0,
        ),
        (
            "FIVE",
            CommandRights::House,
            SalvageClause::Share(20),
            SupportClause::Costs(70),
            0,
        ),
        (
            "SEVEN",
            CommandRights::House,
            SalvageClause::Share(40),
            SupportClause::Costs(90),
            50,
        ),
        (
            "TEN",
            CommandRights::Liaison,
            SalvageClause::Share(70),
            SupportClause::Losses(20),
            100,
        ),
        (
            "FOURTEEN",
            CommandRights::Independent,
            SalvageClause::Share(100),
            SupportClause::Losses(75),
            100,
        ),
    ] {
        let herons = campaign(rewritten(STEPPED, &[("SEVEN", step)]));
        assert_eq!(
            herons.contract().unwrap().offer.clauses,
            Clauses {
                command,
                salvage,
                support,
                transport
            }
        );
    }
    let unknown = read(rewritten(STEPPED, &[("SEVEN", "TWENTY")])).unwrap();
    assert!(unknown.notes[0].ends_with("\"STEP_TWENTY\" is not a step of a contract's terms."));
}

/// The contract runs from 15 February to 15 May, and MekHQ pays on 1 March, 1 April and 1 May.
#[test]
fn a_month_that_mekhq_has_paid_is_not_paid_again() {
    for (today, payments) in [
        ("3030-02-01", 3),
        ("3030-02-28", 3),
        ("3030-03-01", 2),
        ("3030-03-10", 2),
        ("3030-03-15", 2),
        ("3030-03-31", 2),
        ("3030-04-01", 1),
        ("3030-05-01", 0),
    ] {
        let text = MID_MONTH.replace("3030-03-10", today);
        assert_eq!(payments_due(&text), vec![1_000_000; payments], "{today}");
        let herons = campaign(&*text);
        let contract = herons.contract().unwrap();
        let to_come = contract.quote.pay.total() - contract.accounts.pay;
        assert_eq!(to_come, CBills(1_000_000 * payments as i64), "{today}");
        assert_eq!(contract.end(), date(3030, 5, 15));
    }
    // This one runs from the 20th, and MekHQ has paid on 1 March.
    let stepped = rewritten(STEPPED, &[("-02-01<", "-02-20<")]);
    assert_eq!(payments_due(&stepped), [900_000; 11]);
}

#[test]
fn a_contract_whose_length_has_changed_keeps_its_monthly_pay() {
    // An extension pays half as much again as the base pay of 4,000,000 for three months.
    assert_eq!(payments_due(EXTENDED), [2_000_000; 3]);
    // Otherwise each month brings a third of what was left after the advance of 1,000,000.
    let lengthened = rewritten(EXTENDED, &[("<extensionLength>3</extensionLength>", "")]);
    assert_eq!(payments_due(&lengthened), [1_000_000; 3]);
    let shortened = rewritten(&lengthened, &[("<nMonths>3", "<nMonths>12")]);
    assert_eq!(payments_due(&shortened), [250_000; 3]);
}
