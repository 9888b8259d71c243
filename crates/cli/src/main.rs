//! The `bibreformat` program.

mod commands;
mod input;
mod learner;
mod lessons;
mod list;
mod output;
mod progress;
mod report;
mod summary;
mod target;

use std::process::ExitCode;

use clap::Parser;

/// Threads free what others allocated, for which the system's allocator takes a lock.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const AFTER_HELP: &str = "\
Examples:
  bibreformat convert list.txt --examples pairs.tsv
  bibreformat convert paper.docx --like samples.docx -o references.docx
  bibreformat convert list.txt --to apa
  bibreformat manuscript paper.docx --to vancouver -o resubmission.docx

Exit status:
  0  done, even if some references need review
  1  failed; no existing file was changed
  2  wrong usage
  3  done, but --strict was given and something needs review or is incomplete";

/// Rewrites bibliographic references in another style, learned from a few examples
#[derive(Parser)]
#[command(name = "bibreformat", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    Cli::parse().command.run().unwrap_or_else(|error| report::failure(&error))
}
