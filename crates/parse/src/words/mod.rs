//! A reference as the parser sees it: words with their looks, and the gaps between them.

mod context;

use std::ops::Range;

use bibreformat_token::{Shape, Span, Text};
use bibreformat_transform::marks::{self, Mark};
use bibreformat_transform::{Link, atoms, is_year, month_number};
use smallvec::SmallVec;

use crate::model::Model;
use crate::prior::Lists;
use crate::{Bond, Fate, Hints, Symbol, WordList};

/// A text with more words has no parse. A reference with 3,000 authors has about 10,000.
pub const MAX_WORDS: usize = 40_000;

/// A longer word is hardly cut short.
const LONGEST_ABBREVIATION: usize = 10;

/// What a word looks like, whatever list it is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Look {
    /// The start or the end of a field.
    #[default]
    Edge,
    Initial,
    Letter,
    Lower,
    Capitalized,
    /// Two or three capitals.
    Short,
    Upper,
    Mixed,
    Uncased,
    Digit,
    TwoDigits,
    ThreeDigits,
    FourDigits,
    ManyDigits,
    Year,
    Doi,
    Url,
    Resolver,
    Arxiv,
    /// The rule that stands for a repeated author.
    Ditto,
}

impl Look {
    pub(crate) const fn is_spelled(self) -> bool {
        self as u8 >= Look::Initial as u8 && self as u8 <= Look::Uncased as u8
    }

    pub(crate) const fn is_number(self) -> bool {
        self as u8 >= Look::Digit as u8 && self as u8 <= Look::Year as u8
    }

    pub(crate) const fn is_lower(self) -> bool {
        matches!(self, Look::Letter | Look::Lower)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Word {
    pub(crate) span: Span,
    pub(crate) look: Look,
    /// The look, refined by the word's length and lists. Its low bits are the look.
    pub(crate) sort: u16,
    /// That of a spelled word is known once it has been looked up.
    pub(crate) symbol: Symbol,
    pub(crate) lists: Lists,
    /// The sorts of known name that hold it, whether one starts with it, and whether one ends with it.
    pub(crate) phrases: u8,
    pub(crate) phrase_ends: [bool; 2],
    /// The class of the mark that encloses the gap before it, plus one.
    pub(crate) enclosed: u8,
    /// Whether it is set otherwise than the word before.
    pub(crate) is_reset: bool,
    /// Whether it is known that no field ends in the gap before it.
    pub(crate) is_joined: bool,
    /// Whether the words that lead up to it are cut short with dots (1), or without (2).
    pub(crate) abbreviations: u8,
    pub(crate) may_be_literal: bool,
    pub(crate) fate: Fate,
    pub(crate) bond: Bond,
    pub(crate) shared: [u8; 2],
    pub(crate) recurrence: u8,
}

/// The words of one reference.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    pub(crate) all: Vec<Word>,
    /// The offsets of each pair of brackets or quotation marks, with the class of the first.
    pub(crate) brackets: Vec<(Span, Mark)>,
    /// Whether the reference is an example that is being cut.
    pub(crate) is_hinted: bool,
}

impl Word {
    #[inline]
    fn new(word: &str, span: Span, shape: Shape) -> Self {
        let look = match shape {
            Shape::Digits(4) if is_year(word) => Look::Year,
            Shape::Digits(1) => Look::Digit,
            Shape::Digits(2) => Look::TwoDigits,
            Shape::Digits(3) => Look::ThreeDigits,
            Shape::Digits(4) => Look::FourDigits,
            Shape::Digits(_) => Look::ManyDigits,
            Shape::Initial => Look::Initial,
            Shape::Letter => Look::Letter,
            Shape::Lower => Look::Lower,
            Shape::Capitalized => Look::Capitalized,
            Shape::Upper if word.chars().nth(3).is_none() => Look::Short,
            Shape::Upper => Look::Upper,
            Shape::Uncased => Look::Uncased,
            _ => Look::Mixed,
        };
        Self::with_look(span, look)
    }

