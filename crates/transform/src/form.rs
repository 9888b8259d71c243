//! Whether a text can be a value of some form at all.

use bibreformat_record::Form;

use crate::{Link, is_dash, month_number};

/// Whether `text` looks like a value of `form`. Any text may be prose.
pub fn suits(form: Form, text: &str) -> bool {
    let has_digit = || text.contains(char::is_numeric);
    let is_roman = || text.chars().all(|c| is_dash(c) || "ivxlcIVXLC".contains(c));
    match form {
        Form::People | Form::Text => true,
        Form::Count => text.len() <= 32 && (has_digit() || is_roman()),
        Form::Range => text.len() <= 40 && (has_digit() || is_roman()),
        Form::Year => is_year(text),
        Form::Month => month_number(text).is_some(),
        Form::Ordinal => crate::ordinal_number(text).is_some(),
        Form::Link => Link::at_start(text).is_some(),
    }
}

/// Whether `word` is a year of printing, with a letter after it or none.
#[inline]
pub fn is_year(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'1', b'6'..=b'9', b'0'..=b'9', b'0'..=b'9', letter @ ..] | [b'2', b'0', b'0'..=b'4', b'0'..=b'9', letter @ ..]
            if matches!(letter, [] | [b'a'..=b'z'])
    )
}
