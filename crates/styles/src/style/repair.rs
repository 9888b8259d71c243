//! Keeps the authors, title and year of the odd work that a bundled style has no place for.

use bibreformat_record::{Kind, Record, Role};
use bibreformat_token::Emphasis;

use super::tailor::Tailor;
use super::{Entry, Style};
use crate::variables::{has, kind};

/// Whether `entry` fails to say who made the work.
pub(super) fn loses_creators(entry: &Entry, record: &Record) -> bool {
    entry.left_out.contains(if has(record, Role::Author) { &Role::Author } else { &Role::Editor })
}

/// Whether `entry` drops the year. Many styles date a web page by the visit alone.
pub(super) fn loses_year(entry: &Entry, record: &Record) -> bool {
    entry.left_out.contains(&Role::Year) && kind(record) != Kind::Web
}

pub(super) fn repaired(style: &Style, record: &Record, mut entry: Entry) -> Entry {
    let is_creatorless = loses_creators(&entry, record);
    let is_loose = matches!(kind(record), Kind::Web | Kind::Other);
    if is_creatorless && !has(record, Role::Author) {
        entry = style.entry(Tailor::new(style, record).with_editors_as_authors());
    } else if is_loose && (is_creatorless || entry.left_out.contains(&Role::Title)) {
        entry = style.entry(Tailor::new(style, &Record { kind: Kind::Report, ..record.clone() }));
    }
    if let Some(year) = record.get(Role::Year).filter(|_| loses_year(&entry, record)) {
        entry.text.push(&format!(" ({year})"), Emphasis::NONE);
        entry.left_out.retain(|&role| role != Role::Year);
    }
    entry
}
