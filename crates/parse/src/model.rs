//! A list's own counts on top of the prior, as probabilities.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bibreformat_ngram::Smoothing;
use bibreformat_record::{Ablation, Class, ClassId, ClassSet, Form, Part};
use bibreformat_transform::{NameHabits, Vocabulary};

use crate::content::WordModel;
use crate::counts::Table;
use crate::lanes::Lanes;
use crate::presence::Company;
use crate::{Counter, Counts, Symbol};

/// A style keeps to its separators more surely than a field keeps to its usual words.
const OUTER_SCALE: f32 = 1.3;
/// How much is left for the unseen in a list's own counts, for each distinct thing that was seen.
const OWN_STRENGTH: f32 = 1.0;
/// The same for the next class: a list mixes kinds of work, of which examples show few.
const OWN_SUCCESSION_STRENGTH: f32 = 2.5;
/// The same for the looks and gaps inside fields, which vary more than a few examples show.
const OWN_CONTENT_STRENGTH: f32 = 3.0;

/// What a parser knows beside the counts of its own list.
#[derive(Clone, Debug, Default)]
pub struct Priors {
    /// The counts of references at large.
    pub general: Option<Arc<Counts>>,
    /// The separators of the styles that the list seems to be in.
    pub style: Option<Arc<Counts>>,
    /// The parts of the method to do without.
    pub ablation: Ablation,
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    /// Tells a scratch whether its cached costs are this model's.
    pub(crate) id: u64,
    pub(crate) prior: Option<Arc<Counts>>,
    /// The separators of the known styles that the list resembles, between the prior and the list's own.
    pub(crate) style: Option<Arc<Counts>>,
    pub(crate) own: Counts,
    /// How much the separators count beside the values.
    pub(crate) outer_scale: f32,
    pub(crate) ablation: Ablation,
    pub(crate) forms: Vec<Form>,
    pub(crate) habits: Vec<NameHabits>,
    pub(crate) words: WordModel,
    pub(crate) company: Company,
    /// The probability of each class after each class.
    pub(crate) successions: [Lanes; ClassId::COUNT],
}

impl Model {
    pub(crate) fn new(
        classes: &[Class],
        Priors { general: prior, style, ablation }: Priors,
        counter: Counter,
    ) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let (own, habits) = counter.finish_with_habits();
        let forms: Vec<_> =
            classes.iter().take(ClassId::EDGE.index()).map(|class| class.form).collect();
        let in_use: ClassSet = ClassId::all().take(forms.len()).collect();
        let mut model = Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            words: WordModel::new(prior.as_ref().map(|prior| &prior.lexicon), &own.lexicon, &forms),
            company: Company::new(
                &prior
                    .iter()
                    .chain(&style)
                    .map(|counts| &counts.presence)
                    .chain([&own.presence])
                    .collect::<Vec<_>>(),
                in_use,
            ),
            successions: Default::default(),
            outer_scale: OUTER_SCALE,
            ablation,
            prior,
            style,
            own,
            forms,
            habits,
        };
        for before in model.classes_and_edge() {
            let after = |class: ClassId| {
                let anywhere = model.probability(Table::Next, &[], class.into(), 0.05);
                model.probability(Table::Next, &[before.into()], class.into(), anywhere)
            };
            model.successions[before.index()] = model.lanes(after);
        }
        model
    }

    pub(crate) fn classes_and_edge(&self) -> impl Iterator<Item = ClassId> + use<> {
        ClassId::all().take(self.forms.len()).chain([ClassId::EDGE])
    }

    pub(crate) fn lanes(&self, mut value: impl FnMut(ClassId) -> f32) -> Lanes {
        let mut lanes = Lanes::default();
        self.classes_and_edge().for_each(|class| lanes[class.index()] = value(class));
        lanes
    }

    pub(crate) fn vocabulary(&self) -> &dyn Vocabulary {
        self.prior.as_ref().map_or(&(), |prior| &prior.lexicon)
    }

    /// Whether any layer has seen `symbol` after `context`.
    pub(crate) fn has_seen(&self, table: Table, context: &[Symbol], symbol: Symbol) -> bool {
        let mut layers = self.prior.iter().chain(&self.style).map(Arc::as_ref).chain([&self.own]);
        layers.any(|layer| layer.table(table).count(context, symbol) > 0.0)
    }

    /// The probability of `next` in exactly this context, starting from `unknown`.
    #[inline]
    pub(crate) fn probability(
        &self,
        table: Table,
        context: &[Symbol],
        next: Symbol,
        unknown: f32,
    ) -> f32 {
        let context = if self.ablation.keeps(Part::Ngrams) { context } else { &[] };
        let smoothing = |strength| Smoothing::WittenBell { strength, shortest: context.len() };
        let on = |layer: &Option<Arc<Counts>>, below| {
            layer.as_ref().map_or(below, |layer| {
                layer.table(table).probability(context, next, smoothing(1.0), below)
            })
        };
        let prior = on(&self.style, on(&self.prior, unknown));
        let strength =
            if matches!(table, Table::Next) { OWN_SUCCESSION_STRENGTH } else { OWN_STRENGTH };
        self.own.table(table).probability(context, next, smoothing(strength), prior)
    }

    /// The same, but the lowest layer also backs off to contexts as short as `shortest`.
    pub(crate) fn backed_off(
        &self,
        table: Table,
        context: &[Symbol],
        next: Symbol,
        unknown: f32,
        shortest: usize,
    ) -> f32 {
        let (context, shortest) = if self.ablation.keeps(Part::Ngrams) {
            (context, shortest)
        } else {
            (&context[context.len() - 1..], 1)
        };
        let lowest = Smoothing::WittenBell { strength: 1.0, shortest };
        let Some(prior) = &self.prior else {
            return self.own.table(table).probability(context, next, lowest, unknown);
        };
        let known = prior.table(table).probability(context, next, lowest, unknown);
        let on_top =
            Smoothing::WittenBell { strength: OWN_CONTENT_STRENGTH, shortest: context.len() };
        self.own.table(table).probability(context, next, on_top, known)
    }
}
