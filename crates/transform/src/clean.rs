//! What PDFs and word processors leave behind: ligatures, soft hyphens and odd spaces.

use std::borrow::Cow;

use bibreformat_token::{Span, Text};

/// A text without typesetting debris, which can still point into the original.
#[derive(Clone, Debug)]
pub struct Cleaned<'t> {
    text: Cow<'t, Text>,
    /// For each byte, and the end, the offset in the original; empty if nothing changed.
    origins: Vec<usize>,
}

impl<'t> Cleaned<'t> {
    /// Spells ligatures out, drops invisible characters, and makes each stretch of space one space.
    pub fn new(original: &'t Text) -> Self {
        if is_clean(original.as_str()) {
            return Self { text: Cow::Borrowed(original), origins: Vec::new() };
        }
        let (mut text, mut origins) = (Text::with_capacity(original.len()), Vec::new());
        let mut buffer = [0; 4];
        let end = original
            .as_str()
            .trim_end_matches(|c: char| c.is_whitespace() || replacement(c) == Some(""))
            .len();
        for (offset, c) in original.as_str()[..end].char_indices() {
            let run = replacement(c).unwrap_or_else(|| c.encode_utf8(&mut buffer));
            if run != " " || !(text.is_empty() || text.as_str().ends_with(' ')) {
                text.push(run, original.emphasis_at(offset));
                origins.resize(text.len(), offset);
            }
        }
        origins.push(end);
        Self { text: Cow::Owned(text), origins }
    }

    /// Reads `original` as LaTeX, then cleans it.
    pub fn from_latex(original: &Text) -> Cleaned<'static> {
        let (decoded, in_source) = crate::latex::decode_with_origins(original.as_str());
        let Cleaned { text, origins } = Cleaned::new(&decoded);
        let origins = if origins.is_empty() {
            in_source
        } else {
            origins.into_iter().map(|offset| in_source[offset]).collect()
        };
        let text = text.into_owned();
        Cleaned { text: Cow::Owned(text), origins }
    }

    /// The clean text.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// The span of the clean text that a span of the original became.
    pub fn cleaned(&self, span: Span) -> Span {
        let offset = |original| {
            self.origins.partition_point(|&origin| origin < original).min(self.text.len())
        };
        if self.origins.is_empty() { span } else { Span::new(offset(span.start), offset(span.end)) }
    }

    /// The span of the original that a span of the clean text came from.
    pub fn origin(&self, span: Span) -> Span {
        if self.origins.is_empty() {
            span
        } else {
            Span::new(self.origins[span.start], self.origins[span.end])
        }
    }
}

fn is_clean(text: &str) -> bool {
    let bytes = text.as_bytes();
    // Every character that is replaced opens with a control code or one of these bytes.
    let is_suspect = |first: u8| matches!(first, ..0x20 | 0xC2 | 0xE1..=0xE3 | 0xEF);
    // Dashes and quotation marks open so too, and most references have one.
    let is_punctuation = |[first, second, third]: [u8; 3]| {
        (first == 0xE2) & (second == 0x80) & matches!(third, 0x90..=0xA7)
    };
    let triples = bytes.array_windows();
    let suspect = triples
        .fold(false, |any, &triple| any | is_suspect(triple[0]) & !is_punctuation(triple))
        || bytes.iter().rev().take(2).any(|&byte| is_suspect(byte));
    let spaced = text.starts_with(' ')
        || text.ends_with(' ')
        || bytes
            .iter()
            .zip(bytes.iter().skip(1))
            .fold(false, |any, pair| any | (pair == (&b' ', &b' ')));
    !spaced
        && (!suspect || text.chars().all(|c| matches!(c, ' '..='~') || replacement(c).is_none()))
}

fn replacement(c: char) -> Option<&'static str> {
    Some(match c {
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        'ﬅ' | 'ﬆ' => "st",
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => "",
        _ if c.is_whitespace() => " ",
        _ => return None,
    })
}
