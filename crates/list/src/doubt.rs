//! The two things that can be amiss with a row: it may be wrong, or its input lacks something.

use std::fmt;

use bibreformat_io::Notice;
use bibreformat_learn::Reason;
use bibreformat_styles::{Missing, UnreadField};
use bibreformat_token::brief;
use serde::Serialize;

/// Why a reference may be misread or miswritten. Its `Display` is a plain phrase.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "source", content = "detail", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Doubt {
    /// The reader of the file had to guess, or left something out.
    File(Notice),
    /// A file of records has a field that references print, and a record has no role for.
    Field(UnreadField),
    /// The learner is unsure of the fields, or of how the examples would write them.
    Learner(Reason),
    /// The named style may have written it wrongly.
    Style(bibreformat_styles::Doubt),
}

/// What the target needs and the input lacks. The row may be right, but it is not complete.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "source", content = "detail", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Remark {
    /// A named style or a record format needs this.
    Target(Missing),
    /// The examples print a field.
    Examples(bibreformat_learn::Remark),
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(notice) => notice.fmt(f),
            Self::Field(field) => {
                write!(f, "left out the record's {}, “{}”", field.name, brief(&field.text, 60))
            }
            Self::Learner(reason) => reason.fmt(f),
            Self::Style(doubt) => doubt.fmt(f),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Target(missing) => write!(f, "the input lacks {missing}"),
            Self::Examples(remark) => remark.fmt(f),
        }
    }
}
