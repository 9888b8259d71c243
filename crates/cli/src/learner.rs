//! The learner that a command starts with: its knowledge, and any saved model.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bibreformat::{Config, Knowledge, Learner, Part};
use bibreformat_io::Source;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// What the learner knows before the first example.
#[derive(clap::Args)]
#[command(next_help_heading = "Knowledge")]
pub struct KnowledgeArgs {
    /// Use knowledge made by `bibreformat knowledge` in place of the built-in knowledge
    #[arg(long, value_name = "FILE", conflicts_with = "no_knowledge")]
    pub knowledge: Option<PathBuf>,
    /// Learn from the pairs alone, with no roles, word lists or known styles
    #[arg(long)]
    pub no_knowledge: bool,
    /// Turn off one part of the method, to measure what it adds; may be repeated
    #[arg(long, value_name = "PART", value_parser = part(), ignore_case = true,
        help_heading = "Learning")]
    without: Vec<Part>,
}

fn part() -> impl TypedValueParser<Value = Part> {
    let names = PossibleValuesParser::new(Part::ALL.iter().map(|part| part.name()));
    names.map(|name| Part::from_name(&name).expect("only the parts' names are possible"))
}

impl KnowledgeArgs {
    /// A new learner, or the one saved in `model`. The options overrule a model's own settings.
    pub fn learner(&self, model: Option<&Path>) -> Result<Learner> {
        let config = self.config()?;
        let reduced = |config| self.without.iter().copied().fold(config, Config::without);
        let Some(path) = model else {
            return Ok(Learner::with_config(reduced(config.unwrap_or_default())));
        };
        let json = Source::open(path)?.string()?;
        let load = |config| Learner::from_json_with(&json, reduced(config));
        let loaded = match config {
            Some(config) => load(config),
            None if self.without.is_empty() => Learner::from_json(&json),
            None => Learner::from_json(&json).and_then(|saved| load(saved.config().clone())),
        };
        // The message already holds its cause.
        loaded.map_err(|error| anyhow::anyhow!("{}: {error}", path.display()))
    }

    fn config(&self) -> Result<Option<Config>> {
        let Some(path) = &self.knowledge else {
            return Ok(self.no_knowledge.then(|| Config::default().no_knowledge()));
        };
        let load = || anyhow::Ok(Knowledge::from_bytes(&fs::read(path)?)?);
        let knowledge = load().with_context(|| path.display().to_string())?;
        Ok(Some(Config::default().knowledge(knowledge)))
    }
}