    #[inline]
    fn with_look(span: Span, look: Look) -> Self {
        Self { span, look, symbol: Symbol(look as u32), ..Self::default() }
    }

    /// Its symbol, whether or not it has been looked up.
    #[inline]
    pub(crate) fn symbol_in(&self, text: &str) -> Symbol {
        if self.look.is_spelled() { Symbol::of_word(self.span.of(text)) } else { self.symbol }
    }

    /// Whether it can stand between two names, or for those left out: "and", "u. a.", "ET AL", "等".
    pub(crate) fn may_join_names(&self, model: &Model) -> bool {
        let is_cue = !matches!(self.look, Look::Capitalized | Look::Initial)
            && (self.lists.has(WordList::Linking)
                || self.look == Look::Short
                || self.span.len() <= 3);
        self.look.is_lower()
            || is_cue
            || self.fate == Fate::Absent
            || self.recurrence > 1
            || model.examples.name_literals.contains(&self.symbol)
    }

    /// Whether it can end a field though only a space follows: as initials do, or a known name.
    pub(crate) fn may_end_field(&self) -> bool {
        matches!(self.look, Look::Initial | Look::Short | Look::Upper)
            || self.phrase_ends[1]
            || self.is_numeral()
    }

    pub(crate) fn may_start_field(&self) -> bool {
        self.phrase_ends[0]
            || self.lists.phrases() != 0 && !self.lists.has(WordList::Common)
            || self.look == Look::Initial
            || self.is_numeral()
    }

    /// Whether it is a Roman numeral or a month.
    fn is_numeral(&self) -> bool {
        self.look.is_spelled() && matches!(self.sort >> 5, 2 | 3)
    }

    /// What tells words of one look apart, the weightiest first.
    #[inline]
    fn refinement(&self, word: &str) -> u16 {
        let has = |list| self.lists.has(list);
        let is_roman = || {
            word.bytes().all(|b| matches!(b.to_ascii_uppercase(), b'I' | b'V' | b'X' | b'L' | b'C'))
        };
        match self.look {
            _ if self.look.is_number() && word.starts_with('0') => 1,
            Look::TwoDigits => 2 * u16::from(word <= "31"),
            Look::ManyDigits => 2 + word.len().min(10) as u16,
            Look::Initial | Look::Letter => {
                u16::from(is_roman()) + 2 * u16::from(has(WordList::Linking))
            }
            _ if !self.look.is_spelled() => 0,
            _ if has(WordList::Linking) => 1,
            Look::Lower | Look::Short | Look::Upper if is_roman() => 2,
            _ if month_number(word).is_some() => 3,
            Look::Lower if has(WordList::Cue) => 4,
            Look::Lower => 5 + u16::from(word.len() <= 3) + 2 * u16::from(has(WordList::Common)),
            Look::Short => 4 + u16::from(word.len() == 2) + 2 * u16::from(has(WordList::Place)),
            _ if has(WordList::Abbreviation) && !has(WordList::Common) => 4,
            _ if has(WordList::Common) => {
                5 + u16::from(has(WordList::Family) || has(WordList::Given))
            }
            _ if has(WordList::Given) => 7,
            _ if has(WordList::Place) => 8,
            _ if has(WordList::Family) => 9,
            _ => 10 + u16::from(word.len() <= 4),
        }
    }
}

/// Appends the words of `text`, as they look before any list is asked. An address is one word.
#[inline]
pub(crate) fn cut(text: &str, words: &mut Vec<Word>) {
    let mut at = ditto_length(text);
    words.extend((at > 0).then(|| Word::with_look(Span::new(0, at), Look::Ditto)));
    'rest: while at < text.len() {
        for (span, shape) in atoms(&text[at..]) {
            if words.len() > MAX_WORDS {
                return;
            }
            let span = span.shifted(at);
            let may_be_link =
                matches!(text.as_bytes().get(span.end), Some(b'.' | b':' | b'/' | b'-'));
            if let Some(link) = may_be_link.then(|| Link::at_start(&text[span.start..])).flatten() {
                at = span.start + link.length();
                let look = match link {
                    Link::Doi(_) => Look::Doi,
                    Link::Resolver(_) => Look::Resolver,
                    Link::Arxiv(_) => Look::Arxiv,
                    _ => Look::Url,
                };
                words.push(Word::with_look(Span::new(span.start, at), look));
                continue 'rest;
            }
            words.push(Word::new(span.of(text), span, shape));
        }
        return;
    }
}

