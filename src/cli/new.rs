//! The `new` command, which writes a campaign that is ready to play.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use strum::IntoEnumIterator;

use super::data::DataOption;
use super::status::describe;
use super::world::find_system;
use super::{Output, one_of};
use crate::campaign::{ForceSize, NewCampaign, OptionsCommand};
use crate::contract::Difficulty;
use crate::dice::Seed;
use crate::force::Faction;
use crate::save::{self, SaveFile};
use crate::universe::new_year;

#[derive(Args)]
pub struct NewArgs {
    /// The file to write
    out: PathBuf,
    /// MekHQ's code, such as MERC, FS, DC, CS or CW
    #[arg(long, default_value = "MERC", value_name = "KEY")]
    faction: Faction,
    /// 1, 3, 9 or 27 base formations
    #[arg(long, default_value = "company", ignore_case = true, value_parser = one_of(ForceSize::iter(), ForceSize::name))]
    size: ForceSize,
    #[arg(long, default_value = "regular", ignore_case = true, value_parser = one_of(Difficulty::iter(), Difficulty::name))]
    difficulty: Difficulty,
    #[arg(long, default_value = "New Command", value_name = "TEXT")]
    name: String,
    /// The year to begin in [default: the faction's usual one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    year: Option<i16>,
    /// The system to begin at, by its id or a name [default: the faction's home]
    #[arg(long, value_name = "NAME")]
    world: Option<String>,
    /// The same seed gives the same campaign [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Fight battles on the boards of the --data folder, where one suits
    #[arg(long)]
    boards: bool,
    #[command(flatten)]
    data: DataOption,
}

impl NewArgs {
    #[expect(clippy::disallowed_methods, reason = "the player may leave the seed to chance")]
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        SaveFile::check_create(&self.out)?;
        let new_campaign = NewCampaign::new(
            &self.name,
            self.faction,
            self.size,
            self.seed.map_or_else(Seed::random, Seed),
        );
        let library = self.data.load_with_universe()?;
        let year = self.year.unwrap_or(new_campaign.year);
        let mut world = None;
        if let Some(name) = &self.world {
            world = Some(find_system(library.universe().map(), name, new_year(year))?.id.clone());
        }
        let mut campaign = NewCampaign {
            difficulty: self.difficulty,
            year,
            world,
            library,
            ..new_campaign
        }
        .create()?;
        campaign.set_design_source(self.data.source()?);
        campaign.apply(OptionsCommand::UseBoards(self.boards))?;
        save::save_new(&campaign, &self.out)?;
        describe(&campaign, Vec::new(), out)
    }
}
