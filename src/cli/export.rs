//! `export`.

use super::Output;

#[derive(clap::Args)]
pub struct Export {}

impl Export {
    pub(super) fn run(self, _: &mut Output) -> anyhow::Result<()> {
        anyhow::bail!("exporting is not built yet")
    }
}
