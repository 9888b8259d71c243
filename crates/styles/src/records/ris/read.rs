//! Reads RIS, as reference managers, databases and publishers write it.

use bibreformat_record::{Kind, Name, People, Role};
use bibreformat_transform::marks::is_dash;
use bibreformat_transform::{full_range, month_number};

use super::{EXTRA, TYPES, tag, tagged};
use crate::date::{Date, is_year};
use crate::person::{is_bare_initials, person};
use crate::records::keys::is_usable;
use crate::records::lines::Lines;
use crate::records::{BadEntry, RecordFile, StoredRecord, extra, markup};
use crate::work::{container_role, work_roles};

/// The tags of an entry with their values, and the line on which it starts.
struct Source<'f> {
    line: usize,
    fields: Vec<(&'f str, String)>,
}

pub(in crate::records) fn read(file: &str) -> RecordFile {
    let (mut sources, mut lines) = (Vec::<Source>::new(), Lines::new(file));
    let mut is_open = false;
    for line in file.split(['\n', '\r']).filter(|line| !line.trim().is_empty()) {
        // Exports that were joined into one file have a byte order mark before each part.
        match (
            tagged(line.trim_start_matches(['\u{feff}', ' '])),
            sources.last_mut().filter(|_| is_open),
        ) {
            (Some(("ER", _)), _) => is_open = false,
            (Some((tag, value)), Some(source)) if tag != "TY" => {
                source.fields.push((tag, value.into()))
            }
            (Some((tag, value)), _) => {
                let line = lines.at(line.as_ptr().addr() - file.as_ptr().addr());
                sources.push(Source { line, fields: vec![(tag, value.into())] });
                is_open = true;
            }
            (None, Some(source)) => {
                source
                    .fields
                    .last_mut()
                    .into_iter()
                    .for_each(|(_, value)| value.extend(["\n", line.trim()]));
            }
            (None, None) => {}
        }
    }
    let mut found = RecordFile::default();
    for source in sources {
        match &source.fields[0] {
            ("TY", _) => found.entries.push(source.record()),
            (tag, value) => {
                let opening = format!("{tag}  - {value}");
                found.bad_entries.push(BadEntry::new(
                    source.line,
                    &opening,
                    "it does not start with TY",
                ));
            }
        }
    }
    found
}

impl Source<'_> {
    fn all<'s>(&'s self, wanted: &'s str) -> impl Iterator<Item = &'s str> {
        self.fields.iter().filter(move |(tag, _)| *tag == wanted).map(|(_, value)| value.as_str())
    }

    fn record(&self) -> StoredRecord {
        let name = &self.fields[0].1;
        let kind = TYPES.kind(name);
        let mut stored = StoredRecord::new(kind.unwrap_or(Kind::Other), self.line);
        stored.skip("TY", if kind.is_some() { "" } else { name }, true);
        stored.key = self
            .all("ID")
            .find(|key| is_usable(key) && key.parse::<u64>().is_err())
            .map(String::from);
        let kind = stored.record.kind;
        let mut fields: Vec<_> =
            self.fields.iter().map(|(tag, value)| (role(tag, kind), *tag, value)).collect();
        // A tag that is only a stand-in, as a journal's short name is, fills what the others leave.
        fields.sort_by_key(|&(role, own, _)| {
            role.is_some_and(|role| {
                role != Role::Author && role != Role::Editor && tag(role, kind) != Some(own)
            })
        });
        let last_page = self.all("EP").find(|last| !last.is_empty());
        let has_first_page = self.all("SP").any(|first| !first.is_empty());
        for (role, tag, value) in fields {
            let is_for_later =
                ["TY", "ID", "N1", EXTRA].contains(&tag) || tag == "EP" && has_first_page;
            if !is_for_later
                && !role.is_some_and(|role| Self::add(&mut stored, role, value, last_page))
            {
                stored.skip(tag, value, tag == "SE" && kind == Kind::Statute);
            }
        }
        for pair in self.all(EXTRA).flat_map(str::lines) {
            let (name, value) = pair.split_once(':').unwrap_or_default();
            if !stored.add_extra(name.trim(), markup::read(value, &mut Vec::new())) {
                stored.skip(EXTRA, pair, false);
            }
        }
        let prints_note = self.all(EXTRA).any(|pair| pair.starts_with(extra::PRINTS_NOTE));
        for note in self.all("N1") {
            if !(prints_note && stored.fill(Role::Note, markup::read(note, &mut Vec::new()))) {
                stored.add_remark("N1", note);
            }
        }
        stored
    }

    /// Puts a value into its field. Returns whether that was free.
    fn add(stored: &mut StoredRecord, role: Role, value: &str, last_page: Option<&str>) -> bool {
        if let Some(people) = stored.record.people_mut(role) {
            value.lines().for_each(|name| add_name(people, &markup::plain(name)));
            return true;
        }
        match (role, last_page) {
            (Role::Year, _) => {
                stored.fill_date(date(value));
                true
            }
            (Role::Accessed, _) if date(value).is_numeric() => {
                stored.fill(role, date(value).joined("-"))
            }
            (Role::Pages | Role::PageCount, Some(last)) if !ends_at(value, last) => {
                stored.fill(Role::Pages, format!("{value}–{last}"))
            }
            (Role::Url | Role::Doi, _) => {
                stored.fill(role, value.lines().next().unwrap_or_default())
            }
            _ => {
                let text = markup::read(value, &mut stored.proper_names);
                stored.fill(role, text)
            }
        }
    }
}

