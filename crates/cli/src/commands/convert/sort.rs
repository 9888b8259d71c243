//! Sorts a list by its authors, and keeps each repeated-author dash under the right ones.

use anyhow::Result;
use bibreformat::{Learner, Name, People, Reading, Record, Role, Span, Text};

use super::batches;
use super::row::Item;
use crate::input;

/// What a reference is filed under: each name as family and given, then the year and title.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    names: Vec<[String; 2]>,
    year: String,
    title: String,
}

struct Filed {
    item: Item,
    key: Key,
    /// Its authors or editors, with any dash resolved.
    creators: People,
    /// Whom its dash stands for, and the reference with their names in place of it.
    dash: Option<(People, Text)>,
}

/// `items` in alphabetical order, without blank lines. Equal ones keep their order.
pub fn by_author(mut items: Vec<Item>, learner: &Learner) -> Result<Vec<Item>> {
    items.retain(|item| !input::is_blank(&item.entry));
    let on_all_cores = batches::pays_to_share(items.len());
    let read = batches::map(items, on_all_cores, |scratch, item| {
        Ok((learner.read_with(scratch, &item.entry.text)?, item))
    })?;
    let mut filed = file(read);
    filed.sort_by(|a, b| a.key.cmp(&b.key));

    let mut above = People::default();
    let place = |Filed { mut item, creators, dash, .. }| {
        if let Some((_, spelled_out)) = dash.filter(|(meant, _)| *meant != above) {
            item.entry.text = spelled_out;
        }
        above = creators;
        item
    };
    Ok(filed.into_iter().map(place).collect())
}

fn file(read: Vec<(Reading, Item)>) -> Vec<Filed> {
    let mut filed: Vec<Filed> = Vec::with_capacity(read.len());
    // The names of the reference before, as the list writes them.
    let mut written = Text::new();
    for (mut reading, item) in read {
        let text = &item.entry.text;
        let previous = filed.last().map(|it| it.creators.clone()).unwrap_or_default();
        let names = creators_span(&reading).unwrap_or_default();
        let dash = dash_span(&reading.record, names, text).filter(|_| !previous.is_empty());
        reading.record.resolve_repeated(&previous);
        let (mut key, mut creators) = (Key::of(&reading.record), reading.record.creators().clone());
        let spelled_out = dash.map(|dash| replaced(text, dash, &written));
        match dash {
            Some(dash) => written.append(&text.slice(dash.end..names.end)),
            // A dash that stands for no known name stays right behind the reference before it.
            None if opens_with_dash(text.as_str()) => {
                key = filed.last().map(|it| it.key.clone()).unwrap_or_default();
                creators = previous.clone();
            }
            None => written = text.slice(names),
        }
        filed.push(Filed { item, key, creators, dash: spelled_out.map(|text| (previous, text)) });
    }
    filed
}

fn creators_span(reading: &Reading) -> Option<Span> {
    let role = if reading.record.authors.is_empty() { Role::Editor } else { Role::Author };
    reading.fields.iter().find(|field| field.role == role).map(|field| field.span)
}

fn dash_span(record: &Record, names: Span, text: &Text) -> Option<Span> {
    let Some(Name::Repeated(dash)) = record.creators().names.first() else { return None };
    let start = names.start + names.of(text.as_str()).find(dash.as_str())?;
    Some(Span::new(start, start + dash.len()))
}

fn opens_with_dash(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(['—', '―', '–', '─', '⸺', '⸻', '_']) || text.starts_with("--")
}

fn replaced(text: &Text, dash: Span, names: &Text) -> Text {
    let shares_stop = names.as_str().ends_with('.') && text.as_str()[dash.end..].starts_with('.');
    let mut whole = text.slice(0..dash.start);
    whole.append(names);
    whole.append(&text.slice(dash.end + usize::from(shares_stop)..text.len()));
    whole
}

impl Key {
    fn of(record: &Record) -> Self {
        let title = letters(without_article(record.get(Role::Title).unwrap_or_default()));
        let mut names: Vec<_> = record.creators().names.iter().map(filed_name).collect();
        if names.is_empty() {
            names.push([title.clone(), String::new()]);
        }
        Self { names, year: letters(record.get(Role::Year).unwrap_or_default()), title }
    }
}

/// A particle counts only with a capital: "van Gogh" is under G, and "Van Dyke" under V.
fn filed_name(name: &Name) -> [String; 2] {
    match name {
        Name::Person(person) if person.particle.starts_with(char::is_uppercase) => {
            [letters(&person.particle) + &letters(&person.family), letters(&person.given)]
        }
        Name::Person(person) => [letters(&person.family), letters(&person.given)],
        Name::Literal(name) | Name::Repeated(name) => {
            [letters(without_article(name)), String::new()]
        }
    }
}

fn without_article(text: &str) -> &str {
    ["The ", "A ", "An "].iter().find_map(|article| text.strip_prefix(article)).unwrap_or(text)
}

/// The letters and digits of `text`, as small Latin ones without accents.
fn letters(text: &str) -> String {
    let mut latin = deunicode::deunicode(text);
    latin.retain(|c| c.is_ascii_alphanumeric());
    latin.make_ascii_lowercase();
    latin
}
