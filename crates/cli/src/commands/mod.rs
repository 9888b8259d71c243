//! The commands, one to a file.

mod discover;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Discover(discover::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Discover(args) => discover::run(&args),
        }
    }
}
