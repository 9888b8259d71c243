//! The options that name a style or a record format.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use bibreformat_list::Converter;
use bibreformat_styles::{RecordFormat, Style};

use crate::input::ReadArgs;

#[derive(Default, clap::Args)]
pub struct TargetArgs {
    /// A style's or a journal's name (see `bibreformat styles`), a .csl file, or bibtex, ris or csl-json
    #[arg(long, value_name = "STYLE", conflicts_with_all = ["taught", "no_knowledge"])]
    to: Option<String>,
    /// The language of the style's terms, dates and alphabet, such as de or en-GB
    #[arg(long, value_name = "CODE", conflicts_with = "taught")]
    locale: Option<String>,
    /// Leave these as they are, whatever the named style asks
    #[arg(long, value_enum, value_name = "WHAT", value_delimiter = ',', conflicts_with = "taught")]
    keep: Vec<Kept>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Kept {
    /// The capitals of titles
    Capitals,
    /// The full or abbreviated names of journals
    Journals,
}

impl TargetArgs {
    /// The file that `--to` names, unless it is a name such as "J. Biol. Chem."
    pub fn file(&self) -> Option<&Path> {
        let (to, path) = self.to.as_deref().map(|to| (to, Path::new(to)))?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_path = to.contains(['.', '/', '\\']) && path.exists() && !path.is_dir();
        (is_path || extension == "csl" || extension == "xml").then_some(path)
    }

    /// The converter to the style or format of `--to`, if that is given.
    pub fn converter(&self, read: &ReadArgs) -> Result<Option<Converter>> {
        let Some(to) = &self.to else { return Ok(None) };
        if let Some(format) = RecordFormat::from_name(to) {
            ensure!(
                self.locale.is_none(),
                "records have no language; give --locale only with a style"
            );
            return Ok(Some(Converter::to_records(format)));
        }
        let mut style = match self.file() {
            Some(path) => Style::from_csl(&read.source(path)?.string()?).context(to.clone())?,
            None => Style::named(to)?,
        };
        if let Some(code) = &self.locale {
            style = style.with_locale(code)?;
        }
        let converter = Converter::to_style(style)
            .recasing_titles(!self.keep.contains(&Kept::Capitals))
            .respelling_journals(!self.keep.contains(&Kept::Journals));
        Ok(Some(converter))
    }
}
