//! `bibreformat completions`: a script that lets a shell complete the commands and options.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

/// Print a script of completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    source <(bibreformat completions bash)\n  \
    bibreformat completions fish > ~/.config/fish/completions/bibreformat.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    // The generator panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "bibreformat", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
