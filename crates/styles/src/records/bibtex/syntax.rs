//! The syntax of a `.bib` file, as BibTeX reads it: every brace counts, escaped or not.

use rustc_hash::FxHashMap;

use crate::date::MONTHS;
use crate::records::BadEntry;
use crate::records::lines::Lines;

/// Strings that are built from strings can double in length with each line.
pub(super) const MAX_STRING_BYTES: usize = 10_000;
/// How much the strings may add to one entry.
const MAX_EXPANSION_BYTES: usize = 100_000;

const MAX_FIELDS: usize = 500;

/// An entry with its macros expanded, and its type and field names in small letters.
pub(super) struct Source {
    pub line: usize,
    pub kind: String,
    pub key: String,
    pub fields: Vec<(String, String)>,
}

/// The entries of `file`, those that cannot be read, and the LaTeX of its preambles. A bad entry costs no other.
pub(super) fn sources(file: &str) -> (Vec<Source>, Vec<BadEntry>, String) {
    let months = MONTHS.iter().map(|month| (month[..3].to_lowercase(), month.to_string()));
    let mut reader =
        Reader { rest: file, strings: months.collect(), expanded: 0, preamble: String::new() };
    let (mut sources, mut bad_entries, mut lines) = (Vec::new(), Vec::new(), Lines::new(file));
    while let Some(at) = reader.rest.find(['@', '%']) {
        let entry = &reader.rest[at..];
        reader.rest = &entry[1..];
        if entry.starts_with('%') {
            reader.take_while(|c| !matches!(c, '\n' | '\r'));
            continue;
        }
        let line = lines.at(file.len() - entry.len());
        match reader.entry(line) {
            Ok(source) => sources.extend(source),
            Err(reason) => bad_entries.push(BadEntry::new(line, entry, reason)),
        }
    }
    (sources, bad_entries, reader.preamble)
}

/// Whether `line` starts as `@article{key,` or `@string{name =` does.
pub(in crate::records) fn opens_entry(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('@') else { return false };
    let after_type = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let Some(inside) = after_type.trim_start_matches(' ').strip_prefix(['{', '(']) else {
        return false;
    };
    let after_key = inside
        .trim_start()
        .trim_start_matches(|c: char| !c.is_whitespace() && !",={}()".contains(c));
    // A post may be cited as "@name (2001, May 2)".
    let is_prose = after_type.starts_with(" (") && !inside.chars().take(80).any(|c| c == '=');
    !is_prose
        && after_type.len() < rest.len()
        && after_key.trim_start_matches(' ').starts_with([',', '='])
}

struct Reader<'f> {
    rest: &'f str,
    strings: FxHashMap<String, String>,
    /// How many bytes the strings have added to the entry so far.
    expanded: usize,
    preamble: String,
}

impl<'f> Reader<'f> {
    /// Reads what follows an `@`. Only an entry gives a source.
    fn entry(&mut self, line: usize) -> Result<Option<Source>, String> {
        self.expanded = 0;
        self.take_while(|c| c == ' ');
        let kind = self.take_while(|c| c.is_ascii_alphabetic()).to_lowercase();
        self.take_while(char::is_whitespace);
        let close = match self.rest.chars().next() {
            Some('{') if !kind.is_empty() => '}',
            Some('(') if !kind.is_empty() => ')',
            // Text between entries may hold an address.
            _ => return Ok(None),
        };
        self.rest = &self.rest[1..];
        match kind.as_str() {
            "comment" => drop(self.delimited(close)),
            "preamble" => {
                let value = self.value()?;
                self.preamble.push_str(&value);
            }
            "string" => {
                for (name, value) in self.fields(close)? {
                    if value.len() > MAX_STRING_BYTES {
                        return Err(format!("a string is longer than {MAX_STRING_BYTES} bytes"));
                    }
                    self.strings.insert(name, value);
                }
            }
            _ => {
                self.skip_space();
                let before_key = self.rest;
                let mut key =
                    self.take_while(|c| !matches!(c, ',' | '=' | '\n' | '\r' | '{') && c != close);
                if self.rest.starts_with('=') {
                    (key, self.rest) = ("", before_key);
                }
                return Ok(Some(Source {
                    line,
                    kind,
                    key: key.trim().into(),
                    fields: self.fields(close)?,
                }));
            }
        }
        Ok(None)
    }

    fn fields(&mut self, close: char) -> Result<Vec<(String, String)>, String> {
        let mut fields = Vec::new();
        loop {
            while self.eat(',') {}
            if self.eat(close) {
                return Ok(fields);
            }
            if self.rest.is_empty() || self.rest.starts_with('@') {
                return Err(format!("it has no closing `{close}`"));
            }
            if fields.len() == MAX_FIELDS {
                return Err(format!("it has over {MAX_FIELDS} fields"));
            }
            let name = self.name().to_lowercase();
            if name.is_empty() || !self.eat('=') {
                let last = fields.last().map_or("its key", |(name, _): &(String, _)| name);
                return Err(format!("no `name = value` follows {last}"));
            }
            fields.push((name, self.value()?));
        }
    }

    fn value(&mut self) -> Result<String, String> {
        let mut value = String::new();
        loop {
            if self.eat('{') {
                value.push_str(self.delimited('}')?);
            } else if self.eat('"') {
                value.push_str(self.delimited('"')?);
            } else {
                let name = self.name();
                let text = self.strings.get(&name.to_lowercase()).map_or(name, String::as_str);
                self.expanded += text.len();
                value.push_str(text);
            }
            if self.expanded > MAX_EXPANSION_BYTES {
                return Err(format!("its strings expand to over {MAX_EXPANSION_BYTES} bytes"));
            }
            if !self.eat('#') {
                return Ok(value);
            }
        }
    }

    /// The text up to the next `close` outside braces. If another entry starts first, the reader
    /// goes on from there.
    fn delimited(&mut self, close: char) -> Result<&'f str, String> {
        let (text, mut depth) = (self.rest, 0_usize);
        for (at, c) in text.char_indices() {
            let before = &text[..at];
            match c {
                // In `"G\"odel"`, the inner mark is an accent.
                _ if c == close && depth == 0 && !(c == '"' && before.ends_with('\\')) => {
                    self.rest = &text[at + 1..];
                    return Ok(before);
                }
                '{' => depth += 1,
                '}' => depth = depth.saturating_sub(1),
                '@' if before.trim_end_matches([' ', '\t']).ends_with(['\n', '\r'])
                    && opens_entry(&text[at..]) =>
                {
                    self.rest = &text[at..];
                    return Err("a brace or quotation mark in it is not closed".into());
                }
                _ => {}
            }
        }
        self.rest = "";
        Err("the file ends inside it".into())
    }

    fn name(&mut self) -> &'f str {
        self.take_while(|c| !c.is_whitespace() && !"\"#%(),={}".contains(c))
    }

    /// Takes `wanted` if it comes next, after any white space.
    fn eat(&mut self, wanted: char) -> bool {
        self.skip_space();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn skip_space(&mut self) {
        self.take_while(char::is_whitespace);
        while self.rest.starts_with('%') {
            self.take_while(|c| !matches!(c, '\n' | '\r'));
            self.take_while(char::is_whitespace);
        }
    }

    fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> &'f str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !is_taken(c)).unwrap_or(self.rest.len()));
        taken
    }
}
