//! One RIS entry.

use bibreformat_record::{Name, People, Record, Role};

use super::{EXTRA, TYPES, tag};
use crate::date::Date;
use crate::person::{spaced, surname};

use crate::records::writer::{one_line, stored};
use crate::records::{extra, markup};
use crate::work::{container_role, has, kind, work_roles};

#[derive(Default)]
struct Entry {
    lines: String,
    extras: String,
}

pub(in crate::records) fn entry(record: &Record, key: &str) -> String {
    let (kind, mut entry) = (kind(record), Entry::default());
    entry.line("TY", TYPES.name(kind).unwrap_or("GEN"));
    entry.line("ID", key);
    let has_two_containers = has(record, Role::Journal) && has(record, Role::Booktitle);
    for role in work_roles() {
        let is_second = matches!(role, Role::Journal | Role::Booktitle)
            && has_two_containers
            && role != container_role(kind);
        match (record.people(role), tag(role, kind).filter(|_| !is_second)) {
            (Some(people), Some(tag)) => entry.people(role, tag, people),
            (_, tag) => entry.field(record, role, tag),
        }
    }
    extra::of_date(record).into_iter().for_each(|(name, value)| entry.extra(name, value));
    entry.lines + &entry.extras + "ER  - "
}

impl Entry {
    fn line(&mut self, tag: &str, value: &str) {
        self.lines.extend([tag, "  - ", one_line(value).trim(), "\n"]);
    }

    fn extra(&mut self, name: &str, value: &str) {
        self.extras.extend([EXTRA, "  - ", name, ": ", one_line(value).trim(), "\n"]);
    }

    fn field(&mut self, record: &Record, role: Role, tag: Option<&str>) {
        let Some(text) = stored(record, role) else { return };
        let plain = text.as_str();
        match (role, tag) {
            (Role::Year, _) => Date::issued(record).into_iter().for_each(|date| self.issued(date)),
            (Role::Month | Role::Day, _) => {}
            (Role::Accessed, Some(tag)) if Date::read(plain).is_numeric() => {
                self.line(tag, &Date::read(plain).joined("/"));
            }
            (Role::Pages, Some(tag))
                if let Some((first, last)) = plain.split_once('–')
                    && !plain.contains(',') =>
            {
                self.line(tag, first);
                self.line("EP", last);
            }
            (Role::Url | Role::Doi, Some(tag)) => self.line(tag, plain),
            (_, Some(tag)) => self.line(tag, &markup::write(&text)),
            (_, None) => self.extra(extra::name(role), &markup::write(&text)),
        }
        if role == Role::Note {
            self.extra(extra::PRINTS_NOTE, "true");
        }
    }

    fn issued(&mut self, date: Date) {
        self.line("PY", date.year_and_letter().0);
        let numbers: Vec<_> = date.numbers().iter().map(|number| format!("{number:02}")).collect();
        if numbers.len() > 1 {
            self.line("DA", &numbers.join("/"));
        }
    }

    fn people(&mut self, role: Role, tag: &str, people: &People) {
        for name in &people.names {
            match name {
                Name::Person(person) => {
                    let parts = [&*surname(person), &spaced(&person.given), &person.suffix];
                    self.line(tag, parts.join(", ").trim_end_matches([',', ' ']));
                }
                // Readers part a name at its first comma, so one at the end marks a name without parts.
                Name::Literal(name) | Name::Repeated(name) => {
                    self.line(tag, &(extra::without_commas(name) + ","));
                    if name.contains(',') {
                        self.extra(extra::ORGANISATION, name);
                    }
                }
            }
        }
        if people.others {
            self.extra(extra::ET_AL, role.name());
        }
    }
}
