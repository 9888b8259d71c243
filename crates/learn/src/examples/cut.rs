//! A reference cut into fields, and an example with those fields placed in its output.

use bibreformat_parse::{Counter, NameReading, Parses};
use bibreformat_record::{Class, Field, Form};
use bibreformat_render::Item;
use bibreformat_transform::{Placed, Value};

/// The fields of a reference in order, each with its names if it is a list of people.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fields {
    pub(crate) all: Vec<Field>,
    pub(crate) names: Vec<Option<NameReading>>,
}

impl Fields {
    pub(crate) fn of(fields: &[Field], parses: Parses) -> Self {
        Self {
            all: fields.to_vec(),
            names: fields.iter().map(|&field| parses.names(field).cloned()).collect(),
        }
    }

    pub(crate) fn count(&self, text: &str, counter: &mut Counter) {
        counter.reference(text, &self.all, 1.0);
        self.names.iter().flatten().for_each(|names| counter.names(names, 1.0));
    }

    pub(crate) fn items<'t>(&'t self, text: &'t str, classes: &[Class]) -> Items<'t> {
        items(text, self.all.iter().copied().zip(self.names.iter().map(Option::as_ref)), classes)
    }
}

pub(crate) type Items<'t> = Vec<Item<'t>>;

/// The distinct values among `fields`: a year that a style writes twice is one, and so are a first author and
/// a later list of all.
pub(crate) fn items<'t>(
    text: &'t str,
    fields: impl Iterator<Item = (Field, Option<&'t NameReading>)>,
    classes: &[Class],
) -> Items<'t> {
    let mut items = Items::with_capacity(12);
    for (field, names) in fields {
        let value = Value {
            text: field.span.of(text),
            form: classes[field.class.index()].form,
            names: names.map(|names| &names.list),
        };
        let item = Item { field, value, looked_up: false };
        let is_again = |known: &Item| {
            // Fields with no role are sorted into classes only after their values were counted here.
            let is_unnamed = |field: Field| classes[field.class.index()].role.is_none();
            (known.field.class == field.class
                || is_unnamed(known.field) && is_unnamed(field) && known.value.form == value.form)
                && match (known.value.names, value.names) {
                    (Some(first), Some(all)) => {
                        first.len() == 1
                            && all.names.first().is_some_and(|name| {
                                name.family.of(value.text)
                                    == first.names[0].family.of(known.value.text)
                            })
                    }
                    _ => {
                        value.form == Form::Year
                            && known.value.text.trim_end_matches(char::is_lowercase) == value.text
                    }
                }
        };
        match items.iter().position(is_again) {
            Some(index) if value.form == Form::People => {
                items.remove(index);
                items.push(item);
            }
            Some(_) => {}
            None => items.push(item),
        }
    }
    items
}

/// An example, cut.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cut {
    pub(crate) input: Fields,
    /// In the output's order. Each names its source by its place among the input's items.
    pub(crate) placed: Vec<Placed>,
}

impl Cut {
    /// The fields of the output.
    pub(crate) fn output(&self, items: &[Item]) -> Vec<Field> {
        self.placed
            .iter()
            .map(|placed| Field {
                span: placed.found.span,
                class: items[placed.source].field.class,
            })
            .collect()
    }
}
