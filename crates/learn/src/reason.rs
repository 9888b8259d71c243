//! Why a row needs a look. Each is data, and its `Display` is plain English.

use std::fmt;

use bibreformat_record::{Class, Form, Kind, Role};
use bibreformat_transform::Facet;
use serde::Serialize;

/// A class of fields: one of the roles, or one that the examples brought.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FieldName {
    /// A role.
    Role(Role),
    /// A class with no role, under a name that says how it was found.
    Found(String),
}

impl From<&Class> for FieldName {
    fn from(class: &Class) -> Self {
        class.role.map_or_else(|| FieldName::Found(class.name.clone()), FieldName::Role)
    }
}

impl fmt::Display for FieldName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            FieldName::Role(Role::Accessed) => "access date",
            FieldName::Role(Role::Booktitle) => "book title",
            FieldName::Role(Role::Pages) => "page range",
            FieldName::Role(Role::Genre) => "type of work",
            FieldName::Role(Role::Url) => "web address",
            FieldName::Role(Role::Doi) => "DOI",
            FieldName::Role(Role::Isbn) => "ISBN",
            FieldName::Role(Role::Arxiv) => "arXiv number",
            FieldName::Role(Role::Pmid) => "PMID",
            FieldName::Role(Role::Pmcid) => "PMCID",
            FieldName::Role(role) => role.name(),
            FieldName::Found(name) => name,
        })
    }
}

/// A choice about the output that no example settles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Question {
    /// Whether a field is printed.
    Printed(FieldName),
    /// Which of two fields comes first.
    Order(FieldName, FieldName),
    /// What stands between two fields. `None` is the start or the end of the reference.
    Joint(Option<FieldName>, Option<FieldName>),
    /// How a field is edited.
    Edit(FieldName, Facet),
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Question::Printed(field) => write!(f, "whether the style prints the {field}"),
            Question::Order(first, second) => {
                write!(f, "the order of the {first} and the {second}")
            }
            Question::Joint(Some(before), Some(after)) => {
                write!(f, "what stands between the {before} and the {after}")
            }
            Question::Joint(Some(before), None) => write!(f, "what follows the {before}"),
            Question::Joint(None, Some(after)) => write!(f, "what stands before the {after}"),
            Question::Joint(None, None) => write!(f, "the punctuation"),
            Question::Edit(field @ FieldName::Role(Role::Month | Role::Edition), _) => {
                write!(f, "how the {field} is written")
            }
            Question::Edit(field @ FieldName::Role(role), facet) if role.form() == Form::People => {
                write!(f, "{} among the {field}s", facet.topic())
            }
            Question::Edit(field, facet) => write!(f, "{} in the {field}", facet.topic()),
        }
    }
}

/// One reason why a row may be misread or miswritten.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", content = "about", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The input is no reference of a known kind, and came back as it was.
    Unreadable,
    /// The input is past the limit of so many bytes, and came back as it was.
    TooLong(usize),
    /// No example shows this kind of work.
    UnseenKind(Kind),
    /// This text fits no field, and was carried into the output.
    Unplaced(String),
    /// This text was left out, though it is unlike what the examples leave out there.
    NewTextLeftOut(String),
    /// This text comes from an example, not from the input.
    Added(String),
    /// No known edit turns this text of the input into what the output has for it.
    Changed(String),
    /// This text could not be written as the style asks, such as a journal's name that is in no table.
    NotEdited(String, Facet),
    /// This text can be read in more than one way.
    Ambiguous(String),
    /// The input is laid out unlike the other references.
    Unfamiliar,
    /// The model cannot reproduce the examples that are like this reference.
    Unexplained,
    /// No example settles this.
    Guessed(Question),
}

/// Something to know about a row that is no fault of its conversion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "remark", content = "about", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Remark {
    /// The target style prints this field, and the input lacks it.
    Missing(FieldName),
    /// The examples list the names that this field only sums up as "et al.".
    Unlisted(FieldName),
}

/// `noun` with its indefinite article.
pub(crate) fn a(noun: impl fmt::Display) -> String {
    let noun = noun.to_string();
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u', 'I']) { "an" } else { "a" })
}

/// `text`, cut to fit in a message.
pub(crate) fn brief(text: &str) -> String {
    bibreformat_token::brief(text, 60)
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Unreadable => write!(f, "could not be read, so it is unchanged"),
            Reason::TooLong(limit) => {
                write!(f, "longer than the limit of {} KiB, so it is unchanged", limit / 1024)
            }
            Reason::UnseenKind(Kind::Other) => {
                write!(f, "check its layout: no example shows this kind of work")
            }
            Reason::UnseenKind(kind) => write!(f, "check its layout: no example shows {}", a(kind)),
            Reason::Unplaced(text) => write!(f, "could not place '{}'", brief(text)),
            Reason::NewTextLeftOut(text) => {
                write!(f, "left out '{}', which is unlike what the examples leave out", brief(text))
            }
            Reason::Added(text) => {
                write!(f, "'{}' comes from an example, not from the input", brief(text))
            }
            Reason::Changed(text) => write!(f, "check how '{}' is written", brief(text)),
            Reason::NotEdited(text, Facet::Abbreviation) => write!(
                f,
                "check the journal's name: '{}' is in no table, or stands for several",
                brief(text)
            ),
            Reason::NotEdited(text, facet) => {
                write!(f, "check {}: '{}' is left as it was", facet.topic(), brief(text))
            }
            Reason::Ambiguous(text) => {
                write!(f, "'{}' can be read in more than one way", brief(text))
            }
            Reason::Unfamiliar => {
                write!(f, "check its fields: it is laid out unlike the other references")
            }
            Reason::Unexplained => {
                write!(f, "check all of it: what was learned does not explain the examples like it")
            }
            Reason::Guessed(question) => write!(f, "check {question}, which no example shows"),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Remark::Missing(field) => {
                write!(f, "the style prints {}, and the input has none", a(field))
            }
            Remark::Unlisted(field) => {
                write!(f, "the style lists more {field}s than the input names")
            }
        }
    }
}
