//! Every way to cut a reference, with the least cost of reaching each cut from the start.
//!
//! These costs leave out what depends on a whole field or a whole parse. All of that is a
//! penalty, so they are the search's sound bound.

use bibreformat_record::{ClassId, ClassSet, Form};
use bibreformat_token::{Span, Text};

use smallvec::SmallVec;

use crate::costs::{Costs, SeparatorId};
use crate::cuts::{self, MOST_CUES, gap_before};
use crate::lanes::{self, Lanes, NEVER, sum};
use crate::lexicon::Entry;
use crate::model::Model;
use crate::separator::Separator;
use crate::words::{Look, Word, cut_words};
use crate::{Hints, WordList};

/// A text with more words has no parse. A reference with 3,000 authors has about 10,000.
pub const MAX_WORDS: usize = 40_000;
/// A class that is so far behind the best one at the same cut is not followed further.
const BEAM: f32 = 18.0;
/// The cost of a change of emphasis inside a field.
const EMPHASIS_CHANGE: f32 = 3.0;

/// A place where a field can end.
#[derive(Clone, Debug)]
pub(crate) struct Exit {
    /// The number of words up to it.
    pub(crate) words: usize,
    /// The cost of ending each class here.
    pub(crate) ending: Lanes,
    /// The least cost of the text up to here, for each class of the last field.
    pub(crate) least: Lanes,
    pub(crate) alive: ClassSet,
}

/// A separator between an exit and the start of a field.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) exit: u32,
    pub(crate) separator: SeparatorId,
    pub(crate) span: Span,
    /// The marks that open the next field.
    pub(crate) head: usize,

    /// The edge that was added before it with the same target.
    pub(crate) sibling: Option<u32>,
}

/// A word, or the end of the text after the last one.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// The cost of the word itself.
    pub(crate) word: Lanes,
    /// The cost of reading on from the word before to this one, in one field.
    pub(crate) step: Lanes,
    /// The least cost up to and with this word, for a field that starts with it.
    pub(crate) entered: Lanes,
    /// The same for any field that holds it.
    pub(crate) inside: Lanes,
    pub(crate) last_edge: Option<u32>,
}

impl Column {
    const BLANK: Column = Column {
        word: [0.0; ClassId::COUNT],
        step: [NEVER; ClassId::COUNT],
        entered: [NEVER; ClassId::COUNT],
        inside: [NEVER; ClassId::COUNT],
        last_edge: None,
    };
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lattice {
    pub(crate) words: Vec<Word>,
    pub(crate) columns: Vec<Column>,
    pub(crate) exits: Vec<Exit>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) brackets: Vec<(usize, usize)>,
}

impl Lattice {
    pub(crate) fn build(&mut self, model: &Model, costs: &mut Costs, text: &Text, hints: &Hints) {
        self.read_words(model, text.as_str());

        for start in hints.cues() {
            if let Ok(index) = self.words.binary_search_by_key(&start, |word| word.span.start) {
                self.words[index].lists = self.words[index].lists.with(WordList::Cue);
            }
        }
        cuts::find_brackets(text.as_str(), &self.words, &mut self.brackets);
        self.exits.clear();
        self.edges.clear();
        let mut builder = Builder { lattice: self, model, costs, text, hints };
        builder.leave_start();
        for index in 0..builder.lattice.words.len() {
            builder.advance(index);
            builder.leave(index);
        }
    }

    /// The least cost of the whole text.
    pub(crate) fn least_cost(&self) -> f32 {
        self.columns[self.words.len()].entered[ClassId::EDGE.index()]
    }

    fn read_words(&mut self, model: &Model, text: &str) {
        self.words.clear();
        self.columns.clear();
        cut_words(text, MAX_WORDS + 1, &mut self.words);
        if self.words.len() > MAX_WORDS {
            self.words.clear();
        }
        // Look-ups wait on memory. In a loop of their own they wait side by side.
        let look_up = |lexicon| -> SmallVec<[Entry; 64]> {
            self.words.iter().map(|word| word.entry_in(lexicon)).collect()
        };
        let (prior, own) = (
            look_up(model.prior.as_ref().map(|prior| &prior.lexicon)),
            look_up(Some(&model.own.lexicon)),
        );
        for ((word, prior), own) in self.words.iter_mut().zip(prior).zip(own) {
            word.put_on(prior.lists.union(own.lists));
            let costs =
                word.group.map_or(Column::BLANK.word, |group| model.words.costs(group, prior, own));
            self.columns.push(Column { word: costs, ..Column::BLANK });
        }
        self.columns.push(Column::BLANK);
    }
}

struct Builder<'a> {
    lattice: &'a mut Lattice,
    model: &'a Model,
    costs: &'a mut Costs,
    text: &'a Text,
    hints: &'a Hints,
}

