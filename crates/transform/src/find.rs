//! Finds an input's value in the output, under any edit, and says which edits explain it.

use bibreformat_record::Form;
use bibreformat_token::{Span, is_word_char};

use crate::marks::opening_quote;
use crate::names::find_list;
use crate::settings::{Literals, Matching, NO_LITERALS, each_variant};
use crate::{Abbreviation, Context, Evidence, Facet, Haystack, Value, date, range, similar};

/// A short value can stand in very many places of a long output; only the first are tried.
pub(crate) const MOST_PLACES: usize = 12;

/// A place where a value stands in an output.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// Where it stands.
    pub span: Span,
    /// The edits that turn the value into that text.
    pub evidence: Evidence,
    /// How many of its parts no edit explains; 0 if the match is exact.
    pub flaws: usize,
    /// Those parts: where each stands in the value, and in the output.
    pub respelled: Vec<(Span, Span)>,
    /// Whether it takes in names for which the value has only "et al.".
    pub has_unlisted: bool,
    /// The edits that explain a list which stops short, if the whole list stands elsewhere.
    pub(crate) if_repeated: Option<Evidence>,
}

/// Every place where `value` stands in `output`. Only the word lists of `context` are used.
pub fn find(value: Value, output: &Haystack, context: &Context) -> Vec<Found> {
    let finder = Finder { value, output, context };
    match (value.names, value.form) {
        (Some(list), _) => find_list(value.text, list, output, context),
        (_, Form::Count | Form::Range) => {
            finder.with_each(Facet::Dash, range::dashes(value.text, output))
        }
        (_, Form::Date) => finder.with_each(Facet::DateLayout, date::layouts(value.text, output)),
        (_, Form::Year | Form::Month | Form::Ordinal) => finder.variants(&NO_LITERALS),
        _ => finder.words(),
    }
}

struct Finder<'a> {
    value: Value<'a>,
    output: &'a Haystack<'a>,
    context: &'a Context<'a>,
}

