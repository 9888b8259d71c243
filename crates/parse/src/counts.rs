//! Everything that the parser counts. The same type holds what is known beforehand and what a list shows.

use std::collections::BTreeMap;

use bibreformat_automaton::Automaton;
use bibreformat_ngram::Ngrams;
use bibreformat_record::{Class, ClassId, Field, Form, separators};
use bibreformat_token::Span;
use bibreformat_transform::{NameHabits, NameList, Votes};
use serde::{Deserialize, Serialize};

use crate::presence::Presence;
use crate::separator::Separator;
use crate::words::{Look, Word, cut_words, gap_symbol, outline_symbol, tail_symbol};
use crate::{Lexicon, Symbol, WordList};

/// How far the automata generalise: states merge if the same one symbol leads to them.
const REVERSIBILITY: usize = 1;

/// The tables of n-grams. A context ends with what matters most: the class, or the form that classes share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Table {
    /// The gap after a word, or the end of the field, given the word's look.
    Gap,
    /// A word's look, given the look and the gap before it.
    Look,
    /// The next class.
    Next,
    /// A whole separator, given the classes on both sides.
    Separator,
    /// The cue words of a separator, given the classes on both sides.
    Phrase,
    /// The marks that open a separator, given the classes on both sides.
    Marks,
    /// The opening marks and each cue word, given the class before.
    After,
    /// The opening marks and each cue word, given the class after.
    Before,
    /// The marks that follow a cue word.
    AfterCue,
    /// The outline of a whole value: its length, and what sort of words it has.
    Outline,
}

const ORDERS: [usize; 10] = [3, 4, 2, 3, 3, 4, 3, 3, 2, 2];

/// What was seen of references and their fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub(crate) lexicon: Lexicon,
    tables: [Ngrams<Symbol>; ORDERS.len()],
    pub(crate) presence: Presence,
    /// For each class, the sequences of looks and gaps that its values can have.
    pub(crate) automata: Vec<Option<Automaton<Symbol>>>,
    /// What they were induced from, so that more can be added.
    patterns: Vec<BTreeMap<Vec<Symbol>, f32>>,
}

impl Counts {
    /// The words that were seen or listed.
    pub fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    pub(crate) fn table(&self, table: Table) -> &Ngrams<Symbol> {
        &self.tables[table as usize]
    }
}

/// Gathers [`Counts`].
#[derive(Clone, Debug)]
pub struct Counter<'p> {
    counts: Counts,
    prior: Option<&'p Counts>,
    forms: Vec<Form>,
    orders: Vec<Votes<bibreformat_transform::NameOrder>>,
    /// For each class, the weight of lists with initials only, and of those with a given name.
    given_names: Vec<[f32; 2]>,
    /// Separators after a value's own dot, which may have swallowed one of theirs.
    after_dots: Vec<(ClassId, String, ClassId, f32)>,
}

impl<'p> Counter<'p> {
    /// Counts fields of `classes`, to be used on top of `prior`.
    pub fn new(classes: &[Class], prior: Option<&'p Counts>) -> Self {
        let counts = Counts {
            lexicon: Lexicon::default(),
            tables: ORDERS.map(Ngrams::new),
            presence: Presence::default(),
            automata: Vec::new(),
            patterns: vec![BTreeMap::new(); classes.len()],
        };
        Self {
            counts,
            prior,
            forms: classes.iter().map(|class| class.form).collect(),
            orders: vec![Votes::default(); classes.len()],
            given_names: vec![[0.0; 2]; classes.len()],
            after_dots: Vec::new(),
        }
    }

    /// Goes on counting fields of `classes` where `counts` left off.
    pub fn resume(classes: &[Class], mut counts: Counts) -> Self {
        counts.patterns.resize(classes.len(), BTreeMap::new());
        Self { counts, ..Self::new(classes, None) }
    }

    /// The word lists. They should be complete before any value is counted.
    pub fn lexicon_mut(&mut self) -> &mut Lexicon {
        &mut self.counts.lexicon
    }

    /// Counts a reference that is cut into `fields`, which are in order and do not overlap.
    pub fn reference(&mut self, text: &str, fields: &[Field], weight: f32) {
        for field in fields {
            self.value(field.class, field.span.of(text), weight);
        }
        self.outline(text, fields, weight);
    }

    /// Counts the order of `fields` and what stands between them, but not their values.
    pub fn outline(&mut self, text: &str, fields: &[Field], weight: f32) {
        let values = [""].into_iter().chain(fields.iter().map(|field| field.span.of(text)));
        for (value, (before, between, after)) in values.zip(separators(text, fields)) {
            // A full stop of the style merges with the mark that ends a field.
            let may_have_merged = between.is_empty() || between.starts_with([' ', '”', '’', '"']);
            match value.chars().next_back().filter(|_| may_have_merged) {
                Some('?' | '!') => self.separator(before, &format!(".{between}"), after, weight),
                Some('.') => self.after_dots.push((before, between.to_owned(), after, weight)),
                _ => self.separator(before, between, after, weight),
            }
        }
        self.company(fields.iter().map(|field| field.class), weight);
    }

    /// Counts that fields of these classes stand in one reference.
    pub fn company(&mut self, classes: impl IntoIterator<Item = ClassId>, weight: f32) {
        self.counts.presence.observe(classes, weight);
    }

