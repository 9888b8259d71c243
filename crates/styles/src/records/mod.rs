//! Records as the files that reference managers read and write.

mod bibtex;
mod csl_json;
mod extra;
mod file;
mod keys;
mod lines;
mod markup;
mod ris;
mod writer;

use std::path::Path;

use bibreformat_record::{Record, Role};

use crate::Missing;
use crate::needs::{PEOPLE, absent_essentials, unresolved_dashes};
use crate::work::is_unread;
pub use file::{BadEntry, BibFile, RecordFile, StoredRecord, UnreadField, read_bib};
pub use writer::RecordWriter;

/// A file format for records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RecordFormat {
    /// A `.bib` file for BibTeX and biblatex.
    Bibtex,
    /// A `.ris` file.
    Ris,
    /// A JSON list of CSL items.
    CslJson,
}

impl RecordFormat {
    /// The format called `bibtex`, `ris` or `csl-json`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        match name.trim().to_lowercase().as_str() {
            "bibtex" | "bib" => Some(Self::Bibtex),
            "ris" => Some(Self::Ris),
            "csl-json" | "csljson" | "csl_json" => Some(Self::CslJson),
            _ => None,
        }
    }

    /// The format that the extension of `path` names: `.bib`, `.ris` or `.json`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?.to_str()?;
        Self::from_name(extension)
            .or(extension.eq_ignore_ascii_case("json").then_some(Self::CslJson))
    }

    /// The format of a file that starts with `opening`, if it holds records.
    pub fn from_opening(opening: &[u8]) -> Option<Self> {
        // The marks of all three are ASCII, and so are found in any encoding by that alone.
        let is_ascii = |byte: &&u8| (1..0x80).contains(*byte);
        let opening: String = opening.iter().filter(is_ascii).copied().map(char::from).collect();
        let opening = opening.trim_start();
        let mut lines = opening.split(['\n', '\r']).map(str::trim_start);
        let object = opening.strip_prefix('[').unwrap_or(opening).trim_start();
        if object.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
            Some(Self::CslJson)
        } else if lines.clone().any(|line| matches!(ris::tagged(line), Some(("TY", _)))) {
            Some(Self::Ris)
        } else {
            lines.any(bibtex::opens_entry).then_some(Self::Bibtex)
        }
    }

    /// The name that [`from_name`](Self::from_name) takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bibtex => "bibtex",
            Self::Ris => "ris",
            Self::CslJson => "csl-json",
        }
    }

    /// Reads the text of a file. An entry that cannot be read costs no other.
    pub fn read(self, file: &str) -> RecordFile {
        // A no-break space is a space here, as it is in a typed reference.
        let file = &file.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
        match self {
            Self::Bibtex => bibtex::read(file),
            Self::Ris => ris::read(file),
            Self::CslJson => csl_json::read(file),
        }
    }

    /// What a usable entry for `record` needs, and the record lacks.
    pub fn missing(self, record: &Record) -> Vec<Missing> {
        if is_unread(record) {
            return Vec::new();
        }
        let is_required = |role: &Role| !matches!(role, Role::Place | Role::Volume | Role::Pages);
        let fields = absent_essentials(record).filter(is_required).map(Missing::Field);
        // RIS cannot say "et al.", so those who import it take the known names for all.
        let is_cut =
            |role: &Role| self == Self::Ris && record.people(*role).is_some_and(|it| it.others);
        let further = PEOPLE.into_iter().filter(is_cut).map(Missing::FurtherNames);
        fields.chain(further).chain(unresolved_dashes(record)).collect()
    }
}
