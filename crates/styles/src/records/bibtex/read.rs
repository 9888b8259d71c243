//! The entries of a `.bib` file, as records.

use bibreformat_record::{Kind, Role};
use bibreformat_token::{Emphasis, Text};
use bibreformat_transform::latex::{self, Decoder};
use rustc_hash::FxHashMap;

use super::syntax::{MAX_STRING_BYTES, Source, sources};
use super::{
    PRINTS_NOTE, SUBTYPES, TYPES, YEAR_LETTER, field_name, how_published, implied_genre, names,
};
use crate::date::Date;
use crate::records::keys::is_usable;
use crate::records::{RecordFile, StoredRecord, extra};
use crate::work::work_roles;

/// Fields that a record has no role for, though styles print them.
const CITED: [&str; 7] =
    ["addendum", "bookauthor", "chapter", "holder", "issuetitle", "maintitle", "part"];

/// Fields that only say how others are to be read.
const AUXILIARY: [&str; 5] =
    ["archiveprefix", "crossref", "entrysubtype", "eprinttype", PRINTS_NOTE];

pub(in crate::records) fn read(file: &str) -> RecordFile {
    let (sources, bad_entries, preamble) = sources(file);
    let mut decoder = Decoder::new();
    decoder.decode(&preamble);
    let by_key: FxHashMap<_, _> = sources.iter().map(|it| (it.key.to_lowercase(), it)).collect();
    let parent = |source: &Source| by_key.get(&source.get("crossref")?.to_lowercase()).copied();
    let entry = |source| {
        Fields { source, parent: parent(source), used: AUXILIARY.to_vec(), decoder: &mut decoder }
            .record()
    };
    RecordFile { entries: sources.iter().map(entry).collect(), bad_entries }
}

impl Source {
    fn get(&self, name: &str) -> Option<&str> {
        let values = self.fields.iter().filter(|(field, _)| field == name);
        values.map(|(_, value)| value.trim()).find(|value| !value.is_empty())
    }

    /// Any number of entries may inherit a value, so it has the limit of a string.
    fn inherited(&self, name: &str) -> Option<&str> {
        let value = match name {
            "booktitle" => self.get(name).or(self.get("title")),
            "title" | "subtitle" | "doi" | "note" => None,
            _ => self.get(name),
        };
        value.filter(|value| value.len() <= MAX_STRING_BYTES)
    }

    fn has_arxiv_id(&self) -> bool {
        let archive = self.get("archiveprefix").or(self.get("eprinttype"));
        let is_id = |id: &str| {
            !id.contains(':')
                && id.contains(['.', '/'])
                && id.ends_with(|c: char| c.is_ascii_digit())
        };
        self.get("eprint")
            .is_some_and(|id| archive.map_or(is_id(id), |it| it.eq_ignore_ascii_case("arxiv")))
    }

    fn kind_of_work(&self) -> Kind {
        let has_any = |names: &[&str]| names.iter().any(|name| self.get(name).is_some());
        match self.kind.as_str() {
            _ if let Some(kind) = self.get("entrysubtype").and_then(|it| SUBTYPES.kind(it)) => kind,
            "inbook" if !has_any(&["booktitle", "crossref"]) => Kind::Book,
            "article" | "misc" | "online" | "unpublished"
                if self.has_arxiv_id() && !has_any(&["journal", "journaltitle", "booktitle"]) =>
            {
                Kind::Preprint
            }
            "unpublished" if has_any(&["eventtitle"]) => Kind::Talk,
            "online" | "electronic" | "www" | "webpage" => Kind::Web,
            "misc" if has_any(&["url"]) && !has_any(&["publisher"]) => Kind::Web,
            other => TYPES.kind(other).unwrap_or(Kind::Other),
        }
    }
}

/// The fields of an entry, filled up from the entry that it cross-references.
struct Fields<'s> {
    source: &'s Source,
    parent: Option<&'s Source>,
    /// The names of those that have been taken.
    used: Vec<&'static str>,
    decoder: &'s mut Decoder,
}

