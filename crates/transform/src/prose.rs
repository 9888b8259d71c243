//! Edits of running words: case, quotation marks and the dots of abbreviations.

use bibreformat_token::is_word_char;

use crate::case::{keeping, write_cased};
use crate::facet::{Abbreviation, Case, Curl, Escape, Nested, Periods, Unnested};
use crate::settings::Settings;
use crate::{Context, Facet, latex};

/// Which of the marks that an edit may change a text has. Most have none, and one quick pass tells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Holds(u8);

impl Holds {
    const NOTHING: Self = Self(0);
    const DOT: u8 = 1;
    const QUOTE: u8 = 2;
    const SPECIAL: u8 = 4;

    #[inline]
    pub(crate) fn of(text: &str) -> Self {
        const BYTES: [u8; 256] = {
            let (mut table, mut byte) = ([0; 256], 0);
            while byte < table.len() {
                table[byte] = match byte as u8 {
                    b'.' => Holds::DOT,
                    // The last byte of each curly quotation mark.
                    b'\'' | b'"' | 0x98 | 0x99 | 0x9C | 0x9D => Holds::QUOTE,
                    b'&' | b'%' | b'#' | b'_' | b'$' => Holds::SPECIAL,
                    _ => 0,
                };
                byte += 1;
            }
            table
        };
        Self(text.bytes().fold(0, |bits, byte| bits | BYTES[usize::from(byte)]))
    }

    /// Whether it may have a quotation mark or an apostrophe.
    pub(crate) fn quotes(self) -> bool {
        self.0 & Self::QUOTE != 0
    }
}

pub(crate) fn write_periodical(
    name: &str,
    context: &Context,
    settings: &mut Settings,
    out: &mut String,
) {
    let wanted = settings.get::<Abbreviation>();
    if wanted == Abbreviation::Keep {
        return write_prose(name, context, settings, out);
    }
    let (respelled, is_sure) = context.words.journal(name, wanted);
    settings.failed = (!is_sure).then_some(Facet::Abbreviation);
    out.push_str(&curled(respelled, context, settings));
}

pub(crate) fn write_prose(
    text: &str,
    context: &Context,
    settings: &mut Settings,
    out: &mut String,
) {
    let start = out.len();
    let case = settings.get_among(|case| if case == Case::Keep { keeping(text) } else { 0 });
    write_cased(text, case, context.words, out);
    let holds = Holds::of(text);
    if holds == Holds::NOTHING {
        return;
    }
    let mut edited = out.split_off(start);
    if holds.0 & Holds::DOT != 0 && settings.get::<Periods>() == Periods::Strip {
        edited.retain(|c| c != '.');
    }
    // A mark inside a quotation that ends the field is the source style's.
    let inside = edited.strip_suffix(['’', '”']).unwrap_or_default();
    if inside.ends_with(',')
        || inside
            .strip_suffix('.')
            .is_some_and(|rest| rest.ends_with(|c: char| c.is_lowercase() || c.is_numeric()))
    {
        edited.remove(inside.len() - 1);
    }
    if holds.quotes() {
        edited = requoted(curled(edited, context, settings), context, settings);
    }
    if holds.0 & Holds::SPECIAL != 0 && settings.get::<Escape>() == Escape::Latex {
        edited = latex::escape(&edited);
    }
    out.push_str(&edited);
}

/// `text` with its apostrophes and quotation marks made curly or straight, as the settings say.
pub(crate) fn curled(text: String, context: &Context, settings: &mut Settings) -> String {
    if !text.contains(['\'', '"', '’', '‘', '“', '”']) {
        return text;
    }
    match settings.get::<Curl>() {
        Curl::Keep => text,
        Curl::AsAround if !context.typeset => text,
        Curl::Straight => text.replace(['’', '‘'], "'").replace(['“', '”'], "\""),
        Curl::Curly | Curl::AsAround => map_marks(&text, |mark, opens, _| match (mark, opens) {
            ('\'', true) => '‘',
            ('\'', false) => '’',
            ('"', true) => '“',
            ('"', false) => '”',
            _ => mark,
        }),
    }
}

/// Swaps single and double marks inside a field where they would repeat the marks around it.
fn requoted(text: String, context: &Context, settings: &mut Settings) -> String {
    let swapped = match context.quoted_by {
        Some('“') if text.contains('“') && settings.get::<Nested>() == Nested::Swap => {
            ['“', '”', '‘', '’']
        }
        Some('"') if text.contains('"') && settings.get::<Nested>() == Nested::Swap => {
            ['"', '"', '\'', '\'']
        }
        Some('‘') if text.contains('‘') && settings.get::<Nested>() == Nested::Swap => {
            ['‘', '’', '“', '”']
        }
        None if text.contains('‘') && settings.get::<Unnested>() == Unnested::Double => {
            ['‘', '’', '“', '”']
        }
        _ => return text,
    };
    let ([open, close, new_open, new_close], mut is_open) = (swapped, false);
    map_marks(&text, |mark, _, before_word| {
        if mark == close && is_open && !before_word {
            is_open = false;
            new_close
        } else if mark == open {
            is_open = true;
            new_open
        } else {
            mark
        }
    })
}

/// Maps each character, given whether it stands where a quotation opens and whether a word follows.
fn map_marks(text: &str, mut map: impl FnMut(char, bool, bool) -> char) -> String {
    let (mut letters, mut previous) = (text.chars().peekable(), ' ');
    let mut mapped = String::with_capacity(text.len() + 4);
    while let Some(c) = letters.next() {
        let opens = matches!(previous, ' ' | '(' | '[' | '“' | '‘' | '—');
        previous = map(c, opens, letters.peek().is_some_and(|&next| is_word_char(next)));
        mapped.push(previous);
    }
    mapped
}
