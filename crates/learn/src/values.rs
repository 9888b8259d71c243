//! The values of one parse as the renderer takes them, with what the examples say about them.

use bibreformat_parse::{Parse, Parses};
use bibreformat_record::{Class, ClassSet, Field};
use bibreformat_render::Item;
use bibreformat_token::fold;
use bibreformat_transform::{NameList, Value};
use smallvec::SmallVec;

use crate::lookups::{Lookups, adds_to};

/// Lists of names in which a look-up has changed some.
pub(crate) struct Respelled(Vec<(Field, String, NameList, Option<String>)>);

pub(crate) struct Values<'t> {
    pub(crate) items: SmallVec<[Item<'t>; 10]>,
    /// Further fields of a class that has a value already.
    pub(crate) surplus: SmallVec<[Field; 1]>,
    /// Facts that come from the examples.
    pub(crate) added: SmallVec<[&'t str; 1]>,
}

impl Respelled {
    pub(crate) fn new(text: &str, parse: &Parse, parses: Parses, lookups: &Lookups) -> Self {
        let respell = |&field: &Field| {
            let mut people = parses.names(field)?.people(field.span.of(text));
            let (mut is_changed, mut added) = (false, None);
            for name in &mut people.names {
                let Some(written) = lookups.names.get(name) else { continue };
                let (before, after) = (name.to_string(), written.to_string());
                added = added.or(adds_to(&before, &after).then_some(after));
                (*name, is_changed) = (written.clone(), true);
            }
            let (text, list) = NameList::of_people(&people);
            is_changed.then_some((field, text, list, added))
        };
        Self(if lookups.names.is_empty() {
            Vec::new()
        } else {
            parse.fields.iter().filter_map(respell).collect()
        })
    }
}

impl<'t> Values<'t> {
    pub(crate) fn new(
        text: &'t str,
        parse: &Parse,
        parses: Parses<'t>,
        respelled: &'t Respelled,
        classes: &[Class],
        lookups: &'t Lookups,
    ) -> Self {
        let mut values =
            Self { items: SmallVec::new(), surplus: SmallVec::new(), added: SmallVec::new() };
        let mut present = ClassSet::default();
        for &field in &parse.fields {
            let own = field.span.of(text);
            if present.contains(field.class) {
                let is_repeat = |item: &Item| {
                    item.field.class == field.class && fold(item.field.span.of(text)) == fold(own)
                };
                values.surplus.extend((!values.items.iter().any(is_repeat)).then_some(field));
                continue;
            }
            present = present.with(field.class);
            let mut item = Item {
                field,
                value: Value {
                    text: own,
                    form: classes[field.class.index()].form,
                    names: parses.names(field),
                },
                looked_up: false,
            };
            if let Some((_, text, list, added)) = respelled.0.iter().find(|(of, ..)| *of == field) {
                item = Item { value: Value::people(text, list), looked_up: true, ..item };
                values.added.extend(added.as_deref());
            } else if let Some(written) = lookups.replaced[field.class.index()].get(own) {
                item =
                    Item { value: Value::new(written, item.value.form), looked_up: true, ..item };
                values.added.extend(adds_to(own, written).then_some(written.as_str()));
            }
            values.items.push(item);
        }
        for &field in &parse.fields {
            let addition = lookups.added[field.class.index()].get(field.span.of(text));
            if let Some((class, written)) = addition.filter(|(class, _)| !present.contains(*class))
            {
                present = present.with(*class);
                values.items.push(Item {
                    field: Field { class: *class, ..field },
                    value: Value::new(written, classes[class.index()].form),
                    looked_up: true,
                });
                values.added.push(written);
            }
        }
        values
    }
}
