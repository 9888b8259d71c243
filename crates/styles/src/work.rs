//! What a record says, read in one way for every style and format.

use std::borrow::Cow;

use bibreformat_record::{Kind, Name, Record, Role};
use bibreformat_token::{Emphasis, Text};
use bibreformat_transform::full_range;

use crate::date::Date;

/// The roles that describe a work. A label belongs to the list that it stood in.
pub(crate) fn work_roles() -> impl Iterator<Item = Role> {
    Role::ALL.iter().copied().filter(|&role| role != Role::Label)
}

/// A field that holds more than white space.
pub(crate) fn field(record: &Record, role: Role) -> Option<&Text> {
    record.fields.get(&role).filter(|text| is_filled(text))
}

/// Each [`field`] with its role.
pub(crate) fn fields(record: &Record) -> impl Iterator<Item = (Role, &Text)> {
    record.fields.iter().map(|(&role, text)| (role, text)).filter(|(_, text)| is_filled(text))
}

#[inline]
fn is_filled(text: &Text) -> bool {
    text.as_str().contains(|c: char| !c.is_whitespace())
}

/// The characters of a [`field`].
pub(crate) fn value(record: &Record, role: Role) -> Option<&str> {
    field(record, role).map(Text::as_str)
}

/// Whether the record has people or text in `role`.
pub(crate) fn has(record: &Record, role: Role) -> bool {
    record.people(role).map_or_else(|| field(record, role).is_some(), |people| !people.is_empty())
}

/// The record's kind or, where that is unknown, the kind that its fields suggest.
pub(crate) fn kind(record: &Record) -> Kind {
    const SIGNS: [(Role, Kind); 5] = [
        (Role::Journal, Kind::Article),
        (Role::Booktitle, Kind::Chapter),
        (Role::Arxiv, Kind::Preprint),
        (Role::Publisher, Kind::Book),
        (Role::Url, Kind::Web),
    ];
    if record.kind != Kind::Other {
        return record.kind;
    }
    SIGNS.into_iter().find(|&(role, _)| has(record, role)).map_or(Kind::Other, |(_, kind)| kind)
}

/// The role of the title of what holds a work of this `kind`.
pub(crate) fn container_role(kind: Kind) -> Role {
    match kind {
        Kind::Article | Kind::Newspaper | Kind::Preprint | Kind::Case | Kind::Statute => {
            Role::Journal
        }
        _ => Role::Booktitle,
    }
}

/// Whether the record is only a note, as that of a reference which could not be read is.
pub(crate) fn is_unread(record: &Record) -> bool {
    has(record, Role::Note) && work_roles().all(|role| role == Role::Note || !has(record, role))
}

/// `record` with the identifiers that hide in other fields in their own: a DOI that is given as an
/// address, and the arXiv identifier in a "journal" such as `arXiv preprint arXiv:2301.13999`.
pub(crate) fn tidied(record: &Record) -> Cow<'_, Record> {
    let mut tidied = Cow::Borrowed(record);
    if let Some(doi) = value(record, Role::Url).and_then(doi_in_address)
        && value(record, Role::Doi).is_none_or(|own| own.eq_ignore_ascii_case(doi))
    {
        tidied.to_mut().fields.remove(&Role::Url);
        tidied.to_mut().set(Role::Doi, doi);
    }
    if let Some((server, id)) = value(record, Role::Journal).and_then(|it| it.split_once("arXiv:"))
        && (server.is_empty() || server.starts_with("arXiv"))
        && !id.trim().is_empty()
        && !id.trim().contains(' ')
        && !has(record, Role::Arxiv)
    {
        let record = tidied.to_mut();
        record.kind = Kind::Preprint;
        record.set(Role::Journal, server.trim());
        record.set(Role::Arxiv, id.trim());
    }
    // What holds a talk is its meeting, and what holds a preprint is like a journal.
    let containers = match tidied.kind {
        Kind::Talk => Some((Role::Journal, Role::Booktitle)),
        Kind::Preprint => Some((Role::Booktitle, Role::Journal)),
        _ => None,
    };
    if let Some((wrong, right)) = containers.filter(|it| !has(record, it.1))
        && let Some(title) = field(record, wrong)
    {
        tidied.to_mut().fields.remove(&wrong);
        tidied.to_mut().set(right, title);
    }
    tidied
}

/// The name that a reference goes by: the family name of its first author or editor, or its title.
pub fn filed_under(record: &Record) -> &str {
    match record.creators().names.first() {
        Some(Name::Person(person)) => &person.family,
        Some(Name::Literal(name) | Name::Repeated(name)) => name,
        None => value(record, Role::Title).unwrap_or_default(),
    }
}

/// The record's year and the letter on it: `1998` and `a`. Either may be empty.
pub fn year_and_letter(record: &Record) -> (&str, &str) {
    Date::issued(record).map_or(("", ""), |date| date.year_and_letter())
}

/// The DOI that `address` resolves, unless it is percent-encoded.
fn doi_in_address(address: &str) -> Option<&str> {
    let host = address.split_once("://").map_or(address, |(_, rest)| rest);
    let doi = host.trim_start_matches("www.").trim_start_matches("dx.").strip_prefix("doi.org/")?;
    (doi.starts_with("10.") && !doi.contains('%')).then_some(doi)
}

/// `pages` with every range in full and with an en dash. A range of one page is that page.
pub(crate) fn page_ranges(pages: &str) -> String {
    let mut ranges = full_range(pages);
    if let Some((first, _)) = ranges.split_once('–').filter(|(first, last)| first == last) {
        ranges.truncate(first.len());
    }
    ranges
}

/// Whether an ISBN field holds an ISSN, which has eight characters.
pub(crate) fn is_issn(numbers: &str) -> bool {
    let first = numbers.split([',', ';', '(']).next().unwrap_or_default();
    first.chars().filter(char::is_ascii_alphanumeric).count() == 8
}

/// `text` without the emphasis that covers all of it, which belongs to the style it came from.
pub(crate) fn inner_emphasis(text: &Text) -> Cow<'_, Text> {
    if text.is_plain() {
        return Cow::Borrowed(text);
    }
    let whole = Emphasis {
        italic: text.runs().all(|(_, emphasis)| emphasis.italic),
        bold: text.runs().all(|(_, emphasis)| emphasis.bold),
        small_caps: text.runs().all(|(_, emphasis)| emphasis.small_caps),
        ..Emphasis::NONE
    };
    Cow::Owned(text.runs().map(|(run, emphasis)| (run, emphasis.within(whole))).collect())
}
