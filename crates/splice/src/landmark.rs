//! Places in a text, known by what stands before and after them.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use bibreformat_token::Span;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::class::{Class, character_edges, splits_run};

/// One token of a pattern.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Atom {
    /// A longest run of a class.
    Run(Class),
    /// Such a run, of so many characters.
    Exactly(Class, usize),
    /// A word that holds some mark.
    Holding(char),
    /// Fixed text that cuts no word or number.
    Literal(Box<str>),
}

pub(crate) type Pattern = SmallVec<[Atom; 2]>;

/// Every place between a match of `before` and one of `after`. Without either, every character's edge.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Landmark {
    pub(crate) before: Pattern,
    pub(crate) after: Pattern,
}

impl Landmark {
    pub(crate) fn start_of(pattern: impl IntoIterator<Item = Atom>) -> Self {
        Self { before: Pattern::new(), after: pattern.into_iter().collect() }
    }

    pub(crate) fn end_of(pattern: impl IntoIterator<Item = Atom>) -> Self {
        Self { before: pattern.into_iter().collect(), after: Pattern::new() }
    }
}

/// An index into a list of landmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LandmarkId(pub(crate) usize);

impl LandmarkId {
    /// Every list starts with the edges of characters.
    pub(crate) const CHARACTERS: Self = Self(0);
}

/// One text, which remembers where each landmark was found in it.
pub(crate) struct Survey<'t> {
    pub(crate) text: &'t str,
    runs: RefCell<FxHashMap<Class, Rc<[Span]>>>,
    places: Vec<OnceCell<SmallVec<[usize; 4]>>>,
}

impl<'t> Survey<'t> {
    pub(crate) fn new(text: &'t str, landmarks: usize) -> Self {
        Self { text, runs: RefCell::default(), places: vec![OnceCell::new(); landmarks] }
    }

    pub(crate) fn make_room_for_landmark(&mut self) {
        self.places.push(OnceCell::new());
    }

    /// Where landmark `id` stands, in order.
    pub(crate) fn places(&self, id: LandmarkId, landmarks: &[Landmark]) -> &[usize] {
        self.places[id.0].get_or_init(|| {
            let Landmark { before, after } = &landmarks[id.0];
            let Some(first) = before.first().or(after.first()) else {
                return character_edges(self.text).collect();
            };
            let place = |start| {
                self.end_of(before, start).filter(|&place| self.end_of(after, place).is_some())
            };
            let at_runs =
                |class| self.runs(class).iter().filter_map(|run| place(run.start)).collect();
            match first {
                Atom::Run(class) | Atom::Exactly(class, _) => at_runs(*class),
                Atom::Holding(_) => at_runs(Class::Word),
                Atom::Literal(literal) => {
                    self.text.match_indices(&**literal).filter_map(|(at, _)| place(at)).collect()
                }
            }
        })
    }

    pub(crate) fn runs(&self, class: Class) -> Rc<[Span]> {
        let mut runs = self.runs.borrow_mut();
        Rc::clone(runs.entry(class).or_insert_with(|| class.runs(self.text).collect()))
    }

    /// Where `pattern` ends, if it matches from `start`.
    pub(crate) fn end_of(&self, pattern: &[Atom], start: usize) -> Option<usize> {
        pattern.iter().try_fold(start, |at, atom| match atom {
            Atom::Run(class) => self.run_from(*class, at).map(|run| run.end),
            Atom::Exactly(class, length) => self
                .run_from(*class, at)
                .filter(|run| run.of(self.text).chars().count() == *length)
                .map(|run| run.end),
            Atom::Holding(mark) => self
                .run_from(Class::Word, at)
                .filter(|run| run.of(self.text).contains(*mark))
                .map(|run| run.end),
            Atom::Literal(literal) => {
                let end = at + literal.len();
                let found = self.text[at..].starts_with(&**literal);
                (found && !splits_run(self.text, at) && !splits_run(self.text, end)).then_some(end)
            }
        })
    }

    pub(crate) fn run_from(&self, class: Class, start: usize) -> Option<Span> {
        let runs = self.runs(class);
        runs.binary_search_by_key(&start, |run| run.start).ok().map(|at| runs[at])
    }

    pub(crate) fn run_up_to(&self, class: Class, end: usize) -> Option<Span> {
        let runs = self.runs(class);
        runs.binary_search_by_key(&end, |run| run.end).ok().map(|at| runs[at])
    }
}