impl<'s> Fields<'s> {
    fn get(&self, name: &str) -> Option<&'s str> {
        self.source.get(name).or_else(|| self.parent?.inherited(name))
    }

    /// The value of a field that has not been taken yet.
    fn take(&mut self, name: &'static str) -> Option<&'s str> {
        let value = self.get(name).filter(|_| !self.used.contains(&name))?;
        self.used.push(name);
        Some(value)
    }

    fn record(mut self) -> StoredRecord {
        let source = self.source;
        let mut stored = StoredRecord::new(source.kind_of_work(), source.line);
        stored.key = Some(source.key.clone()).filter(|key| is_usable(key));
        let (kind, has_series) = (stored.record.kind, self.get("series").is_some());
        let roles = || {
            work_roles()
                .filter(|&it| it != Role::Note && (it != Role::Arxiv || source.has_arxiv_id()))
        };
        roles().for_each(|role| self.add(&mut stored, role, field_name(role, kind, has_series)));
        for role in roles() {
            synonyms(role).iter().for_each(|name| self.add(&mut stored, role, name));
        }
        self.add_date(&mut stored);
        self.add_notes(&mut stored);
        // An empty `type` says that the genre is not known.
        let has_type = source.fields.iter().any(|(name, _)| name == "type");
        let keyword =
            stored.record.get(Role::Genre).unwrap_or(if has_type { "" } else { &source.kind });
        if let Some(genre) = implied_genre(keyword) {
            stored.record.set(Role::Genre, genre);
        }
        // A book repeats its title as `booktitle` for the sake of cross-references.
        if kind == Kind::Book && source.get("booktitle") == source.get("title") {
            stored.record.fields.remove(&Role::Booktitle);
        }
        for (name, value) in
            source.fields.iter().filter(|(name, _)| !self.used.contains(&name.as_str()))
        {
            stored.skip(name, value, CITED.contains(&name.as_str()));
        }
        stored
    }

    fn add(&mut self, stored: &mut StoredRecord, role: Role, name: &'static str) {
        if stored.record.has(role) {
            return;
        }
        let Some(value) = self.take(name) else { return };
        if let Some(people) = stored.record.people_mut(role) {
            return *people = names::people(value);
        }
        let mut text = match role {
            Role::Url | Role::Doi | Role::Arxiv => address(value).into(),
            // biblatex's keyword for it.
            Role::Status if value == "inpress" => "in press".into(),
            _ => self.decode(stored, value),
        };
        let subtitle = match role {
            Role::Title => self.take("subtitle"),
            Role::Booktitle => self.take("booksubtitle"),
            _ => None,
        };
        if let Some(subtitle) = subtitle {
            text.push(if text.as_str().ends_with(['?', '!']) { " " } else { ": " }, Emphasis::NONE);
            text.append(&self.decode(stored, subtitle));
        }
        if matches!(role, Role::Title | Role::Booktitle) {
            stored.proper_names.extend(protected_words(value));
        }
        stored.fill(role, text);
    }

    fn decode(&mut self, stored: &mut StoredRecord, value: &str) -> Text {
        let decoded = self.decoder.decode(value);
        decoded.unknown.iter().for_each(|command| stored.skip("LaTeX command", command, true));
        decoded.text.trimmed()
    }

    fn add_date(&mut self, stored: &mut StoredRecord) {
        if let Some(date) = self.take("date") {
            stored.fill_date(Date::read(date));
        }
        if let Some(letter) = self.take(YEAR_LETTER) {
            stored.add_extra(extra::YEAR_LETTER, letter.into());
        }
    }

    /// BibTeX prints both `note` and `howpublished`. Zotero puts other fields into the one, and
    /// many put an address into the other.
    fn add_notes(&mut self, stored: &mut StoredRecord) {
        let repeated = how_published(&stored.record);
        let mut note = Text::new();
        for (name, value) in
            ["howpublished", "note"].map(|name| (name, self.take(name).unwrap_or_default()))
        {
            let (text, is_marked) = (
                self.decode(stored, value),
                name == "note" && self.source.get(PRINTS_NOTE).is_some(),
            );
            if text.is_empty()
                || name == "howpublished" && repeated.as_deref() == Some(text.as_str())
            {
                continue;
            }
            if !is_marked && is_address(value) && stored.fill(Role::Url, address(value)) {
                continue;
            }
            if !is_marked && extra::pairs_in(value).is_some() {
                stored.add_remark(name, value);
                continue;
            }
            note.push(if note.is_empty() { "" } else { ". " }, Emphasis::NONE);
            note.append(&text);
        }
        stored.fill(Role::Note, note);
    }
}

/// The other fields that may fill `role`, the likeliest first.
fn synonyms(role: Role) -> &'static [&'static str] {
    match role {
        Role::Journal => &["journaltitle", "shortjournal"],
        Role::Booktitle => &["booktitle", "eventtitle"],
        Role::Issue => &["issue"],
        Role::Pages => &["eid", "articleno", "article-number"],
        Role::Publisher => &["publisher", "school", "institution", "organization"],
        Role::Place => &["location"],
        Role::Accessed => &["lastaccessed"],
        Role::Isbn => &["issn"],
        Role::Arxiv => &["arxiv"],
        Role::OriginalYear => &["origyear"],
        Role::PageCount => &["numpages"],
        _ => &[],
    }
}

pub(super) fn is_address(value: &str) -> bool {
    let bare = value.trim_start_matches("\\url").trim_start_matches('{');
    bare.starts_with("http") && !bare.contains(char::is_whitespace)
}

/// Addresses are verbatim, though some programs escape their underscores all the same.
fn address(value: &str) -> String {
    value.trim_start_matches("\\url").replace(['\\', '{', '}'], "")
}

/// The words of a title that are in braces, if others with a capital are not: then they are names.
fn protected_words(title: &str) -> Vec<String> {
    let (mut depth, mut protected, mut has_bare_capital) = (0_usize, Vec::new(), false);
    for (index, word) in title.split([' ', '-', '\n']).enumerate() {
        let plain = latex::decode(word).to_string();
        let plain = plain.trim_matches(|c: char| !c.is_alphanumeric());
        if plain.starts_with(char::is_uppercase) {
            match depth > 0 || word.contains('{') && !word.contains("{\\") {
                true => protected.push(plain.to_owned()),
                false => has_bare_capital |= index > 0,
            }
        }
        depth = (depth + word.matches('{').count()).saturating_sub(word.matches('}').count());
    }
    if has_bare_capital { protected } else { Vec::new() }
}
