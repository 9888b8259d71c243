//! The fields of one `.bib` entry, as a record.

use bibreformat_record::{Kind, Record, Role};
use bibreformat_token::Text;
use bibreformat_transform::latex;

use super::{MONTHS, names};
use crate::date::Date;
use crate::variables::work_roles;

/// An entry with its macros expanded, and its type, key and field names in small letters.
pub(super) struct Source {
    pub kind: String,
    pub key: String,
    pub fields: Vec<(String, String)>,
}

impl Source {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(field, _)| field == name).map(|(_, value)| value.trim())
    }

    /// The record, filled up from the entry that this one cross-references.
    pub fn record(&self, parent: Option<&Source>) -> Record {
        let get = |name: &str| self.get(name).or_else(|| parent?.inherited(name));
        let mut record = Record::new(self.kind());
        for role in work_roles() {
            let Some(value) = field_names(role, record.kind).iter().find_map(|name| get(name))
            else {
                continue;
            };
            match record.people_mut(role) {
                Some(people) => *people = names::people(value),
                None => record.set(role, text(role, value)),
            }
        }
        if let Some(date) = get("date").filter(|_| !record.has(Role::Year)) {
            set_date(&mut record, Date::read(date));
        }
        if let Some(genre) = implied_genre(record.get(Role::Genre).unwrap_or(&self.kind)) {
            record.set(Role::Genre, genre);
        }
        self.settle_container(&mut record);
        record.fields.retain(|_, text| !text.is_empty());
        record
    }

    fn inherited(&self, name: &str) -> Option<&str> {
        match name {
            "booktitle" => self.get(name).or(self.get("title")),
            "title" | "doi" | "note" => None,
            _ => self.get(name),
        }
    }

    fn kind(&self) -> Kind {
        match self.kind.as_str() {
            "article" => Kind::Article,
            "book" | "mvbook" | "collection" | "proceedings" | "booklet" | "manual" => Kind::Book,
            "inbook" if self.get("booktitle").or(self.get("crossref")).is_none() => Kind::Book,
            "incollection" | "inbook" | "inreference" => Kind::Chapter,
            "inproceedings" | "conference" => Kind::Conference,
            "phdthesis" | "mastersthesis" | "thesis" => Kind::Thesis,
            "techreport" | "report" => Kind::Report,
            "online" | "electronic" | "www" | "webpage" => Kind::Web,
            "misc" if self.get("url").is_some() && self.get("publisher").is_none() => Kind::Web,
            _ => Kind::Other,
        }
    }

    /// Drops the `booktitle` that a book repeats for the sake of cross-references.
    fn settle_container(&self, record: &mut Record) {
        if record.kind == Kind::Book && self.get("booktitle") == self.get("title") {
            record.fields.remove(&Role::Booktitle);
        }
    }
}

/// The genre that an entry type, or a keyword in a `type` field, stands for.
pub(crate) fn implied_genre(keyword: &str) -> Option<&'static str> {
    match keyword {
        "phdthesis" => Some("PhD thesis"),
        "mastersthesis" | "mathesis" => Some("Master’s thesis"),
        "techreport" => Some("Technical Report"),
        _ => None,
    }
}

/// The fields that may fill `role`, the likeliest first.
fn field_names(role: Role, kind: Kind) -> Vec<&'static str> {
    match role {
        Role::Journal => vec!["journal", "journaltitle"],
        Role::Issue if kind == Kind::Article => vec!["issue", "number"],
        Role::Number if kind == Kind::Article => vec![],
        Role::Pages => vec!["pages", "eid"],
        Role::Publisher => vec!["publisher", "school", "institution", "organization"],
        Role::Place => vec!["address", "location"],
        Role::Genre => vec!["type"],
        Role::Accessed => vec!["urldate"],
        Role::Isbn => vec!["isbn", "issn"],
        Role::Note => vec!["note", "howpublished"],
        _ => vec![role.name()],
    }
}

fn text(role: Role, value: &str) -> Text {
    // Addresses are verbatim, though some programs escape their underscores all the same.
    let address = || value.trim_start_matches("\\url").replace(['\\', '{', '}'], "");
    match role {
        Role::Url => address().into(),
        Role::Doi => address()[address().find("10.").unwrap_or(0)..].into(),
        _ => latex::decode(value).trimmed(),
    }
}

fn set_date(record: &mut Record, date: Date) {
    record.set(Role::Year, date.year);
    if let Some(month) = date.month_number() {
        record.set(Role::Month, MONTHS[usize::from(month) - 1]);
    }
    if let Some(day) = date.day_number() {
        record.set(Role::Day, day.to_string());
    }
}