impl Builder<'_> {
    fn leave_start(&mut self) {
        let mut least = [NEVER; ClassId::COUNT];
        least[ClassId::EDGE.index()] = 0.0;
        let alive = [ClassId::EDGE].into_iter().collect();
        self.lattice.exits.push(Exit { words: 0, ending: Lanes::default(), least, alive });
        self.add_edges(0, 0, "", true);
    }

    /// Settles the costs of being inside a field at the word `index`.
    fn advance(&mut self, index: usize) {
        let Lattice { words, columns, .. } = &mut *self.lattice;
        columns[index].inside = columns[index].entered;
        let Some(previous) = index.checked_sub(1) else { return };
        let (left, right) = (&words[previous], &words[index]);
        let gap = Span::new(left.span.end, right.span.start);
        let mut step = sum(
            self.costs.step(
                self.model,
                left.look_symbol,
                gap.of(self.text.as_str()),
                right.look_symbol,
            ),
            &columns[index].word,
        );
        let changes =
            if cuts::emphasis_changes(self.text, left, right) { EMPHASIS_CHANGE } else { 0.0 };
        let parting = self.hints.parting(right.span.start);
        if changes + parting > 0.0 {
            // Names and ranges are rewritten inside, so a break in their alignment says nothing.
            for (cost, form) in step.iter_mut().zip(&self.model.forms) {
                *cost += changes
                    + if matches!(form, Form::People | Form::Range) { 0.0 } else { parting };
            }
        }
        let through = sum(&columns[previous].inside, &step);
        lanes::relax(&mut columns[index].inside, &through, 0.0);
        columns[index].step = step;
    }

    /// Adds the exits after the word `index`, and the edges from them.
    fn leave(&mut self, index: usize) {
        let (text, words) = (self.text.as_str(), &self.lattice.words);
        let (word, gap) = (words[index], gap_before(text, words, index + 1));
        let parts = cuts::may_part(self.text, words, index + 1, self.model.prior.is_none())
            || self.hints.parting(gap.end) > 0.0;
        let meets_cue = cuts::may_be_cue(words, index + 1) && !cuts::is_binding(gap.of(text));
        if !parts && !meets_cue {
            return;
        }
        cuts::each_tail(&word, gap.of(text), |length| {
            let tail = &text[gap.start..gap.start + length];
            let ending = *self.costs.end(self.model, word.look_symbol, tail);
            let least = sum(&self.lattice.columns[index].inside, &ending);
            let limit = (lanes::least(&self.lattice.columns[index].inside) + BEAM).min(NEVER / 2.0);
            let limit =
                if length == 0 { limit.max(lanes::least(&least) + BEAM / 2.0) } else { limit };
            let alive = ClassSet::of_marked(&std::array::from_fn(|lane| least[lane] <= limit));
            if alive.is_empty() {
                return;
            }
            self.lattice.exits.push(Exit { words: index + 1, ending, least, alive });
            self.add_edges(index + 1, gap.start + length, tail, parts);
        });
    }

    /// Adds the edges from the latest exit, at byte `start`: to the word `next`, and over cue words.
    fn add_edges(&mut self, next: usize, start: usize, tail: &str, direct: bool) {
        let text = self.text.as_str();

        for target in next..=(next + MOST_CUES).min(self.lattice.words.len()) {
            let gap = gap_before(text, &self.lattice.words, target);
            let gap = Span::new(gap.start.max(start), gap.end);
            let is_last = target == self.lattice.words.len();
            if (direct || target > next)
                && (is_last || target == next || !cuts::is_binding(gap.of(text)))
            {
                cuts::each_head(if is_last { "" } else { gap.of(text) }, |head| {
                    let span = Span::new(start, gap.end - head);
                    for merged in cuts::merged_marks(tail, span.of(text)) {
                        self.add_edge(next..target, span, merged, head);
                    }
                });
            }
            if !cuts::may_be_cue(&self.lattice.words, target) {
                return;
            }
        }
    }

    fn add_edge(&mut self, cues: std::ops::Range<usize>, span: Span, merged: &str, head: usize) {
        let (text, target) = (self.text.as_str(), cues.end);
        let Lattice { words, columns, exits, edges, .. } = &mut *self.lattice;
        let exit = &exits[exits.len() - 1];

        let (between, cues) = (span.of(text), &words[cues]);
        let is_hinted = cues.iter().any(|cue| self.hints.allows_cue(cue.span.start));
        let separator = self.costs.separator((is_hinted, merged, between), || {
            let separator = Separator::new(text, span, cues, merged);
            (is_hinted || self.model.can_separate(&separator, between, cues)).then_some(separator)
        });
        let Some(separator) = separator else { return };
        let mut reached = [NEVER; ClassId::COUNT];
        for class in exit.alive.iter() {
            lanes::relax(
                &mut reached,
                self.costs.succession(self.model, class, separator),
                exit.least[class.index()],
            );
        }
        let column = &mut columns[target];
        if let Some(word) = words.get(target) {
            let opening = self.costs.step(
                self.model,
                Look::Start.symbol(),
                &text[span.end..span.end + head],
                word.look_symbol,
            );
            reached = sum(&sum(&reached, opening), &column.word);
        }
        lanes::relax(&mut column.entered, &reached, 0.0);
        let sibling = column.last_edge.replace(edges.len() as u32);
        edges.push(Edge { exit: exits.len() as u32 - 1, separator, span, head, sibling });
    }
}
