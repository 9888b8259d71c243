//! The audit's first half: every character of an input is in a field, or is a literal of its style.

use bibreformat_parse::{Familiarity, NamePart, Parses, Phrase, WordList};
use bibreformat_record::Field;
use bibreformat_token::{Span, words};
use bibreformat_transform::marks::{Mark, is_sign};
use bibreformat_transform::{Link, atoms};
use smallvec::SmallVec;

use super::Reader;

/// What stands between the fields of one parse.
#[derive(Default)]
pub(crate) struct Between {
    /// The separators that the examples do not have in the same place, and those that the list has not either.
    pub(crate) unshown: usize,
    pub(crate) unfamiliar: SmallVec<[(Span, usize); 2]>,
    /// Text in those, and between names, that no style is known to write. It may be content.
    pub(crate) strange: SmallVec<[Span; 1]>,
}

impl Reader {
    pub(crate) fn between(&self, text: &str, fields: &[Field], parses: Parses) -> Between {
        let mut between = Between::default();
        for place in 0..=fields.len() {
            let (before, after) =
                (place.checked_sub(1).map(|index| fields[index]), fields.get(place).copied());
            let span = Span::new(
                before.map_or(0, |field| field.span.end),
                after.map_or(text.len(), |field| field.span.start),
            );
            let familiarity = parses.familiarity(text, fields, place);
            between.unshown += usize::from(familiarity != Familiarity::Shown);
            if familiarity == Familiarity::New {
                between.unfamiliar.push((span, place));
                between.strange.extend(
                    self.strange_words(text, span)
                        .or_else(|| clinging_marks(text, span, fields, place))
                        .or_else(|| loose_signs(text, span)),
                );
            }
            let Some((field, names)) = after.and_then(|field| Some((field, parses.names(field)?)))
            else {
                continue;
            };
            let is_joint =
                |part: &NamePart| matches!(part, NamePart::Joint | NamePart::InvertedJoint);
            if names.parts.iter().any(is_joint) {
                let ends = names.list.names.windows(2).map(|pair| {
                    Span::new(pair[0].whole().end, pair[1].whole().start).shifted(field.span.start)
                });
                between.strange.extend(ends.filter_map(|joint| self.strange_words(text, joint)));
            }
        }
        between
    }

    /// The words at `span`, unless the examples or some known style write them between fields.
    fn strange_words(&self, text: &str, span: Span) -> Option<Span> {
        let (separator, lexicon) =
            (span.of(text), self.knowledge.as_ref().map(|knowledge| &knowledge.prior().lexicon));
        let first = words(separator).next()?.span.start;
        let resolver = atoms(separator).find(|(word, _)| {
            matches!(Link::at_start(&text[span.start + word.start..]), Some(Link::Resolver(_)))
        });
        let separator = &separator[..resolver.map_or(separator.len(), |(word, _)| word.start)];
        let is_own = |word: &str| {
            self.parser.is_literal(word)
                || lexicon.is_some_and(|lexicon| lexicon.is_on(word, WordList::Linking))
        };
        // One label may follow another, each with its own marks around it.
        let is_known = |label: &str| {
            atoms(label).all(|(word, _)| is_own(word.of(label)))
                || lexicon.is_some_and(|lexicon| lexicon.has_name(label, Phrase::Literal))
        };
        let is_style = is_known(separator)
            || separator
                .split([',', ';', ':', '(', ')', '[', ']'])
                .flat_map(|part| part.split(". "))
                .all(is_known);
        let last = words(separator).last().map_or(first, |word| word.span.end);
        (!is_style).then(|| Span::new(first, last).shifted(span.start))
    }
}

/// The signs at `span`, unless they open the reference as a bullet does, or label a number.
fn loose_signs(text: &str, span: Span) -> Option<Span> {
    let separator = span.of(text);
    let (start, last) = (separator.find(is_sign)?, separator.rfind(is_sign)?);
    let is_content = span.start > 0 && !text[span.end..].starts_with(char::is_numeric);
    is_content.then(|| Span::new(start, separator.ceil_char_boundary(last + 1)).shifted(span.start))
}

/// A symbol at `span` that clings to a field, and is neither punctuation nor one of a pair around it.
fn clinging_marks(text: &str, span: Span, fields: &[Field], place: usize) -> Option<Span> {
    let separator = span.of(text);
    let is_symbol = |c: char| Mark::of(c) == Mark::Other && !c.is_alphanumeric() && c != '/';
    let after_field = separator.chars().next().filter(|&c| {
        place > 0 && is_symbol(c) && !text[..fields[place - 1].span.start].ends_with(c)
    });
    let before_field = separator.chars().next_back().filter(|&c| {
        fields
            .get(place)
            .is_some_and(|field| is_symbol(c) && !text[field.span.end..].starts_with(c))
    });
    let tail = after_field.map(|c| Span::new(span.start, span.start + c.len_utf8()));
    tail.or(before_field.map(|c| Span::new(span.end - c.len_utf8(), span.end)))
}
