//! The learner that a command starts with: its knowledge, and any saved model.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bibreformat::{Config, Knowledge, Learner};
use bibreformat_io::Source;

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
}

impl KnowledgeArgs {
    /// A new learner, or the one saved in `model`. The options overrule a model's own settings.
    pub fn learner(&self, model: Option<&Path>) -> Result<Learner> {
        let config = self.config()?;
        let Some(path) = model else { return Ok(Learner::with_config(config.unwrap_or_default())) };
        let json = Source::open(path)?.string()?;
        let loaded = match config {
            Some(config) => Learner::from_json_with(&json, config),
            None => Learner::from_json(&json),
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
