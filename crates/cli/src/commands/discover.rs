//! `bibreformat discover`: a scenario's patterns and documents, from seeds and parsed text.

mod print;

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use bibreformat_discover::text::{Corpus, Scenario, Seeds};
use bibreformat_discover::{Config, Evidence};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::report;

const MAX_SEED_BYTES: usize = 1 << 16;

/// Find a scenario's patterns and documents in parsed text, from a few seed patterns
#[derive(clap::Args)]
#[command(
    after_help = "A file of seeds has one `subject verb object` a line; - leaves a slot open:\n  \
    C-Company {appoint,elect,promote,name} C-Person\n  \
    C-Person {resign,depart,quit,step-down} -"
)]
pub struct Args {
    /// CoNLL-U files, with `# newdoc` before each document; - reads standard input
    #[arg(default_value = "-")]
    corpus: Vec<PathBuf>,
    /// The seed patterns
    #[arg(long, value_name = "FILE")]
    seeds: PathBuf,
    /// How to find patterns and judge documents
    #[arg(long, value_enum, default_value_t = Method::Guided)]
    method: Method,
    /// Accept at most N patterns [default: 80 for `paper`; the other methods stop by themselves]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// How to print the patterns, classes and documents
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Print instead the events that the patterns extract, as JSON Lines
    #[arg(long, conflicts_with = "format")]
    events: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Words vouch for patterns, and both decide which documents are relevant
    Guided,
    /// As `guided`, but patterns alone decide
    Patterns,
    /// As `guided`, but words alone decide
    Words,
    /// The method of Yangarber, Grishman, Tapanainen and Huttunen (2000)
    Paper,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let seeds = read_seeds(&args.seeds)?;
    let corpus = read_corpus(&args.corpus)?;
    let scenario = corpus.discover(&seeds, &args.config());
    check_seeds(&scenario, &corpus, &name(&args.seeds))?;

    let mut out = BufWriter::new(io::stdout().lock());
    match args.format {
        _ if args.events => print::events(&scenario, &mut out),
        Format::Text => print::text(&scenario, &mut out),
        Format::Json => print::json(&scenario, &mut out),
    }?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn config(&self) -> Config {
        use bibreformat_discover::Method::{Guided, Paper};
        let config = Config::default().method(match self.method {
            Method::Guided => Guided(Evidence::Both),
            Method::Patterns => Guided(Evidence::Patterns),
            Method::Words => Guided(Evidence::Words),
            Method::Paper => Paper,
        });
        self.rounds.into_iter().fold(config, Config::rounds)
    }
}

fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

fn open(path: &Path) -> Result<impl Read> {
    let bytes: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin().lock())
    } else {
        Box::new(File::open(path).with_context(|| format!("cannot read {}", name(path)))?)
    };
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes))
}

fn read_seeds(path: &Path) -> Result<Seeds> {
    let file = name(path);
    let text = io::read_to_string(open(path)?.take(MAX_SEED_BYTES as u64 + 1))
        .with_context(|| format!("cannot read {file}"))?;
    ensure!(text.len() <= MAX_SEED_BYTES, "{file}: seeds are limited to {MAX_SEED_BYTES} bytes");
    Ok(Seeds::parse(&file, &text)?)
}

fn read_corpus(paths: &[PathBuf]) -> Result<Corpus> {
    let mut corpus = Corpus::new();
    for path in paths {
        corpus.read(&name(path), BufReader::with_capacity(1 << 16, open(path)?))?;
    }
    match corpus.len() {
        0 => bail!("the corpus is empty"),
        1 => bail!(
            "the corpus is a single document; start each one with a line `# newdoc id = NAME`"
        ),
        _ => Ok(corpus),
    }
}

/// Warns of each seed that matches nothing, and fails if none matches.
fn check_seeds(scenario: &Scenario, corpus: &Corpus, file: &str) -> Result<()> {
    if !corpus.has_names() {
        report::warning(
            "the corpus marks no names (NER= in its last column), so classes such as C-Company match little",
        );
    }
    for seed in scenario.seeds().iter().filter(|seed| seed.documents == 0) {
        let hint = match seed.unknown_words.as_slice() {
            [] => String::new(),
            words => format!("; the corpus has no lemma or class {}", words.join(", ")),
        };
        report::warning(format_args!(
            "{file}:{}: `{}` matches nothing{hint}",
            seed.line, seed.pattern
        ));
    }
    let any_match = scenario.seeds().iter().any(|seed| seed.documents > 0);
    ensure!(any_match, "{file}: no seed matches any of the {} documents", corpus.len());
    Ok(())
}
