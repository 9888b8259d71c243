//! The prior, with what the examples and the list add to it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bibreformat_record::{Ablation, Class, ClassId, ClassSet, Form, Part};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::counts::{Counts, value_owner};
use crate::features::{Feature, word_counts};
use crate::lanes::{Lanes, NEVER};
use crate::shortcut::Shortcut;
use crate::{Counter, Prior, Symbol};

/// Few references have more words, but for those with a long list of people.
pub(crate) const LONG: usize = 80;

/// Where counts come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Examples,
    List,
}

impl Source {
    /// The rough size of a count. A reference of the list has counted itself, so one counts as none there.
    #[inline]
    pub(crate) fn size(self, count: f32) -> u32 {
        let count = count - f32::from(self as u8);
        [0.0, 1.0, 2.0, 4.0, 9.0, 24.0].iter().take_while(|&&limit| count > limit).count() as u32
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// Tells a scratch whether its cached costs are this model's.
    pub(crate) id: u64,
    pub(crate) prior: Arc<Prior>,
    pub(crate) ablation: Ablation,
    pub(crate) examples: Arc<Counts>,
    list: Option<Counts>,
    pub(crate) forms: Vec<Form>,
    /// The classes, without the edge.
    pub(crate) in_use: ClassSet,
    /// The lane of the weights that each class takes its costs from.
    pub(crate) lanes: [u8; ClassId::COUNT],
    /// The classes for which that is not their own lane.
    pub(crate) borrowers: ClassSet,
    /// [`NEVER`] for each id that is no class.
    pub(crate) unused: Lanes,
    /// For each class, those whose values are counted under it.
    pub(crate) sharers: [ClassSet; ClassId::COUNT],
    /// Whether the style lets the words of one field run into those of the next.
    pub(crate) runs_on: bool,
    /// The features of each word that the examples or the list have, with the classes that they count for.
    pub(crate) words: FxHashMap<Symbol, SmallVec<[(Feature, ClassSet); 2]>>,
}

fn next_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Model {
    pub(crate) fn new(
        classes: &[Class],
        prior: Arc<Prior>,
        ablation: Ablation,
        examples: Counter,
    ) -> Self {
        let classes = &classes[..classes.len().min(ClassId::EDGE.index())];
        let forms: Vec<_> = classes.iter().map(|class| class.form).collect();
        let in_use: ClassSet = ClassId::all().take(classes.len()).collect();
        let like = |class: &Class| {
            if prior.lexicon.is_empty() { class.form.typical() } else { class.like }
        };
        let lanes = std::array::from_fn(|lane| {
            classes.get(lane).map_or(lane as u8, |class| like(class) as u8)
        });
        let mut sharers = [ClassSet::default(); ClassId::COUNT];
        for class in in_use.with(ClassId::EDGE).iter() {
            let owner = &mut sharers[value_owner(&forms, class).index()];
            *owner = owner.with(class);
        }
        let model = Self {
            id: next_id(),
            examples: Arc::new(examples.finish(ablation.keeps(Part::Automata))),
            list: None,
            borrowers: in_use
                .iter()
                .filter(|class| usize::from(lanes[class.index()]) != class.index())
                .collect(),
            unused: std::array::from_fn(|lane| if lane < classes.len() { 0 } else { NEVER }),
            words: FxHashMap::default(),
            runs_on: false,
            prior,
            ablation,
            forms,
            in_use,
            lanes,
            sharers,
        };
        model.with_summaries()
    }

    /// The same model with the counts of a list too.
    pub(crate) fn studied(&self, list: Counter) -> Self {
        let model = Self { id: next_id(), list: Some(list.finish(false)), ..self.clone() };
        model.with_summaries()
    }

    fn with_summaries(self) -> Self {
        let runs_on = self.layers().any(|(source, counts)| {
            counts.runs_on > 0.05 * counts.references * f32::from(source as u8)
        });
        Self { words: word_counts(&self), runs_on, ..self }
    }

    /// The sources of n-grams that have seen a reference.
    #[inline]
    pub(crate) fn layers(&self) -> impl Iterator<Item = (Source, &Counts)> {
        let layers = [(Source::Examples, &*self.examples)]
            .into_iter()
            .chain(self.list.iter().map(|list| (Source::List, list)));
        layers.filter(|(source, counts)| {
            counts.references > f32::from(*source as u8) && self.ablation.keeps(Part::Ngrams)
        })
    }

    /// The class whose costs `class` pays for going on to the word `index`. Far into a reference all lists of
    /// people pay the same, or a small difference would add up over many names and decide whose they are.
    #[inline]
    pub(crate) fn payer(&self, class: ClassId, index: usize) -> ClassId {
        if index < LONG { class } else { value_owner(&self.forms, class) }
    }

    pub(crate) fn shortcut(&self) -> Option<&Shortcut> {
        let shortcut = &self.list.as_ref()?.shortcut;
        (shortcut.is_ready() && !self.runs_on && self.ablation.keeps(Part::Automata))
            .then_some(shortcut)
    }

    /// Whether an example has `word` between two fields.
    #[inline]
    pub(crate) fn is_literal(&self, word: Symbol) -> bool {
        self.examples
            .words
            .get(&word)
            .is_some_and(|counts| counts.iter().any(|&(class, _)| class == ClassId::EDGE))
    }

    #[inline]
    pub(crate) fn lane(&self, class: ClassId) -> usize {
        self.lanes[class.index()].into()
    }
}