/// Whether `pages` already reach to the `last`, as where a database gives the whole range in `SP`.
fn ends_at(pages: &str, last: &str) -> bool {
    let is_its_end = |range: &str| range.strip_suffix(last).is_some_and(|it| it.ends_with(is_dash));
    pages == last || is_its_end(pages) || is_its_end(&full_range(pages))
}

/// The role that `own` tag has in a work of this `kind`.
fn role(own: &str, kind: Kind) -> Option<Role> {
    let container = container_role(kind);
    let written =
        [container].into_iter().chain(work_roles()).find(|&role| tag(role, kind) == Some(own));
    written.or(match (own, kind) {
        ("A1", _) => Some(Role::Author),
        ("A3", Kind::Book) | ("A2", Kind::Chapter | Kind::Conference | Kind::Other) => {
            Some(Role::Editor)
        }
        ("T1" | "CT", _) | ("BT", Kind::Book) => Some(Role::Title),
        ("T2", Kind::Book) | ("T3", _) => Some(Role::Series),
        ("T2" | "BT" | "JF" | "JO" | "JA" | "J1" | "J2", _) => Some(container),
        ("PY" | "Y1" | "DA", _) => Some(Role::Year),
        ("IS" | "M1", Kind::Report) => Some(Role::Number),
        ("M1" | "CP", Kind::Article) => Some(Role::Issue),
        ("C7", Kind::Article) => Some(Role::Pages),
        ("C1" | "PP", Kind::Conference) | ("PP", _) => Some(Role::Place),
        _ => None,
    })
}

/// A date as `2001/03/15/`, as `2001///Spring`, as `MAR 15` without its year, or in words.
fn date(value: &str) -> Date<'_> {
    let mut parts = value.split('/').map(|part| Some(part.trim()).filter(|it| !it.is_empty()));
    let (first, second) = value.split_once(' ').map_or((value, None), |(a, b)| (a, Some(b)));
    match [(); 4].map(|()| parts.next().flatten()) {
        [Some(year), month, day, other]
            if is_year(year) && month.is_none_or(|it| month_number(it).is_some()) =>
        {
            Date { year, month: month.or(other), day }
        }
        _ if first.starts_with(char::is_alphabetic)
            && month_number(first).is_some()
            && second.is_none_or(|it| it.len() < 3) =>
        {
            Date { year: "", month: Some(first), day: second }
        }
        // "1997-8" is a span of years.
        _ if value.split('-').count() == 2
            && !value.contains(char::is_alphabetic)
            && value.len() != 7 =>
        {
            Date { year: value, month: None, day: None }
        }
        _ => Date::read(value),
    }
}

fn add_name(people: &mut People, name: &str) {
    let parts: Vec<_> = name.splitn(3, ',').map(str::trim).collect();
    let name = match parts[..] {
        ["et al." | "et al" | "others", ..] => return people.others = true,
        [""] => return,
        [whole] => match whole.rsplit_once(' ') {
            Some((family, initials))
                if is_bare_initials(initials) && family.matches(' ').count() < 3 =>
            {
                Name::Person(person(initials, family, ""))
            }
            _ => Name::Literal(whole.into()),
        },
        // EndNote doubles a comma that belongs to the name of an organisation.
        _ if name.ends_with(',') || name.contains(",,") => {
            Name::Literal(name.trim_end_matches(',').replace(",,", ",").trim().into())
        }
        [family, given] => Name::Person(person(given, family, "")),
        [family, given, suffix, ..] => Name::Person(person(given, family, suffix)),
        [] => return,
    };
    people.names.push(name);
}
