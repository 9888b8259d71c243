//! One CSL-JSON item.

use bibreformat_record::{Name, People, Record, Role};
use bibreformat_token::Text;
use serde_json::{Map, Value, json};

use super::stored;
use crate::date::Date;
use crate::given::spaced;
use crate::variables::{FIELDS, PEOPLE, csl_type, has, is_issn};

pub(super) fn item(record: &Record, key: &str) -> Value {
    let mut item = Map::new();
    item.insert("id".into(), key.into());
    item.insert("type".into(), json!(csl_type(record)));
    for (role, variable) in PEOPLE {
        if let Some(people) = record.people(role).filter(|people| !people.is_empty()) {
            item.insert(variable.to_string(), names(people));
        }
    }
    for (role, variable) in FIELDS {
        let Some(text) = stored(record, role) else { continue };
        let (name, value) = match role {
            Role::Isbn if is_issn(text.as_str()) => ("ISSN".into(), text.to_string()),
            Role::Booktitle if has(record, Role::Journal) => ("volume-title".into(), markup(&text)),
            Role::Pages => (variable.to_string(), text.as_str().replace('–', "-")),
            Role::Url | Role::Doi => (variable.to_string(), text.to_string()),
            _ => (variable.to_string(), markup(&text)),
        };
        item.insert(name, value.into());
    }
    let issued = Date::issued(record);
    let letter = issued.map(|date| date.year_and_letter().1).filter(|letter| !letter.is_empty());
    item.extend(letter.map(|letter| ("year-suffix".into(), letter.into())));
    for (name, value) in [("issued", issued), ("accessed", Date::accessed(record))] {
        item.extend(value.map(|value| (name.into(), date(value))));
    }
    item.into()
}

fn date(date: Date) -> Value {
    let numbers = date.numbers();
    match date.month {
        _ if date.is_numeric() => json!({ "date-parts": [numbers] }),
        Some(season) if numbers.len() == 1 && date.day.is_none() => {
            json!({ "date-parts": [numbers], "season": season })
        }
        _ => json!({ "literal": date.joined("-") }),
    }
}

fn names(people: &People) -> Value {
    let name = |name: &Name| match name {
        Name::Person(person) => {
            let parts = [
                ("family", person.family.clone()),
                ("given", spaced(&person.given)),
                ("non-dropping-particle", person.particle.clone()),
                ("suffix", person.suffix.clone()),
            ];
            parts.into_iter().filter(|(_, part)| !part.is_empty()).collect()
        }
        Name::Literal(name) | Name::Repeated(name) => json!({ "literal": name }),
    };
    // CSL has no word for "et al."; pandoc reads this one as BibTeX's "and others".
    let others = people.others.then(|| json!({ "literal": "others" }));
    people.names.iter().map(name).chain(others).collect()
}

fn markup(text: &Text) -> String {
    let tagged = |html: String, tag, is_set| match is_set {
        true => format!("<{tag}>{html}</{tag}>"),
        false => html,
    };
    text.runs()
        .map(|(run, set)| tagged(tagged(inert(run), "i", set.italic), "b", set.bold))
        .collect()
}

/// CSL-JSON has no escapes, so text that looks like one of its tags is split by a harmless span.
fn inert(text: &str) -> String {
    const TAGS: [&str; 6] = ["i>", "b>", "sup>", "sub>", "sc>", "span"];
    let mut pieces = text.split('<');
    let mut html = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_tag = TAGS.iter().any(|tag| piece.trim_start_matches('/').starts_with(tag));
        html.extend([if is_tag { r#"<span class="nocase"><</span>"# } else { "<" }, piece]);
    }
    html
}
