//! Cuts an input into fields where its output parts it, and where its values change form.

use bibreformat_record::{ClassId, Form, Role};
use bibreformat_token::{Shape, Span};
use bibreformat_transform::{Haystack, Link, is_dash, is_year, month_number, ordinal_number};

use super::labels::Labels;
use super::people::{Place, list_at};
use crate::pair::Pair;
use crate::runs::{Bond, Word};

/// A field before it has a class.
#[derive(Clone, Copy, Debug)]
pub(super) struct Atom {
    pub(super) span: Span,
    pub(super) form: Form,
    /// The role that the caller gave it.
    pub(super) role: Option<Role>,
}

/// So many classes can be told apart; one more is kept for added text.
pub(super) const MOST_CLASSES: usize = ClassId::COUNT - 2;

struct Cutter<'a> {
    input: &'a str,
    output: Haystack<'a>,
    words: &'a [Word],
    labels: &'a Labels,
}

pub(super) fn cut(pair: &Pair, words: &[Word], labels: &Labels) -> Vec<Atom> {
    let mut atoms: Vec<_> = pair
        .named
        .iter()
        .map(|named| Atom { span: named.span, form: named.role.form(), role: Some(named.role) })
        .collect();
    if atoms.is_empty() {
        let cutter = Cutter {
            input: pair.input.as_str(),
            output: Haystack::new(pair.output.as_str()),
            words,
            labels,
        };
        let mut index = 0;
        while index < words.len() {
            let (atom, next) = cutter.atom_at(index, &atoms);
            atoms.extend(atom.map(|(span, form)| Atom { span, form, role: None }));
            index = next;
        }
    }
    if let Some(end) = atoms.last().map(|last| last.span.end).filter(|_| atoms.len() > MOST_CLASSES)
    {
        atoms.truncate(MOST_CLASSES);
        atoms[MOST_CLASSES - 1] = Atom {
            span: Span::new(atoms[MOST_CLASSES - 1].span.start, end),
            form: Form::Text,
            role: None,
        };
    }
    atoms
}

