//! Given names, whole or as initials.

use bibreformat_token::{Shape, is_word_char, words};
use smallvec::SmallVec;
use unicode_normalization::char::is_combining_mark;

use super::write::write_unshouted;
use super::{GIVEN, NameParts};
use crate::Facet;
use crate::facet::{Capitals, Given};
use crate::marks::is_dash;
use crate::settings::Settings;

/// One given name or initial.
#[derive(Clone, Copy)]
pub(super) struct Unit<'t> {
    pub(super) text: &'t str,
    pub(super) is_initial: bool,
    pub(super) after_hyphen: bool,
}

impl Unit<'_> {
    /// Whether it is like the `da` of `Maria da Graça`, which has no initial.
    pub(super) fn is_small(&self) -> bool {
        !self.is_initial && self.text.starts_with(char::is_lowercase)
    }
}

pub(super) fn first_letter(word: &str) -> &str {
    let end = word.char_indices().skip(1).find(|&(_, c)| !is_combining_mark(c));
    &word[..end.map_or(word.len(), |(offset, _)| offset)]
}

/// The given names of `name`. Capitals that are run together are initials, unless they are long enough for a name.
pub(super) fn units<'t>(text: &'t str, name: &NameParts) -> SmallVec<[Unit<'t>; 4]> {
    let (given, mut units, mut end) = (name.given.of(text), SmallVec::new(), 0);
    for token in words(given) {
        if token.span.start < end {
            continue;
        }
        // Nearly all given names in references are a capital and a dot.
        if token.shape == Shape::Initial && given[token.span.end..].starts_with('.') {
            let after_hyphen = given[end..token.span.start].contains(is_dash);
            units.push(Unit { text: token.span.of(given), is_initial: true, after_hyphen });
            end = token.span.end;
            continue;
        }
        let mut after_hyphen = given[end..token.span.start].contains(is_dash);
        let rest = &given[token.span.start..];
        let word =
            &rest[..rest.find(|c| !is_word_char(c) && c != '\'' && c != '’').unwrap_or(rest.len())];
        end = token.span.start + word.len();
        let (is_dotted, letters) = (rest[word.len()..].starts_with('.'), word.chars().count());
        if token.shape == Shape::Upper && letters <= if name.is_shouted(text) { 3 } else { 5 } {
            let mut rest = word;
            while !rest.is_empty() {
                let text = first_letter(rest);
                rest = &rest[text.len()..];
                units.push(Unit {
                    text,
                    is_initial: true,
                    after_hyphen: std::mem::take(&mut after_hyphen),
                });
            }
        } else {
            let is_initial = first_letter(word) == word
                && (token.shape == Shape::Initial || is_dotted)
                || is_dotted && letters <= 3 && token.shape == Shape::Capitalized;
            let text = if is_dotted && !is_initial { &rest[..=word.len()] } else { word };
            units.push(Unit { text, is_initial, after_hyphen });
        }
    }
    units
}

pub(super) fn write_given(text: &str, name: &NameParts, settings: &mut Settings, out: &mut String) {
    // Whether the unit before was written as an initial.
    let mut previous: Option<bool> = None;
    for unit in units(text, name) {
        // A script without capitals has no initials.
        let is_initial = unit.is_initial
            || unit.text.starts_with(char::is_uppercase) && !settings.is(Given::Keep);
        let mut is_dropped = || match unit.after_hyphen {
            true => unit.is_small() && !settings.is(Given::Keep),
            false => settings.is(Given::FirstInitial),
        };
        match previous {
            Some(_) if is_dropped() => continue,
            Some(true) if is_initial => write_between_initials(unit.after_hyphen, settings, out),
            Some(was_initial) => {
                out.extend([
                    if was_initial { dot(settings) } else { "" },
                    if unit.after_hyphen { "-" } else { " " },
                ]);
            }
            None => {}
        }
        if is_initial {
            out.push_str(if unit.is_initial { unit.text } else { first_letter(unit.text) });
        } else if settings.get::<Capitals>() == Capitals::All {
            out.push_str(&unit.text.to_uppercase());
        } else {
            write_unshouted(unit.text, out);
        }
        previous = Some(is_initial);
    }
    if previous == Some(true) {
        out.push_str(dot(settings));
    }
}

pub(super) fn dot<'l>(settings: &mut Settings<'l>) -> &'l str {
    settings.literal(Facet::Dot).unwrap_or(".")
}

fn write_between_initials(is_hyphenated: bool, settings: &mut Settings, out: &mut String) {
    let between = match is_hyphenated {
        true => settings.literal(Facet::HyphenatedInitials).unwrap_or("\u{2}-"),
        false => settings.literal(Facet::BetweenInitials).unwrap_or("\u{2} "),
    };
    match between.strip_prefix(GIVEN) {
        Some(rest) => out.extend([dot(settings), rest]),
        None => out.push_str(between),
    }
}