    /// Counts that `text` stands between fields of two classes.
    pub fn separator(&mut self, before: ClassId, text: &str, after: ClassId, weight: f32) {
        let words = self.words(text);
        let separator = Separator::new(text, Span::new(0, text.len()), &words, "");
        let (a, b, cued) = (before.into(), after.into(), Symbol::from(!words.is_empty()));
        self.observe(Table::Next, &[a], b, weight);
        self.observe(Table::Separator, &[b, a], separator.whole, weight);
        self.observe(Table::Phrase, &[b, a], separator.phrase, weight);
        self.observe(Table::Marks, &[cued, b, a], separator.opening.symbol, weight);
        self.observe(Table::After, &[a, cued], separator.opening.symbol, weight);
        self.observe(Table::Before, &[b, cued], separator.opening.symbol, weight);
        for (word, (cue, marks)) in words.iter().zip(&separator.cues) {
            self.observe(Table::After, &[a, Separator::CUE], *cue, weight);
            self.observe(Table::Before, &[b, Separator::CUE], *cue, weight);
            self.observe(Table::AfterCue, &[*cue], marks.symbol, weight);
            if word.group.is_some() && !word.is_cue() {
                self.counts.lexicon.list(word.span.of(text), WordList::Cue);
            }
        }
    }

    /// Counts one value of `class`.
    pub fn value(&mut self, class: ClassId, text: &str, weight: f32) {
        let Some(&form) = self.forms.get(class.index()) else { return };
        let (mut previous, mut end, mut pattern) = (Look::Start.symbol(), 0, Vec::new());
        // On top of a prior, the forms are known well enough.
        let owners = &[Symbol::from(value_owner(&self.forms, class)), form.into()]
            [..if self.prior.is_some() { 1 } else { 2 }];
        let words = self.words(text);
        if form == Form::Text && self.prior.is_none() {
            self.observe(Table::Outline, &[class.into()], outline_symbol(&words), weight);
        }
        for word in words {
            let (gap, look) = (gap_symbol(&text[end..word.span.start]), word.look_symbol);
            for &owner in owners {
                self.observe(Table::Gap, &[previous, owner], gap, weight);
                self.observe(Table::Look, &[previous, gap, owner], look, weight);
            }
            if let Some(group) = word.group {
                self.counts.lexicon.count(
                    word.symbol,
                    group,
                    value_owner(&self.forms, class),
                    weight,
                );
            }
            if !form.is_prose() {
                pattern.extend([gap, look]);
            }
            (previous, end) = (look, word.span.end);
        }
        for &owner in owners {
            self.observe(Table::Gap, &[previous, owner], tail_symbol(&text[end..]), weight);
        }
        if !pattern.is_empty() {
            *self.counts.patterns[class.index()].entry(pattern).or_default() += weight;
        }
    }

    /// Counts how a list of names in `class` is written.
    pub fn names(&mut self, class: ClassId, text: &str, list: &NameList, weight: f32) {
        if list.has_person() {
            // One inverted name does not say how the others would go.
            let is_telling =
                list.len() > 1 || list.order() != bibreformat_transform::NameOrder::Inverted;
            self.orders[class.index()]
                .add(list.order(), if is_telling { weight } else { weight * 0.1 });
            self.given_names[class.index()][usize::from(list.has_whole_given_name(text))] += weight;
        }
    }

    /// Counts each separator after a dot with and without a dot of its own, as others of its place have them.
    fn share_out_dots(&mut self) {
        let whole = self.counts.table(Table::Separator);
        let share = |(before, text, after, _): &(ClassId, String, ClassId, f32)| {
            let count = |merged| {
                whole
                    .count(&[(*after).into(), (*before).into()], Symbol::of(merged).then_text(text))
            };
            (count(".") + 0.05) / (count(".") + count("") + 0.1)
        };
        let shares: Vec<_> = self.after_dots.iter().map(share).collect();
        for ((before, text, after, weight), share) in
            std::mem::take(&mut self.after_dots).into_iter().zip(shares)
        {
            self.separator(before, &format!(".{text}"), after, weight * share);
            self.separator(before, &text, after, weight * (1.0 - share));
        }
    }

    fn observe(&mut self, table: Table, context: &[Symbol], next: Symbol, weight: f32) {
        self.counts.tables[table as usize].observe(context, next, weight);
    }

    fn words(&self, text: &str) -> Vec<Word> {
        let (lexicon, mut words) =
            (self.prior.map_or(&self.counts.lexicon, |prior| &prior.lexicon), Vec::new());
        cut_words(text, usize::MAX, &mut words);
        words.iter_mut().for_each(|word| word.put_on(word.entry_in(Some(lexicon)).lists));
        words
    }

    /// The counts, and for each class how its lists of names are written.
    pub(crate) fn finish_with_habits(mut self) -> (Counts, Vec<NameHabits>) {
        self.share_out_dots();
        let induce = |patterns: &BTreeMap<Vec<Symbol>, f32>| {
            (!patterns.is_empty()).then(|| {
                Automaton::induce(
                    REVERSIBILITY,
                    patterns.iter().map(|(pattern, &weight)| (pattern, weight)),
                )
            })
        };
        self.counts.automata = self.counts.patterns.iter().map(induce).collect();
        let habits =
            self.orders.into_iter().zip(self.given_names).map(|(orders, [initials, whole])| {
                NameHabits {
                    order: orders
                        .winner()
                        .filter(|&(_, share)| share > 0.75)
                        .map(|(order, _)| order),
                    initials_only: (initials + whole > 0.0).then_some(whole <= 0.05 * initials),
                }
            });
        (self.counts, habits.collect())
    }

    /// The counts, to be saved as a prior.
    pub fn finish(self) -> Counts {
        self.finish_with_habits().0
    }
}

/// The class under which the values of `class` are counted: all lists of people look alike.
pub(crate) fn value_owner(forms: &[Form], class: ClassId) -> ClassId {
    let first_list = || forms.iter().position(|&form| form == Form::People).and_then(ClassId::new);
    if forms.get(class.index()) == Some(&Form::People) {
        first_list().unwrap_or(class)
    } else {
        class
    }
}
