//! Writes the saves that the repository holds.

use std::path::Path;

use anyhow::{Result, ensure};

use super::digest::digest;
use crate::campaign::fixture::in_the_middle_of_a_battle;
use crate::campaign::{Campaign, ForceSize, NewCampaign};
use crate::dice::Seed;
use crate::save::{self, EXAMPLES};
use crate::staff;
use crate::unit::UnitKind::{BattleArmor, Fighter, Infantry, Mek, Vehicle};

pub fn write_examples(folder: &Path) -> Result<()> {
    let factions_and_units = [
        ("MERC", 11, vec![(Mek, 12)]),
        ("CW", 12, vec![(Mek, 10), (Vehicle, 5), (Fighter, 5)]),
        ("CS", 14, vec![(Mek, 24), (Vehicle, 6), (Fighter, 2), (Infantry, 4)]),
    ];
    for (example, (faction, seed, units)) in EXAMPLES.iter().zip(factions_and_units) {
        let new_campaign = NewCampaign {
            units,
            ..NewCampaign::new(example.title, faction.parse()?, ForceSize::Company, Seed(seed))
        };
        // Saving over a file of an older format would leave a copy of it beside the example.
        let scratch = tempfile::tempdir()?;
        let fresh = scratch.path().join(example.file);
        save::save_new(&new_campaign.create()?, &fresh)?;
        let path = folder.join(example.file);
        std::fs::copy(&fresh, &path)?;
        println!("Wrote {}", path.display());
    }
    Ok(())
}

/// The fixture that holds the rarest events and states, which play seldom brings about.
const EVERY_VARIANT: &str = "format-1-every-variant.ron";

/// Writes the saves of the present format that later releases must open, each with its digest.
pub fn write_fixtures(folder: &Path) -> Result<()> {
    let name = format!("format-{}", save::VERSION);
    let path = folder.join(format!("{name}.ron"));
    ensure!(
        !path.exists(),
        "{} exists, and the fixtures of a released format must never change; if the format is not yet released, \
         delete its files first",
        path.display()
    );
    write_fixture(&in_the_middle_of_a_battle(), &path)?;
    write_fixture(&clan_in_its_first_war()?, &folder.join(format!("{name}-clan.ron")))?;
    let converted = save::load(&folder.join(EVERY_VARIANT))?;
    write_fixture(&converted, &folder.join(format!("{name}-converted.ron")))
}

fn write_fixture(campaign: &Campaign, path: &Path) -> Result<()> {
    save::save_new(campaign, path)?;
    std::fs::write(path.with_extension("txt"), digest(campaign))?;
    println!("Wrote {}", path.display());
    Ok(())
}

/// The staff has run a Nova to the end of the month of its third battle.
fn clan_in_its_first_war() -> Result<Campaign> {
    let new_campaign = NewCampaign {
        units: vec![(Mek, 5), (BattleArmor, 5)],
        year: 3052,
        ..NewCampaign::new("Grey Nova", "CW".parse()?, ForceSize::Lance, Seed(3))
    };
    let mut campaign = new_campaign.create()?;
    while campaign.history().battles.len() < 3 {
        ensure!(!campaign.is_bankrupt(), "the Nova was ruined before its third battle");
        staff::play(&mut campaign, 1, || {})?;
    }
    Ok(campaign)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_fixture_is_written_once_and_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(format!("format-{}.ron", save::VERSION));
        let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
        fs::copy(released.join(EVERY_VARIANT), folder.path().join(EVERY_VARIANT)).unwrap();
        write_fixtures(folder.path()).unwrap();
        let campaign = save::load(&path).unwrap();
        assert_eq!(campaign.history().battles.len(), 1);
        assert!(campaign.battle_in_progress().is_some());

        fs::write(&path, "as it was released").unwrap();
        let refusal = write_fixtures(folder.path()).unwrap_err().to_string();
        assert!(refusal.contains("must never change"), "{refusal}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "as it was released");
    }

    #[test]
    fn writing_the_examples_replaces_older_ones_and_leaves_nothing_beside_them() {
        let folder = tempfile::tempdir().unwrap();
        let format_1 = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/format-1.ron");
        fs::copy(format_1, folder.path().join(EXAMPLES[0].file)).unwrap();
        write_examples(folder.path()).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), EXAMPLES.len());
        for example in &EXAMPLES {
            assert_eq!(
                save::load(&folder.path().join(example.file)).unwrap().name(),
                example.title
            );
        }
    }
}
