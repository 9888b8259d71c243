//! A joint as the suffix of one field, a delimiter, and the prefix of the next.
//!
//! "pages " belongs to the pages and goes when they go, which the thesis's whole separators
//! get wrong (§5.2.1).

use bibreformat_record::Form;
use bibreformat_token::is_word_char;

pub(crate) const CLOSING_QUOTES: [char; 5] = ['”', '’', '"', '\'', '»'];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Joint {
    /// With any comma or full stop moved out of the closing quotation mark.
    text: String,
    suffix_end: usize,
    prefix_start: usize,
    /// Whether that mark stood inside the quotation, if there is such a mark.
    pub(crate) tucked: Option<bool>,
}

impl Joint {
    /// Splits the joint between fields of two forms; `None` stands for an end of the reference.
    pub(crate) fn new(text: &str, before: Option<Form>, after: Option<Form>) -> Self {
        let (text, tucked) = untucked(text);
        let Some(before) = before else {
            return Self { text, suffix_end: 0, prefix_start: 0, tucked: None };
        };
        let Some(after) = after else {
            return Self {
                suffix_end: text.strip_suffix('.').unwrap_or(&text).len(),
                prefix_start: text.len(),
                text,
                tucked,
            };
        };
        let closers = text.len() - text.trim_start_matches(|c| closes(c) || c == '*').len();
        let spaced_quote = if text[closers..].starts_with(" »") { " »".len() } else { 0 };
        let suffix_end = label_end(&text, closers + spaced_quote, before, after);
        let rest = text[suffix_end..].trim_start_matches(|c: char| !is_word_char(c) && !opens(c));
        Self { suffix_end, prefix_start: text.len() - rest.len(), text, tucked }
    }

    /// This joint with some of its suffix, delimiter and prefix replaced.
    pub(crate) fn with_parts(&self, [suffix, delimiter, prefix]: [Option<&str>; 3]) -> Self {
        let (suffix, prefix) = (suffix.unwrap_or(self.suffix()), prefix.unwrap_or(self.prefix()));
        let text = [suffix, delimiter.unwrap_or(self.delimiter()), prefix].concat();
        Self {
            suffix_end: suffix.len(),
            prefix_start: text.len() - prefix.len(),
            text,
            tucked: self.tucked,
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn suffix(&self) -> &str {
        &self.text[..self.suffix_end]
    }

    pub(crate) fn delimiter(&self) -> &str {
        &self.text[self.suffix_end..self.prefix_start]
    }

    pub(crate) fn prefix(&self) -> &str {
        &self.text[self.prefix_start..]
    }
}

/// The text of a joint with these parts.
pub(crate) fn join(suffix: &str, delimiter: &str, prefix: &str, tucks: bool) -> String {
    let delimiter = if suffix.ends_with('.') {
        delimiter.strip_prefix('.').unwrap_or(delimiter)
    } else {
        delimiter
    };
    if tucks
        && suffix.chars().count() == 1
        && suffix.starts_with(CLOSING_QUOTES)
        && delimiter.starts_with(['.', ','])
    {
        [&delimiter[..1], suffix, &delimiter[1..], prefix].concat()
    } else {
        [suffix, delimiter, prefix].concat()
    }
}

fn closes(c: char) -> bool {
    matches!(c, ')' | ']' | '}' | '>' | '“') || CLOSING_QUOTES.contains(&c)
}

fn opens(c: char) -> bool {
    matches!(c, '(' | '[' | '{' | '<' | '“' | '‘' | '„' | '«' | '"' | '\'' | '*')
}

fn untucked(text: &str) -> (String, Option<bool>) {
    let mut marks = text.chars();
    match (marks.next(), marks.next()) {
        (Some(mark @ ('.' | ',')), Some(quote)) if CLOSING_QUOTES.contains(&quote) => {
            (format!("{quote}{mark}{}", marks.as_str()), Some(true))
        }
        (Some(quote), Some('.' | ',')) if CLOSING_QUOTES.contains(&quote) => {
            (text.to_owned(), Some(false))
        }
        _ => (text.to_owned(), None),
    }
}

/// Where the suffix ends: after the first label if that belongs to the field before, or else at `start`.
fn label_end(text: &str, start: usize, before: Form, after: Form) -> usize {
    let Some(first) = text[start..].find(is_word_char).map(|offset| start + offset) else {
        return start;
    };
    if text[start..first].contains(['(', '[']) {
        return text[first..].find([')', ']']).map_or(start, |offset| first + offset + 1);
    }
    let word_end =
        text[first..].find(|c| !is_word_char(c)).map_or(text.len(), |offset| first + offset);
    let end = word_end + usize::from(text[word_end..].starts_with('.'));
    let rest = &text[end..];
    // After a title, ". Thesis, " leads on to the next field.
    let is_closed =
        rest.starts_with([')', ']']) || rest.starts_with([',', ';']) && before != Form::Text;
    let trails = match before {
        Form::Ordinal => !text[start..first].contains(','),
        Form::People => {
            !text[start..first].contains('.')
                && !rest.contains('=')
                && (after.is_prose() || after == Form::Year || rest.contains(is_word_char))
        }
        _ => false,
    };
    if is_closed || trails {
        end + rest.len() - rest.trim_start_matches([')', ']']).len()
    } else {
        start
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Form::*;

    #[test]
    fn labels_go_with_their_fields() {
        let cases = [
            ("). ", Year, Text, [")", ". ", ""]),
            (",” in ", Text, Text, ["”", ", ", "in "]),
            (", editors, ", People, Text, [", editors", ", ", ""]),
            (" (Eds.). (", People, Year, [" (Eds.)", ". ", "("]),
            (". Thesis, ", Text, Text, ["", ". ", "Thesis, "]),
            (", S. ", People, Range, ["", ", ", "S. "]),
            (" (pp. ", Text, Range, ["", " ", "(pp. "]),
            (" ed., ", Ordinal, Text, [" ed.", ", ", ""]),
            ("}, title = {", People, Text, ["}", ", ", "title = {"]),
        ];
        for (text, before, after, parts) in cases {
            let joint = Joint::new(text, Some(before), Some(after));
            assert_eq!([joint.suffix(), joint.delimiter(), joint.prefix()], parts, "{text}");
            assert_eq!(join(parts[0], parts[1], parts[2], joint.tucked == Some(true)), text);
        }
    }
}
