//! The values to write: the input's, but for those that an example wrote otherwise.

use bibreformat_record::{Class, Field, Name, People};
use bibreformat_render::Item;
use bibreformat_transform::{NameList, Value};

use crate::examples::Items;
use crate::target::Lookups;

/// Lists of people in which some name was looked up, each by its field.
#[derive(Default)]
pub(super) struct Respelled {
    lists: Vec<(Field, String, NameList)>,
    /// The text that the look-ups add to what the input says.
    pub(super) added: Vec<String>,
}

fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphanumeric()).count()
}

impl Respelled {
    pub(super) fn new(items: &[Item], lookups: &Lookups) -> Self {
        let mut respelled = Self::default();
        for item in items {
            let replaced = lookups
                .replaced
                .get(&item.field.class)
                .and_then(|table| table.get(item.value.text));
            respelled.added.extend(
                replaced.filter(|written| letters(written) > letters(item.value.text)).cloned(),
            );
            let added =
                lookups.added.get(&item.field.class).and_then(|table| table.get(item.value.text));
            respelled.added.extend(
                added
                    .filter(|(class, _)| items.iter().all(|item| item.field.class != *class))
                    .map(|(_, text)| text.clone()),
            );
            let Some(people) = item
                .value
                .names
                .filter(|_| !lookups.names.is_empty())
                .map(|list| list.people(item.value.text))
            else {
                continue;
            };
            if people.names.iter().any(|name| lookups.names.get(name).is_some()) {
                let mut written = |name: &Name| {
                    let written = lookups.names.get(name).unwrap_or(name);
                    respelled.added.extend(
                        Some(written.to_string())
                            .filter(|written| letters(written) > letters(&name.to_string())),
                    );
                    written.clone()
                };
                let (text, list) = NameList::of_people(&People {
                    names: people.names.iter().map(&mut written).collect(),
                    ..people
                });
                respelled.lists.push((item.field, text, list));
            }
        }
        respelled
    }

    /// Puts what was looked up into `items`.
    pub(super) fn apply<'t>(
        &'t self,
        items: &mut Items<'t>,
        lookups: &'t Lookups,
        classes: &[Class],
    ) {
        for index in 0..items.len() {
            let Item { field, value, .. } = items[index];
            let replaced = lookups
                .replaced
                .get(&field.class)
                .and_then(|table| table.get(value.text))
                .map(|text| Value::new(text, value.form));
            let names = || {
                self.lists
                    .iter()
                    .find(|(own, ..)| *own == field)
                    .map(|(_, text, list)| Value::people(text, list))
            };
            if let Some(value) = replaced.or_else(names) {
                items[index] = Item { field, value, looked_up: true };
            }
            if let Some((class, text)) =
                lookups.added.get(&field.class).and_then(|table| table.get(value.text))
                && items.iter().all(|item| item.field.class != *class)
            {
                items.push(Item {
                    field: Field { class: *class, ..field },
                    value: Value::new(text, classes[class.index()].form),
                    looked_up: true,
                });
            }
        }
    }
}
