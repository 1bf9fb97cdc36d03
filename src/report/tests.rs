use super::*;
use crate::battle::fixture::{at, id};
use crate::battle::tables::Hit;
use crate::battle::{Event, Fate, Setup, Side};
use crate::dice::Seed;
use crate::resolve::Record;
use crate::resolve::tests::random_matchup;
use crate::unit::Location;

#[test]
fn namesakes_are_numbered() {
    let setup = ["Maul ML-1", "Pipit PP-1", "Maul ML-1"]
        .iter()
        .fold(Setup::field(3, 3), |it, name| it.with(Side::Blue, name, at(0, 0)));
    assert_eq!(names(&setup), ["Maul 1", "Pipit", "Maul 2"]);
}

#[test]
fn damage_reads_as_one_sentence() {
    let setup = Setup::field(3, 3).with(Side::Blue, "Donjon DJ-9", at(1, 1));
    let mut referee = setup.referee(1);
    referee.decree(Event::Fell { unit: id(0), levels: 2, to: setup.entrants[0].start });
    referee.hit(id(0), Hit::on(Location::LeftArm), 5);
    referee.hit(id(0), Hit { rear: true, ..Hit::on(Location::CenterTorso) }, 3);
    let record = Record { events: referee.events().to_vec(), setup: setup.clone(), reasons: vec![] };
    let texts: Vec<_> = log(&record, ["Blue", "Red"]).into_iter().map(|line| line.text).collect();
    assert_eq!(texts, ["Donjon falls 2 levels: 5 to the left arm, 3 to the rear centre torso."]);
}

#[test]
fn the_log_tells_of_every_loss_and_ends_with_the_verdict() {
    for seed in 0..20 {
        let matchup = random_matchup(seed);
        let (setup, dice) = matchup.run(Seed(seed), 0).unwrap();
        let (record, verdict) = Record::fight(setup, matchup.commanders, dice);
        let (lines, field, names) = (log(&record, ["Blue", "Red"]), record.aftermath(), names(&record.setup));
        let losses = lines.iter().filter(|line| line.text.contains("is out of action")).count();
        assert_eq!(losses, field.units().iter().filter(|unit| unit.fate.is_some_and(Fate::is_loss)).count());
        assert_eq!(lines.last().unwrap().text, ending(verdict, field.round(), ["Blue", "Red"]));
        for line in lines {
            assert_eq!(&line.text[..line.subject], line.unit.map_or("", |(unit, _)| &names[unit.index()]));
            assert!(line.text.ends_with('.') && !line.text.ends_with(" ."), "{line:?}");
        }
    }
}
