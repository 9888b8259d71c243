//! Finds an input's value in the output, under any edit, and says which edits explain it.

use bibreformat_record::Form;
use bibreformat_token::{Span, is_word_char};

use crate::names::{Joints, find_list};
use crate::settings::{Matching, each_variant};
use crate::{Context, Evidence, Facet, Haystack, Value};

/// A place where a value stands in an output.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// Where it stands.
    pub span: Span,
    /// The edits that turn the value into that text.
    pub evidence: Evidence,
    /// How many of its parts no edit explains; 0 if the match is exact.
    pub flaws: usize,
    /// Names that no edit explains: where each stands in the value, and in the output.
    pub respelled: Vec<(Span, Span)>,
}

/// Every place where `value` stands in `output`. Only the word lists of `context` are used.
pub fn find(value: Value, output: &Haystack, context: &Context) -> Vec<Found> {
    match (value.names, value.form) {
        (Some(list), _) => find_list(value.text, list, output, context),
        (_, Form::Text | Form::Link | Form::People) => {
            let places = output.occurrences(value.text, Span::new(0, output.text().len()));
            // Only dots can go from between two words: "U.S." may be "US", but "PhD thesis" is not "phdthesis".
            let is_whole = |place: &Span| {
                value.text.contains('.')
                    || place.of(output.text()).contains(' ') == value.text.trim().contains(' ')
            };
            places
                .into_iter()
                .filter(is_whole)
                .map(|words| explain_words(value, words, output, context))
                .collect()
        }
        _ => find_variants(value, output, context),
    }
}

/// The quotation mark that stands right before `offset`.
pub fn opening_quote(text: &str, offset: usize) -> Option<char> {
    text[..offset]
        .trim_end()
        .chars()
        .next_back()
        .filter(|c| matches!(c, '“' | '‘' | '"' | '\'' | '«' | '„'))
}

fn each_spelling(
    value: Value,
    context: &Context,
    visit: impl FnMut(&str, &crate::settings::Settings),
) {
    let none = Default::default();
    each_variant(
        |settings, out| value.write(context, &mut Joints::new(&none), settings, out),
        visit,
    );
}

/// Tries every edit on a value whose letters were found at `words`; the longest match counts.
fn explain_words(value: Value, words: Span, output: &Haystack, context: &Context) -> Found {
    let head_marks = value.text.chars().take_while(|&c| !is_word_char(c)).count();
    let head = output.text()[..words.start].char_indices().rev().take(head_marks).last();
    let start = head.map_or(words.start, |(offset, _)| offset);
    let context = Context { quoted_by: opening_quote(output.text(), start), ..*context };
    let mut matches = Vec::new();
    each_spelling(value, &context, |variant, settings| {
        if output.has_at(variant, start) {
            matches.push((variant.len(), settings.clone()));
        }
    });
    let Some(longest) = matches.iter().map(|(length, _)| *length).max() else {
        return Found {
            span: with_shared_marks(value.text, words, output.text()),
            evidence: Evidence::default(),
            flaws: 1,
            respelled: Vec::new(),
        };
    };
    // A last dot may be the value's or the style's.
    let spare = usize::from(output.text()[..start + longest].ends_with('.'));
    let mut matching = Matching::NONE;
    matches
        .iter()
        .filter(|(length, _)| length + spare >= longest)
        .for_each(|(_, settings)| matching.add(settings));
    let mut found = exact(Span::new(start, start + longest), &matching);
    if !value.text.trim_end_matches('.').contains('.') {
        found.evidence = found.evidence.only(|facet| facet != Facet::Periods);
    }
    found
}

/// `words` with the marks that open and close `value`, as far as the output has them too.
fn with_shared_marks(value: &str, words: Span, output: &str) -> Span {
    let shared = |a: &mut dyn Iterator<Item = char>, b: &mut dyn Iterator<Item = char>| -> usize {
        a.zip(b).take_while(|&(a, b)| a == b && !is_word_char(a)).map(|(a, _)| a.len_utf8()).sum()
    };
    let head = &value[..value.find(is_word_char).unwrap_or(0)];
    let tail = &value[value.trim_end_matches(|c| !is_word_char(c)).len()..];
    let before = shared(&mut head.chars().rev(), &mut output[..words.start].chars().rev());
    Span::new(
        words.start - before,
        words.end + shared(&mut tail.chars(), &mut output[words.end..].chars()),
    )
}

/// Looks for each spelling of a short value. Of those that start at one place, the longest counts.
fn find_variants(value: Value, output: &Haystack, context: &Context) -> Vec<Found> {
    let mut matches = Vec::new();
    each_spelling(value, context, |variant, settings| {
        let starts = output.text().match_indices(variant).map(|(start, _)| start);
        let whole = starts.filter(|&start| !variant.is_empty() && output.has_at(variant, start));
        matches
            .extend(whole.map(|start| (Span::new(start, start + variant.len()), settings.clone())));
    });
    matches.sort_by_key(|(span, _)| *span);
    let at_one_place = matches.chunk_by(|a, b| a.0.start == b.0.start).map(|group| {
        let longest = group[group.len() - 1].0;
        let spare = usize::from(longest.of(output.text()).ends_with('.'));
        let mut matching = Matching::NONE;
        group
            .iter()
            .filter(|(span, _)| span.end + spare >= longest.end)
            .for_each(|(_, settings)| matching.add(settings));
        exact(longest, &matching)
    });
    at_one_place.collect()
}

fn exact(span: Span, matching: &Matching) -> Found {
    let mut evidence = Evidence::default();
    evidence.add_matching(matching);
    Found { span, evidence, flaws: 0, respelled: Vec::new() }
}
