use super::*;

const STEPPED: &str = include_str!("../../../../tests/fixtures/megamek/new-contract-block.cpnx");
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
        ("ONE", Rights::Integrated, Salvage::Share(0), Support::Costs(0), 0),
        (
            "THREE",
            Rights::Integrated,
            Salvage::Exchange(25),
            Support::Costs(40),
            0,
        ),
        ("FIVE", Rights::House, Salvage::Share(20), Support::Costs(70), 0),
        ("SEVEN", Rights::House, Salvage::Share(40), Support::Costs(90), 50),
        ("TEN", Rights::Liaison, Salvage::Share(70), Support::Losses(20), 100),
        (
            "FOURTEEN",
            Rights::Independent,
            Salvage::Share(100),
            Support::Losses(75),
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
