//! Reads what the knowledge is made from: the files in `data`, and public labelled references.

mod corpus;
mod kinds;
mod marked;

use std::collections::BTreeMap;
use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bibreformat_knowledge::Renderings;
use bibreformat_record::Record;
pub use kinds::KindRules;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::labelled::List;

/// One paper or style in so many is kept from fitting.
const HELD_OUT: u64 = 10;

/// All the sources.
pub struct Sources {
    /// Real and model-written references with their fields.
    pub lists: Vec<List>,
    /// The lines of each file in `words` and `values`, and of the other lists, under its name.
    lines: BTreeMap<String, Vec<String>>,
    pub kinds: KindRules,
    pub probes: Vec<Record>,
    pub renderings: Vec<Renderings>,
}

pub fn is_held_out(name: &str) -> bool {
    xxh3_64(name.as_bytes()).is_multiple_of(HELD_OUT)
}

pub fn data_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data")
}

/// The files in `folder` whose names end with `ending`, in order, each under the rest of its name.
pub fn files(folder: &Path, ending: &str) -> Result<BTreeMap<String, PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    let named =
        |path: PathBuf| Some((path.file_name()?.to_str()?.strip_suffix(ending)?.to_owned(), path));
    Ok(paths.into_iter().filter_map(named).collect())
}

fn text(path: &Path) -> Result<String> {
    let read = || -> Result<String> {
        if path.extension().is_none_or(|extension| extension != "xz") {
            return Ok(fs::read_to_string(path)?);
        }
        let mut bytes = Vec::new();
        lzma_rs::xz_decompress(&mut BufReader::new(fs::File::open(path)?), &mut bytes)?;
        Ok(String::from_utf8(bytes)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn json_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let row = |(line, number)| {
        serde_json::from_str(line).with_context(|| format!("{}, line {number}", path.display()))
    };
    text(path)?.lines().zip(1..).map(row).collect()
}

impl Sources {
    /// The crate's own sources, and the labelled references in the folder `corpus`.
    pub fn read(corpus: Option<&Path>) -> Result<Self> {
        let (data, mut lines) = (data_folder(), BTreeMap::new());
        for folder in ["", "words/", "values/"] {
            for (name, path) in files(&data.join(folder), ".txt")? {
                lines.insert(
                    format!("{folder}{name}"),
                    text(&path)?.lines().map(str::to_owned).collect::<Vec<_>>(),
                );
            }
        }
        let (kinds, mut lists) = (KindRules::new(&lines["kinds"])?, Vec::new());
        for (name, path) in files(&data.join("labelled"), ".txt")? {
            lists.extend(
                marked::lists(&name, &text(&path)?).with_context(|| path.display().to_string())?,
            );
        }
        for (name, path) in
            corpus.map(|corpus| files(corpus, ".jsonl.xz")).transpose()?.unwrap_or_default()
        {
            lists.extend(corpus::lists(&name, json_lines(&path)?, &kinds));
        }
        let (probes, renderings) = (
            json_lines(&data.join("probes.jsonl"))?,
            json_lines(&data.join("renderings.jsonl.xz"))?,
        );
        Ok(Self { lists, lines, kinds, probes, renderings })
    }

    /// The lines of a file in `data`, by its path there without `.txt`.
    pub fn lines(&self, name: &str) -> &[String] {
        self.lines.get(name).map_or(&[], Vec::as_slice)
    }

    /// The lists that may be fitted to.
    pub fn training(&self) -> impl Iterator<Item = &List> {
        self.lists.iter().filter(|list| !list.is_held_out)
    }
}

/// The source of every model-written list.
pub const MODEL_WRITTEN: &str = "model-written";
/// The source whose text comes from OCR, and has many slips.
pub const SCANNED: &str = "linkedbooks";