/// The length of an opening rule that stands for the authors. A lone dash before a word is a bullet.
fn ditto_length(text: &str) -> usize {
    let rest = text.trim_start_matches(|c| marks::is_dash(c) || c == '_');
    let rule = &text[..text.len() - rest.len()];
    let is_lone = rule.chars().count() == 1 && rest.trim_start().starts_with(char::is_alphabetic);
    if is_lone || rest.starts_with(char::is_alphabetic) { 0 } else { rule.len() }
}

impl Words {
    pub(crate) fn read(&mut self, model: &Model, text: &Text, hints: &Hints) {
        self.cut(text);
        self.describe(model, text.as_str(), hints, [0..0, 0..self.all.len()]);
    }

    /// Finds the words, with their looks and emphasis alone.
    pub(crate) fn cut(&mut self, text: &Text) {
        self.all.clear();
        cut(&text.masked(), &mut self.all);
        if self.all.len() > MAX_WORDS {
            self.all.clear();
        }
        self.is_hinted = false;
        for index in (1..self.all.len()).filter(|_| !text.is_plain()) {
            let [left, right] =
                [index - 1, index].map(|index| text.emphasis_at(self.all[index].span.start));
            self.all[index].is_reset = (left.italic, left.bold) != (right.italic, right.bold);
        }
    }

    /// Adds all else that the lattice asks of the words in two ranges. It asks nothing of those between.
    pub(crate) fn describe(
        &mut self,
        model: &Model,
        text: &str,
        hints: &Hints,
        [start, rest]: [Range<usize>; 2],
    ) {
        self.look_up(model, text, start.clone());
        self.look_up(model, text, rest.clone());
        self.is_hinted = !hints.words.is_empty();
        if self.is_hinted {
            self.all.iter_mut().for_each(|word| take_hint(word, hints));
        }
        self.find_abbreviations(text, rest.start);
        self.find_names(model, text, rest);
        self.find_brackets(text, start.start);
    }

    /// Adds only what reading the list of people at `span` asks.
    pub(crate) fn describe_names(&mut self, model: &Model, text: &str, span: Span) {
        let inside = self.within(span);
        self.look_up(model, text, inside.clone());
        self.find_names(model, text, inside);
    }

    fn look_up(&mut self, model: &Model, text: &str, range: Range<usize>) {
        let (words, mut next) = (&mut self.all[range], Look::Edge);
        words.iter_mut().for_each(|word| word.symbol = word.symbol_in(text));
        // Look-ups wait on memory. In a loop of their own they wait side by side.
        for word in words.iter_mut().filter(|word| word.look.is_spelled()) {
            word.lists = model.prior.lexicon.get(word.symbol);
        }
        for word in words.iter_mut().rev() {
            // A capital is an initial, unless it labels a number.
            let is_cue =
                word.lists.has(WordList::Cue) && (word.look != Look::Initial || !next.is_spelled());
            next = word.look;
            word.sort = word.refinement(word.span.of(text)) << 5 | word.look as u16;
            word.may_be_literal =
                is_cue || word.look == Look::Resolver || model.is_literal(word.symbol);
            (word.phrases, word.phrase_ends) = (0, [false; 2]);
        }
    }

    /// The marks from the end of the word before `index` to the start of that word.
    #[inline]
    pub(crate) fn gap(&self, text: &str, index: usize) -> Span {
        let start = index.checked_sub(1).map_or(0, |previous| self.all[previous].span.end);
        Span::new(start, self.all.get(index).map_or(text.len(), |word| word.span.start))
    }