impl Cutter<'_> {
    fn text(&self, index: usize) -> &str {
        self.words[index].token.span.of(self.input)
    }

    /// The marks before the word `index`.
    fn gap(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.words[previous].token.span.end);
        &self.input
            [start..self.words.get(index).map_or(self.input.len(), |word| word.token.span.start)]
    }

    fn span(&self, first: usize, end: usize) -> Span {
        Span::new(self.words[first].token.span.start, self.words[end - 1].token.span.end)
    }

    /// The atom that starts with the word `index`, unless that is a label, and the word after it.
    fn atom_at(&self, index: usize, earlier: &[Atom]) -> (Option<(Span, Form)>, usize) {
        let start = self.words[index].token.span.start;
        if let Some(link) = Link::at_start(&self.input[start..]) {
            let (Link::Resolver(length) | Link::Doi(length) | Link::Url(length)) = link;
            let next = self.words.partition_point(|word| word.token.span.start < start + length);
            return (
                Some((Span::new(start, start + length), Form::Link))
                    .filter(|_| link != Link::Resolver(length)),
                next,
            );
        }
        let is_first = |form| earlier.iter().all(|atom| atom.form != form);
        // The first word of a title is no label, whatever it is elsewhere.
        let opens_title = is_first(Form::Text)
            && self.words[index].copy.is_some()
            && self.words.get(index + 1).is_some_and(|next| next.bond == Bond::Kept)
            && self.gap(index + 1) == " ";
        let is_label = self.is_label(index) && !opens_title;
        let place = if earlier.is_empty() {
            Place::Start
        } else if is_first(Form::People) {
            Place::FirstList
        } else {
            Place::Later
        };
        let follows_label = index > 0
            && self.labels.contains(self.text(index - 1))
            && !self.gap(index).contains([',', ')']);
        if (place == Place::Start || !is_label || self.words[index].token.shape == Shape::Initial)
            && let Some((span, words)) = list_at(
                self.input,
                &self.output,
                &self.words[index..],
                self.labels,
                place,
                follows_label,
            )
        {
            return (Some((span, Form::People)), index + words);
        }
        if is_label {
            return (None, index + 1);
        }
        if let Some((form, end)) = self.number_at(index).filter(|&(_, end)| self.ends_chunk(end)) {
            let is_shortened = form == Form::Month
                && self.text(index).len() <= 4
                && self.gap(end).starts_with('.')
                && end < self.words.len();
            let span = self.span(index, end);
            return (
                Some((Span::new(span.start, span.end + usize::from(is_shortened)), form)),
                end,
            );
        }
        let end = (index + 1..self.words.len())
            .find(|&next| self.parts_text(index, next))
            .unwrap_or(self.words.len());
        (Some((self.with_own_marks(index, end), Form::Text)), end)
    }

    fn is_label(&self, index: usize) -> bool {
        let word = &self.words[index];
        let goes_on = self
            .words
            .get(index + 1)
            .is_some_and(|next| next.bond == Bond::Kept && next.token.shape.is_lower());
        self.labels.contains(self.text(index))
            && !(goes_on && word.copy.is_some() && !self.labels.contains(self.text(index + 1)))
    }

    /// The form and end of a number, range, month or rank that starts at `index`.
    fn number_at(&self, index: usize) -> Option<(Form, usize)> {
        let (text, shape) = (self.text(index), self.words[index].token.shape);
        let is_labelled = || {
            index + 1 < self.words.len()
                && self.labels.contains(self.text(index + 1))
                && matches!(self.gap(index + 1), " " | ". ")
        };
        if ordinal_number(text).is_some() && !matches!(shape, Shape::Digits(_)) && is_labelled() {
            return Some((Form::Ordinal, index + 1));
        }
        if !shape.has_digit() {
            return month_number(text).map(|_| (Form::Month, index + 1));
        }
        let joins = |next: usize| {
            let gap = self.gap(next).trim();
            !gap.is_empty()
                && gap.chars().all(|c| is_dash(c) || c == '/')
                && self.words[next].token.shape.has_digit()
        };
        let end =
            (index + 1..self.words.len()).find(|&next| !joins(next)).unwrap_or(self.words.len());
        Some((
            if end > index + 1 {
                Form::Range
            } else if is_year(text) {
                Form::Year
            } else {
                Form::Count
            },
            end,
        ))
    }

    /// Whether running words stop before the word `next`.
    fn ends_chunk(&self, next: usize) -> bool {
        next == self.words.len()
            || !matches!(self.gap(next), " " | "-")
            || self.words[next].bond == Bond::Broken
            || self.labels.contains(self.text(next)) && self.words[next].copy.is_none()
            || self.words[next].token.shape.has_digit()
    }

    /// Whether nothing but numbers and labels follow from `index` to the end of its run.
    fn only_numbers_from(&self, mut index: usize) -> bool {
        let (first, mut numbers) = (index, 0);
        while index < self.words.len() && (index == first || self.words[index].bond != Bond::Broken)
        {
            match self.number_at(index) {
                Some((Form::Range, _)) => return true,
                Some((_, end)) => (index, numbers) = (end, numbers + 1),
                None if Link::at_start(&self.input[self.words[index].token.span.start..])
                    .is_some() =>
                {
                    return true;
                }
                None if self.labels.contains(self.text(index)) => index += 1,
                None => return false,
            }
        }
        numbers > 0 || index > first
    }

    /// Whether the text that starts at the word `first` ends before the word `next`.
    fn parts_text(&self, first: usize, next: usize) -> bool {
        let (gap, word) = (self.gap(next), &self.words[next]);
        let is_punctuated = gap.contains([',', '.', ';', ':', '(', '[', '?', '”'])
            && (gap.contains(' ') || word.bond != Bond::Kept);
        let starts_link = || Link::at_start(&self.input[word.token.span.start..]).is_some();
        match word.bond {
            _ if gap.contains(' ') && starts_link() => true,
            Bond::Broken => !matches!(gap, "-" | "’" | "'"),
            Bond::Undotted => false,
            Bond::Dropped => {
                (is_punctuated || word.token.shape.has_digit())
                    && (self.only_numbers_from(next) || self.is_label(next))
                    || (gap.contains(['.', ':', ';']) && self.text(next - 1).len() > 4)
            }
            Bond::Kept if gap == " " => {
                word.token.shape.has_digit()
                    && !is_year(self.text(next))
                    && self.only_numbers_from(next)
                    && self.words.get(next + 1).is_some_and(|after| after.token.shape.has_digit())
            }
            Bond::Kept => {
                is_punctuated
                    && (self.only_numbers_from(next)
                        || self.opens_sentence(first, next)
                        || self.closes_quotation(first, next))
            }
        }
    }

    /// Whether a quotation mark before the word `next` closes one that opened before the word `first`.
    fn closes_quotation(&self, first: usize, next: usize) -> bool {
        self.gap(next).contains(['”', '»'])
            && !self.span(first, next).of(self.input).contains(['“', '«'])
    }

    /// Whether a copied run holds two fields with a full stop between, as a title and its journal.
    fn opens_sentence(&self, first: usize, next: usize) -> bool {
        let (gap, previous) = (self.gap(next), self.words[next - 1].token.shape);
        let is_stop = gap.contains(['.', '?']) && gap.ends_with(' ') && !gap.contains(',');
        let is_abbreviated = previous != Shape::Lower && self.text(next - 1).len() <= 4
            || self.words[next - 1].bond == Bond::Kept && self.gap(next - 1).contains('.');
        is_stop && next > first + 1 && (self.is_label(next) || !is_abbreviated)
    }

    /// The span of some words, with the marks after them that are theirs: closers, "?", an abbreviation's dot.
    fn with_own_marks(&self, first: usize, end: usize) -> Span {
        let mut span = self.span(first, end);
        let has_dots = (first + 1..end).any(|index| {
            self.gap(index).starts_with('.')
                && self.text(index - 1).len() <= 6
                && !self.words[index - 1].token.shape.is_lower()
        });
        for mark in self.gap(end).chars() {
            let text = span.of(self.input);
            let is_open = |opener: char| text.matches(opener).count() > text.matches(mark).count();
            let is_own = match mark {
                '?' | '!' | '+' => true,
                ')' => is_open('('),
                ']' => is_open('['),
                '”' => is_open('“'),
                '’' => text.contains('‘'),
                '.' => {
                    text.ends_with(char::is_alphabetic)
                        && (self.input[span.end + 1..].starts_with([',', ';', ':'])
                            || has_dots
                                && self.text(end - 1).len() <= 7
                                && self.words[end - 1].token.shape == Shape::Capitalized)
                }
                _ => false,
            };
            if !is_own {
                break;
            }
            span.end += mark.len_utf8();
        }
        span
    }
}
