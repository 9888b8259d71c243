//! One BibTeX entry.

use std::borrow::Cow;

use bibreformat_record::{Kind, Name, People, Person, Record, Role};
use bibreformat_token::{Text, fold};
use bibreformat_transform::{latex, month_number};

use super::read::is_address;
use super::{PRINTS_NOTE, SUBTYPES, TYPES, YEAR_LETTER, field_name, how_published, implied_genre};
use crate::date::{Date, MONTHS};
use crate::person::{spaced, surname};
use crate::records::extra;
use crate::records::writer::{one_line, stored};
use crate::work::{has, is_issn, kind, work_roles, year_and_letter};

pub(in crate::records) fn entry(record: &Record, key: &str) -> String {
    let (kind, has_series) = (kind(record), has(record, Role::Series));
    let mut entry = format!("@{}{{{key},\n", entry_type(record));
    let mut field = |name: &str, value: &str| entry.extend(["  ", name, " = ", value, ",\n"]);
    for role in work_roles() {
        let is_issn = role == Role::Isbn && record.get(role).is_some_and(is_issn);
        if let Some(value) = value(record, role) {
            field(if is_issn { "issn" } else { field_name(role, kind, has_series) }, &value);
        }
    }
    for (name, value) in auxiliary_fields(record) {
        field(name, &braced(&escaped(&value)));
    }
    entry + "}"
}

fn entry_type(record: &Record) -> &'static str {
    let is_masters = |genre: &str| {
        let genre = fold(genre).replace('.', "");
        let starts = ["master", "msc", "ma ", "ms ", "magister", "diplom", "mestrado", "maestria"];
        starts.iter().any(|start| genre.starts_with(start) || genre.contains(&format!(" {start}")))
    };
    match kind(record) {
        Kind::Newspaper => "article",
        Kind::Thesis if record.get(Role::Genre).is_some_and(is_masters) => "mastersthesis",
        kind => TYPES.name(kind).unwrap_or("misc"),
    }
}

/// The fields that hold no role of their own.
fn auxiliary_fields(record: &Record) -> impl Iterator<Item = (&'static str, String)> {
    let kind = kind(record);
    let has_any = |roles: &[Role]| roles.iter().any(|&role| has(record, role));
    // Whether a reader can tell the kind by the fields.
    let is_evident = match kind {
        Kind::Web => has(record, Role::Url) && !has_any(&[Role::Publisher, Role::Arxiv]),
        Kind::Article => !has(record, Role::Arxiv) || has_any(&[Role::Journal, Role::Booktitle]),
        _ => false,
    };
    let subtype = SUBTYPES.name(kind).filter(|_| !is_evident);
    let looks_like_fields = |note: &&str| is_address(note) || extra::pairs_in(note).is_some();
    let fields = [
        ("archiveprefix", has(record, Role::Arxiv).then(|| "arXiv".into())),
        ("howpublished", how_published(record)),
        ("entrysubtype", subtype.map(String::from)),
        (
            YEAR_LETTER,
            Some(year_and_letter(record).1).filter(|it| !it.is_empty()).map(String::from),
        ),
        (PRINTS_NOTE, record.get(Role::Note).filter(looks_like_fields).map(|_| "true".into())),
    ];
    fields.into_iter().filter_map(|(name, value)| Some((name, value?)))
}

/// The right-hand side of a field.
fn value(record: &Record, role: Role) -> Option<String> {
    if let Some(people) = record.people(role) {
        return (!people.is_empty()).then(|| braced(&names(people)));
    }
    let text = stored(record, role);
    if let Some(implied) = implied_genre(entry_type(record)).filter(|_| role == Role::Genre) {
        // An empty `type` keeps a reader from taking the genre that the entry type implies.
        let genre = text.as_deref().map(with_emphasis).unwrap_or_default();
        return text.is_none_or(|text| text.as_str() != implied).then(|| braced(&genre));
    }
    let text = text?;
    let plain = text.as_str();
    Some(match role {
        Role::Year => braced(&escaped(year_and_letter(record).0)),
        Role::Month if let Some(number) = month_number(plain) => {
            MONTHS[usize::from(number) - 1][..3].to_lowercase()
        }
        Role::Accessed | Role::EventDate | Role::OnlineDate if Date::read(plain).is_numeric() => {
            braced(&Date::read(plain).joined("-"))
        }
        // BibTeX's styles put "edition" after it.
        Role::Edition if let Ok(number) = plain.parse() => {
            braced(&format!("{number}{}", bibreformat_token::ordinal_ending(number)))
        }
        Role::Url | Role::Doi | Role::Arxiv => braced(&verbatim(plain)),
        // A second pair of braces keeps styles from lowering proper names.
        Role::Title | Role::Booktitle | Role::Series => braced(&protected(&with_emphasis(&text))),
        Role::Publisher | Role::Place => braced(&whole(&with_emphasis(&text))),
        _ => braced(&with_emphasis(&text)),
    })
}

