use crate::Outcome;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: &Arguments) -> anyhow::Result<Outcome> {
    anyhow::bail!("calibrate is not written yet")
}
