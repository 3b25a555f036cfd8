use crate::Outcome;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: &Arguments) -> anyhow::Result<Outcome> {
    anyhow::bail!("compare is not written yet")
}
