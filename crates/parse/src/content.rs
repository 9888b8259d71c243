//! What the values of each class look like (§4.2.2.2): their marks, shapes and words.

use bibreformat_record::ClassId;

use crate::counts::{Table, value_owner};
use crate::lanes::{Lanes, NEVER, cost_of};
use crate::lexicon::{Entry, Group};
use crate::model::Model;
use crate::separator::Marks;
use crate::{Lexicon, Symbol};

/// The probability of a look that nothing is known of.
const UNKNOWN_LOOK: f32 = 0.04;
/// The words of a field are far from independent, so each counts for less than a whole witness.
const WORD_SCALE: f32 = 0.75;
/// How many words the prior counts for beside a list's own.
const PRIOR_WORDS: f32 = 300.0;
/// The same where there is no prior.
const UNKNOWN_WORDS: f32 = 20.0;

impl Model {
    /// For each class, the cost of `marks` after a word of the look `previous`.
    pub(crate) fn gap_costs(&self, previous: Symbol, marks: Marks) -> Lanes {
        self.content_costs(Table::Gap, &mut [previous, Symbol::EMPTY], marks.symbol, marks.unknown)
    }

    /// For each class, the cost of a word's look after the look and gap before it.
    pub(crate) fn look_costs(&self, previous: Symbol, gap: Symbol, look: Symbol) -> Lanes {
        self.content_costs(Table::Look, &mut [previous, gap, Symbol::EMPTY], look, UNKNOWN_LOOK)
    }

    /// Backs off from the class to its form. The last place of `context` is for either.
    fn content_costs(
        &self,
        table: Table,
        context: &mut [Symbol],
        next: Symbol,
        unknown: f32,
    ) -> Lanes {
        let owner = context.len() - 1;
        let (mut costs, mut of_forms) = ([NEVER; ClassId::COUNT], [None; 8]);
        for (class, &form) in ClassId::all().zip(&self.forms) {
            let of_form = *of_forms[form as usize].get_or_insert_with(|| {
                context[owner] = form.into();
                self.backed_off(table, context, next, unknown, 1)
            });
            let counted = value_owner(&self.forms, class);
            if counted != class {
                costs[class.index()] = costs[counted.index()];
                continue;
            }
            context[owner] = class.into();
            costs[class.index()] =
                cost_of(self.backed_off(table, context, next, of_form, owner.max(1)).max(1e-12));
        }
        costs
    }
}

/// The probability of each word in each class, as far as its look has not settled it.
#[derive(Clone, Debug)]
pub(crate) struct WordModel {
    /// For each kind of word, the share that the prior leaves to unseen words, and the worth of one count.
    prior: [(Lanes, Lanes); Group::KINDS],
    /// The same for the list's own counts.
    own: [(Lanes, Lanes); Group::KINDS],
    /// The lanes that use the counts of another lane, each with that lane.
    borrowers: Vec<(usize, usize)>,
}

impl WordModel {
    pub(crate) fn new(
        prior: Option<&Lexicon>,
        own: &Lexicon,
        forms: &[bibreformat_record::Form],
    ) -> Self {
        let rivals = |kind: usize| if kind < 2 { kind..kind + 1 } else { 2..Group::KINDS };
        let total = |table: &[Lanes], kind, lane: usize| {
            rivals(kind).map(|rival| table[rival][lane]).sum::<f32>()
        };
        let from_prior = |kind: usize| {
            let Some(prior) = prior else { return ([1.0; ClassId::COUNT], [0.0; ClassId::COUNT]) };
            let worth: Lanes = std::array::from_fn(|lane| {
                1.0 / (total(&prior.tokens, kind, lane) + total(&prior.types, kind, lane) + 1.0)
            });
            let spread = 1.0 / rivals(kind).len() as f32;
            (std::array::from_fn(|lane| (prior.types[kind][lane] + spread) * worth[lane]), worth)
        };
        let from_own = |kind: usize| {
            let unseen = |lane| if prior.is_some() { PRIOR_WORDS } else { UNKNOWN_WORDS } + 2.0 * total(&own.types, kind, lane);
            let worth: Lanes =
                std::array::from_fn(|lane| 1.0 / (total(&own.tokens, kind, lane) + unseen(lane)));
            (std::array::from_fn(|lane| unseen(lane) * worth[lane]), worth)
        };
        let owners = ClassId::all().map(|class| (class.index(), value_owner(forms, class).index()));
        Self {
            prior: std::array::from_fn(from_prior),
            own: std::array::from_fn(from_own),
            borrowers: owners.filter(|(lane, owner)| lane != owner).collect(),
        }
    }

    /// For each class, the cost of a word with these entries.
    #[inline]
    pub(crate) fn costs(&self, group: Group, prior: Entry, own: Entry) -> Lanes {
        let kind = group.index();
        let anywhere: f32 = prior.counts.iter().map(|(_, count)| count).sum();
        let vocabulary = match kind {
            0 => 40.0,
            1 => 1_000.0,
            2 => 30_000.0,
            _ => 8_000.0,
        };
        let unseen = ((1.0_f32 + anywhere).sqrt() / vocabulary).min(0.05);
        let mut shares = self.prior[kind].0;
        shares.iter_mut().for_each(|share| *share *= unseen);
        add_counts(&mut shares, prior, &self.prior[kind].1);
        shares.iter_mut().zip(&self.own[kind].0).for_each(|(share, kept)| *share *= kept);
        add_counts(&mut shares, own, &self.own[kind].1);
        shares.iter_mut().for_each(|share| *share = cost_of(*share) * WORD_SCALE);
        self.borrowers.iter().for_each(|&(lane, owner)| shares[lane] = shares[owner]);
        shares
    }
}

#[inline]
fn add_counts(shares: &mut Lanes, entry: Entry, worth: &Lanes) {
    for &(class, count) in entry.counts {
        shares[class.index()] += count * worth[class.index()];
    }
}
