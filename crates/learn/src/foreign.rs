//! Finds text in an example's output that is neither the input's nor the style's.
//!
//! Left in a joint, it would be written into every reference.

use std::collections::BTreeSet;

use bibreformat_parse::{Lexicon, WordList};
use bibreformat_record::separators;
use bibreformat_token::{Shape, Span, Token, fold, words};
use rustc_hash::FxHashMap;

use crate::account::Account;
use crate::pair::Pair;

/// Tells a style's own words from facts.
pub(crate) struct Constants<'a> {
    /// In how many outputs each word stands between fields.
    seen: FxHashMap<&'a str, usize>,
    outputs: usize,
    lexicon: Option<&'a Lexicon>,
}

/// Text between two placed fields that no field of the input explains.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foreign {
    pub(crate) span: Span,
    /// The number of placed fields before it.
    pub(crate) place: usize,
}

impl<'a> Constants<'a> {
    pub(crate) fn new(
        pairs: &'a [Pair],
        accounts: &[Account],
        lexicon: Option<&'a Lexicon>,
    ) -> Self {
        let mut seen = FxHashMap::default();
        for (pair, account) in pairs.iter().zip(accounts) {
            let fields = account.output_fields();
            let joints = separators(pair.output.as_str(), &fields);
            let distinct: BTreeSet<_> = joints
                .flat_map(|(_, joint, _)| words(joint).map(move |word| word.span.of(joint)))
                .collect();
            distinct.into_iter().for_each(|word| *seen.entry(word).or_default() += 1);
        }
        Self { seen, outputs: pairs.len(), lexicon }
    }

    fn is_constant(&self, word: &str, shape: Shape, values: &[&str]) -> bool {
        let seen = self.seen.get(word).copied().unwrap_or(0);
        let is_on = |list| self.lexicon.is_some_and(|lexicon| lexicon.is_on(word, list));
        match shape {
            _ if shape.has_digit() => seen > 2 && seen == self.outputs,
            _ if is_on(WordList::Cue) || is_on(WordList::Content) || shape.is_lower() => true,
            _ if values.iter().any(|value| words(value).any(|own| own.span.of(value) == word)) => {
                false
            }
            _ if is_on(WordList::Place) && word.len() > 2 => false,
            _ => word.len() <= 4 || seen > 1 || is_on(WordList::Common),
        }
    }

    /// The foreign text in one output, given the input's `values` and those of them that are `dropped`.
    pub(crate) fn foreign(
        &self,
        output: &str,
        account: &Account,
        dropped: &[&str],
        values: &[&str],
    ) -> Vec<Foreign> {
        let ends = [0].into_iter().chain(account.placed.iter().map(|placed| placed.found.span.end));
        let starts =
            account.placed.iter().map(|placed| placed.found.span.start).chain([output.len()]);
        let in_joint = |(place, (start, end)): (usize, (usize, usize))| {
            let tokens: Vec<_> = words(&output[start..end])
                .map(|word| Token { span: word.span.shifted(start), ..word })
                .collect();
            let rewritten = dropped.iter().find_map(|value| rewriting(value, &tokens, output));
            Some(Foreign {
                span: with_own_dot(
                    rewritten.or_else(|| self.facts(&tokens, output, values))?,
                    output,
                    end,
                ),
                place,
            })
        };
        ends.zip(starts).enumerate().filter_map(in_joint).collect()
    }

    /// From the first word that is no constant to the last, with the capitalised words that run into them.
    fn facts(&self, tokens: &[Token], output: &str, values: &[&str]) -> Option<Span> {
        let is_fact = |word: &Token| !self.is_constant(word.span.of(output), word.shape, values);
        let (mut first, mut last) =
            (tokens.iter().position(is_fact)?, tokens.iter().rposition(is_fact)?);
        let runs_on = |left: &Token, right: &Token| {
            matches!(&output[left.span.end..right.span.start], " " | "-" | ", ")
                && !left.shape.is_lower()
                && !right.shape.is_lower()
        };
        while first > 0
            && tokens[first - 1].span.len() > 2
            && runs_on(&tokens[first - 1], &tokens[first])
        {
            first -= 1;
        }
        while last + 1 < tokens.len()
            && tokens[last + 1].shape != Shape::Initial
            && runs_on(&tokens[last], &tokens[last + 1])
        {
            last += 1;
        }
        Some(Span::new(tokens[first].span.start, tokens[last].span.end))
    }
}

/// An abbreviation with dots inside has one at its end too.
fn with_own_dot(span: Span, output: &str, limit: usize) -> Span {
    let has_dot = span.of(output).contains('.') && output[span.end..limit].starts_with('.');
    Span::new(span.start, span.end + usize::from(has_dot))
}

/// The words among `tokens` that abbreviate, expand or misspell `value`, if most of its words are there.
pub(crate) fn rewriting(value: &str, tokens: &[Token], output: &str) -> Option<Span> {
    const LONGEST: usize = 80;
    let all: Vec<_> =
        words(value).take(LONGEST).map(|word| (fold(word.span.of(value)), word.shape)).collect();
    let main: Vec<_> = all
        .iter()
        .filter(|(word, shape)| !shape.is_lower() || word.len() > 3)
        .map(|(word, _)| word.as_str())
        .collect();
    let acronym: String = main.iter().filter_map(|word| word.chars().next()).collect();
    let (mut next, mut matched, mut span) = (0, 0, None::<Span>);
    for token in tokens.iter().take(2 * LONGEST) {
        let word = fold(token.span.of(output));
        if word == acronym && main.len() > 1 && span.is_none() {
            return Some(token.span);
        }
        if let Some(skipped) = main[next..].iter().take(3).position(|own| is_alike(own, &word)) {
            (next, matched) = (next + skipped + 1, matched + 1);
            span =
                Some(Span::new(span.map_or(token.span.start, |span| span.start), token.span.end));
        }
    }
    span.filter(|span| 3 * matched >= 2 * main.len() && (matched > 1 || span.len() > 3))
}

/// Whether one word is the other cut short, or with a slip of the finger.
fn is_alike(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let mut letters = long.chars();
    let is_cut = short.chars().next() == long.chars().next()
        && short.chars().all(|c| letters.any(|other| other == c));
    let strays = short.chars().zip(long.chars()).filter(|(a, b)| a != b).count();
    is_cut || (short.len() > 3 && short.len() == long.len() && strays <= 2)
}