impl Finder<'_> {
    /// Looks for the value as it would be with each of `literals`, and then with its own marks.
    fn with_each(&self, facet: Facet, literals: Vec<String>) -> Vec<Found> {
        let mut all: Vec<Found> = Vec::new();
        for literal in literals.into_iter().map(Some).chain([None]) {
            let mut literals = Literals::default();
            literals[facet.open_index()].clone_from(&literal);
            for mut found in self.variants(&literals) {
                // A range that is cut to its first page shows no dash.
                let written = found.span.of(self.output.text());
                let is_used = facet != Facet::Dash
                    || literal.as_ref().is_none_or(|dash| written.contains(dash));
                if is_used && all.iter().all(|known| known.span.start != found.span.start) {
                    literal.iter().for_each(|literal| found.evidence.add_literal(facet, literal));
                    all.push(found);
                }
            }
        }
        all
    }

    /// Looks for each spelling of a short value.
    fn variants(&self, literals: &Literals) -> Vec<Found> {
        let (output, mut matches) = (self.output, Matches::default());
        let write = |settings: &mut _, out: &mut _| self.value.write(self.context, settings, out);
        each_variant(literals, write, |variant, settings| {
            let starts = output.text().match_indices(variant).map(|(start, _)| start);
            for start in starts.filter(|&start| output.has_at(variant, start)).take(MOST_PLACES) {
                matches.at(Span::new(start, start + variant.len())).add(settings);
            }
        });
        // No style has a full stop before a number or a comma, where a month has its dot.
        let is_stop = |rest: &str| {
            self.value.form != Form::Month
                || !rest.trim_start().starts_with(|c: char| c.is_numeric() || c == ',')
        };
        matches.longest(output.text(), is_stop)
    }

    /// Looks for running words by their letters, then for a rewriting of them.
    fn words(&self) -> Vec<Found> {
        let (Value { text, form, .. }, output) = (self.value, self.output);
        let wanted = [Abbreviation::Dotted, Abbreviation::Full];
        let respell =
            |&wanted| Some(self.context.words.journal(text, wanted).0).filter(|name| name != text);
        let names: Vec<_> =
            wanted.iter().filter(|_| form == Form::Periodical).filter_map(respell).collect();
        let mut places: Vec<_> = output.occurrences(text).take(MOST_PLACES).collect();
        // Only dots can go from between two words: "U.S." may be "US", but "PhD thesis" is not "phdthesis".
        places.retain(|place| {
            text.contains('.') || place.of(output.text()).contains(' ') == text.contains(' ')
        });
        places.extend(names.iter().flat_map(|name| output.occurrences(name).take(MOST_PLACES)));
        places.sort_unstable_by_key(|place| (place.start, usize::MAX - place.end));
        places.dedup_by_key(|place| place.start);
        let mut found: Vec<_> = places.into_iter().map(|words| self.explained(words)).collect();
        if found.is_empty() && form.is_prose() {
            found.extend(similar::rewriting(text, output).map(|words| self.rewritten(words)));
        }
        found
    }

    /// Tries every edit on a value whose letters were found at `words`.
    fn explained(&self, words: Span) -> Found {
        let (Value { text, .. }, output) = (self.value, self.output);
        let head_marks = text.chars().take_while(|&c| !is_word_char(c)).count();
        let head = output.text()[..words.start].char_indices().rev().take(head_marks).last();
        let start = head.map_or(words.start, |(offset, _)| offset);
        let context = Context { quoted_by: opening_quote(output.text(), start), ..*self.context };
        let mut matches = Matches::default();
        let write = |settings: &mut _, out: &mut _| self.value.write(&context, settings, out);
        each_variant(&NO_LITERALS, write, |variant, settings| {
            if output.has_at(variant, start) {
                matches.at(Span::new(start, start + variant.len())).add(settings);
            }
        });
        let Some(mut found) = matches.longest(output.text(), |_| true).pop() else {
            return self.flawed(words, Evidence::default());
        };
        // A last dot may be the value's or the style's.
        if !text.trim_end_matches('.').contains('.') {
            found.evidence = found.evidence.only(|facet| facet != Facet::Periods);
        }
        found
    }

    /// A rewriting that no edit gives still shows whether the style abbreviates.
    fn rewritten(&self, mut words: Span) -> Found {
        let (output, mut evidence) = (self.output.text(), Evidence::default());
        let is_dotted = words.of(output).contains('.');
        words.end += usize::from(is_dotted && output[words.end..].starts_with('.'));
        let (own, written) = (self.value.text.len(), words.len());
        if self.value.form == Form::Periodical && 5 * own.abs_diff(written) > own {
            let option = match (written > own, is_dotted) {
                (true, _) => Abbreviation::Full,
                (false, true) => Abbreviation::Dotted,
                (false, false) => Abbreviation::Undotted,
            };
            evidence.add_options(Facet::Abbreviation, 1 << option as u8);
        }
        self.flawed(words, evidence)
    }

    /// `words` with the marks that open and close the value, as far as the output has them too.
    fn flawed(&self, words: Span, evidence: Evidence) -> Found {
        let (value, output) = (self.value.text, self.output.text());
        let shared =
            |a: &mut dyn Iterator<Item = char>, b: &mut dyn Iterator<Item = char>| -> usize {
                a.zip(b).take_while(|&(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
            };
        let head = &value[..value.find(is_word_char).unwrap_or(0)];
        let tail = &value[value.trim_end_matches(|c| !is_word_char(c)).len()..];
        let before = shared(&mut head.chars().rev(), &mut output[..words.start].chars().rev());
        let after = shared(&mut tail.chars(), &mut output[words.end..].chars());
        let span = Span::new(words.start - before, words.end + after);
        Found {
            span,
            evidence,
            flaws: 1,
            respelled: vec![(Span::new(0, value.len()), span)],
            has_unlisted: false,
            if_repeated: None,
        }
    }
}

/// The stretches of an output that some variant matches, each with the options that do.
#[derive(Default)]
struct Matches(Vec<(Span, Matching)>);

impl Matches {
    fn at(&mut self, span: Span) -> &mut Matching {
        let index = self.0.iter().position(|(known, _)| *known == span).unwrap_or_else(|| {
            self.0.push((span, Matching::NONE));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    /// Of the matches that start at one place, the longest, though its last dot may be the style's,
    /// if the text after it allows a stop.
    fn longest(mut self, output: &str, is_stop: impl Fn(&str) -> bool) -> Vec<Found> {
        self.0.sort_by_key(|(span, _)| *span);
        let at_one_place = |group: &[(Span, Matching)]| {
            let (span, mut matching) = (group[group.len() - 1].0, Matching::NONE);
            let spare = usize::from(span.of(output).ends_with('.') && is_stop(&output[span.end..]));
            let fitting = group.iter().filter(|(other, _)| other.end + spare >= span.end);
            fitting.for_each(|(_, options)| matching.merge(options));
            let evidence =
                Evidence { options: matching.telling().collect(), ..Evidence::default() };
            Found { span, evidence, ..Found::default() }
        };
        self.0.chunk_by(|a, b| a.0.start == b.0.start).map(at_one_place).collect()
    }
}
