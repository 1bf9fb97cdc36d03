//! Writes the saves that the repository holds.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::campaign::fixture::{company, play_to_battle};
use crate::campaign::{BattleCommand, ForceSize, NewCampaign};
use crate::dice::Seed;
use crate::save::{self, EXAMPLES};
use crate::unit::UnitKind::{Fighter, Infantry, Mek, Vehicle};

pub fn write_examples(folder: &Path) -> Result<()> {
    let factions_and_units = [
        ("MERC", 11, vec![(Mek, 12)]),
        ("CW", 12, vec![(Mek, 10), (Vehicle, 5), (Fighter, 5)]),
        ("CS", 11, vec![(Mek, 24), (Vehicle, 6), (Fighter, 2), (Infantry, 4)]),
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

/// The campaign is under contract, with one battle behind it and another waiting.
pub fn write_fixture(folder: &Path) -> Result<()> {
    let path = folder.join(format!("format-{}.ron", save::VERSION));
    ensure!(
        !path.exists(),
        "{} exists, and the fixture of a released format must never change; if the format is not yet released, \
         delete the file first",
        path.display()
    );
    let mut campaign = company(1);
    let lance = play_to_battle(&mut campaign);
    campaign.apply(BattleCommand::Deploy(lance, true))?;
    campaign.apply(BattleCommand::Fight)?;
    play_to_battle(&mut campaign);
    save::save_new(&campaign, &path)?;
    println!("Wrote {}", path.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_fixture_is_written_once_and_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(format!("format-{}.ron", save::VERSION));
        write_fixture(folder.path()).unwrap();
        let campaign = save::load(&path).unwrap();
        assert_eq!(campaign.history().battles.len(), 1);
        assert!(campaign.pending_battle().is_some());

        fs::write(&path, "as it was released").unwrap();
        let refusal = write_fixture(folder.path()).unwrap_err().to_string();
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