fn braced(source: &str) -> String {
    format!("{{{source}}}")
}

/// Braces that protect case. BibTeX takes `{\` for one accented letter, so none may open that way.
fn protected(source: &str) -> String {
    if source.starts_with('\\') { braced(&braced(source)) } else { braced(source) }
}

/// Braces `source` if it would be read as a list.
fn whole(source: &str) -> String {
    if has_and(source) { protected(source) } else { source.to_owned() }
}

fn has_and(source: &str) -> bool {
    source.split([' ', '~']).any(|word| word.eq_ignore_ascii_case("and"))
}

/// BibTeX counts even escaped braces, so those that do not pair up must be written as commands.
fn are_braces_paired(text: &str) -> bool {
    let depth = text.chars().try_fold(0usize, |depth, c| match c {
        '{' => Some(depth + 1),
        '}' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

fn escaped(plain: &str) -> String {
    let plain = one_line(plain);
    if are_braces_paired(&plain) {
        return exactly(&plain);
    }
    let closed = |piece: &str| {
        let parts: Vec<_> = piece.split('}').map(exactly).collect();
        parts.join("{\\textbraceright}")
    };
    plain.split('{').map(closed).collect::<Vec<_>>().join("{\\textbraceleft}")
}

/// LaTeX source that reads back as `plain`. TeX has one mark for ' and ’, and makes a dash of two
/// hyphens; there the text keeps its own characters.
fn exactly(plain: &str) -> String {
    let source = latex::escape(plain);
    if source == plain && !plain.contains(['-', '\'', '`'])
        || latex::decode(&source).as_str() == plain
    {
        return source;
    }
    let mut source = String::new();
    for c in plain.chars() {
        if matches!(c, '-' | '\'') && source.ends_with(c) {
            source.push_str("{}");
        }
        let (own, escaped) = (c.to_string(), latex::escape(&c.to_string()));
        let is_exact = c.is_ascii() || c.is_alphabetic() && latex::decode(&escaped).as_str() == own;
        source.push_str(if is_exact { &escaped } else { &own });
    }
    source
}

fn verbatim(address: &str) -> String {
    one_line(address).replace('{', "%7B").replace('}', "%7D").replace('\\', "%5C")
}

fn with_emphasis(text: &Text) -> String {
    let safe = text.runs().map(|(run, emphasis)| {
        let is_unsafe = emphasis.formula && latex::is_whole(run) && !are_braces_paired(run);
        (if is_unsafe { Cow::Owned(with_named_braces(run)) } else { run.into() }, emphasis)
    });
    let text = if text.is_plain() { text } else { &safe.collect() };
    let mut source = String::new();
    latex::encode(text, &mut source, |run, source| source.push_str(&escaped(run)));
    source
}

/// `formula` with a command for each escaped brace, as in `$\left\{ x \right.$`.
fn with_named_braces(formula: &str) -> String {
    let (mut named, mut chars, mut in_math) = (String::new(), formula.chars(), false);
    while let Some(c) = chars.next() {
        in_math ^= c == '$';
        match ((c == '\\').then(|| chars.next()).flatten(), in_math) {
            (Some('{'), true) => named.push_str("\\lbrace "),
            (Some('}'), true) => named.push_str("\\rbrace "),
            (Some('{'), false) => named.push_str("{\\textbraceleft}"),
            (Some('}'), false) => named.push_str("{\\textbraceright}"),
            (next, _) => named.extend([c].into_iter().chain(next)),
        }
    }
    named
}

fn names(people: &People) -> String {
    let names = people.names.iter().map(|name| match name {
        Name::Person(parts) => person(parts),
        Name::Literal(name) | Name::Repeated(name) => protected(&escaped(name)),
    });
    let names: Vec<_> = names.chain(people.others.then(|| "others".into())).collect();
    names.join(" and ")
}

fn person(person: &Person) -> String {
    let part = |plain: &str| match escaped(plain) {
        source if source.contains(',') => protected(&source),
        source => whole(&source),
    };
    let has_small_word = person.family.split(' ').any(|word| word.starts_with(char::is_lowercase));
    let is_ambiguous = has_small_word || person.given.is_empty() && person.family.contains(' ');
    let family = match is_ambiguous {
        true => format!("{} {}", escaped(&person.particle), protected(&escaped(&person.family))),
        false => part(&surname(person)),
    };
    let (family, given) = (family.trim_start(), part(&spaced(&person.given)));
    match (person.suffix.as_str(), given.as_str()) {
        ("", "") => family.to_owned(),
        ("", given) => format!("{family}, {given}"),
        (suffix, "") => format!("{family}, {}, {{}}", part(suffix)),
        (suffix, given) => format!("{family}, {}, {given}", part(suffix)),
    }
}
