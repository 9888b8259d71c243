//! Reads CSL-JSON: a list of items, one item, or an item a line.

use bibreformat_record::{Kind, Name, People, Role};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::{ARXIV_LABEL, OTHERS};
use crate::date::{Date, MONTHS};
use crate::person::{gap_after, person};
use crate::records::keys::is_usable;
use crate::records::lines::Lines;
use crate::records::{BadEntry, RecordFile, StoredRecord, extra, markup};
use crate::variable::{Variable, kind_of_type};
use crate::work::{container_role, work_roles};

/// Variables that a record has no role for, though styles print them.
const CITED: [&str; 6] = [
    "chapter-number",
    "part-number",
    "part-title",
    "reviewed-title",
    "section",
    "supplement-number",
];

const SEASONS: [&str; 4] = ["Spring", "Summer", "Autumn", "Winter"];

pub(in crate::records) fn read(file: &str) -> RecordFile {
    let (mut found, mut lines) = (RecordFile::default(), Lines::new(file));
    for value in Deserializer::from_str(file).into_iter::<&RawValue>() {
        let value = match value {
            Ok(value) => value,
            Err(error) => {
                let line = file.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
                let reason = format!("this is no valid JSON: {error}");
                found.bad_entries.push(BadEntry::new(error.line(), line, reason));
                break;
            }
        };
        for json in items(value).into_iter().map(RawValue::get) {
            let line = lines.at(json.as_ptr().addr() - file.as_ptr().addr());
            match serde_json::from_str::<Map<_, _>>(json) {
                Ok(item) if ["type", "title", "author"].iter().any(|&it| item.contains_key(it)) => {
                    found.entries.push(record(&item, line));
                }
                _ => found.bad_entries.push(BadEntry::new(line, json, "it is no CSL item")),
            }
        }
    }
    found
}

/// The items of a list, which may stand under the key `items`; or else `value` itself.
fn items(value: &RawValue) -> Vec<&RawValue> {
    #[derive(serde::Deserialize)]
    struct Wrapped<'j> {
        #[serde(borrow)]
        items: Vec<&'j RawValue>,
    }
    let wrapped = || serde_json::from_str(value.get()).map(|Wrapped { items }| items);
    serde_json::from_str(value.get()).or_else(|_| wrapped()).unwrap_or(vec![value])
}

fn record(item: &Map<String, Value>, line: usize) -> StoredRecord {
    let get = |name: &str| item.get(name).map(string).unwrap_or_default();
    let kind = kind_of_type(&get("type"));
    let mut stored = StoredRecord::new(kind.unwrap_or(Kind::Other), line);
    stored.skip("type", &kind.map_or(get("type"), |_| String::new()), true);
    // Zotero's ids are addresses or row numbers, which nobody cites by.
    let is_key =
        |key: &String| is_usable(key) && !key.contains("://") && key.parse::<u64>().is_err();
    stored.key = ["citation-key", "id"].map(get).into_iter().find(is_key);
    for (name, value) in item {
        let is_read = ["id", "citation-key", "type", "note", "custom", extra::YEAR_LETTER]
            .contains(&name.as_str());
        if !is_read
            && !add(&mut stored, name, value, item.contains_key(Variable::VolumeTitle.name()))
        {
            let are_names =
                value.as_array().is_some_and(|it| it.iter().any(|it| it.get("family").is_some()));
            let text = if are_names {
                people(value).names.iter().map(Name::to_string).collect::<Vec<_>>().join(", ")
            } else {
                string(value)
            };
            stored.skip(
                name,
                &text,
                are_names && name != "collection-editor" || CITED.contains(&name.as_str()),
            );
        }
    }
    let custom = item.get("custom").and_then(Value::as_object);
    let letter = item.get_key_value(extra::YEAR_LETTER);
    for (name, value) in custom.into_iter().flatten().chain(letter) {
        if !stored.add_extra(name, markup::read(&string(value), &mut Vec::new())) {
            stored.skip(name, &string(value), false);
        }
    }
    if custom.is_some_and(|custom| custom.contains_key(extra::PRINTS_NOTE)) {
        stored.fill(Role::Note, markup::read(&get("note"), &mut Vec::new()));
    } else {
        stored.add_remark("note", &get("note"));
    }
    stored
}

