use super::*;
use crate::campaign::tests::company;
use crate::campaign::{Command, GameMasterEdit, OptionsCommand, ToeCommand};
use crate::roster::Trade;
use crate::unit::Experience;

fn rows(text: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .collect::<Result<_, _>>()
        .unwrap()
}

#[test]
fn a_name_stays_text_in_its_one_cell() {
    for (name, cell) in [
        ("=SUM(A1:A9)", "'=SUM(A1:A9)"),
        ("+1", "'+1"),
        ("007", "007"),
        ("1e5", "1e5"),
        ("NaN", "NaN"),
        ("-2+3", "'-2+3"),
        ("@cmd", "'@cmd"),
        ("\tTab", "'\tTab"),
        ("  =1+1", "'  =1+1"),
        ("\0=1+1", "' =1+1"),
        ("Zoë \"Ж\" <b>&, of; =two\nlines", "Zoë \"Ж\" <b>&, of; =two\nlines"),
    ] {
        let written = table(&[("Name", &CsvCell::text), ("Next", &|_| CsvCell::number(-7))], [name]);
        assert!(written.ends_with("\",-7\n"), "{written}");
        assert_eq!(rows(&written)[0]["Name"], cell);
    }
}

#[test]
fn the_roster_has_a_row_for_each_unit_and_each_person() {
    let mut campaign = company(1);
    let (lance, _) = campaign.toe().combat_formations().next().unwrap();
    let doctor = Person::new("=Doc".into(), Trade::Doctor, Experience::Regular);
    for command in [
        Command::Toe(ToeCommand::Rename(lance, "@Home".into())),
        Command::Options(OptionsCommand::SetGameMaster(true)),
        Command::Master(GameMasterEdit::AddPerson(doctor)),
    ] {
        campaign.apply(command).unwrap();
    }
    let units = rows(&CsvSheet::Units.text(&campaign));
    let people = rows(&CsvSheet::People.text(&campaign));
    assert_eq!(
        (
            units.len(),
            units.iter().filter(|row| row["Formation"] == "'@Home").count()
        ),
        (12, 4)
    );
    for (row, (_, machine)) in units.iter().zip(campaign.roster().machines()) {
        assert_eq!(row["List price"].parse(), Ok(machine.design.price().0));
        let pilot = people.iter().find(|person| person["Name"] == row["Pilot"]).unwrap();
        assert_eq!(
            (&pilot["Machine"], &pilot["Gunnery"]),
            (&machine.design.name(), &row["Gunnery"])
        );
    }
    let last = people.last().unwrap();
    assert_eq!([&last["Name"], &last["Craft"], &last["Gunnery"]], ["'=Doc", "7", ""]);
    assert_eq!(people.len(), campaign.roster().people().count());
}

#[test]
fn the_ledgers_amounts_are_numbers_that_add_up_to_the_cash() {
    let mut campaign = company(1);
    campaign.set_cash(CBills(-1_234_567));
    let rows = rows(&CsvSheet::Ledger.text(&campaign));
    assert_eq!(
        rows.iter()
            .map(|row| row["Amount"].parse::<i64>().unwrap())
            .sum::<i64>(),
        -1_234_567
    );
    assert_eq!(
        [&rows[0]["Date"], &rows.last().unwrap()["Balance"]],
        ["3025-01-01", "-1234567"]
    );
}
