//! The `bibreformat` program.

mod commands;
mod report;

use std::process::ExitCode;

use clap::Parser;

/// Rewrites bibliographic references in another style, learned from a few examples
#[derive(Parser)]
#[command(name = "bibreformat", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    Cli::parse().command.run().unwrap_or_else(|error| report::failure(&error))
}
