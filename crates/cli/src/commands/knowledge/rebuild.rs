//! Builds the knowledge that ships with the program from its sources.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bibreformat::{KnowledgeBuilder, Record, Renderings};
use bibreformat_io::Source;
use serde::de::DeserializeOwned;

use crate::progress::Progress;
use crate::report::counted;

const PROBES: &str = "probes.jsonl";

/// Every file in `folder` that is read.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let texts = names(folder)?.into_iter().map(|name| folder.join(name + ".txt"));
    Ok(texts.chain([folder.join(PROBES)]).collect())
}

/// The builder, and what it was given.
pub fn from_sources(folder: &Path, renderings: &Path) -> Result<(KnowledgeBuilder, String)> {
    let read = |name: String| {
        let text = Source::open(folder.join(format!("{name}.txt")))?.string()?;
        anyhow::Ok((name, text))
    };
    let sources = names(folder)?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    let probes: Vec<Record> = json_lines(&folder.join(PROBES))?;
    let styles: Vec<Renderings> = json_lines(renderings)?;

    let mut builder = KnowledgeBuilder::default();
    builder.add_sources(&sources)?;
    let progress = Progress::new("styles", Some(styles.len()));
    let mut used = 0;
    for style in &styles {
        let (name, texts, wanted) = (&style.style, style.texts.len(), probes.len());
        ensure!(
            texts == wanted,
            "{}: {name} has {texts} texts for {wanted} probes; render the probes again",
            renderings.display()
        );
        used += builder.add_style(&probes, style);
        progress.advance(1);
    }
    Ok((builder, format!("{} in {}", counted(used, "rendering"), counted(styles.len(), "style"))))
}

/// The names of the text sources: their paths in `folder`, without `.txt`.
fn names(folder: &Path) -> Result<Vec<String>> {
    let mut names = vec!["kinds".to_owned(), "typed".to_owned()];
    for part in ["words", "values"] {
        let path = folder.join(part);
        for file in fs::read_dir(&path).with_context(|| path.display().to_string())? {
            let file = file?.file_name();
            let stem = file.to_str().and_then(|name| name.strip_suffix(".txt"));
            names.extend(stem.map(|stem| format!("{part}/{stem}")));
        }
    }
    Ok(names)
}

fn json_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let text = Source::open(path)?.string()?;
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let parse = |(number, line)| {
        serde_json::from_str(line).with_context(|| format!("{}:{number}", path.display()))
    };
    lines.map(parse).collect()
}
