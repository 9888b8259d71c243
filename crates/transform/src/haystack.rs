//! An output, prepared for finding values in it whatever their case and punctuation.

use bibreformat_token::{Shape, Span, Token, fold_into, is_word_char, words};

/// The words of `text`, with runs of digits apart from runs of letters: `2nd` is `2` and `nd`.
#[inline]
pub fn atoms(text: &str) -> impl Iterator<Item = (Span, Shape)> {
    Atoms { text, words: words(text), rest: Span::default() }
}

struct Atoms<'t, W> {
    text: &'t str,
    words: W,
    /// What is left of a word that has both letters and digits.
    rest: Span,
}

impl<W: Iterator<Item = Token>> Iterator for Atoms<'_, W> {
    type Item = (Span, Shape);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            let word = self.words.next()?;
            if !matches!(word.shape, Shape::Suffixed | Shape::Code) {
                return Some((word.span, word.shape));
            }
            self.rest = word.span;
        }
        let atom = first_atom(self.text, self.rest);
        self.rest.start = atom.0.end;
        Some(atom)
    }
}

fn first_atom(text: &str, word: Span) -> (Span, Shape) {
    let run = word.of(text);
    let is_number = run.starts_with(char::is_numeric);
    let length = run.find(|c: char| c.is_numeric() != is_number).unwrap_or(run.len());
    (Span::new(word.start, word.start + length), Shape::of_word(&run[..length]))
}

/// A text with an index of its letters and digits.
#[derive(Clone, Debug)]
pub struct Haystack<'t> {
    text: &'t str,
    /// The folded atoms, run together.
    letters: String,
    /// Each atom's span in the text, and its start in `letters`.
    atoms: Vec<(Span, usize)>,
}

/// The letters and digits of `text`, folded and run together.
pub(crate) fn letters_of(text: &str) -> String {
    let mut letters = String::with_capacity(text.len());
    words(text).for_each(|word| fold_into(word.span.of(text), &mut letters));
    letters
}

impl<'t> Haystack<'t> {
    /// Indexes `text`.
    pub fn new(text: &'t str) -> Self {
        let mut letters = String::with_capacity(text.len());
        let index = |(span, _): (Span, Shape)| {
            let start = letters.len();
            fold_into(span.of(text), &mut letters);
            (span, start)
        };
        let atoms = atoms(text).map(index).collect();
        Self { text, letters, atoms }
    }

    /// The text.
    pub fn text(&self) -> &'t str {
        self.text
    }

    /// The number of atoms.
    pub(crate) fn len(&self) -> usize {
        self.atoms.len()
    }

    pub(crate) fn span(&self, atom: usize) -> Option<Span> {
        self.atoms.get(atom).map(|&(span, _)| span)
    }

    /// From the start of the first of some atoms to the end of the last.
    pub(crate) fn stretch(&self, first: usize, end: usize) -> Span {
        Span::new(self.atoms[first].0.start, self.atoms[end - 1].0.end)
    }

    pub(crate) fn folded(&self, atom: usize) -> &str {
        &self.letters[self.letter_start(atom)..self.letter_start(atom + 1)]
    }

    fn letter_start(&self, atom: usize) -> usize {
        self.atoms.get(atom).map_or(self.letters.len(), |&(_, start)| start)
    }

    /// The marks between an atom and the one before.
    pub(crate) fn gap_before(&self, atom: usize) -> &'t str {
        let start =
            atom.checked_sub(1).and_then(|before| self.span(before)).map_or(0, |span| span.end);
        &self.text[start..self.span(atom).map_or(self.text.len(), |span| span.start)]
    }

    /// The atom after `letters`, if whole atoms from `first` on spell them.
    pub(crate) fn after(&self, letters: &str, first: usize) -> Option<usize> {
        let start = self.letter_start(first);
        if letters.is_empty() || !self.letters[start..].starts_with(letters) {
            return None;
        }
        let end = start + letters.len();
        let next = (first + 1..).find(|&atom| self.letter_start(atom) >= end)?;
        (self.letter_start(next) == end).then_some(next)
    }

    /// The stretches of whole atoms that have the letters and digits of `value`.
    pub(crate) fn occurrences(&self, value: &str) -> impl Iterator<Item = Span> {
        let letters = letters_of(value);
        (0..self.len())
            .filter_map(move |first| Some(self.stretch(first, self.after(&letters, first)?)))
    }

    /// Whether `variant` stands at `start`, and splits no atom.
    pub(crate) fn has_at(&self, variant: &str, start: usize) -> bool {
        let Some(after) = self.text.get(start..).and_then(|rest| rest.strip_prefix(variant)) else {
            return false;
        };
        let splits = |left: &str, right: &str| {
            left.chars().next_back().zip(right.chars().next()).is_some_and(|(a, b)| {
                is_word_char(a) && is_word_char(b) && a.is_numeric() == b.is_numeric()
            })
        };
        !variant.is_empty() && !splits(&self.text[..start], variant) && !splits(variant, after)
    }
}
