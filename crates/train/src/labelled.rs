//! A reference whose fields are known, and a list of them.

use bibreformat_generate::Written;
use bibreformat_record::{Field, Kind, Record, Role, separators};
use bibreformat_token::{Span, Text};
use bibreformat_transform::{Cleaned, NameList, NameParts};

/// A reference with its fields. Their classes are the roles.
#[derive(Clone, Debug, Default)]
pub struct Labelled {
    pub text: Text,
    pub fields: Vec<Field>,
    /// For each field, the names in it where those are known.
    pub names: Vec<Option<NameList>>,
    pub kind: Option<Kind>,
}

/// References from one paper, or from several if nobody recorded which.
#[derive(Clone, Debug, Default)]
pub struct List {
    /// The file that it comes from.
    pub source: String,
    pub rows: Vec<Labelled>,
    pub is_one_style: bool,
    /// Whether it is kept from all fitting of the parser.
    pub is_held_out: bool,
}

pub fn role_of(field: &Field) -> Role {
    Role::ALL[field.class.index()]
}

/// A list whose one name is an organisation's, at `span`.
pub fn organisation(span: Span) -> NameList {
    let whole = NameParts { family: span, ..NameParts::default() };
    NameList { names: [whole].into_iter().collect(), others: None }
}

impl Labelled {
    pub fn of(written: Written, kind: Option<Kind>) -> Self {
        Self { text: written.text.into(), fields: written.fields, names: written.names, kind }
    }

    /// Each field's role and text.
    pub fn values(&self) -> impl Iterator<Item = (Role, &str)> {
        self.fields.iter().map(|field| (role_of(field), field.span.of(self.text.as_str())))
    }

    pub fn separators(&self) -> impl Iterator<Item = &str> {
        separators(self.text.as_str(), &self.fields).map(|(_, separator, _)| separator)
    }

    /// The reference as the parser gets it.
    pub fn cleaned(mut self) -> Self {
        let cleaned = Cleaned::new(&self.text);
        for (field, names) in self.fields.iter_mut().zip(&mut self.names) {
            let span = cleaned.cleaned(field.span);
            names.take_if(|_| span.len() != field.span.len());
            field.span = span;
        }
        Self { text: cleaned.text().clone(), ..self }
    }

    /// The same reference, as plain text, with the values that `other` gives in place of its own.
    pub fn with_values(&self, mut other: impl FnMut(Role, &str) -> Option<String>) -> Self {
        let (mut written, mut separators) = (Written::default(), self.separators());
        written.text.extend(separators.next());
        for (((role, value), names), separator) in self.values().zip(&self.names).zip(separators) {
            match other(role, value) {
                Some(value) => written.push(role, &value, None),
                None => written.push(role, value, names.clone()),
            }
            written.text.push_str(separator);
        }
        Self::of(written, self.kind)
    }

    /// The same reference after a list's number, which stands between `open` and `close`.
    pub fn numbered(mut self, open: &str, label: &str, close: &str) -> Self {
        let mut text = Text::from([open, label, close].concat());
        self.fields.iter_mut().for_each(|field| field.span = field.span.shifted(text.len()));
        self.fields.insert(
            0,
            Field {
                span: Span::new(0, label.len()).shifted(open.len()),
                class: Role::Label.into(),
            },
        );
        self.names.insert(0, None);
        text.append(&self.text);
        Self { text, ..self }
    }

    /// The first value of each role, with the people whose names are known.
    pub fn record(&self) -> Option<Record> {
        let mut record = Record::new(self.kind?);
        for ((role, value), names) in
            self.values().zip(&self.names).collect::<Vec<_>>().into_iter().rev()
        {
            match record.people_mut(role) {
                Some(people) => {
                    *people = names.as_ref().map(|names| names.people(value)).unwrap_or_default()
                }
                None if role == Role::Label => {}
                None => record.set(role, value),
            }
        }
        Some(record)
    }
}
