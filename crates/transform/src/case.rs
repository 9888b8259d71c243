//! Title case and sentence case, which spare acronyms and mixed-case words.

use bibreformat_token::{Shape, Token, tokens};

use crate::facet::{Case, Choice};
use crate::language::is_foreign;
use crate::settings::OptionSet;
use crate::{Vocabulary, is_minor_word};

/// Appends `text` in the given case.
pub(crate) fn write_cased(text: &str, case: Case, words: &dyn Vocabulary, out: &mut String) {
    match case {
        Case::Keep => out.push_str(text),
        Case::Upper => out.push_str(&text.to_uppercase()),
        Case::Lower => out.push_str(&text.to_lowercase()),
        Case::Title | Case::TitleLong if has_no_word_to_raise(text) => out.push_str(text),
        Case::Title | Case::TitleLong if is_foreign(text) => {
            write_word_by_word(text, Case::First, words, out)
        }
        Case::TitleAnywhere => write_word_by_word(text, Case::Title, words, out),
        _ => write_word_by_word(text, case, words, out),
    }
}

/// Cases that plainly leave `text` as it is.
pub(crate) fn keeping(text: &str) -> OptionSet {
    match text.as_bytes().first().is_some_and(u8::is_ascii_uppercase) {
        true if has_no_word_to_raise(text) => {
            Case::First.bit()
                | Case::Title.bit()
                | Case::TitleLong.bit()
                | Case::TitleAnywhere.bit()
        }
        true => Case::First.bit(),
        false => 0,
    }
}

/// Whether `text` is only capitalised words, with the smallest ones between them. Most journals' names are.
fn has_no_word_to_raise(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_small_word = |start: usize| {
        let length = bytes[start..].iter().take(4).position(|&byte| byte == b' ');
        start > 1
            && bytes[start - 2].is_ascii_alphabetic()
            && length.is_some_and(|length| is_minor_word(&text[start..start + length]))
    };
    let mut before = b' ';
    bytes.iter().enumerate().all(|(at, &byte)| match (std::mem::replace(&mut before, byte), byte) {
        (b'a'..=b'z' | b'A'..=b'Z', b'a'..=b'z') => true,
        (before, b'a'..=b'z') => before == b' ' && is_small_word(at),
        _ => byte.is_ascii_uppercase() || b" ,.:&-".contains(&byte),
    })
}

/// What stands between a word and the one before.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    First,
    AfterColon,
    AfterStop,
    AfterApostrophe,
    Inside,
}

fn write_word_by_word(text: &str, case: Case, words: &dyn Vocabulary, out: &mut String) {
    let (mut position, mut previous) = (Position::First, Shape::Space);
    for token in tokens(text) {
        let word = token.span.of(text);
        match token.shape {
            Shape::Mark(':') if position != Position::First => position = Position::AfterColon,
            Shape::Mark('?' | '!' | '.') if position == Position::Inside => {
                position = Position::AfterStop
            }
            Shape::Mark('\'' | '’') if previous.is_word() => position = Position::AfterApostrophe,
            Shape::Space if position == Position::AfterApostrophe => position = Position::Inside,
            _ => {}
        }
        previous = token.shape;
        if !token.shape.is_word() {
            out.push_str(word);
            continue;
        }
        match wants_capital(text, token, position, case, words) {
            Some(true) if token.shape.is_lower() => push_capitalized(word, out),
            Some(false) if matches!(token.shape, Shape::Capitalized | Shape::Initial) => {
                let mut letters = word.chars();
                out.extend(letters.next().into_iter().flat_map(char::to_lowercase));
                out.push_str(letters.as_str());
            }
            _ => out.push_str(word),
        }
        position = Position::Inside;
        if case == Case::First {
            return out.push_str(&text[token.span.end..]);
        }
    }
}

/// Whether the word should open with a capital, or `None` to leave it as it is.
fn wants_capital(
    text: &str,
    token: Token,
    position: Position,
    case: Case,
    words: &dyn Vocabulary,
) -> Option<bool> {
    let (word, rest) = (token.span.of(text), &text[token.span.end..]);
    let is_symbol = word.starts_with(|c| ('α'..='ω').contains(&c)) && token.shape == Shape::Letter;
    match (case, position) {
        (_, Position::AfterApostrophe) => None,
        _ if is_symbol => None,
        (Case::Plain | Case::PlainLower, Position::First) => None,
        (_, Position::First) => Some(true),
        (Case::Title | Case::TitleLong, _) if !token.shape.is_lower() => None,
        (Case::Title | Case::TitleLong, Position::AfterColon) => Some(true),
        (Case::Title | Case::TitleLong, _) => {
            let after_question = text[..token.span.start].trim_end().ends_with(['?', '!']);
            let small = is_small(word, &text[..token.span.start], rest)
                && (case == Case::Title || word.len() < 4);
            (after_question || !small || (!rest.contains(char::is_alphanumeric) && word.len() > 1))
                .then_some(true)
        }
        (Case::SentenceUpper, Position::AfterColon) => Some(true),
        (Case::Sentence | Case::Plain, Position::AfterColon) => None,
        (Case::Plain | Case::PlainLower, _) => Some(false),
        (_, Position::AfterStop) => None,
        _ if token.shape == Shape::Initial => {
            (word == "A" && rest.starts_with(' ')).then_some(false)
        }
        _ => words.usage(word).is_none_or(|usage| usage.common).then_some(false),
    }
}

/// Whether Title Case leaves the word small: articles, conjunctions, prepositions and lone letters.
fn is_small(word: &str, before: &str, after: &str) -> bool {
    let leads =
        |next: &str| after.strip_prefix(' ').and_then(|rest| rest.split(' ').next()) == Some(next);
    match word {
        _ if is_minor_word(word) => {
            // The first part of a compound is a word of its own: "Off-Line".
            !(after.starts_with('-') && !before.ends_with('-') && word.len() > 1)
        }
        "according" | "back" | "close" | "due" | "prior" => leads("to"),
        "ahead" | "because" | "instead" | "outside" | "regardless" | "that" => leads("of"),
        "apart" | "far" => leads("from"),
        "rather" => leads("than"),
        "such" => leads("as"),
        _ => word.len() == 1,
    }
}

/// Appends `word` with its first letter as a capital.
pub(crate) fn push_capitalized(word: &str, out: &mut String) {
    let mut letters = word.chars();
    out.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    out.push_str(letters.as_str());
}