/// Puts a variable into its field. Returns whether there is one.
fn add(stored: &mut StoredRecord, name: &str, value: &Value, has_volume_title: bool) -> bool {
    let (Some(variable), kind) = (Variable::from_name(name), stored.record.kind) else {
        return false;
    };
    let role = match variable {
        Variable::ContainerTitle if kind == Kind::Talk || has_volume_title => Some(Role::Journal),
        Variable::ContainerTitle => Some(container_role(kind)),
        Variable::VolumeTitle => Some(Role::Booktitle),
        Variable::EventTitle if kind == Kind::Conference => Some(Role::Booktitle),
        Variable::Issn => Some(Role::Isbn),
        Variable::Authority if kind != Kind::Case => Some(Role::Publisher),
        _ => work_roles().find(|&role| Variable::of(role, kind) == Some(variable)),
    };
    let Some(role) = role else { return false };
    match stored.record.people_mut(role) {
        Some(known) => {
            *known = people(value);
            true
        }
        _ if variable.is_date() => add_date(stored, role, value),
        _ if variable.is_verbatim() => stored.fill(role, string(value)),
        _ => {
            let text = markup::read(&string(value), &mut stored.proper_names);
            match text.as_str().strip_prefix(ARXIV_LABEL).filter(|_| role == Role::Number) {
                Some(id) => stored.fill(Role::Arxiv, id),
                None => stored.fill(role, &text),
            }
        }
    }
}

fn add_date(stored: &mut StoredRecord, role: Role, value: &Value) -> bool {
    let ends = value["date-parts"].as_array().into_iter().flatten().filter_map(Value::as_array);
    let ends: Vec<Vec<_>> = ends.map(|end| end.iter().map(string).collect()).collect();
    let month = |number: &String| Some(*MONTHS.get(number.parse::<usize>().ok()?.checked_sub(1)?)?);
    // A range runs over the largest part in which its ends differ; the smaller ones are dropped.
    let differs = |index| ends.len() > 1 && ends[0].get(index) != ends[1].get(index);
    let part = |index: usize| {
        let spelled = |end: &Vec<String>| {
            end.get(index).map(|it| month(it).filter(|_| index == 1).unwrap_or(it).to_owned())
        };
        let spelled: Vec<_> =
            ends.iter().take(1 + usize::from(differs(index))).filter_map(spelled).collect();
        Some(spelled.join("–")).filter(|it| !it.is_empty() && !(0..index).any(differs))
    };
    let season = Some(string(&value["season"])).filter(|it| !it.is_empty()).map(|season| {
        let named = season.parse::<usize>().ok().and_then(|it| SEASONS.get(it.checked_sub(1)?));
        named.map_or(season, |&name| name.into())
    });
    let (year, month, day) = (part(0), part(1).or(season), part(2));
    let spelled = [&value["literal"], &value["raw"], value].into_iter().find_map(Value::as_str);
    let date = match (&year, spelled) {
        (Some(year), _) => Date { year, month: month.as_deref(), day: day.as_deref() },
        (None, Some(spelled)) if role != Role::Year || value["literal"].is_string() => {
            return stored.fill(role, spelled);
        }
        (None, Some(spelled)) => Date::read(spelled),
        (None, None) => return false,
    };
    if role == Role::Year {
        stored.fill_date(date);
    }
    role == Role::Year || stored.fill(role, date.joined("-"))
}

fn people(names: &Value) -> People {
    let mut people = People::default();
    for name in names.as_array().map_or(std::slice::from_ref(names), Vec::as_slice) {
        let part = |key: &str| markup::plain(&string(&name[key]));
        let literal = name.as_str().map_or_else(|| part("literal"), String::from);
        let family = part("family");
        let particles = [part("dropping-particle"), part("non-dropping-particle")];
        let particles =
            particles.iter().flat_map(|particle| [particle.as_str(), gap_after(particle)]);
        match (literal.trim(), family.as_str()) {
            (OTHERS, _) => people.others = true,
            ("", "") => people
                .names
                .extend(Some(part("given")).filter(|it| !it.is_empty()).map(Name::Literal)),
            ("", family) => {
                let surname: String = particles.chain([family]).collect();
                people.names.push(Name::Person(person(&part("given"), &surname, &part("suffix"))));
            }
            (literal, _) => people.names.push(Name::Literal(literal.into())),
        }
    }
    people
}

/// A string or number as text. Of a list, as Crossref gives titles, the first counts.
fn string(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        Value::Array(values) => values.first().map(string).unwrap_or_default(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        other => other.to_string(),
    }
}
