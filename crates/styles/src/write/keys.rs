//! Citation keys that are unique within a file.

use bibreformat_record::{Name, Record, Role};
use bibreformat_token::fold;
use rustc_hash::FxHashMap;

/// How often each stem has been used. Stems hold no hyphen, so numbered keys cannot meet one.
#[derive(Debug, Default)]
pub(super) struct Keys(FxHashMap<String, usize>);

impl Keys {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn next(&mut self, record: &Record) -> String {
        let stem = stem(record);
        let uses = self.0.entry(stem.clone()).or_default();
        *uses += 1;
        if *uses == 1 { stem } else { format!("{stem}-{uses}") }
    }
}

fn stem(record: &Record) -> String {
    let ascii = |text: &str| -> String {
        fold(text).chars().filter(char::is_ascii_alphanumeric).take(24).collect()
    };
    let name = match record.creators().names.first() {
        Some(Name::Person(person)) => &person.family,
        Some(Name::Literal(name)) => name.as_str(),
        _ => record.get(Role::Title).unwrap_or_default(),
    };
    let name = Some(ascii(name)).filter(|name| !name.is_empty());
    name.unwrap_or_else(|| "ref".into()) + &ascii(record.get(Role::Year).unwrap_or_default())
}