    /// The words inside `span`.
    pub(crate) fn within(&self, span: Span) -> Range<usize> {
        let first = self.all.partition_point(|word| word.span.start < span.start);
        first..first + self.all[first..].partition_point(|word| word.span.end <= span.end)
    }

    /// `span` with the dot after it, if it has dotted words and ends in one that is no ordinary word.
    pub(crate) fn with_own_dot(&self, text: &str, span: Span) -> Span {
        let last = &self.all[self.within(span).end - 1];
        let is_short = span.of(text).contains(". ")
            && matches!(last.look, Look::Capitalized)
            && !last.lists.has(WordList::Common)
            && last.span.len() <= LONGEST_ABBREVIATION;
        Span::new(
            span.start,
            span.end
                + usize::from(
                    is_short && last.span.end == span.end && text[span.end..].starts_with('.'),
                ),
        )
    }

    /// Whether the dot after `span` may be that of a short last word, as in "Ltd.".
    pub(crate) fn may_own_dot(&self, model: &Model, text: &str, span: Span) -> bool {
        let is_short = |last: &Word| {
            last.look == Look::Capitalized && last.span.len() <= 4 && last.span.end == span.end && {
                let lists = model.prior.lexicon.get(last.symbol_in(text));
                lists.has(WordList::Abbreviation)
                    || lists.has(WordList::Publisher) && !lists.has(WordList::Common)
            }
        };
        text[span.end..].starts_with('.')
            && self.all[self.within(span)].last().is_some_and(is_short)
    }
}

fn take_hint(word: &mut Word, hints: &Hints) {
    let (first, last) = (hints.at(word.span.start), hints.at(word.span.end - 1));
    // Only a part of a word, such as the "nd" of "2nd", shares the fate of the whole.
    let is_inside = first.span.start < word.span.start;
    word.fate = if word.look.is_spelled() { first.fate } else { last.fate };
    word.bond = if is_inside && first.fate == Fate::Copied {
        Bond::Kept
    } else if is_inside {
        Bond::Unknown
    } else {
        first.bond
    };
    word.shared = [first.shared[0], last.shared[1]];
    word.recurrence = first.recurrence_level();
    word.may_be_literal |=
        word.look.is_spelled() && (word.fate == Fate::Absent || word.recurrence > 0 || is_inside);
}

/// Whether the gap joins two parts of one word.
#[inline]
pub(crate) fn is_binding(gap: &str) -> bool {
    matches!(gap, "-" | "’" | "'" | "‐" | "‑" | "´")
}

/// The symbol of some marks, in which all dashes are alike, and all quotation marks. A full-width mark has its space.
#[inline]
pub(crate) fn marks_symbol(marks: &str) -> Symbol {
    if marks.is_ascii() && !marks.contains('"') {
        return Symbol::of(marks);
    }
    let mut buffer = [0; 4];
    marks.chars().fold(Symbol::EMPTY, |symbol, c| {
        symbol.then_text(match (c, Mark::of(c)) {
            ('’' | '\'', _) => "'",
            (_, Mark::Quote) => "\"",
            (_, Mark::Dash) => "-",
            ('，' | '、', _) => ", ",
            ('．' | '。', _) => ". ",
            ('：', _) => ": ",
            ('；', _) => "; ",
            ('（', _) => "(",
            ('）', _) => ")",
            _ => c.encode_utf8(&mut buffer),
        })
    })
}

/// The symbol of the parts that some marks can play, whatever the marks are.
pub(crate) fn mark_classes(marks: &str) -> Symbol {
    let mut classes: SmallVec<[u32; 8]> =
        marks.chars().take(8).map(|c| Mark::of(c) as u32).collect();
    classes.dedup();
    classes.into_iter().fold(Symbol::EMPTY, Symbol::then)
}
