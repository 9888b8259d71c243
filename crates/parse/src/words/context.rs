//! What only several words together show: runs of names, abbreviations, known names and brackets.

use std::ops::Range;

use bibreformat_token::Span;
use bibreformat_transform::marks::{self, Mark};
use smallvec::SmallVec;

use super::{Look, Word, Words, is_binding};
use crate::model::{LONG, Model};
use crate::{Symbol, WordList};

/// No known name has more words, and no reference more brackets that matter.
const LONGEST_NAME: usize = 16;
const MOST_BRACKETS: usize = 64;
/// A list of names goes on for so many words on both sides of its midst.
const RUN: usize = 16;

impl Words {
    /// Joins the words in the midst of a long list of names, where the same looks and marks keep coming back.
    /// Trying to end a field at each name would take quadratic time.
    pub(crate) fn join_runs(&mut self, text: &str) {
        if self.all.len() <= LONG {
            return;
        }
        let beat = |three: &[Word]| {
            let step = |symbol: Symbol, pair: &[Word]| {
                symbol
                    .then_text(&text[pair[0].span.end..pair[1].span.start])
                    .then(pair[1].look as u32)
            };
            let is_named = three.iter().all(|word| word.look.is_spelled() && !word.look.is_lower());
            is_named.then(|| three.windows(2).fold(Symbol(three[0].look as u32), step))
        };
        let beats: Vec<_> = self.all.windows(3).map(beat).collect();
        for (index, near) in beats.windows(2 * RUN + 1).enumerate() {
            let recurs =
                |side: &[Option<Symbol>]| side.iter().filter(|&&it| it == near[RUN]).count() >= 2;
            self.all[index + RUN + 1].is_joined =
                near[RUN].is_some() && recurs(&near[..RUN]) && recurs(&near[RUN + 1..]);
        }
    }

    pub(super) fn find_abbreviations(&mut self, text: &str, first: usize) {
        for index in first + 1..self.all.len() {
            let (left, has) = (&self.all[index - 1], |list| self.all[index - 1].lists.has(list));
            let is_short = left.look == Look::Initial
                || left.look == Look::Capitalized && has(WordList::Abbreviation);
            self.all[index].abbreviations = match self.gap(text, index).of(text) {
                ". " | "." => {
                    u8::from(is_short || left.look == Look::Capitalized && !has(WordList::Common))
                }
                " " if is_short && !has(WordList::Common) => 2,
                " " | "-" | " & " | ". & " if !left.look.is_lower() => left.abbreviations,
                _ => 0,
            };
        }
    }

    /// Marks the longest known names that no running words touch.
    pub(super) fn find_names(&mut self, model: &Model, text: &str, range: Range<usize>) {
        let is_break = |words: &Self, index: usize| {
            let (Some(left), Some(right)) =
                (index.checked_sub(1).map(|left| &words.all[left]), words.all.get(index))
            else {
                return true;
            };
            !matches!(words.gap(text, index).of(text), " " | "-" | " & ")
                || [left, right].iter().any(|word| {
                    !word.look.is_spelled()
                        || word.may_be_literal && !word.lists.has(WordList::Linking)
                })
        };
        let mut first = range.start;
        while first < range.end {
            let start = first
                + usize::from(
                    self.all[first].lists.has(WordList::Linking) && first + 1 < self.all.len(),
                );
            let (Word { mut symbol, mut lists, .. }, mut found) = (self.all[start], None);
            if (lists.goes_on() || lists.phrases() != 0) && is_break(self, first) {
                for next in start + 1..=self.all.len().min(start + LONGEST_NAME) {
                    if lists.phrases() != 0 && is_break(self, next) {
                        found = Some((next, lists.phrases()));
                    }
                    match self.all.get(next).filter(|_| lists.goes_on()) {
                        Some(word) if word.lists.has(WordList::Linking) => {}
                        Some(word) => {
                            symbol = symbol.then(word.symbol.0);
                            lists = model.prior.lexicon.get(symbol);
                        }
                        None => break,
                    }
                }
            }
            let Some((end, phrases)) = found else {
                first += 1;
                continue;
            };
            let first_word = if self.all[first].may_be_literal { start } else { first };
            self.all[first_word..end].iter_mut().for_each(|word| word.phrases = phrases);
            (self.all[first_word].phrase_ends[0], self.all[end - 1].phrase_ends[1]) = (true, true);
            first = end;
        }
    }

    pub(super) fn find_brackets(&mut self, text: &str, first: usize) {
        self.brackets.clear();
        let mut open: SmallVec<[(char, usize); 8]> = SmallVec::new();
        for index in first..=self.all.len() {
            let gap = self.gap(text, index);
            let marks = gap.of(text);
            let is_inner = index > 0 && index < self.all.len();
            if matches!(marks, " " | ", " | ". " | "., ") || is_inner && is_binding(marks) {
                continue;
            }
            for (offset, mark) in marks.char_indices() {
                let (before, after) = (&marks[..offset], &marks[offset + mark.len_utf8()..]);
                let follows_word = index > 0 && !before.contains(' ');
                let leads_word = index < self.all.len() && !after.contains(' ');
                let closes = |&(opener, at): &(char, usize)| {
                    marks::pairs(opener, mark)
                        && at < gap.start
                        && (Mark::of(mark) == Mark::Close
                            || follows_word
                            || !leads_word && opener != mark)
                };
                match (open.iter().rposition(closes), Mark::of(mark)) {
                    (Some(depth), _) if self.brackets.len() < MOST_BRACKETS => {
                        self.brackets.push((
                            Span::new(open[depth].1, gap.start + offset),
                            Mark::of(open[depth].0),
                        ));
                        open.truncate(depth);
                    }
                    // The mark that seemed to close the last quotation was an apostrophe.
                    (None, _)
                        if follows_word
                            && self.brackets.last().is_some_and(|(pair, _)| {
                                matches!(mark, '’' | '\'')
                                    && text[pair.end..].starts_with(mark)
                                    && text[..pair.end].ends_with('s')
                            }) =>
                    {
                        self.brackets
                            .last_mut()
                            .into_iter()
                            .for_each(|(pair, _)| pair.end = gap.start + offset);
                    }
                    _ if open.len() == open.inline_size() => {}
                    (_, Mark::Open) => open.push((mark, gap.start + offset)),
                    (_, Mark::Quote) if !follows_word => open.push((mark, gap.start + offset)),
                    (_, Mark::Other) if !follows_word && leads_word => {
                        open.push((mark, gap.start + offset))
                    }
                    _ => {}
                }
            }
        }
        // Inner pairs close first, and so have the last word.
        for &(pair, mark) in self.brackets.iter().rev() {
            let inside = self.within(pair);
            self.all[inside].iter_mut().skip(1).for_each(|word| word.enclosed = mark as u8 + 1);
        }
    }
}
